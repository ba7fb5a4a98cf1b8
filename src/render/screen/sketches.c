// Pictures that need only the terrain: how the map was read, the user's own artwork on a view, and
// a small globe that shows where the map lies.
#include "render/map/map.h"
#include "render/screen/screen.h"

// ---- How the map was read ----

typedef enum surface {
    MARGIN,
    SEA,
    LAND,
} surface;

static void find_surfaces(const ww_terrain *map, ww_pixel_finder *find, const void *context,
                          const ww_grid *found) {
    for (int row = 0; row < found->height; row++) {
        for (int column = 0; column < found->width; column++) {
            const size_t cell = (size_t)row * found->width + column;
            ww_lat_lon place;
            if (find(context, column, row, &place)) {
                const ww_ground ground = ww_terrain_at(map, place.lat_deg, place.lon_deg);
                const bool is_dry =
                    ground.land && !ww_terrain_is_lake(map, place.lat_deg, place.lon_deg);
                found->classes[cell] = is_dry ? LAND : SEA;
                found->values[cell] = ground.elevation_m;
            }
        }
    }
}

static float peak_of_m(const ww_terrain *map) {
    float peak_m = 0;
    for (size_t pixel = 0; pixel < ww_terrain_pixels(map); pixel++) {
        peak_m = ww_max(peak_m, map->land[pixel] ? map->elevation_m[pixel] : 0);
    }
    return peak_m;
}

static ww_colour colour_of_cell(const ww_grid *found, int column, int row, float peak_m,
                                int line_px, bool shows_frame) {
    const size_t cell = ww_grid_index(found, column, row);
    const surface own = found->classes[cell];
    if (own == MARGIN) {
        return (ww_colour){.alpha = shows_frame ? 0.55F : 0};
    }
    for (int side = 0; side < 4; side++) {
        const int step = side % 2 ? line_px : -line_px;
        const surface other = found->classes[ww_grid_index(found, column + step * (side < 2),
                                                           row + step * (side >= 2))];
        if ((other == MARGIN && shows_frame) || (other == LAND && own == SEA)) {
            return ww_rgb(other == MARGIN ? WW_READ_FRAME_RGB : WW_READ_COAST_RGB);
        }
    }
    return own == SEA
               ? ww_with_alpha(ww_rgb(WW_READ_SEA_RGB), 0.3F)
               : ww_with_alpha(ww_rgb(WW_READ_MOUNTAIN_RGB),
                               ww_clamp(2.5F * (found->values[cell] / peak_m - 0.2F), 0, 0.6F));
}

ww_status ww_draw_reading(const ww_terrain *map, ww_pixel_finder *find, const void *context,
                          int line_px, bool shows_frame, const ww_pixels *pixels, ww_error *error) {
    const float least_peak_m = 2000; // so that the hills of a flat land are no mountains
    ww_arena scratch = {0};
    ww_grid found = ww_grid_new(&scratch, pixels->width, pixels->height, (ww_bounds){0});
    found.classes = WW_NEW(&scratch, uint8_t, ww_grid_cells(&found));
    if (scratch.failed) {
        ww_arena_free(&scratch);
        return ww_fail_memory(error);
    }
    find_surfaces(map, find, context, &found);
    const float peak_m = ww_max(peak_of_m(map), least_peak_m);
#pragma omp parallel for
    for (int row = 0; row < found.height; row++) {
        for (int column = 0; column < found.width; column++) {
            pixels->argb[(size_t)row * pixels->stride + column] =
                ww_pixel_of(colour_of_cell(&found, column, row, peak_m, line_px, shows_frame));
        }
    }
    ww_arena_free(&scratch);
    return WW_OK;
}

// ---- The user's artwork ----

// Colours count by their opacity, so that what is hidden leaves no fringe.
static void halve_row(const ww_painting *from, int row, int width, unsigned char *rgba) {
    for (int column = 0; column < width; column++, rgba += 4) {
        int sums[4] = {0};
        for (int corner = 0; corner < 4; corner++) {
            const size_t across = ww_clamp_int(2 * column + corner % 2, 0, from->width - 1);
            const size_t down = ww_clamp_int(2 * row + corner / 2, 0, from->height - 1);
            const unsigned char *own = from->rgba + 4 * (down * from->width + across);
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += own[3] * (channel < 3 ? own[channel] : 1);
            }
        }
        for (int channel = 0; sums[3] > 0 && channel < 3; channel++) {
            rgba[channel] = (unsigned char)((sums[channel] + sums[3] / 2) / sums[3]);
        }
        rgba[3] = (unsigned char)(sums[3] / 4);
    }
}

