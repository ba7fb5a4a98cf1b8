// What a window does to a picture of a map: seeing, mending, placing, painting and naming it.
#include <glib.h>

#include "render/screen/screen.h"
#include "support/files.h"
#include "support/worlds.h"

enum {
    WIDTH = 300,
    HEIGHT = 200,
    PIXELS = WIDTH * HEIGHT,
    LAND_RGB = 0x58a040,
    SEA_RGB = 0x2860c0,
};

static ww_error error;
static uint32_t argb[PIXELS];
static const ww_pixels pixels = {argb, WIDTH, HEIGHT, WIDTH};

#define assert_done(call) assert_int_equal(call, WW_OK)

// An island round 100,100 with a lake in its middle, and a smaller one round 235,60.
static ww_world *islands(void) {
    static float bands[3][PIXELS];
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            const double out_px = hypot(column - 100, row - 100);
            const bool is_land = (out_px < 75 && out_px > 14) || hypot(column - 235, row - 60) < 25;
            for (int band = 0; band < 3; band++) {
                bands[band][row * WIDTH + column] =
                    (float)((is_land ? LAND_RGB : SEA_RGB) >> 8 * (2 - band) & UINT8_MAX);
            }
        }
    }
    ww_save_raster(ww_new_raster(WIDTH, HEIGHT, 3, WW_RAW_UINT8, bands[0]), "in.png");
    ww_world *world = ww_world_create();
    assert_done(ww_world_set(world, "hexes", "30", NULL));
    assert_done(ww_world_set(world, "wind", "270,8", NULL));
    assert_done(ww_world_set(world, "rivers", "0", NULL));
    assert_done(ww_read_map(world, "in.png", NULL));
    assert_done(ww_world_compute_terrain(world, NULL));
    return world;
}

// Of a pixel of the file.
static ww_lat_lon place_of(ww_world *world, double x, double y) {
    assert_done(ww_world_compute_terrain(world, NULL));
    const ww_terrain *map = ww_world_map(world);
    const ww_pixel_box box = ww_box_of_map(&world->source.grid, &world->map.heightmap);
    return ww_place_of_uv(map->bounds, (ww_uv){(float)((x - box.left) / map->width),
                                               (float)((y - box.top) / map->height)});
}

static ww_place climate_at(ww_world *world, double x, double y) {
    const ww_lat_lon place = place_of(world, x, y);
    assert_done(ww_world_compute(world, NULL));
    return ww_at(world, place.lat_deg, place.lon_deg);
}

static void dab(ww_world *world, ww_tool tool, int biome, double x, double y) {
    assert_done(
        ww_world_brush(world, &(ww_dab){tool, place_of(world, x, y), 300, 0.8, biome}, NULL));
    ww_world_end_edit(world);
}

static uint32_t pixel_at(const ww_view *view, ww_lat_lon place) {
    double x = 0;
    double y = 0;
    assert_true(ww_view_point(view, place, &x, &y));
    return argb[(int)y * WIDTH + (int)x];
}

static int count_pixels(uint32_t rgb) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        count += argb[i] == (0xff000000 | rgb);
    }
    return count;
}

static void the_picture_and_its_reading_are_drawn_without_a_climate(void **state) {
    (void)state;
    ww_world *world = islands();
    assert_true(ww_world_state(world).has_picture);
    assert_int_equal(ww_world_state(world).kind, WW_MAP_OUTLINE);
    assert_done(ww_world_edit(world, "margins", "20,10,0,0", NULL));
    const ww_lat_lon land = place_of(world, 235, 60);
    const ww_lat_lon sea = place_of(world, 220, 150);
    for (ww_projection kind = 0; kind <= WW_PROJECTION_ORTHOGRAPHIC; kind++) {
        ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
        view.projection = kind;
        ww_view_fit(&view);
        assert_done(ww_world_sketch(world, &view, WW_SKETCH_PICTURE, &pixels, NULL));
        assert_int_equal(pixel_at(&view, land), 0xff000000 | LAND_RGB);
        assert_int_equal(pixel_at(&view, sea), 0xff000000 | SEA_RGB);
        assert_done(ww_world_sketch(world, &view, WW_SKETCH_READING, &pixels, NULL));
        assert_int_equal(pixel_at(&view, sea),
                         ww_pixel_of(ww_with_alpha(ww_rgb(WW_READ_SEA_RGB), 0.3F)));
        assert_int_equal(pixel_at(&view, land) & UINT8_MAX, 0);
        assert_above(count_pixels(WW_READ_COAST_RGB), 200);
        assert_true(kind != WW_PROJECTION_ORTHOGRAPHIC || argb[0] == 0);
    }
    assert_false(ww_world_state(world).computed);
    ww_world_destroy(world);
}

