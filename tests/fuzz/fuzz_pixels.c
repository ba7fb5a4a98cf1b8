// The decoders of pixels that are our own, without the slow reading of a map that follows them in
// fuzz_image.c: strokes and other TIFFs, BT, PGM, ASCII grids, EXIF and headerless heights.
#include "formats/image/decoding.h"
#include "target.h"
#include "world/core/options.h"

static const char name[] = "fuzzed.raw";

static ww_status decode_headerless(ww_decoding *work) {
    static ww_source source;
    static ww_options options;
    if (!options.background) {
        options = ww_default_options();
    }
    source.notes.count = 0;
    return ww_decode_raw(work, &(ww_map_input){work->file, .noun = "map", .params = &options.import,
                                               .source = &source});
}

static void check_image(const ww_file *file, ww_status (*decode)(ww_decoding *work)) {
    ww_error error;
    g_autofree ww_decoding *work = g_new0(ww_decoding, 1);
    work->file = file;
    work->progress = &(ww_progress){0};
    work->error = &error;
    require(decode(work) == WW_OK ? work->image.width > 0 && work->image.height > 0
                                  : is_refusal_of(name, &error));
    ww_arena_free(&work->image.arena);
}

// Over a picture that is turned, and at every other length over one with margins.
static void check_strokes(const ww_file *file) {
    static ww_source source;
    source.orientation = (int)(file->count % 9);
    source.grid.width = source.grid.height = file->count % 2 ? 8 : 0;
    source.grid.frame = (ww_pixel_box){1, 2, 7, 6};
    ww_heightmap plane;
    ww_arena arena = {0};
    ww_error error;
    require(ww_decode_plane(file, &source, &plane, &(bool){0}, &arena, &error) == WW_OK
                ? plane.width > 0 && plane.height > 0
                : is_refusal_of(name, &error));
    ww_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const ww_file file = {name, bytes, count};
    const ww_text text = {(const char *)bytes, count};
    if (ww_starts_with(text, "II") || ww_starts_with(text, "MM")) {
        require(ww_exif_orientation(bytes, count) >= 0);
        check_strokes(&file);
    } else if (ww_starts_with(text, "binterr")) {
        check_image(&file, ww_decode_bt);
    } else if (ww_starts_with(text, "P2\n") || ww_starts_with(text, "P5\n") ||
               ww_starts_with(text, "P6\n")) {
        check_image(&file, ww_decode_pnm);
    } else if (ww_starts_with(text, "ncols")) {
        check_image(&file, ww_decode_ascii_grid);
    } else if (count > 0) {
        check_image(&file, decode_headerless);
    }
    return 0;
}
