#include <glib.h>
#include <omp.h>

#include "support/worlds.h"
#include "terrain/generate/design.h"
#include "terrain/relief/relief.h"

// The sanitizers look for faults of memory, which a few seeds show as well as many.
#ifdef WW_SANITIZED
#define SEEDS 4
#else
#define SEEDS 20
#endif

static ww_arena arena;
static ww_error error;
static ww_progress progress;

static int free_arena(void **state) {
    (void)state;
    ww_arena_free(&arena);
    return 0;
}

static ww_design design_of(ww_shape shape, int seed, float land_share) {
    ww_design design = {
        ww_default_land_request(), (uint32_t)seed, land_share, 0.5F, 2.0 / 3, {-1, 1, -1, 1}};
    design.request.shape = shape;
    design.request.edge = (ww_edge)(seed % 4);
    if (shape == WW_SHAPE_PLANET) {
        design.tallness = 0.5;
        design.bounds = (ww_bounds){-90, 90, -180, 180};
    }
    return design;
}

static ww_grid coast_of(const ww_design *design) {
    ww_land_plan plan;
    ww_arena_free(&arena);
    assert_int_equal(ww_plan_land(design, &plan, &arena, &progress, &error), WW_OK);
    return ww_cut_coast(design, &plan, WW_PLAN_LEVEL, &arena);
}

// The share of land in the strip along an edge, which is one cell deep at the least.
static double land_near(const ww_grid *coast, ww_edge edge, float depth) {
    const float least =
        ww_from_edge(edge, ww_cell_uv(coast, edge == WW_EDGE_NORTH || edge == WW_EDGE_WEST
                                                 ? 0
                                                 : ww_grid_cells(coast) - 1));
    int land = 0;
    int cells = 0;
    for (size_t cell = 0; cell < ww_grid_cells(coast); cell++) {
        if (ww_from_edge(edge, ww_cell_uv(coast, cell)) <= ww_max(depth, least)) {
            cells++;
            land += coast->values[cell] > 0;
        }
    }
    return (double)land / cells;
}

static void an_island_is_one_mainland_within_its_borders(void **state) {
    (void)state;
    int whole = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const ww_design design = design_of(WW_SHAPE_ISLAND, seed, 0.36F);
        const ww_grid coast = coast_of(&design);
        const float mainland = ww_count_landmasses(&coast, &arena).largest_share;
        whole += mainland > 0.7F;
        assert_below(mainland, 1);
        assert_within(land_near(&coast, WW_EDGE_NORTH, 1), 0.36, 0.015);
        assert_within(land_near(&coast, design.request.edge, 0.04F), 0, 0);
    }
    assert_in_range(whole, SEEDS - 1, SEEDS);
}

static void an_arm_is_one_mainland_over_half_of_its_edge(void **state) {
    (void)state;
    int whole = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const ww_design design = design_of(WW_SHAPE_ARM, seed, 0.42F);
        const ww_grid coast = coast_of(&design);
        whole += ww_count_landmasses(&coast, &arena).largest_share > 0.7F;
        assert_above(land_near(&coast, design.request.edge, 0), 0.5);
        assert_within(land_near(&coast, (design.request.edge + 2) % 4, 0.04F), 0, 0);
    }
    assert_in_range(whole, SEEDS - 1, SEEDS);
}

static void each_border_has_its_own_width(void **state) {
    (void)state;
    ww_design design = design_of(WW_SHAPE_ISLAND, 1, 0.3F);
    design.request.borders[0] = 0.25;
    design.request.borders[1] = 0;
    const ww_grid coast = coast_of(&design);
    assert_within(land_near(&coast, WW_EDGE_WEST, 0.25F) + land_near(&coast, WW_EDGE_EAST, 0.25F),
                  0, 0);
    assert_above(land_near(&coast, WW_EDGE_NORTH, 0.2F), 0.05);
    assert_above(land_near(&coast, WW_EDGE_SOUTH, 0.2F), 0.05);
}

static void a_planet_has_continents_and_neither_seam_nor_polar_land(void **state) {
    (void)state;
    for (int seed = 1; seed <= 2; seed++) {
        const ww_design design = design_of(WW_SHAPE_PLANET, seed, 0.3F);
        const ww_grid coast = coast_of(&design);
        assert_in_range(ww_count_landmasses(&coast, &arena).continents, 3, 8);
        assert_within(land_near(&coast, WW_EDGE_NORTH, 0.03F) +
                          land_near(&coast, WW_EDGE_SOUTH, 0.03F),
                      0, 0);
        // The planet is turned once it is made, so a seam could lie on any meridian.
        double step_before = INFINITY;
        for (int column = 1; column <= coast.width; column++) {
            double step = 0;
            for (int row = 0; row < coast.height; row++) {
                const float *line = ww_grid_row(&coast, row);
                step += fabsf(line[ww_grid_column(&coast, column)] -
                              line[ww_grid_column(&coast, column - 1)]);
            }
            assert_below(step, 2 * step_before);
            step_before = step;
        }
    }
}