static void a_layer_over_the_picture_leaves_the_sea_clear(void **state) {
    (void)state;
    ww_world *world = islands();
    ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
    view.as_overlay = true;
    for (view.layer = WW_LAYER_BIOMES; view.layer <= WW_LAYER_CLOUDS; view.layer++) {
        view.projection = view.layer % 2 ? WW_PROJECTION_ORTHOGRAPHIC : 0;
        assert_done(ww_world_draw(world, &view, &pixels, NULL, NULL));
        if (view.layer <= WW_LAYER_KOPPEN || view.layer == WW_LAYER_RAIN) {
            assert_int_equal(pixel_at(&view, place_of(world, 220, 150)), 0);
            assert_int_equal(pixel_at(&view, place_of(world, 60, 100)) >> 24, UINT8_MAX);
        }
    }
    ww_world_destroy(world);
}

static bool is_unlike(const uint32_t *others, int pixel) {
    const int tolerance = 32; // more than the shades of a guessed sea floor, which stays as it was
    bool unlike = false;
    for (int shift = 0; shift < 32; shift += 8) {
        unlike |= abs((int)(argb[pixel] >> shift & UINT8_MAX) -
                      (int)(others[pixel] >> shift & UINT8_MAX)) > tolerance;
    }
    return unlike;
}

// Only in patches, since each rough climate moves every border by a pixel here and there.
static int count_unlike_pixels(const uint32_t *others) {
    int count = 0;
    for (int i = 0; i < PIXELS - 2 * WIDTH; i++) {
        count +=
            is_unlike(others, i) && is_unlike(others, i + 2) && is_unlike(others, i + 2 * WIDTH);
    }
    return count;
}

static void draw_roughly(ww_world *world, const ww_view *view) {
    if (!ww_world_state(world).computed) {
        assert_done(ww_world_step(world, NULL));
    }
    assert_false(ww_world_state(world).finished);
    assert_done(ww_world_draw(world, view, &pixels, NULL, NULL));
}

// The second world draws nothing until the end, so it has no picture to retouch.
static void assert_retouched_as_drawn_anew(const char *const *options, ww_tool tool, double zoom) {
    static uint32_t before[PIXELS];
    static uint32_t retouched[PIXELS];
    ww_world *worlds[] = {islands(), islands()};
    for (int i = 0; i < 2; i++) {
        for (const char *const *option = options; option[0]; option += 2) {
            assert_done(ww_world_set(worlds[i], option[0], option[1], NULL));
        }
        dab(worlds[i], WW_TOOL_RAISE, 0, 150, 120);
        ww_view view = ww_world_whole_view(worlds[i], WIDTH, HEIGHT);
        view.zoom = zoom;
        for (int step = 0; step < 3; step++) {
            if (i == 0) {
                draw_roughly(worlds[i], &view);
            } else {
                assert_done(ww_world_step(worlds[i], NULL));
            }
            if (i == 0 && step == 0) {
                memcpy(before, argb, sizeof argb);
            }
            dab(worlds[i], tool, WW_BIOME_GLACIER, 120 + 10 * step, 60 + 10 * step);
        }
        assert_true(ww_world_undo(worlds[i]));
        draw_roughly(worlds[i], &view);
        if (i == 0) {
            memcpy(retouched, argb, sizeof argb);
        }
        ww_world_destroy(worlds[i]);
    }
    const int brushed = count_unlike_pixels(before);
    assert_in_range(brushed, 100, PIXELS);
    assert_in_range(count_unlike_pixels(retouched), 0, brushed / 20);
}

