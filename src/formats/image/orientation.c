// Cameras and scanners store a picture as the sensor saw it, with a tag that says how to show it.
#include <glib.h>
#include <string.h>

#include "formats/image/decoding.h"

enum {
    EXIF_HEADER_BYTES = 8,
    EXIF_ENTRY_BYTES = 12,
    EXIF_ORIENTATION = 0x112,
};

// EXIF is laid out as a TIFF file, with the tag in its first directory.
int ww_exif_orientation(const uint8_t *exif, size_t count) {
    static const char mark[] = "Exif\0"; // a JPEG has it, and some programs copy it elsewhere
    if (count >= sizeof mark && memcmp(exif, mark, sizeof mark) == 0) {
        exif += sizeof mark;
        count -= sizeof mark;
    }
    if (count < EXIF_HEADER_BYTES || (memcmp(exif, "II", 2) != 0 && memcmp(exif, "MM", 2) != 0)) {
        return 0;
    }
    const bool big = exif[0] == 'M';
    size_t at = (size_t)ww_unsigned_at(exif + 4, 4, big);
    size_t entries = at < count - 2 ? (size_t)ww_unsigned_at(exif + at, 2, big) : 0;
    for (at += 2; entries > 0 && at + EXIF_ENTRY_BYTES <= count; entries--) {
        if (ww_unsigned_at(exif + at, 2, big) == EXIF_ORIENTATION) {
            return (int)ww_unsigned_at(exif + at + 8, 2, big);
        }
        at += EXIF_ENTRY_BYTES;
    }
    return 0;
}

// What becomes of each stored row.
typedef struct turn {
    bool becomes_column, runs_backward, counts_from_end;
} turn;

// By the tag's value, which means the same in EXIF and in TIFF.
static const turn turns[] = {
    [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
    [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
    [8] = {true, true, false},
};

// Gives a turned copy of one of the image's planes, which is still as it was stored.
static ww_status turn_plane(ww_decoding *work, turn how, size_t pixel_bytes, uint8_t **plane) {
    const size_t width = work->image.width;
    const size_t height = work->image.height;
    const uint8_t *stored = *plane;
    uint8_t *shown = ww_arena_alloc(&work->image.arena, width * height, pixel_bytes);
    if (!shown) {
        return ww_refuse_too_large(work->file->name, work->error);
    }
    for (size_t row = 0; row < height; row++) {
        WW_TRY(ww_report_decoded(work, row, height));
        const size_t line = how.counts_from_end ? height - 1 - row : row;
        for (size_t column = 0; column < width; column++, stored += pixel_bytes) {
            const size_t along = how.runs_backward ? width - 1 - column : column;
            const size_t pixel = how.becomes_column ? along * height + line : line * width + along;
            memcpy(shown + pixel * pixel_bytes, stored, pixel_bytes);
        }
    }
    *plane = shown;
    return WW_OK;
}

ww_status ww_turn_upright(ww_decoding *work) {
    ww_decoded_image *image = &work->image;
    // A georeference says by itself where each stored pixel lies.
    if (work->orientation < 2 || work->orientation >= (int)G_N_ELEMENTS(turns) ||
        image->is_placed) {
        return WW_OK;
    }
    const turn how = turns[work->orientation];
    uint8_t *pixels = image->pixels;
    WW_TRY(turn_plane(work, how, image->channels * ww_sample_bytes(image->type), &pixels));
    WW_TRY(image->mask ? turn_plane(work, how, 1, &image->mask) : WW_OK);
    image->pixels = pixels;
    if (how.becomes_column) {
        const int stored_width = image->width;
        image->width = image->height;
        image->height = stored_width;
    }
    return WW_OK;
}
