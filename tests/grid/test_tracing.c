// Flood fills, patches, outlines and contours.
#include "base/noise.h"
#include "grid/grid.h"
#include "support/checks.h"

// A digit for each cell's class.
static ww_grid drawn(ww_arena *arena, int width, const char *digits) {
    const int cells = (int)strlen(digits);
    const ww_grid grid = {width, cells / width, .classes = WW_NEW(arena, uint8_t, cells)};
    for (int cell = 0; cell < cells; cell++) {
        grid.classes[cell] = (uint8_t)(digits[cell] - '0');
    }
    return grid;
}

static int count_patches(ww_patches *patches, const ww_grid *grid) {
    int count = 0;
    for (ww_restart_patches(patches, grid); ww_next_patch(patches);) {
        count++;
    }
    return count;
}

static void patches_join_by_sides_corners_or_the_seam(void **state) {
    (void)state;
    ww_arena arena = {0};
    ww_grid grid = drawn(&arena, 5,
                         "10001"
                         "01200"
                         "00000");
    ww_patches patches = ww_patches_of(&arena, &grid);
    for (int i = 0; i < 4; i++) {
        assert_true(ww_next_patch(&patches));
        assert_int_equal(patches.count, 1);
        assert_int_equal(ww_patch_reaches_edge(&patches), i < 2);
    }
    assert_false(ww_next_patch(&patches));
    patches.by_corners = true;
    assert_int_equal(count_patches(&patches, &grid), 3);
    grid.wraps = true;
    assert_int_equal(count_patches(&patches, &grid), 2);
    ww_arena_free(&arena);
}

static inline bool counts_steps(void *context, int from, int to) {
    uint8_t *steps = context;
    const bool open = steps[to] == 0;
    steps[to] = open ? (uint8_t)(steps[from] + 1) : steps[to];
    return open;
}

static void a_flood_goes_round_a_wall_for_its_number_of_steps(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid grid = drawn(&arena, 4,
                               "1900"
                               "0900"
                               "0000");
    ww_flood flood = {(int[12]){0}, 1};
    ww_flood_fill(&flood, &grid, WW_4_CONNECTED, 5, counts_steps, grid.classes);
    assert_int_equal(flood.count, 7);
    assert_memory_equal(grid.classes,
                        drawn(&arena, 4,
                              "1900"
                              "2960"
                              "3456")
                            .classes,
                        12);
    ww_arena_free(&arena);
}

enum {
    MOST_POINTS = 4096
};

typedef struct rings {
    int count, point_count;
    double area, first_area;
    bool touch_themselves;
    ww_point *points; // of all of them
} rings;

static void add_ring(void *context, const ww_point *points, int count) {
    rings *found = context;
    assert_memory_equal(&points[0], &points[count - 1], sizeof *points);
    for (int i = 1; i < count; i++) {
        found->area += (points[i - 1].x * points[i].y - points[i].x * points[i - 1].y) / 2;
        for (int other = 1; other < i; other++) {
            found->touch_themselves |=
                points[other].x == points[i].x && points[other].y == points[i].y;
        }
        assert_true(found->point_count < MOST_POINTS);
        found->points[found->point_count++] = points[i];
    }
    found->first_area = found->count++ == 0 ? found->area : found->first_area;
}

static rings trace_mask(ww_arena *arena, int width, const char *digits) {
    const ww_grid grid = drawn(arena, width, digits);
    ww_outlines outlines = ww_outlines_of(arena, &grid);
    rings found = {.points = WW_NEW(arena, ww_point, MOST_POINTS)};
    ww_trace_mask(&outlines, add_ring, &found);
    return found;
}

static void a_mask_is_cut_at_its_corners_but_square_on_the_edge(void **state) {
    (void)state;
    ww_arena arena = {0};
    const rings diamond = trace_mask(&arena, 3,
                                     "000"
                                     "070"
                                     "000");
    assert_int_equal(diamond.point_count, 4);
    assert_within(diamond.area, 0.5, 0);
    const rings frame = trace_mask(&arena, 3,
                                   "123"
                                   "405"
                                   "678");
    assert_int_equal(frame.count, 2);
    assert_within(frame.first_area, 9, 0);
    assert_within(frame.area, 8.5, 0);
    assert_int_equal(trace_mask(&arena, 2,
                                "10"
                                "01")
                         .count,
                     2);
    assert_int_equal(trace_mask(&arena, 2,
                                "00"
                                "00")
                         .count,
                     0);
    ww_arena_free(&arena);
}

