// The hexcrawl style against the table that the exports are made from.
#include <glib.h>

#include "render/draw/hex_symbols.h"
#include "render/looks.h"
#include "render/styles/styles.h"

enum {
    WIDTH_PX = 600,
    MOST_COLUMNS = 16,
};

static int make_island(void **state) {
    *state = small_world(ridged_island, 96, 76);
    return ww_world_compute(*state, NULL) != WW_OK;
}

static int free_island(void **state) {
    ww_world_destroy(*state);
    return 0;
}

typedef struct crawl {
    ww_frame frame;
    ww_table_grid grid;
    ww_legend legend;
    cairo_surface_t *picture;
} crawl;

static void draw_crawl_at(crawl *drawn, ww_world *world, const char *hex_size, bool overlay,
                          int width_px) {
    set_option(world, "hex-size", hex_size);
    drawn->frame = ww_frame_of(ww_world_view(world), width_px, 1);
    ww_plan_scene_hexes(ww_world_scene(world), &drawn->grid, NULL);
    drawn->picture =
        draw_look(&ww_hexcrawl_theme, (ww_panel){ww_world_scene(world), .frame = drawn->frame},
                  overlay, &drawn->legend);
}

static void draw_crawl(crawl *drawn, ww_world *world, const char *hex_size, bool overlay) {
    draw_crawl_at(drawn, world, hex_size, overlay, WIDTH_PX);
}

static bool has_key(const ww_legend *legend, const char *name) {
    for (int key = 0; key < legend->key_count; key++) {
        if (g_ascii_strcasecmp(legend->keys[key].name.text, name) == 0) {
            return true;
        }
    }
    return false;
}

static uint32_t colour_for(ww_biome biome, ww_local_cover cover) {
    return ww_pixel_of(ww_hex_colour(&(ww_class_colours){0}, (ww_hex_look){biome, .cover = cover}));
}

// Of all the colours that a hex can have, the commonest round the middle of this one.
static uint32_t colour_seen(const crawl *drawn, ww_table_cell cell) {
    const int reach_px = 20;
    const ww_point centre = ww_frame_point_pt(&drawn->frame, ww_table_centre(&drawn->grid, cell));
    uint32_t commonest = 0;
    int most = 0;
    for (int look = 0; look < WW_BIOME_COUNT * WW_LOCAL_COVERS; look++) {
        const uint32_t argb = colour_for(look / WW_LOCAL_COVERS, look % WW_LOCAL_COVERS);
        int count = 0;
        for (int y = (int)centre.y - reach_px; y < (int)centre.y + reach_px; y++) {
            for (int x = (int)centre.x - reach_px; x < (int)centre.x + reach_px; x++) {
                count += pixel_at(drawn->picture, x, y) == argb;
            }
        }
        commonest = count > most ? argb : commonest;
        most = MAX(most, count);
    }
    return commonest;
}

static void colours_and_keys_agree_with_the_table(void **state) {
    crawl drawn;
    draw_crawl(&drawn, *state, "300km", false);
    assert_in_range(drawn.grid.columns, 8, MOST_COLUMNS);
    bool occurs[WW_BIOME_COUNT] = {0};
    int inland = 0;
    for (int row = 0; row < drawn.grid.rows; row++) {
        ww_table_hex hexes[MOST_COLUMNS];
        ww_summarise_table_row(ww_world_model(*state), &drawn.grid, row, hexes);
        for (const ww_table_hex *hex = hexes; hex < hexes + drawn.grid.columns; hex++) {
            occurs[hex->climate.biome] = true;
            if (hex->land_share == 1) {
                inland++;
                assert_int_equal(colour_seen(&drawn, hex->cell),
                                 colour_for(hex->climate.biome, hex->cover));
                assert_true(hex->cover > WW_LOCAL_OASIS ||
                            has_key(&drawn.legend, ww_local_cover_name(hex->cover)));
            }
        }
    }
    assert_true(inland > 20);
    // A lake that is too small to fill a hex is still drawn.
    occurs[WW_BIOME_LAKE] |= has_key(&drawn.legend, "lake");
    for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
        assert_int_equal(has_key(&drawn.legend, ww_biome_name((ww_biome)biome)), occurs[biome]);
    }
    assert_true(has_key(&drawn.legend, "mountains"));
    assert_non_null(strstr(drawn.legend.note.text, "300 km"));
    assert_null(strstr(drawn.legend.note.text, "--hex-size"));
    cairo_surface_destroy(drawn.picture);
}

