// Where mountain chains run when nobody has sketched them, in long arcs that bend to follow the
// land, and how the land is lifted round them.
#include "base/noise.h"
#include "terrain/relief/relief.h"

enum {
    LONGEST_REACH = 160 // of a stamp, in cells
};

ww_uv ww_uv_moved(const ww_grid *grid, ww_uv from, float heading_rad, float sides) {
    const float cells = sides * ww_grid_side(grid);
    const float columns = cells * cosf(heading_rad) / ww_grid_aspect(grid, from.down);
    return (ww_uv){from.across + columns / (float)grid->width,
                   from.down + cells * sinf(heading_rad) / (float)grid->height};
}

ww_uv ww_uv_warped(const ww_grid *grid, ww_uv from, uint32_t seed, float size, int octaves,
                   float reach) {
    const float cells = reach * ww_grid_side(grid);
    const float east = ww_grid_noise(grid, from, seed, size, octaves);
    const float south = ww_grid_noise(grid, from, ~seed, size, octaves);
    return (ww_uv){from.across +
                       cells * east / ww_grid_aspect(grid, from.down) / (float)grid->width,
                   from.down + cells * south / (float)grid->height};
}

bool ww_uv_is_on_map(const ww_grid *grid, ww_uv place) {
    return fabsf(place.down - 0.5F) <= 0.5F && (grid->wraps || fabsf(place.across - 0.5F) <= 0.5F);
}

WW_VECTORISED static void stamp(const ww_grid *grid, ww_uv place, float width, float height) {
    const float x = place.across * (float)grid->width - 0.5F;
    const float y = place.down * (float)grid->height - 0.5F;
    const float cells = width * ww_grid_side(grid);
    const float aspect = ww_grid_aspect(grid, place.down);
    const int reach = ww_clamp_int((int)(3 * cells / aspect) + 1, 0, LONGEST_REACH);
    float profile[2 * LONGEST_REACH + 1];
    for (int i = 0; i <= 2 * reach; i++) {
        profile[i] = ww_gaussian(((float)((int)x - reach + i) - x) * aspect, cells);
    }
    const int bottom = ww_clamp_int((int)y + reach, -1, grid->height - 1);
    for (int row = ww_clamp_int((int)y - reach, 0, grid->height); row <= bottom; row++) {
        float *line = ww_grid_row(grid, row);
        const float row_height = height * ww_gaussian((float)row - y, cells);
        if ((int)x >= reach && (int)x + reach < grid->width) {
            float *inside = line + (int)x - reach;
#pragma omp simd
            for (int i = 0; i <= 2 * reach; i++) {
                inside[i] = ww_max(inside[i], row_height * profile[i]);
            }
            continue;
        }
        for (int i = 0; i <= 2 * reach; i++) {
            float *value = &line[ww_grid_column(grid, (int)x - reach + i)];
            *value = ww_max(*value, row_height * profile[i]);
        }
    }
}

void ww_draw_chain(const ww_grid *crests, const ww_uv path[WW_PATH_STEPS], float width,
                   float height, float phase) {
    for (int step = 0; step < WW_PATH_STEPS - 1; step++) {
        const float along = (float)step / (WW_PATH_STEPS - 1);
        const float taper = ww_smoothstep(-0.1F, 0.25F, ww_min(along, 1 - along));
        const float heading =
            atan2f((path[step + 1].down - path[step].down) * (float)crests->height,
                   (path[step + 1].across - path[step].across) * (float)crests->width);
        const float parting = 4.5F * width * sinf((float)WW_PI * (1.5F * along + 2 * phase));
        const ww_uv beside = ww_uv_moved(crests, path[step], heading + (float)WW_PI / 2, parting);
        const float swelling = 1 + 0.35F * sinf(2 * (float)WW_PI * (1.3F * along + 3 * phase));
        stamp(crests, path[step], swelling * width, height * taper);
        stamp(crests, beside, 0.85F * width, 0.6F * height * taper);
    }
}

void ww_claim_path(const ww_grid *taken, const ww_uv path[WW_PATH_STEPS], float room,
                   float weight) {
    for (int step = 0; step < WW_PATH_STEPS - 1; step += 4) {
        stamp(taken, path[step], room, weight);
    }
}

// Chains are tried in a fixed order, and each is weighed rather than taken or refused. So a coast
// that differs by a pixel gives ranges that differ as little.

enum {
    TRIES = 6000,
};

// What is drawn from the seed for each chain.
enum {
    ACROSS,
    DOWN,
    HEADING,
    BEND,
    WAVE,
    LENGTH,
    WIDTH,
    HEIGHT,
    SIDE,
    DRAWS
};

