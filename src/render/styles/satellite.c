// The planet as seen from orbit in one month, without clouds.
#include "render/styles/satellite.h"
#include "climate/local_cover.h"
#include "render/layers/layers.h"
#include "render/styles/styles.h"

// The textures of the satellite style: the lie of the land, noise that stands in for what is finer
// than the heightmap, the sea's ice, and biomes that the climate does not explain.

typedef struct site_grids {
    ww_grid ridge, relief_m;           // shaped like the landscape
    ww_grid stony, red, frozen, shelf; // coarse
    ww_grid grain, grain_light;        // fine; 0 on the open sea
    ww_grid imposed_share, imposed[WW_LAND_COVERS];
    ww_grid water, near_water; // finest
    ww_grid clearings;         // may have no values
    bool any_imposed, any_river;
} site_grids;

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
static void find_ridges(site_grids *sites, const ww_panel *panel, ww_grid *scratch) {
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

static void find_broad_fields(site_grids *sites, const ww_panel *panel, int month,
                              ww_grid *scratch) {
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
static void find_grain(site_grids *sites, const ww_panel *panel, noise source, const ww_run *run) {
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

static bool find_imposed(site_grids *sites, const ww_panel *panel, int column, int row) {
    const ww_lat_lon place = ww_frame_cell_place(&panel->frame, &sites->imposed_share, column, row);
    const ww_ground ground =
        ww_terrain_at(&panel->scene->model->terrains.view, place.lat_deg, place.lon_deg);
    if (!ground.land) {
        return false;
    }
    const ww_climate climate =
        ww_climate_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg, ground);
    const ww_year year = ww_summarise_year(&climate.temperature_c, &climate.rain_mm);
    if (climate.biome == WW_BIOME_LAKE ||
        climate.biome == ww_natural_biome(panel->scene->model, place.lat_deg, place.lon_deg, &year,
                                          ground.elevation_m)) {
        return false;
    }
    const ww_land_cover cover = ww_typical_land_cover(climate.biome);
    ww_grid_row(&sites->imposed_share, row)[column] = 1;
    for (int kind = 0; kind < WW_LAND_COVERS; kind++) {
        ww_grid_row(&sites->imposed[kind], row)[column] = cover.of[kind];
    }
    return true;
}

// They are blurred, since nothing that grows has the edge of a brush stroke.
static void find_all_imposed(site_grids *sites, const ww_panel *panel, ww_grid *scratch) {
    bool any = false;
#pragma omp parallel for schedule(dynamic, 4) reduction(|| : any)
    for (int row = 0; row < scratch->height; row++) {
        for (int column = 0; column < scratch->width; column++) {
            any = find_imposed(sites, panel, column, row) || any;
        }
    }
    sites->any_imposed = any;
    for (int kind = 0; any && kind <= WW_LAND_COVERS; kind++) {
        ww_grid *grid = kind < WW_LAND_COVERS ? &sites->imposed[kind] : &sites->imposed_share;
        ww_box_blur(grid, grid, 1, scratch);
    }
}

static void find_all_grain(site_grids *sites, const ww_panel *panel) {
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
static void find_waters(site_grids *sites, ww_panel *panel, ww_grid *scratch) {
    const double river_opacity = 0.62;
    const double river_weight = 0.62;
    const double bank_pt = 2;
    ww_grid *water = &sites->water;
    const double cells_per_pt = water->width / panel->frame.width_pt;
    cairo_t *cr = ww_begin_mask(water, &panel->frame);
    cairo_set_source_rgba(cr, 0, 0, 0, river_opacity);
    sites->any_river = ww_fill_rivers(cr, panel, river_weight);
    ww_trace_lakes(cr, panel, true);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_fill(cr);
    ww_finish_mask(cr, water, &panel->arena);
    const int radius = (int)round(bank_pt * cells_per_pt);
    ww_box_blur(&sites->near_water, water, radius, scratch);
    ww_box_blur(&sites->near_water, &sites->near_water, radius, scratch);
}

// `month` counts from 0. Returns false when the panel's arena fails or it is cancelled.
static bool sites_find(site_grids *sites, ww_panel *panel, int month) {
    const double coarse_pt = 6;
    const double imposed_pt = 3;
    ww_arena *arena = &panel->arena;
    const ww_frame *frame = &panel->frame;
    const double cell_pt = 1 / frame->px_per_pt;
    *sites = (site_grids){.ridge = ww_grid_like(arena, &panel->landscape->height_m),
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
    for (int kind = 0; kind < WW_LAND_COVERS; kind++) {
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
    sites->clearings = ww_find_clearings(panel);
    if (arena->failed || !ww_panel_report(panel, "textures", 0.5)) {
        return false;
    }
    find_all_grain(sites, panel);
    return true;
}

// The style

enum {
    SHALLOWS = 0x1c6480,
    OCEAN = 0x0b2450,
};

static const ww_scale SEA_BY_DEPTH_M = {6,
                                        {{0, SHALLOWS},
                                         {35, 0x164c6f},
                                         {200, 0x113862},
                                         {1000, 0x0e2e5a},
                                         {3000, OCEAN},
                                         {6500, 0x071940}}};

typedef struct scene {
    site_grids sites;
    int month;       // from 0
    uint32_t *kinds; // a bit for each that is on the picture
} scene;

typedef struct site_run {
    float ridge[WW_RUN_PX], relief_m[WW_RUN_PX], stony[WW_RUN_PX], red[WW_RUN_PX];
    float grain[WW_RUN_PX], grain_light[WW_RUN_PX], water[WW_RUN_PX], near_water[WW_RUN_PX];
    float clearing[WW_RUN_PX];
    float imposed_share[WW_RUN_PX], imposed[WW_LAND_COVERS][WW_RUN_PX];
} site_run;

static void read_sites(const site_grids *sites, const ww_run *run, site_run *along) {
    ww_grid_run(&sites->ridge, run, along->ridge);
    ww_grid_run(&sites->relief_m, run, along->relief_m);
    ww_grid_run(&sites->stony, run, along->stony);
    ww_grid_run(&sites->red, run, along->red);
    ww_grid_run(&sites->grain, run, along->grain);
    ww_grid_run(&sites->grain_light, run, along->grain_light);
    ww_grid_run(&sites->water, run, along->water);
    ww_grid_run(&sites->near_water, run, along->near_water);
    if (sites->clearings.values) {
        ww_grid_run(&sites->clearings, run, along->clearing);
    }
    if (sites->any_imposed) {
        ww_grid_run(&sites->imposed_share, run, along->imposed_share);
        for (int kind = 0; kind < WW_LAND_COVERS; kind++) {
            ww_grid_run(&sites->imposed[kind], run, along->imposed[kind]);
        }
    }
}

static ww_site site_at(const site_run *along, int i) {
    const float mountain_relief_m = 170;
    ww_site site = {.ridge = along->ridge[i],
                    .rugged = ww_clamp(along->relief_m[i] / mountain_relief_m, 0, 1),
                    .grain = along->grain[i],
                    .water = ww_clamp(along->water[i], 0, 1),
                    .bank =
                        ww_smoothstep(0, 0.2F, along->near_water[i] * (1 + 0.7F * along->grain[i])),
                    .clearing = ww_clamp(along->clearing[i] * (1 + 0.6F * along->grain[i]), -1, 1),
                    .stony = along->stony[i],
                    .red = along->red[i]};
    const float share = along->imposed_share[i];
    if (share > 0) { // its edge is frayed by the grain
        site.imposed_share = ww_smoothstep(0, 1, share + 2 * share * (1 - share) * site.grain);
        for (int kind = 0; kind < WW_LAND_COVERS; kind++) {
            site.imposed.of[kind] =
                site.imposed_share * ww_clamp(along->imposed[kind][i] / share, 0, 1);
        }
    }
    return site;
}

// Sunlight multiplies, where an atlas's would bleach a dark forest. Shadows keep the sky's blue.
static ww_colour lit(ww_colour colour, float light) {
    const float headroom = 1 - 0.85F * colour.green;
    const float gain = 1 + light * (light > 0 ? 1.05F * headroom : 0.42F + 0.25F * headroom);
    const float sky = 0.13F * ww_max(-light, 0);
    return (ww_colour){ww_min(colour.red * gain, 1), ww_min(colour.green * (gain + 0.45F * sky), 1),
                       ww_min(colour.blue * (gain + sky), 1), 1};
}

static uint32_t tint_land(const ww_panel *panel, const scene *view, const ww_pixel_span *land,
                          ww_tints *tints) {
    site_run along = {0};
    read_sites(&view->sites, &land->run, &along);
    // Crags too small for the heightmap fray the lines of trees and snow.
    ww_pixel_span rough = *land;
    for (int i = 0; i < WW_RUN_PX; i++) {
        rough.elevation_m[i] = ww_max(land->elevation_m[i] + along.grain[i] * along.relief_m[i], 0);
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    ww_list_places(&panel->frame, &rough, &places, pixels);
    ww_climates_along(panel->scene->model, panel->wind, &places, climates);
    uint32_t kinds = 0;
    for (int place = 0; place < places.count; place++) {
        const int i = pixels[place];
        ww_site site = site_at(&along, i);
        site.light =
            ww_clamp(land->light[i] + (0.03F + 0.25F * site.rugged) * along.grain_light[i], -1, 1);
        const ww_surface_colour seen = ww_land_surface(&climates[place], view->month, &site);
        const bool level =
            climates[place].biome == WW_BIOME_LAKE || climates[place].biome == WW_BIOME_SALT_FLAT;

        ww_set_tint(tints, i, lit(seen.colour, level ? 0 : site.light));
        kinds |= 1U << seen.kind;
    }
    return kinds;
}

// Without a floor in the file, the sea deepens away from the land, over a shelf of uneven width.
static void guess_depths(const site_grids *sites, const ww_pixel_span *sea,
                         const float grain[WW_RUN_PX], const float drift[WW_RUN_PX],
                         float depths_m[WW_RUN_PX]) {
    const float open_sea_m = 3400;
    float shelf[WW_RUN_PX];
    ww_grid_run(&sites->shelf, &sea->run, shelf);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float shoaling = sea->land_nearby[i] * (4.2F + 1.8F * grain[i] + 2.5F * drift[i]) +
                               shelf[i] * (5 + 4 * drift[i]) + 0.2F * drift[i];
        depths_m[i] = open_sea_m * ww_exp(-shoaling);
    }
}

static uint32_t tint_sea(const ww_panel *panel, const scene *view, const ww_pixel_span *sea,
                         ww_tints *tints) {
    const float shallow_m = 100;
    const float floor_shading = 0.22F;
    float grain[WW_RUN_PX];
    float frozen[WW_RUN_PX];
    float drift[WW_RUN_PX];
    ww_grid_run(&view->sites.grain, &sea->run, grain);
    ww_grid_run(&view->sites.frozen, &sea->run, frozen);
    ww_grid_run(&view->sites.stony, &sea->run, drift);
    if (panel->landscape->has_floor) {
        WW_EACH_PIXEL(i) {
            tints->value[i] = -sea->elevation_m[i];
        }
    } else {
        guess_depths(&view->sites, sea, grain, drift, tints->value);
    }
    ww_scale_tints(&SEA_BY_DEPTH_M, tints);
    uint32_t kinds = 0;
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float fringe = ww_max(frozen[i] * (1 - frozen[i]), 0);
        const float packed = frozen[i] + fringe * (0.3F * grain[i] + 1.1F * drift[i]);
        const float ice =
            0.6F * ww_smoothstep(0.36F, 0.48F, packed) + 0.4F * ww_smoothstep(0.4F, 0.9F, packed);
        const ww_colour water = lit(ww_tint_at(tints, i), floor_shading * sea->light[i]);
        ww_set_tint(
            tints, i,
            ww_blend(water, lit(ww_rgb(WW_NATURAL_ICE), 0.05F * grain[i] + 0.1F * drift[i]), ice));
        const ww_surface_kind open =
            tints->value[i] < shallow_m ? WW_SURFACE_SHALLOWS : WW_SURFACE_SEA;
        kinds |= (uint32_t)(sea->share[i] > 0) << (ice > 0.5F ? WW_SURFACE_SEA_ICE : open);
    }
    return kinds;
}

static void tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                 ww_tints *tints) {
    const scene *view = context;
    const uint32_t kinds = (span->land ? tint_land : tint_sea)(panel, view, span, tints);
#pragma omp atomic
    *view->kinds |= kinds;
}

static void add_keys(ww_legend *legend, uint32_t kinds) {
    static const struct {
        uint32_t rgb;
        const char *name;
    } keys[WW_SURFACE_KINDS] = {
        [WW_SURFACE_FOREST] = {WW_NATURAL_BROADLEAF, "forest"},
        [WW_SURFACE_BARE_FOREST] = {WW_NATURAL_BARE_FOREST, "leafless forest"},
        [WW_SURFACE_GRASS] = {WW_NATURAL_GRASS, "green grass"},
        [WW_SURFACE_DRY_GRASS] = {WW_NATURAL_DRY_GRASS, "dry grass and scrub"},
        [WW_SURFACE_SAND] = {WW_NATURAL_SAND, "sand"},
        [WW_SURFACE_ROCK] = {WW_NATURAL_ROCK, "bare rock"},
        [WW_SURFACE_MARSH] = {WW_NATURAL_MARSH, "wetland"},
        [WW_SURFACE_SALT] = {WW_NATURAL_SALT, "salt flat"},
        [WW_SURFACE_SNOW] = {WW_NATURAL_SNOW, "snow and ice"},
        [WW_SURFACE_LAKE] = {WW_NATURAL_LAKE, "lake or river"},
        [WW_SURFACE_SHALLOWS] = {SHALLOWS, "shallow sea"},
        [WW_SURFACE_SEA] = {OCEAN, "deep sea"},
        [WW_SURFACE_SEA_ICE] = {WW_NATURAL_ICE, "sea ice"},
    };
    for (int kind = 0; kind < WW_SURFACE_KINDS; kind++) {
        if (kinds >> kind & 1) {
            ww_legend_add_key(legend, WW_SWATCH, ww_rgb(keys[kind].rgb), NULL, keys[kind].name)
                ->at_sea = kind >= WW_SURFACE_SHALLOWS;
        }
    }
}

// A year has no one look, so it is shown by the summer of the map's own hemisphere.
static int month_shown(const ww_panel *panel) {
    const int january = 1;
    const int july = 7;
    const double southern_deg = -10;
    const ww_bounds bounds = panel->scene->model->terrains.view.bounds;
    if (panel->month != WW_WHOLE_YEAR) {
        return panel->month;
    }
    return (bounds.south_deg + bounds.north_deg) / 2 < southern_deg ? january : july;
}

static void draw(ww_panel *panel, ww_legend *legend) {
    uint32_t kinds = 0;
    scene view = {.month = month_shown(panel) - 1, .kinds = &kinds};
    if (!sites_find(&view.sites, panel, view.month)) {
        return;
    }
    ww_paint(panel, &(ww_shader){tint, .context = &view});
    add_keys(legend, kinds | (uint32_t)view.sites.any_river << WW_SURFACE_LAKE);
    if (panel->month == WW_WHOLE_YEAR) { // else the sheet names the month
        legend->note = ww_words_of("As seen in %s", ww_month_name(view.month + 1));
    }
}

const ww_theme ww_satellite_theme = {draw,
                                     .paper = 0x05080f,
                                     .ink = 0xe6e9ee,
                                     .soft_ink = 0x9aa5b4,
                                     .water_ink = 0xa9d4ee,
                                     .route_ink = 0xffc94d,
                                     .track_ink = 0xff9ad5,
                                     .wind_ink = 0xcfe3f5};
