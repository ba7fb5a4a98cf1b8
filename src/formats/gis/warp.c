// Redraws pixels between a file's projection and latitude and longitude.
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "formats/gis/gis.h"

enum {
    HALF_STRETCH = 16,
    STRETCH = 2 * HALF_STRETCH,
    BATCH = 256,
};

static void apply(const double transform[6], double *x, double *y) {
    const double across = transform[0] + *x * transform[1] + *y * transform[2];
    const double down = transform[3] + *x * transform[4] + *y * transform[5];
    const bool found = isfinite(across) && isfinite(down);
    *x = found ? across : NAN;
    *y = found ? down : NAN;
}

void ww_degrees_to_pixels(const ww_reprojection *between, int count, double *x, double *y) {
    ww_degrees_to_plane(between, count, x, y);
    for (int i = 0; i < count; i++) {
        apply(between->to_pixel, &x[i], &y[i]);
    }
}

// Outside the outline some inverses give finite, wrong places, which do not project back.
static void batch_to_degrees(const ww_reprojection *between, int count, double *x, double *y) {
    const double tolerance_px = 0.5;
    double lon[BATCH];
    double lat[BATCH];
    double back_x[BATCH];
    double back_y[BATCH];
    for (int i = 0; i < count; i++) {
        lon[i] = x[i];
        lat[i] = y[i];
        apply(between->to_plane, &lon[i], &lat[i]);
    }
    ww_plane_to_degrees(between, count, lon, lat);
    memcpy(back_x, lon, count * sizeof *lon);
    memcpy(back_y, lat, count * sizeof *lat);
    ww_degrees_to_pixels(between, count, back_x, back_y);
    for (int i = 0; i < count; i++) {
        const bool found = fabs(back_x[i] - x[i]) + fabs(back_y[i] - y[i]) < tolerance_px;
        x[i] = found ? lon[i] : NAN;
        y[i] = found ? lat[i] : NAN;
    }
}

void ww_pixels_to_degrees(const ww_reprojection *between, int count, double *x, double *y) {
    for (int done = 0; done < count; done += BATCH) {
        batch_to_degrees(between, MIN(count - done, BATCH), x + done, y + done);
    }
}

typedef void conversion(const ww_reprojection *between, int count, double *x, double *y);

typedef struct point_row {
    conversion *convert;
    int count;
    double first_x, step_x; // before converting
    double pixel_size;      // after it; points are right to a small part of this
    double *x, *y;
} point_row;

static void allocate_point_row(point_row *row, ww_arena *arena) {
    row->x = WW_NEW(arena, double, row->count + STRETCH);
    row->y = WW_NEW(arena, double, row->count + STRETCH);
}

// Converts `count` of the row's points, `stride` apart, from the one at `first`.
static void convert_exactly(const ww_reprojection *between, const point_row *row, double y,
                            int first, int stride, int count) {
    double across[STRETCH];
    double down[STRETCH];
    for (int i = 0; i < count; i++) {
        across[i] = row->first_x + (first + i * stride) * row->step_x;
        down[i] = y;
    }
    row->convert(between, count, across, down);
    for (int i = 0; i < count; i++) {
        row->x[first + i * stride] = across[i];
        row->y[first + i * stride] = down[i];
    }
}

static double bend(const double *stretch) {
    return fabs((stretch[0] + stretch[STRETCH]) / 2 - stretch[HALF_STRETCH]);
}

// By the parabola through the stretch's ends and middle.
static void interpolate(double *stretch) {
    const double middle = stretch[HALF_STRETCH];
    const double slope = (stretch[STRETCH] - stretch[0]) / 2;
    const double curve = (stretch[STRETCH] + stretch[0]) / 2 - middle;
    for (int i = 1; i < STRETCH; i++) {
        const double along = (double)i / HALF_STRETCH - 1;
        stretch[i] = middle + along * (slope + along * curve);
    }
}

