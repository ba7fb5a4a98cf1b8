#include "terrain/generate/mass.h"

#include "base/noise.h"
#include "terrain/generate/shore.h"
#include "terrain/relief/relief.h"

enum {
    CONTINENTS = 5,
    SITES_TRIED = 6, // for each continent, which takes the one farthest from the others
    MOST_BLOCKS = 240,
};

// Lengths are in breadths of the land.
static const float warp_reach = 0.2F, warp_size = 1.0F;
static const float lobe_size = 0.75F, lobe_height = 0.75F;
static const float block_area = 0.05F, block_weight = 0.55F;
static const float fullness = 0.38F;        // of the room inside the borders, by the land
static const float before_features = 0.95F; // of the land; peninsulas and islands add the rest

// An ellipse on a globe, as all places whose distances from two foci add up to little enough.
typedef struct continent {
    float foci[2][3];
    float radius;
} continent;

typedef struct block {
    float point[3];
    float height;
} block;

typedef struct crust {
    const ww_design *design;
    ww_plane heights;
    float breadth;
    continent continents[CONTINENTS];
    block blocks[MOST_BLOCKS];
    int block_count;
} crust;

static float squared_distance(const float from[3], const float to[3]) {
    return ww_square(from[0] - to[0]) + ww_square(from[1] - to[1]) + ww_square(from[2] - to[2]);
}

static void point_of(const crust *map, ww_spot place, float point[3]) {
    ww_plane_point(&map->heights, place.across, place.down, map->breadth, point);
}

// Even over the ground, so that a globe's poles get no more than their share.
static ww_spot random_spot(const crust *map, ww_chance use, int index, float of_the_height) {
    const uint32_t seed = ww_design_seed(map->design, use);
    const float south = of_the_height * (2 * ww_random(seed, 2 * (uint32_t)index + 1) - 1);
    return (ww_spot){ww_random(seed, 2 * (uint32_t)index),
                     0.5F + (map->heights.wraps ? asinf(south) / (float)WW_PI : south / 2)};
}

// 1 on the continent's rim.
static float remoteness(const continent *land, const float point[3]) {
    const float reach = (sqrtf(squared_distance(point, land->foci[0])) +
                         sqrtf(squared_distance(point, land->foci[1]))) /
                        2;
    const float across = ww_square(reach) - squared_distance(land->foci[0], land->foci[1]) / 4;
    return sqrtf(ww_max(across, 0)) / land->radius;
}

static void place_continents(crust *map) {
    static const float radii[CONTINENTS] = {0.52F, 0.44F, 0.38F, 0.34F, 0.26F};
    for (int i = 0; i < CONTINENTS; i++) {
        ww_spot centre = {0};
        float most_room = -1;
        for (int site = 0; site < SITES_TRIED; site++) {
            const ww_spot place = random_spot(map, WW_CHANCE_BODIES, i * SITES_TRIED + site, 0.7F);
            float point[3];
            point_of(map, place, point);
            float room = INFINITY;
            for (int other = 0; other < i; other++) {
                room = ww_min(room, remoteness(&map->continents[other], point));
            }
            centre = room > most_room ? place : centre;
            most_room = ww_max(room, most_room);
        }
        const ww_spot lie = random_spot(map, WW_CHANCE_BODIES, CONTINENTS * SITES_TRIED + i, 1);
        const float stretch = radii[i] * map->breadth * ww_mix(0.6F, 1.7F, lie.down);
        for (int focus = 0; focus < 2; focus++) {
            // Never due east, which a flat map would stretch further still.
            const float heading_rad =
                (float)WW_PI * (ww_mix(0.15F, 0.85F, lie.across) + (float)focus);
            point_of(map, ww_spot_moved(&map->heights, centre, heading_rad, stretch),
                     map->continents[i].foci[focus]);
        }
        map->continents[i].radius = radii[i];
    }
}

// Where two continents would meet, a rift parts them and leaves coasts that match.
static float planet_body(const crust *map, ww_spot place) {
    const float rift_width = 0.5F;
    float point[3];
    point_of(map, place, point);
    float nearest = INFINITY;
    float second = INFINITY;
    for (int i = 0; i < CONTINENTS; i++) {
        const float away = remoteness(&map->continents[i], point);
        second = ww_min(second, ww_max(away, nearest));
        nearest = ww_min(nearest, away);
    }
    return 1.9F * (1 - nearest) - 1.4F * ww_smoothstep(rift_width, 0, second - nearest);
}

