// Sampling, resampling and noise, on grids whose right answer is known.
#include "grid/grid.h"
#include "support/checks.h"

static const ww_bounds GLOBE = {-90, 90, -180, 180};
static const ww_bounds TROPICS = {-10, 10, 0, 20};

// 3 for each cell eastward and 5 southward, from 0 at the corner.
static ww_grid ramp(ww_arena *arena, int width, int height, ww_bounds bounds) {
    const ww_grid grid = ww_grid_new(arena, width, height, bounds);
    for (int cell = 0; cell < width * height; cell++) {
        const int row = cell / width;
        grid.values[cell] = 3 * ((float)(cell % width) + 0.5F) + 5 * ((float)row + 0.5F);
    }
    return grid;
}

static float cubic_at(const ww_grid *grid, double x, double y) {
    const ww_taps taps = ww_taps_at(grid, (ww_point){x, y});
    return ww_sample_cubic(grid, &taps);
}

static double by_corners(const ww_grid *grid, double x, double y, double snap) {
    const ww_corners corners = ww_corners_at(grid, (ww_point){x, y}, snap);
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += corners.weights[i] * grid->values[corners.cells[i]];
    }
    return sum;
}

static void a_cell_and_its_place_lead_to_each_other(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid grid = ramp(&arena, 10, 4, (ww_bounds){10, 30, 170, 200});
    const ww_lat_lon place = ww_grid_place(&grid, 9, 0);
    assert_within(place.lat_deg, 27.5, 1e-12);
    assert_within(place.lon_deg, 198.5, 1e-12);
    const ww_point at = ww_grid_point(&grid, (ww_lat_lon){27.5, 198.5 - 360});
    assert_within(at.x, 9.5, 1e-12);
    assert_within(at.y, 0.5, 1e-12);
    assert_within(ww_grid_range(&grid).low, 4, 0);
    assert_within(ww_grid_range(&grid).high, 46, 0);
    assert_within(ww_grid_mean(&grid), 25, 1e-6);
    ww_arena_free(&arena);
}

static void every_sampler_follows_a_ramp(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid grid = ramp(&arena, 12, 9, TROPICS);
    for (int i = 0; i < 30; i++) {
        const float x = 1.5F + 0.29F * (float)i;
        const float y = 7.4F - 0.19F * (float)i;
        const float expected = 3 * x + 5 * y;
        assert_within(ww_sample_bilinear(&grid, x, y), expected, 1e-4);
        assert_within(ww_sample_uv(&grid, (ww_uv){x / 12, y / 9}), expected, 1e-4);
        assert_within(by_corners(&grid, x, y, 0), expected, 1e-4);
        assert_within(cubic_at(&grid, x, y), expected, 1e-4);
        const ww_taps taps = ww_taps_at(&grid, (ww_point){x, y});
        float both[2];
        ww_sample_cubics((const ww_grid *[]){&grid, &grid}, 2, &taps, both);
        assert_within(both[1], expected, 1e-4);
        const ww_cubic spline = ww_b_spline(taps.across_share);
        assert_within(spline.of[0] + spline.of[1] + spline.of[2] + spline.of[3], 1, 1e-6);
        assert_within(spline.of[2] + 2 * spline.of[3] - spline.of[0], taps.across_share, 1e-6);
    }
    assert_within(by_corners(&grid, 2.5 - 1e-7, 3.5 + 1e-7, 1e-6), 25, 0);
    ww_arena_free(&arena);
}

static void samples_stop_at_an_edge_or_come_round(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid flat = ramp(&arena, 4, 2, TROPICS);
    const ww_grid round = ramp(&arena, 4, 2, GLOBE);
    assert_within(ww_sample_bilinear(&flat, -7, -7), 4, 0);
    assert_within(by_corners(&flat, 0, -7, 0), 4, 0);
    assert_within(ww_grid_value(&flat, 9, 9), 18, 0);
    assert_within(ww_sample_bilinear(&round, 0, -7), 8.5, 0);
    assert_within(by_corners(&round, 4, 0, 0), 8.5, 0);
    assert_within(cubic_at(&round, 0, 0.5), 8.5, 1e-5);
    assert_within(ww_grid_value(&round, -1, 0), 13, 0);
    ww_arena_free(&arena);
}

static void undershoot_is_limited_only_beside_a_cliff(void **state) {
    (void)state;
    const ww_grid grid = {8, 1, .values = (float[]){-9, -9, 0, 0, 0, 900, 900, 900}};
    const ww_taps foot = ww_taps_at(&grid, (ww_point){4, 0.5});
    assert_true(ww_sample_cubic(&grid, &foot) < -10);
    assert_within(ww_limit_undershoot(&grid, &foot, ww_sample_cubic(&grid, &foot)), 0, 0);
    const ww_taps hollow = ww_taps_at(&grid, (ww_point){2, 0.5});
    assert_within(ww_limit_undershoot(&grid, &hollow, -4.5F), -4.5, 0);
}

