// The shore: ragged where mountains or hard rock meet the sea, and smooth along plains. Lengths are
// in breadths of the land.
#include "terrain/generate/design.h"

void ww_set_land_share(const ww_grid *grid, float land_share, ww_arena *arena) {
    const ww_heightmap map = {
        .width = grid->width, .height = grid->height, .samples = grid->values};
    ww_sea_level level = {0};
    arena->failed |= ww_level_for_land_share(&map, grid->bounds, land_share, &level, NULL) != WW_OK;
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        grid->values[cell] -= (float)level.sample;
    }
}

static ww_patches patches_of(const ww_grid *grid, bool of_land, ww_arena *arena) {
    ww_grid sides = *grid;
    sides.classes = WW_NEW(arena, uint8_t, ww_grid_cells(grid));
    for (size_t cell = 0; sides.classes && cell < ww_grid_cells(grid); cell++) {
        sides.classes[cell] = (grid->values[cell] > 0) == of_land;
    }
    return ww_patches_of(arena, &sides);
}

void ww_fill_ponds(const ww_grid *grid, float least_share, ww_arena *arena) {
    const float least_height = 1e-4F;
    const float cells = (float)ww_grid_cells(grid);
    ww_patches water = patches_of(grid, false, arena);
    while (!arena->failed && ww_next_patch(&water)) {
        if ((float)water.count < least_share * cells && !ww_patch_reaches_edge(&water)) {
            for (int i = 0; i < water.count; i++) {
                grid->values[water.cells[i]] = least_height - grid->values[water.cells[i]];
            }
        }
    }
}

ww_landmasses ww_count_landmasses(const ww_grid *grid, ww_arena *arena) {
    const float continent_share = 0.05F;
    float whole = 0;
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        whole += grid->values[cell] > 0 ? 1.0F : 0.0F;
    }
    ww_landmasses found = {0};
    ww_patches land = patches_of(grid, true, arena);
    while (!arena->failed && ww_next_patch(&land)) {
        const float share = (float)land.count / whole;
        found.largest_share = ww_max(found.largest_share, share);
        found.continents += share >= continent_share;
    }
    return found;
}

ww_grid ww_shore_distance(const ww_grid *grid, float unit, ww_arena *arena) {
    const ww_grid distance = ww_signed_distance(arena, grid);
    const float per_cell = 1 / (unit * ww_grid_side(grid));
    for (size_t cell = 0; !arena->failed && cell < ww_grid_cells(grid); cell++) {
        distance.values[cell] *= per_cell;
    }
    return distance;
}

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
static float limit_at(const ww_design *design, const ww_grid *inland, size_t cell) {
    const float waver = 0.04F;
    const float most_wavers = 2.5F;
    const ww_uv place = ww_cell_uv(inland, cell);
    const float room = ww_design_room(design, place);
    if (room > most_wavers * waver + cove_depth || inland->values[cell] < -bay_depth) {
        return room;
    }
    const float noise = ww_design_noise(design, inland, place, WW_SEED_FRAME, bay_size, 3);
    return room - waver * ww_clamp(1 + 1.3F * noise, 0.2F, most_wavers);
}

// Drags the land and its ranges about together, so that no feature keeps its rounded ends.
static void warp_plan(const ww_design *design, ww_land_plan *plan, ww_arena *arena) {
    const ww_land_plan smooth = *plan;
    const ww_grid *grid = &smooth.inland;
    const float reach = fold_reach * ww_design_breadth(design);
    plan->inland = ww_grid_like(arena, grid);
    plan->crests = ww_grid_like(arena, grid);
    if (arena->failed) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        ww_uv place = ww_cell_uv(grid, cell);
        if (grid->values[cell] > -3 * bay_depth) {
            place = ww_uv_warped(grid, place, ww_design_seed(design, WW_SEED_FOLDS),
                                 fold_size * ww_design_breadth(design), 2, reach);
        }
        plan->inland.values[cell] = ww_sample_uv(grid, place);
        plan->crests.values[cell] = ww_sample_uv(&smooth.crests, place);
    }
}

static void carve_bays(const ww_design *design, const ww_land_plan *plan, const ww_grid *skirts) {
    const ww_grid *inland = &plan->inland;
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t cell = 0; cell < ww_grid_cells(inland); cell++) {
        if (fabsf(inland->values[cell]) > 3 * bay_depth) {
            continue;
        }
        const ww_uv place = ww_cell_uv(inland, cell);
        const float rock = ww_design_noise(design, inland, place, WW_SEED_ROCK, 0.7F, 1);
        const float roughness = ww_smoothstep(-0.35F, 0.9F, rock + 3 * skirts->values[cell]);
        const float bays = ww_design_noise(design, inland, place, WW_SEED_BAYS, bay_size, 3);
        plan->roughness.values[cell] = roughness;
        inland->values[cell] += bay_depth * ww_mix(0.5F, 1, roughness) * bays;
    }
}

