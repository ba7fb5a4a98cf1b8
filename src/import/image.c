// Passes down an image's rows, for a heightmap's samples or a painting's colours.
#include <float.h>
#include <string.h>

#include "import/picture.h"

enum {
    ROWS_PER_REPORT = 256
};

void ww_read_image_row(const ww_decoded_image *image, int channel, int row, float *samples) {
    const size_t step = (size_t)image->channels;
    const size_t first = (size_t)row * image->width * step + channel;
    for (int i = 0; image->type == WW_RAW_UINT8 && i < image->width; i++) {
        samples[i] = ((const uint8_t *)image->pixels)[first + i * step];
    }
    for (int i = 0; image->type == WW_RAW_UINT16 && i < image->width; i++) {
        samples[i] = ((const uint16_t *)image->pixels)[first + i * step];
    }
    for (int i = 0; image->type == WW_RAW_INT16 && i < image->width; i++) {
        samples[i] = ((const int16_t *)image->pixels)[first + i * step];
    }
    for (int i = 0; image->type == WW_RAW_FLOAT32 && i < image->width; i++) {
        samples[i] = ((const float *)image->pixels)[first + i * step];
    }
}

// One row. In a grey one, green and blue are the red.
typedef struct scanline {
    const ww_decoded_image *image;
    int row, width;
    float *red, *green, *blue, *spare;
    uint8_t *opacity;
    bool opaque; // throughout, and then `opacity` is not filled
} scanline;

static scanline scanline_of(const ww_decoded_image *image, ww_arena *arena) {
    return (scanline){.image = image,
                      .width = image->width,
                      .red = WW_NEW(arena, float, image->width),
                      .green = WW_NEW(arena, float, image->width),
                      .blue = WW_NEW(arena, float, image->width),
                      .spare = WW_NEW(arena, float, image->width),
                      .opacity = WW_NEW(arena, uint8_t, image->width)};
}

// A file gives the value as text, which may have lost its last digit.
static bool is_no_data(float sample, float no_data) {
    return sample == no_data || (isnan(sample) && isnan(no_data)) ||
           fabsf(sample - no_data) < 2 * FLT_EPSILON * fabsf(sample + no_data);
}

static float stored_sample(const ww_decoded_image *image, size_t index) {
    return image->type == WW_RAW_UINT8    ? (float)((const uint8_t *)image->pixels)[index]
           : image->type == WW_RAW_UINT16 ? (float)((const uint16_t *)image->pixels)[index]
           : image->type == WW_RAW_INT16  ? (float)((const int16_t *)image->pixels)[index]
                                          : ((const float *)image->pixels)[index];
}

ww_shade ww_image_shade(const ww_decoded_image *image, int column, int row) {
    const size_t pixel = (size_t)row * image->width + column;
    const size_t first = pixel * image->channels;
    const float scale = UINT8_MAX / image->full;
    float levels[3];
    int blank_channels = 0;
    for (int channel = 0; channel < 3; channel++) {
        const float sample = stored_sample(image, first + (image->is_rgb ? channel : 0));
        levels[channel] = sample > 0 ? ww_min(sample * scale, UINT8_MAX) : 0;
        blank_channels +=
            channel < image->no_data_channels && is_no_data(sample, image->no_data[channel]);
    }
    float opacity = UINT8_MAX;
    if (image->mask) {
        opacity = image->mask[pixel];
    } else if (image->no_data_channels > 0) {
        opacity = blank_channels == image->no_data_channels ? 0 : opacity;
    } else if (image->has_alpha && image->type <= WW_RAW_UINT16) {
        opacity = stored_sample(image, first + image->channels - 1) /
                  (image->type == WW_RAW_UINT16 ? 257.0F : 1);
    }
    if (image->palette) {
        const ww_palette_entry entry = image->palette[(int)stored_sample(image, first)];
        return (ww_shade){entry.red, entry.green, entry.blue, opacity > 0 ? (float)entry.alpha : 0};
    }
    return (ww_shade){levels[0], levels[1], levels[2], opacity};
}

