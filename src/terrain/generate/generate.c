// The world maker, from its request to its pixels.
#include "terrain/generate/design.h"

static const float shallowest_m = 2, shelf_edge_m = 150, deep_m = 4300, hills_m = 900;

// In breadths of the land.
static const float narrowest_shelf = 0.008F, broadest_shelf = 0.085F, slope_width = 0.045F;

static float depth_m(const ww_design *design, const ww_grid *inland, const ww_grid *skirts,
                     size_t cell) {
    const ww_uv place = ww_cell_uv(inland, cell);
    const float offshore = ww_max(-inland->values[cell], 0);
    const float calm = ww_smoothstep(
        -0.6F, 0.9F,
        ww_design_noise(design, inland, place, WW_SEED_SHELF, 0.45F, 4) - 3 * skirts->values[cell]);
    const float shelf = ww_mix(narrowest_shelf, broadest_shelf, calm);
    const float canyons =
        1 + 0.35F * ww_design_noise(design, inland, place, WW_SEED_CANYONS, 0.07F, 2);
    const float descent = 1 - ww_exp(-ww_max(offshore - shelf, 0) / (slope_width * canyons));
    const float hills = ww_design_noise(design, inland, place, WW_SEED_ABYSS, 0.4F, 4);
    return shallowest_m + shelf_edge_m * ww_min(offshore / shelf, 1) +
           ww_square(descent) * (deep_m + hills_m * hills);
}

// From any land at all, so that a skerry stands on a bank. The blur hides the grid's directions.
static ww_grid distance_inland(const ww_grid *grid, const ww_terrain *terrain, float breadth,
                               ww_arena *arena) {
    const float least_land = 0.02F;
    const ww_grid land = ww_grid_like(arena, grid);
    if (arena->failed) {
        return land;
    }
    ww_land_shares(&land, terrain);
    for (size_t cell = 0; cell < ww_grid_cells(&land); cell++) {
        land.values[cell] -= least_land;
    }
    const ww_grid distance = ww_shore_distance(&land, breadth, arena);
    return ww_blurred(arena, &distance, 0.012F * breadth);
}

// A shelf that is broad off plains and narrow under ranges, a slope, and a hilly deep, all of it
// below 0. Check `arena->failed`.
static void sink_sea_floor(const ww_design *design, const ww_land_plan *plan,
                           const ww_terrain *terrain, ww_arena *arena) {
    const ww_grid pixels = ww_terrain_grid(terrain);
    const float breadth = ww_design_breadth(design);
    const ww_grid inland = distance_inland(&plan->inland, terrain, breadth, arena);
    const ww_grid skirts = ww_blurred(arena, &plan->crests, 0.08F * breadth);
    const ww_grid depths_m = ww_grid_like(arena, &inland);
    if (arena->failed) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t cell = 0; cell < ww_grid_cells(&inland); cell++) {
        depths_m.values[cell] =
            inland.values[cell] > 0 ? shallowest_m : depth_m(design, &inland, &skirts, cell);
    }
#pragma omp parallel for
    for (int row = 0; row < terrain->height; row++) {
        for (int column = 0; column < terrain->width; column++) {
            const size_t pixel = (size_t)row * terrain->width + column;
            if (!terrain->land[pixel]) {
                terrain->elevation_m[pixel] =
                    -ww_sample_uv(&depths_m, ww_grid_uv(&pixels, column, row));
            }
        }
    }
}

enum {
    USUAL_WIDTH_PX = 2048,
    LEAST_SIDE_PX = 16,
    MOST_PIXELS = 1 << 27,
    MOST_STRETCH = 4, // of one side over the other
    ROWS_PER_REPORT = 512,
};

// Shares of the room inside the borders.
static const double usual_land[] = {[WW_SHAPE_ISLAND] = 0.43,
                                    [WW_SHAPE_ARM] = 0.5,
                                    [WW_SHAPE_PLANET] = 0.3,
                                    [WW_SHAPE_ARCHIPELAGO] = 0.22};
static const double most_land = 0.75;

static const int usual_basins = 8, planet_basins = 18;

static const double least_land_share = 0.05;

static const double widest_beside_arm = 0.15; // of the borders

