#include "render/map/map.h"

#include "render/projection/projection.h"
#include "render/screen/screen.h"
#include "render/styles/parchment/parchment.h"
#include "render/styles/styles.h"
#include "scenes.h"
#include "support/checks.h"

static const float RIDGE_X = 0.45F;

// The ridged island, with a hollow for a lake in its ridge.
static float hollowed_island(float x, float y) {
    const float hollow = expf(-ww_square(ww_length(x - 0.44F, y - 0.3F) / 0.02F));
    const float height_m = ridged_island(x, y);
    return height_m > 0 ? 1 + height_m * ww_max(1 - 2 * hollow, 0) : height_m;
}

typedef struct scene {
    ww_world *world;
    ww_panel panel;
    ww_country country;
    ww_layout layout;
} scene;

static void lay_out(scene *laid, ww_world *world, int width_px) {
    const ww_terrain *view = ww_world_view(world);
    *laid = (scene){
        world, .panel = {ww_world_scene(world),
                         .frame = ww_frame_of(view, width_px, width_px / ww_map_width_pt(view))}};
    assert_true(ww_survey_country(&laid->country, &laid->panel));
    assert_true(ww_lay_out(&laid->layout, &laid->panel.arena, &laid->country));
}

static int make_scene(void **state) {
    ww_world *world = placed_world(hollowed_island, 240, 100, (ww_bounds){10, 65, 0, 70});
    set_option(world, "rivers", "3"); // enough for some to join others
    scene *laid = calloc(1, sizeof *laid);
    assert_non_null(laid);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    lay_out(laid, world, 1840);
    *state = laid;
    return 0;
}

static int destroy_scene(void **state) {
    scene *laid = *state;
    ww_arena_free(&laid->panel.arena);
    ww_world_destroy(laid->world);
    free(laid);
    return 0;
}

typedef struct growth {
    ww_biome biome;
    ww_local_cover cover;
} growth;

static growth growth_at(const scene *laid, ww_point at) {
    const ww_model *model = ww_world_model(laid->world);
    const ww_lat_lon place = ww_frame_place(&laid->panel.frame, at);
    const ww_ground ground =
        ww_terrain_at(ww_world_view(laid->world), place.lat_deg, place.lon_deg);
    const ww_climate climate =
        ww_climate_at(model, WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg, ground);
    return (growth){climate.biome,
                    ww_local_cover_at(model, place.lat_deg, place.lon_deg, &climate)};
}

static cairo_t *blank_canvas(const ww_frame *frame) {
    cairo_t *cr = NULL;
    assert_int_equal(ww_new_canvas(frame->width_px, frame->height_px, frame->px_per_pt, &cr, NULL),
                     WW_OK);
    return cr;
}

static void no_ink_of_a_mark_falls_on_sea_lake_or_river(void **state) {
    const uint32_t visible = 40;
    scene *laid = *state;
    const ww_frame *frame = &laid->panel.frame;
    cairo_t *marks = blank_canvas(frame);
    cairo_t *rivers = blank_canvas(frame);
    cairo_set_line_join(marks, CAIRO_LINE_JOIN_ROUND);
    for (int index = 0; index < laid->layout.count; index++) {
        ww_draw_mark(marks, &laid->layout.marks[index]);
    }
    ww_ink_streams(rivers, &laid->country.streams, WW_WHOLE_BAND);
    assert_true(laid->country.streams.count > 3);
    assert_true(laid->country.has_lakes);
    int inked = 0;
    for (int row = 0; row < frame->height_px; row++) {
        for (int column = 0; column < frame->width_px; column++) {
            if (pixel_at(cairo_get_target(marks), column, row) >> 24 < visible) {
                continue;
            }
            const ww_point at = {column + 0.5, row + 0.5};
            assert_true(pixel_at(cairo_get_target(rivers), column, row) >> 24 < visible);
            assert_true(ww_country_read(&laid->country, &laid->country.shore, at) > 0);
            if (inked++ % 5 == 0) {
                const ww_biome biome = growth_at(laid, at).biome;
                assert_true(biome != WW_BIOME_SEA && biome != WW_BIOME_LAKE);
            }
        }
    }
    assert_true(inked > 50000);
    cairo_destroy(marks);
    cairo_destroy(rivers);
}

static bool touches_another(const ww_streams *streams, const ww_stream *stream) {
    const ww_point mouth = stream->points[stream->count - 1];
    for (const ww_stream *other = streams->list; other < streams->list + streams->count; other++) {
        for (int i = 0; other != stream && i < other->count; i++) {
            if (hypot(other->points[i].x - mouth.x, other->points[i].y - mouth.y) < 1) {
                return true;
            }
        }
    }
    return false;
}