static void an_archipelago_has_no_mainland(void **state) {
    (void)state;
    for (int seed = 1; seed <= 4; seed++) {
        const ww_design design = design_of(WW_SHAPE_ARCHIPELAGO, seed, 0.19F);
        const ww_grid coast = coast_of(&design);
        const ww_landmasses found = ww_count_landmasses(&coast, &arena);
        assert_below(found.largest_share, 0.45);
        assert_above(found.continents, 3);
        assert_within(land_near(&coast, WW_EDGE_NORTH, 1), 0.19, 0.015);
    }
}

static void seeds_share_little_of_their_land(void **state) {
    (void)state;
    g_autofree float *last = NULL;
    double both = 0;
    double either = 0;
    for (int seed = 1; seed <= 8; seed++) {
        const ww_design design = design_of(WW_SHAPE_ISLAND, seed, 0.36F);
        const ww_grid coast = coast_of(&design);
        for (size_t cell = 0; last && cell < ww_grid_cells(&coast); cell++) {
            both += last[cell] > 0 && coast.values[cell] > 0;
            either += last[cell] > 0 || coast.values[cell] > 0;
        }
        g_free(last);
        last = g_memdup2(coast.values, ww_grid_cells(&coast) * sizeof *last);
    }
    assert_below(both / either, 0.48); // bent ellipses share 0.52
}

static ww_status try_island(int width_px, ww_terrain *terrain) {
    ww_land_request request = ww_default_land_request();
    request.width_px = width_px;
    ww_options options = ww_default_options();
    ww_notes notes = {0};
    return ww_generate(&request, &options.terrain, terrain, &arena, &notes, &progress, &error);
}

static void a_seed_gives_the_same_land_at_any_width_on_any_threads(void **state) {
    (void)state;
    ww_terrain small;
    ww_terrain large;
    const int threads = omp_get_max_threads();
    omp_set_num_threads(3);
    assert_int_equal(try_island(150, &small), WW_OK);
    omp_set_num_threads(1);
    assert_int_equal(try_island(450, &large), WW_OK);
    omp_set_num_threads(threads);
    assert_memory_equal(&small.bounds, &large.bounds, sizeof small.bounds);
    double apart_m = 0;
    double height_m = 0;
    for (int pixel = 0; pixel < small.width * small.height; pixel++) {
        const int same =
            (3 * (pixel / small.width) + 1) * large.width + 3 * (pixel % small.width) + 1;
        assert_int_equal(small.land[pixel], large.land[same]);
        if (small.land[pixel]) {
            apart_m += fabsf(small.elevation_m[pixel] - large.elevation_m[same]);
            height_m += small.elevation_m[pixel];
        }
    }
    assert_below(apart_m, 0.2 * height_m);
}

static void new_land_has_lakes(void **state) {
    (void)state;
    ww_terrain land;
    assert_int_equal(try_island(450, &land), WW_OK);
    ww_world *world = ww_world_create();
    const ww_heightmap map = {land.width, land.height, land.elevation_m, true, true, land.bounds};
    assert_int_equal(ww_world_set_map(world, &map, NULL), WW_OK);
    ww_change(world, "hexes=40");
    const ww_grid grid = ww_terrain_grid(&land);
    int lake_px = 0;
    for (int pixel = 0; pixel < land.width * land.height; pixel += 5) {
        const ww_lat_lon at = ww_grid_place(&grid, pixel % land.width, pixel / land.width);
        lake_px += 5 * (land.land[pixel] &&
                        strcmp(ww_at(world, at.lat_deg, at.lon_deg).biome, "lake") == 0);
    }
    ww_world_destroy(world);
    assert_in_range(lake_px, 100, 1500);
}

static bool refuse(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static void it_can_be_cancelled_and_refuses_sizes_past_its_limits(void **state) {
    (void)state;
    ww_terrain terrain;
    assert_refused(try_island(10, &terrain), &error, WW_BAD_OPTION, "at least 16");
    assert_refused(try_island(32767, &terrain), &error, WW_BAD_OPTION, "million pixels");
    progress.watcher = refuse;
    const ww_status status = try_island(100, &terrain);
    progress.watcher = NULL;
    assert_int_equal(status, WW_CANCELLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_island_is_one_mainland_within_its_borders),
        cmocka_unit_test(an_arm_is_one_mainland_over_half_of_its_edge),
        cmocka_unit_test(each_border_has_its_own_width),
        cmocka_unit_test(a_planet_has_continents_and_neither_seam_nor_polar_land),
        cmocka_unit_test(a_seed_gives_the_same_land_at_any_width_on_any_threads),
        cmocka_unit_test(an_archipelago_has_no_mainland),
        cmocka_unit_test(seeds_share_little_of_their_land),
        cmocka_unit_test(new_land_has_lakes),
        cmocka_unit_test(it_can_be_cancelled_and_refuses_sizes_past_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
