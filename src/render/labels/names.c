// The user's place names: how each kind looks, and where it goes.
#include <glib.h>

#include "render/labels/bends.h"

typedef struct lettering {
    ww_face face;
    bool capitals, water;
    double size_pt;
    double spacing;   // between letters, as a share of the size
    double marker_pt; // radius
    const char *key;
} lettering;

static const lettering LETTERINGS[WW_NAME_KINDS] = {
    [WW_NAME_CAPITAL] = {WW_SERIF, .size_pt = 23, .spacing = 0.05, .capitals = true,
                         .marker_pt = 7.5, .key = "capital"},
    [WW_NAME_CITY] = {WW_SERIF, .size_pt = 24, .marker_pt = 5.5, .key = "city"},
    [WW_NAME_TOWN] = {WW_SERIF, .size_pt = 20, .marker_pt = 3.8, .key = "town"},
    [WW_NAME_VILLAGE] = {WW_SERIF, .size_pt = 17, .marker_pt = 2.8, .key = "village"},
    [WW_NAME_SITE] = {WW_ITALIC, .size_pt = 19, .marker_pt = 4.5, .key = "landmark"},
    [WW_NAME_PEAK] = {WW_ITALIC, .size_pt = 19, .marker_pt = 6, .key = "peak"},
    [WW_NAME_REGION] = {WW_SERIF, .size_pt = 30, .spacing = 0.36, .capitals = true},
    [WW_NAME_MOUNTAINS] = {WW_ITALIC, .size_pt = 21, .spacing = 0.24, .capitals = true},
    [WW_NAME_LANDSCAPE] = {WW_ITALIC, .size_pt = 25, .spacing = 0.1},
    [WW_NAME_OCEAN] = {WW_ITALIC, .size_pt = 30, .spacing = 0.36, .capitals = true, .water = true},
    [WW_NAME_SEA] = {WW_ITALIC, .size_pt = 29, .spacing = 0.14, .water = true},
    [WW_NAME_LAKE] = {WW_ITALIC, .size_pt = 21, .spacing = 0.03, .water = true},
    [WW_NAME_RIVER] = {WW_ITALIC, .size_pt = 20, .spacing = 0.06, .water = true},
};

// Spacing would break a script whose letters join.
static bool may_be_spaced(const char *text) {
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        switch (g_unichar_get_script(g_utf8_get_char(at))) {
        case G_UNICODE_SCRIPT_COMMON:
        case G_UNICODE_SCRIPT_INHERITED:
        case G_UNICODE_SCRIPT_LATIN:
        case G_UNICODE_SCRIPT_GREEK:
        case G_UNICODE_SCRIPT_CYRILLIC:
        case G_UNICODE_SCRIPT_HAN:
        case G_UNICODE_SCRIPT_HIRAGANA:
        case G_UNICODE_SCRIPT_KATAKANA:
        case G_UNICODE_SCRIPT_HANGUL:
            break;
        default:
            return false;
        }
    }
    return true;
}

// Letter by letter, since g_utf8_strup() follows the locale.
static char *words_of(const ww_place_name *name) {
    g_autofree char *printable = g_strdelimit(ww_printable_text(name->text), "\n", ' ');
    GString *words = g_string_new("");
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(words, LETTERINGS[name->kind].capitals ? g_unichar_toupper(letter)
                                                                       : letter);
    }
    return g_string_free(words, FALSE);
}

static ww_type type_of(const ww_place_name *name, const char *words) {
    const lettering *letters = &LETTERINGS[name->kind];
    const double size_pt = letters->size_pt * name->size;
    return (ww_type){letters->face, size_pt, .align = WW_CENTRE,
                     .spacing_pt = may_be_spaced(words) ? letters->spacing * size_pt : 0};
}

// The room that a name and its marker take at full size. A marker's radius may be 0.
static ww_point name_size_pt(const ww_place_name *name) {
    g_autofree char *words = words_of(name);
    const ww_type type = type_of(name, words);
    return (ww_point){ww_text_width_pt(type, words), ww_text_reach_pt(type, words) * 2};
}

static const double MARKER_RIM_PT = 1;

static double marker_radius_pt(const ww_place_name *name) {
    return LETTERINGS[name->kind].marker_pt * sqrt(name->size);
}

