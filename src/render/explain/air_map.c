// The map of the air's path.
#include <glib.h>

#include "render/explain/explain.h"

// A window on the planet that may reach beyond the map, and a picture of the ground in it.

// Equirectangular, and true to scale along its middle latitude.
typedef struct inset_map {
    ww_box box;
    ww_lat_lon middle;
    double lat_deg_per_pt, lon_deg_per_pt;
} inset_map;

static const uint32_t SEA_RGB = 0xb4d2e2;
static const uint32_t UNMAPPED_LAND_RGB = 0xebe5d5;
static const float COAST_OPACITY = 0.8F;
static const float HALF_SHADE_OVER_1_KM_M = 350;

typedef struct painter {
    const ww_scene *scene;
    const inset_map *inset;
    double pt_per_px;
    int width, height;
    int slope_px; // how far to each side the heights that give a slope are taken
    float half_shade_m;
    ww_ground *grounds; // of each pixel
} painter;

static ww_point inset_point(const inset_map *inset, ww_lat_lon place) {
    const ww_box box = inset->box;
    return (ww_point){
        box.left + box.width / 2 + (place.lon_deg - inset->middle.lon_deg) / inset->lon_deg_per_pt,
        box.top + box.height / 2 - (place.lat_deg - inset->middle.lat_deg) / inset->lat_deg_per_pt};
}

static ww_lat_lon place_of(const painter *paint, int column, int row) {
    const inset_map *inset = paint->inset;
    const double east_pt = (column + 0.5) * paint->pt_per_px - inset->box.width / 2;
    const double south_pt = (row + 0.5) * paint->pt_per_px - inset->box.height / 2;
    return (ww_lat_lon){inset->middle.lat_deg - south_pt * inset->lat_deg_per_pt,
                        inset->middle.lon_deg + east_pt * inset->lon_deg_per_pt};
}

static ww_ground ground_at(const painter *paint, int column, int row) {
    return paint->grounds[ww_clamp_int(row, 0, paint->height - 1) * paint->width +
                          ww_clamp_int(column, 0, paint->width - 1)];
}

// From the north-west.
static float light_at(const painter *paint, int column, int row) {
    const int reach = paint->slope_px;
    const float rise_m = ground_at(paint, column + reach, row + reach).elevation_m -
                         ground_at(paint, column - reach, row - reach).elevation_m;
    return 0.8F * rise_m / (fabsf(rise_m) + paint->half_shade_m);
}

static ww_colour inset_colour(const ww_scene *scene, ww_biome biome) {
    const float paling = 0.15F; // lets the path stand out
    const uint32_t rgb = ww_chosen_biome_rgb(&scene->model->colours, biome);
    return biome == WW_BIOME_SEA ? ww_rgb(SEA_RGB)
                                 : ww_blend(ww_rgb(rgb), ww_rgb(WW_PAPER), paling);
}

static ww_colour unmapped_colour(bool land) {
    return ww_rgb(land ? UNMAPPED_LAND_RGB : WW_PLAIN_SEA);
}

// Adds what it shows to `biomes`, in which the sea's bit stands for all that is beyond the map.
static ww_colour colour_at(const painter *paint, int column, int row, uint32_t *biomes) {
    const ww_scene *scene = paint->scene;
    const ww_lat_lon place = place_of(paint, column, row);
    const ww_ground ground = ground_at(paint, column, row);
    if (fabs(place.lat_deg) > 90) {
        return ww_rgb(WW_PAPER);
    }
    const ww_bounds view = scene->model->terrains.view.bounds;
    if (!ww_bounds_hold(view, place)) {
        *biomes |= 1U << WW_BIOME_SEA;
        return ww_shade(unmapped_colour(ground.land),
                        ground.land ? light_at(paint, column, row) / 2 : 0);
    }
    if (!ground.land) {
        return inset_colour(scene, WW_BIOME_SEA);
    }
    const ww_biome biome = ww_climate_at(scene->model, WW_WIND_DEFLECTED, place.lat_deg,
                                         ww_bounds_nearest_lon_deg(view, place.lon_deg), ground)
                               .biome;
    *biomes |= 1U << biome;
    return ww_shade(inset_colour(scene, biome), light_at(paint, column, row));
}