// The borders and the filling of ponds both upset the share of land, so it is set in rounds.
static void fit_shore(const ww_design *design, const ww_grid *inland, ww_arena *arena) {
    const int rounds = 3;
    const ww_grid limits = ww_grid_like(arena, inland);
    for (int round = 0; round < rounds && !arena->failed; round++) {
        ww_set_land_share(inland, design->land_share, arena);
        for (size_t cell = 0; cell < ww_grid_cells(inland); cell++) {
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
    warp_plan(design, &plan, arena);
    plan.roughness = ww_grid_like(arena, &plan.inland);
    const ww_grid skirts = ww_blurred(arena, &plan.crests, 0.05F * ww_design_breadth(design));
    if (!arena->failed) {
        carve_bays(design, &plan, &skirts);
        fit_shore(design, &plan.inland, arena);
    }
    return plan;
}

// The longest unbroken land along an edge, as a share of it.
static float stretch_on_edge(const ww_grid *inland, ww_edge edge) {
    const bool is_side = edge == WW_EDGE_EAST || edge == WW_EDGE_WEST;
    const int count = is_side ? inland->height : inland->width;
    const int first = edge == WW_EDGE_EAST    ? inland->width - 1
                      : edge == WW_EDGE_SOUTH ? (inland->height - 1) * inland->width
                                              : 0;
    int run = 0;
    int longest = 0;
    for (int i = 0; i < count; i++) {
        run = inland->values[first + i * (is_side ? inland->width : 1)] > 0 ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return (float)longest / (float)count;
}

// 1 or more if the layout has its shape, with something in hand for the coves that are yet to come.
static float shape_score(const ww_design *design, const ww_grid *inland, ww_arena *arena) {
    const float mainland = 0.82F;
    const float arm_stretch = 0.58F;
    const bool is_archipelago = design->request.shape == WW_SHAPE_ARCHIPELAGO;
    const bool is_scattered = is_archipelago || design->request.shape == WW_SHAPE_PLANET;
    const float continents = is_archipelago ? 5 : 4;
    const float largest_continent = is_archipelago ? 0.4F : 0.55F;
    const ww_grid firm = ww_grid_like(arena, inland);
    if (arena->failed) {
        return 0;
    }
    for (size_t cell = 0; cell < ww_grid_cells(inland); cell++) {
        firm.values[cell] = inland->values[cell] - (is_scattered ? -cove_depth : cove_depth) / 2;
    }
    const ww_landmasses found = ww_count_landmasses(&firm, arena);
    if (is_scattered) {
        return ww_min((float)found.continents / continents,
                      (1 - found.largest_share) / (1 - largest_continent));
    }
    const float stretch =
        design->request.shape == WW_SHAPE_ARM ? stretch_on_edge(&firm, design->request.edge) : 1;
    return ww_min(found.largest_share / mainland, stretch / arm_stretch);
}

// The column that keeps farthest from land, or else crosses least of it.
static int emptiest_column(const ww_grid *inland) {
    int emptiest = 0;
    float least = INFINITY;
    for (int column = 0; column < inland->width; column++) {
        float land = 0;
        for (int row = 0; row < inland->height; row++) {
            land += ww_smoothstep(-2 * bay_depth, 0, ww_grid_row(inland, row)[column]);
        }
        emptiest = land < least ? column : emptiest;
        least = ww_min(land, least);
    }
    return emptiest;
}

// Turns a planet so that the map's edge runs through an ocean.
static void turn_to_ocean(ww_land_plan *plan, ww_arena *arena) {
    const int first = emptiest_column(&plan->inland);
    ww_grid *grids[] = {&plan->inland, &plan->crests, &plan->roughness};
    for (int i = 0; i < 3; i++) {
        const ww_grid turned = ww_grid_like(arena, grids[i]);
        for (size_t cell = 0; !arena->failed && cell < ww_grid_cells(&turned); cell++) {
            turned.values[cell] =
                ww_grid_row(grids[i], (int)cell / turned.width)[(cell + first) % turned.width];
        }
        *grids[i] = turned;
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
        const float found = shape_score(design, &layout.inland, arena);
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

static float cut_at(const ww_design *design, const ww_land_plan *plan, ww_uv place) {
    const ww_grid *grid = &plan->inland;
    const float inland = ww_sample_uv(grid, place);
    if (inland < -1.5F * cove_depth || inland > 1.5F * cove_depth + inlet_depth) {
        return inland;
    }
    const float roughness = ww_sample_uv(&plan->roughness, place);
    const float coves = ww_design_noise(design, grid, place, WW_SEED_COVES, cove_size, 4);
    float cut = inland + cove_depth * ww_mix(0.24F, 1, roughness) * coves;
    // Drowned valleys run where a noise passes through 0.
    const float drowning = ww_smoothstep(0.55F, 1, roughness);
    if (drowning > 0) {
        const float valleys = ww_design_noise(design, grid, place, WW_SEED_INLETS, inlet_size, 2);
        cut -= inlet_depth * drowning * (ww_square(ww_max(1 - 4 * fabsf(valleys), 0)) - 0.15F);
    }
    return ww_min(cut, ww_design_room(design, place) - 0.004F);
}

ww_grid ww_cut_coast(const ww_design *design, const ww_land_plan *plan, int level,
                     ww_arena *arena) {
    const ww_grid inland = ww_design_grid(design, level, arena);
    if (arena->failed) {
        return inland;
    }
#pragma omp parallel for schedule(dynamic, 4096)
    for (size_t cell = 0; cell < ww_grid_cells(&inland); cell++) {
        inland.values[cell] = cut_at(design, plan, ww_cell_uv(&inland, cell));
    }
    ww_fill_ponds(&inland, least_sea / 2, arena);
    return inland;
}