// A regular polygon with a corner at the top, or a star if `dent` is below 1.
static void trace_polygon(cairo_t *cr, double radius_pt, int corners, double dent) {
    for (int corner = 0; corner < corners; corner++) {
        const double turn_rad = 2 * WW_PI * corner / corners;
        const double reach_pt = radius_pt * (corner % 2 ? dent : 1);
        cairo_line_to(cr, reach_pt * sin(turn_rad), -reach_pt * cos(turn_rad));
    }
    cairo_close_path(cr);
}

static void draw_marker(cairo_t *cr, ww_name_kind kind, ww_point at, double radius_pt) {
    const ww_inks inks = ww_inks_of(cr);
    const bool hollow = kind == WW_NAME_CAPITAL || kind == WW_NAME_CITY || kind == WW_NAME_VILLAGE;
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_new_path(cr);
    if (kind == WW_NAME_PEAK || kind == WW_NAME_SITE) {
        trace_polygon(cr, radius_pt, kind == WW_NAME_PEAK ? 3 : 4, 1);
    } else {
        cairo_arc(cr, 0, 0, radius_pt, 0, 2 * WW_PI);
    }
    ww_stroke_rim(cr, 4);
    ww_set_rgb(cr, hollow ? inks.paper : inks.ink, 1);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, inks.ink, 1, 1.3);
    if (kind == WW_NAME_CAPITAL) {
        trace_polygon(cr, 0.9 * radius_pt, 10, 0.42);
    } else if (kind == WW_NAME_CITY) {
        cairo_arc(cr, 0, 0, radius_pt / 2, 0, 2 * WW_PI);
    }
    cairo_fill(cr);
    cairo_restore(cr);
}

static void draw_key(cairo_t *cr, ww_box box, int kind, ww_colour colour) {
    (void)colour;
    draw_marker(cr, kind, ww_box_middle(box), LETTERINGS[kind].marker_pt);
}

static bool may_bend(const ww_place_name *name) {
    return name->angle_deg == 0 && (name->kind == WW_NAME_RIVER || name->kind == WW_NAME_MOUNTAINS);
}

static void draw_name(cairo_t *cr, const ww_theme *theme, const ww_place_name *name,
                      const ww_placed_name *set) {
    g_autofree char *words = words_of(name);
    ww_type type = type_of(name, words);
    type.rgb = LETTERINGS[name->kind].water && theme->water_ink ? theme->water_ink : theme->ink;
    // Open water is calm enough to need little halo.
    const bool on_open_water = name->kind == WW_NAME_OCEAN || name->kind == WW_NAME_SEA;
    // Drawn trees and peaks are as fine as the letters, and must fade from behind them.
    const double glow_pt = theme->draw_paper ? 9 : 0;
    type.halo_pt = on_open_water ? 1.2 : 2.2;
    type.glow_pt = on_open_water ? glow_pt / 2 : glow_pt;
    type.weight_pt = 0.35;
    type.bend = may_bend(name) ? &set->bend : NULL;
    ww_enter_footprint(cr, &set->text);
    cairo_scale(cr, set->shrink, set->shrink);
    ww_draw_text(cr, type, (ww_point){0, 0}, words);
    cairo_restore(cr);
}

void ww_draw_names(cairo_t *cr, const ww_theme *theme, const ww_place_names *names,
                   const ww_placed_name *set, ww_legend *legend) {
    bool marked[WW_NAME_KINDS] = {0};
    for (int index = 0; index < names->count; index++) {
        const ww_place_name *name = &names->all[index];
        if (set[index].status != WW_NAME_PLACED) {
            continue;
        }
        draw_name(cr, theme, name, &set[index]);
        if (LETTERINGS[name->kind].key) {
            draw_marker(cr, name->kind, set[index].point,
                        set[index].marker.half_width_pt - MARKER_RIM_PT);
            marked[name->kind] = true;
        }
    }
    static const ww_name_kind keyed[] = {WW_NAME_CAPITAL, WW_NAME_CITY, WW_NAME_TOWN,
                                         WW_NAME_VILLAGE, WW_NAME_SITE, WW_NAME_PEAK};
    for (size_t index = 0; index < G_N_ELEMENTS(keyed); index++) {
        if (marked[keyed[index]]) {
            ww_legend_add_drawn(legend, draw_key, (int)keyed[index], ww_rgb(theme->ink),
                                LETTERINGS[keyed[index]].key);
        }
    }
}

