#include <cpl_error.h>
#include <glib.h>
#include <ogr_srs_api.h>

#include "base/maths.h"
#include "formats/formats.h"
#include "support/checks.h"
#include "support/files.h"

enum {
    WIDTH = 240,
    SEA = 40,
    LAND = 90,
    WHITE = 255,
    MARGIN = 17,
};

static const uint32_t green = 0xff00c000;

// Figures from gdaltransform, on a sphere of radius 1000.
typedef struct projection {
    const char *name, *definition;
    double half_width, half_height;
    double marked[2]; // 50N 120E
} projection;

static const projection projections[] = {
    {"mercator", "+proj=merc +R=1000", 3141.593, 3141.593, {2094.395, 1010.683}},
    {"robinson", "+proj=robin +R=1000", 2666.270, 1352.300, {1542.704, 835.181}},
    {"equal-earth", "+proj=eqearth +R=1000", 2706.630, 1317.363, {1488.420, 941.540}},
    {"winkel-tripel",
     "+proj=wintri +lat_1=50.4598 +R=1000",
     2570.796,
     1570.796,
     {1397.725, 939.344}},
};

typedef struct drawing {
    int width, height, margin;
    float greys[(WIDTH + 2 * MARGIN) * (WIDTH + 2 * MARGIN)];
} drawing;

static drawing drawn;

// Continents that keep away from 180 degrees and the poles.
static double landness(double lat_deg, double lon_deg) {
    return fmin(20 * sin(lon_deg / 17) * cos(lat_deg / 11 + 1) - 4,
                fmin(160 - fabs(lon_deg), 65 - fabs(lat_deg)));
}

static void draw_world(const projection *shape, float background, int margin) {
    const int rows = (int)round(WIDTH * shape->half_height / shape->half_width);
    drawn = (drawing){.width = WIDTH + 2 * margin, .height = rows + 2 * margin, .margin = margin};
    OGRSpatialReferenceH plane = OSRNewSpatialReference(NULL);
    assert_int_equal(OSRImportFromProj4(plane, shape->definition), OGRERR_NONE);
    OGRSpatialReferenceH degrees = OSRCloneGeogCS(plane);
    OSRSetAxisMappingStrategy(degrees, OAMS_TRADITIONAL_GIS_ORDER);
    OGRCoordinateTransformationH inverse = OCTNewCoordinateTransformation(plane, degrees);
    OGRCoordinateTransformationH forward = OCTNewCoordinateTransformation(degrees, plane);
    CPLPushErrorHandler(CPLQuietErrorHandler);
    for (int i = 0; i < drawn.width * drawn.height; i++) {
        const int row = i / drawn.width - margin;
        const double x = ((i % drawn.width - margin + 0.5) / WIDTH * 2 - 1) * shape->half_width;
        const double y = (1 - (row + 0.5) / rows * 2) * shape->half_height;
        double place[] = {x, y};
        bool inside = row >= 0 && row < rows && OCTTransform(inverse, 1, place, place + 1, NULL);
        double back[] = {place[0], place[1]};
        inside = inside && OCTTransform(forward, 1, back, back + 1, NULL) &&
                 hypot(back[0] - x, back[1] - y) < 1;
        drawn.greys[i] = !inside ? background : landness(place[1], place[0]) > 0 ? LAND : SEA;
    }
    CPLPopErrorHandler();
    OCTDestroyCoordinateTransformation(inverse);
    OCTDestroyCoordinateTransformation(forward);
    OSRDestroySpatialReference(degrees);
    OSRDestroySpatialReference(plane);
    ww_save_raster(ww_new_raster(drawn.width, drawn.height, 1, WW_RAW_FLOAT32, drawn.greys),
                   "map.tif");
}

static ww_status try_reading(ww_world *world, const char *settings, ww_error *error) {
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_world_set(world, word[0], word[1], NULL), WW_OK);
    }
    WW_TRY(ww_read_map(world, "map.tif", error));
    return ww_world_compute_to(world, WW_STAGE_TERRAIN, error);
}

