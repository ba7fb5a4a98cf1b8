#include <ogr_api.h>

#include "formats/encode/encode.h"
#include "support/checks.h"

enum {
    COLUMNS = 14,
    ROWS = 9
};

typedef struct patches {
    const uint8_t *classes;
    double seam;
    OGRGeometryH all;
    double area;
    int centres;
} patches;

static OGRGeometryH polygon_of(const GPtrArray *rings) {
    OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
    for (guint index = 0; index < rings->len; index++) {
        const GArray *points = rings->pdata[index];
        OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
        for (guint i = 0; i < points->len; i++) {
            const ww_point at = g_array_index(points, ww_point, i);
            OGR_G_AddPoint_2D(ring, at.x, at.y);
        }
        OGR_G_AddGeometryDirectly(polygon, ring);
    }
    return polygon;
}

static void check_patch(void *context, int value, const GPtrArray *rings) {
    OGRGeometryH polygon = polygon_of(rings);
    patches *seen = context;
    OGREnvelope extent;
    OGR_G_GetEnvelope(polygon, &extent);
    assert_true(OGR_G_IsValid(polygon));
    assert_true(extent.MaxX <= seen->seam || extent.MinX >= seen->seam);
    seen->area += OGR_G_Area(polygon);
    OGR_G_AddGeometry(seen->all, polygon);
    OGRGeometryH centre = OGR_G_CreateGeometry(wkbPoint);
    for (int row = (int)extent.MinY; row < extent.MaxY; row++) {
        for (int column = (int)extent.MinX; column < extent.MaxX; column++) {
            OGR_G_SetPoint_2D(centre, 0, column + 0.501, row + 0.5); // clear of any seam
            if (OGR_G_Contains(polygon, centre)) {
                assert_int_equal(seen->classes[row * COLUMNS + column], value);
                seen->centres++;
            }
        }
    }
    OGR_G_DestroyGeometry(centre);
    OGR_G_DestroyGeometry(polygon);
}

// Noise holds every way in which cells can meet.
static void patches_of_noise_are_valid_and_tile_the_map(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 84; round++) {
        uint8_t classes[COLUMNS * ROWS];
        for (int i = 0; i < COLUMNS * ROWS; i++) {
            // In every other round the first class is the commonest, so that it has holes.
            const int drawn = g_rand_int_range(random, 1 - round % 2 * 3, 3 + round % 3);
            classes[i] = (uint8_t)MAX(1, drawn);
        }
        const ww_grid grid = {COLUMNS, ROWS, .classes = classes};
        // On a cell's side or its centre, the seam passes through points of the outlines.
        const double fractions[] = {0, 0, 0.5, 0.5, 0.125, 0.25, 0.875};
        patches seen = {classes, round % 13 + fractions[round % 7],
                        .all = OGR_G_CreateGeometry(wkbMultiPolygon)};
        assert_int_equal(
            ww_visit_polygons(&grid, seen.seam, &(ww_progress){0}, check_patch, &seen, NULL),
            WW_OK);
        OGRGeometryH joined = OGR_G_UnionCascaded(seen.all);
        assert_within(seen.area, COLUMNS * ROWS, 1e-9);
        assert_within(OGR_G_Area(joined), COLUMNS * ROWS, 1e-9);
        assert_int_equal(seen.centres, COLUMNS * ROWS);
        OGR_G_DestroyGeometry(joined);
        OGR_G_DestroyGeometry(seen.all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_of_noise_are_valid_and_tile_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