// Placing. Each name in turn takes the best of a few positions that are still free.

static const double CLEARANCE_PT = 2;
static const double EDGE_PT = 5;
static const double ELBOW_ROOM_PT = 42;

// What makes a position worse than the first choice, which costs 0.
static const double COST_PER_STEP = 1;
static const double COST_OF_CROSSING_COAST = 5;
static const double COST_OF_STAYING_STRAIGHT = 20;
static const double COST_OF_HIDING_MARKER = 40;

typedef struct room {
    const ww_panel *panel;
    ww_placer *taken;
    ww_placer markers; // of every name that is shown, placed yet or not
} room;

// `across` and `down` run from -1 to 1 between the box's sides.
static ww_point point_in(const ww_footprint *box, double across, double down) {
    const double x = across * box->half_width_pt;
    const double y = down * box->half_height_pt;
    return (ww_point){box->centre.x + x * box->along.x - y * box->along.y,
                      box->centre.y + x * box->along.y + y * box->along.x};
}

static bool is_on_map(const ww_frame *frame, const ww_footprint *box) {
    for (int corner = 0; corner < 4; corner++) {
        const ww_point point = point_in(box, corner % 2 ? 1 : -1, corner / 2 ? 1 : -1);
        if (!ww_frame_holds(frame, point, EDGE_PT) || !ww_frame_has_place(frame, point)) {
            return false;
        }
    }
    return true;
}

static bool is_land(const ww_panel *panel, ww_lat_lon place) {
    const ww_terrain *view = &panel->scene->model->terrains.view;
    return ww_is_overlay(panel) ? ww_terrain_at(view, place.lat_deg, place.lon_deg).land
                                : ww_landscape_ground(panel->landscape, place).land;
}

// 0 if the box is all on land or all at sea, and 1 if it is half on each.
static double coast_crossed(const ww_panel *panel, const ww_footprint *box) {
    enum {
        SAMPLES = 8
    };
    int on_land = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const ww_point point =
            point_in(box, 2.0 * sample / (SAMPLES - 1) - 1, sample % 2 ? 0.5 : -0.5);
        on_land += ww_frame_has_place(&panel->frame, point) &&
                   is_land(panel, ww_frame_place(&panel->frame, point));
    }
    return 1 - fabs(2.0 * on_land / SAMPLES - 1);
}

// Infinite if the box touches what is placed already. Markers that still wait only add to the cost.
static double crowding(const room *map, const ww_placed_name *own, const ww_footprint *box) {
    if (!ww_placer_is_clear(map->taken, box)) {
        return INFINITY;
    }
    int hidden = -ww_footprints_overlap(box, &own->marker);
    for (int index = 0; index < map->markers.count; index++) {
        hidden += ww_footprints_overlap(box, &map->markers.taken[index]);
    }
    return hidden * COST_OF_HIDING_MARKER;
}

typedef struct search {
    const room *map;
    ww_placed_name *own;
    double least_cost;
    ww_bend bend; // of the positions that are being tried
} search;

static void consider(search *best, const ww_footprint *box, double shrink, double cost) {
    if (cost >= best->least_cost || !is_on_map(&best->map->panel->frame, box)) {
        return;
    }
    cost += COST_OF_CROSSING_COAST * coast_crossed(best->map->panel, box);
    cost += cost < best->least_cost ? crowding(best->map, best->own, box) : 0;
    if (cost < best->least_cost) {
        best->least_cost = cost;
        best->own->text = *box;
        best->own->shrink = shrink;
        best->own->bend = best->bend;
    }
}

// Upper right is best, as Imhof (1975) has it.
static void try_beside_marker(search *best, ww_footprint box) {
    static const ww_point sides[] = {{1, -0.6}, {1, 0.6},   {1, 0},   {-1, -0.6},
                                     {-1, 0.6}, {-1, 0},    {0, -1},  {0, 1},
                                     {0.6, -1}, {-0.6, -1}, {0.6, 1}, {-0.6, 1}};
    const double gap_pt = best->own->marker.half_width_pt + 1;
    const ww_footprint orbit = {best->own->point, box.along, box.half_width_pt + gap_pt,
                                .half_height_pt = box.half_height_pt + gap_pt};
    for (size_t side = 0; side < sizeof sides / sizeof *sides; side++) {
        box.centre = point_in(&orbit, sides[side].x, sides[side].y);
        consider(best, &box, 1, COST_PER_STEP * (double)side / 2);
    }
}