static ww_world *read_world(const char *projection_name, const char *settings) {
    ww_world *world = ww_world_create();
    g_autofree char *all = g_strconcat("sea-level=40 input-projection=", projection_name,
                                       *settings ? " " : "", settings, NULL);
    ww_error error;
    if (try_reading(world, all, &error) != WW_OK) {
        fail_msg("%s", error.message);
    }
    return world;
}

static bool has_note(const ww_world *world, const char *words) {
    const ww_notes *notes = &world->source.notes;
    bool found = false;
    for (int i = 0; i < notes->count; i++) {
        found = found || strstr(notes->all[i].line, words);
    }
    return found;
}

static uint32_t *pixels_of(cairo_surface_t *picture) {
    return (uint32_t *)(void *)cairo_image_surface_get_data(picture);
}

static cairo_surface_t *land_overlay(const ww_world *world, ww_overlay_grid *grid) {
    const ww_terrain *view = ww_world_view(world);
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view->width, view->height);
    for (int i = 0; i < view->width * view->height; i++) {
        pixels_of(picture)[i] = view->land[i] ? green : 0;
    }
    assert_int_equal(ww_plan_overlay_grid(ww_world_scene(world), grid, NULL), WW_OK);
    assert_int_equal(ww_project_overlay(ww_world_scene(world), grid, true, &picture, NULL), WW_OK);
    return picture;
}

// The overlay must be that part of the drawing, to within a pixel in 2,000.
static void assert_overlay_fits(const ww_world *world, int left, int top) {
    ww_overlay_grid grid;
    cairo_surface_t *picture = land_overlay(world, &grid);
    int differing = 0;
    for (int i = 0; i < grid.width_px * grid.height_px; i++) {
        const float grey =
            drawn.greys[(top + i / grid.width_px) * drawn.width + left + i % grid.width_px];
        differing += pixels_of(picture)[i] != (grey == LAND ? green : 0);
    }
    cairo_surface_destroy(picture);
    assert_in_range(differing, 0, grid.width_px * grid.height_px / 2000);
}

static void assert_true_coast(const ww_world *world) {
    const ww_heightmap *map = &world->map.heightmap;
    const double clear_of_coast = 4;
    assert_bounds(map->bounds, (ww_bounds){-90, 90, -180, 180}, 0);
    for (int i = 0; i < map->width * map->height; i++) {
        const int row = i / map->width;
        const double inland = landness(90 - (row + 0.5) * 180 / map->height,
                                       (i % map->width + 0.5) * 360 / map->width - 180);
        assert_true(
            map->samples[i] == (inland > 0 ? LAND : SEA) ||
            (fabs(inland) < clear_of_coast && map->samples[i] == (inland > 0 ? SEA : LAND)));
    }
}

static void assert_round_trips(const ww_world *world) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const ww_bounds at = ww_world_map(world)->bounds;
    ww_source_locator locator = ww_open_source_locator(ww_world_scene(world));
    for (int i = 0; i < 300; i++) {
        const double lat_deg = g_rand_double_range(random, at.south_deg, at.north_deg);
        const double lon_deg = g_rand_double_range(random, at.west_deg, at.east_deg);
        double pixel[2];
        double back[2];
        assert_true(ww_locate_place(&locator, lat_deg, lon_deg, pixel));
        assert_true(ww_locate_pixel(&locator, pixel, &back[0], &back[1]));
        assert_within(back[0], lat_deg, 0.01);
        assert_within(back[1], lon_deg, 0.01);
    }
    ww_close_source_locator(&locator);
}

static void assert_marked_spot(const ww_world *world, const projection *shape) {
    const double rows = drawn.height - 2 * drawn.margin;
    double pixel[2];
    assert_true(ww_source_pixel_of(ww_world_scene(world), 50, 120, pixel));
    assert_within(pixel[0], drawn.margin + (1 + shape->marked[0] / shape->half_width) * WIDTH / 2,
                  0.1);
    assert_within(pixel[1], drawn.margin + (1 - shape->marked[1] / shape->half_height) * rows / 2,
                  0.1);
}

