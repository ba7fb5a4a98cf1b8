// Uses every function that release 2.0 added to the header, in a copy of this folder.
#include <stdio.h>
#include <string.h>

#include <windwright.h>

_Static_assert(WW_WHOLE_YEAR == 0 && WW_FILE_EXISTS == 5 && WW_WARNING == 1, "");
_Static_assert(WW_STAGE_OUTPUT == 5 && WW_OPTION_PATH == 8 && WW_FROM_CALLER == 4, "");
_Static_assert(WW_TOOL_WARMER == 4 && WW_TOOL_BIOME == 10 && WW_MAP_NO_FILE == 4, "");
_Static_assert(WW_LAYER_RAIN == 5 && WW_LAYER_CLOUDS == 13 && WW_STYLE_HEXCRAWL == 3, "");
_Static_assert(WW_PROJECTION_ORTHOGRAPHIC == 2 && WW_SKETCH_NAMES == 2, "");

#define CHECK(truth) ((truth) || (printf("line %d: not so that %s\n", __LINE__, #truth) < 0))
#define DO(call) CHECK((call) == WW_OK)

enum {
    WIDTH = 120,
    HEIGHT = 80,
};

static uint32_t argb[WIDTH * HEIGHT];
static const ww_pixels pixels = {argb, WIDTH, HEIGHT, .stride = WIDTH};
static const ww_lat_lon town = {39, -2};

static bool is_near(double one, double other) {
    return one > other - 0.01 && one < other + 0.01;
}

static bool is_drawn_in_the_middle(void) {
    const bool opaque = argb[HEIGHT / 2 * WIDTH + WIDTH / 2] >> 24 == 0xff;
    memset(argb, 0, sizeof argb);
    return opaque;
}

static ww_place at(const ww_world *world, double lat_deg, double lon_deg) {
    ww_place place = {.biome = ""};
    (void)ww_world_sample(world, lat_deg, lon_deg, &place, NULL);
    return place;
}

static bool has_name(ww_world *world, int index, const char *text, const char *kind) {
    ww_name name;
    return CHECK(ww_world_name_at(world, index, &name)) && CHECK(strcmp(name.text, text) == 0) &&
           CHECK(strcmp(name.kind, kind) == 0);
}

// An islet was painted in the sea, and a lake, a range and a glacier on the island.
static bool opens_as_it_was_left(ww_world *world, const char *project) {
    ww_name name;
    return DO(ww_read_map(world, project, NULL)) && DO(ww_world_compute(world, NULL)) &&
           CHECK(at(world, 43.5, -5.5).land) && CHECK(!at(world, 36.5, 5.5).land) &&
           CHECK(!at(world, 38.5, 2).land) && CHECK(at(world, 41.5, -2).elevation_m > 1000) &&
           CHECK(strcmp(at(world, 38, -1).biome, "glacier") == 0) &&
           has_name(world, 0, "Ébène, the \"Old\"", "capital") &&
           has_name(world, 1, "The Spine", "mountains") &&
           CHECK(ww_world_name_at(world, 0, &name)) &&
           CHECK(is_near(name.place.lat_deg, town.lat_deg)) &&
           CHECK(is_near(name.place.lon_deg, town.lon_deg)) &&
           CHECK(!ww_world_name_at(world, 2, &name));
}

static bool use_options(ww_world *world) {
    const ww_option *option = NULL;
    ww_error error;
    ww_note note;
    char text[400];
    if (!DO(ww_option_find("tilt", &option, NULL))) {
        return false;
    }
    ww_option_describe(option, text, sizeof text);
    const bool is_described =
        CHECK(text[0] && option->label[0] && option->of_planet) &&
        CHECK(option->kind == WW_OPTION_REALS && option->ranges[0].high == 90) &&
        CHECK(ww_option_at(0) && !ww_option_at(10000)) &&
        CHECK(ww_world_get(world, "hex-top", text, sizeof text) == WW_FROM_PROJECT) &&
        CHECK(strcmp(text, "flat") == 0) && CHECK(strcmp(ww_month_name(1), "January") == 0) &&
        CHECK(!ww_world_note_at(world, 1000, &note)) &&
        CHECK(ww_world_edit(world, "tilt", "steep", &error) == WW_BAD_OPTION);
    ww_plain_words(is_described ? error.message : "", text, sizeof text);
    return is_described && CHECK(strstr(text, option->label) && !strstr(text, "--"));
}

