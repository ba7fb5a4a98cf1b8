// Between the pixels of the map's file and the latitudes and longitudes on which the model works.
// A place is found on the redrawn map, as a share of its width and height, and from there in the
// file. So the two still fit when the options put the map somewhere else than its georeference did.
#include <string.h>

#include "base/maths.h"
#include "formats/image/decoding.h"
#include "render/draw/draw.h"

typedef struct pixel_bytes {
    unsigned char bytes[4];
} pixel_bytes;

static void swap(pixel_bytes *a, pixel_bytes *b) {
    pixel_bytes held;
    memcpy(&held, a, sizeof held);
    memmove(a, b, sizeof held);
    memcpy(b, &held, sizeof held);
}

void ww_turn_over(void *pixels, int width, int height, bool upside_down, bool mirrored) {
    for (int row = 0; upside_down && row < height / 2; row++) {
        pixel_bytes *upper = (pixel_bytes *)pixels + (size_t)row * width;
        pixel_bytes *lower = (pixel_bytes *)pixels + (size_t)(height - 1 - row) * width;
        for (int column = 0; column < width; column++) {
            swap(&upper[column], &lower[column]);
        }
    }
    for (int row = 0; mirrored && row < height; row++) {
        pixel_bytes *line = (pixel_bytes *)pixels + (size_t)row * width;
        for (int column = 0; column < width / 2; column++) {
            swap(&line[column], &line[width - 1 - column]);
        }
    }
}

static void reverse_columns(double transform[6], int width) {
    for (double *axis = transform; axis < transform + 6; axis += 3) {
        axis[0] += axis[1] * width;
        axis[1] = 0 - axis[1];
    }
}

enum {
    MOST_SIDE_PX = 32767, // cairo's limit
    MOST_DRAWN_PIXELS = 16384 * 16384,
    CROP_POINTS = 129, // along each side
};

static bool is_projected(const ww_source_grid *grid) {
    return grid->projection[0] != '\0';
}

static void copy_box(pixel_bytes *to, const pixel_bytes *from, int from_width, ww_pixel_box box) {
    const size_t width = (size_t)(box.right - box.left);
    for (int row = box.top; row < box.bottom; row++) {
        memmove(to + (row - box.top) * width, from + (size_t)row * from_width + box.left,
                width * sizeof *to);
    }
}

void ww_cut_margins(const ww_source_grid *grid, ww_heightmap *plane) {
    ww_pixel_box box = grid->frame;
    if (ww_has_margins(grid) && plane->width == grid->width && plane->height == grid->height) {
        box = grid->upside_down ? (ww_pixel_box){box.left, grid->height - box.bottom, box.right,
                                                 grid->height - box.top}
                                : box;
        copy_box((pixel_bytes *)plane->samples, (const pixel_bytes *)plane->samples, plane->width,
                 box);
        plane->width = box.right - box.left;
        plane->height = box.bottom - box.top;
    }
}

// The part of a painting that lies over the map. One of the map's own size has no margins.
static ww_pixel_box part_over_map(const ww_source_grid *grid, const ww_heightmap *map,
                                  const ww_painting *painting) {
    if (!ww_has_margins(grid) ||
        (painting->width == map->width && painting->height == map->height) ||
        !ww_same_shape(painting->width, painting->height, grid->width, grid->height)) {
        return (ww_pixel_box){0, 0, painting->width, painting->height};
    }
    const double across = (double)painting->width / grid->width;
    const double down = (double)painting->height / grid->height;
    const int left = (int)fmin(round(across * grid->frame.left), painting->width - 1);
    const int top = (int)fmin(round(down * grid->frame.top), painting->height - 1);
    return (ww_pixel_box){left, top, (int)fmax(round(across * grid->frame.right), left + 1),
                          (int)fmax(round(down * grid->frame.bottom), top + 1)};
}

ww_status ww_unproject_painting(const ww_source_grid *grid, const ww_heightmap *map,
                                ww_painting *painting, ww_arena *arena, ww_error *error) {
    if (grid->width == 0) {
        return WW_OK;
    }
    const ww_pixel_box part = part_over_map(grid, map, painting);
    const int width = is_projected(grid) ? map->width : part.right - part.left;
    const int height = is_projected(grid) ? map->height : part.bottom - part.top;
    pixel_bytes *rgba = WW_NEW(arena, pixel_bytes, (size_t)width * height);
    if (!rgba) {
        return ww_fail_memory(error);
    }
    if (is_projected(grid)) {
        WW_TRY(ww_warp_painting(grid, map, painting, (unsigned char *)rgba, error));
    } else {
        copy_box(rgba, (const pixel_bytes *)painting->rgba, painting->width, part);
        ww_turn_over(rgba, width, height, grid->upside_down, grid->mirrored);
    }
    *painting = (ww_painting){width, height, (unsigned char *)rgba, painting->name};
    return WW_OK;
}