static void thinning_the_rivers_leaves_no_tributary_hanging(void **state) {
    const scene *laid = *state;
    const ww_streams *streams = &laid->country.streams;
    assert_true(streams->count < laid->world->model.rivers.course_count);
    int tributaries = 0;
    for (const ww_stream *stream = streams->list; stream < streams->list + streams->count;
         stream++) {
        if (stream->end == WW_AT_RIVER) {
            assert_true(touches_another(streams, stream));
            tributaries++;
        }
    }
    assert_true(tributaries > 0);
}

static bool suits(ww_mark_kind kind, growth here) {
    const ww_biome biome = here.biome;
    const bool wooded = here.cover == WW_LOCAL_DEEP_FOREST || here.cover == WW_LOCAL_OPEN_FOREST;
    const bool tropical =
        biome == WW_BIOME_TROPICAL_RAINFOREST || biome == WW_BIOME_TROPICAL_SEASONAL_FOREST;
    const bool temperate =
        biome == WW_BIOME_TEMPERATE_FOREST || biome == WW_BIOME_TEMPERATE_RAINFOREST;
    switch (kind) {
    case WW_MARK_CONIFER:
        return wooded && (temperate || biome == WW_BIOME_TAIGA);
    case WW_MARK_BROADLEAF:
        return (wooded && !tropical && biome != WW_BIOME_TAIGA) || here.cover == WW_LOCAL_OASIS;
    case WW_MARK_JUNGLE:
        return wooded && tropical;
    case WW_MARK_PALM:
        return (wooded && tropical) || here.cover == WW_LOCAL_OASIS;
    case WW_MARK_DUNE:
        return here.cover == WW_LOCAL_DUNES;
    case WW_MARK_MARSH:
        return here.cover == WW_LOCAL_MARSH;
    case WW_MARK_GRASS:
        return here.cover == WW_LOCAL_GRASS || here.cover == WW_LOCAL_MEADOW;
    case WW_MARK_TUNDRA:
        return here.cover == WW_LOCAL_MOOR;
    default:
        return true;
    }
}

static void plants_stand_in_their_own_biome_and_cover(void **state) {
    const scene *laid = *state;
    int counts[WW_MARK_KINDS] = {0};
    int strays = 0;
    for (int index = 0; index < laid->layout.count; index++) {
        const ww_mark *mark = &laid->layout.marks[index];
        assert_true(suits(mark->kind, (growth){ww_country_biome(&laid->country, mark->foot),
                                               ww_country_cover(&laid->country, mark->foot)}));
        strays += !suits(mark->kind, growth_at(laid, mark->foot));
        counts[mark->kind]++;
    }
    // The survey's cells are 3 points wide, so one on a border may be a step over it.
    assert_true(strays < laid->layout.count / 25);
    assert_true(counts[WW_MARK_CONIFER] > 10 && counts[WW_MARK_BROADLEAF] > 10);
    assert_true(counts[WW_MARK_DUNE] > 10 && counts[WW_MARK_GRASS] > 10);
}

static void mountains_follow_the_ridge_and_are_largest_on_it(void **state) {
    const scene *laid = *state;
    int count = 0;
    double widest_pt = 0;
    double widest_off = 1;
    for (int index = 0; index < laid->layout.count; index++) {
        const ww_mark *mark = &laid->layout.marks[index];
        if (mark->kind == WW_MARK_MOUNTAIN || mark->kind == WW_MARK_SNOWY_MOUNTAIN) {
            const double off = fabs(mark->foot.x / laid->country.frame.width_pt - RIDGE_X);
            assert_true(off < 0.06);
            widest_off = mark->width_pt > widest_pt ? off : widest_off;
            widest_pt = fmax(widest_pt, mark->width_pt);
            count++;
        }
    }
    assert_true(count > 20);
    assert_true(widest_off < 0.025);
}

static float thin_ridge(float x, float y) {
    (void)y;
    return 1 + 3000 * expf(-ww_square((x - 0.5F) / 0.005F));
}

