// The broad mass of the land: limbs or ellipses, bent by noise and broken into blocks of crust.
#include "base/noise.h"
#include "terrain/generate/design.h"

float ww_design_breadth(const ww_design *design) {
    const float of_a_planet = 0.56F; // whose land is shared among continents
    const float of_an_archipelago = 0.7F;
    const ww_shape shape = design->request.shape;
    return sqrtf(design->land_share) * (shape == WW_SHAPE_PLANET        ? of_a_planet
                                        : shape == WW_SHAPE_ARCHIPELAGO ? of_an_archipelago
                                                                        : 1);
}

ww_grid ww_design_grid(const ww_design *design, int level, ww_arena *arena) {
    const ww_grid grid = ww_relief_grid(design->tallness, design->bounds, level);
    return ww_grid_like(arena, &grid);
}

float ww_design_noise(const ww_design *design, const ww_grid *grid, ww_uv place, ww_seed_use use,
                      float size, int octaves) {
    return ww_grid_noise(grid, place, ww_design_seed(design, use), size * ww_design_breadth(design),
                         octaves);
}

float ww_from_edge(ww_edge edge, ww_uv place) {
    const float shares[] = {place.down, 1 - place.across, 1 - place.down, place.across};
    return shares[edge];
}

static float along_edge(ww_edge edge, ww_uv place) {
    return edge == WW_EDGE_NORTH || edge == WW_EDGE_SOUTH ? place.across : place.down;
}

float ww_design_room(const ww_design *design, ww_uv place) {
    const float polar_sea = 0.04F; // of the height: about 7 degrees
    const ww_land_request *request = &design->request;
    const float tall = sqrtf((float)design->tallness);
    float room = INFINITY;
    for (ww_edge edge = WW_EDGE_NORTH; edge <= WW_EDGE_WEST; edge++) {
        const bool is_side = edge == WW_EDGE_EAST || edge == WW_EDGE_WEST;
        const bool is_planet = request->shape == WW_SHAPE_PLANET;
        const bool open =
            is_planet ? is_side : request->shape == WW_SHAPE_ARM && edge == request->edge;
        const float border = is_planet ? polar_sea : (float)request->borders[!is_side];
        if (!open) {
            room = ww_min(room, (ww_from_edge(edge, place) - border) * (is_side ? 1 / tall : tall));
        }
    }
    return room / ww_design_breadth(design);
}

enum {
    CONTINENTS = 5,
    ISLANDS = 14,    // of an archipelago
    LIMBS = 4,       // of a lone continent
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
    ww_grid heights;
    float breadth;
    continent continents[ISLANDS];
    int continent_count;
    ww_uv joints[LIMBS + 1]; // within the unit circle; each but the first ends a limb
    int roots[LIMBS + 1];    // the joint that each limb starts from
    float girths[LIMBS + 1];
    block blocks[MOST_BLOCKS];
    int block_count;
} crust;

static float squared_distance(const float from[3], const float to[3]) {
    return ww_square(from[0] - to[0]) + ww_square(from[1] - to[1]) + ww_square(from[2] - to[2]);
}

static void point_of(const crust *map, ww_uv place, float point[3]) {
    ww_grid_space_point(&map->heights, place, map->breadth, point);
}