static void a_hex_is_found_by_its_number_which_keeps_clear_of_its_edges(void **state) {
    crawl drawn;
    draw_crawl(&drawn, *state, "300km", false);
    ww_table_cell cell;
    assert_false(ww_table_cell_numbered(&drawn.grid, "0002", &cell));
    assert_false(ww_table_cell_numbered(&drawn.grid, "001002", &cell));
    assert_true(ww_table_cell_numbered(&drawn.grid, "0102", &cell));
    assert_true(cell.column == 0 && cell.row == 1);
    const ww_point centre = ww_frame_point_pt(&drawn.frame, ww_table_centre(&drawn.grid, cell));
    const double unit_px = ww_hex_room_pt(&drawn.grid, &drawn.frame, cell) / WW_SYMBOL_HEX_UNITS;
    for (int across = -15; across <= 15; across++) {
        const double up = (WW_SYMBOL_HEX_UNITS - abs(across)) / sqrt(3) - 2.2;
        const uint32_t argb = pixel_at(drawn.picture, (int)(centre.x + across * unit_px),
                                       (int)(centre.y - up * unit_px));
        assert_true((argb >> 16 & 0xff) + 12 > ww_biome_rgb(WW_BIOME_SEA) >> 16);
    }
    cairo_surface_destroy(drawn.picture);
}

static void an_overlay_is_mostly_clear_and_follows_the_month(void **state) {
    uint64_t prints[2];
    for (int i = 0; i < 2; i++) {
        crawl drawn;
        set_option(*state, "month", i ? "7" : "1");
        draw_crawl(&drawn, *state, "300km", true);
        assert_true(mean_alpha(drawn.picture) > 0.05 && mean_alpha(drawn.picture) < 0.4);
        prints[i] = fingerprint_of_band(drawn.picture, 0, 1);
        cairo_surface_destroy(drawn.picture);
    }
    assert_true(prints[0] != prints[1]);
}

static void the_size_advised_for_cramped_hexes_is_enough(void **state) {
    const char *const sizes[] = {"50km", "5km"};
    for (int i = 0; i < 2; i++) {
        crawl drawn;
        draw_crawl(&drawn, *state, sizes[i], false);
        assert_true(mean_alpha(drawn.picture) == 1);
        cairo_surface_destroy(drawn.picture);
        const char *advice = strstr(drawn.legend.note.text, "--hex-size ");
        assert_non_null(advice);
        const ww_words size = ww_words_of("%ldkm", strtol(strchr(advice, ' '), NULL, 10));
        draw_crawl(&drawn, *state, size.text, false);
        assert_null(strstr(drawn.legend.note.text, "--hex-size"));
        cairo_surface_destroy(drawn.picture);
    }
}

static void a_map_is_widened_for_its_numbers_and_an_overlay_warns(void **state) {
    const ww_frame frame = ww_frame_of(ww_world_view(*state), WIDTH_PX, 1);
    set_option(*state, "hex-size", "300km");
    assert_true(ww_hexcrawl_px_per_pt(ww_world_scene(*state), &frame) == 1);
    set_option(*state, "hex-size", "100km");
    assert_true(ww_hexcrawl_px_per_pt(ww_world_scene(*state), &frame) >= 2);
    ww_notes *notes = ww_world_scene(*state)->notes;
    ww_warn_of_small_hexes(ww_world_scene(*state));
    assert_int_equal(notes->count, 1);
    assert_mentions(notes->all[0].line, "--width 1000");
    assert_string_equal(notes->all[0].text, "the hexes are too small to draw");
    notes->count = 0;
    set_option(*state, "width", "1000");
    ww_warn_of_small_hexes(ww_world_scene(*state));
    assert_int_equal(notes->count, 0);
}

