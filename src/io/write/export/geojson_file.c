// GDAL traces the patches. Its own GeoJSON writer is not used, because it does not notice a full
// disk.
#include "io/write/export/geojson_file.h"

#include <jansson.h>

#include "climate/rivers/rivers.h"
#include "io//text.h"
#include "io/write/export/class_patches.h"
#include "io/write/export/grid.h"
#include "io/write/geojson_lines.h"

enum {
    USUAL_CELLS = 1440 * 720,
    SEAM_STEPS_PER_CELL = 16,
    JSON_STYLE = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(14),
};

typedef struct geojson {
    const ww_scene *scene;
    ww_export_field field;
    bool of_rivers; // then the only patches are lakes
    ww_class_raster raster;
    double west_deg, north_deg; // the first is in -180..180
    double column_deg, row_deg; // a cell's size
    double steps_per_deg;       // to which places are rounded
    GString *text;
    int feature_count;
    bool out_of_memory;
} geojson;

static bool keep_strip(void *context, const ww_export_grid *grid, const ww_export_strip *strip) {
    geojson *file = context;
    uint8_t *classes = file->raster.classes + (size_t)strip->top * grid->columns;
    for (int i = 0; i < strip->rows * grid->columns; i++) {
        classes[i] = (uint8_t)strip->values[file->field][i];
        classes[i] = file->of_rivers && classes[i] != WW_BIOME_LAKE ? 0 : classes[i];
    }
    return true;
}

// The seam lies on a fraction of a cell that floats hold exactly, and rounding is far finer than
// that, so neither cutting nor rounding can fold a polygon.
static void place_raster(geojson *file) {
    const ww_bounds bounds = file->scene->model->terrains.view.bounds;
    const double steps_per_cell = 10 * SEAM_STEPS_PER_CELL;
    file->west_deg = bounds.west_deg - 360 * floor((bounds.west_deg + 180) / 360);
    file->north_deg = bounds.north_deg;
    file->column_deg = (bounds.east_deg - bounds.west_deg) / file->raster.columns;
    file->row_deg = (bounds.north_deg - bounds.south_deg) / file->raster.rows;
    file->steps_per_deg =
        pow(10, ceil(log10(steps_per_cell / fmin(file->column_deg, file->row_deg))));
    file->raster.seam = round((180 - file->west_deg) / file->column_deg * SEAM_STEPS_PER_CELL) /
                        SEAM_STEPS_PER_CELL;
}

static double rounded_deg(const geojson *file, double angle_deg) {
    return round(angle_deg * file->steps_per_deg) / file->steps_per_deg;
}

static json_t *position_of(const geojson *file, double x, double y, bool past_seam) {
    const double lon_deg = x == file->raster.seam ? 180 : file->west_deg + x * file->column_deg;
    return json_pack("[ff]", rounded_deg(file, past_seam ? lon_deg - 360 : lon_deg),
                     rounded_deg(file, file->north_deg - y * file->row_deg));
}

// As seen on the map, whose rows count downward.
static bool is_anticlockwise(OGRGeometryH ring) {
    double twice_area = 0;
    for (int i = 1; i < OGR_G_GetPointCount(ring); i++) {
        twice_area += OGR_G_GetX(ring, i) * OGR_G_GetY(ring, i - 1) -
                      OGR_G_GetX(ring, i - 1) * OGR_G_GetY(ring, i);
    }
    return twice_area > 0;
}

static json_t *coordinates_of(geojson *file, OGRGeometryH polygon) {
    OGREnvelope extent;
    OGR_G_GetEnvelope(polygon, &extent);
    json_t *rings = json_array();
    for (int index = 0; index < OGR_G_GetGeometryCount(polygon); index++) {
        OGRGeometryH ring = OGR_G_GetGeometryRef(polygon, index);
        const bool forward = is_anticlockwise(ring) == (index == 0);
        const int count = OGR_G_GetPointCount(ring);
        json_t *positions = json_array();
        for (int step = 0; step < count; step++) {
            const int i = forward ? step : count - 1 - step;
            json_t *position = position_of(file, OGR_G_GetX(ring, i), OGR_G_GetY(ring, i),
                                           extent.MaxX > file->raster.seam);
            file->out_of_memory |= json_array_append_new(positions, position) != 0;
        }
        file->out_of_memory |= json_array_append_new(rings, positions) != 0;
    }
    return rings;
}

static int append_bytes(const char *bytes, size_t count, void *text) {
    g_string_append_len(text, bytes, (gssize)count);
    return 0;
}

// Takes the value.
static void append_json(geojson *file, json_t *value) {
    file->out_of_memory |= json_dump_callback(value, append_bytes, file->text, JSON_STYLE) != 0;
    json_decref(value);
}

