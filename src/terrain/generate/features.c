// What gives a mass of land its character: ranges that run on out to sea as peninsulas and arcs of
// islands, gulfs that reach inland between them, and islands offshore.
// Each feature is the best of many paths that are tried. Lengths are in breadths of the land.
#include <stdlib.h>

#include "base/noise.h"
#include "terrain/generate/design.h"

enum {
    PATHS_TRIED = 32,
    STARTS_TRIED = 200,
    STEPS = WW_PATH_STEPS,
};

static const float quarter_turn = (float)WW_PI / 2;
static const float spacing = 0.12F;
static const float flank_reach = 0.07F; // how far past its shore a feature changes the grid

typedef struct layout {
    const ww_design *design;
    const ww_grid *inland;
    ww_grid mass; // `inland` as it was, smoothed
    ww_grid crests, taken;
    float breadth;
    uint32_t draws;
} layout;

typedef struct course {
    ww_uv path[STEPS];
    float length;
} course;

// How a kind of feature runs, and what makes a good one.
typedef struct feature_kind {
    float start[2];   // the least and most distance inland
    float length[2];  // the least and most
    float slant;      // off the line of the coast and toward the land, in quarter turns
    float coast_pull; // how fast it may turn to keep its distance from the coast, in radians a
                      // breadth
    float ashore;     // the share of it that should be on land
    bool one_way;     // else it runs both ways from its start
} feature_kind;

static const feature_kind cordillera = {{0.04F, 0.1F}, {1.1F, 1.5F}, 0, 2.2F, 0.72F, false};
static const feature_kind inland_range = {{0.08F, 1}, {0.55F, 1.1F}, 0.5F, 0, 0.9F, false};
static const feature_kind spur = {{0, 0.06F}, {0.7F, 1.1F}, 0.6F, 0, 0.45F, false};
static const feature_kind old_range = {{0.05F, 1}, {0.35F, 0.7F}, 0.2F, 1, 1, false};
static const feature_kind gulf = {{-0.08F, -0.03F}, {0.25F, 0.55F}, 0.75F, 0, 0.85F, true};
static const feature_kind outlier = {{-0.16F, -0.06F}, {0.2F, 0.5F}, 0.1F, 2, 0, false};
static const feature_kind island_arc = {{-0.03F, 0.01F}, {0.5F, 0.9F}, -0.45F, 1, 0.05F, true};

static float draw(layout *map, float least, float most) {
    return ww_mix(least, most,
                  ww_random(ww_design_seed(map->design, WW_SEED_FEATURES), map->draws++));
}

static ww_uv moved(const layout *map, ww_uv from, float heading_rad, float breadths) {
    return ww_uv_moved(map->inland, from, heading_rad, breadths * map->breadth);
}

static float mass_toward(const layout *map, ww_uv place, float heading_rad, float breadths) {
    return ww_sample_uv(&map->mass, moved(map, place, heading_rad, breadths));
}

static float rise_toward(const layout *map, ww_uv place, float heading_rad) {
    const float reach = 0.03F;
    return mass_toward(map, place, heading_rad, reach) -
           mass_toward(map, place, heading_rad, -reach);
}

static ww_uv find_start(layout *map, const feature_kind *kind) {
    ww_uv place = {0};
    for (int i = 0; i < STARTS_TRIED; i++) {
        place.across = draw(map, 0, 1);
        place.down = draw(map, 0, 1);
        const float inland = ww_sample_uv(&map->mass, place);
        if (inland >= kind->start[0] && inland <= kind->start[1]) {
            break;
        }
    }
    return place;
}

// The way to turn to stay `depth` inland, from about -1 to 1.
static float steer(const layout *map, ww_uv place, float heading_rad, float depth) {
    const float look_ahead = 0.12F;
    const float aside_rad = 0.3F;
    const float astray =
        fabsf(mass_toward(map, place, heading_rad - aside_rad, look_ahead) - depth) -
        fabsf(mass_toward(map, place, heading_rad + aside_rad, look_ahead) - depth);
    return ww_clamp(40 * astray, -1.5F, 1.5F);
}