static void a_ridge_that_runs_north_is_no_single_file(void **state) {
    (void)state;
    ww_world *world = small_world(thin_ridge, 480, 160);
    set_option(world, "rivers", "0");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    static scene laid;
    lay_out(&laid, world, 1840);
    const ww_layout *layout = &laid.layout;
    const ww_mark *end = layout->marks + layout->count;
    int peaks = 0;
    int abreast = 0;
    for (const ww_mark *peak = layout->marks; peak < end; peak++) {
        bool has_neighbour = false;
        for (const ww_mark *other = layout->marks; other < end; other++) {
            has_neighbour |= other->kind <= WW_MARK_SNOWY_MOUNTAIN &&
                             fabs(other->foot.y - peak->foot.y) < 0.5 * peak->height_pt &&
                             fabs(other->foot.x - peak->foot.x) > 0.4 * peak->width_pt;
        }
        peaks += peak->kind <= WW_MARK_SNOWY_MOUNTAIN;
        abreast += peak->kind <= WW_MARK_SNOWY_MOUNTAIN && has_neighbour;
    }
    assert_true(peaks > 15);
    assert_in_range(abreast, 0.9 * peaks, peaks);
    ww_arena_free(&laid.panel.arena);
    ww_world_destroy(world);
}

static int marks_across(const ww_layout *layout, double y_pt) {
    int count = 0;
    for (const ww_mark *mark = layout->marks; mark < layout->marks + layout->count; mark++) {
        count += mark->foot.y > y_pt && mark->foot.y - mark->height_pt < y_pt;
    }
    return count;
}

static void marks_keep_clear_of_names(void **state) {
    scene *laid = *state;
    ww_country country = laid->country;
    const ww_grid lettered = ww_grid_new(&laid->panel.arena, 1, 41, (ww_bounds){0});
    lettered.values[20] = 1;
    country.lettered = &lettered;
    ww_layout layout;
    assert_true(ww_lay_out(&layout, &laid->panel.arena, &country));
    assert_true(marks_across(&laid->layout, country.frame.height_pt / 2) > 5);
    assert_int_equal(marks_across(&layout, country.frame.height_pt / 2), 0);
    assert_true(layout.count > 0.8 * laid->layout.count);
}

static void marks_run_from_back_to_front(void **state) {
    const ww_layout *layout = &((const scene *)*state)->layout;
    assert_true(layout->count > 500 && layout->count < layout->capacity);
    for (int index = 1; index < layout->count; index++) {
        assert_true(layout->marks[index - 1].foot.y <= layout->marks[index].foot.y);
    }
}

static void the_layout_is_the_same_at_any_width(void **state) {
    const scene *wide = *state;
    scene narrow;
    lay_out(&narrow, wide->world, 333);
    assert_int_equal(narrow.layout.count, wide->layout.count);
    for (int index = 0; index < wide->layout.count; index++) {
        const ww_mark *a = &wide->layout.marks[index];
        const ww_mark *b = &narrow.layout.marks[index];
        assert_true(a->kind == b->kind && a->foot.x == b->foot.x && a->foot.y == b->foot.y &&
                    a->width_pt == b->width_pt);
    }
    ww_arena_free(&narrow.panel.arena);
}

static void the_rose_lies_wholly_at_sea(void **state) {
    const scene *laid = *state;
    const ww_rose rose = ww_find_room_for_rose(&laid->country, NULL);
    assert_true(rose.radius_pt > 0);
    assert_true(ww_frame_holds(&laid->panel.frame, rose.centre, rose.radius_pt));
    for (int step = 0; step < 63; step++) {
        const ww_point rim = {rose.centre.x + rose.radius_pt * cos(0.1 * step),
                              rose.centre.y + rose.radius_pt * sin(0.1 * step)};
        assert_int_equal(growth_at(laid, rim).biome, WW_BIOME_SEA);
    }
}

static void the_rose_moves_out_of_a_line_s_way(void **state) {
    scene *laid = *state;
    const ww_frame *frame = &laid->panel.frame;
    const ww_point usual = ww_find_room_for_rose(&laid->country, NULL).centre;
    const ww_lat_lon under = ww_frame_place(frame, usual);
    const ww_lat_lon meridian[] = {{0, under.lon_deg}, {80, under.lon_deg}};
    ww_grid claimed = ww_frame_grid(&laid->panel.arena, frame, 12);
    ww_claim_line(&claimed, frame, meridian, 2);
    const ww_rose moved = ww_find_room_for_rose(&laid->country, &claimed);
    assert_true(moved.radius_pt > 0 && fabs(moved.centre.x - usual.x) > moved.radius_pt + 20);
}

