// An Azgaar save through the whole library: its lakes, names, rivers and warmth, and the way back.
#include <glib.h>
#include <zlib.h>

#include "base/noise.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/host.h"
#include "world/files.h"

enum {
    COLUMNS = 20,
    ROWS = 12,
    CELLS = COLUMNS * ROWS,
    SPACING = 10,
    WIDTH = COLUMNS * SPACING,
    HEIGHT = ROWS * SPACING,
    RING = COLUMNS + ROWS + 2,
    RECORDS = 49,
    FRESH_CELL = 5 * COLUMNS + 6,
    SALT_CELL = 6 * COLUMNS + 13,
    TABLE_LEVEL = 50,
};

// A table with two lakes in it, which reaches the top edge.
static int level_of(int cell) {
    const bool inside = abs(2 * (cell % COLUMNS) - COLUMNS + 1) < 14 && cell / COLUMNS < 10;
    return inside && cell != FRESH_CELL && cell != SALT_CELL ? TABLE_LEVEL : 10;
}

// The cells' points, and then the boundary's.
static ww_point point_of(int i) {
    if (i < CELLS) {
        const int row = i / COLUMNS;
        return (ww_point){i % COLUMNS * SPACING + 0.5 + round(900.0 * ww_random(1, i)) / 100,
                          row * SPACING + 0.5 + round(900.0 * ww_random(2, i)) / 100};
    }
    const int step = (i - CELLS) / 2;
    return step <= COLUMNS / 2
               ? (ww_point){2 * SPACING * step, i % 2 ? -SPACING : HEIGHT + SPACING}
               : (ww_point){i % 2 ? -SPACING : WIDTH + SPACING, SPACING * (2 * step - COLUMNS - 1)};
}

// By Delaunay's own definition, against every point: some circle through the two is empty.
static bool are_joined(const ww_point *all, int one, int other) {
    double widest[2] = {0, 0}; // of the angles that they subtend, on each side
    for (int i = 0; i < CELLS + RING; i++) {
        const ww_point a = {all[one].x - all[i].x, all[one].y - all[i].y};
        const ww_point b = {all[other].x - all[i].x, all[other].y - all[i].y};
        const double angle = atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
        if (i != one && i != other) {
            widest[angle > 0] = fmax(widest[angle > 0], fabs(angle));
        }
    }
    return widest[0] + widest[1] < WW_PI;
}

static bool joined[CELLS][CELLS + RING];
static int coast_steps[CELLS], parents[8 * CELLS], pack_numbers[CELLS], pack_count;

static int find_pack(void **state) {
    (void)state;
    ww_point all[CELLS + RING];
    for (int i = 0; i < CELLS + RING; i++) {
        all[i] = point_of(i);
    }
    for (int i = 0; i < CELLS; i++) {
        for (int j = 0; j < CELLS + RING; j++) {
            joined[i][j] = i != j &&
                           hypot(all[i].x - all[j].x, all[i].y - all[j].y) < 4 * SPACING &&
                           are_joined(all, i, j);
            if (j < CELLS && joined[i][j] && level_of(i) != level_of(j)) {
                coast_steps[i] = level_of(i) == TABLE_LEVEL ? 1 : -1;
            }
        }
    }
    for (int i = 0; i < CELLS; i++) {
        coast_steps[i] = coast_steps[i] == 0 && level_of(i) != TABLE_LEVEL ? -2 : coast_steps[i];
    }
    for (int i = 0; i < CELLS; i++) {
        pack_numbers[i] = pack_count;
        if (coast_steps[i] != -2 || i % 4 != 0) {
            parents[pack_count++] = i;
        }
        const bool adds = abs(coast_steps[i]) == 1 && !memchr(&joined[i][CELLS], true, RING);
        for (int j = i + 1; adds && j < CELLS; j++) {
            if (joined[i][j] && coast_steps[j] == coast_steps[i] &&
                hypot(all[i].x - all[j].x, all[i].y - all[j].y) >= SPACING) {
                parents[pack_count++] = i;
            }
        }
    }
    return 0;
}

