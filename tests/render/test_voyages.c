#include <glib.h>
#include <jansson.h>

#include "formats/formats.h"
#include "render/compare/compare.h"
#include "render/projection/projection.h"
#include "render/scenes.h"
#include "render/voyage/voyage_map.h"
#include "support/checks.h"
#include "support/files.h"

enum {
    COLUMNS = 180,
    ROWS = 90,
    WALL_COLUMN = 5, // from 170 to 168 degrees west
};

static const ww_bounds PLANET = {-90, 90, -180, 180};
static const double REACH_DEG_PER_DAY = 2;

// Across the date line.
static const ww_waypoint WAYPOINTS[] = {{{0, 150}, 0}, {{20, 170}, 10}, {{10, 186}, 20.4}};
static const ww_passage PASSAGE = {{0, 150}, {10, -174}, 7,    20.4,      5200,
                                   0,        4100,       4110, WAYPOINTS, 3};

static ww_world *planet;

static float walled_sea(float x, float y) {
    (void)y;
    return (int)(x * COLUMNS) == WALL_COLUMN ? 100 : 0;
}

static int make_planet(void **state) {
    (void)state;
    planet = placed_world(walled_sea, COLUMNS, ROWS, PLANET);
    set_option(planet, "width", "400");
    return ww_world_compute(planet, NULL) != WW_OK;
}

static int free_planet(void **state) {
    (void)state;
    ww_world_destroy(planet);
    return 0;
}

typedef struct pieces {
    double length_pt, longest_pt;
    ww_point last;
} pieces;

static void measure_piece(void *context, ww_point from, ww_point to) {
    pieces *line = context;
    line->length_pt += hypot(to.x - from.x, to.y - from.y);
    line->longest_pt = fmax(line->longest_pt, hypot(to.x - from.x, to.y - from.y));
    line->last = to;
}

// Along the equator, on a picture 360 points wide.
static pieces follow_equator(ww_projection projection, double centre_deg, double west_deg,
                             double east_deg) {
    const ww_options options = {.scene.projection = projection,
                                .scene.centre_deg = {0, centre_deg}};
    const ww_frame frame = ww_projected_frame(ww_world_view(planet), &options.scene, 360, 1);
    pieces line = {0};
    ww_follow_line(&frame, (ww_lat_lon[]){{0, west_deg}, {0, east_deg}}, 2, measure_piece, &line);
    return line;
}

static void lines_break_at_the_cut_and_end_on_the_limb(void **state) {
    (void)state;
    const pieces flat = follow_equator(WW_PROJECTION_EQUIRECTANGULAR, 0, 160.3, 200.3);
    assert_within(flat.length_pt, 40, 1e-6);
    assert_within(flat.last.x, 20.3, 1e-6);
    assert_within(follow_equator(WW_PROJECTION_EQUIRECTANGULAR, 0, -180, 180).length_pt, 360, 1e-6);
    const pieces cut = follow_equator(WW_PROJECTION_EQUAL_EARTH, 100, -60.3, -100.3);
    assert_within(cut.length_pt, 40, 1e-3);
    assert_within(cut.longest_pt, 1, 0.05);
    const pieces globe = follow_equator(WW_PROJECTION_ORTHOGRAPHIC, 30, 30, 170.5);
    assert_within(globe.length_pt, 180, 1e-3);
    assert_within(globe.last.x, 360, 1e-3);
    assert_within(follow_equator(WW_PROJECTION_ORTHOGRAPHIC, 30, 130, 290).length_pt, 0, 0);
}

static void day_marks_can_be_read_on_any_passage(void **state) {
    (void)state;
    const double length_pt = 1200;
    for (int step = 0; step < 36; step++) {
        const double days = 0.3 * pow(1.22, step);
        const ww_day_marks marks = ww_plan_day_marks(days, length_pt);
        const double apart_pt = length_pt * marks.step_days / days;
        assert_true(apart_pt >= 15 && apart_pt * marks.numbered_every >= 75);
        assert_true(days / (marks.step_days * marks.numbered_every) >= 3);
        assert_true(days < 3 || fmod(marks.step_days, 1) == 0);
    }
    assert_string_equal(ww_duration_words(22.6).text, "23 days");
    assert_string_equal(ww_duration_words(1.02).text, "1 day");
    assert_string_equal(ww_duration_words(0.5).text, "0.5 days");
}