// `fill` and `stroke-width` are the names by which web viewers style a polygon.
static void append_feature(void *context, int value, OGRGeometryH polygon) {
    geojson *file = context;
    g_autofree char *colour =
        g_strdup_printf("#%06x", ww_export_class_rgb(file->scene, file->field, value));
    const char *description =
        file->field == WW_EXPORT_KOPPEN ? ww_koppen_description((ww_koppen)value) : NULL;
    g_string_append(file->text, file->feature_count++ > 0 ? ",\n" : "\n");
    append_json(file, json_pack("{ss s{ss ss* si ss si} s{ss so}}", "type", "Feature", "properties",
                                "name", ww_export_class_name(file->field, value), "description",
                                description, ww_facts_of(file->field)->name, value, "fill", colour,
                                "stroke-width", 0, "geometry", "type", "Polygon", "coordinates",
                                coordinates_of(file, polygon)));
}

static const char *const end_names[] = {
    [WW_AT_SPRING] = "spring", [WW_AT_RIVER] = "river", [WW_AT_SEA] = "sea",
    [WW_AT_LAKE] = "lake",     [WW_AT_EDGE] = "edge",   [WW_AT_DRY] = "dry"};

static json_t *line_of(const ww_course *course, int decimals) {
    ww_geojson_line line = {.decimals = decimals};
    ww_lat_lon from = course->points[0].place;
    for (int i = 1; i < course->count; i++) {
        ww_lat_lon to = course->points[i].place;
        to.lon_deg += 360 * round((from.lon_deg - to.lon_deg) / 360); // over a globe's seam
        ww_add_geojson_leg(&line, from, to);
        from = to;
    }
    return ww_take_geojson_line(&line);
}

static void append_rivers(geojson *file) {
    const double steps_across = 1e5;
    const ww_rivers *rivers = &file->scene->model->rivers;
    const ww_bounds bounds = file->scene->model->terrains.view.bounds;
    const int decimals = (int)ceil(log10(steps_across / (bounds.east_deg - bounds.west_deg)));
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        const float m3_per_s = course->points[course->count - 1].discharge_m3_per_s;
        g_string_append(file->text, file->feature_count++ > 0 ? ",\n" : "\n");
        append_json(file, json_pack("{ss s{ss sf ss ss} so}", "type", "Feature", "properties",
                                    "name", "river", "discharge_m3_per_s", ww_rounded(m3_per_s, 3),
                                    "from", end_names[course->start], "to", end_names[course->end],
                                    "geometry", line_of(course, decimals)));
    }
}

static ww_status compose(geojson *file, ww_export_grid *grid, ww_error *error) {
    file->raster = (ww_class_raster){
        grid->columns, grid->rows,
        .classes = WW_NEW(&grid->arena, uint8_t, (size_t)grid->columns * grid->rows)};
    if (!file->raster.classes) {
        return ww_fail_memory(error);
    }
    if (!ww_export_grid_stream(grid, "sampling", keep_strip, file)) {
        return ww_fail(error, WW_CANCELLED, "cancelled");
    }
    place_raster(file);
    g_autofree char *title = ww_export_title(file->scene);
    g_string_append(file->text, "{\"type\":\"FeatureCollection\",\"name\":");
    append_json(file, json_string(title));
    g_string_append(file->text, ",\"features\":[");
    if (file->of_rivers) {
        append_rivers(file);
    }
    WW_TRY(ww_visit_patches(&file->raster, &file->scene->model->progress, append_feature, file,
                            error));
    g_string_append(file->text, "\n]}\n");
    return file->out_of_memory ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_outputs_add_geojson(ww_outputs *outputs, const ww_scene *scene, const char *path,
                                 ww_error *error) {
    WW_TRY(ww_check_chosen_fields(&scene->params, path, error));
    ww_export_field fields[2];
    ww_chosen_fields(&scene->params, fields);
    const bool of_rivers = fields[0] == WW_EXPORT_DISCHARGE;
    fields[0] = of_rivers ? WW_EXPORT_BIOME : fields[0];
    const ww_field_facts *about = ww_facts_of(fields[0]);
    if (about->class_count == 0) {
        return ww_fail(error, WW_BAD_OPTION,
                       "cannot write '%s': the field %s has no classes to outline; give {field} "
                       "biome, koppen or land, or export a .tif",
                       path, about->name);
    }
    g_autoptr(GString) text = g_string_new("");
    geojson file = {.scene = scene, .field = fields[0], .of_rivers = of_rivers, .text = text};
    const ww_export_plan plan = {about->depth, WW_MOST_EXPORT_CELLS, USUAL_CELLS};
    ww_export_grid grid;
    ww_status status = ww_export_grid_init(&grid, scene, plan, error);
    if (status == WW_OK) {
        status = compose(&file, &grid, error);
    }
    ww_arena_free(&grid.arena);
    return status == WW_OK ? ww_outputs_add_text(outputs, path, text->str, error) : status;
}