// Fills the row's x and y, interpolating wherever the projection is nearly straight.
// GDAL's approximate transformer gives up on any row whose ends are off the planet, which is
// nearly every row of a world map.
static void convert_row(const ww_reprojection *between, const point_row *row, double y) {
    const double most_bend = 0.25 * row->pixel_size;
    convert_exactly(between, row, y, 0, 1, 1);
    for (int first = 0; first < row->count - 1; first += STRETCH) {
        convert_exactly(between, row, y, first + HALF_STRETCH, HALF_STRETCH, 2);
        double *x = row->x + first;
        const bool off_planet = isnan(x[0]) && isnan(x[HALF_STRETCH]) && isnan(x[STRETCH]);
        if (off_planet || bend(x) + bend(row->y + first) < most_bend) {
            interpolate(x);
            interpolate(row->y + first);
        } else {
            convert_exactly(between, row, y, first + 1, 1, MIN(STRETCH, row->count - first) - 1);
        }
    }
}

// Where each pixel of a map by latitude and longitude is found in the projected file.
typedef struct unprojection {
    const ww_source_grid *grid;
    ww_reprojection *between;
    int height;
    point_row row;
    int top, bottom;   // the first and last rows of the file that may be read
    int *first, *last; // the same for the columns of each row
    ww_arena arena;
} unprojection;

enum {
    PIXEL_BYTES = 4
};

static double within(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

// Narrows the rows to what lies inside the meridian on one side of the map.
static void keep_inside_meridian(unprojection *from, double lon_deg) {
    const ww_source_grid *grid = from->grid;
    const int steps = 4 * grid->height;
    const int middle = (grid->frame.left + grid->frame.right) / 2;
    for (int step = 0; step <= steps; step++) {
        double x = lon_deg;
        double y = 180.0 * step / steps - 90;
        ww_degrees_to_pixels(from->between, 1, &x, &y);
        if (!(y >= 0 && y <= grid->height)) {
            continue;
        }
        const int edge = (int)round(within(x, 0, grid->width));
        const int end = ww_clamp_int((int)y + grid->rim_px, 0, grid->height - 1);
        for (int row = ww_clamp_int((int)y - grid->rim_px, 0, end); row <= end; row++) {
            if (edge < middle) {
                from->first[row] = ww_clamp_int(edge + grid->rim_px, from->first[row], middle);
            } else {
                from->last[row] =
                    ww_clamp_int(edge - 1 - grid->rim_px, from->first[row], from->last[row]);
            }
        }
    }
}

static void find_pure_pixels(unprojection *from) {
    const double just_inside_deg = 1e-6;
    const ww_source_grid *grid = from->grid;
    const ww_pixel_box frame = grid->frame;
    from->top = ww_clamp_int(frame.top + grid->rim_px, 0, frame.bottom - 1);
    from->bottom = ww_clamp_int(frame.bottom - 1 - grid->rim_px, from->top, grid->height - 1);
    for (int row = 0; row < grid->height; row++) {
        from->first[row] = frame.left;
        from->last[row] = frame.right - 1;
    }
    if (grid->rim_px > 0) {
        keep_inside_meridian(from, grid->bounds.west_deg + just_inside_deg);
        keep_inside_meridian(from, grid->bounds.east_deg - just_inside_deg);
    }
}

// For a map of this size. End it whether or not this succeeds.
static ww_status begin_unprojection(unprojection *from, const ww_source_grid *grid, int width,
                                    int height, ww_error *error) {
    const double step_deg = ww_lon_span_deg(grid->bounds) / width;
    *from = (unprojection){.grid = grid,
                           .height = height,
                           .row = {.convert = ww_degrees_to_pixels,
                                   .count = width,
                                   .first_x = grid->bounds.west_deg + step_deg / 2,
                                   .step_x = step_deg,
                                   .pixel_size = 1}};
    from->between = ww_open_reprojection(grid->projection, grid->transform);
    allocate_point_row(&from->row, &from->arena);
    from->first = WW_NEW(&from->arena, int, grid->height);
    from->last = WW_NEW(&from->arena, int, grid->height);
    // The projection was opened once already, when the grid was found.
    if (!from->between || from->arena.failed) {
        return ww_fail_memory(error);
    }
    find_pure_pixels(from);
    return WW_OK;
}

static void end_unprojection(unprojection *from) {
    ww_close_reprojection(from->between);
    ww_arena_free(&from->arena);
}

// Fills `from->row` with positions in the file's pixels, or NaN. Past the file's edge or the
// planet's outline the last pure pixel goes on: anything else would be taken for a coast.
static void unproject_row(unprojection *from, int row) {
    const ww_bounds at = from->grid->bounds;
    convert_row(from->between, &from->row,
                at.north_deg - ww_lat_span_deg(at) * (row + 0.5) / from->height);
    double *x = from->row.x;
    double *y = from->row.y;
    for (int i = 0; i < from->row.count; i++) {
        if (!isnan(x[i])) {
            y[i] = within(y[i], from->top + 0.5, from->bottom + 0.5);
            x[i] = within(x[i], from->first[(int)y[i]] + 0.5, from->last[(int)y[i]] + 0.5);
        }
    }
}

static void copy_nearest(unprojection *from, const ww_painting *painting, unsigned char *rgba) {
    const double across = (double)painting->width / from->grid->width;
    const double down = (double)painting->height / from->grid->height;
    for (int row = 0; row < from->height; row++) {
        unproject_row(from, row);
        for (int i = 0; i < from->row.count; i++, rgba += PIXEL_BYTES) {
            if (!isnan(from->row.x[i])) {
                const size_t pixel = (size_t)(from->row.y[i] * down) * painting->width +
                                     (size_t)(from->row.x[i] * across);
                memcpy(rgba, painting->rgba + pixel * PIXEL_BYTES, PIXEL_BYTES);
            }
        }
    }
}

// Once it is redrawn, nobody could tell that it did not fit.
static ww_status check_shape(const ww_source_grid *grid, const ww_painting *painting,
                             ww_error *error) {
    const double fitting_height = (double)painting->width * grid->height / grid->width;
    if (fabs(painting->height - fitting_height) > 1 + 0.02 * fitting_height) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is %d by %d pixels, which is not the shape of the map's %d by %d; "
                       "paint it over the map's own file",
                       painting->name ? painting->name : "painting", painting->width,
                       painting->height, grid->width, grid->height);
    }
    return WW_OK;
}