// False when out of memory.
static bool halve(const ww_painting *from, ww_painting *to, ww_arena *arena) {
    const int width = (from->width + 1) / 2;
    const int height = (from->height + 1) / 2;
    unsigned char *rgba = WW_NEW(arena, unsigned char, (size_t)4 * width * height);
    if (!rgba) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < height; row++) {
        halve_row(from, row, width, rgba + (size_t)4 * width * row);
    }
    *to = (ww_painting){width, height, rgba, from->name};
    return true;
}

ww_status ww_render_artwork(const ww_scene *scene, ww_pyramid *artwork, const ww_view *view,
                            cairo_surface_t **image, ww_error *error) {
    const double most_per_px = 1.8; // more would sparkle
    const ww_terrains *terrains = &scene->model->terrains;
    ww_panel panel = {scene, .frame = ww_view_frame(view)};
    const double shown_px = ww_matching_width(&panel.frame, &terrains->view) * terrains->map.width /
                            terrains->view.width;
    ww_painting *level = artwork->levels;
    for (; level->width > most_per_px * fmax(shown_px, 1); level++) {
        if (!level[1].rgba && !halve(level, &level[1], &artwork->arena)) {
            return ww_fail_memory(error);
        }
    }
    WW_TRY(ww_panel_begin(&panel, error));
    ww_paint_artwork(&panel, level, 1);
    return ww_finish_view(&panel, image, error);
}

// ---- The small globe ----

enum {
    OCEAN_RGB = 0xc4dbe6,
    MAP_SEA_RGB = 0x8fbad3,
    MAP_LAND_RGB = 0x4f7a3c,
};

static uint32_t globe_pixel(const ww_terrain *map, const ww_frame *frame, ww_point at) {
    if (!map->land || !ww_frame_has_place(frame, at)) {
        return 0;
    }
    const ww_lat_lon place = ww_frame_place(frame, at);
    const int column = ww_clamp_int((int)(map->width * ww_share_east(frame->bounds, place.lon_deg)),
                                    0, map->width - 1);
    const int row = ww_clamp_int((int)(map->height * ww_share_south(frame->bounds, place.lat_deg)),
                                 0, map->height - 1);
    return 0xff000000 | (map->land[(size_t)row * map->width + column] ? MAP_LAND_RGB : MAP_SEA_RGB);
}

static void trace_parallel(cairo_t *cr, const ww_frame *globe, double lat_deg) {
    const double middle_deg = globe->projection.centre_lon_deg;
    ww_trace_line(cr, globe,
                  (ww_lat_lon[]){{lat_deg, middle_deg - 180}, {lat_deg, middle_deg + 180}}, 2);
}

static void draw_graticule(cairo_t *cr, const ww_frame *globe) {
    const int step_deg = 30;
    for (int lon_deg = 0; lon_deg < 360; lon_deg += step_deg) {
        ww_trace_line(cr, globe, (ww_lat_lon[]){{-90, lon_deg}, {90, lon_deg}}, 2);
    }
    for (int lat_deg = step_deg - 90; lat_deg < 90; lat_deg += step_deg) {
        trace_parallel(cr, globe, lat_deg);
    }
    ww_stroke_rgb(cr, WW_COAST_INK, 0.25F, 0.7);
    trace_parallel(cr, globe, 0);
    ww_trace_outline(cr, globe, 0);
    ww_stroke_rgb(cr, WW_COAST_INK, 0.7F, 1);
}

// It leans a little toward the map, which so moves as it is dragged and is still seen near a pole.
void ww_draw_small_globe(const ww_terrain *map, ww_bounds bounds, const ww_pixels *pixels,
                         double px_per_pt) {
    const double lean = 0.25;
    ww_view view = {{lean * ww_middle_lat_deg(bounds), ww_middle_lon_deg(bounds)},
                    0.97,
                    pixels->width,
                    pixels->height,
                    px_per_pt,
                    WW_PROJECTION_ORTHOGRAPHIC,
                    .map = {bounds, .width = 2, .height = 1}};
    const ww_frame frame = ww_view_frame(&view);
    view.map.bounds = (ww_bounds){-90, 90, view.centre.lon_deg - 180, view.centre.lon_deg + 180};
    const ww_frame globe = ww_view_frame(&view);
    for (int row = 0; row < pixels->height; row++) {
        for (int column = 0; column < pixels->width; column++) {
            pixels->argb[(size_t)row * pixels->stride + column] = globe_pixel(
                map, &frame, (ww_point){(column + 0.5) / px_per_pt, (row + 0.5) / px_per_pt});
        }
    }
    cairo_t *cr = ww_context_on(pixels, px_per_pt);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
    ww_trace_outline(cr, &globe, 0);
    ww_fill_rgb(cr, OCEAN_RGB, 1);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    ww_shade_limb(cr, &globe);
    draw_graticule(cr, &globe);
    ww_trace_map_area(cr, &frame);
    ww_stroke_rgb(cr, WW_ROUTE_INK, 1, 1.4);
    cairo_destroy(cr);
}
