// The ground as 16-bit greys, for game engines and terrain tools. Neither format can hold a scale
// or a place, so a note gives them.
#include "formats/encode/encode.h"

static const ww_export_plan plan = {WW_DEPTH_GROUND, WW_MOST_EXPORT_CELLS,
                                    .usual_cells = WW_MOST_EXPORT_CELLS};

ww_status ww_plan_heights(const ww_scene *scene, const char *name, ww_stage *needs,
                          ww_error *error) {
    const ww_scene_params *params = &scene->params;
    ww_export_field field = WW_EXPORT_ELEVATION;
    const bool is_chosen = (int)params->field != WW_NOT_GIVEN || params->layer != WW_LAYER_BIOMES;
    if (is_chosen &&
        (ww_chosen_field(params, name, &field, NULL) != WW_OK || field != WW_EXPORT_ELEVATION)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "'%s' can hold only heights; give {field} elevation, or export another "
                       "field as .tif, or draw it with `overlay`",
                       name);
    }
    return ww_check_export_plan(scene, plan, needs, error);
}

static bool keep_strip(void *terrain, const ww_export_grid *grid, const ww_export_strip *strip) {
    const ww_terrain *ground = terrain;
    const size_t first = (size_t)strip->top * grid->columns;
    for (size_t i = 0; i < (size_t)strip->rows * grid->columns; i++) {
        ground->elevation_m[first + i] = strip->values[WW_EXPORT_ELEVATION][i];
        ground->land[first + i] = strip->values[WW_EXPORT_LAND][i] > 0;
    }
    return true;
}

// The highest land is white, and the deepest sea black or nearly so.
static ww_grey_scale scale_of(const ww_terrain *ground, bool *has_low_land) {
    float peak_m = 1;
    float depth_m = 0;
    for (size_t pixel = 0; pixel < ww_terrain_pixels(ground); pixel++) {
        const float height_m = ground->elevation_m[pixel];
        peak_m = ground->land[pixel] ? ww_max(peak_m, height_m) : peak_m;
        depth_m = ground->land[pixel] ? depth_m : ww_max(depth_m, -height_m);
        *has_low_land |= ground->land[pixel] && height_m < 0;
    }
    const double sea_grey = ceil((double)UINT16_MAX * depth_m / (peak_m + depth_m));
    return (ww_grey_scale){peak_m, (int)fmin(sea_grey, UINT16_MAX - 1)};
}

static void note_scale(const ww_scene *scene, const ww_terrain *ground, ww_grey_scale scale,
                       bool is_raw) {
    const ww_bounds at = ground->bounds;
    const double m_per_grey = (double)scale.peak_m / (UINT16_MAX - scale.sea_grey);
    const ww_words peak = ww_number_words(scale.peak_m, 2);
    ww_remark(scene->notes,
              "heights run from %s m at grey 0 to %s m at 65535, and the sea's level is grey %d; "
              "read them back with {sea-level} %d {peak} %s {relief} keep {terraces} keep "
              "{lat} %s,%s {lon} %s,%s",
              ww_number_words(-scale.sea_grey * m_per_grey, 2).text, peak.text, scale.sea_grey,
              scale.sea_grey, peak.text, ww_decimal_of(at.south_deg, WW_DEGREE_DECIMALS).text,
              ww_decimal_of(at.north_deg, WW_DEGREE_DECIMALS).text,
              ww_decimal_of(at.west_deg, WW_DEGREE_DECIMALS).text,
              ww_decimal_of(at.east_deg, WW_DEGREE_DECIMALS).text);
    if (is_raw) {
        ww_remark(scene->notes,
                  "the file has %d by %d little-endian samples, from the north-west corner; read "
                  "them back with {raw-size} %d,%d {raw-type} uint16 {byte-order} little",
                  ground->width, ground->height, ground->width, ground->height);
    }
}

static ww_status write_raw(const ww_output *out, const ww_terrain *ground, ww_grey_scale scale,
                           ww_arena *scratch, ww_error *error) {
    uint16_t *line = WW_NEW(scratch, uint16_t, ground->width);
    if (!line) {
        return ww_fail_memory(error);
    }
    for (size_t row = 0; row < (size_t)ground->height; row++) {
        for (int column = 0; column < ground->width; column++) {
            const uint16_t grey = ww_grey_of(ground, row * ground->width + column, scale);
            line[column] = GUINT16_TO_LE(grey);
        }
        (void)fwrite(line, sizeof *line, ground->width, out->stream);
    }
    return ww_flush_output(out, error);
}

static ww_status write_heights(const ww_output *out, const ww_scene *scene, bool is_raw,
                               ww_export_grid *grid, ww_error *error) {
    WW_TRY(ww_export_grid_init(grid, scene, plan, error));
    const size_t cells = (size_t)grid->columns * grid->rows;
    ww_terrain ground = {grid->columns, grid->rows, scene->model->terrains.view.bounds,
                         .elevation_m = WW_NEW(&grid->arena, float, cells),
                         .land = WW_NEW(&grid->arena, uint8_t, cells)};
    if (grid->arena.failed) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_export_grid_stream(grid, WW_WRITING_STEP, keep_strip, &ground, error));
    bool has_low_land = false;
    const ww_grey_scale scale = scale_of(&ground, &has_low_land);
    WW_TRY(is_raw ? write_raw(out, &ground, scale, &grid->arena, error)
                  : ww_encode_scaled_png(out, &ground, scale, error));
    note_scale(scene, &ground, scale, is_raw);
    if (has_low_land) {
        ww_remark(scene->notes, "land below the sea's level is written just above it; a .tif "
                                "keeps its heights");
    }
    return WW_OK;
}

static ww_status encode(const ww_output *out, const ww_scene *scene, bool is_raw, ww_error *error) {
    ww_export_grid grid = {0};
    const ww_status status = write_heights(out, scene, is_raw, &grid, error);
    ww_arena_free(&grid.arena);
    return status;
}

ww_status ww_encode_heights_png(const ww_output *out, const ww_scene *scene, ww_error *error) {
    return encode(out, scene, false, error);
}

ww_status ww_encode_heights_r16(const ww_output *out, const ww_scene *scene, ww_error *error) {
    return encode(out, scene, true, error);
}