// The name of an area may slide until its place is at its end, step aside, and shrink.
static void try_round_place(search *best, ww_footprint full) {
    const int most_steps = 4;
    const double shrink_per_step = 0.15;
    for (int smaller = 0; smaller < most_steps; smaller++) {
        const double shrink = 1 - shrink_per_step * smaller;
        const ww_footprint home = {best->own->point, full.along, full.half_width_pt * shrink,
                                   .half_height_pt = full.half_height_pt * shrink};
        for (int down = -most_steps; down <= most_steps; down++) {
            for (int across = -most_steps; across <= most_steps; across++) {
                ww_footprint box = home;
                box.centre = point_in(&home, 1.1 * across / most_steps, down);
                consider(best, &box, shrink,
                         COST_PER_STEP * (2 * hypot(across, down) + 4 * smaller));
            }
        }
    }
}

static void try_bent(search *best, ww_footprint box, const ww_stretch *stretch, double drop_pt,
                     double cost) {
    best->bend = ww_bend_box(&box, stretch, drop_pt);
    consider(best, &box, 1, cost);
}

// Clear of the water, above it for choice, and where it winds least.
static void try_beside_river(search *best, ww_footprint box, const ww_stretch *river, double cost) {
    const double gap_pt = box.half_height_pt + 2;
    const double cost_per_pt = 0.3;
    try_bent(best, box, river, -river->above_pt - gap_pt, cost + cost_per_pt * river->above_pt);
    try_bent(best, box, river, river->below_pt + gap_pt,
             cost + cost_per_pt * river->below_pt + COST_PER_STEP);
}

// Through its place if it can. Drawn peaks give way to a name, so it keeps off those of the crest.
static void try_beside_crest(search *best, ww_footprint box, const ww_stretch *crest, double cost) {
    const int most_steps = 4;
    const ww_scene_params *params = &best->map->panel->scene->params;
    const double peaks_pt =
        params->style == WW_STYLE_PARCHMENT ? 34 * params->symbol_size + box.half_height_pt : 0;
    const double own_pt = ww_drop_from_stretch(crest, best->own->point);
    for (int side = -1; side <= 1; side += 2) {
        for (int step = 0; step <= most_steps; step++) {
            const double drop_pt =
                side * (fmax(side * own_pt, peaks_pt) + step * box.half_height_pt);
            try_bent(best, box, crest, drop_pt,
                     cost + COST_PER_STEP * fabs(drop_pt - own_pt) / box.half_height_pt);
        }
    }
}

static void try_along_feature(search *best, ww_footprint box, ww_name_kind kind) {
    const int most_steps = 4;
    ww_guide guide;
    if (!(kind == WW_NAME_RIVER ? ww_follow_river : ww_follow_crest)(
            &guide, best->map->panel, best->own->point, box.half_width_pt)) {
        return;
    }
    for (int step = -most_steps; step <= most_steps; step++) {
        ww_stretch stretch;
        if (ww_fit_stretch(&stretch, &guide, step * box.half_width_pt / most_steps, &box)) {
            (kind == WW_NAME_RIVER ? try_beside_river : try_beside_crest)(
                best, box, &stretch, COST_PER_STEP * fabs((double)step));
        }
    }
}

static void find_room(const room *map, const ww_place_name *name, ww_placed_name *own) {
    if (!ww_placer_is_clear(map->taken, &own->marker)) {
        return;
    }
    const ww_point size_pt = name_size_pt(name);
    const double angle_rad = -name->angle_deg * WW_RAD_PER_DEG;
    const ww_footprint box = {own->point,
                              {cos(angle_rad), sin(angle_rad)},
                              size_pt.x / 2 + CLEARANCE_PT,
                              .half_height_pt = size_pt.y / 2 + CLEARANCE_PT / 2};
    search best = {map, own, .least_cost = INFINITY};
    (own->marker.half_width_pt > 0 ? try_beside_marker : try_round_place)(&best, box);
    if (may_bend(name)) {
        best.least_cost += COST_OF_STAYING_STRAIGHT;
        try_along_feature(&best, box, name->kind);
    }
    if (isfinite(best.least_cost)) {
        own->reach_pt = box.half_height_pt * own->shrink;
        own->status = WW_NAME_PLACED;
        ww_placer_take(map->taken, own->text);
        ww_placer_take(map->taken, own->marker);
    }
}