ww_status ww_warp_painting(const ww_source_grid *grid, const ww_heightmap *map,
                           const ww_painting *painting, unsigned char *rgba, ww_error *error) {
    WW_TRY(check_shape(grid, painting, error));
    unprojection from;
    const ww_status status = begin_unprojection(&from, grid, map->width, map->height, error);
    if (status == WW_OK) {
        copy_nearest(&from, painting, rgba);
    }
    end_unprojection(&from);
    return status;
}

enum {
    PROBES = 24, // along each side of the map
    MOST_GROWTH = 4,
    ROOMY_PIXELS = 4096 * 4096, // a larger file gets no more pixels than it had
    MOST_FLAT_STEPS = 32,
};

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A pixel of the file comes back from the map unchanged if the map's pixel there reaches less than
// one of the file's across and down. This is the map's height at which nearly all of them do.
static double faithful_height(const ww_source_grid *grid, double wideness) {
    const double nudge = 1e-4;
    const double most_probes = 0.9;
    const ww_bounds at = grid->bounds;
    double heights[PROBES * PROBES] = {0};
    int count = 0;
    ww_reprojection *between = ww_open_reprojection(grid->projection, grid->transform);
    for (int i = 0; between && i < PROBES * PROBES; i++) {
        const int row = i / PROBES;
        const double lon_deg = at.west_deg + ww_lon_span_deg(at) * (i % PROBES + 0.5) / PROBES;
        const double lat_deg = at.south_deg + ww_lat_span_deg(at) * (row + 0.5) / PROBES;
        double x[] = {lon_deg, lon_deg + ww_lon_span_deg(at) * nudge / wideness, lon_deg};
        double y[] = {lat_deg, lat_deg, lat_deg + ww_lat_span_deg(at) * nudge};
        ww_degrees_to_pixels(between, 3, x, y);
        if (!isnan(x[0] + x[1] + x[2])) {
            heights[count++] =
                fmax(fabs(x[1] - x[0]) + fabs(x[2] - x[0]), fabs(y[1] - y[0]) + fabs(y[2] - y[0])) /
                nudge;
        }
    }
    ww_close_reprojection(between);
    qsort(heights, count, sizeof *heights, by_size);
    return heights[(int)(count * most_probes)];
}