// Even over the ground, so that a globe's poles get no more than their share.
static ww_uv random_uv(const crust *map, ww_seed_use use, int index, float of_the_height) {
    const uint32_t seed = ww_design_seed(map->design, use);
    const float south = of_the_height * (2 * ww_random(seed, 2 * (uint32_t)index + 1) - 1);
    return (ww_uv){ww_random(seed, 2 * (uint32_t)index),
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

static ww_uv random_site(const crust *map, int index) {
    if (map->heights.wraps) {
        return random_uv(map, WW_SEED_BODIES, index, 0.7F);
    }
    const double *borders = map->design->request.borders;
    const float spread = 0.8F;
    const ww_uv anywhere = random_uv(map, WW_SEED_BODIES, index, 1);
    return (ww_uv){0.5F + spread * (anywhere.across - 0.5F) * (float)(1 - 2 * borders[0]),
                   0.5F + spread * (anywhere.down - 0.5F) * (float)(1 - 2 * borders[1])};
}

static void place_continents(crust *map, const float *radii, int count) {
    map->continent_count = count;
    for (int i = 0; i < count; i++) {
        ww_uv centre = {0};
        float most_room = -1;
        for (int site = 0; site < SITES_TRIED; site++) {
            const ww_uv place = random_site(map, i * SITES_TRIED + site);
            float point[3];
            point_of(map, place, point);
            float room = INFINITY;
            for (int other = 0; other < i; other++) {
                room = ww_min(room, remoteness(&map->continents[other], point));
            }
            centre = room > most_room ? place : centre;
            most_room = ww_max(room, most_room);
        }
        const ww_uv lie = random_uv(map, WW_SEED_BODIES, count * SITES_TRIED + i, 1);
        const float stretch = radii[i] * map->breadth * ww_mix(0.6F, 1.7F, lie.down);
        for (int focus = 0; focus < 2; focus++) {
            // Never due east, which a flat map would stretch further still.
            const float heading_rad =
                (float)WW_PI * (ww_mix(0.15F, 0.85F, lie.across) + (float)focus);
            point_of(map, ww_uv_moved(&map->heights, centre, heading_rad, stretch),
                     map->continents[i].foci[focus]);
        }
        map->continents[i].radius = radii[i];
    }
}

// Where two continents would meet, a rift parts them and leaves coasts that match.
static float scattered_body(const crust *map, ww_uv place) {
    const float rift_width = 0.5F;
    float point[3];
    point_of(map, place, point);
    float nearest = INFINITY;
    float second = INFINITY;
    for (int i = 0; i < map->continent_count; i++) {
        const float away = remoteness(&map->continents[i], point);
        second = ww_min(second, ww_max(away, nearest));
        nearest = ww_min(nearest, away);
    }
    return 1.9F * (1 - nearest) - 1.4F * ww_smoothstep(rift_width, 0, second - nearest);
}

// A skeleton that may bend, fork or curl round a sea. Each limb ends as far from the rest as the
// best of a few tries does.
static void grow_limbs(crust *map) {
    const int tries = 3;
    const uint32_t seed = ww_design_seed(map->design, WW_SEED_BODIES);
    uint32_t draw = 0;
    for (int joint = 0; joint <= LIMBS; joint++) {
        float most_room = -1;
        for (int attempt = 0; attempt < tries; attempt++) {
            const float across = ww_mix(-0.75F, 0.75F, ww_random(seed, draw++));
            const ww_uv end = {across, ww_mix(-0.66F, 0.66F, ww_random(seed, draw++))};
            float room = INFINITY;
            int root = 0;
            for (int other = 0; other < joint; other++) {
                const float away = ww_length(end.across - map->joints[other].across,
                                             end.down - map->joints[other].down);
                root = away < room ? other : root;
                room = ww_min(room, away);
            }
            if (room > most_room) {
                most_room = room;
                map->joints[joint] = end;
                map->roots[joint] = root;
            }
        }
        map->girths[joint] = ww_mix(0.3F, 0.75F, ww_square(ww_random(seed, draw++)));
    }
}

// 1 along the skeleton, and 0 at a girth from it.
static float limbed_body(const crust *map, float x, float y) {
    float nearest = INFINITY;
    for (int joint = 1; joint <= LIMBS; joint++) {
        const ww_uv from = map->joints[map->roots[joint]];
        const float east = map->joints[joint].across - from.across;
        const float south = map->joints[joint].down - from.down;
        const float along = ww_clamp(((x - from.across) * east + (y - from.down) * south) /
                                         (ww_square(east) + ww_square(south) + WW_NEGLIGIBLE),
                                     0, 1);
        nearest = ww_min(nearest,
                         ww_length(x - from.across - along * east, y - from.down - along * south) /
                             ww_mix(map->girths[map->roots[joint]], map->girths[joint], along));
    }
    return 1.5F * (1 - nearest);
}

// About 1 in the heart of the land, and 0 on its rim.
static float body(const crust *map, ww_uv place) {
    const ww_land_request *request = &map->design->request;
    if (map->continent_count > 0) {
        return scattered_body(map, place);
    }
    const float inside[2] = {0.5F - (float)request->borders[0], 0.5F - (float)request->borders[1]};
    // A little land in a wide sea needs a smaller ellipse, or noise would break it up.
    const float sparse = ww_max(4 * inside[0] * inside[1] * fullness / map->design->land_share, 1);
    float x = (place.across - 0.5F) / inside[0] * sqrtf(sparse);
    float y = (place.down - 0.5F) / inside[1] * sqrtf(sparse);
    if (request->shape == WW_SHAPE_ARM) {
        const bool is_side = request->edge == WW_EDGE_EAST || request->edge == WW_EDGE_WEST;
        x = (along_edge(request->edge, place) - 0.5F) / inside[is_side];
        y = sparse * ww_max(ww_from_edge(request->edge, place), 0) / (0.5F + inside[!is_side]);
    }
    const float oval = 1.2F * (1 - x * x - y * y);
    return request->shape == WW_SHAPE_ARM ? ww_mix(oval, limbed_body(map, x, 2 * y - 1), 0.35F)
                                          : limbed_body(map, x, y);
}

static float swell(const crust *map, ww_uv place) {
    return body(map, place) + lobe_height * ww_design_noise(map->design, &map->heights, place,
                                                            WW_SEED_LOBES, lobe_size, 2);
}

static void place_blocks(crust *map) {
    const float ground = map->heights.wraps ? 2 / (float)WW_PI : 1; // in square sides
    map->block_count =
        ww_clamp_int((int)(ground / (block_area * ww_square(map->breadth))), 1, MOST_BLOCKS);
    for (int i = 0; i < map->block_count; i++) {
        const ww_uv place = random_uv(map, WW_SEED_BLOCKS, i, 1);
        const float heave = random_uv(map, WW_SEED_BLOCKS, MOST_BLOCKS + i, 1).across - 0.5F;
        point_of(map, place, map->blocks[i].point);
        map->blocks[i].height = swell(map, place) + heave;
    }
}

static float block_height(const crust *map, ww_uv place) {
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
static float shoulder(const ww_land_request *request, ww_uv place) {
    if (request->shape != WW_SHAPE_ARM) {
        return 0;
    }
    return ww_smoothstep(0.2F, -0.05F, ww_from_edge(request->edge, place)) *
           ww_smoothstep(0.48F, 0.3F, fabsf(along_edge(request->edge, place) - 0.5F));
}

static float height_at(const crust *map, ww_uv place) {
    const ww_design *design = map->design;
    const ww_uv bent = ww_uv_warped(&map->heights, place, ww_design_seed(design, WW_SEED_BENDS),
                                    warp_size * map->breadth, 3, warp_reach * map->breadth);
    const float margin = map->heights.wraps ? 0.4F : 0.16F;
    const float cramped = ww_square(ww_max(1 - ww_design_room(design, place) / margin, 0));
    // A block is as large as an archipelago's islands, and would drown them.
    const float blockiness = design->request.shape == WW_SHAPE_ARCHIPELAGO ? 0.15F : block_weight;
    return ww_mix(swell(map, bent), block_height(map, bent), blockiness) +
           shoulder(&design->request, place) - 2 * cramped;
}

ww_grid ww_lay_out_mass(const ww_design *design, ww_arena *arena) {
    const float least_sea = 0.02F; // of the map; a smaller one inland is filled
    crust map = {.design = design,
                 .heights = ww_design_grid(design, WW_PLAN_LEVEL - 1, arena),
                 .breadth = ww_design_breadth(design)};
    const ww_grid plan = ww_design_grid(design, WW_PLAN_LEVEL, arena);
    if (arena->failed) {
        return plan;
    }
    static const float continent_radii[CONTINENTS] = {0.52F, 0.44F, 0.38F, 0.34F, 0.26F};
    static const float island_radii[ISLANDS] = {0.34F, 0.28F, 0.24F, 0.2F, 0.18F, 0.16F, 0.15F,
                                                0.13F, 0.12F, 0.11F, 0.1F, 0.09F, 0.08F, 0.07F};
    if (plan.wraps) {
        place_continents(&map, continent_radii, CONTINENTS);
    } else if (design->request.shape == WW_SHAPE_ARCHIPELAGO) {
        place_continents(&map, island_radii, ISLANDS);
    } else {
        grow_limbs(&map);
    }
    place_blocks(&map);
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(&map.heights); cell++) {
        map.heights.values[cell] = height_at(&map, ww_cell_uv(&map.heights, cell));
    }
    ww_set_land_share(&map.heights, before_features * design->land_share, arena);
    ww_fill_ponds(&map.heights, least_sea, arena);
    for (size_t cell = 0; cell < ww_grid_cells(&plan); cell++) {
        plan.values[cell] = ww_sample_uv(&map.heights, ww_cell_uv(&plan, cell));
    }
    const ww_grid inland = ww_shore_distance(&plan, map.breadth, arena);
    return ww_blurred(arena, &inland, 0.008F * map.breadth);
}
