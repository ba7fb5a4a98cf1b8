// Lengths are in breadths of the land.
#include "terrain/generate/coast.h"

#include "terrain/generate/features.h"
#include "terrain/generate/mass.h"
#include "terrain/generate/shore.h"
#include "terrain/relief/relief.h"

enum {
    LAYOUTS_TRIED = 12
};

static const float fold_size = 0.17F, fold_reach = 0.022F;
static const float bay_size = 0.2F, bay_depth = 0.05F;
static const float cove_size = 0.04F, cove_depth = 0.022F;
static const float inlet_size = 0.075F, inlet_depth = 0.032F;
static const float least_sea = 0.004F; // of the map; a smaller one inland is filled

// The most that a place may be inland. It keeps the shore out of the borders, along a line that is
// no straighter than any other coast.
static float limit_at(const ww_design *design, const ww_plane *inland, int cell) {
    const float waver = 0.04F;
    const float most_wavers = 2.5F;
    const ww_spot place = ww_spot_of(inland, cell);
    const float room = ww_design_room(design, place);
    if (room > most_wavers * waver + cove_depth || inland->values[cell] < -bay_depth) {
        return room;
    }
    const float noise = ww_design_noise(design, inland, place, WW_CHANCE_FRAME, bay_size, 3);
    return room - waver * ww_clamp(1 + 1.3F * noise, 0.2F, most_wavers);
}

// Drags the land and its ranges about together, so that no feature keeps its rounded ends.
static void crumple(const ww_design *design, ww_land_plan *plan, ww_arena *arena) {
    const ww_land_plan smooth = *plan;
    const ww_plane *grid = &smooth.inland;
    const float reach = fold_reach * ww_design_breadth(design);
    plan->inland = ww_plane_like(grid, arena);
    plan->crests = ww_plane_like(grid, arena);
    if (arena->failed) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 1024)
    for (int cell = 0; cell < ww_plane_cells(grid); cell++) {
        ww_spot place = ww_spot_of(grid, cell);
        if (grid->values[cell] > -3 * bay_depth) {
            place = ww_spot_warped(grid, place, ww_design_seed(design, WW_CHANCE_FOLDS),
                                   fold_size * ww_design_breadth(design), 2, reach);
        }
        plan->inland.values[cell] = ww_plane_under(grid, place);
        plan->crests.values[cell] = ww_plane_under(&smooth.crests, place);
    }
}

static void carve_bays(const ww_design *design, const ww_land_plan *plan, const ww_plane *skirts) {
    const ww_plane *inland = &plan->inland;
#pragma omp parallel for schedule(dynamic, 1024)
    for (int cell = 0; cell < ww_plane_cells(inland); cell++) {
        if (fabsf(inland->values[cell]) > 3 * bay_depth) {
            continue;
        }
        const ww_spot place = ww_spot_of(inland, cell);
        const float rock = ww_design_noise(design, inland, place, WW_CHANCE_ROCK, 0.7F, 1);
        const float roughness = ww_smoothstep(-0.35F, 0.9F, rock + 3 * skirts->values[cell]);
        const float bays = ww_design_noise(design, inland, place, WW_CHANCE_BAYS, bay_size, 3);
        plan->roughness.values[cell] = roughness;
        inland->values[cell] += bay_depth * ww_mix(0.5F, 1, roughness) * bays;
    }
}

// The borders and the filling of ponds both upset the share of land, so it is settled in rounds.
static void settle_shore(const ww_design *design, const ww_plane *inland, ww_arena *arena) {
    const int rounds = 3;
    const ww_plane limits = ww_plane_like(inland, arena);
    for (int round = 0; round < rounds && !arena->failed; round++) {
        ww_settle_sea(inland, design->land_share, arena);
        for (int cell = 0; cell < ww_plane_cells(inland); cell++) {
            limits.values[cell] = round == 0 ? limit_at(design, inland, cell) : limits.values[cell];
            inland->values[cell] = ww_min(inland->values[cell], limits.values[cell]);
        }
        if (round > 0) {
            ww_fill_ponds(inland, least_sea, arena);
        }
    }
}

static ww_land_plan lay_out(const ww_design *design, ww_arena *arena) {
    ww_land_plan plan = {.inland = ww_lay_out_mass(design, arena)};
    plan.crests = ww_add_features(design, &plan.inland, arena);
    crumple(design, &plan, arena);
    plan.roughness = ww_plane_like(&plan.inland, arena);
    const ww_plane skirts =
        ww_plane_blurred(&plan.crests, 0.05F * ww_design_breadth(design), arena);
    if (!arena->failed) {
        carve_bays(design, &plan, &skirts);
        settle_shore(design, &plan.inland, arena);
    }
    return plan;
}