static void a_crop_of_a_planet_takes_the_shape_that_keeps_hexes_regular(void **state) {
    (void)state;
    const ww_terrain crop = {40, 20, .bounds = {59, 61, 10, 14}};
    ww_scene_params params = WW_PLAIN_SCENE_PARAMS;
    assert_int_equal(ww_projected_frame(&crop, &params, 800, 1).height_px, 400);
    params.style = WW_STYLE_HEXCRAWL;
    assert_int_equal(ww_projected_frame(&crop, &params, 800, 1).height_px, 800);
    params.has_background = true;
    assert_int_equal(ww_projected_frame(&crop, &params, 800, 1).height_px, 400);
}

static void sizes_keep_their_own_unit(void **state) {
    crawl drawn;
    draw_crawl(&drawn, *state, "200mi", false);
    assert_mentions(drawn.legend.note.text, "200 mi (321.87 km)");
    cairo_surface_destroy(drawn.picture);
}

static void too_many_hexes_leave_the_biomes_and_a_remedy(void **state) {
    crawl drawn;
    draw_crawl(&drawn, *state, "0.1km", false);
    assert_true(mean_alpha(drawn.picture) == 1);
    assert_non_null(strstr(drawn.legend.note.text, "--hex-size"));
    cairo_surface_destroy(drawn.picture);
}

static void arrows_come_only_when_asked_for(void **state) {
    const char *const asked[][2] = {{"month", NULL}, {"wind-marks", "arrows"}, {"month", "may"}};
    for (int i = 0; i < 3; i++) {
        crawl drawn;
        set_option(*state, asked[i][0], asked[i][1]);
        draw_crawl(&drawn, *state, "300km", false);
        assert_int_equal(has_key(&drawn.legend, "wind of 2 m/s"), i > 0);
        assert_int_equal(strstr(drawn.legend.note.text, "Arrows") != NULL, i > 0);
        cairo_surface_destroy(drawn.picture);
        set_option(*state, asked[i][0], NULL);
    }
}

// Of the ink of a sea hex's number, within a box.
static int count_ink(const crawl *drawn, ww_box box) {
    int count = 0;
    for (int y = (int)fmax(box.top, 0); y < fmin(box.top + box.height, drawn->frame.height_px);
         y++) {
        for (int x = (int)fmax(box.left, 0); x < fmin(box.left + box.width, WIDTH_PX); x++) {
            count += (pixel_at(drawn->picture, x, y) >> 16 & 0xff) < 0x50;
        }
    }
    return count;
}

static void every_hex_at_the_edge_has_its_whole_number(void **state) {
    for (int i = 0; i < 8; i++) {
        crawl drawn;
        set_option(*state, "hex-top", i % 2 ? "flat" : "pointed");
        draw_crawl(&drawn, *state, ww_words_of("%dkm", 280 + 13 * (i / 2)).text, false);
        const ww_table_grid *grid = &drawn.grid;
        const double height_px = drawn.frame.height_px;
        assert_int_equal(count_ink(&drawn, (ww_box){0, 0, WIDTH_PX, 1}) +
                             count_ink(&drawn, (ww_box){0, 0, 1, height_px}) +
                             count_ink(&drawn, (ww_box){0, height_px - 1, WIDTH_PX, 1}) +
                             count_ink(&drawn, (ww_box){WIDTH_PX - 1, 0, 1, height_px}),
                         0);
        for (int column = 0; column < grid->columns; column++) {
            const ww_point top =
                ww_frame_point_pt(&drawn.frame, ww_table_centre(grid, (ww_table_cell){column, 0}));
            assert_true(count_ink(&drawn, (ww_box){top.x - 20, top.y - 20, 40, 40}) > 0);
        }
        cairo_surface_destroy(drawn.picture);
    }
    set_option(*state, "hex-top", NULL);
}

static void marks_give_way_to_names(void **state) {
    crawl drawn;
    draw_crawl(&drawn, *state, "300km", false);
    const ww_box sea = {0, 0, WIDTH_PX, 30};
    assert_true(count_ink(&drawn, sea) > 0);
    cairo_surface_destroy(drawn.picture);
    const ww_grid everywhere = {.width = 1, .height = 1, .values = (float[]){1}};
    drawn.picture =
        draw_look(&ww_hexcrawl_theme,
                  (ww_panel){ww_world_scene(*state), .frame = drawn.frame, .lettered = &everywhere},
                  false, &drawn.legend);
    assert_int_equal(count_ink(&drawn, sea), 0);
    cairo_surface_destroy(drawn.picture);
}