// Lengths are in breadths of the land.
static const float longest = 1.15F, shortest = 0.2F;
static const float crest_width = 0.021F;
static const float spacing = 0.13F;

typedef struct layout {
    const ww_grid *land;
    ww_grid bulk;    // the land, blurred until only its broad shape is left
    ww_grid footing; // the land, less its very edge
    ww_grid crests, taken;
    float breadth;
} layout;

float ww_land_breadth(const ww_grid *land) {
    const float least = 0.15F;
    const float of_a_planet = 0.65F; // whose land is shared among continents
    return ww_max(sqrtf(ww_grid_mean(land)) * (land->wraps ? of_a_planet : 1), least);
}

static float rise_toward(const layout *map, ww_uv place, float heading_rad) {
    const float reach = 0.05F * map->breadth;
    return ww_sample_uv(&map->bulk, ww_uv_moved(map->land, place, heading_rad, reach)) -
           ww_sample_uv(&map->bulk, ww_uv_moved(map->land, place, heading_rad, -reach));
}

// Near a coast a chain turns to run along it, as the Andes and the Apennines do.
static void trace_chain(const layout *map, const float draws[DRAWS], float length,
                        ww_uv path[WW_PATH_STEPS]) {
    const float pull_of_coast = 1.3F;
    const float bend_rad = 0.03F;
    const float wave_rad = 0.05F;
    const float half_turn = (float)WW_PI;
    path[WW_PATH_MIDDLE] = (ww_uv){draws[ACROSS], draws[DOWN]};
    for (int way = -1; way <= 1; way += 2) {
        float heading = half_turn * (draws[HEADING] + (way < 0 ? 1.0F : 0.0F));
        for (int step = WW_PATH_MIDDLE; step > 0 && step < WW_PATH_STEPS - 1; step += way) {
            const float ahead = rise_toward(map, path[step], heading);
            const float aside = rise_toward(map, path[step], heading + half_turn / 2);
            const float wave = sinf(2 * half_turn * (draws[WAVE] + (float)step / WW_PATH_MIDDLE));
            heading += (float)way * (bend_rad * (draws[BEND] - 0.5F) + wave_rad * wave) -
                       pull_of_coast * ahead * aside / (ww_length(ahead, aside) + 0.1F);
            path[step + way] = ww_uv_moved(map->land, path[step], heading, length / WW_PATH_STEPS);
        }
    }
}

// Near 1 for a chain that keeps to the land and clear of the others.
static float fitness(const layout *map, const ww_uv path[WW_PATH_STEPS]) {
    float on_land = 0;
    float crowded = 0;
    for (int step = 0; step < WW_PATH_STEPS; step++) {
        on_land +=
            ww_uv_is_on_map(map->land, path[step]) ? ww_sample_uv(&map->footing, path[step]) : 0.3F;
        crowded += ww_sample_uv(&map->taken, path[step]);
    }
    return ww_smoothstep(0.68F, 0.8F, on_land / WW_PATH_STEPS) *
           ww_smoothstep(0.3F, 0.18F, crowded / WW_PATH_STEPS);
}

// From 0 away from any range to 1 along the highest crests. Check `arena->failed`.
static ww_grid invent_ranges(const ww_relief_params *relief, const ww_grid *land, ww_arena *arena) {
    const float breadth = ww_land_breadth(land);
    const layout map = {land,
                        ww_blurred(arena, land, 0.07F * breadth),
                        ww_blurred(arena, land, 0.025F * breadth),
                        ww_grid_like(arena, land),
                        ww_grid_like(arena, land),
                        breadth};
    // Each place is tried about as often, however large the land is against the map.
    const int tries = ww_clamp_int((int)(120 / ww_square(breadth)), 0, TRIES);
    const float wanted = ww_mix(0.8F, 5.6F, relief->ruggedness) * ww_grid_mean(land) / breadth;
    float laid = 0;
    for (int chain = 0; chain < tries && laid < wanted && !arena->failed; chain++) {
        float draws[DRAWS];
        for (int draw = 0; draw < DRAWS; draw++) {
            draws[draw] = ww_random(relief->seed, (uint32_t)(chain * DRAWS + draw));
        }
        const float ashore = ww_sample_uv(land, (ww_uv){draws[ACROSS], draws[DOWN]});
        if (ashore <= 0) {
            continue;
        }
        const float lateness = sqrtf((float)chain / (float)tries);
        const float length =
            breadth * ww_mix(longest, shortest, lateness) * ww_mix(0.8F, 1.1F, draws[LENGTH]);
        ww_uv path[WW_PATH_STEPS];
        trace_chain(&map, draws, length, path);
        const float weight = ashore * fitness(&map, path) * ww_min((wanted - laid) / length, 1);
        if (weight > 0.01F) {
            const float youth = ww_mix(1, 0.5F, laid / wanted) * ww_mix(0.8F, 1, draws[HEIGHT]);
            const float width = crest_width * breadth * ww_mix(0.75F, 1.25F, draws[WIDTH]);
            ww_draw_chain(&map.crests, path, width, weight * youth, draws[SIDE]);
            ww_claim_path(&map.taken, path, spacing * breadth, weight);
            laid += weight * length;
        }
    }
    return map.crests;
}