// The longest unbroken land along an edge, as a share of it.
static float stretch_on_edge(const ww_plane *inland, ww_edge edge) {
    const bool is_side = edge == WW_EDGE_EAST || edge == WW_EDGE_WEST;
    const int count = is_side ? inland->rows : inland->columns;
    const int first = edge == WW_EDGE_EAST    ? inland->columns - 1
                      : edge == WW_EDGE_SOUTH ? ww_plane_cells(inland) - count
                                              : 0;
    int run = 0;
    int longest = 0;
    for (int i = 0; i < count; i++) {
        run = inland->values[first + i * (is_side ? inland->columns : 1)] > 0 ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return (float)longest / (float)count;
}

// 1 or more if the layout has its shape, with something in hand for the coves that are yet to come.
static float merit(const ww_design *design, const ww_plane *inland, ww_arena *arena) {
    const float mainland = 0.82F;
    const float arm_stretch = 0.58F;
    const float continents = 4;
    const float largest_continent = 0.55F;
    const ww_plane firm = ww_plane_like(inland, arena);
    if (arena->failed) {
        return 0;
    }
    for (int cell = 0; cell < ww_plane_cells(inland); cell++) {
        firm.values[cell] = inland->values[cell] - (inland->wraps ? -cove_depth : cove_depth) / 2;
    }
    const ww_landmasses found = ww_count_landmasses(&firm, arena);
    if (design->request.shape == WW_SHAPE_PLANET) {
        return ww_min((float)found.continents / continents,
                      (1 - found.largest_share) / (1 - largest_continent));
    }
    const float stretch =
        design->request.shape == WW_SHAPE_ARM ? stretch_on_edge(&firm, design->request.edge) : 1;
    return ww_min(found.largest_share / mainland, stretch / arm_stretch);
}

// The column that keeps farthest from land, or else crosses least of it.
static int emptiest_column(const ww_plane *inland) {
    int emptiest = 0;
    float least = INFINITY;
    for (int column = 0; column < inland->columns; column++) {
        float land = 0;
        for (int row = 0; row < inland->rows; row++) {
            land += ww_smoothstep(-2 * bay_depth, 0, ww_plane_row(inland, row)[column]);
        }
        emptiest = land < least ? column : emptiest;
        least = ww_min(land, least);
    }
    return emptiest;
}

// Turns a planet so that the map's edge runs through an ocean.
static void turn_to_ocean(ww_land_plan *plan, ww_arena *arena) {
    const int first = emptiest_column(&plan->inland);
    ww_plane *planes[] = {&plan->inland, &plan->crests, &plan->roughness};
    for (int i = 0; i < 3; i++) {
        const ww_plane turned = ww_plane_like(planes[i], arena);
        for (int cell = 0; !arena->failed && cell < ww_plane_cells(&turned); cell++) {
            turned.values[cell] =
                ww_plane_row(planes[i], cell / turned.columns)[(cell + first) % turned.columns];
        }
        *planes[i] = turned;
    }
}

static ww_design variant(const ww_design *design, int index) {
    ww_design other = *design;
    other.seed = design->seed * LAYOUTS_TRIED + (uint32_t)index;
    return other;
}

ww_status ww_plan_land(const ww_design *design, ww_land_plan *plan, ww_arena *arena,
                       const ww_progress *progress, ww_error *error) {
    float best = -1;
    for (int i = 0; i < LAYOUTS_TRIED && best < 1 && !arena->failed; i++) {
        WW_TRY(ww_report(progress, "coast", (double)i / LAYOUTS_TRIED, error));
        const ww_design tried = variant(design, i);
        const ww_land_plan layout = lay_out(&tried, arena);
        const float found = merit(design, &layout.inland, arena);
        if (found > best) {
            best = found;
            *plan = layout;
        }
    }
    if (design->request.shape == WW_SHAPE_PLANET && best >= 0 && !arena->failed) {
        turn_to_ocean(plan, arena);
    }
    return arena->failed ? ww_fail_memory(error) : WW_OK;
}

static float cut_at(const ww_design *design, const ww_land_plan *plan, ww_spot place) {
    const ww_plane *grid = &plan->inland;
    const float inland = ww_plane_under(grid, place);
    if (inland < -1.5F * cove_depth || inland > 1.5F * cove_depth + inlet_depth) {
        return inland;
    }
    const float roughness = ww_plane_under(&plan->roughness, place);
    const float coves = ww_design_noise(design, grid, place, WW_CHANCE_COVES, cove_size, 4);
    float cut = inland + cove_depth * ww_mix(0.24F, 1, roughness) * coves;
    // Drowned valleys run where a noise passes through 0.
    const float drowning = ww_smoothstep(0.55F, 1, roughness);
    if (drowning > 0) {
        const float valleys = ww_design_noise(design, grid, place, WW_CHANCE_INLETS, inlet_size, 2);
        cut -= inlet_depth * drowning * (ww_square(ww_max(1 - 4 * fabsf(valleys), 0)) - 0.15F);
    }
    return ww_min(cut, ww_design_room(design, place) - 0.004F);
}

ww_plane ww_cut_coast(const ww_design *design, const ww_land_plan *plan, int level,
                      ww_arena *arena) {
    const ww_plane inland = ww_design_plane(design, level, arena);
    if (arena->failed) {
        return inland;
    }
#pragma omp parallel for schedule(dynamic, 4096)
    for (int cell = 0; cell < ww_plane_cells(&inland); cell++) {
        inland.values[cell] = cut_at(design, plan, ww_spot_of(&inland, cell));
    }
    ww_fill_ponds(&inland, least_sea / 2, arena);
    return inland;
}