static char *numbers_of(int record) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < (record == 16 ? pack_count : CELLS); i++) {
        const int feature = i == FRESH_CELL ? 3 : i == SALT_CELL ? 4 : 1 + (level_of(i) >= 20);
        g_string_append_printf(text, i > 0 ? ",%d" : "%d",
                               record == 7    ? level_of(i)
                               : record == 9  ? feature
                               : record == 10 ? coast_steps[i]
                                              : 4);
    }
    return g_string_free(text, false);
}

static char *grid_record(void) {
    GString *text = g_string_new("{\"spacing\":10,\"cellsX\":20,\"cellsY\":12,\"points\":[");
    for (int i = 0; i < CELLS + RING; i++) {
        g_string_append(text, i == 0 ? "" : i == CELLS ? "],\"boundary\":[" : ",");
        g_string_append_printf(text, "[%.2f,%.2f]", point_of(i).x, point_of(i).y);
    }
    g_string_append(text, "],\"features\":[0,{\"type\":\"ocean\"},{\"type\":\"island\"},"
                          "{\"type\":\"lake\"},{\"type\":\"lake\"}]}");
    return g_string_free(text, false);
}

static char *biome_list(bool is_new) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < (is_new ? 13 : 39); i++) {
        if (is_new) {
            g_string_append_printf(text, "%c{\"i\":%d,\"name\":\"B\",\"icons\":{\"a\":1}}%s",
                                   i > 0 ? ',' : '[', i, i == 12 ? "]" : "");
        } else {
            g_string_append_printf(text, "%s%d", i == 0 ? "" : i % 13 == 0 ? "|" : ",", i);
        }
    }
    return g_string_free(text, false);
}

static char **records_of(bool is_new) {
    const char *svg =
        "<svg>\n<path d=\"M40,20 h20\" id=\"textPath_label1\"/>\n<text id=\"label1\" "
        "transform=\"translate(0,10)\"><textPath><tspan>Salt &amp;</tspan><tspan>Sand</tspan>"
        "</textPath></text></svg>";
    const char *burgs = "[0,{\"name\":\"Small\",\"x\":50,\"y\":80,\"population\":1},"
                        "{\"name\":\"Gone\",\"x\":60,\"y\":80,\"removed\":true},"
                        "{\"name\":\"Large\",\"x\":150,\"y\":80,\"population\":9},"
                        "{\"name\":\"Se\\u00e1t\",\"x\":150,\"y\":30,\"capital\":1}]";
    const char *fixed[RECORDS] = {
        "1.88.05|notice|2022-12-16|1|200|120|7",
        is_new ? "{\"units\":{\"height\":{\"exponent\":2}}}" : "leagues|3|square|m|2",
        "{\"latN\":44,\"latS\":26,\"lonW\":-15,\"lonE\":15}",
        [4] = "[]",
        svg,
        [14] = "[{\"name\":\"Neutrals\",\"pole\":[9,9]},{\"name\":\"Realm\",\"pole\":[100,60]}]",
        burgs,
        [47] = is_new ? "[{\"x\":50,\"y\":30,\"label\":{\"text\":\"Salt &|Sand\"}}]" : "",
        "[]"};
    char **records = g_new0(char *, RECORDS + 1);
    records[3] = biome_list(is_new);
    records[6] = grid_record();
    records[12] = g_strdup_printf(
        "[0,{\"type\":\"lake\",\"firstCell\":%d,\"group\":\"freshwater\",\"height\":48},"
        "{\"type\":\"lake\",\"firstCell\":%d,\"%s\":\"salt\",\"height\":38}]",
        pack_numbers[FRESH_CELL], pack_numbers[SALT_CELL], is_new ? "subtype" : "group");
    records[32] = g_strdup_printf("[{\"cells\":[%d,%d,-1]},{\"points\":[[100,80],[100,110]]}]",
                                  pack_numbers[3 * COLUMNS + 9], pack_numbers[COLUMNS + 9]);
    for (int i = 0; i < RECORDS; i++) {
        if (!records[i]) {
            records[i] =
                (i >= 7 && i <= 11) || i == 16 ? numbers_of(i) : g_strdup(fixed[i] ? fixed[i] : "");
        }
    }
    return records;
}

static void save_records(char **records, const char *line_end) {
    g_autofree char *text = g_strjoinv(line_end, records);
    ww_save_bytes("a.map", text, strlen(text));
}