// Moves a place from one map's bounds to the same spot of another's.
static void carry(ww_bounds from, ww_bounds to, double *lon_deg, double *lat_deg) {
    *lon_deg =
        to.west_deg + (*lon_deg - from.west_deg) / ww_lon_span_deg(from) * ww_lon_span_deg(to);
    *lat_deg =
        to.north_deg - (from.north_deg - *lat_deg) / ww_lat_span_deg(from) * ww_lat_span_deg(to);
}

// The view in the projection's own degrees.
static ww_bounds own_view(const ww_scene *scene) {
    const ww_bounds placed = scene->model->terrains.map.bounds;
    const ww_bounds own = scene->source->grid.bounds;
    ww_bounds view = scene->model->terrains.view.bounds;
    carry(placed, own, &view.west_deg, &view.north_deg);
    carry(placed, own, &view.east_deg, &view.south_deg);
    return view;
}

static ww_pixel_box box_round(const ww_source_grid *grid, ww_bounds view) {
    const double inside = 1e-9; // a point on the seam could fall on either side
    double low[2] = {grid->width, grid->height};
    double high[2] = {0, 0};
    ww_reprojection *between = ww_open_reprojection(grid->projection, grid->transform);
    for (int i = 0; between && i < CROP_POINTS * CROP_POINTS; i++) {
        const int row = i / CROP_POINTS;
        double point[2] = {i % CROP_POINTS, row};
        const ww_bounds lattice = {-inside, CROP_POINTS - 1 + inside, -inside,
                                   CROP_POINTS - 1 + inside};
        carry(lattice, view, &point[0], &point[1]);
        ww_degrees_to_pixels(between, 1, &point[0], &point[1]);
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], point[axis]);
            high[axis] = fmax(high[axis], point[axis]);
        }
    }
    ww_close_reprojection(between);
    const int left = (int)round(fmin(fmax(low[0], 0), grid->width - 1));
    const int top = (int)round(fmin(fmax(low[1], 0), grid->height - 1));
    return (ww_pixel_box){left, top, (int)round(fmax(fmin(high[0], grid->width), left + 1)),
                          (int)round(fmax(fmin(high[1], grid->height), top + 1))};
}

// A grid of the asked width over `width` by `height` pixels that have this transform.
static ww_overlay_grid resized(const ww_scene *scene, int width, int height, const double t[6]) {
    const int asked_px = scene->params.width_px;
    const int width_px = asked_px > 0 ? asked_px : width;
    const int height_px = (int)fmax(round((double)width_px * height / width), 1);
    const double across = (double)width / width_px;
    const double down = (double)height / height_px;
    return (ww_overlay_grid){
        width_px, width_px, height_px,
        .transform = {t[0], t[1] * across, t[2] * down, t[3], t[4] * across, t[5] * down}};
}

static ww_overlay_grid plan_projected(const ww_scene *scene) {
    const ww_source_grid *source = &scene->source->grid;
    const ww_terrain *view = &scene->model->terrains.view;
    const ww_pixel_box box = scene->model->terrains.view.land == scene->model->terrains.map.land
                                 ? (ww_pixel_box){0, 0, source->width, source->height}
                                 : box_round(source, own_view(scene));
    double transform[6];
    memcpy(transform, source->transform, sizeof transform);
    transform[0] += box.left * transform[1] + box.top * transform[2];
    transform[3] += box.left * transform[4] + box.top * transform[5];
    ww_overlay_grid grid = resized(scene, box.right - box.left, box.bottom - box.top, transform);
    const double most = fmin(MOST_SIDE_PX / fmax(view->width, view->height),
                             sqrt(MOST_DRAWN_PIXELS / ((double)view->width * view->height)));
    const double scale = fmin((double)grid.width_px / (box.right - box.left), most);
    grid.drawn_width_px = (int)fmax(view->width * scale, 1);
    return grid;
}

static ww_overlay_grid plan_unprojected(const ww_scene *scene) {
    const ww_source_grid *source = &scene->source->grid;
    const ww_terrain *view = &scene->model->terrains.view;
    const ww_bounds at = view->bounds;
    double transform[6] = {at.west_deg, ww_lon_span_deg(at) / view->width,
                           0,           at.north_deg,
                           0,           (at.south_deg - at.north_deg) / view->height};
    if (source->upside_down) {
        ww_reverse_rows(transform, view->height);
    }
    if (source->mirrored) {
        reverse_columns(transform, view->width);
    }
    if (!ww_has_margins(source) || view->land != scene->model->terrains.map.land) {
        return resized(scene, view->width, view->height, transform);
    }
    const ww_pixel_box frame = source->frame;
    transform[0] -= frame.left * transform[1];
    transform[3] -= frame.top * transform[5];
    ww_overlay_grid grid = resized(scene, source->width, source->height, transform);
    const double scale = (double)grid.width_px / source->width;
    grid.left_px = (int)round(scale * frame.left);
    grid.top_px = (int)round(scale * frame.top);
    grid.drawn_width_px = (int)fmax(round(scale * frame.right) - grid.left_px, 1);
    return grid;
}