static bool has_key(const ww_legend *legend, const char *name) {
    bool found = false;
    for (int index = 0; index < legend->key_count; index++) {
        found = found || strcmp(legend->keys[index].name.text, name) == 0;
    }
    return found;
}

static void an_overlay_leaves_the_sea_clear_and_keys_only_what_it_shows(void **state) {
    const scene *laid = *state;
    ww_panel panel = {ww_world_scene(laid->world),
                      .frame = ww_frame_of(ww_world_view(laid->world), 460, 0.25)};
    ww_legend legend = {0};
    cairo_surface_t *picture = NULL;
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_parchment_theme.draw(&panel, &legend);
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    assert_int_equal(pixel_at(picture, 20, 20), 0);
    assert_true(mean_alpha(picture) > 0.03 && mean_alpha(picture) < 0.5);
    cairo_surface_destroy(picture);
    int counts[WW_MARK_KINDS] = {0};
    for (int index = 0; index < laid->layout.count; index++) {
        counts[laid->layout.marks[index].kind]++;
    }
    int absent = 0;
    for (int kind = 0; kind < WW_MARK_KINDS; kind++) {
        ww_legend one = {0};
        ww_legend_add_mark(&one, (ww_mark_kind)kind, ww_rgb(0));
        assert_int_equal(has_key(&legend, one.keys[0].name.text), counts[kind] > 0);
        absent += counts[kind] == 0;
    }
    assert_true(absent > 0);
}

static void a_window_keys_only_what_is_in_it(void **state) {
    const scene *laid = *state;
    ww_view view = {.centre = {37.5, 31.5},
                    .zoom = 12,
                    .width_px = 320,
                    .height_px = 240,
                    .px_per_pt = 1,
                    .projection = WW_PROJECTION_EQUIRECTANGULAR,
                    .layer = WW_LAYER_BIOMES,
                    .style = WW_STYLE_PARCHMENT,
                    .month = WW_WHOLE_YEAR};
    ww_view_cache cache = {0};
    for (int at_sea = 0; at_sea < 2; at_sea++) {
        ww_view_picture picture = {0};
        assert_int_equal(ww_render_view(ww_world_scene(laid->world), &cache, &view, &picture, NULL),
                         WW_OK);
        assert_int_equal(has_key(&picture.legend, "Mountains") ||
                             has_key(&picture.legend, "Snowy peaks"),
                         !at_sea);
        assert_true(mean_alpha(picture.image) > 0.99);
        cairo_surface_destroy(picture.image);
        view.centre = (ww_lat_lon){15, 6};
        view.zoom = WW_MOST_ZOOM;
    }
    ww_view_cache_clear(&cache);
}

static void a_sliver_of_flat_land_has_no_mountains_and_no_rose(void **state) {
    (void)state;
    ww_world *world = placed_world(flat_land, 200, 8, (ww_bounds){40, 42, 0, 60});
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    scene flat;
    lay_out(&flat, world, 500);
    for (int index = 0; index < flat.layout.count; index++) {
        assert_true(flat.layout.marks[index].kind > WW_MARK_HILL);
    }
    assert_true(ww_find_room_for_rose(&flat.country, NULL).radius_pt == 0);
    ww_arena_free(&flat.panel.arena);
    set_option(world, "style", "parchment");
    set_option(world, "width", "300");
    cairo_surface_t *picture = draw(render_map, world);
    assert_true(mean_alpha(picture) > 0.99);
    cairo_surface_destroy(picture);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ink_of_a_mark_falls_on_sea_lake_or_river),
        cmocka_unit_test(thinning_the_rivers_leaves_no_tributary_hanging),
        cmocka_unit_test(plants_stand_in_their_own_biome_and_cover),
        cmocka_unit_test(mountains_follow_the_ridge_and_are_largest_on_it),
        cmocka_unit_test(a_ridge_that_runs_north_is_no_single_file),
        cmocka_unit_test(marks_keep_clear_of_names),
        cmocka_unit_test(marks_run_from_back_to_front),
        cmocka_unit_test(the_layout_is_the_same_at_any_width),
        cmocka_unit_test(the_rose_lies_wholly_at_sea),
        cmocka_unit_test(the_rose_moves_out_of_a_line_s_way),
        cmocka_unit_test(an_overlay_leaves_the_sea_clear_and_keys_only_what_it_shows),
        cmocka_unit_test(a_window_keys_only_what_is_in_it),
        cmocka_unit_test(a_sliver_of_flat_land_has_no_mountains_and_no_rose),
    };
    return cmocka_run_group_tests(tests, make_scene, destroy_scene);
}
