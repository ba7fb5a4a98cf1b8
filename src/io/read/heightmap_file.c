#include "io/read/heightmap_file.h"

#include "io/read/raster.h"
#include "terrain/outline.h"

static ww_status read_raster(ww_raster *raster, ww_error *error) {
    WW_TRY(ww_open_raster(raster, "heightmap", error));
    const int width = GDALGetRasterXSize(raster->dataset);
    const int height = GDALGetRasterYSize(raster->dataset);
    ww_arena *owner = ww_needs_warp(raster) ? &raster->scratch : raster->arena;
    raster->samples = WW_NEW(owner, float, (size_t)width *(size_t)height);
    if (!raster->samples) {
        return ww_refuse_too_large(raster, error);
    }
    *raster->map = (ww_heightmap){.width = width, .height = height, .samples = raster->samples};
    WW_TRY(ww_read_samples(raster, error));
    WW_TRY(ww_fill_drawn_coast(raster->samples, width, height, raster->input->options,
                               &raster->input->source->notes, raster->progress, error));
    return ww_apply_georeference(raster, error);
}

ww_status ww_read_heightmap(const ww_input *input, ww_heightmap *map, ww_arena *arena,
                            ww_error *error) {
    ww_raster raster = {.path = input->path,
                        .input = input,
                        .map = map,
                        .arena = arena,
                        .progress = input->progress};
    const ww_status status = read_raster(&raster, error);
    ww_close_raster(&raster);
    return status;
}
