// GeoJSON by RFC 7946, so cut at 180 degrees: patches of classes, rivers, and voyages. Features are
// styled by the simplestyle names that web viewers know, and are written one at a time.
#include "formats/encode/encode.h"
#include "render/layers/layers.h"
#include "render/projection/projection.h"
#include "render/voyage/voyage_map.h"

typedef struct collection {
    const ww_output *out;
    const ww_scene *scene;
    const char *line_end; // before each feature
    int decimals;         // of a degree, in lines and points
    int feature_count;
    json_t *parts; // of the line that is being made; NULL while it has no length
    bool out_of_memory;
} collection;

// Takes the value. A write that fails is found at the end.
static void put_json(collection *file, json_t *value) {
    const size_t style = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(14);
    FILE *stream = file->out->stream;
    file->out_of_memory |= json_dumpf(value, stream, style) != 0 && !ferror(stream);
    json_decref(value);
}

static void begin_collection(collection *file, const char *untitled) {
    const char *own = ww_own_title(file->scene);
    g_autofree char *title = ww_printable_line(own[0] ? own : untitled);
    (void)fputs("{\"type\":\"FeatureCollection\",\"name\":", file->out->stream);
    put_json(file, json_string(title));
    (void)fputs(",\"features\":[", file->out->stream);
}

static ww_status end_collection(const collection *file, ww_error *error) {
    (void)fprintf(file->out->stream, "%s]}\n", file->line_end);
    return file->out_of_memory ? ww_fail_memory(error) : ww_flush_output(file->out, error);
}

// Takes both values.
static void put_feature(collection *file, json_t *properties, const char *type,
                        json_t *coordinates) {
    (void)fprintf(file->out->stream, "%s%s", file->feature_count++ > 0 ? "," : "", file->line_end);
    put_json(file, json_pack("{ss so s{ss so}}", "type", "Feature", "properties", properties,
                             "geometry", "type", type, "coordinates", coordinates));
}

static json_t *position_of(const collection *file, double lon_deg, double lat_deg) {
    return json_pack("[ff]", ww_rounded(lon_deg, file->decimals),
                     ww_rounded(lat_deg, file->decimals));
}

// A piece lies within one turn, and starts a new part unless it goes on from the last.
static void add_piece(collection *file, ww_lat_lon from, ww_lat_lon to) {
    const double turns_deg = 360 * round((from.lon_deg + to.lon_deg) / 2 / 360);
    json_auto_t *start = position_of(file, from.lon_deg - turns_deg, from.lat_deg);
    json_auto_t *end = position_of(file, to.lon_deg - turns_deg, to.lat_deg);
    if (json_equal(start, end)) {
        return;
    }
    file->parts = file->parts ? file->parts : json_array();
    json_t *part = json_array_get(file->parts, json_array_size(file->parts) - 1);
    if (json_equal(start, json_array_get(part, json_array_size(part) - 1))) {
        file->out_of_memory |= json_array_append(part, end) != 0;
    } else {
        file->out_of_memory |=
            json_array_append_new(file->parts, json_pack("[OO]", start, end)) != 0;
    }
}

// The longitudes may lie on any turn of the planet, but the leg is taken as they give it.
static void add_leg(collection *file, ww_lat_lon from, ww_lat_lon to) {
    const double seam_deg = 180 + 360 * floor((fmax(from.lon_deg, to.lon_deg) - 180) / 360);
    if (seam_deg > fmin(from.lon_deg, to.lon_deg)) {
        const double share = (seam_deg - from.lon_deg) / (to.lon_deg - from.lon_deg);
        const ww_lat_lon seam = {from.lat_deg + share * (to.lat_deg - from.lat_deg), seam_deg};
        add_piece(file, from, seam);
        from = seam;
    }
    add_piece(file, from, to);
}