void ww_crop_image(ww_decoded_image *image, ww_pixel_box box) {
    const size_t width = (size_t)(box.right - box.left);
    const size_t pixel_bytes = image->channels * ww_sample_bytes(image->type);
    uint8_t *bytes = image->pixels;
    for (int row = box.top; row < box.bottom && (box.top > 0 || (int)width < image->width); row++) {
        const size_t from = (size_t)row * image->width + box.left;
        const size_t to = (row - box.top) * width;
        memmove(bytes + to * pixel_bytes, bytes + from * pixel_bytes, width * pixel_bytes);
        if (image->mask) {
            memmove(image->mask + to, image->mask + from, width);
        }
    }
    image->width = (int)width;
    image->height = box.bottom - box.top;
}

static void read_opacity(scanline *line) {
    const ww_decoded_image *image = line->image;
    line->opaque = false;
    if (image->mask) {
        memcpy(line->opacity, image->mask + (size_t)line->row * line->width, line->width);
    } else if (image->no_data_channels > 0) {
        memset(line->opacity, 0, line->width);
        for (int channel = 0; channel < image->no_data_channels; channel++) {
            ww_read_image_row(image, channel, line->row, line->spare);
            for (int i = 0; i < line->width; i++) {
                line->opacity[i] |=
                    is_no_data(line->spare[i], image->no_data[channel]) ? 0 : UINT8_MAX;
            }
        }
    } else if (image->has_alpha && image->type <= WW_RAW_UINT16) {
        const float per_level = image->type == WW_RAW_UINT16 ? 257 : 1;
        ww_read_image_row(image, image->channels - 1, line->row, line->spare);
        for (int i = 0; i < line->width; i++) {
            line->opacity[i] = (uint8_t)ww_max(line->spare[i] / per_level, line->spare[i] > 0);
        }
    } else {
        line->opaque = true;
    }
}

static void look_up_palette(scanline *line) {
    for (int i = 0; i < line->width; i++) {
        const ww_palette_entry entry = line->image->palette[(int)line->red[i]];
        line->red[i] = entry.red;
        line->green[i] = entry.green;
        line->blue[i] = entry.blue;
        line->opacity[i] = line->opaque || line->opacity[i] > 0 ? entry.alpha : 0;
    }
    line->opaque = false;
}

// Greys of fewer than 8 bits are stretched to 0..255, as an image editor shows them.
static void apply_scale(scanline *line) {
    const ww_decoded_image *image = line->image;
    const double scale = image->scale * (image->type == WW_RAW_UINT8 ? 255.0 / image->full : 1);
    for (int i = 0; (scale != 1 || image->offset != 0) && i < line->width; i++) {
        line->red[i] = (float)(line->red[i] * scale + image->offset);
    }
}

static void read_colours(scanline *line, ww_channel channel) {
    const ww_decoded_image *image = line->image;
    ww_read_image_row(image, 0, line->row, line->red);
    read_opacity(line);
    if (image->palette) {
        look_up_palette(line);
    } else if (image->channels >= 3 && (channel != WW_CHANNEL_BRIGHTNESS || image->is_rgb)) {
        ww_read_image_row(image, 1, line->row, line->green);
        ww_read_image_row(image, 2, line->row, line->blue);
    } else {
        apply_scale(line);
        line->green = line->blue = line->red;
    }
}

static uint8_t level_of(float sample, float white) {
    return (uint8_t)(ww_clamp(sample * (UINT8_MAX / white), 0, UINT8_MAX) + 0.5F);
}

static uint32_t colour_of(const scanline *line, int i, float white) {
    const uint32_t alpha = line->opaque ? UINT8_MAX : line->opacity[i];
    return alpha << WW_ALPHA_SHIFT | (uint32_t)level_of(line->red[i], white) << 16 |
           (uint32_t)level_of(line->green[i], white) << 8 | level_of(line->blue[i], white);
}

static void keep_colours(const scanline *line, ww_picture *picture) {
    for (int i = 0; picture->colours && i < line->width; i++) {
        picture->colours[(size_t)line->row * line->width + i] = colour_of(line, i, picture->white);
    }
}