static void each_projection_gives_the_true_coast_and_an_overlay_that_fits(void **state) {
    (void)state;
    const float backgrounds[] = {WHITE, 0, NAN};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(projections); i++) {
        const projection *shape = &projections[i / 2];
        draw_world(shape, backgrounds[i % 3], i % 2 ? MARGIN : 0);
        ww_world *world = read_world(shape->name, "");
        ww_overlay_grid grid;
        assert_int_equal(ww_plan_overlay_grid(ww_world_scene(world), &grid, NULL), WW_OK);
        assert_true(grid.width_px == drawn.width && grid.height_px == drawn.height);
        assert_false(has_note(world, "warning"));
        assert_int_equal(has_note(world, "margin"), i % 2);
        assert_true_coast(world);
        assert_overlay_fits(world, 0, 0);
        assert_marked_spot(world, shape);
        assert_round_trips(world);
        double place[2];
        assert_int_equal(
            ww_source_place_of(ww_world_scene(world), (double[]){-1, 1}, place, place + 1), false);
        ww_world_destroy(world);
    }
}

static void a_drawn_border_leaves_no_rim_of_land(void **state) {
    (void)state;
    const int border_px = 3;
    draw_world(&projections[2], WHITE, 0);
    for (int row = 0; row < drawn.height; row++) {
        float *greys = drawn.greys + (size_t)row * WIDTH;
        int edge = 0;
        while (greys[edge] == WHITE) {
            edge++;
        }
        for (int column = edge; column < WIDTH / 2; column++) {
            greys[column] = greys[WIDTH - 1 - column] = column < edge + border_px ? LAND : SEA;
        }
    }
    ww_save_raster(ww_new_raster(WIDTH, drawn.height, 1, WW_RAW_UINT8, drawn.greys), "map.tif");
    ww_world *world = read_world("equal-earth", "");
    const ww_terrain *map = ww_world_map(world);
    assert_null(memchr(map->land, 1, (size_t)map->width * map->height));
    ww_world_destroy(world);
}