// Pixels are square at the middle latitude.
static void choose_size(const ww_source_grid *grid, ww_heightmap *map) {
    const ww_bounds at = grid->bounds;
    const double wideness = ww_lon_span_deg(at) / ww_lat_span_deg(at) *
                            cos((at.north_deg + at.south_deg) / 2 * WW_RAD_PER_DEG);
    const double pixels = (double)grid->width * grid->height;
    const double most_pixels = fmax(pixels, fmin(MOST_GROWTH * pixels, ROOMY_PIXELS));
    const double most_height =
        fmin(sqrt(most_pixels / wideness), WW_MOST_INPUT_SIDE / fmax(wideness, 1));
    map->height = (int)fmax(fmin(ceil(faithful_height(grid, wideness)), most_height), 1);
    map->width = (int)fmin(fmax(round(map->height * wideness), 1), WW_MOST_INPUT_SIDE);
}

static bool has_flat_steps(const ww_heightmap *map) {
    float steps[MOST_FLAT_STEPS];
    int count = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        const float sample = map->samples[i];
        int step = 0;
        while (step < count && steps[step] != sample) {
            step++;
        }
        if (step == count && !isnan(sample)) {
            if (count == MOST_FLAT_STEPS) {
                return false;
            }
            steps[count++] = sample;
        }
    }
    return true;
}

// Heights are blended only on one side of this. NaN if nothing may be blended.
static float shore_of(const ww_heightmap *map, const ww_import_params *params) {
    if (!isnan(params->terrain.land_share) || has_flat_steps(map)) {
        return NAN;
    }
    return isnan(params->terrain.sea_level) ? 0 : (float)params->terrain.sea_level;
}

static float sample_at(const unprojection *from, const float *samples, float shore, double x,
                       double y) {
    const size_t width = from->grid->width;
    const float nearest = samples[(size_t)y * width + (size_t)x];
    const int left = (int)(x - 0.5);
    const int top = (int)(y - 0.5);
    const int bottom = top + (top < from->bottom);
    const int right = left + (left < from->last[top]);
    if (isnan(shore) || left < from->first[top] || left < from->first[bottom] ||
        right > from->last[top] || right > from->last[bottom]) {
        return nearest;
    }
    const float *upper = samples + top * width;
    const float *lower = samples + bottom * width;
    const int land = (upper[left] > shore) + (upper[right] > shore) + (lower[left] > shore) +
                     (lower[right] > shore);
    const float across = (float)(x - 0.5 - left);
    const float blended = ww_mix(ww_mix(upper[left], upper[right], across),
                                 ww_mix(lower[left], lower[right], across), (float)(y - 0.5 - top));
    return isfinite(blended) && land == (blended > shore ? 4 : 0) ? blended : nearest;
}

static ww_status resample(const ww_map_input *input, const float *samples, unprojection *from,
                          float shore, float *warped, ww_error *error) {
    const point_row *points = &from->row;
    for (int row = 0; row < from->height; row++, warped += points->count) {
        WW_TRY(ww_report(input->progress, "reprojecting", (double)row / from->height, error));
        unproject_row(from, row);
        for (int i = 0; i < points->count; i++) {
            warped[i] = isnan(points->x[i])
                            ? NAN
                            : sample_at(from, samples, shore, points->x[i], points->y[i]);
        }
    }
    return WW_OK;
}

ww_status ww_warp_heightmap(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                            ww_error *error) {
    const ww_source_grid *grid = &input->source->grid;

    const float shore = shore_of(map, input->params);
    choose_size(grid, map);
    float *warped = WW_NEW(arena, float, (size_t)map->width *(size_t)map->height);
    if (!warped) {
        return ww_refuse_too_large(input->file->name, error);
    }
    unprojection from;
    ww_status status = begin_unprojection(&from, grid, map->width, map->height, error);
    if (status == WW_OK) {
        status = resample(input, map->samples, &from, shore, warped, error);
    }
    end_unprojection(&from);
    map->samples = warped;
    map->bounds = grid->bounds;
    map->placed = true;
    return status;
}

// Premultiplied ARGB, so a clear pixel is 0.
typedef struct image {
    int width, height;
    uint32_t *pixels;
} image;

static image image_of(cairo_surface_t *surface) {
    return (image){cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface),
                   (uint32_t *)(void *)cairo_image_surface_get_data(surface)};
}

static uint32_t pixel_at(const image *drawn, int column, int row) {
    return drawn->pixels[(size_t)ww_clamp_int(row, 0, drawn->height - 1) * drawn->width +
                         ww_clamp_int(column, 0, drawn->width - 1)];
}