// 1 where the coast runs through the middle of the pixel.
static float coast_at(const painter *paint, int column, int row) {
    static const float weights[] = {0.25F, 0.5F, 0.25F};
    float land = 0;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            land +=
                weights[i] * weights[j] * (float)ground_at(paint, column + i - 1, row + j - 1).land;
        }
    }
    return 1 - fabsf(2 * land - 1);
}

static ww_shown_ground paint_pixels(const painter *paint, unsigned char *bytes, size_t stride) {
    uint32_t biomes = 0;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < paint->height; row++) {
        for (int column = 0; column < paint->width; column++) {
            paint->grounds[row * paint->width + column] =
                ww_ground_anywhere(paint->scene->model, place_of(paint, column, row));
        }
    }
#pragma omp parallel for schedule(dynamic, 8) reduction(| : biomes)
    for (int row = 0; row < paint->height; row++) {
        uint32_t *pixels = (uint32_t *)(bytes + stride * (size_t)row);
        for (int column = 0; column < paint->width; column++) {
            pixels[column] =
                ww_pixel_of(ww_blend(colour_at(paint, column, row, &biomes), ww_rgb(WW_COAST_INK),
                                     COAST_OPACITY * coast_at(paint, column, row)));
        }
    }
    return (ww_shown_ground){biomes & ~(1U << WW_BIOME_SEA), biomes >> WW_BIOME_SEA & 1};
}

// Slopes over long distances are gentle, so they are steepened more.
static void set_light(painter *paint) {
    const ww_terrain *map = &paint->scene->model->terrains.map;
    const double source_deg = ww_lat_span_deg(map->bounds) / map->height;
    const double px_deg = paint->inset->lat_deg_per_pt * paint->pt_per_px;
    paint->slope_px = (int)ceil(fmin(0.6 * source_deg / px_deg, paint->width));
    const double slope_km =
        paint->slope_px * px_deg * WW_RAD_PER_DEG * paint->scene->model->planet.radius_km;
    paint->half_shade_m = HALF_SHADE_OVER_1_KM_M * sqrtf((float)slope_km);
}

// Shaded biomes on the map, and pale land and sea beyond it. The caller destroys the surface, which
// is in an error state if there was no memory.
static cairo_surface_t *paint_inset(const ww_scene *scene, const inset_map *inset, double px_per_pt,
                                    ww_shown_ground *shown) {
    painter paint = {scene, inset, 1 / px_per_pt, (int)ceil(inset->box.width * px_per_pt),
                     .height = (int)ceil(inset->box.height * px_per_pt)};
    set_light(&paint);
    ww_arena arena = {0};
    paint.grounds = WW_NEW(&arena, ww_ground, paint.width * paint.height);
    // No surface can have a negative width, so that passes the failure on.
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, arena.failed ? -1 : paint.width, paint.height);
    unsigned char *bytes = cairo_image_surface_get_data(surface);
    if (bytes && paint.grounds) {
        *shown = paint_pixels(&paint, bytes, (size_t)cairo_image_surface_get_stride(surface));
        cairo_surface_mark_dirty(surface);
    }
    ww_arena_free(&arena);
    return surface;
}

// The path, the scale and the key

static const double MOST_PIXELS = 4e6;
static const double ROOM = 1.45; // the window's size, as a multiple of the path's
static const double PIN_PT = 8;
static const double KEY_ROW_PT = 26;