// Of the legs since the last line. Takes the properties.
static void put_line(collection *file, json_t *properties) {
    json_auto_t *parts = file->parts ? g_steal_pointer(&file->parts) : json_array();
    const bool whole = json_array_size(parts) == 1;
    put_feature(file, properties, whole ? "LineString" : "MultiLineString",
                json_incref(whole ? json_array_get(parts, 0) : parts));
}

// Patches and rivers

static void put_rivers(collection *file) {
    static const char *const ends[] = {
        [WW_AT_SPRING] = "spring", [WW_AT_RIVER] = "river", [WW_AT_SEA] = "sea",
        [WW_AT_LAKE] = "lake",     [WW_AT_EDGE] = "edge",   [WW_AT_DRY] = "dry"};
    const double steps_across = 1e5;
    const ww_rivers *rivers = &file->scene->model->rivers;
    const ww_bounds bounds = file->scene->model->terrains.view.bounds;
    file->decimals = (int)ceil(log10(steps_across / ww_lon_span_deg(bounds)));
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        ww_lat_lon from = course->points[0].place;
        for (int i = 1; i < course->count; i++) {
            ww_lat_lon to = course->points[i].place;
            to.lon_deg += 360 * round((from.lon_deg - to.lon_deg) / 360); // over a globe's seam
            add_leg(file, from, to);
            from = to;
        }
        const float m3_per_s = course->points[course->count - 1].discharge_m3_per_s;
        put_line(file, json_pack("{ss sf ss ss}", "name", "river", "discharge_m3_per_s",
                                 ww_rounded(m3_per_s, 3), "from", ends[course->start], "to",
                                 ends[course->end]));
    }
}

typedef struct patch_map {
    collection file;
    ww_export_field field;
    bool of_rivers; // then the only patches are lakes
    ww_grid cells;
    double west_deg, north_deg; // the first is in -180..180
    double column_deg, row_deg; // a cell's size
    double seam;                // at 180 degrees, in cells from the west
} patch_map;

static bool keep_strip(void *context, const ww_export_grid *grid, const ww_export_strip *strip) {
    patch_map *map = context;
    uint8_t *classes = map->cells.classes + (size_t)strip->top * grid->columns;
    for (int i = 0; i < strip->rows * grid->columns; i++) {
        classes[i] = (uint8_t)strip->values[map->field][i];
        classes[i] = map->of_rivers && classes[i] != WW_BIOME_LAKE ? 0 : classes[i];
    }
    return true;
}

// The seam lies on a fraction of a cell that floats hold exactly, and rounding is far finer than
// that, so neither cutting nor rounding can fold a polygon.
static void place_cells(patch_map *map) {
    const ww_bounds bounds = map->file.scene->model->terrains.view.bounds;
    const double seam_steps = 16; // in a cell
    map->west_deg = bounds.west_deg - 360 * floor((bounds.west_deg + 180) / 360);
    map->north_deg = bounds.north_deg;
    map->column_deg = ww_lon_span_deg(bounds) / map->cells.width;
    map->row_deg = ww_lat_span_deg(bounds) / map->cells.height;
    map->seam = round((180 - map->west_deg) / map->column_deg * seam_steps) / seam_steps;
    map->file.decimals = (int)ceil(log10(10 * seam_steps / fmin(map->column_deg, map->row_deg)));
}

// Backward, since GeoJSON's outer rings run anticlockwise.
static json_t *positions_of(patch_map *map, const GArray *ring) {
    const ww_point *points = &g_array_index(ring, ww_point, 0);
    double turn_deg = 0;
    for (guint i = 0; i < ring->len; i++) {
        turn_deg = points[i].x > map->seam ? 360 : turn_deg;
    }
    json_t *positions = json_array();
    for (guint i = ring->len; i-- > 0;) {
        const ww_point at = points[i];
        const double lon_deg = at.x == map->seam ? 180 : map->west_deg + at.x * map->column_deg;
        json_t *position =
            position_of(&map->file, lon_deg - turn_deg, map->north_deg - at.y * map->row_deg);
        map->file.out_of_memory |= json_array_append_new(positions, position) != 0;
    }
    return positions;
}