// `settings` reads "flip=yes rivers=0".
static ww_world *opened(const char *name, const char *settings) {
    ww_world *world = ww_world_create();
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    assert_int_equal(ww_world_set(world, "hexes", "40", NULL), WW_OK);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_world_set(world, word[0], word[1], NULL), WW_OK);
    }
    assert_int_equal(ww_read_map(world, name, NULL), WW_OK);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    return world;
}

static ww_world *made(bool is_new, const char *settings) {
    g_auto(GStrv) records = records_of(is_new);
    save_records(records, "\r\n");
    return opened("a.map", settings);
}

static int pixel_of(int cell, bool flipped) {
    const int row = (int)point_of(cell).y;
    return (flipped ? HEIGHT - 1 - row : row) * WIDTH + (int)point_of(cell).x;
}

static ww_lat_lon place_of(ww_point px) {
    return (ww_lat_lon){44 - 18 * px.y / HEIGHT, -15 + 30 * px.x / WIDTH};
}

static const char *note_with(const ww_world *world, const char *words) {
    int i = 0;
    while (ww_world_note(world, i) && !strstr(ww_world_note(world, i), words)) {
        i++;
    }
    return ww_world_note(world, i);
}

static void a_table_is_flat_and_its_lakes_have_their_own_heights(void **state) {
    (void)state;
    for (int flipped = 0; flipped < 2; flipped++) {
        ww_world *world = made(flipped, flipped ? "flip=yes" : "");
        const ww_terrain *map = &world->model.terrains.map;
        const ww_grid heights = ww_terrain_grid(map);
        assert_within(ww_grid_range(&heights).high, 32 * 32, 0.01);
        assert_within(map->elevation_m[pixel_of(2 * COLUMNS + 10, flipped)], 32 * 32, 0.01);
        assert_within(map->elevation_m[pixel_of(FRESH_CELL, flipped)], 30 * 30, 0.01);
        assert_within(map->elevation_m[pixel_of(SALT_CELL, flipped)], 20 * 20, 0.01);
        for (int cell = 0; cell < CELLS; cell++) {
            assert_int_equal(map->lake[pixel_of(cell, flipped)], cell == FRESH_CELL  ? WW_FRESH_LAKE
                                                                 : cell == SALT_CELL ? WW_SALT_LAKE
                                                                                     : WW_NO_LAKE);
        }
        ww_world_destroy(world);
    }
}

static void a_mask_of_lakes_adds_to_the_saves_and_one_with_a_sea_replaces_them(void **state) {
    (void)state;
    static unsigned char rgba[4 * WIDTH * HEIGHT];
    const unsigned char blue[4] = {0, 0, 255, 255};
    const int pond = pixel_of(2 * COLUMNS + 10, false);
    ww_world *world = made(false, "");
    const ww_terrain *map = &world->model.terrains.map;
    for (int with_sea = 0; with_sea < 2; with_sea++) {
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            if (pixel == pond ||
                (with_sea && (!map->land[pixel] || map->lake[pixel] == WW_SALT_LAKE))) {
                memcpy(rgba + 4 * pixel, blue, 4);
            }
        }
        const ww_painting mask = {WIDTH, HEIGHT, rgba, NULL};
        assert_int_equal(ww_world_set_mask(world, WW_MASK_WATER, &mask, NULL), WW_OK);
        assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
        assert_int_equal(map->lake[pond], WW_FRESH_LAKE);
        assert_int_equal(map->lake[pixel_of(SALT_CELL, false)], WW_SALT_LAKE);
        assert_int_equal(map->lake[pixel_of(FRESH_CELL, false)], !with_sea);
    }
    ww_world_destroy(world);
}