static void a_hole_that_touches_the_outside_is_a_ring_of_its_own(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid grid = drawn(&arena, 3,
                               "111"
                               "101"
                               "110");
    ww_patches patches = ww_patches_of(&arena, &grid);
    ww_outlines outlines = ww_outlines_of(&arena, &grid);
    rings found = {.points = WW_NEW(&arena, ww_point, MOST_POINTS)};
    assert_true(ww_next_patch(&patches));
    ww_trace_patch(&outlines, &patches, add_ring, &found);
    assert_int_equal(found.count, 2);
    assert_true(found.first_area > found.area && !found.touch_themselves);
    ww_arena_free(&arena);
}

static void assert_points_are_shared(const rings *found, const ww_grid *grid) {
    for (int i = 0; i < found->point_count; i++) {
        const ww_point at = found->points[i];
        int sharers = 0;
        for (int other = 0; other < found->point_count; other++) {
            sharers += found->points[other].x == at.x && found->points[other].y == at.y;
        }
        assert_true(sharers > 1 || fmod(at.x, grid->width) == 0 || fmod(at.y, grid->height) == 0);
    }
}

static void the_patches_of_any_grid_tile_it(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 40; seed++) {
        ww_arena arena = {0};
        const ww_grid grid = {17, 11, .classes = WW_NEW(&arena, uint8_t, 17 * 11)};
        for (uint32_t cell = 0; cell < 17 * 11; cell++) {
            grid.classes[cell] = (uint8_t)(1 + ww_random(seed, cell) * (1.2 + 0.05 * seed));
        }
        ww_patches patches = ww_patches_of(&arena, &grid);
        ww_outlines outlines = ww_outlines_of(&arena, &grid);
        rings found = {.points = WW_NEW(&arena, ww_point, MOST_POINTS)};
        while (ww_next_patch(&patches)) {
            const double before = found.area;
            found.count = 0;
            ww_trace_patch(&outlines, &patches, add_ring, &found);
            assert_true(found.area > before && found.first_area >= found.area);
        }
        assert_within(found.area, 17 * 11, 0);
        assert_false(found.touch_themselves);
        assert_points_are_shared(&found, &grid);
        ww_arena_free(&arena);
    }
}

static void check_circle(void *count, const ww_point *points, int length) {
    ++*(int *)count;
    assert_within(hypot(points[0].x - points[length - 1].x, points[0].y - points[length - 1].y), 0,
                  1e-4);
    for (int index = 0; index < length; index++) {
        assert_within(hypot(points[index].x - 200, points[index].y - 200), 120, 0.5);
    }
}

static void count_line(void *count, const ww_point *points, int length) {
    (void)points;
    *(int *)count += length > 1;
}

static void contours_of_a_bowl_are_a_ring_or_four_corners(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_grid bowl = ww_grid_new(&arena, 40, 40, (ww_bounds){0});
    for (int row = 0; row < 40; row++) {
        for (int column = 0; column < 40; column++) {
            ww_grid_row(&bowl, row)[column] =
                10 * ww_length((float)column - 19.5F, (float)row - 19.5F);
        }
    }
    ww_contours contours;
    assert_true(ww_contours_begin(&contours, &arena, &bowl, (ww_point){400, 400}));
    int circles = 0;
    int corners = 0;
    ww_trace_contours(&contours, 120, check_circle, &circles);
    ww_trace_contours(&contours, 240, count_line, &corners);
    assert_int_equal(circles, 1);
    assert_int_equal(corners, 4);
    ww_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_join_by_sides_corners_or_the_seam),
        cmocka_unit_test(a_flood_goes_round_a_wall_for_its_number_of_steps),
        cmocka_unit_test(a_mask_is_cut_at_its_corners_but_square_on_the_edge),
        cmocka_unit_test(a_hole_that_touches_the_outside_is_a_ring_of_its_own),
        cmocka_unit_test(the_patches_of_any_grid_tile_it),
        cmocka_unit_test(contours_of_a_bowl_are_a_ring_or_four_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