static inset_map frame_path(ww_box box, const ww_air_path *path) {
    ww_bounds span = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < path->count; i++) {
        const ww_lat_lon place = path->steps[i].place;
        span = (ww_bounds){fmin(span.south_deg, place.lat_deg), fmax(span.north_deg, place.lat_deg),
                           fmin(span.west_deg, place.lon_deg), fmax(span.east_deg, place.lon_deg)};
    }
    const ww_lat_lon middle = {(span.south_deg + span.north_deg) / 2,
                               (span.west_deg + span.east_deg) / 2};
    const double narrowest = 0.15; // near a pole
    const double narrowing = fmax(cos(middle.lat_deg * WW_RAD_PER_DEG), narrowest);
    const double deg_per_pt = ROOM * fmax(ww_lat_span_deg(span) / box.height,
                                          ww_lon_span_deg(span) * narrowing / box.width);
    return (inset_map){box, middle, deg_per_pt, deg_per_pt / narrowing};
}

static ww_shown_ground draw_ground(cairo_t *cr, const ww_scene *scene, const inset_map *inset) {
    const ww_box box = inset->box;
    ww_point unit = {1, 0};
    cairo_user_to_device_distance(cr, &unit.x, &unit.y);
    const double px_per_pt =
        fmin(hypot(unit.x, unit.y), sqrt(MOST_PIXELS / (box.width * box.height)));
    ww_shown_ground shown = {0};
    cairo_surface_t *ground = paint_inset(scene, inset, px_per_pt, &shown);
    cairo_save(cr);
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, 1 / px_per_pt, 1 / px_per_pt);
    cairo_set_source_surface(cr, ground, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(ground);
    return shown;
}

static void draw_other_months(cairo_t *cr, const ww_scene *scene, const ww_explanation *about,
                              const inset_map *inset) {
    ww_air_path *path = g_new(ww_air_path, 1);
    WW_EACH_MONTH(m) {
        ww_trace_back(scene->model, about->position, m, path);
        for (int i = 0; i < path->count; i++) {
            const ww_point point = inset_point(inset, path->steps[i].place);
            cairo_line_to(cr, point.x, point.y);
        }
        ww_stroke_rgb(cr, WW_WIND_INK, 0.3F, 1.2);
    }
    g_free(path);
}

// The arrow needs even steps, and stops short of the place's mark.
static void draw_path(cairo_t *cr, const ww_air_path *path, const inset_map *inset) {
    const double step_pt = 7;
    const ww_point place = inset_point(inset, path->steps[0].place);
    ww_point points[WW_MOST_AIR_STEPS];
    int count = 0;
    ww_point at = inset_point(inset, path->steps[path->count - 1].place);
    for (int i = path->count - 2; i >= 0 && count < WW_MOST_AIR_STEPS;) {
        const ww_point next = inset_point(inset, path->steps[i].place);
        const double gap_pt = ww_point_distance(at, next);
        if (gap_pt < step_pt || ww_point_distance(at, place) < PIN_PT + step_pt) {
            i--;
        } else {
            at = (ww_point){at.x + (next.x - at.x) * step_pt / gap_pt,
                            at.y + (next.y - at.y) * step_pt / gap_pt};
            points[count++] = at;
        }
    }
    if (count >= 2) {
        ww_trace_arrow(cr, points, count, 8);
        ww_stroke_rim(cr, 3);
        ww_fill_rgb(cr, WW_WIND_INK, 1);
    }
}

static void draw_marks(cairo_t *cr, const ww_air_path *path, const inset_map *inset,
                       ww_units units) {
    ww_type type = ww_small_type(WW_INK, WW_CENTRE);
    type.halo_pt = 2.5;
    for (int i = 0; i < path->journey.crossing_count; i++) {
        const ww_crossing *range = &path->journey.crossings[i];
        const ww_point crest = inset_point(inset, range->place);
        ww_draw_peak(cr, crest);
        if (i == 0) {
            // On whichever side the arrow is not.
            const ww_point place = inset_point(inset, path->steps[0].place);
            type.align = (place.x > crest.x) == (place.y > crest.y) ? WW_LEFT : WW_RIGHT;
            ww_draw_text(cr, type,
                         (ww_point){crest.x + (type.align == WW_LEFT ? 10 : -10), crest.y - 20},
                         ww_amount(units, WW_HEIGHT, range->crest_m).text);
        }
    }
    ww_draw_dot(cr, inset_point(inset, path->steps[0].place), PIN_PT, WW_ITCZ_INK);
}