static void rivers_show_on_ground_of_their_own_colour(void **state) {
    const uint32_t river_rgb = 0x3473b0;
    ww_model *model = &((ww_world *)*state)->model;
    for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
        model->colours.biomes[biome] = (ww_chosen_colour){true, river_rgb};
    }
    crawl drawn;
    const int sheet_px = 1500; // a much smaller picture leaves out the lesser rivers
    draw_crawl_at(&drawn, *state, "1000km", false, sheet_px);
    int seen = 0;
    for (int index = 0; index < model->rivers.course_count; index++) {
        const ww_course *course = &model->rivers.courses[index];
        const ww_point at =
            ww_frame_point_pt(&drawn.frame, course->points[3 * course->count / 4].place);
        uint32_t most_green = 0;
        for (int near = 0; near < 25; near++) {
            const uint32_t argb =
                pixel_at(drawn.picture, (int)at.x + near % 5 - 2, (int)at.y + near / 5 - 2);
            most_green = MAX(most_green, argb >> 8 & 0xff);
        }
        seen += most_green > (river_rgb >> 8 & 0xff) + 25;
    }
    assert_true(seen > 0.75 * model->rivers.course_count);
    cairo_surface_destroy(drawn.picture);
    model->colours = (ww_class_colours){0};
}

static void every_biome_landform_and_cover_has_its_own_symbol(void **state) {
    (void)state;
    ww_hex_look looks[WW_BIOME_COUNT + WW_LOCAL_COVERS + 2] = {{.landform = WW_TABLE_HILLS},
                                                               {.landform = WW_TABLE_MOUNTAINS}};
    uint64_t prints[G_N_ELEMENTS(looks)];
    int count = 2;
    for (ww_biome biome = 0; biome < WW_BIOME_COUNT; biome++) {
        looks[count++] = (ww_hex_look){.biome = biome};
    }
    const int first_cover = count;
    for (ww_local_cover cover = WW_LOCAL_DEEP_FOREST; cover <= WW_LOCAL_OASIS; cover++) {
        looks[count++] = (ww_hex_look){WW_BIOME_TAIGA, .cover = cover};
    }
    for (int symbol = 0; symbol < count; symbol++) {
        cairo_surface_t *tile = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 52, 52);
        cairo_t *cr = cairo_create(tile);
        cairo_translate(cr, 26, 26);
        ww_draw_hex_symbol(cr, looks[symbol], ww_rgb(0x808080));
        cairo_destroy(cr);
        cairo_surface_flush(tile);
        prints[symbol] = fingerprint_of_band(tile, 0, 1);
        assert_true(prints[symbol] != 0);
        for (int other = symbol < first_cover ? 0 : first_cover; other < symbol; other++) {
            assert_true(prints[symbol] != prints[other]);
        }
        cairo_surface_destroy(tile);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_and_keys_agree_with_the_table),
        cmocka_unit_test(a_hex_is_found_by_its_number_which_keeps_clear_of_its_edges),
        cmocka_unit_test(an_overlay_is_mostly_clear_and_follows_the_month),
        cmocka_unit_test(the_size_advised_for_cramped_hexes_is_enough),
        cmocka_unit_test(too_many_hexes_leave_the_biomes_and_a_remedy),
        cmocka_unit_test(a_map_is_widened_for_its_numbers_and_an_overlay_warns),
        cmocka_unit_test(a_crop_of_a_planet_takes_the_shape_that_keeps_hexes_regular),
        cmocka_unit_test(sizes_keep_their_own_unit),
        cmocka_unit_test(arrows_come_only_when_asked_for),
        cmocka_unit_test(every_hex_at_the_edge_has_its_whole_number),
        cmocka_unit_test(marks_give_way_to_names),
        cmocka_unit_test(rivers_show_on_ground_of_their_own_colour),
        cmocka_unit_test(every_biome_landform_and_cover_has_its_own_symbol),
    };
    return cmocka_run_group_tests(tests, make_island, free_island);
}