static void a_rough_picture_follows_every_brush_and_undo(void **state) {
    (void)state;
    const char *const plain[] = {NULL};
    assert_retouched_as_drawn_anew(plain, WW_TOOL_SEA, 1);
    assert_retouched_as_drawn_anew(plain, WW_TOOL_RAISE, 2);
    assert_retouched_as_drawn_anew(plain, WW_TOOL_BIOME, 1);
    assert_retouched_as_drawn_anew(
        (const char *const[]){"lat", "20,60", "lon", "156,234", "crop", "30,55,170,215", NULL},
        WW_TOOL_SEA, 1);
}

static void a_finished_picture_keeps_nothing_of_the_rough_ones(void **state) {
    (void)state;
    static uint32_t first[PIXELS];
    for (int draws_on_the_way = 0; draws_on_the_way < 2; draws_on_the_way++) {
        ww_world *world = islands();
        const ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
        for (int step = 0; step < 3; step++) {
            dab(world, WW_TOOL_RAISE, 0, 60 + 10 * step, 100);
            if (draws_on_the_way) {
                draw_roughly(world, &view);
            }
        }
        assert_done(ww_world_compute(world, NULL));
        assert_done(ww_world_draw(world, &view, &pixels, NULL, NULL));
        if (!draws_on_the_way) {
            memcpy(first, argb, sizeof argb);
        }
        ww_world_destroy(world);
    }
    assert_memory_equal(argb, first, sizeof argb);
}

static void the_legend_has_ink_for_either_ground(void **state) {
    (void)state;
    ww_world *world = islands();
    const ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
    assert_done(ww_world_draw(world, &view, &pixels, NULL, NULL));
    for (int dark = 0; dark < 2; dark++) {
        memset(argb, 0, sizeof argb);
        assert_above(ww_world_draw_legend(world, &pixels, 3, dark), 0);
        assert_int_equal(count_pixels(WW_INK) > 100, dark);
    }
    ww_world_destroy(world);
}

static void a_click_mends_the_coast_keeps_the_strokes_and_can_be_undone(void **state) {
    (void)state;
    ww_world *world = islands();
    char value[64];
    dab(world, WW_TOOL_RAISE, 0, 240, 160);
    assert_false(climate_at(world, 100, 100).land);
    assert_done(ww_world_point_out(world, "sea-at", place_of(world, 100.5, 101.5), NULL));
    assert_done(ww_world_point_out(world, "land-at", place_of(world, 100.5, 100.5), NULL));
    assert_int_equal(ww_world_get(world, "land-at", value, sizeof value), WW_FROM_EDIT);
    assert_string_equal(value, "100, 100");
    assert_int_equal(ww_world_get(world, "sea-at", value, sizeof value), WW_FROM_DEFAULT);
    assert_true(climate_at(world, 100, 100).land && climate_at(world, 240, 160).land);
    assert_true(ww_world_undo(world));
    assert_true(!climate_at(world, 100, 100).land && climate_at(world, 240, 160).land);

    assert_refused(ww_world_point_out(world, "sea-at", (ww_lat_lon){-60, 0}, &error), &error,
                   WW_BAD_OPTION, "off the map");
    const ww_bounds map = ww_world_map(world)->bounds;
    for (int i = 0; i < WW_MOST_SEA_POINTS; i++) {
        const ww_lat_lon place = ww_place_of_uv(map, (ww_uv){(float)i / 40 + 0.1F, 0.97F});
        assert_int_equal(ww_world_point_out(world, "sea-at", place, NULL),
                         i < WW_MOST_SEA_POINTS - 1 ? WW_OK : WW_BAD_OPTION);
    }
    ww_world_destroy(world);
}

static void new_margins_keep_the_strokes_on_their_pixels(void **state) {
    (void)state;
    ww_world *world = islands();
    dab(world, WW_TOOL_RAISE, 0, 240, 160);
    dab(world, WW_TOOL_SEA, 0, 45, 100);
    assert_done(ww_world_edit(world, "margins", "70,5,0,0", NULL));
    assert_true(climate_at(world, 240, 160).land && !climate_at(world, 200, 160).land);
    dab(world, WW_TOOL_SEA, 0, 235, 60);
    assert_true(ww_world_undo(world) && ww_world_undo(world));
    assert_true(!climate_at(world, 45, 100).land && climate_at(world, 235, 60).land);
    assert_true(ww_world_redo(world) && ww_world_redo(world));
    assert_false(climate_at(world, 235, 60).land);
    assert_true(ww_world_undo(world) && ww_world_undo(world) && ww_world_undo(world));
    assert_true(climate_at(world, 45, 100).land && climate_at(world, 240, 160).land);
    ww_world_destroy(world);
}