static void draw_scale(cairo_t *cr, const ww_scene *scene, const inset_map *inset) {
    const ww_box box = inset->box;
    const ww_unit unit = ww_unit_of(scene->params.units, WW_DISTANCE);
    const double per_pt =
        ww_in_unit(unit, inset->lat_deg_per_pt * WW_RAD_PER_DEG * scene->model->planet.radius_km);
    const double length = ww_axis_over(0, per_pt * box.width / 10, 1).step;
    const ww_point start = {box.left + 20, box.top + box.height - 22};
    cairo_rectangle(cr, start.x, start.y - 2, length / per_pt, 4);
    ww_stroke_rim(cr, 3);
    ww_fill_rgb(cr, WW_INK, 1);
    ww_type type = ww_small_type(WW_INK, WW_LEFT);
    type.halo_pt = 2.5;
    ww_draw_text(cr, type, (ww_point){start.x + length / per_pt + 10, start.y},
                 ww_unit_words(length, 1, unit).text);
}

ww_shown_ground ww_draw_air_map(cairo_t *cr, ww_box box, const ww_scene *scene,
                                const ww_explanation *about) {
    const ww_scene_params *params = &scene->params;
    const inset_map inset = frame_path(box, &about->path);
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_rectangle(cr, box.left, box.top, box.width, box.height);
    cairo_clip(cr);
    const ww_shown_ground shown = draw_ground(cr, scene, &inset);
    draw_other_months(cr, scene, about, &inset);
    draw_path(cr, &about->path, &inset);
    draw_marks(cr, &about->path, &inset, params->units);
    draw_scale(cr, scene, &inset);
    cairo_rectangle(cr, box.left, box.top, box.width, box.height);
    ww_stroke_in(cr, WW_INK, 2.4);
    cairo_restore(cr);
    return shown;
}

typedef struct key {
    cairo_t *cr;
    double left, right;
    ww_point next;
} key;

static void add_swatch(key *rows, ww_colour colour, const char *name) {
    const double swatch_pt = 16;
    const ww_type type = ww_small_type(WW_SOFT_INK, WW_LEFT);
    const double width_pt = 1.5 * swatch_pt + ww_text_width_pt(type, name);
    if (rows->next.x + width_pt > rows->right) {
        rows->next = (ww_point){rows->left, rows->next.y + KEY_ROW_PT};
    }
    cairo_rectangle(rows->cr, rows->next.x, rows->next.y - swatch_pt / 2, swatch_pt, swatch_pt);
    ww_set_colour(rows->cr, colour);
    cairo_fill_preserve(rows->cr);
    ww_stroke_in(rows->cr, WW_SOFT_INK, 0.5);
    ww_draw_text(rows->cr, type, (ww_point){rows->next.x + 1.5 * swatch_pt, rows->next.y}, name);
    rows->next.x += width_pt + 1.4 * swatch_pt;
}

double ww_draw_air_map_key(cairo_t *cr, ww_point corner, double width_pt, const ww_scene *scene,
                           ww_shown_ground shown) {
    key rows = {cr, corner.x, corner.x + width_pt, {corner.x, corner.y + KEY_ROW_PT / 2}};
    cairo_save(cr);
    cairo_new_path(cr);
    for (ww_biome biome = 0; biome < WW_BIOME_COUNT; biome++) {
        if (shown.biomes >> biome & 1) {
            add_swatch(&rows, inset_colour(scene, biome), ww_biome_name(biome));
        }
    }
    if (shown.beyond_map) {
        add_swatch(&rows, unmapped_colour(false), "beyond the map");
    }
    cairo_restore(cr);
    return rows.next.x > corner.x ? rows.next.y + KEY_ROW_PT / 2 - corner.y : 0;
}