static uint32_t rgb_at(cairo_surface_t *picture, const ww_frame *frame, ww_lat_lon place) {
    ww_point at;
    assert_true(ww_find_on_picture(frame, place, &at));
    return pixel_at(picture, (int)at.x, (int)at.y) & 0xffffff;
}

static void a_passage_is_drawn_where_it_lies(void **state) {
    (void)state;
    const ww_frame frame = ww_frame_of(ww_world_view(planet), 1440, 1);
    for (int sailed = 0; sailed < 2; sailed++) {
        ww_passage passage = PASSAGE;
        passage.waypoint_count *= sailed;
        cairo_t *cr = NULL;
        cairo_surface_t *picture = NULL;
        assert_int_equal(ww_new_canvas(frame.width_px, frame.height_px, 1, &cr, NULL), WW_OK);
        ww_draw_passage(cr, &frame, WW_STYLE_SATELLITE, &passage);
        assert_int_equal(ww_inks_of(cr).paper, WW_PAPER);
        assert_int_equal(ww_finish_canvas(cr, &picture, NULL), WW_OK);
        const uint32_t ink = ww_theme_of(WW_STYLE_SATELLITE)->route_ink;
        assert_int_equal(rgb_at(picture, &frame, (ww_lat_lon){20, 170}), sailed ? ink : 0);
        assert_int_equal(rgb_at(picture, &frame, passage.to), ink);
        for (int row = 0; row < frame.height_px; row++) {
            assert_int_equal(pixel_at(picture, frame.width_px / 2, row), 0);
        }
        cairo_surface_destroy(picture);
    }
}

static void the_picture_is_framed_round_the_voyage(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_map_subject flat = ww_passage_subject(ww_world_scene(planet), &PASSAGE, &arena);
    assert_string_equal(flat.title.text, "A passage of 20 days");
    assert_string_equal(flat.subtitle.text, "By caravel, sailing in July");
    assert_true(flat.part.width < COLUMNS / 3);
    for (int index = 0; index < PASSAGE.waypoint_count; index++) {
        assert_true(ww_bounds_hold(flat.part.bounds, WAYPOINTS[index].place));
    }
    assert_true(ww_terrain_at(&flat.part, 0, 191).land);
    assert_false(ww_terrain_at(&flat.part, 0, 187).land);
    set_option(planet, "projection", "orthographic");
    const ww_map_subject globe = ww_passage_subject(ww_world_scene(planet), &PASSAGE, &arena);
    assert_int_equal(globe.part.width, COLUMNS);
    assert_true(ww_great_circle_rad(globe.centre, (ww_lat_lon){6, 168}) < 0.05);
    set_option(planet, "projection", "equirectangular");
    ww_arena_free(&arena);
}

static int count_pixels(cairo_surface_t *picture, uint32_t rgb) {
    int count = 0;
    for (int pixel = 0; pixel < width_of(picture) * height_of(picture); pixel++) {
        count += (pixel_at(picture, pixel % width_of(picture), pixel / width_of(picture)) &
                  0xffffff) == rgb;
    }
    return count;
}

static int count_drawn(ww_composer *compose, const void *context, uint32_t rgb) {
    cairo_surface_t *picture = NULL;
    assert_int_equal(render_sheet(planet, compose, context, &picture, NULL), WW_OK);
    const int count = count_pixels(picture, rgb);
    cairo_surface_destroy(picture);
    return count;
}