static void the_names_come_in_order_of_importance(void **state) {
    (void)state;
    const char *const expected[] = {"Salt & Sand", "Seát", "Realm", "Large", "Small"};
    for (int is_new = 0; is_new < 2; is_new++) {
        ww_world *world = made(is_new, "");
        ww_arena arena = {0};
        ww_place_names names;
        assert_int_equal(ww_names_of_save(&world->scene, WW_LABELS_ALL, &names, &arena, NULL),
                         WW_OK);
        assert_int_equal(names.count, G_N_ELEMENTS(expected));
        for (int i = 0; i < names.count; i++) {
            assert_string_equal(names.all[i].text, expected[i]);
        }
        assert_within(names.all[0].place.lat_deg, place_of((ww_point){50, 30}).lat_deg, 1e-4);
        assert_within(names.all[0].place.lon_deg, place_of((ww_point){50, 30}).lon_deg, 1e-4);
        assert_int_equal(ww_names_of_save(&world->scene, WW_LABELS_TOWNS, &names, &arena, NULL),
                         WW_OK);
        assert_int_equal(names.count, 3);
        ww_arena_free(&arena);
        ww_world_destroy(world);
    }
}

static char *checksum_of_map(ww_world *world, const char *name, const char *value) {
    const char *const settings[] = {"width", "400", name, value, NULL};
    const ww_request request = {"map", .path = "map.png", .settings = settings};
    assert_int_equal(ww_world_make(world, &request, NULL, NULL), WW_OK);
    const ww_file file = ww_load_file("map.png");
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, file.bytes, file.count);
}

static void a_map_has_the_saves_names_unless_the_user_has_others(void **state) {
    (void)state;
    const char labels[] = "name,lat,lon\nMine,35,0\n";
    ww_save_bytes("mine.csv", labels, strlen(labels));
    ww_world *world = made(false, "rivers=0");
    g_autofree char *named = checksum_of_map(world, NULL, NULL);
    g_autofree char *bare = checksum_of_map(world, "azgaar-labels", "none");
    g_autofree char *own = checksum_of_map(world, "labels", "mine.csv");
    world->source.save.name_count = 0;
    g_autofree char *nameless = checksum_of_map(world, NULL, NULL);
    g_autofree char *only_own = checksum_of_map(world, "labels", "mine.csv");
    assert_string_not_equal(named, bare);
    assert_string_equal(bare, nameless);
    assert_string_equal(own, only_own);
    ww_world_destroy(world);
}

static bool is_near(ww_river_point point, ww_point px) {
    return hypot(point.place.lat_deg - place_of(px).lat_deg,
                 point.place.lon_deg - place_of(px).lon_deg) < 1.5;
}

// Of the rivers that start within a cell of the point, and run further.
static int count_sources_near(const ww_world *world, ww_river_end start, ww_point px) {
    int count = 0;
    for (int i = 0; i < world->model.rivers.course_count; i++) {
        const ww_course *course = &world->model.rivers.courses[i];
        count += course->start == start && is_near(course->points[0], px) &&
                 !is_near(course->points[course->count - 1], px);
    }
    return count;
}

static void the_saves_rivers_can_be_kept(void **state) {
    (void)state;
    ww_world *world = made(false, "rivers=0 azgaar-rivers=yes");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_int_equal(world->model.rivers.course_count, 2);
    assert_int_equal(count_sources_near(world, WW_AT_SPRING, point_of(3 * COLUMNS + 9)), 1);
    assert_int_equal(count_sources_near(world, WW_AT_SPRING, (ww_point){100, 80}), 1);
    assert_null(note_with(world, "river-mask"));
    assert_int_equal(ww_world_set(world, "azgaar-rivers", "no", NULL), WW_OK);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_int_equal(world->model.rivers.course_count, 0);
    ww_world_destroy(world);
}

static void no_river_leaves_a_salt_lake(void **state) {
    (void)state;
    for (int is_salt = 0; is_salt < 2; is_salt++) {
        g_auto(GStrv) records = records_of(false);
        strstr(records[12], "salt")[0] = is_salt ? 's' : 'm';
        save_records(records, "\r\n");
        ww_world *world = opened("a.map", "rivers=4 wetness=wet");
        assert_int_equal(ww_world_compute(world, NULL), WW_OK);
        assert_int_equal(count_sources_near(world, WW_AT_LAKE, point_of(SALT_CELL)) == 0, is_salt);
        ww_world_destroy(world);
    }
}

static double land_mean_c(char **records) {
    g_auto(GStrv) numbers = g_strsplit(records[11], ",", 0);
    double sum_c = 0;
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        sum_c += level_of(cell) >= 20 ? g_ascii_strtod(numbers[cell], NULL) : 0;
        count += level_of(cell) >= 20;
    }
    return sum_c / count;
}

