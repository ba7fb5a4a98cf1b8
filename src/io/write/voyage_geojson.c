#include "io/write/voyage_geojson.h"

#include <jansson.h>

#include "io//text.h"
#include "io/write/geojson_lines.h"
#include "render/layers/layers.h"
#include "render/projection/projection.h"
#include "render/voyage/voyage_map.h"

static const char PLAIN_INK[] = "#555555";

typedef struct collection {
    json_t *features;
    ww_geojson_line line; // that is being made
    bool failed;
} collection;

// Takes both values.
static void add_feature(collection *file, json_t *properties, json_t *geometry) {
    json_t *feature =
        json_pack("{ss so so}", "type", "Feature", "properties", properties, "geometry", geometry);
    file->failed |= json_array_append_new(file->features, feature) != 0;
}

static void add_point(collection *file, json_t *properties, ww_lat_lon place) {
    add_feature(file, properties,
                json_pack("{ss s[ff]}", "type", "Point", "coordinates",
                          ww_rounded(remainder(place.lon_deg, 360), WW_DEGREE_DECIMALS),
                          ww_rounded(place.lat_deg, WW_DEGREE_DECIMALS)));
}

// Of the legs since the last line. Takes the properties.
static void finish_line(collection *file, json_t *properties) {
    add_feature(file, properties, ww_take_geojson_line(&file->line));
}

static ww_status write_collection(collection *file, ww_outputs *outputs, const char *path,
                                  ww_error *error) {
    const size_t style = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12);
    g_autofree char *title =
        ww_own_title(outputs->scene)[0] ? ww_export_title(outputs->scene) : g_strdup("Voyage");
    json_t *whole = json_pack("{ss ss so}", "type", "FeatureCollection", "name", title, "features",
                              file->features);
    char *text = file->failed ? NULL : json_dumps(whole, style);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    const ww_status status =
        text ? ww_outputs_add_text(outputs, path, line, error) : ww_fail_memory(error);
    free(text);
    json_decref(whole);
    return status;
}

static ww_label route_ink(void) {
    return ww_label_of("#%06x", ww_theme_of(WW_STYLE_ATLAS)->route_ink);
}

static void add_port(collection *file, const char *kind, double day, ww_lat_lon place) {
    add_point(file,
              json_pack("{ss sf ss}", "kind", kind, "day", ww_rounded(day, 2), "marker-color",
                        route_ink().text),
              place);
}

static void add_arc(collection *file, const ww_passage *passage, bool great) {
    const ww_arc arc =
        ww_arc_of(great ? ww_along_great_circle : ww_along_rhumb, passage->from, passage->to);
    for (int index = 1; index < WW_ARC_PLACES; index++) {
        ww_add_geojson_leg(&file->line, arc.places[index - 1], arc.places[index]);
    }
    finish_line(file, json_pack("{ss ss sf ss si}", "kind", great ? "great_circle" : "rhumb",
                                "name", great ? "Great circle" : "Rhumb line",
                                great ? "great_circle_km" : "rhumb_km",
                                ww_rounded(great ? passage->great_circle_km : passage->rhumb_km, 1),
                                "stroke", PLAIN_INK, "stroke-width", 1));
}

ww_status ww_outputs_add_passage(ww_outputs *outputs, const ww_passage *passage, const char *path,
                                 ww_error *error) {
    collection file = {json_array(), {.decimals = WW_DEGREE_DECIMALS}, false};
    const char *ship = ww_ship_name(outputs->scene->params.ship);
    for (int index = 1; index < passage->waypoint_count; index++) {
        ww_add_geojson_leg(&file.line, passage->waypoints[index - 1].place,
                           passage->waypoints[index].place);
    }
    finish_line(
        &file,
        json_pack("{ss ss ss si sf sf sf sf ss si}", "kind", "track", "name",
                  ww_label_of("%s by %s", ww_duration_label(passage->days).text, ship).text, "ship",
                  ship, "month", passage->month, "days", ww_rounded(passage->days, 2), "route_km",
                  ww_rounded(passage->route_km, 1), "great_circle_km",
                  ww_rounded(passage->great_circle_km, 1), "rhumb_km",
                  ww_rounded(passage->rhumb_km, 1), "stroke", route_ink().text, "stroke-width", 2));
    add_arc(&file, passage, true);
    add_arc(&file, passage, false);
    add_port(&file, "start", 0, passage->from);
    for (int day = 1; day < passage->days; day++) {
        add_point(&file,
                  json_pack("{ss si ss ss}", "kind", "day", "day", day, "marker-color",
                            route_ink().text, "marker-size", "small"),
                  ww_place_on_day(passage, day));
    }
    add_port(&file, "end", passage->days, passage->to);
    return write_collection(&file, outputs, path, error);
}

typedef struct tracer {
    collection *file;
    const ww_frame *frame;
} tracer;

static void add_contour(void *context, const ww_point *points_pt, int count) {
    const tracer *with = context;
    for (int index = 1; index < count; index++) {
        ww_add_geojson_leg(&with->file->line, ww_frame_place(with->frame, points_pt[index - 1]),
                           ww_frame_place(with->frame, points_pt[index]));
    }
}

static bool add_isochrones(collection *file, const ww_scene *scene, const ww_reach *reach,
                           ww_arena *arena) {
    const double cells_across = 800;
    ww_extent extent = ww_extent_begin(&scene->model->terrains.view, arena);
    ww_extent_add_reach(&extent, reach);
    const ww_terrain part = ww_extent_part(&extent, arena);
    const ww_frame frame =
        ww_frame_of(&part, ww_fitted_width(&part, cells_across, cells_across), 1);
    ww_isochrones field;
    ww_contours contours;
    if (!ww_isochrones_of(&field, arena, extent.view, reach)) {
        return false;
    }
    const ww_grid days = ww_sample_days(&field, arena, &frame, 1);
    if (!ww_contours_begin(&contours, arena, &days, ww_frame_size_pt(&frame))) {
        return false;
    }
    for (int level = 0; level < field.level_count; level++) {
        const double level_days = field.level_days[level];
        ww_trace_isochrone(&field, &frame, &contours, NULL, level, add_contour,
                           &(tracer){file, &frame});
        if (file->line.parts) {
            finish_line(file, json_pack("{ss ss ss si sf ss si}", "kind", "reach", "name",
                                        ww_duration_label(level_days).text, "ship",
                                        ww_ship_name(scene->params.ship), "month", reach->month,
                                        "days", ww_rounded(level_days, 4), "stroke",
                                        route_ink().text, "stroke-width", 1));
        }
    }
    return true;
}

ww_status ww_outputs_add_reach(ww_outputs *outputs, const ww_reach *reach, const char *path,
                               ww_error *error) {
    collection file = {json_array(), {.decimals = WW_DEGREE_DECIMALS}, false};
    ww_arena arena = {0};
    const bool traced = add_isochrones(&file, outputs->scene, reach, &arena);
    ww_arena_free(&arena);
    file.failed = file.failed || !traced;
    add_port(&file, "start", 0, reach->from);
    return write_collection(&file, outputs, path, error);
}