static void tracks_are_drawn_on_every_kind_of_map(void **state) {
    (void)state;
    static const char *const changes[][2] = {{"style", "atlas"},
                                             {"layer", "rain"},
                                             {"seasons", "yes"},
                                             {"projection", "orthographic"},
                                             {"seasons", "no"},
                                             {"layer", "biomes"},
                                             {"projection", "equirectangular"}};
    ww_track line = {(ww_lat_lon[]){{0, 320}, {30, 400}}, 2, "Road", 0x12ff34, 1, 30};
    const ww_tracks tracks = {&line, 1};
    for (size_t index = 0; index < G_N_ELEMENTS(changes); index++) {
        set_option(planet, changes[index][0], changes[index][1]);
        assert_true(count_drawn(ww_compose_map, &(ww_map_extras){.tracks = &tracks}, 0x12ff34) >
                    100);
    }
    assert_int_equal(ww_world_compute_undeflected(planet, NULL), WW_OK);
    assert_true(count_drawn(ww_compose_comparison, &tracks, 0x12ff34) > 100);
}

static ww_tracks read_back(const char *path, ww_arena *arena) {
    const ww_file file = ww_load_file(path);
    ww_tracks tracks = {0};
    assert_int_equal(ww_decode_tracks(&file, ww_world_scene(planet), &tracks, arena, NULL), WW_OK);
    for (const ww_track *track = tracks.all; track < tracks.all + tracks.count; track++) {
        for (int index = 0; index < track->count; index++) {
            assert_within(track->places[index].lon_deg, 0, 180);
        }
    }
    return tracks;
}

static ww_output output_to(const char *name) {
    return (ww_output){name, fopen(name, "wb"), name, &planet->model.progress};
}

static void a_passage_in_geojson_is_cut_at_the_date_line(void **state) {
    (void)state;
    const ww_output out = output_to("way.geojson");
    assert_int_equal(ww_encode_passage(&out, &planet->scene, &PASSAGE, NULL), WW_OK);
    assert_int_equal(fclose(out.stream), 0);
    ww_arena arena = {0};
    const ww_tracks tracks = read_back("way.geojson", &arena);
    const int lines = 3 * 2, ports = 2, days = 20;
    assert_int_equal(tracks.count, lines + ports + days);
    assert_within(tracks.all[0].places[2].lon_deg, 180, 0);
    assert_within(tracks.all[1].places[0].lon_deg, -180, 0);
    assert_within(tracks.all[1].places[0].lat_deg, 13.75, 1e-5);
    assert_within(tracks.all[lines + 5].places[0].lon_deg, 160, 1e-5);
    ww_arena_free(&arena);
    json_t *file = json_load_file("way.geojson", 0, NULL);
    double found_days = 0;
    double km = 0;
    assert_int_equal(json_unpack(file, "{s[{s{sf sf}}]}", "features", "properties", "days",
                                 &found_days, "rhumb_km", &km),
                     0);
    assert_within(found_days, PASSAGE.days, 0);
    assert_within(km, PASSAGE.rhumb_km, 0);
    json_decref(file);
}

// Circles round a place west of the date line, which the wall stops.
static ww_reach round_reach(float days[ROWS * COLUMNS]) {
    const ww_reach reach = {{0, 170}, 1, 20, COLUMNS, ROWS, .days = days};
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const double east_deg = remainder(2 * column - 179 - reach.from.lon_deg, 360);
            const double away_deg = hypot(89 - 2 * row, east_deg);
            days[row * COLUMNS + column] =
                east_deg < 20 && away_deg < 55 ? (float)(away_deg / REACH_DEG_PER_DAY) : INFINITY;
        }
    }
    return reach;
}