static char **exported(ww_world *world, const char *name) {
    assert_int_equal(ww_write_export(world, name, NULL), WW_OK);
    const ww_file file = ww_load_file(name);
    g_autofree char *text = g_strndup((const char *)file.bytes, file.count);
    return g_strsplit(text, "\r\n", 0);
}

static void the_warmth_in_the_note_matches_the_saves_temperatures(void **state) {
    (void)state;
    ww_world *world = made(false, "rivers=0");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    const char *note = note_with(world, "colder on average; --warmth ");
    assert_non_null(note);
    g_auto(GStrv) advice = g_strsplit(strstr(note, "--warmth "), " ", 0);
    assert_string_equal(advice[2], "matches");
    assert_int_equal(ww_world_set(world, "warmth", advice[1], NULL), WW_OK);
    g_auto(GStrv) copy = exported(world, "b.map");
    assert_within(land_mean_c(copy), 4, 1);
    assert_null(note_with(world, "--warmth"));
    ww_world_destroy(world);
}

static void assert_holds_our_climate(const ww_world *world, char **copy) {
    g_auto(GStrv) rain = g_strsplit(copy[8], ",", 0);
    g_auto(GStrv) warmth = g_strsplit(copy[11], ",", 0);
    g_auto(GStrv) biomes = g_strsplit(copy[16], ",", 0);
    assert_int_equal(g_strv_length(rain), CELLS);
    assert_int_equal(g_strv_length(warmth), CELLS);
    assert_int_equal(g_strv_length(biomes), pack_count);
    json_t *list = json_loads(copy[3], 0, NULL);
    g_auto(GStrv) cells = g_strsplit_set(copy[3], ",|", 0);
    int added = 0;
    for (int i = 0; i < pack_count; i++) {
        const ww_point px = point_of(parents[i]);
        const ww_lat_lon at =
            place_of((ww_point){px.x, world->options.import.flip ? HEIGHT - px.y : px.y});
        ww_place ours;
        assert_int_equal(ww_world_sample(world, at.lat_deg, at.lon_deg, &ours, NULL), WW_OK);
        double mean_c = 0;
        double rain_mm = 0;
        for (int m = 0; m < WW_MONTHS; m++) {
            mean_c += ours.temperature_c[m] / WW_MONTHS;
            rain_mm += ours.rain_mm[m];
        }
        assert_within(g_ascii_strtod(warmth[parents[i]], NULL), mean_c, 0.51);
        assert_within(100 * g_ascii_strtod(rain[parents[i]], NULL), rain_mm, 51);
        const size_t number = g_ascii_strtoull(biomes[i], NULL, 10);
        assert_int_equal(number == 0, level_of(parents[i]) < 20);
        if (number >= 13) {
            const char *name =
                list ? json_string_value(json_object_get(json_array_get(list, number), "name"))
                     : cells[g_strv_length(cells) / 3 * 2 + number];
            assert_int_equal(g_ascii_strcasecmp(name, ours.biome), 0);
            added++;
        }
    }
    assert_true(added > 0);
    json_decref(list);
}

static void a_copy_changes_only_the_climate(void **state) {
    (void)state;
    for (int is_new = 0; is_new < 2; is_new++) {
        g_auto(GStrv) records = records_of(is_new);
        g_autofree char *text = g_strjoinv(is_new ? "\r\n" : "\n", records);
        gzFile file = gzopen("a.map", is_new ? "wb" : "wbT");
        assert_int_equal(gzputs(file, text), strlen(text));
        assert_int_equal(gzclose(file), Z_OK);
        ww_world *world = opened("a.map", is_new ? "rivers=0 flip=yes" : "rivers=0");
        g_auto(GStrv) copy = exported(world, "b.map");
        assert_int_equal(g_strv_length(copy), RECORDS);
        for (int i = 0; i < RECORDS; i++) {
            assert_int_equal(g_str_equal(copy[i], records[i]),
                             i != 3 && i != 8 && i != 11 && i != 16);
        }
        assert_holds_our_climate(world, copy);
        assert_int_equal(ww_read_map(world, "b.map", NULL), WW_OK);
        g_auto(GStrv) again = exported(world, "c.map");
        assert_true(g_strv_equal((const char *const *)again, (const char *const *)copy));
        ww_world_destroy(world);
    }
}