ww_status ww_plan_overlay_grid(const ww_scene *scene, ww_overlay_grid *grid, ww_error *error) {
    *grid = is_projected(&scene->source->grid) ? plan_projected(scene) : plan_unprojected(scene);
    if (grid->height_px > MOST_SIDE_PX) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the overlay would be %d pixels tall, past the limit of %d; give a smaller "
                       "{width}",
                       grid->height_px, MOST_SIDE_PX);
    }
    return WW_OK;
}

static ww_status add_margins(const ww_overlay_grid *grid, cairo_surface_t **picture,
                             ww_error *error) {
    cairo_t *cr = NULL;
    cairo_surface_t *whole = NULL;
    WW_TRY(ww_new_canvas(grid->width_px, grid->height_px, 1, &cr, error));
    cairo_set_source_surface(cr, *picture, grid->left_px, grid->top_px);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cr);
    WW_TRY(ww_finish_canvas(cr, &whole, error));
    cairo_surface_destroy(*picture);
    *picture = whole;
    return WW_OK;
}

ww_status ww_project_overlay(const ww_scene *scene, const ww_overlay_grid *grid, bool flat_colours,
                             cairo_surface_t **picture, ww_error *error) {
    const ww_source_grid *source = &scene->source->grid;
    cairo_surface_flush(*picture);
    if (is_projected(source)) {
        const ww_picture_warp warp = {source, grid, own_view(scene), flat_colours,
                                      &scene->model->progress};
        return ww_warp_picture(&warp, picture, error);
    }
    if (source->width > 0) {
        ww_turn_over(
            cairo_image_surface_get_data(*picture), cairo_image_surface_get_width(*picture),
            cairo_image_surface_get_height(*picture), source->upside_down, source->mirrored);
        cairo_surface_mark_dirty(*picture);
    }
    const bool fills = cairo_image_surface_get_width(*picture) == grid->width_px &&
                       cairo_image_surface_get_height(*picture) == grid->height_px;
    return fills || !ww_has_margins(source) ? WW_OK : add_margins(grid, picture, error);
}

// The pixels of a file without a projection, as if they were degrees.
static ww_bounds pixel_bounds(const ww_scene *scene) {
    const ww_source_grid *source = &scene->source->grid;
    const ww_terrain *map = &scene->model->terrains.map;
    const ww_pixel_box box =
        source->width > 0 ? source->frame : (ww_pixel_box){0, 0, map->width, map->height};
    return (ww_bounds){
        source->upside_down ? box.top : box.bottom, source->upside_down ? box.bottom : box.top,
        source->mirrored ? box.right : box.left, source->mirrored ? box.left : box.right};
}

ww_source_locator ww_open_source_locator(const ww_scene *scene) {
    const ww_source_grid *source = &scene->source->grid;
    ww_source_locator locator = {.placed = scene->model->terrains.map.bounds,
                                 .own = is_projected(source) ? source->bounds : pixel_bounds(scene),
                                 .projected = is_projected(source)};
    if (locator.projected) {
        locator.between = ww_open_reprojection(source->projection, source->transform);
    }
    return locator;
}

void ww_close_source_locator(ww_source_locator *locator) {
    ww_close_reprojection(locator->between);
}

bool ww_locate_place(const ww_source_locator *locator, double lat_deg, double lon_deg,
                     double pixel[2]) {
    pixel[0] = ww_bounds_nearest_lon_deg(locator->placed, lon_deg);
    pixel[1] = lat_deg;
    carry(locator->placed, locator->own, &pixel[0], &pixel[1]);
    if (locator->between) {
        ww_degrees_to_pixels(locator->between, 1, &pixel[0], &pixel[1]);
    }
    return (locator->between || !locator->projected) && !isnan(pixel[0]);
}

bool ww_locate_pixel(const ww_source_locator *locator, const double pixel[2], double *lat_deg,
                     double *lon_deg) {
    *lon_deg = pixel[0];
    *lat_deg = pixel[1];
    if (locator->between) {
        ww_pixels_to_degrees(locator->between, 1, lon_deg, lat_deg);
        *lon_deg = ww_bounds_nearest_lon_deg(locator->own, *lon_deg);
    }
    carry(locator->own, locator->placed, lon_deg, lat_deg);
    return (locator->between || !locator->projected) && !isnan(*lon_deg);
}

bool ww_source_pixel_of(const ww_scene *scene, double lat_deg, double lon_deg, double pixel[2]) {
    ww_source_locator locator = ww_open_source_locator(scene);
    const bool found = ww_locate_place(&locator, lat_deg, lon_deg, pixel);
    ww_close_source_locator(&locator);
    return found;
}

bool ww_source_place_of(const ww_scene *scene, const double pixel[2], double *lat_deg,
                        double *lon_deg) {
    ww_source_locator locator = ww_open_source_locator(scene);
    const bool found = ww_locate_pixel(&locator, pixel, lat_deg, lon_deg);
    ww_close_source_locator(&locator);
    return found;
}