static bool edit(ww_world *world) {
    const ww_dab dab = {WW_TOOL_RAISE, town, .radius_km = 80, .strength = 0.6};
    const float before_m = at(world, town.lat_deg, town.lon_deg).elevation_m;
    ww_swatch biome;
    const bool brushed = DO(ww_world_brush(world, &dab, NULL));
    ww_world_end_edit(world);
    return brushed && CHECK(ww_world_state(world).unsaved && ww_world_state(world).can_undo) &&
           CHECK(ww_world_undo(world) && ww_world_redo(world)) && DO(ww_world_step(world, NULL)) &&
           CHECK(at(world, town.lat_deg, town.lon_deg).elevation_m > before_m) &&
           CHECK(ww_world_biome_at(world, 1, &biome) && biome.name[0]) &&
           DO(ww_world_slide(world, "tilt", 0, 30, NULL)) &&
           CHECK(is_near(ww_world_slider(world, "tilt", 0).value, 30)) &&
           DO(ww_world_point_out(world, "land-at", town, NULL)) &&
           DO(ww_world_edit_name(world, -1, &(ww_name){"Ness", ww_name_kind_at(0), town}, NULL)) &&
           DO(ww_world_place(world, (ww_placing){38, 1500}, NULL)) &&
           DO(ww_world_compute_terrain(world, NULL)) &&
           CHECK(is_near(ww_world_state(world).placing.middle_lat_deg, 38)) &&
           CHECK(ww_world_state(world).kind == WW_MAP_ARTWORK) &&
           has_name(world, 2, "Ness", ww_name_kind_at(0));
}

static bool blow(const ww_world *world, const ww_view *view) {
    float wind[2] = {0};
    ww_winds *winds = ww_winds_create(world, 0);
    ww_particles *particles = ww_particles_create(1);
    const ww_flight flight = {winds, .month = 1.5, .density = 1, .seconds = 0.1};
    const bool works =
        CHECK(winds && particles) &&
        CHECK(ww_particles_draw(particles, view, &flight, &pixels, &pixels)) &&
        CHECK(ww_world_flow(world, view, 7, &(ww_flow){wind, .columns = 1, .rows = 1})) &&
        CHECK(wind[0] * wind[0] + wind[1] * wind[1] > 0);
    ww_particles_destroy(particles);
    ww_winds_destroy(winds);
    return works;
}

static bool draw(ww_world *world) {
    static uint32_t other_argb[WIDTH * HEIGHT];
    ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
    ww_lat_lon place;
    double x = 0;
    double y = 0;
    view.layer = WW_LAYER_RAIN;
    ww_view_fit(&view);
    ww_view_zoom(&view, 2, WIDTH / 2.0, HEIGHT / 2.0);
    ww_view_pan(&view, 3, -2);
    const bool works =
        CHECK(ww_view_km_per_px(&view) > 0) && CHECK(ww_view_place(&view, 50, 30, &place)) &&
        CHECK(ww_view_point(&view, place, &x, &y) && is_near(x, 50) && is_near(y, 30)) &&
        DO(ww_world_sketch(world, &view, WW_SKETCH_PICTURE, &pixels, NULL)) &&
        CHECK(is_drawn_in_the_middle()) &&
        DO(ww_world_sketch(world, &view, WW_SKETCH_NAMES, &pixels, NULL)) &&
        CHECK(ww_world_name_under(world, -500, -500) == -1) &&
        CHECK(is_near(ww_world_draw_placing(world, (ww_placing){20, 900}, &pixels, 1).width_km,
                      900)) &&
        DO(ww_world_draw(world, &view, &pixels, NULL, NULL)) && blow(world, &view) &&
        CHECK(ww_world_draw_legend(world, &pixels, 1, true) > 0) &&
        CHECK(ww_letter(NULL, &(ww_lettering){.size_pt = 12}, 0, 0, "Ness") > 0);
    ww_world_draw_chart(world, &pixels, 1);
    ww_world_draw_marks(world, &view, &pixels);
    ww_lay_view(&view, &pixels, &view, &(ww_pixels){other_argb, WIDTH, HEIGHT, WIDTH});
    return works && CHECK(is_drawn_in_the_middle());
}

static bool count_bytes(void *written, const char *name, const void *bytes, size_t count) {
    *(size_t *)written += bytes && strcmp(name, "hosted.png") == 0 ? count : 0;
    return true;
}

static bool make(ww_world *world) {
    const char *settings[] = {"at", "38N,1W", "units", "imperial", NULL};
    const ww_request why = {"explain", "why.png", settings, .json = true};
    const ww_request copy = {"save", "copy.windwright", (const char *[]){"recovery", "yes", NULL},
                             .json = false};
    const char *report = NULL;
    size_t written = 0;
    const bool works =
        CHECK(ww_product_at(0) && !ww_product_at(1000)) &&
        CHECK(!ww_product_heeds(ww_product_at(0), ww_option_at(0))) &&
        DO(ww_world_check(world, &why, NULL)) && DO(ww_world_make(world, &why, &report, NULL)) &&
        CHECK(strstr(report, "\"biome\"")) && DO(ww_world_make(world, &copy, NULL, NULL)) &&
        CHECK(ww_world_state(world).unsaved) &&
        DO(ww_world_make(world, &(ww_request){"save", .path = "saved.windwright"}, NULL, NULL)) &&
        CHECK(!ww_world_state(world).unsaved);
    ww_world_set_host(world, &(ww_host){.write = count_bytes, .context = &written});
    return works && DO(ww_write_overlay(world, "hosted.png", NULL)) && CHECK(written > 0);
}

int main(void) {
    ww_world *world = ww_world_create();
    const bool works = CHECK(world) && opens_as_it_was_left(world, "land.ini") &&
                       opens_as_it_was_left(world, "land.windwright") && use_options(world) &&
                       edit(world) && draw(world) && make(world);
    ww_world_destroy(world);
    return works ? 0 : 1;
}