ww_land_request ww_default_land_request(void) {
    return (ww_land_request){
        WW_SHAPE_ISLAND, WW_EDGE_NORTH, {0.04, 0.04}, WW_NOT_GIVEN, WW_NOT_GIVEN};
}

// Square pixels if the map's place says what that takes.
static double usual_tallness(const ww_terrain_params *params) {
    if (params->globe) {
        return 0.5;
    }
    if (isnan(params->lat_deg[0]) || (isnan(params->lon_deg[0]) && isnan(params->width_km))) {
        return 2.0 / 3;
    }
    const double middle_rad = (params->lat_deg[0] + params->lat_deg[1]) / 2 * WW_RAD_PER_DEG;
    const double width_deg =
        isnan(params->lon_deg[0])
            ? params->width_km / params->radius_km / WW_RAD_PER_DEG
            : ww_eastward_span_deg(params->lon_deg[0], params->lon_deg[1]) * cos(middle_rad);
    return ww_clamp_double((params->lat_deg[1] - params->lat_deg[0]) / width_deg,
                           1.0 / MOST_STRETCH, MOST_STRETCH);
}

static ww_status choose_size(int width_px, const ww_terrain_params *params, ww_design *design,
                             ww_terrain *terrain, ww_error *error) {
    const int height_px = design->request.height_px;
    design->tallness = usual_tallness(params);
    terrain->width = width_px != WW_NOT_GIVEN    ? width_px
                     : height_px != WW_NOT_GIVEN ? (int)lround(height_px / design->tallness)
                                                 : USUAL_WIDTH_PX;
    terrain->height = (int)lround(terrain->width * design->tallness);
    if (height_px != WW_NOT_GIVEN && height_px != terrain->height) {
        if (params->globe) {
            return ww_fail(error, WW_BAD_OPTION,
                           "a planet is twice as wide as it is tall; drop {height}");
        }
        terrain->height = height_px;
        design->tallness = (double)height_px / terrain->width;
    }
    if (terrain->width < LEAST_SIDE_PX || terrain->height < LEAST_SIDE_PX ||
        (double)terrain->width * terrain->height > MOST_PIXELS ||
        fmax(design->tallness, 1 / design->tallness) > MOST_STRETCH) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "cannot make a map of %d x %d pixels; choose a {width} and {height} of at least %d, "
            "with neither over %d times the other, and at most %d million pixels in all",
            terrain->width, terrain->height, LEAST_SIDE_PX, MOST_STRETCH, MOST_PIXELS / 1000000);
    }
    return WW_OK;
}

static ww_status choose_land_share(const ww_terrain_params *params, ww_design *design,
                                   ww_error *error) {
    const ww_land_request *request = &design->request;
    const double room = request->shape == WW_SHAPE_PLANET
                            ? 1
                            : (1 - 2 * request->borders[0]) * (1 - 2 * request->borders[1]);
    const double share =
        isnan(params->land_share)
            ? fmax(round(100 * usual_land[request->shape] * room) / 100, least_land_share)
            : params->land_share;
    const double most_percent = floor(100 * most_land * room);
    const bool on_side = request->edge == WW_EDGE_EAST || request->edge == WW_EDGE_WEST;
    if (request->shape == WW_SHAPE_ARM && request->borders[on_side] > widest_beside_arm) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "an arm needs half of its edge; keep the {border} on each side of it to %g%% or less",
            100 * widest_beside_arm);
    }
    if (share < least_land_share || share > most_percent / 100) {
#define BAD_SHARE "cannot make %g%% of this map land; give a {land-share} from %g%% to %g%%"
        return ww_fail(error, WW_BAD_OPTION,
                       room < 1 ? BAD_SHARE ", or change {border}" : BAD_SHARE, 100 * share,
                       100 * least_land_share, most_percent);
    }
    design->land_share = (float)share;
    return WW_OK;
}