// Each use of noise has a seed of its own.
enum {
    WARP_EAST,
    WARP_SOUTH,
    PASSES,
    HILL_COUNTRY,
    HILLS,
    PLATEAUS,
    MASSIFS,
    NOISES
};

static const float plain_rate = 0.017F;
static const float foothill_rate = 0.3F;
static const float massif_height = 0.2F;
static const float plateau_height = 0.2F;
static const float interior_height = 0.06F;
static const float pass_depth = 0.55F;
static const float table_rate = 0.05F;
static const float unsketched_share = 0.5F; // keeps hills and plateaus from passing for ranges
static const float drawn_licence = 0.5F;    // of the noise, where an artist has had their say

typedef struct uplift_fields {
    const ww_relief_params *relief;
    ww_grid crests, skirts, hinterland;
    ww_grid shelf, bulk; // the land, blurred a little and a lot
    float breadth;
    float stretch; // the size of the ranges over that breadth
} uplift_fields;

static float noise(const uplift_fields *from, size_t cell, int use, float breadths, int octaves) {
    return ww_grid_noise(&from->crests, ww_cell_uv(&from->crests, cell),
                         from->relief->seed * NOISES + (uint32_t)use, breadths * from->breadth,
                         octaves);
}

// No range is as smooth as the arc or the stroke that it follows.
static ww_uv strayed(const uplift_fields *from, size_t cell) {
    const float stretch = from->stretch;
    const ww_grid *crests = &from->crests;
    const float stray = from->relief->ridges ? 0.012F : 0.022F;
    const float cells = stray * stretch * from->breadth * ww_grid_side(crests);
    const float size = 0.13F * stretch;
    const ww_uv at = ww_cell_uv(crests, cell);
    return (ww_uv){at.across + cells * noise(from, cell, WARP_EAST, size, 3) / (float)crests->width,
                   at.down +
                       cells * noise(from, cell, WARP_SOUTH, size, 3) / (float)crests->height};
}

static float ragged_crest(const uplift_fields *from, size_t cell) {
    const float licence = from->relief->drawn ? drawn_licence : 1;
    const float swell = noise(from, cell, PASSES, 0.2F * from->stretch, 1);
    const float summits =
        ww_max(1 + licence * 0.4F * swell +
                   licence * 0.65F * noise(from, cell, MASSIFS, 0.06F * from->stretch, 2),
               0.15F);
    const float pass = from->relief->sketch ? pass_depth * ww_smoothstep(-0.3F, -0.6F, swell) : 0;
    return summits * (1 - pass) * ww_sample_uv(&from->crests, strayed(from, cell));
}

// Ridges that leave a range's flanks and run down to its foot. Lengths are in sizes of the ranges.
static void branch_spurs(const uplift_fields *from, const ww_grid *main_crests) {
    const int steps = 24;
    const float spur_spacing = 0.028F;
    const float stride = 0.0045F;
    const float width = 0.006F;
    const float size = from->stretch * from->breadth;
    const ww_grid *grid = main_crests;
    const uint32_t seed = ~from->relief->seed;
    const uint32_t tries = (uint32_t)(1 / ww_square(spur_spacing * size));
    for (uint32_t spur = 0; spur < tries; spur++) {
        ww_uv place = {ww_random(seed, 4 * spur), ww_random(seed, 4 * spur + 1)};
        const float root = ww_sample_uv(grid, place);
        const float skirt = ww_sample_uv(&from->skirts, place);
        if (root < 0.15F || root < skirt) {
            continue;
        }
        float falls[2];
        for (int axis = 0; axis < 2; axis++) {
            const float way_rad = (float)axis * (float)WW_PI / 2;
            falls[axis] = ww_sample_uv(grid, ww_uv_moved(grid, place, way_rad, -width * size)) -
                          ww_sample_uv(grid, ww_uv_moved(grid, place, way_rad, width * size));
        }
        const float length = ww_mix(0.4F, 1, ww_random(seed, 4 * spur + 2));
        const float bend_rad = 1.6F * (ww_random(seed, 4 * spur + 3) - 0.5F);
        for (int step = 0; step < steps; step++) {
            const float along = (float)step / (float)steps;
            stamp(&from->crests, place, width * size, ww_min(root, 1.6F * skirt) * (1 - along));
            place = ww_uv_moved(grid, place, atan2f(falls[1], falls[0]) + bend_rad * (0.3F + along),
                                length * stride * size);
        }
    }
}

