// Inland water in the atlas's colours, and the layer `rivers`.
#include "render/layers/layers.h"
#include "render/layers/water/rivers.h"
#include "render/layers/water/sea.h"
#include "render/panel/paint.h"

enum {
    RIVER_INK = 0x3473b0,
    LOWLAND = 0xeeebdc,
    KEYS_PER_WIDTH = 100, // a key's number is its river's width, in these parts of a point
};

static void draw_river_key(cairo_t *cr, ww_box box, int width, ww_colour colour) {
    const double middle = box.top + box.height / 2;
    const double swing = 0.6 * box.height;
    cairo_move_to(cr, box.left + 2, middle);
    cairo_rel_curve_to(cr, box.width / 3, -swing, box.width / 2, swing, box.width - 4, 0);
    ww_use_colour(cr, colour);
    cairo_set_line_width(cr, (double)width / KEYS_PER_WIDTH);
    cairo_stroke(cr);
}

static bool draw_lakes(ww_panel *panel) {
    const double shore_pt = 0.55;
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_new_path(cr);
    const bool any = ww_trace_lakes(cr, panel, ww_is_overlay(panel));
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    ww_use_colour(cr, ww_panel_biome_colour(panel, WW_BIOME_LAKE));
    cairo_fill_preserve(cr);
    ww_dip(cr, RIVER_INK, 1);
    cairo_set_line_width(cr, shore_pt);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
    cairo_restore(cr);
    return any || panel->scene->model->terrains.view.lake;
}

static bool draw_rivers(ww_panel *panel, double weight) {
    ww_dip(panel->cr, RIVER_INK, 1);
    return ww_ink_rivers(panel->cr, panel, weight);
}

static void add_swatch(ww_legend *legend, const ww_panel *panel, ww_biome biome) {
    ww_legend_add_key(legend, WW_SWATCH, ww_panel_biome_colour(panel, biome), NULL,
                      ww_biome_name(biome));
}

void ww_add_waters(ww_panel *panel, ww_legend *legend, bool with_lake_key) {
    const double key_pt = 1.5;
    const bool has_rivers = draw_rivers(panel, 1);
    if (draw_lakes(panel) && with_lake_key) {
        add_swatch(legend, panel, WW_BIOME_LAKE);
    }
    if (has_rivers) {
        ww_legend_add_drawn(legend, draw_river_key, (int)(key_pt * KEYS_PER_WIDTH),
                            ww_rgb(RIVER_INK), "river");
    }
}

// The value is 1 on a salt flat and -1 on a wetland, so that its range tells of both.
static void ground_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                        ww_tints *tints) {
    if (!spots->land) {
        ww_tint_water(panel, spots, tints);
        return;
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_list_places(panel, spots, &places, pixels);
    for (int i = 0; i < places.count; i++) {
        const ww_biome biome = ww_covered_biome(context, ww_lat_deg_along(&places, i),
                                                places.lon_deg[i], WW_BIOME_SEA);
        ww_set_tint(tints, pixels[i],
                    biome == WW_BIOME_SEA ? ww_rgb(LOWLAND) : ww_panel_biome_colour(panel, biome));
        tints->value[pixels[i]] =
            (float)((biome == WW_BIOME_SALT_FLAT) - (biome == WW_BIOME_WETLAND));
    }
}

// A key for each of the three highest powers of ten that the rivers reach.
static void add_discharge_keys(ww_legend *legend, const ww_panel *panel, double weight) {
    const ww_rivers *rivers = &panel->scene->model->rivers;
    const ww_unit unit = ww_panel_unit(panel, WW_DISCHARGE);
    double most = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        most = fmax(most, ww_in_unit(unit, course->points[course->count - 1].discharge_m3_per_s));
    }
    const double least = ww_in_unit(unit, rivers->usual_m3_per_s) / 10;
    const int highest = (int)floor(log10(fmax(most, least)));
    for (int power = highest - 2; power <= highest; power++) {
        const double discharge = pow(10, power);
        const double width_pt = weight * ww_river_width_pt(rivers, ww_from_unit(unit, discharge));
        if (discharge >= least || power == highest) {
            ww_legend_add_drawn(legend, draw_river_key, (int)(width_pt * KEYS_PER_WIDTH),
                                ww_rgb(RIVER_INK),
                                ww_unit_label(discharge, power < 0 ? -power : 0, unit).text);
        }
    }
    legend->note = ww_label_of("A river’s width shows its mean flow over the year.");
}

void ww_draw_rivers(ww_panel *panel, ww_legend *legend) {
    const double weight = 1.25;
    ww_span covers = {0};
    if (!ww_is_overlay(panel)) {
        covers = ww_paint(panel, &(ww_brush){ground_tint, &panel->scene->model->rivers.cover,
                                             .land_shading = 0.8F, .floor_shading = 0.12F,
                                             .coast_opacity = 0.7F, .fills_lakes = true})
                     .land;
    }
    if (draw_rivers(panel, weight)) {
        add_discharge_keys(legend, panel, weight);
    }
    if (draw_lakes(panel)) {
        add_swatch(legend, panel, WW_BIOME_LAKE);
    }
    if (covers.low < 0) {
        add_swatch(legend, panel, WW_BIOME_WETLAND);
    }
    if (covers.high > 0) {
        add_swatch(legend, panel, WW_BIOME_SALT_FLAT);
    }
}
