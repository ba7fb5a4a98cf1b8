// The steps from a file's pixels to a heightmap or a painting.
#include <glib.h>
#include <string.h>

#include "base/units.h"
#include "formats/image/decoding.h"
#include "import/voids.h"
#include "terrain/terrain.h"

ww_status ww_check_pixel_limits(const char *name, double width, double height, ww_error *error) {
    if (width > WW_MOST_INPUT_SIDE || height > WW_MOST_INPUT_SIDE ||
        width * height > WW_MOST_INPUT_PIXELS) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is %.10g by %.10g pixels, past the limit of %d a side and %d million "
                       "in all; scale it down",
                       name, width, height, WW_MOST_INPUT_SIDE, WW_MOST_INPUT_PIXELS / 1000000);
    }
    return WW_OK;
}

ww_status ww_refuse_damaged(const ww_decoding *work) {
    return ww_fail(work->error, WW_BAD_FILE,
                   "'%s' is damaged or cut short; save or download it again", work->file->name);
}

ww_status ww_require_gdal(const ww_decoding *work, const char *what) {
    const char *needed = ww_load_gdal();
    return needed ? ww_fail(work->error, WW_BAD_FILE,
                            "'%s' is %s, which needs %s; save it as a PNG, or as a GeoTIFF in "
                            "latitude and longitude (EPSG:4326)",
                            work->file->name, what, needed)
                  : WW_OK;
}

ww_status ww_report_decoded(const ww_decoding *work, size_t row, size_t rows) {
    const size_t rows_per_report = 128;
    return row % rows_per_report == 0 ? ww_report(work->progress, WW_DECODING_STEP,
                                                  (double)row / (double)rows, work->error)
                                      : WW_OK;
}

ww_status ww_allocate_image(ww_decoding *work, double width, double height, int channels,
                            ww_raw_type type) {
    static const float full[] = {[WW_RAW_UINT8] = UINT8_MAX,
                                 [WW_RAW_UINT16] = UINT16_MAX,
                                 [WW_RAW_INT16] = INT16_MAX,
                                 [WW_RAW_FLOAT32] = 1};
    WW_TRY(ww_check_pixel_limits(work->file->name, width, height, work->error));
    if (width < 1 || height < 1 || channels < 1) {
        return ww_refuse_damaged(work);
    }
    ww_decoded_image *image = &work->image;
    *image = (ww_decoded_image){(int)width,
                                (int)height,
                                channels,
                                type,
                                .full = full[type],
                                .is_rgb = channels >= 3,
                                .has_alpha = channels % 2 == 0,
                                .scale = 1,
                                .arena = image->arena};
    work->bits = 8 * (int)ww_sample_bytes(type);
    work->has_floats = type == WW_RAW_FLOAT32;
    image->pixels = ww_arena_alloc(&image->arena, image->height, ww_row_bytes(image));
    return image->pixels ? WW_OK : ww_refuse_too_large(work->file->name, work->error);
}

bool ww_open_prj(const ww_decoding *work, ww_file *prj) {
    const char *name = work->file->name;
    const char *dot = strrchr(name, '.');
    const int stem = (int)(dot && !strpbrk(dot, "/\\") ? (size_t)(dot - name) : strlen(name));
    bool found = false;
    for (int i = 0; work->opener && !found && i < 2; i++) {
        g_autofree char *beside = g_strdup_printf("%.*s.%s", stem, name, i ? "PRJ" : "prj");
        found = work->opener->open(work->opener->context, beside, prj, &(ww_error){0}) == WW_OK;
    }
    return found;
}

static ww_decoding *begin_decoding(const ww_file *file, const ww_progress *progress,
                                   ww_error *error) {
    ww_decoding *work = g_new0(ww_decoding, 1);
    work->file = file;
    work->progress = progress;
    work->error = error;
    return work;
}

static ww_status end_decoding(ww_decoding *work, ww_status status) {
    ww_arena_free(&work->image.arena);
    g_free(work);
    return status;
}