static void put_patch(void *context, int value, const GPtrArray *rings) {
    patch_map *map = context;
    collection *file = &map->file;
    json_t *coordinates = json_array();
    for (guint i = 0; i < rings->len; i++) {
        file->out_of_memory |=
            json_array_append_new(coordinates, positions_of(map, rings->pdata[i])) != 0;
    }
    const ww_words fill = ww_words_of("#%06x", ww_export_class_rgb(file->scene, map->field, value));
    const char *description =
        map->field == WW_EXPORT_KOPPEN ? ww_koppen_description((ww_koppen)value) : NULL;
    put_feature(file,
                json_pack("{ss ss* si ss si}", "name", ww_export_class_name(map->field, value),
                          "description", description, ww_facts_of(map->field)->name, value, "fill",
                          fill.text, "stroke-width", 0),
                "Polygon", coordinates);
}

static ww_status put_patch_map(patch_map *map, ww_export_grid *grid, ww_error *error) {
    map->cells = (ww_grid){.width = grid->columns, .height = grid->rows};
    map->cells.classes = WW_NEW(&grid->arena, uint8_t, ww_grid_cells(&map->cells));
    if (!map->cells.classes) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_export_grid_stream(grid, "sampling", keep_strip, map, error));
    begin_collection(&map->file, "Climate");
    if (map->of_rivers) {
        put_rivers(&map->file);
    }
    place_cells(map);
    WW_TRY(
        ww_visit_polygons(&map->cells, map->seam, map->file.out->progress, put_patch, map, error));
    return end_collection(&map->file, error);
}

static ww_status choose_classes(const ww_scene *scene, const char *name, patch_map *map,
                                ww_export_plan *plan, ww_error *error) {
    const int usual_cells = 1440 * 720;
    WW_TRY(ww_chosen_field(&scene->params, name, &map->field, error));
    map->of_rivers = map->field == WW_EXPORT_DISCHARGE;
    map->field = map->of_rivers ? WW_EXPORT_BIOME : map->field;
    const ww_field_facts *about = ww_facts_of(map->field);
    *plan = (ww_export_plan){about->depth, WW_MOST_EXPORT_CELLS, .usual_cells = usual_cells};
    if (about->class_count == 0) {
        return ww_fail(error, WW_BAD_OPTION,
                       "cannot write '%s': the field %s has no classes to outline; give {field} "
                       "biome, koppen or land, or export a .tif",
                       name, about->name);
    }
    return WW_OK;
}

ww_status ww_plan_geojson(const ww_scene *scene, const char *name, ww_stage *needs,
                          ww_error *error) {
    ww_export_plan plan;
    WW_TRY(choose_classes(scene, name, &(patch_map){0}, &plan, error));
    return ww_check_export_plan(scene, plan, needs, error);
}

ww_status ww_encode_geojson(const ww_output *out, const ww_scene *scene, ww_error *error) {
    patch_map map = {.file = {out, scene, .line_end = "\n"}};
    ww_export_plan plan;
    WW_TRY(choose_classes(scene, out->name, &map, &plan, error));
    ww_export_grid grid;
    ww_status status = ww_export_grid_init(&grid, scene, plan, error);
    if (status == WW_OK) {
        status = put_patch_map(&map, &grid, error);
    }
    ww_arena_free(&grid.arena);
    return status;
}

// Voyages

static collection begin_voyage(const ww_output *out, const ww_scene *scene) {
    collection file = {out, scene, "", .decimals = WW_DEGREE_DECIMALS};
    begin_collection(&file, "Voyage");
    return file;
}

static ww_words route_ink(void) {
    return ww_words_of("#%06x", ww_theme_of(WW_STYLE_ATLAS)->route_ink);
}

static void put_point(collection *file, json_t *properties, ww_lat_lon place) {
    put_feature(file, properties, "Point",
                position_of(file, remainder(place.lon_deg, 360), place.lat_deg));
}