static void placing_is_one_step_that_keeps_pixels_square(void **state) {
    (void)state;
    ww_world *world = islands();
    const ww_placing first = ww_world_state(world).placing;
    static const ww_placing asked[] = {{10, 2000}, {89, 3000}, {50, 1e6}, {0, 1e-3}, {-35, 4000}};
    for (size_t i = 0; i < G_N_ELEMENTS(asked); i++) {
        const ww_placing fitted = ww_world_draw_placing(world, asked[i], &pixels, 1);
        assert_done(ww_world_place(world, asked[i], NULL));
        assert_done(ww_world_compute_terrain(world, NULL));
        const ww_placing found = ww_world_state(world).placing;
        const double height_km =
            ww_lat_span_deg(ww_world_map(world)->bounds) * WW_RAD_PER_DEG * WW_EARTH_RADIUS_KM;
        assert_within(found.middle_lat_deg, fitted.middle_lat_deg, 1e-5);
        assert_within(found.width_km, fitted.width_km, 0.01);
        assert_within(height_km / found.width_km, (double)HEIGHT / WIDTH, 1e-3);
    }
    assert_within(ww_world_state(world).placing.middle_lat_deg, -35, 1e-5);
    assert_within(ww_world_state(world).placing.width_km, 4000, 0.01);
    int green_in_half[2] = {0};
    for (int i = 0; i < PIXELS; i++) {
        green_in_half[i >= PIXELS / 2] += (argb[i] >> 8 & UINT8_MAX) > (argb[i] & UINT8_MAX) + 30;
    }
    assert_true(green_in_half[0] == 0 && green_in_half[1] > 200);
    assert_true(ww_world_undo(world) && !ww_world_state(world).can_undo);
    assert_done(ww_world_compute_terrain(world, NULL));
    assert_within(ww_world_state(world).placing.width_km, first.width_km, 0);
    ww_world_destroy(world);
}

static void sea_lowland_and_biomes_are_painted_in_one_stroke(void **state) {
    (void)state;
    ww_world *world = islands();
    ww_swatch biome;
    assert_true(ww_world_biome_at(world, WW_BIOME_GLACIER, &biome));
    assert_false(ww_world_biome_at(world, WW_BIOME_COUNT, &biome));
    dab(world, WW_TOOL_RAISE, 0, 60, 100);
    assert_above(climate_at(world, 60, 100).elevation_m, 1500);
    for (int i = 0; i < 3; i++) {
        dab(world, i == 1 ? WW_TOOL_SEA : WW_TOOL_LOWLAND, 0, 60, 100);
        assert_int_equal(climate_at(world, 60, 100).land, i != 1);
        assert_below(climate_at(world, 60, 100).elevation_m, 300);
    }
    const char *natural = climate_at(world, 60, 100).biome;
    dab(world, WW_TOOL_BIOME, WW_BIOME_SAVANNA, 60, 100);
    dab(world, WW_TOOL_BIOME, WW_BIOME_GLACIER, 60, 100);
    assert_string_equal(climate_at(world, 60, 100).biome, biome.name);
    assert_string_not_equal(climate_at(world, 140, 100).biome, biome.name);
    dab(world, WW_TOOL_BIOME, 0, 60, 100);
    assert_string_equal(climate_at(world, 60, 100).biome, natural);
    assert_true(ww_world_undo(world) && ww_world_undo(world));
    assert_string_equal(climate_at(world, 60, 100).biome, "savanna");
    assert_refused(ww_world_brush(world, &(ww_dab){WW_TOOL_BIOME, {40, 0}, 9, 1, 99}, &error),
                   &error, WW_BAD_OPTION, "no biome 99");
    ww_world_destroy(world);
}

// The ground under the stroke is raised anew by each of these edits.
static void lowland_stays_low_land_as_the_ground_under_it_changes(void **state) {
    (void)state;
    ww_world *world = islands();
    assert_done(ww_world_edit(world, "ruggedness", "1", NULL));
    for (int y = 50; y <= 150; y += 5) {
        dab(world, WW_TOOL_LOWLAND, 0, 60, y);
    }
    assert_done(ww_world_point_out(world, "land-at", place_of(world, 100, 100), NULL));
    assert_done(ww_world_place(world, (ww_placing){-20, 1500}, NULL));
    assert_done(ww_world_edit(world, "seed", "7", NULL));
    for (int y = 50; y <= 150; y += 5) {
        assert_true(climate_at(world, 60, y).land);
        assert_below(climate_at(world, 60, y).elevation_m, 300);
    }
    ww_world_destroy(world);
}