ww_status ww_decode_painting(const ww_file *file, ww_painting *painting, ww_arena *arena,
                             const ww_progress *progress, ww_error *error) {
    ww_decoding *work = begin_decoding(file, progress, error);
    ww_status status = ww_decode_image(work, "painting");
    if (status == WW_OK) {
        painting->name = file->name;
        status = work->is_cmyk
                     ? ww_fail(error, WW_BAD_FILE, "'%s' is in CMYK; save it in RGB", file->name)
                     : ww_import_painting(&work->image, painting, arena, progress, error);
    }
    return end_decoding(work, status);
}

// Release 1.0 kept strokes on a picture as it is stored, whichever way up it is meant to be seen.
static ww_status turn_old_strokes(ww_decoding *work, const ww_source *source) {
    ww_decoded_image *image = &work->image;
    if (work->names_software || source->orientation < 2 || image->type != WW_RAW_FLOAT32) {
        return WW_OK;
    }
    work->orientation = source->orientation;
    image->is_placed = false;
    ww_turn_over(image->pixels, image->width, image->height, source->grid.upside_down, false);
    WW_TRY(ww_turn_upright(work));
    ww_turn_over(image->pixels, image->width, image->height, source->grid.upside_down, false);
    return WW_OK;
}

ww_status ww_decode_plane(const ww_file *file, const ww_source *source, ww_heightmap *plane,
                          bool *is_old, ww_arena *arena, ww_error *error) {
    const ww_progress unheard = {0};
    ww_decoding *work = begin_decoding(file, &unheard, error);
    const ww_decoded_image *image = &work->image;
    ww_status status = ww_decode_tiff(work);
    if (status == WW_OK && image->channels != 1) {
        status = ww_fail(error, WW_BAD_FILE, "'%s' has more than one channel", file->name);
    }
    *is_old = !work->names_software;
    status = status == WW_OK ? turn_old_strokes(work, source) : status;
    if (status != WW_OK) {
        return end_decoding(work, status);
    }
    float *values = WW_NEW(arena, float, ww_image_pixels(image));
    for (int row = 0; values && row < image->height; row++) {
        ww_read_image_row(image, 0, row, values + (size_t)row * image->width);
    }
    *plane = (ww_heightmap){image->width, image->height, .samples = values};
    if (values) { // it also kept them for the margins
        ww_cut_margins(&source->grid, plane);
    }
    return end_decoding(work, values ? WW_OK : ww_refuse_too_large(file->name, error));
}

// "PNG, 16-bit grey"
static void describe(const ww_decoding *work, ww_source *source) {
    const ww_decoded_image *image = &work->image;
    const char *meaning = image->palette || work->has_palette ? "palette"
                          : image->channels == 3              ? "colour"
                          : image->channels == 4              ? "colour and alpha"
                          : work->has_floats                  ? "floats"
                          : image->channels == 2              ? "grey and alpha"
                          : image->is_placed                  ? "integers"
                                                              : "grey";
    (void)g_snprintf(source->format, sizeof source->format, "%s%s, %d-bit %s",
                     image->is_placed && g_str_equal(work->format, "TIFF") ? "Geo" : "",
                     work->format, work->bits, meaning);
}

// An overlay must undo this, so the source's grid keeps it.
static void turn_north_up(const ww_map_input *input, const ww_heightmap *map, float *samples,
                          bool south_first, bool mirrored) {
    const bool upside_down = south_first != input->params->flip;
    ww_source_grid *grid = &input->source->grid;
    memset(grid, 0, sizeof *grid);
    if (upside_down || mirrored) {
        ww_turn_over(samples, map->width, map->height, upside_down, mirrored);
        grid->width = map->width;
        grid->height = map->height;
        grid->frame = (ww_pixel_box){0, 0, map->width, map->height};
        grid->upside_down = upside_down;
        grid->mirrored = mirrored;
    }
}

// Some tools write degrees and name no coordinate system. Others count pixels from zero.
static bool could_be_degrees(const double transform[6], ww_bounds extent) {
    const bool counts_pixels = transform[1] == 1 && extent.west_deg == 0 && extent.south_deg == 0;
    return !counts_pixels && !ww_is_rotated(transform) && extent.south_deg >= -91 &&
           extent.north_deg <= 91 && extent.west_deg >= -361 && extent.east_deg <= 361 &&
           extent.east_deg - extent.west_deg <= 362;
}