static void put_port(collection *file, const char *kind, double day, ww_lat_lon place) {
    put_point(file,
              json_pack("{ss sf ss}", "kind", kind, "day", ww_rounded(day, 2), "marker-color",
                        route_ink().text),
              place);
}

static void put_arc(collection *file, const ww_passage *passage, bool great) {
    const ww_arc arc =
        ww_arc_of(great ? ww_along_great_circle : ww_along_rhumb, passage->from, passage->to);
    for (int index = 1; index < WW_ARC_PLACES; index++) {
        add_leg(file, arc.places[index - 1], arc.places[index]);
    }
    put_line(file, json_pack("{ss ss sf ss si}", "kind", great ? "great_circle" : "rhumb", "name",
                             great ? "Great circle" : "Rhumb line",
                             great ? "great_circle_km" : "rhumb_km",
                             ww_rounded(great ? passage->great_circle_km : passage->rhumb_km, 1),
                             "stroke", "#555555", "stroke-width", 1));
}

ww_status ww_encode_passage(const ww_output *out, const ww_scene *scene, const ww_passage *passage,
                            ww_error *error) {
    collection file = begin_voyage(out, scene);
    const char *ship = ww_ship_name(scene->params.ship);
    for (int index = 1; index < passage->waypoint_count; index++) {
        add_leg(&file, passage->waypoints[index - 1].place, passage->waypoints[index].place);
    }
    put_line(&file,
             json_pack("{ss ss ss si sf sf sf sf ss si}", "kind", "track", "name",
                       ww_words_of("%s by %s", ww_duration_words(passage->days).text, ship).text,
                       "ship", ship, "month", passage->month, "days", ww_rounded(passage->days, 2),
                       "route_km", ww_rounded(passage->route_km, 1), "great_circle_km",
                       ww_rounded(passage->great_circle_km, 1), "rhumb_km",
                       ww_rounded(passage->rhumb_km, 1), "stroke", route_ink().text, "stroke-width",
                       2));
    put_arc(&file, passage, true);
    put_arc(&file, passage, false);
    put_port(&file, "start", 0, passage->from);
    for (int day = 1; day < passage->days; day++) {
        put_point(&file,
                  json_pack("{ss si ss ss}", "kind", "day", "day", day, "marker-color",
                            route_ink().text, "marker-size", "small"),
                  ww_place_on_day(passage, day));
    }
    put_port(&file, "end", passage->days, passage->to);
    return end_collection(&file, error);
}

typedef struct tracer {
    collection *file;
    const ww_frame *frame;
} tracer;

static void add_contour(void *context, const ww_point *points_pt, int count) {
    const tracer *with = context;
    for (int index = 1; index < count; index++) {
        add_leg(with->file, ww_frame_place(with->frame, points_pt[index - 1]),
                ww_frame_place(with->frame, points_pt[index]));
    }
}

static bool put_isochrones(collection *file, const ww_reach *reach, ww_arena *arena) {
    const double cells_across = 800;
    ww_extent extent = ww_extent_begin(&file->scene->model->terrains.view, arena);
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
        if (file->parts) {
            put_line(file, json_pack("{ss ss ss si sf ss si}", "kind", "reach", "name",
                                     ww_duration_words(level_days).text, "ship",
                                     ww_ship_name(file->scene->params.ship), "month", reach->month,
                                     "days", ww_rounded(level_days, 4), "stroke", route_ink().text,
                                     "stroke-width", 1));
        }
    }
    return true;
}

ww_status ww_encode_reach(const ww_output *out, const ww_scene *scene, const ww_reach *reach,
                          ww_error *error) {
    collection file = begin_voyage(out, scene);
    ww_arena arena = {0};
    const bool traced = put_isochrones(&file, reach, &arena);
    ww_arena_free(&arena);
    put_port(&file, "start", 0, reach->from);
    return traced ? end_collection(&file, error) : ww_fail_memory(error);
}
