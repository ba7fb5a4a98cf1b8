#include "render/styles/satellite/sites.h"

#include "render/layers/water/rivers.h"
#include "render/projection/lines.h"

typedef struct noise {
    uint32_t seed;
    float pt_per_rad;
} noise;

typedef struct octaves {
    uint32_t first; // sets one texture apart from another
    int count;
    float widest_pt, gain;
} octaves;

// Its scale goes by whole doublings, so that the texture stays put while a view is zoomed a little.
static noise noise_of(const ww_panel *panel) {
    const double most_pt_per_rad = 1e6; // past this a float cannot tell places apart
    const double rad_per_pt = ww_frame_km_per_pt(&panel->frame, ww_frame_middle(&panel->frame), 1);
    return (noise){(uint32_t)panel->scene->model->planet.seed,
                   (float)exp2(round(log2(fmin(1 / rad_per_pt, most_pt_per_rad))))};
}

static float noise_at(const noise *of, octaves sum, ww_lat_lon place) {
    ww_fbm fractal = {of->seed * 64 + sum.first, sum.count, .amplitude = 0.65F, .gain = sum.gain,
                      .lacunarity = 2.13F};
    ww_sphere_point(place, of->pt_per_rad / sum.widest_pt, fractal.point);
    return ww_fbm_sum(&fractal);
}

// Ridges and valleys are the land's departures from its own blur, against those round about.
static void find_ridges(ww_sites *sites, const ww_panel *panel, ww_grid *scratch) {
    const float reach_pt = 3;
    const float plain_m = 25;
    const ww_grid *height_m = &panel->landscape->height_m;
    const float cells_per_pt = (float)(height_m->width / panel->frame.width_pt);
    const int radius = (int)ww_max(roundf(reach_pt * cells_per_pt), 1);
    // A heightmap that is drawn large lacks the relief between its pixels.
    const float hidden = ww_clamp(1 / sqrtf(cells_per_pt), 1, 2.5F);
    float *ridge = sites->ridge.values;
    float *relief_m = sites->relief_m.values;
    ww_box_blur(&sites->ridge, height_m, radius, scratch);
    ww_box_blur(&sites->ridge, &sites->ridge, radius, scratch);
    for (size_t cell = 0; cell < ww_grid_cells(height_m); cell++) {
        ridge[cell] = height_m->values[cell] - ridge[cell];
        relief_m[cell] = fabsf(ridge[cell]);
    }
    ww_box_blur(&sites->relief_m, &sites->relief_m, radius, scratch);
    ww_box_blur(&sites->relief_m, &sites->relief_m, radius, scratch);
    for (size_t cell = 0; cell < ww_grid_cells(height_m); cell++) {
        ridge[cell] = ww_soft_clamp(ridge[cell] / (relief_m[cell] + plain_m), 1.2F);
        relief_m[cell] *= hidden;
    }
}

static void find_broad_fields(ww_sites *sites, const ww_panel *panel, int month, ww_grid *scratch) {
    const ww_scene *scene = panel->scene;
    const noise source = noise_of(panel);
#pragma omp parallel for
    for (int row = 0; row < scratch->height; row++) {
        for (int column = 0; column < scratch->width; column++) {
            const ww_lat_lon place = ww_frame_cell_place(&panel->frame, scratch, column, row);
            const ww_months frozen = ww_sea_ice_at(scene->model, place.lat_deg, place.lon_deg);
            ww_grid_row(&sites->frozen, row)[column] = frozen.in[month];
            ww_grid_row(&sites->shelf, row)[column] =
                ww_terrain_at(&scene->model->terrains.view, place.lat_deg, place.lon_deg).land;
            ww_grid_row(&sites->stony, row)[column] =
                noise_at(&source, (octaves){0, 3, 120, 0.7F}, place);
            ww_grid_row(&sites->red, row)[column] =
                noise_at(&source, (octaves){8, 3, 190, 0.6F}, place);
        }
    }
    for (int pass = 0; pass < 2; pass++) {
        ww_box_blur(&sites->frozen, &sites->frozen, 2, scratch);
    }
    for (int pass = 0; pass < 3; pass++) {
        ww_box_blur(&sites->shelf, &sites->shelf, 4, scratch);
    }
}

// Noise is dear, so none is made for the open sea.
static void find_grain(ww_sites *sites, const ww_panel *panel, noise source, const ww_run *run) {
    const float trace = 0.002F;

    float land_nearby[WW_RUN_PX];
    float frozen[WW_RUN_PX];
    ww_grid_run(&panel->landscape->land_nearby, run, land_nearby);
    ww_grid_run(&sites->frozen, run, frozen);
    float *grain = ww_grid_row(&sites->grain, run->row) + run->column;
    for (int i = 0; i < ww_run_length(run); i++) {
        if (land_nearby[i] > trace || frozen[i] > trace) {
            grain[i] = noise_at(
                &source, (octaves){16, 4, 24, 0.88F},
                ww_frame_cell_place(&panel->frame, &sites->grain, run->column + i, run->row));
        }
    }
}