static void isochrones_are_round_and_stop_at_the_coast(void **state) {
    (void)state;
    static float days[ROWS * COLUMNS];
    const ww_reach reach = round_reach(days);
    const ww_output out = output_to("reach.geojson");
    assert_int_equal(ww_encode_reach(&out, &planet->scene, &reach, NULL), WW_OK);
    assert_int_equal(fclose(out.stream), 0);
    ww_arena arena = {0};
    const ww_tracks tracks = read_back("reach.geojson", &arena);
    double farthest_east_deg = 0;
    for (const ww_track *line = tracks.all; line < tracks.all + tracks.count - 1; line++) {
        const double level_days = g_ascii_strtod(line->name, NULL);
        assert_within(fmod(level_days, 2), 0, 0);
        for (const ww_lat_lon *at = line->places; at < line->places + line->count; at++) {
            const double east_deg = remainder(at->lon_deg - reach.from.lon_deg, 360);
            assert_within(hypot(at->lat_deg, east_deg), level_days * REACH_DEG_PER_DAY, 0.5);
            farthest_east_deg = fmax(farthest_east_deg, east_deg);
        }
    }
    assert_within(farthest_east_deg, 20, 0.2);
    assert_string_equal(tracks.all[tracks.count - 2].name, "20 days");
    ww_arena_free(&arena);
}

static void bands_grow_paler_and_keep_to_their_own_sea(void **state) {
    (void)state;
    static float days[ROWS * COLUMNS];
    const ww_reach reach = round_reach(days);
    ww_arena arena = {0};
    ww_landscape landscape;
    const ww_map_subject subject = ww_reach_subject(ww_world_scene(planet), &reach, &arena);
    ww_panel panel = {ww_world_scene(planet), ww_frame_of(ww_world_view(planet), 360, 1),
                      &landscape, .month = 1};
    assert_int_equal(ww_landscape_build(&landscape, &arena, ww_world_view(planet), &panel.frame,
                                        &planet->model.progress, NULL),
                     WW_OK);
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_chart chart = {.cr = panel.cr, .frame = &panel.frame}; // no placer, so no labels
    ww_legend legend = {0};
    subject.draw(&chart, &panel, subject.context, &legend);
    cairo_surface_t *picture = NULL;
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    const ww_colour near = ww_rgb(rgb_at(picture, &panel.frame, (ww_lat_lon){0, 155.5}));
    const ww_colour far = ww_rgb(rgb_at(picture, &panel.frame, (ww_lat_lon){0, 135.5}));
    assert_true(near.green > 0.2F && far.green > near.green + 0.1F);
    assert_int_equal(rgb_at(picture, &panel.frame, (ww_lat_lon){0, 125}), 0);
    assert_int_equal(rgb_at(picture, &panel.frame, (ww_lat_lon){0, -167.5}), 0);
    assert_within(legend.bars[0].scale.stops[legend.bars[0].scale.count - 1].value, 20, 0);
    cairo_surface_destroy(picture);
    ww_arena_free(&arena);
}

static void a_chart_is_written_whole_and_the_same_each_time(void **state) {
    (void)state;
    ww_error error;
    assert_refused(ww_make(planet, "voyage", "way.gpx", &error, NULL), &error, WW_BAD_OPTION,
                   ".geojson");
    assert_int_equal(ww_make(planet, "voyage", "one.png", NULL, "from", "-40,170", "to", "-45,-170",
                             "month", "3"),
                     WW_OK);
    assert_int_equal(ww_make(planet, "voyage", "two.png", NULL, "from", "-40,170", "to", "-45,-170",
                             "month", "3"),
                     WW_OK);
    assert_true(ww_same_bytes("one.png", "two.png"));
    assert_int_equal(ww_count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_break_at_the_cut_and_end_on_the_limb),
        cmocka_unit_test(day_marks_can_be_read_on_any_passage),
        cmocka_unit_test(a_passage_is_drawn_where_it_lies),
        cmocka_unit_test(the_picture_is_framed_round_the_voyage),
        cmocka_unit_test(tracks_are_drawn_on_every_kind_of_map),
        ww_file_test(a_passage_in_geojson_is_cut_at_the_date_line),
        ww_file_test(isochrones_are_round_and_stop_at_the_coast),
        cmocka_unit_test(bands_grow_paler_and_keep_to_their_own_sea),
        ww_file_test(a_chart_is_written_whole_and_the_same_each_time),
    };
    return cmocka_run_group_tests(tests, make_planet, free_planet);
}
