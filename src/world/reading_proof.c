// The picture of `info`: the user's own file, under the coast, the mountains and the frame that
// were read from it.
#include "render/screen/screen.h"
#include "render/text/text.h"
#include "world/job.h"

enum {
    LEAST_WIDTH_PX = 640,
    MOST_SIDE_PX = 2400,
    BARE_RGB = 0xe8e4da, // where the file has no picture
};

typedef struct proof {
    ww_painting picture; // has no pixels if the file is no picture
    int file_width, file_height;
    ww_source_locator locator;
    ww_pixels pixels; // above the key
} proof;

static bool find_place(const void *context, int column, int row, ww_lat_lon *place) {
    const proof *seen = context;
    const ww_bounds map = seen->locator.placed;
    const double pixel[2] = {(column + 0.5) / seen->pixels.width * seen->file_width,
                             (row + 0.5) / seen->pixels.height * seen->file_height};
    return ww_locate_pixel(&seen->locator, pixel, &place->lat_deg, &place->lon_deg) &&
           place->lon_deg >= map.west_deg && place->lon_deg <= map.east_deg &&
           ww_bounds_hold(map, *place);
}

static uint32_t picture_pixel(const proof *seen, int column, int row) {
    const ww_painting *picture = &seen->picture;
    if (!picture->rgba) {
        return ww_pixel_of(ww_rgb(BARE_RGB));
    }
    const size_t pixel =
        (size_t)((row + 0.5) / seen->pixels.height * picture->height) * picture->width +
        (size_t)((column + 0.5) / seen->pixels.width * picture->width);
    return ww_pixel_of(ww_blend(ww_rgb(BARE_RGB), ww_rgb(ww_painted_rgb(picture, pixel)),
                                (float)ww_painted_alpha(picture, pixel) / UINT8_MAX));
}

static void draw_key(cairo_t *cr, double top_px, double width_px, double height_px) {
    static const struct {
        const char *name;
        uint32_t rgb;
    } keys[] = {{"Water", WW_READ_SEA_RGB},
                {"Coast", WW_READ_COAST_RGB},
                {"Mountains", WW_READ_MOUNTAIN_RGB},
                {"Frame", WW_READ_FRAME_RGB}};
    ww_set_rgb(cr, 0xffffff, 1);
    cairo_rectangle(cr, 0, top_px, width_px, height_px);
    cairo_fill(cr);
    double left_px = height_px / 2;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const ww_lettering lettering = {.size_pt = height_px / 2, .rgb = 0x202020};
        ww_set_rgb(cr, keys[i].rgb, 1);
        cairo_rectangle(cr, left_px, top_px + height_px / 4, height_px / 2, height_px / 2);
        cairo_fill(cr);
        left_px += 0.75 * height_px;
        (void)ww_letter(cr, &lettering, left_px, top_px + height_px / 2, keys[i].name);
        left_px += ww_letter(NULL, &lettering, 0, 0, keys[i].name) + height_px;
    }
}

static ww_status write_proof(ww_job *job, const proof *seen) {
    const int width = seen->pixels.width;
    const int height = seen->pixels.height;
    const int key_px = MAX(width / 32, 24);
    const ww_pixels whole = {WW_NEW(&job->arena, uint32_t, (size_t)width * (height + key_px)),
                             width, height + key_px, width};
    if (!whole.argb) {
        return ww_fail_memory(job->error);
    }
#pragma omp parallel for
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            whole.argb[(size_t)row * width + column] = picture_pixel(seen, column, row);
        }
    }
    cairo_t *reading = ww_context_on(&seen->pixels, 1);
    cairo_t *cr = ww_context_on(&whole, 1);
    ww_paint_picture(cr, cairo_get_target(reading));
    draw_key(cr, height, width, key_px);
    ww_status status = ww_begin_output(&job->outputs, job->request->path, WW_NAMED, job->error);
    if (status == WW_OK) {
        status = ww_encode_png(&job->outputs.current, cairo_get_target(cr), false, 0, job->error);
    }
    cairo_destroy(cr);
    cairo_destroy(reading);
    return status;
}

ww_status ww_add_reading_proof(ww_job *job, int file_width, int file_height) {
    proof seen = {.file_width = file_width, .file_height = file_height};
    ww_file file;
    if (job->world->map_is_file && job->world->source.is_picture &&
        ww_open_file(job->world, job->world->map_path, "an image", &file, NULL) == WW_OK) {
        const ww_status decoded = ww_decode_painting(&file, &seen.picture, &job->arena,
                                                     &job->scene.model->progress, job->error);
        WW_TRY(decoded == WW_BAD_FILE ? WW_OK : decoded);
    }
    const double scale = fmin(fmax(1, (double)LEAST_WIDTH_PX / file_width),
                              (double)MOST_SIDE_PX / MAX(file_width, file_height));
    const int width = MAX((int)round(scale * file_width), 1);
    const int height = MAX((int)round(scale * file_height), 1);
    seen.pixels =
        (ww_pixels){WW_NEW(&job->arena, uint32_t, (size_t)width * height), width, height, width};
    if (!seen.pixels.argb) {
        return ww_fail_memory(job->error);
    }
    seen.locator = ww_open_source_locator(&job->scene);
    const ww_status status = ww_draw_reading(&job->scene.model->terrains.map, find_place, &seen,
                                             1 + width / 1000, true, &seen.pixels, job->error);
    ww_close_source_locator(&seen.locator);
    return status == WW_OK ? write_proof(job, &seen) : status;
}