static void a_mercator_follows_its_shape_and_the_flags(void **state) {
    (void)state;
    static const float greys[60 * 30];
    ww_save_raster(ww_new_raster(60, 30, 1, WW_RAW_UINT8, greys), "map.tif");
    const struct {
        const char *settings;
        ww_bounds bounds;
    } cases[] = {{"", {-66.513, 66.513, -180, 180}},
                 {"globe=yes", {-66.513, 66.513, -180, 180}},
                 {"lat=0,60", {0, 60, -75.456, 75.456}},
                 {"lon=150,-120", {-21.944, 21.944, 150, 240}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ww_world *world = read_world("mercator", cases[i].settings);
        assert_bounds(ww_world_map(world)->bounds, cases[i].bounds, 0.01);
        assert_round_trips(world);
        ww_world_destroy(world);
    }
}

static void misfits_are_warned_of_or_refused(void **state) {
    (void)state;
    draw_world(&projections[0], WHITE, 0);
    ww_world *world = read_world("robinson", "");
    assert_true(has_note(world, "stretched"));
    ww_error error;
    assert_refused(try_reading(world, "lat=0,50", &error), &error, WW_BAD_OPTION, "--crop");
    assert_refused(try_reading(world, "input-projection=mercator lat=-90,90", &error), &error,
                   WW_BAD_OPTION, "pole");
    ww_world_destroy(world);
}

static void a_painting_is_redrawn_like_its_map(void **state) {
    (void)state;
    static unsigned char rgba[4 * G_N_ELEMENTS(drawn.greys)];
    draw_world(&projections[1], WHITE, 0);
    for (int i = 0; i < drawn.width * drawn.height; i++) {
        rgba[(size_t)4 * i] = (unsigned char)drawn.greys[i];
    }
    ww_world *world = read_world("robinson", "");
    const ww_heightmap *map = &world->map.heightmap;
    const ww_source_grid *grid = &world->source.grid;
    ww_painting painting = {drawn.width, drawn.height, rgba, "paint.png"};
    ww_arena arena = {0};
    assert_int_equal(ww_unproject_painting(grid, map, &painting, &arena, NULL), WW_OK);
    for (int i = 0; i < map->width * map->height; i++) {
        assert_within(painting.rgba[(size_t)4 * i], map->samples[i], 0);
    }
    ww_error error;
    painting = (ww_painting){50, 50, rgba, "paint.png"};
    assert_refused(ww_unproject_painting(grid, map, &painting, &arena, &error), &error, WW_BAD_FILE,
                   "paint.png");
    ww_arena_free(&arena);
    ww_world_destroy(world);
}

static void save_island(int epsg, const double corner[2], double step_x, double step_y) {
    drawn = (drawing){.width = WW_ISLAND_WIDTH, .height = WW_ISLAND_HEIGHT};
    for (int i = 0; i < drawn.width * drawn.height; i++) {
        drawn.greys[i] = ww_island_grey(i % drawn.width, i / drawn.width) > 0 ? LAND : SEA;
    }
    ww_test_raster *raster =
        ww_new_raster(drawn.width, drawn.height, 1, WW_RAW_FLOAT32, drawn.greys);
    ww_georeference(raster, epsg, corner[0], corner[1], step_x, step_y);
    ww_save_raster(raster, "map.tif");
}

static void an_overlay_lies_on_a_georeferenced_file_however_it_is_turned_or_moved(void **state) {
    (void)state;
    const char *settings[] = {"", "flip=yes", "lat=-30,-10 lon=170,-160"};
    for (int i = 0; i < 12; i++) {
        const bool is_utm = i & 1;
        const double corner[] = {is_utm ? 600000 : 20, is_utm ? 7000000 : 30};
        const double step = (is_utm ? 2000 : 0.25) * (i & 2 ? -1 : 1);
        save_island(is_utm ? 32605 : 4326, corner, step, -step);
        ww_world *world = read_world("equirectangular", settings[i / 4]);
        assert_overlay_fits(world, 0, 0);
        assert_round_trips(world);
        ww_overlay_grid grid;
        assert_int_equal(ww_plan_overlay_grid(ww_world_scene(world), &grid, NULL), WW_OK);
        const double own[] = {corner[0], step, 0, corner[1], 0, -step};
        for (int term = 0; term < 6 && (i < 4 || (is_utm && i >= 8)); term++) {
            assert_within(grid.transform[term], own[term], 1e-9);
        }
        ww_world_destroy(world);
    }
}

static void a_crop_is_a_box_of_the_files_pixels_and_width_scales_it(void **state) {
    (void)state;
    draw_world(&projections[0], WHITE, 0);
    ww_world *world = read_world("mercator", "crop=0,45,-90,90");
    ww_overlay_grid grid;
    assert_int_equal(ww_plan_overlay_grid(ww_world_scene(world), &grid, NULL), WW_OK);
    const int rows_to_45n = 34;
    assert_int_equal(grid.width_px, WIDTH / 2);
    assert_int_equal(grid.height_px, rows_to_45n);
    assert_within(grid.transform[0], -WW_PI / 2 * 6371000, 1);
    assert_int_equal(ww_world_set(world, "width", "60", NULL), WW_OK);
    ww_overlay_grid halved;
    assert_int_equal(ww_plan_overlay_grid(ww_world_scene(world), &halved, NULL), WW_OK);
    assert_int_equal(halved.height_px, rows_to_45n / 2);
    assert_within(halved.transform[5], 2 * grid.transform[5], 1e-6);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(each_projection_gives_the_true_coast_and_an_overlay_that_fits),
        ww_file_test(a_drawn_border_leaves_no_rim_of_land),
        ww_file_test(a_mercator_follows_its_shape_and_the_flags),
        ww_file_test(misfits_are_warned_of_or_refused),
        ww_file_test(a_painting_is_redrawn_like_its_map),
        ww_file_test(an_overlay_lies_on_a_georeferenced_file_however_it_is_turned_or_moved),
        ww_file_test(a_crop_is_a_box_of_the_files_pixels_and_width_scales_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
