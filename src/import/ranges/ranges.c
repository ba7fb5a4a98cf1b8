#include "import/ranges/ranges.h"

#include <string.h>

enum {
    CANVAS_PIXELS = 1000000,
    PLAN_CELL_PX = 4,
    RGBA = 4,
};

static ww_grid scaled(ww_arena *arena, int width, int height, double scale) {
    return ww_grid_new(arena, (int)fmax(width * scale, 1), (int)fmax(height * scale, 1),
                       (ww_bounds){0});
}

static void blend_rows(const void *source, ww_row_weights rows,
                       float *const lines[WW_MOST_CHANNELS]) {
    const ww_painting *picture = source;
    for (int i = 0; i < rows.count; i++) {
        const unsigned char *rgba =
            picture->rgba + (size_t)(rows.first + i) * picture->width * RGBA;
        const float weight = rows.of[i];
#pragma omp simd
        for (int x = 0; x < picture->width; x++) {
            const float cover = weight * (float)rgba[RGBA * x + WW_RGB] / (255 * 255);
            lines[0][x] += weight - cover * (float)(255 - rgba[RGBA * x]);
            lines[1][x] += weight - cover * (float)(255 - rgba[RGBA * x + 1]);
            lines[2][x] += weight - cover * (float)(255 - rgba[RGBA * x + 2]);
        }
    }
}

static ww_status make_canvas(const ww_artwork *artwork, const uint8_t *land, ww_canvas *canvas,
                             ww_arena *arena, ww_error *error) {
    const ww_painting *picture = &artwork->picture;
    const ww_grid whole = {picture->width, picture->height, .classes = (uint8_t *)land};
    const ww_grid *inland = &canvas->inland_px;
    // Symbols are measured in pixels, so a small picture of them is enlarged.
    const double to_fit = sqrt(CANVAS_PIXELS / (double)ww_grid_cells(&whole));
    const bool enlarges = artwork->kind != WW_PICTURE_OUTLINE && to_fit > 1.3;
    const double scale = fmin(to_fit, enlarges ? 2 : 1);
    canvas->enlargement = (float)fmax(scale, 1);
    canvas->inland_px = scaled(arena, whole.width, whole.height, scale);
    canvas->plan = scaled(arena, whole.width, whole.height, fmin(to_fit / PLAN_CELL_PX, scale));
    canvas->light = ww_grid_like(arena, inland);
    ww_resampling job = {.from = &whole,
                         .kernel = WW_KERNEL_TENT,
                         .blend = blend_rows,
                         .source = picture,
                         .progress = canvas->progress,
                         .step = "ranges"};
    for (int channel = 0; channel < WW_RGB; channel++) {
        job.to[channel] = canvas->colours[channel] = ww_grid_like(arena, inland);
    }
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    ww_downsample(inland, &whole);
    ww_downsample(&canvas->plan, inland);
    for (size_t cell = 0; cell < ww_grid_cells(inland); cell++) {
        inland->values[cell] = inland->values[cell] > 0.5F ? CANVAS_PIXELS : 0;
    }
    ww_distance_transform(inland, 1, WW_CHAMFER_3X3);
    WW_TRY(ww_grid_resample(&job, error));
    for (size_t cell = 0; cell < ww_grid_cells(inland); cell++) {
        canvas->light.values[cell] =
            (job.to[0].values[cell] + job.to[1].values[cell] + job.to[2].values[cell]) / WW_RGB;
    }
    return WW_OK;
}

