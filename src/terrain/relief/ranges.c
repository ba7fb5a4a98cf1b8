// Chains are tried in a fixed order, and each is weighed rather than taken or refused. So a coast
// that differs by a pixel gives ranges that differ as little.
#include "terrain/relief/ranges.h"

#include "base/maths.h"
#include "base/noise.h"
#include "terrain/relief/path.h"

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
static const float elbow_room = 0.13F;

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

static float rise_toward(const layout *map, ww_spot place, float heading_rad) {
    const float reach = 0.05F * map->breadth;
    return ww_plane_under(&map->bulk, ww_spot_moved(map->land, place, heading_rad, reach)) -
           ww_plane_under(&map->bulk, ww_spot_moved(map->land, place, heading_rad, -reach));
}

// Near a coast a chain turns to run along it, as the Andes and the Apennines do.
static void trace(const layout *map, const float draws[DRAWS], float length,
                  ww_spot path[WW_PATH_STEPS]) {
    const float pull_of_coast = 1.3F;
    const float bend_rad = 0.03F;
    const float wave_rad = 0.05F;
    const float half_turn = (float)WW_PI;
    path[WW_PATH_MIDDLE] = (ww_spot){draws[ACROSS], draws[DOWN]};
    for (int way = -1; way <= 1; way += 2) {
        float heading = half_turn * (draws[HEADING] + (way < 0 ? 1.0F : 0.0F));
        for (int step = WW_PATH_MIDDLE; step > 0 && step < WW_PATH_STEPS - 1; step += way) {
            const float ahead = rise_toward(map, path[step], heading);
            const float aside = rise_toward(map, path[step], heading + half_turn / 2);
            const float wave = sinf(2 * half_turn * (draws[WAVE] + (float)step / WW_PATH_MIDDLE));
            heading += (float)way * (bend_rad * (draws[BEND] - 0.5F) + wave_rad * wave) -
                       pull_of_coast * ahead * aside / (ww_length(ahead, aside) + 0.1F);
            path[step + way] =
                ww_spot_moved(map->land, path[step], heading, length / WW_PATH_STEPS);
        }
    }
}

// Near 1 for a chain that keeps to the land and clear of the others.
static float fitness(const layout *map, const ww_spot path[WW_PATH_STEPS]) {
    float on_land = 0;
    float crowded = 0;
    for (int step = 0; step < WW_PATH_STEPS; step++) {
        on_land += ww_spot_is_on_map(map->land, path[step])
                       ? ww_plane_under(&map->footing, path[step])
                       : 0.3F;
        crowded += ww_plane_under(&map->taken, path[step]);
    }
    return ww_smoothstep(0.68F, 0.8F, on_land / WW_PATH_STEPS) *
           ww_smoothstep(0.3F, 0.18F, crowded / WW_PATH_STEPS);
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
        const float ashore = ww_plane_under(land, (ww_spot){draws[ACROSS], draws[DOWN]});
        if (ashore <= 0) {
            continue;
        }
        const float lateness = sqrtf((float)chain / (float)tries);
        const float length =
            breadth * ww_mix(longest, shortest, lateness) * ww_mix(0.8F, 1.1F, draws[LENGTH]);
        ww_spot path[WW_PATH_STEPS];
        trace(&map, draws, length, path);
        const float weight = ashore * fitness(&map, path) * ww_min((wanted - laid) / length, 1);
        if (weight > 0.01F) {
            const float youth = ww_mix(1, 0.5F, laid / wanted) * ww_mix(0.8F, 1, draws[HEIGHT]);
            const float width = crest_width * breadth * ww_mix(0.75F, 1.25F, draws[WIDTH]);
            ww_draw_chain(&map.crests, path, width, weight * youth, draws[SIDE]);
            ww_claim_path(&map.taken, path, elbow_room * breadth, weight);
            laid += weight * length;
        }
    }
    return map.crests;
}