// The place is that of the map's true proportions, which rounding to pixels would shift.
static ww_status choose_place(const ww_terrain_params *params, ww_design *design,
                              ww_terrain *terrain, ww_notes *notes, ww_error *error) {
    const int fine = 3 << 20;
    const ww_shape shape = design->request.shape;
    if (shape == WW_SHAPE_PLANET &&
        !(isnan(params->lat_deg[0]) && isnan(params->lon_deg[0]) && isnan(params->width_km))) {
        return ww_fail(error, WW_BAD_OPTION,
                       "a planet covers every latitude and longitude; drop {lat}, {lon} and "
                       "{width-km}, or use {shape} island");
    }
    if (shape == WW_SHAPE_ARM && params->globe) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "a globe has no edge for an arm to come over; drop {globe}, or use {shape} planet");
    }
    const ww_heightmap map = {.width = fine, .height = (int)lround(fine * design->tallness)};
    WW_TRY(ww_place_map(&map, true, params, &terrain->bounds, notes, error));
    design->bounds = shape == WW_SHAPE_PLANET ? terrain->bounds : (ww_bounds){-1, 1, -1, 1};
    return WW_OK;
}

// A slight warp gives a large map's shore detail that the grid is too coarse to hold.
static bool is_land(const ww_design *design, const ww_grid *inland, ww_uv place) {
    const float near_shore = 0.006F;
    const float cell = 1 / ww_grid_side(inland);
    const float unwarped = ww_sample_uv(inland, place);
    if (fabsf(unwarped) >= near_shore) {
        return unwarped > 0;
    }
    const uint32_t seed = ww_design_seed(design, WW_SEED_CRINKLES);
    return ww_sample_uv(inland, ww_uv_warped(inland, place, seed, 3 * cell, 2, cell / 2)) > 0;
}

static ww_status mark_land(const ww_design *design, const ww_grid *inland,
                           const ww_terrain *terrain, const ww_progress *progress,
                           ww_error *error) {
    const ww_grid pixels = ww_terrain_grid(terrain);
    for (int top = 0; top < terrain->height; top += ROWS_PER_REPORT) {
        WW_TRY(ww_report(progress, "coast", (double)top / terrain->height, error));
        const int end = ww_clamp_int(top + ROWS_PER_REPORT, 0, terrain->height);
#pragma omp parallel for schedule(dynamic, 8)
        for (int row = top; row < end; row++) {
            for (int column = 0; column < terrain->width; column++) {
                terrain->land[(size_t)row * terrain->width + column] =
                    is_land(design, inland, ww_grid_uv(&pixels, column, row));
            }
        }
    }
    return WW_OK;
}

static ww_status make(const ww_design *design, const ww_terrain_params *params, ww_terrain *terrain,
                      ww_arena *scratch, const ww_progress *progress, ww_error *error) {
    ww_land_plan plan = {0};
    WW_TRY(ww_plan_land(design, &plan, scratch, progress, error));
    const ww_grid coast = ww_cut_coast(design, &plan, WW_COAST_LEVEL, scratch);
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    WW_TRY(mark_land(design, &coast, terrain, progress, error));
    for (size_t cell = 0; cell < ww_grid_cells(&coast); cell++) {
        coast.values[cell] = coast.values[cell] > 0 ? 1.0F : 0.0F;
    }
    ww_relief_params relief = ww_relief_params_of(params);
    relief.ridges = &plan.crests;
    relief.land = &coast;
    relief.basins = design->request.shape == WW_SHAPE_PLANET ? planet_basins : usual_basins;
    WW_TRY(ww_make_relief(&relief, terrain, progress, error));
    sink_sea_floor(design, &plan, terrain, scratch);
    return scratch->failed ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_generate(const ww_land_request *request, const ww_terrain_params *params,
                      ww_terrain *terrain, ww_arena *arena, ww_notes *notes,
                      const ww_progress *progress, ww_error *error) {
    ww_terrain_params placed = *params;
    placed.globe |= request->shape == WW_SHAPE_PLANET;
    ww_design design = {.request = *request,
                        .seed = (uint32_t)params->seed,
                        .ruggedness = (float)params->ruggedness};
    *terrain = (ww_terrain){0};
    WW_TRY(choose_size(request->width_px, &placed, &design, terrain, error));
    WW_TRY(choose_land_share(&placed, &design, error));
    WW_TRY(choose_place(&placed, &design, terrain, notes, error));
    const size_t pixels = ww_terrain_pixels(terrain);
    terrain->elevation_m = WW_NEW(arena, float, pixels);
    terrain->land = WW_NEW(arena, uint8_t, pixels);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    ww_arena scratch = {0};
    const ww_status status = make(&design, params, terrain, &scratch, progress, error);
    ww_arena_free(&scratch);
    return status;
}