// A plateau or a cone is lifted whole, and its slopes are then gullied.
static void lift_sketched_table(const uplift_fields *from, size_t cell, const ww_uplift *uplift) {
    const float table = from->relief->sketch->table.values[cell];
    uplift->table.values[cell] = ww_max(uplift->table.values[cell], table);
    uplift->rate.values[cell] += table_rate * table;
    uplift->massif.values[cell] =
        ww_max(uplift->massif.values[cell], ww_smoothstep(0, 0.08F, table));
}

static void lift_cell(const uplift_fields *from, size_t cell, const ww_uplift *uplift) {
    const float ruggedness = from->relief->ruggedness;
    const float skirt = from->skirts.values[cell];
    const float crest = skirt > 0.002F ? ragged_crest(from, cell) : 0;
    const float knolls = ww_smoothstep(-0.6F, 0.9F, noise(from, cell, HILLS, 0.08F, 2));
    // Islands and peninsulas stand out of the sea because they are hilly.
    const float exposed = ww_smoothstep(0.6F, 0.15F, from->bulk.values[cell]);
    const float hilly = ww_smoothstep(0.4F, 1.4F,
                                      0.8F * ruggedness + 0.55F * exposed +
                                          noise(from, cell, HILL_COUNTRY, 0.35F, 3));
    // Plateaus lean on ranges, and keep back from the sea.
    const float inland = ww_smoothstep(0.6F, 0.95F, from->shelf.values[cell]);
    const float swell = noise(from, cell, PLATEAUS, 0.7F, 4);
    const float backing = ww_min(3 * from->hinterland.values[cell], 0.5F);
    const float plateau =
        from->relief->sketch ? 0 : inland * ww_smoothstep(0.6F, 0.85F, backing + swell);
    const float share =
        (from->relief->sketched ? unsketched_share : 1) * (from->relief->drawn ? drawn_licence : 1);
    const float lowland = plain_rate + share * (1 - 0.8F * plateau) *
                                           ww_mix(0.2F, 0.45F, ruggedness) * (1 + exposed) *
                                           (0.015F + hilly) * knolls;
    const float lifted =
        share * plateau_height * plateau * (1 + 1.6F * backing) +
        interior_height * inland * (1 - exposed) * ww_smoothstep(-0.5F, 0.6F, swell);
    uplift->rate.values[cell] = lowland + crest + foothill_rate * skirt * (0.3F + 1.4F * knolls);
    uplift->table.values[cell] =
        massif_height * (0.5F * crest + skirt) + (from->relief->ridges_only ? 0 : lifted);
    uplift->massif.values[cell] = ww_smoothstep(0.01F, 0.2F, skirt);
    if (from->relief->sketch) {
        lift_sketched_table(from, cell, uplift);
    }
}

ww_uplift ww_plan_uplift(const ww_relief_params *relief, const ww_grid *land, ww_arena *arena) {
    uplift_fields from = {.relief = relief, .breadth = ww_land_breadth(land)};
    from.crests = relief->ridges ? *relief->ridges : invent_ranges(relief, land, arena);
    from.stretch = relief->sketch ? relief->sketch->size / from.breadth : 1;
    from.skirts = ww_blurred(arena, &from.crests, 0.04F * from.stretch * from.breadth);
    from.hinterland = ww_blurred(arena, &from.crests, 0.12F * from.breadth);
    from.shelf = ww_blurred(arena, land, 0.025F * from.breadth);
    from.bulk = ww_blurred(arena, land, 0.1F * from.breadth);
    const ww_uplift uplift = {ww_grid_like(arena, land), ww_grid_like(arena, land),
                              ww_grid_like(arena, land)};
    const ww_grid branched = relief->sketch ? ww_grid_like(arena, land) : (ww_grid){0};
    if (arena->failed) {
        return uplift;
    }
    if (relief->sketch) {
        ww_grid_copy(&branched, &from.crests);
        from.crests = branched;
        branch_spurs(&from, &relief->sketch->ridges);
    }
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t cell = 0; cell < ww_grid_cells(land); cell++) {
        const bool far_at_sea = from.shelf.values[cell] < 0.003F;
        uplift.rate.values[cell] = plain_rate;
        if (!far_at_sea) {
            lift_cell(&from, cell, &uplift);
        }
    }
    return uplift;
}