static void assert_name(ww_world *world, int index, const char *text, double x, double y) {
    ww_name name;
    const ww_lat_lon place = place_of(world, x, y);
    assert_true(ww_world_name_at(world, index, &name));
    assert_string_equal(name.text, text);
    assert_within(name.place.lat_deg, place.lat_deg, 1e-3);
    assert_within(name.place.lon_deg, place.lon_deg, 1e-3);
}

static void names_are_edited_with_undo_and_move_with_the_map(void **state) {
    (void)state;
    const char *table = "name,lat,lon\nMiddle,40,0\nAway,-60,0\n";
    const char *odd = "#\"A\", <b>é;";
    ww_name name;
    ww_save_bytes("names.csv", table, strlen(table));
    ww_world *world = islands();
    assert_done(ww_world_set(world, "labels", "names.csv", NULL));
    assert_done(ww_world_place(world, (ww_placing){-20, 3000}, NULL));
    assert_name(world, 0, "Middle", 150, 100);
    for (int kind = 0; ww_name_kind_at(kind); kind++) {
        const ww_name given = {odd, ww_name_kind_at(kind), place_of(world, 60 + kind, 50)};
        assert_done(ww_world_edit_name(world, kind ? 1 : -1, &given, NULL));
        assert_name(world, 1, odd, 60 + kind, 50);
        assert_true(ww_world_name_at(world, 1, &name) && name.kind == given.kind);
    }
    ww_world_end_edit(world);
    const ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
    assert_done(ww_world_sketch(world, &view, WW_SKETCH_NAMES, &pixels, NULL));
    assert_true(argb[100 * WIDTH + 150] != 0 && argb[180 * WIDTH + 250] == 0);
    assert_int_equal(ww_world_name_under(world, 151, 101), 0);
    assert_int_equal(ww_world_name_under(world, 72, 50), 1);
    assert_int_equal(ww_world_name_under(world, 250, 180), -1);

    assert_done(ww_world_edit_name(world, 0, NULL, NULL));
    assert_name(world, 0, odd, 72, 50);
    assert_true(ww_world_undo(world) && ww_world_undo(world));
    assert_name(world, 0, "Middle", 150, 100);
    assert_false(ww_world_name_at(world, 1, &name));
    assert_true(ww_world_redo(world));
    assert_name(world, 1, odd, 72, 50);
    const ww_name bad[] = {
        {" ", NULL, view.centre}, {"A", "moon", view.centre}, {"A", "", {80, 0}}};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        assert_int_equal(ww_world_edit_name(world, -1, &bad[i], NULL), WW_BAD_OPTION);
    }
    assert_int_equal(ww_world_edit_name(world, 2, NULL, NULL), WW_BAD_OPTION);
    assert_done(ww_write_map(world, "m.png", NULL));
    bool kept_far_one = false;
    for (int i = 0; ww_world_note(world, i); i++) {
        kept_far_one = kept_far_one || strstr(ww_world_note(world, i), "'Away'");
    }
    assert_true(kept_far_one);
    ww_world_destroy(world);
}