// Two channels at a time; `share` of `to` is in 256ths.
static uint32_t mix(uint32_t from, uint32_t to, uint32_t share) {
    const uint32_t lanes = 0x00ff00ff;
    const uint32_t even = (from & lanes) * (256 - share) + (to & lanes) * share;
    const uint32_t odd = (from >> 8 & lanes) * (256 - share) + (to >> 8 & lanes) * share;
    return (even >> 8 & lanes) | (odd & ~lanes);
}

// Nothing is blended with a clear pixel, so that a coast stays sharp and in its place.
static uint32_t colour_at(const image *drawn, double x, double y, bool flat_colours) {
    const uint32_t nearest = pixel_at(drawn, (int)x, (int)y);
    if (flat_colours || nearest == 0) {
        return nearest;
    }
    const int right = (int)(x + 0.5);
    const int below = (int)(y + 0.5);
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        const uint32_t corner = pixel_at(drawn, right - 1 + i % 2, below - 1 + i / 2);
        corners[i] = corner ? corner : nearest;
    }
    const uint32_t across = (uint32_t)((x + 0.5 - right) * 256);
    return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across),
               (uint32_t)((y + 0.5 - below) * 256));
}

static void fill_row(const ww_picture_warp *warp, const image *drawn, const point_row *places,
                     uint32_t *pixels) {
    const ww_bounds view = warp->view;
    const double px_per_lon_deg = drawn->width / ww_lon_span_deg(view);
    const double px_per_lat_deg = drawn->height / ww_lat_span_deg(view);
    for (int i = 0; i < places->count; i++) {
        const double x =
            (ww_bounds_nearest_lon_deg(view, places->x[i]) - view.west_deg) * px_per_lon_deg;
        const double y = (view.north_deg - places->y[i]) * px_per_lat_deg;
        if (x >= 0 && x <= drawn->width && y >= 0 && y <= drawn->height) {
            pixels[i] = colour_at(drawn, x, y, warp->flat_colours);
        }
    }
}

// A Mercator map's projection goes on into the margin above and below it.
static bool is_in_frame(const ww_picture_warp *warp, int row) {
    const double *own = warp->source->transform;
    const double *overlay = warp->grid->transform;
    const ww_pixel_box frame = warp->source->frame;
    if (frame.top == 0 && frame.bottom == warp->source->height) {
        return true;
    }
    const double y = (overlay[3] + (row + 0.5) * overlay[5] - own[3]) / own[5];
    return y >= frame.top && y <= frame.bottom;
}

static ww_status fill(const ww_picture_warp *warp, const ww_reprojection *between, image drawn,
                      image warped, ww_error *error) {
    ww_arena arena = {0};
    point_row places = {.convert = ww_pixels_to_degrees,
                        .count = warped.width,
                        .first_x = 0.5,
                        .step_x = 1,
                        .pixel_size = ww_lon_span_deg(warp->view) / drawn.width};
    allocate_point_row(&places, &arena);
    ww_status status = arena.failed ? ww_fail_memory(error) : WW_OK;
    for (int row = 0; row < warped.height && status == WW_OK; row++) {
        if (is_in_frame(warp, row)) {
            convert_row(between, &places, row + 0.5);
            fill_row(warp, &drawn, &places, warped.pixels + (size_t)row * warped.width);
        }
        status = ww_report(warp->progress, "projecting", (double)row / warped.height, error);
    }
    ww_arena_free(&arena);
    return status;
}

ww_status ww_warp_picture(const ww_picture_warp *warp, cairo_surface_t **picture, ww_error *error) {
    cairo_surface_t *warped = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, warp->grid->width_px,
                                                         warp->grid->height_px);
    ww_reprojection *between =
        ww_open_reprojection(warp->source->projection, warp->grid->transform);
    const bool ready = between && cairo_surface_status(warped) == CAIRO_STATUS_SUCCESS;
    const ww_status status = ready
                                 ? fill(warp, between, image_of(*picture), image_of(warped), error)
                                 : ww_fail_memory(error);
    ww_close_reprojection(between);
    if (status != WW_OK) {
        cairo_surface_destroy(warped);
        return status;
    }
    cairo_surface_mark_dirty(warped);
    cairo_surface_destroy(*picture);
    *picture = warped;
    return WW_OK;
}