// Cells of a metre, or Terragen's 30, are what programs write when nobody has set a size.
static void size_by_cells(const ww_decoding *work, const ww_map_input *input, ww_heightmap *map) {
    const double terragen_default_m = 30;
    const double least_width_km = 10;
    const double cell_m = hypot(work->transform[1], work->transform[4]) *
                          (work->crs.kind == WW_CRS_NONE ? 1 : work->crs.m_per_unit);
    ww_terrain_params params = input->params->terrain;
    if (params.globe || !isnan(params.lat_deg[0]) || !isnan(params.lon_deg[0]) ||
        !isnan(params.width_km) || g_str_equal(input->noun, "planet")) {
        return;
    }
    params.width_km = cell_m * map->width / 1000;
    const bool is_default = g_str_equal(work->format, "Terragen") && cell_m == terragen_default_m;
    map->placed = cell_m > 1 && !is_default && params.width_km >= least_width_km &&
                  isfinite(params.width_km) &&
                  ww_place_map(map, false, &params, &map->bounds, NULL, NULL) == WW_OK;
    if (map->placed) {
        const ww_unit unit = ww_unit_of(params.units, WW_HEIGHT);
        ww_remark(&input->source->notes,
                  "the map names no place, so only its size is its own, from cells of %g %s; "
                  "{lat} S,N places it, and {width-km} resizes it",
                  ww_in_unit(unit, cell_m), unit.symbol);
    }
}

static void place_unwarped(const ww_decoding *work, const ww_map_input *input, ww_heightmap *map) {
    map->bounds = ww_extent_of(work->transform, map->width, map->height);
    map->placed = work->crs.kind == WW_CRS_NONE ? could_be_degrees(work->transform, map->bounds)
                                                : work->crs.kind == WW_CRS_GEOGRAPHIC;
    if (!map->placed) {
        size_by_cells(work, input, map);
    }
}

static bool has_own_projection(const ww_decoding *work) {
    return work->image.is_placed &&
           (work->crs.kind == WW_CRS_PROJECTED ||
            (work->crs.kind == WW_CRS_GEOGRAPHIC && ww_is_rotated(work->transform)));
}

static ww_status import_map(ww_decoding *work, const ww_map_input *input, ww_imported *imported,
                            ww_arena *arena) {
    ww_height_key key;
    if (input->height_key) {
        WW_TRY(ww_decode_height_key(input->height_key, &key, work->error));
    }
    const ww_import import = {input->file->name, input->noun,
                              input->params,     input->height_key ? &key : NULL,
                              input->progress,   &input->source->notes};
    return ww_import_heights(&import, &work->image, imported, arena, work->error);
}

static ww_status fill_voids(const ww_map_input *input, const ww_heightmap *map, float *samples,
                            ww_error *error) {
    const ww_import import = {input->file->name, input->noun, input->params,
                              .progress = input->progress, .notes = &input->source->notes};
    return ww_fill_voids(&import, &(ww_grid){map->width, map->height, .values = samples}, error);
}

