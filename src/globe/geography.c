// What the steps need to know of the land's layout, worked out once.
#include "globe/planet.h"

static const float broad_km = 450;
static const float basin_km = 2200; // how far a coast's side of the ocean is felt

static const float whole_coast = 0.55F; // more land than this behind a coast adds little
static const float whole_wall_m = 1200;

static void smooth_steady(ww_planet *planet, const ww_steady_field *from, float scale_km,
                          ww_steady_field *to) {
    ww_field *field = &planet->spare[0];
    WW_EACH_CELL(cell) {
        field->at[cell] = ww_all_year(from->at[cell]);
    }
    ww_smooth(&planet->sphere, field, scale_km);
    WW_EACH_CELL(cell) {
        to->at[cell] = field->at[cell].in[0];
    }
}

static void find_west_coasts(ww_planet *planet) {
    ww_field *to_east = &planet->spare[0];
    ww_field *to_west = &planet->spare[1];
    WW_EACH_CELL(cell) {
        to_east->at[cell] = ww_all_year(planet->surface.land.at[cell]);
    }
    ww_mean_along_rings(&planet->sphere, to_east, -1, basin_km, to_west);
    ww_mean_along_rings(&planet->sphere, to_east, 1, basin_km, to_east);
    WW_EACH_CELL(cell) {
        planet->west_coast.at[cell] =
            ww_soft_clamp(to_east->at[cell].in[0] - to_west->at[cell].in[0], whole_coast);
    }
    smooth_steady(planet, &planet->west_coast, broad_km, &planet->west_coast);
}

static float ground_m(const ww_surface *surface, int cell) {
    return surface->land.at[cell] * surface->height_m.at[cell];
}

static void find_walls(ww_planet *planet) {
    const ww_surface *surface = &planet->surface;
    WW_EACH_CELL(cell) {
        const float decay = expf(-planet->sphere.dx_m[ww_row_of(cell)] / (1000 * basin_km));
        float weight = 1 - decay;
        float rise_m = 0;
        for (int steps = 1; steps < WW_GLOBE_COLUMNS / 4; steps++) {
            const int west = ww_cell_east(cell, -steps);
            rise_m += weight * ww_max(ground_m(surface, west) - ground_m(surface, cell), 0);
            weight *= decay;
        }
        planet->wall_to_west.at[cell] = ww_soft_clamp(rise_m / whole_wall_m, 1);
    }
}

static void open_over_crests(const ww_surface *surface, float barrier_km, ww_openings *openings) {
    WW_EACH_CELL(cell) {
        openings->east.at[cell] = ww_exp(-surface->east_crest_m.at[cell] / (1000 * barrier_km));
        openings->south.at[cell] = ww_exp(-surface->south_crest_m.at[cell] / (1000 * barrier_km));
    }
}

static void open_between_seas(const ww_surface *surface, ww_openings *openings) {
    const float *land = surface->land.at;
    WW_EACH_CELL(cell) {
        openings->east.at[cell] = ww_square(1 - ww_max(land[cell], land[ww_cell_east(cell, 1)]));
        openings->south.at[cell] = ww_square(1 - ww_max(land[cell], land[ww_cell_south(cell)]));
    }
}

void ww_describe_geography(ww_planet *planet) {
    smooth_steady(planet, &planet->surface.land, broad_km, &planet->broad_land);
    find_west_coasts(planet);
    find_walls(planet);
    open_over_crests(&planet->surface, planet->k->heat_barrier_km, &planet->heat_openings);
    open_over_crests(&planet->surface, planet->k->moisture_barrier_km, &planet->moisture_openings);
    open_between_seas(&planet->surface, &planet->sea_openings);
}