// 1 in the middle of the ellipse that fills the borders, and 0 on its rim.
static float body(const crust *map, ww_spot place) {
    const ww_land_request *request = &map->design->request;
    if (request->shape == WW_SHAPE_PLANET) {
        return planet_body(map, place);
    }
    const float inside[2] = {0.5F - (float)request->borders[0], 0.5F - (float)request->borders[1]};
    // A little land in a wide sea needs a smaller ellipse, or noise would break it up.
    const float sparse = ww_max(4 * inside[0] * inside[1] * fullness / map->design->land_share, 1);
    float x = (place.across - 0.5F) / inside[0] * sqrtf(sparse);
    float y = (place.down - 0.5F) / inside[1] * sqrtf(sparse);
    if (request->shape == WW_SHAPE_ARM) {
        const bool is_side = request->edge == WW_EDGE_EAST || request->edge == WW_EDGE_WEST;
        x = (ww_along_edge(request->edge, place) - 0.5F) / inside[is_side];
        y = sparse * ww_max(ww_from_edge(request->edge, place), 0) / (0.5F + inside[!is_side]);
    }
    return 1.2F * (1 - x * x - y * y);
}

static float swell(const crust *map, ww_spot place) {
    return body(map, place) + lobe_height * ww_design_noise(map->design, &map->heights, place,
                                                            WW_CHANCE_LOBES, lobe_size, 2);
}

static void place_blocks(crust *map) {
    const float ground = map->heights.wraps ? 2 / (float)WW_PI : 1; // in square sides
    map->block_count =
        ww_clamp_int((int)(ground / (block_area * ww_square(map->breadth))), 1, MOST_BLOCKS);
    for (int i = 0; i < map->block_count; i++) {
        const ww_spot place = random_spot(map, WW_CHANCE_BLOCKS, i, 1);
        const float heave = random_spot(map, WW_CHANCE_BLOCKS, MOST_BLOCKS + i, 1).across - 0.5F;
        point_of(map, place, map->blocks[i].point);
        map->blocks[i].height = swell(map, place) + heave;
    }
}

static float block_height(const crust *map, ww_spot place) {
    float point[3];
    point_of(map, place, point);
    float nearest = INFINITY;
    float height = 0;
    for (int i = 0; i < map->block_count; i++) {
        const float away = squared_distance(point, map->blocks[i].point);
        height = away < nearest ? map->blocks[i].height : height;
        nearest = ww_min(nearest, away);
    }
    return height;
}

// Holds an arm's land to the middle of its edge.
static float shoulder(const ww_land_request *request, ww_spot place) {
    if (request->shape != WW_SHAPE_ARM) {
        return 0;
    }
    return ww_smoothstep(0.2F, -0.05F, ww_from_edge(request->edge, place)) *
           ww_smoothstep(0.48F, 0.3F, fabsf(ww_along_edge(request->edge, place) - 0.5F));
}

static float height_at(const crust *map, ww_spot place) {
    const ww_design *design = map->design;
    const ww_spot bent =
        ww_spot_warped(&map->heights, place, ww_design_seed(design, WW_CHANCE_BENDS),
                       warp_size * map->breadth, 3, warp_reach * map->breadth);
    const float margin = map->heights.wraps ? 0.4F : 0.16F;
    const float cramped = ww_square(ww_max(1 - ww_design_room(design, place) / margin, 0));
    return ww_mix(swell(map, bent), block_height(map, bent), block_weight) +
           shoulder(&design->request, place) - 2 * cramped;
}

ww_plane ww_lay_out_mass(const ww_design *design, ww_arena *arena) {
    const float least_sea = 0.02F; // of the map; a smaller one inland is filled
    crust map = {.design = design,
                 .heights = ww_design_plane(design, WW_PLAN_LEVEL - 1, arena),
                 .breadth = ww_design_breadth(design)};
    const ww_plane plan = ww_design_plane(design, WW_PLAN_LEVEL, arena);
    if (arena->failed) {
        return plan;
    }
    if (plan.wraps) {
        place_continents(&map);
    }
    place_blocks(&map);
#pragma omp parallel for
    for (int cell = 0; cell < ww_plane_cells(&map.heights); cell++) {
        map.heights.values[cell] = height_at(&map, ww_spot_of(&map.heights, cell));
    }
    ww_settle_sea(&map.heights, before_features * design->land_share, arena);
    ww_fill_ponds(&map.heights, least_sea, arena);
    for (int cell = 0; cell < ww_plane_cells(&plan); cell++) {
        plan.values[cell] = ww_plane_under(&map.heights, ww_spot_of(&plan, cell));
    }
    const ww_plane inland = ww_shore_distance(&plan, map.breadth, arena);
    return ww_plane_blurred(&inland, 0.008F * map.breadth, arena);
}
