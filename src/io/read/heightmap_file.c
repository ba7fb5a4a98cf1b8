#include "io/read/heightmap_file.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "io/files/input_file.h"
#include "io/projection/turn_over.h"
#include "io/read/azgaar/azgaar.h"
#include "io/read/raster/bare_grid.h"
#include "io/read/raster/raster.h"
#include "terrain/outline.h"

enum {
    BT_SCALE_BYTE = 62
};

static void flip_if_asked(ww_raster *raster) {
    const int width = raster->map->width;
    const int height = raster->map->height;
    if (raster->input->params->flip) {
        ww_turn_over(raster->samples, width, height, true, false);
        raster->input->source->grid =
            (ww_source_grid){.width = width, .height = height, .upside_down = true};
    }
}

// A BT file says how many metres a sample stands for, which GDAL does not pass on.
static void apply_bt_scale(ww_raster *raster) {
    unsigned char header[BT_SCALE_BYTE + sizeof(float)];
    ww_peek(raster->path, header, sizeof header);
    float m_per_sample = 0;
    memcpy(&m_per_sample, header + BT_SCALE_BYTE, sizeof m_per_sample);
    CPL_LSBPTR32(&m_per_sample);
    const size_t pixels = (size_t)raster->map->width * raster->map->height;
    for (size_t i = 0; isnormal(m_per_sample) && i < pixels; i++) {
        raster->samples[i] *= m_per_sample;
    }
}

static void warn_of_unused_options(const ww_input *input) {
    const ww_import_params *params = input->params;
    if (params->input_projection != WW_INPUT_EQUIRECTANGULAR || params->invert ||
        (int)params->channel != WW_NOT_GIVEN || params->sea_colour != WW_NOT_GIVEN ||
        params->height_key[0] != '\0' || !isnan(params->sea_at_px[0])) {
        ww_warn(&input->source->notes,
                "the %s is from Azgaar's generator, so {input-projection} and the flags "
                "that read an image's colours are ignored",
                input->noun);
    }
}

static ww_status read_save(ww_raster *raster, ww_error *error) {
    warn_of_unused_options(raster->input);
    g_autoptr(GBytes) file = NULL;
    WW_TRY(ww_map_file(raster->path, &file, error));
    ww_azgaar_world world = {0};
    WW_TRY(ww_parse_azgaar(raster->input, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                           &world, &raster->scratch, error));
    raster->samples = WW_NEW(raster->arena, float, (size_t)world.width *(size_t)world.height);
    if (!raster->samples) {
        return ww_refuse_too_large(raster, error);
    }
    *raster->map = (ww_heightmap){.width = world.width,
                                  .height = world.height,
                                  .samples = raster->samples,
                                  .in_metres = true,
                                  .placed = world.placed,
                                  .bounds = world.bounds};
    WW_TRY(ww_draw_azgaar(&world, raster->samples, &raster->scratch, raster->progress, error));
    flip_if_asked(raster);
    return WW_OK;
}

static ww_status read_opened(ww_raster *raster, ww_error *error) {
    ww_source *source = raster->input->source;
    ww_describe_raster(raster, source->format, sizeof source->format);
    const int width = GDALGetRasterXSize(raster->dataset);
    const int height = GDALGetRasterYSize(raster->dataset);
    ww_arena *owner = ww_needs_warp(raster) ? &raster->scratch : raster->arena;
    raster->samples = WW_NEW(owner, float, (size_t)width *(size_t)height);
    if (!raster->samples) {
        return ww_refuse_too_large(raster, error);
    }
    *raster->map = (ww_heightmap){.width = width, .height = height, .samples = raster->samples};
    WW_TRY(ww_read_samples(raster, error));
    if (g_str_equal(raster->kind, "BT")) {
        apply_bt_scale(raster);
    }
    WW_TRY(ww_fill_drawn_coast(raster->samples, width, height, raster->input->params,
                               &raster->input->source->notes, raster->progress, error));
    flip_if_asked(raster);
    return ww_apply_georeference(raster, error);
}

static ww_status read_any(ww_raster *raster, ww_error *error) {
    WW_TRY(ww_check_readable(raster->path, "a heightmap", error));
    if (ww_is_raw_file(raster->input)) {
        WW_TRY(ww_open_raw_file(raster, error));
    } else if (ww_is_azgaar_file(raster->path)) {
        return read_save(raster, error);
    } else {
        WW_TRY(ww_open_raster(raster, "heightmap", error));
    }
    return read_opened(raster, error);
}

ww_status ww_read_heightmap(const ww_input *input, ww_heightmap *map, ww_arena *arena,
                            ww_error *error) {
    ww_raster raster = {.path = input->path,
                        .input = input,
                        .map = map,
                        .arena = arena,
                        .progress = input->progress};
    const ww_status status = read_any(&raster, error);
    ww_close_raster(&raster);
    return status;
}