static void assert_runs_match_points(const ww_grid *grid) {
    const int width_px = 400;
    const int height_px = 20;
    for (int pixel = 0; pixel < width_px * height_px; pixel += 7) {
        const int column = pixel % width_px;
        const ww_run run = {column - column % WW_RUN_PX, pixel / width_px, width_px, height_px};
        const ww_taps taps =
            ww_taps_at(grid, (ww_point){(column + 0.5) * grid->width / width_px,
                                        (run.row + 0.5) * grid->height / height_px});
        const float expected = ww_sample_cubic(grid, &taps);
        float values[WW_RUN_PX];
        ww_grid_run(grid, &run, values);
        assert_within(values[column % WW_RUN_PX], expected, 1e-4);
        ww_run_taps run_taps;
        ww_find_run_taps(&run_taps, grid, &run);
        ww_sample_run_limited(grid, &run_taps, values);
        assert_true(values[column % WW_RUN_PX] >= expected - 1e-4);
    }
}

static void a_run_reads_a_grid_as_single_points_do(void **state) {
    (void)state;
    const int widths[] = {1, 3, 150, 400, 930, 1600};
    for (int i = 0; i < 24; i++) {
        ww_arena arena = {0};
        const ww_grid grid =
            ww_grid_new(&arena, widths[i / 4], i & 2 ? 20 : 7, i & 1 ? TROPICS : GLOBE);
        for (size_t cell = 0; cell < ww_grid_cells(&grid); cell++) {
            grid.values[cell] = sinf((float)cell);
        }
        assert_runs_match_points(&grid);
        ww_arena_free(&arena);
    }
}

static void a_run_gives_the_slope_of_a_ramp(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid grid = ramp(&arena, 200, 10, TROPICS);
    for (int zoom = 1; zoom <= 3; zoom += 2) {
        ww_run_taps taps;
        float slopes[WW_RUN_PX];
        ww_find_run_taps(&taps, &grid, &(ww_run){WW_RUN_PX, 4 * zoom, 200 * zoom, 10 * zoom});
        ww_sample_run_slope(&grid, &taps, slopes);
        assert_within(slopes[17], hypot(3, 5), 1e-3);
    }
    ww_arena_free(&arena);
}

static void downsampling_averages_values_or_a_mask(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid fine = ramp(&arena, 6, 4, TROPICS);
    const ww_grid two = ww_grid_new(&arena, 2, 1, TROPICS);
    ww_downsample(&two, &fine);
    assert_within(two.values[1], 3 * 4.5 + 5 * 2, 1e-5);
    ww_downsample(&two, &(ww_grid){4, 2, .classes = (uint8_t[]){1, 1, 0, 0, 1, 0, 0, 1}});
    assert_within(two.values[0], 0.75, 0);
    assert_within(two.values[1], 0.25, 0);
    ww_downsample(&fine, &two);
    assert_within(ww_grid_value(&fine, 2, 3), 0.75, 0);
    assert_within(ww_grid_value(&fine, 3, 0), 0.25, 0);
    ww_arena_free(&arena);
}

static void resampling_keeps_a_ramp_at_any_size(void **state) {
    (void)state;
    const int sizes[] = {10, 20, 40, 53, 130};
    for (int i = 0; i < 10; i++) {
        ww_arena arena = {0};
        const int size = sizes[i / 2];
        const ww_grid from = ramp(&arena, 40, 40, TROPICS);
        const ww_grid to = ww_grid_new(&arena, size, size, TROPICS);
        const ww_resampling job = {
            &from, {to}, .kernel = i % 2 ? WW_KERNEL_TENT : WW_KERNEL_MITCHELL};
        assert_int_equal(ww_grid_resample(&job, NULL), WW_OK);
        for (int at = size / 8; at < size - size / 8; at++) {
            assert_within(ww_grid_value(&to, at, at), 8 * (at + 0.5) * 40 / size, 1e-3);
        }
        assert_true(ww_grid_range(&to).low > 3 && ww_grid_range(&to).high < 317);
        ww_arena_free(&arena);
    }
}

// Stripes one cell wide in the first channel, and the number of the row in the third.
static void blend_stripes(const void *width, ww_row_weights rows,
                          float *const lines[WW_MOST_CHANNELS]) {
    for (int i = 0; i < rows.count; i++) {
        for (int column = 0; column < *(const int *)width; column++) {
            lines[0][column] += rows.of[i] * (float)(column % 2);
            lines[2][column] += rows.of[i] * (float)(rows.first + i);
        }
    }
}