// An alpha channel is read anew, as the opacity has only 8 of its bits.
static void take_alpha(const scanline *line) {
    if (line->image->has_alpha) {
        ww_read_image_row(line->image, line->image->channels - 1, line->row, line->red);
        return;
    }
    for (int i = 0; i < line->width; i++) {
        line->red[i] = line->opaque ? UINT8_MAX : line->opacity[i];
    }
}

// Brightness is a plain mean, so that a grey keeps its exact value.
static void take_channel(const scanline *line, ww_channel channel) {
    float *samples = line->red;
    if (line->green != samples && channel == WW_CHANNEL_BRIGHTNESS) {
        for (int i = 0; i < line->width; i++) {
            samples[i] = (samples[i] + line->green[i] + line->blue[i]) / 3;
        }
    } else if (line->green != samples && channel != WW_CHANNEL_RED) {
        memcpy(samples, channel == WW_CHANNEL_GREEN ? line->green : line->blue,
               line->width * sizeof *samples);
    }
    for (int i = 0; !line->opaque && i < line->width; i++) {
        samples[i] = line->opacity[i] >= WW_HALF_OPAQUE ? samples[i] : NAN;
    }
}

ww_status ww_read_picture(const ww_decoded_image *image, ww_channel channel, ww_picture *picture,
                          ww_arena *scratch, const ww_progress *progress, ww_error *error) {
    const scanline room = scanline_of(image, scratch);
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    for (int row = 0; row < image->height; row++) {
        if (row % ROWS_PER_REPORT == 0) {
            WW_TRY(ww_report(progress, "reading", (double)row / image->height, error));
        }
        scanline line = room;
        line.row = row;
        line.red = picture->samples + (size_t)row * image->width;
        read_colours(&line, channel);
        keep_colours(&line, picture);
        if (channel == WW_CHANNEL_ALPHA) {
            take_alpha(&line);
        } else {
            take_channel(&line, channel);
        }
    }
    return WW_OK;
}

// A channel after the colours is alpha, whether or not the file says so.
static void read_painted_row(scanline line, unsigned char *rgba) {
    const ww_decoded_image *image = line.image;
    const int colours = image->channels >= 3 ? 3 : 1;
    if (image->channels > colours) {
        ww_read_image_row(image, colours, line.row, line.spare);
        for (int i = 0; i < line.width; i++) {
            line.opacity[i] = level_of(line.spare[i], image->full);
        }
    } else {
        read_opacity(&line);
    }
    for (int i = 0; i < line.width; i++) {
        rgba[4 * i + 3] = line.opaque ? UINT8_MAX : line.opacity[i];
    }
    for (int channel = 0; !image->palette && channel < 3; channel++) {
        ww_read_image_row(image, channel % colours, line.row, line.red);
        for (int i = 0; i < line.width; i++) {
            rgba[4 * i + channel] = level_of(line.red[i], image->full);
        }
    }
    if (image->palette) {
        ww_read_image_row(image, 0, line.row, line.red);
        for (int i = 0; i < line.width; i++) {
            ww_palette_entry entry = image->palette[(int)line.red[i]];
            entry.alpha = (uint8_t)(entry.alpha * rgba[4 * i + 3] / UINT8_MAX);
            memcpy(rgba + 4 * i, &entry, sizeof entry);
        }
    }
}

ww_status ww_import_painting(const ww_decoded_image *image, ww_painting *painting, ww_arena *arena,
                             const ww_progress *progress, ww_error *error) {
    unsigned char *rgba = WW_NEW(arena, unsigned char, 4 * ww_image_pixels(image));
    scanline line = scanline_of(image, arena);
    if (arena->failed) {
        return ww_refuse_too_large(painting->name, error);
    }
    for (; line.row < image->height; line.row++) {
        if (line.row % ROWS_PER_REPORT == 0) {
            WW_TRY(ww_report(progress, "reading paint", (double)line.row / image->height, error));
        }
        read_painted_row(line, rgba + (size_t)4 * line.row * image->width);
    }
    *painting = (ww_painting){image->width, image->height, rgba, painting->name};
    return WW_OK;
}
