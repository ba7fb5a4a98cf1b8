#include "render/layers/centres.h"

#include "render/ink/palette.h"
#include "render/labels/placer.h"

float ww_panel_pressure_hpa_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_months hpa = ww_pressure_hpa_at(panel->scene->model, place.lat_deg, place.lon_deg);
    return ww_panel_month_value(panel, &hpa);
}

ww_grid ww_sample_pressure_hpa(ww_panel *panel) {
    const double cell_pt = 5;
    ww_grid pressure = ww_frame_grid(&panel->arena, &panel->frame, cell_pt);
    ww_grid scratch = ww_grid_like(&panel->arena, &pressure);
    if (!panel->arena.failed) {
        ww_fill_grid(&pressure, panel, ww_panel_pressure_hpa_at, NULL);
        ww_box_blur(&pressure, &pressure, 1, &scratch);
    }
    return pressure;
}

// Whether the cell stands above (`sign` 1) or below (-1) all that lie within reach.
static bool is_extreme(const ww_grid *pressure, int column, int row, float sign) {
    const int reach = 18;
    const float least_prominence_hpa = 0.4F;
    const float centre = ww_grid_value(pressure, column, row);
    float prominence_hpa = 0;
    for (int ring = 1; ring <= reach; ring++) {
        for (int along = -ring; along <= ring; along++) {
            const float others[4] = {ww_grid_value(pressure, column + along, row - ring),
                                     ww_grid_value(pressure, column + along, row + ring),
                                     ww_grid_value(pressure, column - ring, row + along),
                                     ww_grid_value(pressure, column + ring, row + along)};
            for (int side = 0; side < 4; side++) {
                if (sign * others[side] > sign * centre) {
                    return false;
                }
                prominence_hpa = ww_max(prominence_hpa, fabsf(others[side] - centre));
            }
        }
    }
    // A belt round the planet has no centre to mark where it runs on evenly to either side.
    const float along_belt_hpa =
        ww_min(fabsf(ww_grid_value(pressure, column + reach, row) - centre),
               fabsf(ww_grid_value(pressure, column - reach, row) - centre));
    return prominence_hpa >= least_prominence_hpa && along_belt_hpa >= least_prominence_hpa / 4;
}

void ww_find_centres(ww_centres *centres, const ww_frame *frame, const ww_grid *pressure_hpa,
                     double radius_pt) {
    *centres = (ww_centres){.radius_pt = radius_pt};
    ww_footprint discs[WW_MOST_CENTRES];
    ww_placer placer = {discs, 0, WW_MOST_CENTRES};
    for (int row = 0; row < pressure_hpa->height; row++) {
        for (int column = 0; column < pressure_hpa->width; column++) {
            const bool high = is_extreme(pressure_hpa, column, row, 1);
            if (high || is_extreme(pressure_hpa, column, row, -1)) {
                const ww_point at_pt = {(column + 0.5) * frame->width_pt / pressure_hpa->width,
                                        (row + 0.5) * frame->height_pt / pressure_hpa->height};
                if (ww_frame_holds(frame, at_pt, radius_pt) &&
                    ww_placer_try(&placer, (ww_footprint){at_pt, .radius_pt = 1.25 * radius_pt})) {
                    centres->all[centres->count++] =
                        (ww_centre){at_pt, ww_grid_value(pressure_hpa, column, row), high};
                }
            }
        }
    }
}

static void draw_kind(const ww_panel *panel, const ww_centres *centres, bool high, bool numbered,
                      ww_legend *legend) {
    const char *letter = high ? "H" : "L";
    const uint32_t rgb = high ? WW_HIGH_INK : WW_LOW_INK;
    const double radius_pt = centres->radius_pt;
    const double glow_pt = ww_is_overlay(panel) ? 0 : radius_pt / 3; // fades a coast behind
    const ww_type letter_type = {
        WW_SERIF,           (numbered ? 1.6 : 2.1) * radius_pt, rgb, WW_CENTRE, .halo_pt = 3,
        .glow_pt = glow_pt, .weight_pt = radius_pt / 35};
    const ww_type number_type = {WW_SANS,
                                 radius_pt / 2,
                                 rgb,
                                 WW_CENTRE,
                                 .halo_pt = 3,
                                 .glow_pt = glow_pt,
                                 .weight_pt = radius_pt / 80};
    const ww_unit unit = ww_panel_unit(panel, WW_PRESSURE);
    bool any = false;
    for (const ww_centre *centre = centres->all; centre < centres->all + centres->count; centre++) {
        if (centre->high != high) {
            continue;
        }
        const ww_point at = centre->at_pt;
        ww_draw_text(panel->cr, letter_type,
                     (ww_point){at.x, at.y - (numbered ? 0.3 * radius_pt : 0)}, letter);
        if (numbered) {
            ww_draw_text(
                panel->cr, number_type, (ww_point){at.x, at.y + 0.65 * radius_pt},
                ww_number_label(ww_in_unit(unit, centre->pressure_hpa), unit.decimals).text);
        }
        any = true;
    }
    if (any) {
        ww_legend_add_key(legend, WW_LETTER, ww_rgb(rgb), letter,
                          high ? "high pressure" : "low pressure");
    }
}

void ww_draw_centres(const ww_panel *panel, const ww_centres *centres, bool numbered,
                     ww_legend *legend) {
    draw_kind(panel, centres, true, numbered, legend);
    draw_kind(panel, centres, false, numbered, legend);
}
