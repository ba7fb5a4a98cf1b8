// Chains are tried in a fixed order, and each is weighed rather than taken or refused. So a coast
// that differs by a pixel gives ranges that differ as little.
#include "terrain/relief/ranges.h"

#include "base/fastmath.h"
#include "base/noise.h"

enum {
    TRIES = 6000,
    HALF_STEPS = 40,
    STEPS = 2 * HALF_STEPS + 1,
    LONGEST_REACH = 160, // of a stamp, in cells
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
static const float elbow_room = 0.13F;

typedef struct spot {
    float across, down;
} spot;

typedef struct layout {
    const ww_plane *land;
    ww_plane bulk;    // the land, blurred until only its broad shape is left
    ww_plane footing; // the land, less its very edge
    ww_plane crests, taken;
    float breadth;
} layout;

float ww_land_breadth(const ww_plane *land) {
    const float least = 0.15F;
    const float of_a_planet = 0.65F; // whose land is shared among continents
    return ww_max(sqrtf(ww_plane_mean(land)) * (land->wraps ? of_a_planet : 1), least);
}

static spot moved(const ww_plane *plane, spot from, float heading_rad, float sides) {
    const float cells = sides * ww_plane_cells_per_side(plane);
    const float columns = cells * cosf(heading_rad) / ww_plane_narrowing(plane, from.down);
    return (spot){from.across + columns / (float)plane->columns,
                  from.down + cells * sinf(heading_rad) / (float)plane->rows};
}

static float value_at(const ww_plane *plane, spot place) {
    return ww_plane_at(plane, place.across, place.down);
}

static float rise_toward(const layout *map, spot place, float heading_rad) {
    const float reach = 0.05F * map->breadth;
    return value_at(&map->bulk, moved(map->land, place, heading_rad, reach)) -
           value_at(&map->bulk, moved(map->land, place, heading_rad, -reach));
}

// Near a coast a chain turns to run along it, as the Andes and the Apennines do.
static void trace(const layout *map, const float draws[DRAWS], float length, spot path[STEPS]) {
    const float pull_of_coast = 1.3F;
    const float bend_rad = 0.03F;
    const float wave_rad = 0.05F;
    const float half_turn = (float)WW_PI;
    path[HALF_STEPS] = (spot){draws[ACROSS], draws[DOWN]};
    for (int way = -1; way <= 1; way += 2) {
        float heading = half_turn * (draws[HEADING] + (way < 0 ? 1.0F : 0.0F));
        for (int step = HALF_STEPS; step > 0 && step < STEPS - 1; step += way) {
            const float ahead = rise_toward(map, path[step], heading);
            const float aside = rise_toward(map, path[step], heading + half_turn / 2);
            const float wave = sinf(2 * half_turn * (draws[WAVE] + (float)step / HALF_STEPS));
            heading += (float)way * (bend_rad * (draws[BEND] - 0.5F) + wave_rad * wave) -
                       pull_of_coast * ahead * aside / (ww_length(ahead, aside) + 0.1F);
            path[step + way] = moved(map->land, path[step], heading, length / STEPS);
        }
    }
}

static bool is_on_map(const ww_plane *plane, spot place) {
    return fabsf(place.down - 0.5F) <= 0.5F && (plane->wraps || fabsf(place.across - 0.5F) <= 0.5F);
}

// Near 1 for a chain that keeps to the land and clear of the others.
static float fitness(const layout *map, const spot path[STEPS]) {
    float on_land = 0;
    float crowded = 0;
    for (int step = 0; step < STEPS; step++) {
        on_land += is_on_map(map->land, path[step]) ? value_at(&map->footing, path[step]) : 0.3F;
        crowded += value_at(&map->taken, path[step]);
    }
    return ww_smoothstep(0.68F, 0.8F, on_land / STEPS) *
           ww_smoothstep(0.3F, 0.18F, crowded / STEPS);
}

static void stamp(const ww_plane *plane, spot place, float width, float height) {
    const float x = place.across * (float)plane->columns - 0.5F;
    const float y = place.down * (float)plane->rows - 0.5F;
    const float cells = width * ww_plane_cells_per_side(plane);
    const float narrowing = ww_plane_narrowing(plane, place.down);
    const int reach = ww_clamp_int((int)(3 * cells / narrowing) + 1, 0, LONGEST_REACH);
    float profile[2 * LONGEST_REACH + 1];
    for (int i = 0; i <= 2 * reach; i++) {
        profile[i] = ww_bell(((float)((int)x - reach + i) - x) * narrowing, cells);
    }
    const int bottom = ww_clamp_int((int)y + reach, -1, plane->rows - 1);
    for (int row = ww_clamp_int((int)y - reach, 0, plane->rows); row <= bottom; row++) {
        float *line = ww_plane_row(plane, row);
        const float row_height = height * ww_bell((float)row - y, cells);
        for (int i = 0; i <= 2 * reach; i++) {
            float *value = &line[ww_plane_column(plane, (int)x - reach + i)];
            *value = ww_max(*value, row_height * profile[i]);
        }
    }
}

// A main crest that tapers to its ends, and a lesser one that parts from it and joins it again.
static void draw_chain(const layout *map, const float draws[DRAWS], const spot path[STEPS],
                       float height, float weight) {
    const float width = crest_width * map->breadth * ww_mix(0.75F, 1.25F, draws[WIDTH]);
    for (int step = 0; step < STEPS - 1; step++) {
        const float along = (float)step / (STEPS - 1);
        const float taper = ww_smoothstep(-0.1F, 0.25F, ww_min(along, 1 - along));
        const float heading =
            atan2f((path[step + 1].down - path[step].down) * (float)map->land->rows,
                   (path[step + 1].across - path[step].across) * (float)map->land->columns);
        const float parting = 4.5F * width * sinf((float)WW_PI * (1.5F * along + 2 * draws[SIDE]));
        const spot beside = moved(map->land, path[step], heading + (float)WW_PI / 2, parting);
        stamp(&map->crests, path[step], width, weight * height * taper);
        stamp(&map->crests, beside, 0.75F * width, 0.6F * weight * height * taper);
        if (step % 4 == 0) {
            stamp(&map->taken, path[step], elbow_room * map->breadth, weight);
        }
    }
}

ww_plane ww_invent_ranges(const ww_relief_recipe *recipe, const ww_plane *land, ww_arena *arena) {
    const float breadth = ww_land_breadth(land);
    const layout map = {land,
                        ww_plane_blurred(land, 0.07F * breadth, arena),
                        ww_plane_blurred(land, 0.025F * breadth, arena),
                        ww_plane_like(land, arena),
                        ww_plane_like(land, arena),
                        breadth};
    // Each place is tried about as often, however large the land is against the map.
    const int tries = ww_clamp_int((int)(120 / ww_square(breadth)), 0, TRIES);
    const float wanted = ww_mix(0.8F, 5.6F, recipe->ruggedness) * ww_plane_mean(land) / breadth;
    float laid = 0;
    for (int chain = 0; chain < tries && laid < wanted && !arena->failed; chain++) {
        float draws[DRAWS];
        for (int draw = 0; draw < DRAWS; draw++) {
            draws[draw] = ww_random(recipe->seed, (uint32_t)(chain * DRAWS + draw));
        }
        const float ashore = value_at(land, (spot){draws[ACROSS], draws[DOWN]});
        if (ashore <= 0) {
            continue;
        }
        const float lateness = sqrtf((float)chain / (float)tries);
        const float length =
            breadth * ww_mix(longest, shortest, lateness) * ww_mix(0.8F, 1.1F, draws[LENGTH]);
        spot path[STEPS];
        trace(&map, draws, length, path);
        const float weight = ashore * fitness(&map, path) * ww_min((wanted - laid) / length, 1);
        if (weight > 0.01F) {
            const float youth = ww_mix(1, 0.5F, laid / wanted) * ww_mix(0.8F, 1, draws[HEIGHT]);
            draw_chain(&map, draws, path, youth, weight);
            laid += weight * length;
        }
    }
    return map.crests;
}