// The land should still show between optional names, so a town needs open ground round it.
static bool has_elbow_room(const room *map, const ww_place_name *name, const ww_placed_name *own) {
    const ww_footprint round_it = ww_square_footprint(own->point, ELBOW_ROOM_PT);
    return name->kind != WW_NAME_TOWN || ww_placer_is_clear(map->taken, &round_it);
}

ww_placed_name *ww_arrange_names(const ww_panel *panel, const ww_place_names *names,
                                 ww_arena *arena, ww_placer *taken) {
    ww_placed_name *placed = WW_NEW(arena, ww_placed_name, names->count + 1);
    *taken = ww_placer_new(arena, 2 * names->count);
    room map = {panel, taken, ww_placer_new(arena, names->count)};
    if (arena->failed) {
        return NULL;
    }
    for (int index = 0; index < names->count; index++) {
        const ww_place_name *name = &names->all[index];
        if (ww_frame_shows(&panel->frame, name->place)) {
            const ww_point point = ww_frame_point_pt(&panel->frame, name->place);
            const double radius_pt = marker_radius_pt(name) * panel->scene->params.symbol_size;
            placed[index] =
                (ww_placed_name){WW_NAME_CROWDED_OUT, point,
                                 .marker = ww_square_footprint(
                                     point, radius_pt > 0 ? radius_pt + MARKER_RIM_PT : 0)};
            if (!name->is_optional || name->kind == WW_NAME_CAPITAL) {
                ww_placer_take(&map.markers, placed[index].marker);
            }
        }
    }
    for (ww_name_kind kind = WW_NAME_CAPITAL; kind < WW_NAME_KINDS; kind++) {
        for (int index = 0; index < names->count; index++) {
            const ww_place_name *name = &names->all[index];
            if (name->kind == kind && !name->is_optional &&
                placed[index].status != WW_NAME_UNSEEN) {
                find_room(&map, name, &placed[index]);
            }
        }
    }
    for (int index = 0; index < names->count; index++) {
        const ww_place_name *name = &names->all[index];
        if (name->is_optional && placed[index].status != WW_NAME_UNSEEN &&
            has_elbow_room(&map, name, &placed[index])) {
            find_room(&map, name, &placed[index]);
        }
    }
    return placed;
}

void ww_fill_rooms_of_names(cairo_t *cr, const ww_placed_name *set, int count) {
    const int steps = 12;
    for (const ww_placed_name *name = set; name < set + count; name++) {
        if (name->status != WW_NAME_PLACED) {
            continue;
        }
        cairo_arc(cr, name->point.x, name->point.y, 1.5 * name->marker.half_width_pt, 0, 2 * WW_PI);
        cairo_fill(cr);
        ww_enter_footprint(cr, &name->text);
        for (int step = 0; step <= steps; step++) {
            const double x_pt = (2.0 * step / steps - 1) * name->text.half_width_pt;
            cairo_line_to(cr, x_pt, ww_bend_drop_pt(&name->bend, x_pt));
        }
        cairo_set_line_width(cr, 2 * name->reach_pt);
        cairo_stroke(cr);
        cairo_restore(cr);
    }
}

int ww_name_at_point(const ww_placed_name *set, int count, ww_point point) {
    const ww_footprint finger = ww_square_footprint(point, 2);
    double least_pt = 14;
    int nearest = -1;
    for (int index = 0; index < count; index++) {
        if (set[index].status == WW_NAME_PLACED &&
            ww_footprints_overlap(&set[index].text, &finger)) {
            return index;
        }
        const double away_pt = ww_point_distance(set[index].point, point);
        if (set[index].status != WW_NAME_UNSEEN && away_pt < least_pt) {
            least_pt = away_pt;
            nearest = index;
        }
    }
    return nearest;
}