static ww_status read_image(ww_decoding *work, const ww_map_input *input, ww_heightmap *map,
                            ww_arena *arena, ww_arena *scratch) {
    const ww_decoded_image *image = &work->image;
    const bool names_projection = input->params->input_projection != WW_INPUT_EQUIRECTANGULAR;
    const char *needed = names_projection ? ww_load_gdal() : NULL;
    if (needed) {
        return ww_fail(work->error, WW_BAD_OPTION,
                       "{input-projection} needs %s; save '%s' in latitude and longitude", needed,
                       input->file->name);
    }
    if (work->crs_needs_gdal) {
        WW_TRY(ww_require_gdal(work, "a GeoTIFF that is not laid out by latitude and longitude"));
        WW_TRY(ww_decode_with_gdal(work, "GTiff", false));
    }
    describe(work, input->source);
    const bool needs_warp = names_projection || has_own_projection(work);
    const bool is_survey =
        image->is_placed && !image->is_rgb && !image->palette && !input->height_key;
    const int file_width = image->width;
    const int file_height = image->height;
    ww_source *source = input->source;
    source->is_picture = !is_survey && !work->has_floats && !work->is_cmyk &&
                         !g_str_equal(work->format, "headerless raw");
    ww_imported imported;
    WW_TRY(import_map(work, input, &imported, needs_warp ? scratch : arena));
    *map = imported.map;
    source->marks = imported.marks;
    source->marks.is_surveyed = is_survey;
    source->orientation =
        image->is_placed || g_str_equal(work->format, "JPEG") ? 0 : work->orientation;
    WW_TRY(is_survey && map->in_metres ? fill_voids(input, map, (float *)map->samples, work->error)
                                       : WW_OK);
    if (needs_warp) {
        WW_TRY(has_own_projection(work)
                   ? ww_find_own_grid(input, map, &work->crs, work->transform, work->error)
                   : ww_find_world_grid(input, map, work->error));
        WW_TRY(ww_warp_heightmap(input, map, arena, work->error));
    } else {
        turn_north_up(input, map, (float *)map->samples, image->is_placed && work->transform[5] > 0,
                      image->is_placed && work->transform[1] < 0);
    }
    if (source->marks.ranges.rgba) {
        WW_TRY(
            ww_unproject_painting(&source->grid, map, &source->marks.ranges, arena, work->error));
    }
    if (!needs_warp && image->is_placed) {
        place_unwarped(work, input, map);
    } else if (!needs_warp && (map->width < file_width || map->height < file_height)) {
        source->grid.width = file_width;
        source->grid.height = file_height;
        source->grid.frame = imported.frame;
    }
    return WW_OK;
}

static ww_status read_save(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                           ww_arena *scratch, ww_error *error) {
    const ww_import_params *params = input->params;
    if (params->input_projection != WW_INPUT_EQUIRECTANGULAR || params->invert ||
        (int)params->channel != WW_NOT_GIVEN || params->sea_colour != WW_NOT_GIVEN ||
        input->height_key || ww_has_points(params) || (int)params->read_as != WW_NOT_GIVEN ||
        !isnan(params->margins_px[0])) {
        ww_warn(
            &input->source->notes,
            "the %s is from Azgaar's generator, so {input-projection} and the settings that read "
            "an image's colours are ignored",
            input->noun);
    }
    WW_TRY(ww_decode_azgaar(input, map, arena, scratch, error));
    turn_north_up(input, map, (float *)map->samples, false, false);
    return WW_OK;
}

static ww_status read_any(ww_decoding *work, const ww_map_input *input, ww_heightmap *map,
                          ww_arena *arena, ww_arena *scratch) {
    const bool is_described_as_raw =
        !isnan(input->params->raw_size_px[0]) || (int)input->params->raw_type != WW_NOT_GIVEN;
    const ww_image_format *format = ww_format_of(input->file);
    const bool is_readable = format && (format->decode || format->draw_map);
    if (ww_has_raw_name(input->file->name) || (is_described_as_raw && !is_readable)) {
        work->format = "headerless raw";
        WW_TRY(ww_decode_raw(work, input));
    } else if (format && format->draw_map) {
        WW_TRY(format->draw_map(input, map, arena, scratch, work->error));
        turn_north_up(input, map, (float *)map->samples, false, false);
        return WW_OK;
    } else if (!format && ww_is_azgaar_file(input->file)) {
        return read_save(input, map, arena, scratch, work->error);
    } else {
        WW_TRY(ww_decode_image(work, "map"));
    }
    return read_image(work, input, map, arena, scratch);
}

ww_status ww_decode_heightmap(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                              ww_error *error) {
    ww_decoding *work = begin_decoding(input->file, input->progress, error);
    work->opener = input->opener;
    work->notes = &input->source->notes;
    ww_arena scratch = {0};
    const ww_status status = read_any(work, input, map, arena, &scratch);
    ww_arena_free(&scratch);
    return end_decoding(work, status);
}