// A path that cannot turn as fast as the coast does runs out to sea, where it keeps to an arc.
static course trace(layout *map, const feature_kind *kind) {
    course way = {.length = draw(map, kind->length[0], kind->length[1])};
    const float stride = way.length / STEPS;
    const int first = kind->one_way ? 0 : WW_PATH_MIDDLE;
    const ww_uv start = way.path[first] = find_start(map, kind);
    const float depth = ww_sample_uv(&map->mass, start);
    const float landward =
        atan2f(rise_toward(map, start, quarter_turn), rise_toward(map, start, 0));
    const float side = draw(map, -1, 1) < 0 ? -1.0F : 1.0F;
    const float slant = kind->slant + draw(map, -0.25F, 0.25F);
    const float bend = draw(map, -1.8F, 1.8F);
    const float phase = draw(map, 0, 4 * quarter_turn);
    for (int sense = -1; sense <= 1; sense += 2) {
        float heading = landward + quarter_turn * (side * (1 - slant) + (float)(1 - sense));
        for (int step = first; step + sense >= 0 && step + sense < STEPS; step += sense) {
            const ww_uv here = way.path[step];
            const float pull =
                kind->coast_pull > 0 ? kind->coast_pull * steer(map, here, heading, depth) : 0;
            const float wander = bend + 2.2F * sinf(phase + 8 * stride * (float)step);
            heading += stride * ((float)sense * wander + pull);
            way.path[step + sense] = moved(map, here, heading, stride);
        }
    }
    return way;
}

static float cost_of(const layout *map, const feature_kind *kind, const course *way) {
    float ashore = 0;
    float crowded = 0;
    float crossed = 0;
    for (int step = 0; step < STEPS; step++) {
        const ww_uv place = way->path[step];
        const bool fits =
            ww_uv_is_on_map(map->inland, place) && ww_design_room(map->design, place) > 0.04F;
        ashore += ww_sample_uv(map->inland, place) > 0 ? 1.0F : 0.0F;
        crossed = ww_max(crossed, ww_sample_uv(&map->taken, place));
        crowded += fits ? ww_sample_uv(&map->taken, place) : 1;
    }
    return fabsf(ashore / STEPS - kind->ashore) + 2.5F * crowded / STEPS +
           ww_smoothstep(0.7F, 1, crossed) / 2;
}

static course best_course(layout *map, const feature_kind *kind) {
    course best = {0};
    float least = INFINITY;
    for (int i = 0; i < PATHS_TRIED; i++) {
        const course way = trace(map, kind);
        const float cost = cost_of(map, kind, &way);
        if (cost < least) {
            least = cost;
            best = way;
        }
    }
    ww_claim_path(&map->taken, best.path, spacing * map->breadth, 1);
    return best;
}

// A disc of land if `sign` is 1, and of sea if it is -1. A negative radius makes only a shoal.
static void stamp_disc(const layout *map, ww_uv place, float radius, float sign) {
    const ww_grid *grid = map->inland;
    const float cells = map->breadth * ww_grid_side(grid);
    const float aspect = ww_grid_aspect(grid, place.down);
    const float x = place.across * (float)grid->width - 0.5F;
    const float y = place.down * (float)grid->height - 0.5F;
    const int reach = (int)((radius + flank_reach) * cells / aspect) + 1;
    const int bottom = ww_clamp_int((int)y + reach, -1, grid->height - 1);
    for (int row = ww_clamp_int((int)y - reach, 0, grid->height); row <= bottom; row++) {
        float *line = ww_grid_row(grid, row);
        for (int column = (int)x - reach; column <= (int)x + reach; column++) {
            const float inside =
                radius - ww_length(((float)column - x) * aspect, (float)row - y) / cells;
            const float falling = ww_square(ww_min(inside, 0) / flank_reach);
            float *value = &line[ww_grid_column(grid, column)];
            *value = sign * ww_max(sign * *value, inside - flank_reach * ww_square(falling));
        }
    }
}

static float width_noise(const layout *map, ww_uv place, float size) {
    return ww_design_noise(map->design, map->inland, place, WW_SEED_WIDTH, size, 2);
}

// Of the islands along a drowned range, which are long and thin.
static float summit_radius(const layout *map, ww_uv place) {
    return ww_min(0.007F + 0.04F * width_noise(map, place, 0.13F), 0.017F);
}

