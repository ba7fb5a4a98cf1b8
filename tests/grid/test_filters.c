// Blurs and distances, against their definitions.
#include "base/noise.h"
#include "grid/grid.h"
#include "support/checks.h"

static const ww_bounds NOWHERE = {0};
static const ww_bounds EQUATOR = {-1, 1, -180, 180};

static void a_box_blur_is_the_mean_of_a_square(void **state) {
    (void)state;
    const int widths[] = {1, 4, 37, 2500};
    for (int i = 0; i < 8; i++) {
        ww_arena arena = {0};
        const int width = widths[i / 2];
        const ww_grid from = ww_grid_new(&arena, width, 6, i % 2 ? EQUATOR : NOWHERE);
        const ww_grid to = ww_grid_like(&arena, &from);
        const ww_grid scratch = ww_grid_like(&arena, &from);
        for (int cell = 0; cell < 6 * width; cell++) {
            from.values[cell] = ww_random(1, (uint32_t)cell);
        }
        ww_grid_copy(&to, &from);
        ww_box_blur(&to, &to, 2, &scratch);
        for (int cell = 0; cell < 6 * width; cell++) {
            double sum = 0;
            for (int tap = 0; tap < 25; tap++) {
                sum += ww_grid_value(&from, cell % width + tap % 5 - 2, cell / width + tap / 5 - 2);
            }
            assert_within(to.values[cell], sum / 25, 1e-6);
        }
        ww_arena_free(&arena);
    }
}

static void a_gaussian_blur_keeps_the_sum_and_has_its_variance(void **state) {
    (void)state;
    for (int wraps = 0; wraps < 2; wraps++) {
        ww_arena arena = {0};
        const ww_grid spike = ww_grid_new(&arena, 100, 100, wraps ? EQUATOR : NOWHERE);
        const int middle = wraps ? 0 : 50;
        ww_grid_row(&spike, 50)[middle] = 1;
        const ww_grid soft = ww_blurred(&arena, &spike, 0.04F);
        double across = 0;
        double down = 0;
        for (int y = -50; y < 50; y++) {
            for (int x = -50; x < 50; x++) {
                across += (double)x * x * ww_grid_value(&soft, middle + x, 50 + y);
                down += (double)y * y * ww_grid_value(&soft, middle + x, 50 + y);
            }
        }
        assert_within(ww_grid_mean(&soft), 1e-4, 1e-8);
        assert_within(across, 16, 0.01);
        assert_within(down, 16, 0.01);
        ww_arena_free(&arena);
    }
}

static void a_gaussian_blur_does_not_cross_class_0(void **state) {
    (void)state;
    for (int upright = 0; upright < 2; upright++) {
        const ww_grid grid = {upright ? 1 : 5, upright ? 5 : 1,
                              .values = (float[]){0, 10, -500, 7, 7},
                              .classes = (uint8_t[]){1, 1, 0, 1, 1}};
        ww_gaussian_blur(&grid, 9, 2);
        assert_true(grid.values[0] > 1 && grid.values[1] < 9 && grid.values[1] > grid.values[0]);
        assert_within(grid.values[2], -500, 0);
        assert_within(grid.values[3], 7, 0);
    }
}

static ww_grid distance_from(ww_arena *arena, ww_bounds bounds, int column, float cell_size,
                             ww_chamfer steps) {
    const ww_grid grid = ww_grid_new(arena, 41, 41, bounds);
    for (size_t cell = 0; cell < ww_grid_cells(&grid); cell++) {
        grid.values[cell] = 1e4F;
    }
    ww_grid_row(&grid, 20)[column] = 0;
    ww_distance_transform(&grid, cell_size, steps);
    return grid;
}

static void each_chamfer_is_as_round_as_its_steps_allow(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid near = distance_from(&arena, NOWHERE, 20, 1, WW_CHAMFER_3X3);
    const ww_grid whole = distance_from(&arena, NOWHERE, 20, 5, WW_CHAMFER_5_7);
    const ww_grid far = distance_from(&arena, NOWHERE, 20, 2, WW_CHAMFER_7X7);
    const ww_grid round = distance_from(&arena, EQUATOR, 1, 1, WW_CHAMFER_3X3);
    for (int y = -20; y <= 20; y++) {
        for (int x = -20; x <= 20; x++) {
            const double diagonal = fmin(fabs((double)x), fabs((double)y));
            const double straight = fmax(fabs((double)x), fabs((double)y)) - diagonal;
            const double expected = straight + sqrt(2) * diagonal;
            assert_within(ww_grid_value(&near, 20 + x, 20 + y), expected, 1e-4);
            assert_within(ww_grid_value(&round, 1 + x, 20 + y), expected, 1e-2);
            assert_within(ww_grid_value(&whole, 20 + x, 20 + y), 5 * straight + 7 * diagonal, 0);
            assert_within(ww_grid_value(&far, 20 + x, 20 + y), 2 * hypot(x, y), 0.03 * hypot(x, y));
        }
    }
    ww_arena_free(&arena);
}

static void cells_narrow_toward_the_poles(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid arctic =
        distance_from(&arena, (ww_bounds){70, 90, -180, 180}, 20, 1, WW_CHAMFER_3X3);
    assert_within(ww_grid_value(&arctic, 30, 20), 5, 1e-5);
    assert_within(ww_grid_value(&arctic, 20, 30), 10, 1e-5);
    ww_arena_free(&arena);
}

static void a_signed_distance_starts_between_the_cells(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid grid = {5, 1, .values = (float[]){-80, -3, 1, 50, 2}};
    const ww_grid distance = ww_signed_distance(&arena, &grid);
    for (int column = 0; column < 5; column++) {
        assert_within(distance.values[column], column - 1.75, 1e-6);
    }
    ww_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_blur_is_the_mean_of_a_square),
        cmocka_unit_test(a_gaussian_blur_keeps_the_sum_and_has_its_variance),
        cmocka_unit_test(a_gaussian_blur_does_not_cross_class_0),
        cmocka_unit_test(each_chamfer_is_as_round_as_its_steps_allow),
        cmocka_unit_test(cells_narrow_toward_the_poles),
        cmocka_unit_test(a_signed_distance_starts_between_the_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