static bool refuse(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static void a_tent_averages_fine_detail_out_of_each_channel(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid from = {.width = 100, .height = 100};
    ww_resampling job = {&from, .kernel = WW_KERNEL_TENT, .blend = blend_stripes,
                         .source = &from.width};
    job.to[0] = ww_grid_new(&arena, 13, 10, TROPICS);
    job.to[2] = ww_grid_like(&arena, &job.to[0]);
    assert_int_equal(ww_grid_resample(&job, NULL), WW_OK);
    assert_within(ww_grid_range(&job.to[0]).low, 0.5, 0.03);
    assert_within(ww_grid_range(&job.to[0]).high, 0.5, 0.03);
    assert_within(ww_grid_value(&job.to[2], 5, 4), 44.5, 1e-3);
    job.progress = &(ww_progress){.watcher = refuse};
    assert_int_equal(ww_grid_resample(&job, NULL), WW_CANCELLED);
    ww_arena_free(&arena);
}

static void enlarging_a_globe_leaves_no_seam(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid from = {4, 1, GLOBE, true, .values = (float[]){8, 0, 0, 0}};
    const ww_grid to = ww_grid_new(&arena, 16, 1, GLOBE);
    assert_int_equal(
        ww_grid_resample(&(ww_resampling){&from, {to}, .kernel = WW_KERNEL_MITCHELL}, NULL), WW_OK);
    assert_true(to.values[15] > 2);
    assert_within(to.values[15], to.values[4], 1e-6);
    ww_arena_free(&arena);
}

static void noise_is_seamless_and_the_same_at_any_size(void **state) {
    (void)state;
    const ww_grid small = {64, 32, GLOBE, .wraps = true};
    const ww_grid large = {512, 256, GLOBE, .wraps = true};
    double squares = 0;
    for (int i = 0; i < 200; i++) {
        const ww_uv at = {(float)(i * 37 % 200) / 200, (float)i / 200};
        const float value = ww_grid_noise(&small, at, 7, 0.1F, 3);
        squares += value * value;
        assert_within(ww_grid_noise(&large, at, 7, 0.1F, 3), value, 1e-3);
        assert_within(ww_grid_noise(&small, (ww_uv){0, at.down}, 7, 0.1F, 3),
                      ww_grid_noise(&small, (ww_uv){1, at.down}, 7, 0.1F, 3), 1e-3);
    }
    assert_within(sqrt(squares / 200), 0.45, 0.2);
}

static void a_filled_grid_has_each_cells_own_noise(void **state) {
    (void)state;
    float values[101 * 7];
    for (int wraps = 0; wraps < 2; wraps++) {
        const ww_grid grid = {101, 7, GLOBE, wraps, .values = values};
        ww_fill_with_noise(&grid, 7, 0.3F, 3, 2);
        for (size_t cell = 0; cell < ww_grid_cells(&grid); cell++) {
            assert_within(values[cell],
                          2 * ww_grid_noise(&grid, ww_cell_uv(&grid, cell), 7, 0.3F, 3), 0);
        }
    }
}

static void octaves_add_up_to_the_sum(void **state) {
    (void)state;
    ww_fbm whole = {
        3, 2, .amplitude = 1, .gain = 0.5F, .lacunarity = 2, .point = {0.3F, 0.1F, 0.7F}};
    ww_fbm stepped = whole;
    ww_fbm second = {4, 1, .amplitude = 0.5F, .point = {0.6F, 0.2F, 1.4F}};
    const float first = ww_fbm_next(&stepped);
    assert_true(first != 0);
    assert_within(ww_fbm_sum(&whole), first + ww_fbm_sum(&second), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_and_its_place_lead_to_each_other),
        cmocka_unit_test(every_sampler_follows_a_ramp),
        cmocka_unit_test(samples_stop_at_an_edge_or_come_round),
        cmocka_unit_test(undershoot_is_limited_only_beside_a_cliff),
        cmocka_unit_test(a_run_reads_a_grid_as_single_points_do),
        cmocka_unit_test(a_run_gives_the_slope_of_a_ramp),
        cmocka_unit_test(downsampling_averages_values_or_a_mask),
        cmocka_unit_test(resampling_keeps_a_ramp_at_any_size),
        cmocka_unit_test(a_tent_averages_fine_detail_out_of_each_channel),
        cmocka_unit_test(enlarging_a_globe_leaves_no_seam),
        cmocka_unit_test(noise_is_seamless_and_the_same_at_any_size),
        cmocka_unit_test(a_filled_grid_has_each_cells_own_noise),
        cmocka_unit_test(octaves_add_up_to_the_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