// Out at sea a range sinks, until only its summits are left as islands.
static void raise_range(layout *map, const feature_kind *kind, float height, float width) {
    const course way = best_course(map, kind);
    const bool stays_apart = map->design->request.shape == WW_SHAPE_ARCHIPELAGO;
    const float peninsula = draw(map, 0.12F, 0.36F) * (stays_apart ? 0.2F : 1);
    const float thickness = draw(map, 0.035F, 0.06F);
    ww_draw_chain(&map->crests, way.path, width * map->breadth, height, draw(map, 0, 1));
    for (int sense = -1; sense <= 1; sense += 2) {
        float at_sea = 0;
        for (int step = WW_PATH_MIDDLE; step >= 0 && step < STEPS; step += sense) {
            const ww_uv place = way.path[step];
            at_sea += ww_sample_uv(&map->mass, place) < 0 ? way.length / STEPS : 0;
            const float sunk = ww_smoothstep(0.5F * peninsula, peninsula, at_sea);
            const float tip =
                ww_smoothstep(-2, 8, (float)(WW_PATH_MIDDLE - abs(step - WW_PATH_MIDDLE)));
            const float radius =
                ww_mix(tip * thickness * (1 + 0.8F * width_noise(map, place, 0.25F)),
                       summit_radius(map, place), sunk);
            stamp_disc(map, place, radius, 1);
        }
    }
}

// It narrows to its head, or passes a strait and opens into an inland sea.
static void flood_gulf(layout *map) {
    const course way = best_course(map, &gulf);
    const float width = way.length * draw(map, 0.09F, 0.17F);
    const float strait = ww_smoothstep(0.4F, 0.7F, draw(map, 0, 1));
    for (int step = 0; step < STEPS; step += 2) {
        const float along = (float)step / (STEPS - 1);
        const float basin =
            0.35F + ww_smoothstep(0.25F, 0.6F, along) * ww_smoothstep(1.05F, 0.65F, along);
        const float radius = width * ww_mix(1.25F - 1.1F * along, basin, strait);
        stamp_disc(map, way.path[step],
                   radius * (1 + 0.7F * width_noise(map, way.path[step], 0.15F)), -1);
    }
}

static void raise_outlier(layout *map) {
    const course way = best_course(map, &outlier);
    const float width = way.length * draw(map, 0.03F, 0.13F);
    ww_draw_chain(&map->crests, way.path, 0.012F * map->breadth, draw(map, 0.1F, 0.4F), 0);
    for (int step = 0; step < STEPS; step += 2) {
        const float belly = sinf(2 * quarter_turn * ww_square((float)step / (STEPS - 1)));
        stamp_disc(map, way.path[step], width * belly + 0.6F * summit_radius(map, way.path[step]),
                   1);
    }
}

static void raise_arc(layout *map) {
    const course way = best_course(map, &island_arc);
    ww_draw_chain(&map->crests, way.path, 0.012F * map->breadth, draw(map, 0.25F, 0.5F), 0);
    for (int step = 0; step < STEPS; step++) {
        const float dwindling = 0.008F * (float)step / STEPS;
        stamp_disc(map, way.path[step], summit_radius(map, way.path[step]) - dwindling, 1);
    }
}

ww_grid ww_add_features(const ww_design *design, const ww_grid *inland, ww_arena *arena) {
    const float breadth = ww_design_breadth(design);
    layout map = {design,
                  inland,
                  ww_blurred(arena, inland, 0.03F * breadth),
                  ww_grid_like(arena, inland),
                  ww_grid_like(arena, inland),
                  breadth,
                  0};
    if (arena->failed) {
        return map.crests;
    }
    // Every range is there at any ruggedness, which only wears the lesser ones down.
    const float lesser = ww_mix(0.15F, 1.1F, design->ruggedness);
    const float width = ww_mix(0.015F, 0.03F, design->ruggedness) * (inland->wraps ? 0.8F : 1);
    const int sets = inland->wraps ? 3 : design->request.shape == WW_SHAPE_ARCHIPELAGO ? 2 : 1;
    for (int i = 0; i < sets; i++) {
        raise_range(&map, &cordillera, draw(&map, 0.85F, 1), width);
    }
    for (int i = 0; i < sets; i++) {
        raise_range(&map, &inland_range, ww_min(1.4F * lesser, 1), 1.15F * width);
        raise_range(&map, &spur, 0.8F * lesser, 0.8F * width);
        flood_gulf(&map);
        flood_gulf(&map);
        raise_range(&map, &old_range, 0.5F * lesser, width);
    }
    raise_range(&map, &spur, 0.6F * lesser, 0.7F * width);
    for (int i = 0; i < sets; i++) {
        if (i > 0) {
            flood_gulf(&map);
        }
        raise_arc(&map);
        raise_outlier(&map);
        raise_outlier(&map);
    }
    return map.crests;
}