// The points of the option `mountains-like`.
static ww_status find_places(const ww_artwork *artwork, const uint8_t *land, ww_places *places,
                             ww_error *error) {
    const ww_painting *picture = &artwork->picture;
    const double *point_px = artwork->import->params->mountains_like_px;
    for (; places->count < WW_MOST_SEA_POINTS && !isnan(point_px[0]); point_px += 2) {
        const double x = floor(point_px[0]) - artwork->left_px;
        const double y = floor(point_px[1]) - artwork->top_px;
        if (!(x >= 0 && x < picture->width && y >= 0 && y < picture->height)) {
            return ww_fail(error, WW_BAD_OPTION, "{mountains-like} %g,%g lies outside the map",
                           point_px[0], point_px[1]);
        }
        if (!land[(size_t)y * picture->width + (size_t)x]) {
            return ww_fail(error, WW_BAD_OPTION,
                           "{mountains-like} %g,%g lies in what was taken for water; point at a "
                           "range, or give the same pixel to {land-at}",
                           point_px[0], point_px[1]);
        }
        places->at[places->count++] =
            (ww_uv){(float)((x + 0.5) / picture->width), (float)((y + 0.5) / picture->height)};
    }
    return WW_OK;
}

// Sets `name` to what to call the ranges, if there are any. Check `arena->failed`.
static ww_status read_ranges(const ww_canvas *canvas, ww_picture_kind kind, const ww_places *places,
                             const ww_grid *heights, const char **name, ww_arena *arena,
                             ww_error *error) {
    static const char *const names[WW_SYMBOLS + 1] = {
        [WW_INKED_PEAKS] = "the peaks drawn on the picture",
        [WW_PAINTED_PEAKS] = "the peaks drawn on the picture",
        [WW_HACHURES] = "the picture's hachures",
        [WW_SHADING] = "the picture's light and shade",
    };
    if (places->count == 0 && kind == WW_PICTURE_OUTLINE) {
        *name = ww_read_strokes(canvas, heights, arena) ? "the strokes on the outline" : NULL;
        return WW_OK;
    }
    const ww_texture texture = ww_measure_texture(canvas, arena);
    if (arena->failed) {
        return WW_OK;
    }
    if (places->count > 0) {
        *name = "all that is drawn like what was pointed at";
        return ww_read_likeness(canvas, &texture, places, heights, arena, error);
    }
    WW_TRY(ww_report(canvas->progress, "ranges", 1, error));
    *name = kind == WW_PICTURE_ARTWORK && ww_read_tints(canvas, &texture, heights, arena)
                ? "the picture's height tints"
                : names[ww_read_symbols(canvas, &texture, heights, arena)];
    return WW_OK;
}

static ww_status paint(const ww_grid *heights, const char *name, ww_painting *painting,
                       ww_arena *arena, ww_error *error) {
    unsigned char *rgba = WW_NEW(arena, unsigned char, ww_grid_cells(heights) * RGBA);
    if (!rgba) {
        return ww_fail_memory(error);
    }
    const float highest = ww_max(ww_grid_range(heights).high, WW_NEGLIGIBLE);
    for (size_t cell = 0; cell < ww_grid_cells(heights); cell++) {
        memset(rgba + RGBA * cell, (int)(255 * heights->values[cell] / highest + 0.5F), WW_RGB);
        rgba[RGBA * cell + WW_RGB] = UINT8_MAX;
    }
    *painting = (ww_painting){heights->width, heights->height, rgba, name};
    return WW_OK;
}

static ww_status find(const ww_artwork *artwork, const uint8_t *land, ww_painting *ranges,
                      ww_arena *arena, ww_arena *scratch, ww_error *error) {
    ww_places places = {0};
    WW_TRY(find_places(artwork, land, &places, error));
    ww_canvas canvas = {.progress = artwork->import->progress};
    WW_TRY(make_canvas(artwork, land, &canvas, scratch, error));
    const ww_grid heights = ww_grid_like(scratch, &canvas.plan);
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    const char *name = NULL;
    WW_TRY(read_ranges(&canvas, artwork->kind, &places, &heights, &name, scratch, error));
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    return name ? paint(&heights, name, ranges, arena, error) : WW_OK;
}

ww_status ww_find_ranges(const ww_artwork *artwork, const uint8_t *land, ww_map_marks *marks,
                         ww_arena *arena, ww_error *error) {
    ww_arena scratch = {0};
    const ww_status status = find(artwork, land, &marks->ranges, arena, &scratch, error);
    ww_arena_free(&scratch);
    return status;
}
