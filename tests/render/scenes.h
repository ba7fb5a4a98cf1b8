// Small worlds to draw, and ways to read the pictures back.
#ifndef WW_TESTS_RENDER_SCENES_H
#define WW_TESTS_RENDER_SCENES_H

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "render/compare/compare.h"
#include "render/map/map.h"
#include "render/overlay.h"
#include "support/checks.h"

enum {
    LAYER_COUNT = 9
};

static const char *const LAYER_NAMES[LAYER_COUNT] = {"biomes",      "koppen",    "wind",
                                                     "global-wind", "pressure",  "rain",
                                                     "temperature", "elevation", "hexes"};

// Metres, at shares of the map's width and height from its north-west corner.
typedef float landform(float x, float y);

static inline float ridged_island(float x, float y) {
    const float inland = 1 - ww_length(x - 0.5F, y - 0.5F) / 0.4F;
    if (inland <= 0) {
        return 3000 * inland;
    }
    return 1 + 300 * inland + 3500 * ww_min(3 * inland, 1) * expf(-ww_square((x - 0.45F) / 0.06F));
}

static inline float flat_land(float x, float y) {
    (void)x;
    (void)y;
    return 1;
}

static inline float open_sea(float x, float y) {
    return flat_land(x, y) - 1;
}

static inline void set_option(ww_world *world, const char *name, const char *value) {
    assert_int_equal(ww_world_set(world, name, value, NULL), WW_OK);
}

static inline ww_world *placed_world(landform *shape, int width, int height, ww_bounds bounds) {
    float *samples = calloc((size_t)width * (size_t)height, sizeof *samples);
    assert_non_null(samples);
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            samples[row * width + column] =
                shape(((float)column + 0.5F) / (float)width, ((float)row + 0.5F) / (float)height);
        }
    }
    const ww_heightmap map = {width,          height,          samples, .in_metres = true,
                              .placed = true, .bounds = bounds};
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set_map(world, &map, NULL), WW_OK);
    free(samples);
    set_option(world, "hexes", "32");
    return world;
}

static inline ww_world *small_world(landform *shape, int width, int height) {
    return placed_world(shape, width, height, (ww_bounds){25, 50, 0, 40});
}

static inline ww_status render_sheet(const ww_world *world, ww_composer *compose,
                                     const void *context, cairo_surface_t **picture,
                                     ww_error *error) {
    ww_sheet sheet = {0};
    ww_status status = compose(ww_world_scene(world), context, &sheet, error);
    if (status == WW_OK) {
        status = ww_sheet_print(&sheet, picture, error);
    }
    ww_sheet_free(&sheet);
    return status;
}

static inline ww_status render_map(const ww_world *world, cairo_surface_t **picture,
                                   ww_error *error) {
    return render_sheet(world, ww_compose_map, NULL, picture, error);
}

static inline ww_status render_comparison(const ww_world *world, cairo_surface_t **picture,
                                          ww_error *error) {
    return render_sheet(world, ww_compose_comparison, NULL, picture, error);
}

static inline ww_status render_overlay(const ww_world *world, cairo_surface_t **picture,
                                       ww_error *error) {
    const ww_options *options = ww_world_options(world);
    const int width_px =
        options->scene.width_px > 0 ? options->scene.width_px : ww_world_view(world)->width;
    return ww_render_chosen_layer(ww_world_scene(world), width_px, picture, error);
}

typedef ww_status renderer(const ww_world *world, cairo_surface_t **picture, ww_error *error);

static inline cairo_surface_t *draw(renderer *render, ww_world *world) {
    assert_int_equal(render == render_comparison ? ww_world_compute_undeflected(world, NULL)
                                                 : ww_world_compute(world, NULL),
                     WW_OK);
    cairo_surface_t *picture = NULL;
    assert_int_equal(render(world, &picture, NULL), WW_OK);
    assert_int_equal(cairo_image_surface_get_format(picture), CAIRO_FORMAT_ARGB32);
    return picture;
}

static inline ww_lat_lon pixel_place(const ww_frame *frame, int column, int row) {
    const ww_point centre = {(column + 0.5) / frame->px_per_pt, (row + 0.5) / frame->px_per_pt};
    return ww_frame_place(frame, centre);
}

static inline int width_of(cairo_surface_t *picture) {
    return cairo_image_surface_get_width(picture);
}

static inline int height_of(cairo_surface_t *picture) {
    return cairo_image_surface_get_height(picture);
}

static inline uint32_t pixel_at(cairo_surface_t *picture, int column, int row) {
    const unsigned char *line = cairo_image_surface_get_data(picture) +
                                (size_t)row * (size_t)cairo_image_surface_get_stride(picture);
    uint32_t pixel = 0;
    memcpy(&pixel, line + sizeof pixel * (size_t)column, sizeof pixel);
    return pixel;
}

static inline double mean_alpha(cairo_surface_t *picture) {
    double sum = 0;
    for (int row = 0; row < height_of(picture); row++) {
        for (int column = 0; column < width_of(picture); column++) {
            sum += pixel_at(picture, column, row) >> 24;
        }
    }
    return sum / 255 / width_of(picture) / height_of(picture);
}

// Of the rows between two shares of the height.
static inline uint64_t fingerprint_of_band(cairo_surface_t *picture, double top, double bottom) {
    uint64_t hash = 0;
    for (int row = (int)(top * height_of(picture)); row < (int)(bottom * height_of(picture));
         row++) {
        for (int column = 0; column < width_of(picture); column++) {
            hash = hash * 1099511628211U + pixel_at(picture, column, row);
        }
    }
    return hash;
}

static inline uint64_t fingerprint(renderer *render, ww_world *world) {
    cairo_surface_t *picture = draw(render, world);
    const uint64_t hash = fingerprint_of_band(picture, 0, 1);
    cairo_surface_destroy(picture);
    return hash;
}

#endif
