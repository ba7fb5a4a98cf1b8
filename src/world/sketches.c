// What a window shows without waiting for the climate: the user's picture, how it was read, and the
// names.
#include <string.h>

#include "render/screen/screen.h"
#include "world/job.h"

typedef struct ww_sketched {
    ww_pyramid artwork;
    const char *background; // NULL if the artwork must be read
    unsigned opening_serial;
    ww_source_grid grid; // which it was cut and turned by
    int width, height;   // of the map

    ww_placed_name *names; // as they were last set
    int name_count;
    double px_per_pt;
    ww_arena name_arena;
} ww_sketched;

void ww_free_sketched(ww_sketched *sketched) {
    if (sketched) {
        ww_arena_free(&sketched->artwork.arena);
        ww_arena_free(&sketched->name_arena);
        g_free(sketched);
    }
}

// A click that mends the coast reads the map again, but seldom moves its frame.
static bool has_artwork(ww_world *world) {
    const ww_sketched *last = world->sketched;
    const ww_heightmap *map = &world->map.heightmap;
    return last->background == world->options.background &&
           last->opening_serial == ww_files_of(world)->opening_serial &&
           last->width == map->width && last->height == map->height &&
           memcmp((const char *)&last->grid, (const char *)&world->source.grid,
                  sizeof last->grid) == 0;
}

static ww_status sketch_picture(ww_world *world, const ww_view *view, const ww_pixels *pixels,
                                ww_error *error) {
    ww_sketched *last = world->sketched;
    if (!ww_world_state(world).has_picture) {
        return ww_fail(error, WW_BAD_OPTION, "this map has no picture; give it a {background}");
    }
    if (!has_artwork(world)) {
        ww_arena_free(&last->artwork.arena);
        memset(&last->artwork, 0, sizeof last->artwork);
        last->background = NULL;
        const ww_status status = ww_read_artwork(world, world->options.background,
                                                 last->artwork.levels, &last->artwork.arena, error);
        ww_close_files(world);
        WW_TRY(status);
        last->background = world->options.background;
        last->opening_serial = world->files->opening_serial;
        memcpy(&last->grid, &world->source.grid, sizeof last->grid);
        last->width = world->map.heightmap.width;
        last->height = world->map.heightmap.height;
    }
    cairo_surface_t *image = NULL;
    WW_TRY(ww_render_artwork(&world->scene, &last->artwork, view, &image, error));
    cairo_t *cr = ww_context_on(pixels, 1);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    ww_paint_picture(cr, image);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return WW_OK;
}

static bool find_on_frame(const void *context, int column, int row, ww_lat_lon *place) {
    const ww_frame *frame = context;
    return ww_unproject(&frame->projection, frame->bounds,
                        ww_window_point(&frame->projection, (column + 0.5) / frame->width_px,
                                        (row + 0.5) / frame->height_px),
                        place);
}

static void draw_points(cairo_t *cr, const ww_scene *scene, const ww_frame *frame,
                        const double *points_px, uint32_t rgb) {
    for (int i = 0; i < 2 * WW_MOST_SEA_POINTS && !isnan(points_px[i]); i += 2) {
        ww_lat_lon place;
        ww_point at;
        if (ww_source_place_of(scene, (double[]){points_px[i] + 0.5, points_px[i + 1] + 0.5},
                               &place.lat_deg, &place.lon_deg) &&
            ww_find_on_picture(frame, place, &at)) {
            ww_draw_rimmed_dot(cr, at, 5, ww_rgb(rgb));
        }
    }
}

static ww_status sketch_reading(ww_world *world, const ww_view *view, const ww_pixels *pixels,
                                ww_error *error) {
    const uint32_t land_rgb = 0x1c8a3c;
    const ww_import_params *given = &world->options.import;
    const ww_frame frame = ww_view_frame(view);
    WW_TRY(ww_draw_reading(&world->model.terrains.map, find_on_frame, &frame,
                           (int)fmax(round(1.5 * view->px_per_pt), 1), false, pixels, error));
    cairo_t *cr = ww_context_on(pixels, view->px_per_pt);
    draw_points(cr, &world->scene, &frame, given->sea_at_px, WW_READ_SEA_RGB);
    draw_points(cr, &world->scene, &frame, given->land_at_px, land_rgb);
    draw_points(cr, &world->scene, &frame, given->mountains_like_px, WW_READ_MOUNTAIN_RGB);
    cairo_destroy(cr);
    return WW_OK;
}

// One of the user's own that finds no room is still a dot, by which it can be moved.
static void mark_crowded_out(cairo_t *cr, const ww_place_names *names, ww_placed_name *set) {
    for (int i = 0; i < names->count; i++) {
        if (set[i].status == WW_NAME_CROWDED_OUT && names->all[i].is_optional) {
            set[i].status = WW_NAME_UNSEEN;
        } else if (set[i].status == WW_NAME_CROWDED_OUT) {
            ww_draw_rimmed_dot(cr, set[i].point, 2.5, ww_rgb(ww_inks_of(cr).soft_ink));
        }
    }
}

static ww_status sketch_names(ww_world *world, const ww_view *view, const ww_pixels *pixels,
                              ww_error *error) {
    ww_sketched *last = world->sketched;
    const ww_place_names *names = NULL;
    WW_TRY(ww_names_of_world(world, &names, error));
    const ww_panel panel = {&world->scene, .frame = ww_sheet_frame(view)};
    ww_arena_free(&last->name_arena);
    ww_legend *unused = WW_NEW(&last->name_arena, ww_legend, 1);
    last->names = ww_arrange_names(&panel, names, &last->name_arena, &(ww_placer){0});
    last->name_count = last->names ? names->count : 0;
    last->px_per_pt = panel.frame.px_per_pt;
    if (!last->names) {
        return ww_fail_memory(error);
    }
    const ww_theme *theme = ww_theme_of(ww_style_of_marks(view));
    cairo_t *cr = ww_context_on(pixels, panel.frame.px_per_pt);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    ww_set_inks(cr, ww_theme_inks(theme));
    mark_crowded_out(cr, names, last->names);
    ww_draw_names(cr, theme, names, last->names, unused);
    cairo_destroy(cr);
    return WW_OK;
}

int ww_world_name_under(const ww_world *world, double x, double y) {
    const ww_sketched *last = world->sketched;
    return last && last->name_count > 0
               ? ww_name_at_point(last->names, last->name_count,
                                  (ww_point){x / last->px_per_pt, y / last->px_per_pt})
               : -1;
}

ww_status ww_world_sketch(ww_world *world, const ww_view *view, ww_sketch sketch,
                          const ww_pixels *pixels, ww_error *error) {
    static ww_status (*const sketchers[])(ww_world *, const ww_view *, const ww_pixels *,
                                          ww_error *) = {sketch_picture, sketch_reading,
                                                         sketch_names};
    if ((unsigned)sketch >= G_N_ELEMENTS(sketchers)) {
        return ww_fail(error, WW_BAD_OPTION, "there is no sketch %d", (int)sketch);
    }
    WW_TRY(ww_check_pixels(pixels, view, error));
    WW_TRY(ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    WW_TRY(ww_check_view(view, error));
    world->sketched = world->sketched ? world->sketched : g_new0(ww_sketched, 1);
    const ww_view fitted = ww_view_of_model(*view, &world->model);
    const int threads = ww_use_threads(world);
    const ww_status status = sketchers[sketch](world, &fitted, pixels, error);
    ww_restore_threads(threads);
    return status;
}