static bool find_imposed(ww_sites *sites, const ww_panel *panel, int column, int row) {
    const ww_lat_lon place = ww_frame_cell_place(&panel->frame, &sites->imposed_share, column, row);
    const ww_ground ground =
        ww_terrain_at(&panel->scene->model->terrains.view, place.lat_deg, place.lon_deg);
    if (!ground.land) {
        return false;
    }
    const ww_climate climate =
        ww_climate_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg, ground);
    const ww_year year = ww_summarise_year(&climate.temperature_c, &climate.rain_mm);
    if (climate.biome == WW_BIOME_LAKE || climate.biome == ww_biome_of(&year, ground.elevation_m)) {
        return false;
    }
    const ww_mantle mantle = ww_typical_mantle(climate.biome);
    ww_grid_row(&sites->imposed_share, row)[column] = 1;
    for (int kind = 0; kind < WW_MANTLE_KINDS; kind++) {
        ww_grid_row(&sites->imposed[kind], row)[column] = mantle.of[kind];
    }
    return true;
}

// They are blurred, since nothing that grows has the edge of a brush stroke.
static void find_all_imposed(ww_sites *sites, const ww_panel *panel, ww_grid *scratch) {
    bool any = false;
#pragma omp parallel for schedule(dynamic, 4) reduction(|| : any)
    for (int row = 0; row < scratch->height; row++) {
        for (int column = 0; column < scratch->width; column++) {
            any = find_imposed(sites, panel, column, row) || any;
        }
    }
    sites->any_imposed = any;
    for (int kind = 0; any && kind <= WW_MANTLE_KINDS; kind++) {
        ww_grid *grid = kind < WW_MANTLE_KINDS ? &sites->imposed[kind] : &sites->imposed_share;
        ww_box_blur(grid, grid, 1, scratch);
    }
}

static void find_all_grain(ww_sites *sites, const ww_panel *panel) {
    const ww_grid *grain = &sites->grain;
    const noise source = noise_of(panel);
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < grain->height; row++) {
        for (int column = 0; column < grain->width; column += WW_RUN_PX) {
            find_grain(sites, panel, source, &(ww_run){column, row, grain->width, grain->height});
        }
    }
    // The slope toward the sun, in the north-west.
    const float cells_per_pt = (float)(grain->width / panel->frame.width_pt);
#pragma omp parallel for
    for (int row = 0; row < grain->height; row++) {
        for (int column = 0; column < grain->width; column++) {
            ww_grid_row(&sites->grain_light, row)[column] =
                cells_per_pt * (ww_grid_value(grain, column + 1, row + 1) -
                                ww_grid_value(grain, column - 1, row - 1));
        }
    }
}

// Rivers and lakes are drawn into the ground, so that they can freeze and turn their banks green.
static void find_waters(ww_sites *sites, ww_panel *panel, ww_grid *scratch) {
    const double river_opacity = 0.62;
    const double river_weight = 0.62;
    const double bank_pt = 2;
    ww_grid *water = &sites->water;
    const double cells_per_pt = water->width / panel->frame.width_pt;
    cairo_t *cr = ww_begin_mask(water, &panel->frame);
    cairo_set_source_rgba(cr, 0, 0, 0, river_opacity);
    sites->any_river = ww_ink_rivers(cr, panel, river_weight);
    ww_trace_lakes(cr, panel, true);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_fill(cr);
    ww_finish_mask(cr, water, &panel->arena);
    const int radius = (int)round(bank_pt * cells_per_pt);
    ww_box_blur(&sites->near_water, water, radius, scratch);
    ww_box_blur(&sites->near_water, &sites->near_water, radius, scratch);
}

bool ww_sites_find(ww_sites *sites, ww_panel *panel, int month) {
    const double coarse_pt = 6;
    const double imposed_pt = 3;
    ww_arena *arena = &panel->arena;
    const ww_frame *frame = &panel->frame;
    const double cell_pt = 1 / frame->px_per_pt;
    *sites = (ww_sites){.ridge = ww_grid_like(arena, &panel->landscape->height_m),
                        .relief_m = ww_grid_like(arena, &panel->landscape->height_m),
                        .frozen = ww_frame_grid(arena, frame, fmax(coarse_pt, cell_pt)),
                        .grain = ww_frame_grid(arena, frame, fmax(1, cell_pt)),
                        .water = ww_frame_grid(arena, frame, fmax(0.5, cell_pt)),
                        .imposed_share = ww_frame_grid(arena, frame, fmax(imposed_pt, cell_pt))};
    sites->stony = ww_grid_like(arena, &sites->frozen);
    sites->shelf = ww_grid_like(arena, &sites->frozen);
    sites->red = ww_grid_like(arena, &sites->frozen);
    sites->near_water = ww_grid_like(arena, &sites->water);
    sites->grain_light = ww_grid_like(arena, &sites->grain);
    for (int kind = 0; kind < WW_MANTLE_KINDS; kind++) {
        sites->imposed[kind] = ww_grid_like(arena, &sites->imposed_share);
    }
    ww_grid scratch[] = {ww_grid_like(arena, &sites->ridge), ww_grid_like(arena, &sites->frozen),
                         ww_grid_like(arena, &sites->imposed_share),
                         ww_grid_like(arena, &sites->water)};
    if (arena->failed || !ww_panel_report(panel, "textures", 0)) {
        return false;
    }
    find_ridges(sites, panel, &scratch[0]);
    find_broad_fields(sites, panel, month, &scratch[1]);
    find_all_imposed(sites, panel, &scratch[2]);
    find_waters(sites, panel, &scratch[3]);
    if (arena->failed || !ww_panel_report(panel, "textures", 0.5)) {
        return false;
    }
    find_all_grain(sites, panel);
    return true;
}
