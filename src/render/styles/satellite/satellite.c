// The planet as seen from orbit in one month, without clouds.

#include "render/panel/paint.h"
#include "render/styles/satellite/sites.h"
#include "render/styles/style.h"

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
    ww_sites sites;
    int month;        // from 0
    uint32_t *sights; // a bit for each that is on the picture
} scene;

typedef struct site_run {
    float ridge[WW_RUN_PX], relief_m[WW_RUN_PX], stony[WW_RUN_PX], red[WW_RUN_PX];
    float grain[WW_RUN_PX], grain_light[WW_RUN_PX], water[WW_RUN_PX], near_water[WW_RUN_PX];
    float imposed_share[WW_RUN_PX], imposed[WW_MANTLE_KINDS][WW_RUN_PX];
} site_run;

static void read_sites(const ww_sites *sites, const ww_run *run, site_run *along) {
    ww_grid_run(&sites->ridge, run, along->ridge);
    ww_grid_run(&sites->relief_m, run, along->relief_m);
    ww_grid_run(&sites->stony, run, along->stony);
    ww_grid_run(&sites->red, run, along->red);
    ww_grid_run(&sites->grain, run, along->grain);
    ww_grid_run(&sites->grain_light, run, along->grain_light);
    ww_grid_run(&sites->water, run, along->water);
    ww_grid_run(&sites->near_water, run, along->near_water);
    if (sites->any_imposed) {
        ww_grid_run(&sites->imposed_share, run, along->imposed_share);
        for (int kind = 0; kind < WW_MANTLE_KINDS; kind++) {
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
                    .stony = along->stony[i],
                    .red = along->red[i]};
    const float share = along->imposed_share[i];
    if (share > 0) { // its edge is frayed by the grain
        site.imposed_share = ww_smoothstep(0, 1, share + 2 * share * (1 - share) * site.grain);
        for (int kind = 0; kind < WW_MANTLE_KINDS; kind++) {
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

static uint32_t tint_land(const ww_panel *panel, const scene *view, const ww_spots *land,
                          ww_tints *tints) {
    site_run along = {0};
    read_sites(&view->sites, &land->run, &along);
    // Crags too small for the heightmap fray the lines of trees and snow.
    ww_spots rough = *land;
    for (int i = 0; i < WW_RUN_PX; i++) {
        rough.elevation_m[i] = ww_max(land->elevation_m[i] + along.grain[i] * along.relief_m[i], 0);
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    ww_list_places(panel, &rough, &places, pixels);
    ww_climates_along(panel->scene->model, panel->wind, &places, climates);
    uint32_t sights = 0;
    for (int place = 0; place < places.count; place++) {
        const int i = pixels[place];
        ww_site site = site_at(&along, i);
        site.light =
            ww_clamp(land->light[i] + (0.03F + 0.25F * site.rugged) * along.grain_light[i], -1, 1);
        const ww_seen seen = ww_see_ground(&climates[place], view->month, &site);
        const bool level =
            climates[place].biome == WW_BIOME_LAKE || climates[place].biome == WW_BIOME_SALT_FLAT;

        ww_set_tint(tints, i, lit(seen.colour, level ? 0 : site.light));
        sights |= 1U << seen.sight;
    }
    return sights;
}

// Without a floor in the file, the sea deepens away from the land, over a shelf of uneven width.
static void guess_depths(const ww_sites *sites, const ww_spots *sea, const float grain[WW_RUN_PX],
                         const float drift[WW_RUN_PX], float depths_m[WW_RUN_PX]) {
    const float open_sea_m = 3400;
    float shelf[WW_RUN_PX];
    ww_grid_run(&sites->shelf, &sea->run, shelf);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float shoaling = sea->land_nearby[i] * (4.2F + 1.8F * grain[i] + 2.5F * drift[i]) +
                               shelf[i] * (5 + 4 * drift[i]) + 0.2F * drift[i];
        depths_m[i] = open_sea_m * ww_exp(-shoaling);
    }
}

static uint32_t tint_sea(const ww_panel *panel, const scene *view, const ww_spots *sea,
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
    uint32_t sights = 0;
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float fringe = ww_max(frozen[i] * (1 - frozen[i]), 0);
        const float packed = frozen[i] + fringe * (0.3F * grain[i] + 1.1F * drift[i]);
        const float ice =
            0.6F * ww_smoothstep(0.36F, 0.48F, packed) + 0.4F * ww_smoothstep(0.4F, 0.9F, packed);
        const ww_colour water = lit(ww_tint_at(tints, i), floor_shading * sea->light[i]);
        ww_set_tint(
            tints, i,
            ww_blend(water, lit(ww_rgb(WW_SEEN_ICE), 0.05F * grain[i] + 0.1F * drift[i]), ice));
        const ww_sight open = tints->value[i] < shallow_m ? WW_SIGHT_SHALLOWS : WW_SIGHT_SEA;
        sights |= (uint32_t)(sea->share[i] > 0) << (ice > 0.5F ? WW_SIGHT_SEA_ICE : open);
    }
    return sights;
}

static void tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                 ww_tints *tints) {
    const scene *view = context;
    const uint32_t sights = (spots->land ? tint_land : tint_sea)(panel, view, spots, tints);
#pragma omp atomic
    *view->sights |= sights;
}

static void add_keys(ww_legend *legend, uint32_t sights) {
    static const struct {
        uint32_t rgb;
        const char *name;
    } keys[WW_SIGHTS] = {
        [WW_SIGHT_FOREST] = {WW_SEEN_BROADLEAF, "forest"},
        [WW_SIGHT_BARE_FOREST] = {WW_SEEN_BARE_FOREST, "leafless forest"},
        [WW_SIGHT_GRASS] = {WW_SEEN_GRASS, "green grass"},
        [WW_SIGHT_DRY_GRASS] = {WW_SEEN_DRY_GRASS, "dry grass and scrub"},
        [WW_SIGHT_SAND] = {WW_SEEN_SAND, "sand"},
        [WW_SIGHT_ROCK] = {WW_SEEN_ROCK, "bare rock"},
        [WW_SIGHT_MARSH] = {WW_SEEN_MARSH, "wetland"},
        [WW_SIGHT_SALT] = {WW_SEEN_SALT, "salt flat"},
        [WW_SIGHT_SNOW] = {WW_SEEN_SNOW, "snow and ice"},
        [WW_SIGHT_LAKE] = {WW_SEEN_LAKE, "lake or river"},
        [WW_SIGHT_SHALLOWS] = {SHALLOWS, "shallow sea"},
        [WW_SIGHT_SEA] = {OCEAN, "deep sea"},
        [WW_SIGHT_SEA_ICE] = {WW_SEEN_ICE, "sea ice"},
    };
    for (int sight = 0; sight < WW_SIGHTS; sight++) {
        if (sights >> sight & 1) {
            ww_legend_add_key(legend, WW_SWATCH, ww_rgb(keys[sight].rgb), NULL, keys[sight].name)
                ->at_sea = sight >= WW_SIGHT_SHALLOWS;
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
    uint32_t sights = 0;
    scene view = {.month = month_shown(panel) - 1, .sights = &sights};
    if (!ww_sites_find(&view.sites, panel, view.month)) {
        return;
    }
    ww_paint(panel, &(ww_brush){tint, .context = &view});
    add_keys(legend, sights | (uint32_t)view.sites.any_river << WW_SIGHT_LAKE);
    if (panel->month == WW_WHOLE_YEAR) { // else the sheet names the month
        legend->note = ww_label_of("As seen in %s", ww_month_name(view.month + 1));
    }
}

const ww_look ww_satellite_look = {draw,
                                   .paper = 0x05080f,
                                   .ink = 0xe6e9ee,
                                   .soft_ink = 0x9aa5b4,
                                   .water_ink = 0xa9d4ee,
                                   .route_ink = 0xffc94d,
                                   .track_ink = 0xff9ad5,
                                   .wind_ink = 0xcfe3f5};
