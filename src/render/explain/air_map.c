#include <glib.h>

#include "render/explain/figures.h"
#include "render/explain/locality.h"
#include "render/explain/plot.h"
#include "render/ink/arrow.h"

static const double MOST_PIXELS = 4e6;
static const double ROOM = 1.45; // the window's size, as a multiple of the path's
static const double PIN_PT = 8;
static const double KEY_ROW_PT = 26;

static ww_locality frame_path(ww_box box, const ww_air_path *path) {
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
    return (ww_locality){box, middle, deg_per_pt, deg_per_pt / narrowing};
}

static ww_shown_ground draw_ground(cairo_t *cr, const ww_scene *scene,
                                   const ww_locality *locality) {
    const ww_box box = locality->box;
    ww_point unit = {1, 0};
    cairo_user_to_device_distance(cr, &unit.x, &unit.y);
    const double px_per_pt =
        fmin(hypot(unit.x, unit.y), sqrt(MOST_PIXELS / (box.width * box.height)));
    ww_shown_ground shown = {0};
    cairo_surface_t *ground = ww_paint_locality(scene, locality, px_per_pt, &shown);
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
                              const ww_locality *locality) {
    ww_air_path *path = g_new(ww_air_path, 1);
    WW_EACH_MONTH(m) {
        ww_trace_back(scene->model, about->position, m, path);
        for (int i = 0; i < path->count; i++) {
            const ww_point point = ww_locality_point(locality, path->steps[i].place);
            cairo_line_to(cr, point.x, point.y);
        }
        ww_stroke_rgb(cr, WW_WIND_INK, 0.3F, 1.2);
    }
    g_free(path);
}

// The arrow needs even steps, and stops short of the place's mark.
static void draw_path(cairo_t *cr, const ww_air_path *path, const ww_locality *locality) {
    const double step_pt = 7;
    const ww_point place = ww_locality_point(locality, path->steps[0].place);
    ww_point points[WW_MOST_AIR_STEPS];
    int count = 0;
    ww_point at = ww_locality_point(locality, path->steps[path->count - 1].place);
    for (int i = path->count - 2; i >= 0 && count < WW_MOST_AIR_STEPS;) {
        const ww_point next = ww_locality_point(locality, path->steps[i].place);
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

static void draw_marks(cairo_t *cr, const ww_air_path *path, const ww_locality *locality,
                       ww_units units) {
    ww_type type = ww_small_type(WW_INK, WW_CENTRE);
    type.halo_pt = 2.5;
    for (int i = 0; i < path->journey.crossing_count; i++) {
        const ww_crossing *range = &path->journey.crossings[i];
        const ww_point crest = ww_locality_point(locality, range->place);
        ww_draw_peak(cr, crest);
        if (i == 0) {
            // On whichever side the arrow is not.
            const ww_point place = ww_locality_point(locality, path->steps[0].place);
            type.align = (place.x > crest.x) == (place.y > crest.y) ? WW_LEFT : WW_RIGHT;
            ww_draw_text(cr, type,
                         (ww_point){crest.x + (type.align == WW_LEFT ? 10 : -10), crest.y - 20},
                         ww_amount(units, WW_HEIGHT, range->crest_m).text);
        }
    }
    ww_draw_dot(cr, ww_locality_point(locality, path->steps[0].place), PIN_PT, WW_ITCZ_INK);
}

static void draw_scale(cairo_t *cr, const ww_scene *scene, const ww_locality *locality) {
    const ww_box box = locality->box;
    const ww_unit unit = ww_unit_of(scene->params.units, WW_DISTANCE);
    const double per_pt = ww_in_unit(unit, locality->lat_deg_per_pt * WW_RAD_PER_DEG *
                                               scene->model->planet.radius_km);
    const double length = ww_axis_over(0, per_pt * box.width / 10, 1).step;
    const ww_point start = {box.left + 20, box.top + box.height - 22};
    cairo_rectangle(cr, start.x, start.y - 2, length / per_pt, 4);
    ww_stroke_rim(cr, 3);
    ww_fill_rgb(cr, WW_INK, 1);
    ww_type type = ww_small_type(WW_INK, WW_LEFT);
    type.halo_pt = 2.5;
    ww_draw_text(cr, type, (ww_point){start.x + length / per_pt + 10, start.y},
                 ww_unit_label(length, 1, unit).text);
}

ww_shown_ground ww_draw_air_map(cairo_t *cr, ww_box box, const ww_scene *scene,
                                const ww_explanation *about) {
    const ww_scene_params *params = &scene->params;
    const ww_locality locality = frame_path(box, &about->path);
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_rectangle(cr, box.left, box.top, box.width, box.height);
    cairo_clip(cr);
    const ww_shown_ground shown = draw_ground(cr, scene, &locality);
    draw_other_months(cr, scene, about, &locality);
    draw_path(cr, &about->path, &locality);
    draw_marks(cr, &about->path, &locality, params->units);
    draw_scale(cr, scene, &locality);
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
    ww_use_colour(rows->cr, colour);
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
            add_swatch(&rows, ww_locality_colour(scene, biome), ww_biome_name(biome));
        }
    }
    if (shown.beyond_map) {
        add_swatch(&rows, ww_unmapped_colour(false), "beyond the map");
    }
    cairo_restore(cr);
    return rows.next.x > corner.x ? rows.next.y + KEY_ROW_PT / 2 - corner.y : 0;
}