static void the_flow_is_the_places_wind_along_the_screens_axes(void **state) {
    (void)state;
    enum {
        SIDE = 21
    };
    static float winds[2][SIDE][SIDE][2];
    const ww_flow flow = {winds[0][0][0], winds[1][0][0], SIDE, SIDE};
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=60");
    ww_view view = ww_world_whole_view(world, HEIGHT, HEIGHT);
    view.centre = (ww_lat_lon){35, 20};
    for (int globe = 0; globe < 2; globe++) {
        view.projection = globe ? WW_PROJECTION_ORTHOGRAPHIC : WW_PROJECTION_EQUIRECTANGULAR;
        const ww_place place = ww_at(world, 35, 20);
        assert_true(ww_world_flow(world, &view, 12.5, &flow));
        const float *deflected = winds[0][SIDE / 2][SIDE / 2];
        const float *global = winds[1][SIDE / 2][SIDE / 2];
        assert_within(hypotf(deflected[0], deflected[1]),
                      hypotf(place.u_m_per_s[11] + place.u_m_per_s[0],
                             place.v_m_per_s[11] + place.v_m_per_s[0]) /
                          2,
                      1e-3);
        const double east = (place.u_global_m_per_s[11] + place.u_global_m_per_s[0]) / 2;
        const double north = (place.v_global_m_per_s[11] + place.v_global_m_per_s[0]) / 2;
        assert_within(
            ww_turn_deg(ww_breeze_of(global[0], -global[1]).from_deg,
                        ww_breeze_of(east / (globe ? 1 : ww_cos_deg(35)), north).from_deg),
            0, 0.1);
        assert_true(isnan(winds[0][0][0][0]) && isnan(winds[1][0][0][1]));
    }
    assert_done(ww_world_edit(world, "tilt", "10", NULL));
    assert_false(ww_world_flow(world, &view, 1, &flow));
    ww_world_destroy(world);
}

static void a_window_gets_labels_and_no_flags(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--tilt cannot be '99'; give --tilt DEG: 0 to 90 degrees",
         "“Tilt of the axis” cannot be '99'; give 0 to 90 degrees"},
        {"'a --b; c.png' exists; choose another name, or replace it with --force",
         "'a --b; c.png' exists; choose another name"},
        {"the map's --globe and --lat clash; drop one",
         "the map's “Whole planet” and “Latitudes” clash; drop one"},
        {"They are small; give --width 900.", "They are small."},
        {"it is lost; see what `info` gives", "it is lost"}};
    char words[128];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ww_plain_words(cases[i][0], words, sizeof words);
        assert_string_equal(words, cases[i][1]);
    }
    ww_world *world = ww_world_create();
    WW_EACH_OPTION(option) {
        assert_true(g_ascii_isupper(option->label[0]));
        if (ww_world_edit(world, option->name, "1,2,3,4,x", &error) != WW_OK) {
            ww_plain_words(error.message, words, sizeof words);
            assert_mentions(words, option->label);
            assert_null(strstr(words, "--"));
        }
    }
    assert_true(ww_option_named("tilt")->of_planet && !ww_option_named("lat")->of_planet);
    ww_world_destroy(world);
}

static void a_world_without_a_map_refuses_all_of_it(void **state) {
    (void)state;
    ww_world *world = ww_world_create();
    const ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
    assert_int_equal(ww_world_state(world).kind, WW_MAP_NO_FILE);
    for (ww_sketch sketch = 0; sketch <= WW_SKETCH_NAMES + 1; sketch++) {
        assert_int_equal(ww_world_sketch(world, &view, sketch, &pixels, NULL), WW_BAD_OPTION);
    }
    assert_int_equal(ww_world_place(world, (ww_placing){0, 100}, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_world_point_out(world, "sea-at", view.centre, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_world_edit_name(world, 0, NULL, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_world_name_under(world, 0, 0), -1);
    assert_true(
        isfinite(ww_world_draw_placing(world, (ww_placing){NAN, NAN}, &pixels, 1).width_km));
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(the_picture_and_its_reading_are_drawn_without_a_climate),
        ww_file_test(a_layer_over_the_picture_leaves_the_sea_clear),
        ww_file_test(a_rough_picture_follows_every_brush_and_undo),
        ww_file_test(a_finished_picture_keeps_nothing_of_the_rough_ones),
        ww_file_test(the_legend_has_ink_for_either_ground),
        ww_file_test(a_click_mends_the_coast_keeps_the_strokes_and_can_be_undone),
        ww_file_test(new_margins_keep_the_strokes_on_their_pixels),
        ww_file_test(placing_is_one_step_that_keeps_pixels_square),
        ww_file_test(sea_lowland_and_biomes_are_painted_in_one_stroke),
        ww_file_test(lowland_stays_low_land_as_the_ground_under_it_changes),
        ww_file_test(names_are_edited_with_undo_and_move_with_the_map),
        cmocka_unit_test(the_flow_is_the_places_wind_along_the_screens_axes),
        cmocka_unit_test(a_window_gets_labels_and_no_flags),
        cmocka_unit_test(a_world_without_a_map_refuses_all_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