static void assert_not_exported(ww_world *world, ww_status status, const char *words) {
    ww_error error;
    assert_refused(ww_write_export(world, "b.map", &error), &error, status, words);
    assert_false(g_file_test("b.map", G_FILE_TEST_EXISTS));
    ww_world_destroy(world);
}

static void what_cannot_take_the_climate_is_refused(void **state) {
    (void)state;
    assert_not_exported(made(false, "crop=30,40,-5,5"), WW_BAD_OPTION, "drop --crop");
    const struct {
        int record;
        const char *words;
    } shortened[] = {{16, "do not match"}, {11, "records of the climate"}, {3, "list of biomes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(shortened); i++) {
        g_auto(GStrv) records = records_of(false);
        ww_world *earlier = made(false, "");
        *strrchr(records[shortened[i].record], ',') = '\0';
        save_records(records, "\r\n");
        assert_not_exported(opened("a.map", ""), WW_BAD_FILE, shortened[i].words);
        assert_not_exported(earlier, WW_BAD_FILE, "has changed");
    }
    const char json[] = "{\"grid\":{\"spacing\":9,\"cellsX\":2,\"cellsY\":1,\"cells\":[9,30]}}";
    ww_save_bytes("a.json", json, strlen(json));
    assert_not_exported(opened("a.json", ""), WW_BAD_OPTION, "a JSON export");
    const char picture[] = "P2 2 2 9 0 3 5 9\n";
    ww_save_bytes("a.pgm", picture, strlen(picture));
    assert_not_exported(opened("a.pgm", ""), WW_BAD_OPTION, "no save");
}

static void edited_names_and_the_copy_come_back_through_a_host(void **state) {
    (void)state;
    ww_world *world = made(true, "");
    ww_name name;
    assert_true(ww_world_name_at(world, 3, &name));
    name.text = "Renamed";
    assert_int_equal(ww_world_edit_name(world, 3, &name, NULL), WW_OK);
    assert_int_equal(ww_make(world, "save", "p.windwright", NULL, NULL), WW_OK);
    assert_int_equal(ww_write_export(world, "copy.map", NULL), WW_OK);
    const ww_file bundle = ww_load_file("p.windwright");
    const ww_file copy = ww_load_file("copy.map");
    g_autoptr(GHashTable) files = ww_new_hosted_files();
    ww_write_hosted(files, "p.windwright", bundle.bytes, bundle.count);
    ww_use_hosted_files(world, files);
    assert_int_equal(ww_read_map(world, "p.windwright", NULL), WW_OK);
    assert_int_equal(ww_world_state(world).kind, WW_MAP_AZGAAR);
    assert_false(ww_world_state(world).has_picture);
    assert_true(ww_world_name_at(world, 3, &name));
    assert_string_equal(name.text, "Renamed");
    assert_true(ww_world_name_at(world, 0, &name));
    assert_string_equal(name.text, "Salt & Sand");
    assert_int_equal(ww_write_export(world, "copy.map", NULL), WW_OK);
    size_t count = 0;
    const void *bytes = ww_read_hosted(files, "copy.map", &count);
    assert_int_equal(count, copy.count);
    assert_memory_equal(bytes, copy.bytes, count);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_table_is_flat_and_its_lakes_have_their_own_heights),
        ww_file_test(a_mask_of_lakes_adds_to_the_saves_and_one_with_a_sea_replaces_them),
        ww_file_test(the_names_come_in_order_of_importance),
        ww_file_test(a_map_has_the_saves_names_unless_the_user_has_others),
        ww_file_test(the_saves_rivers_can_be_kept),
        ww_file_test(no_river_leaves_a_salt_lake),
        ww_file_test(the_warmth_in_the_note_matches_the_saves_temperatures),
        ww_file_test(a_copy_changes_only_the_climate),
        ww_file_test(what_cannot_take_the_climate_is_refused),
        ww_file_test(edited_names_and_the_copy_come_back_through_a_host),
    };
    return cmocka_run_group_tests(tests, find_pack, NULL);
}
