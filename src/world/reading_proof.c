// The picture of `info`: the user's own file, under the coast, the mountains and the frame that
// were read from it.
#include "render/text/text.h"
#include "world/job.h"

enum {
    LEAST_WIDTH_PX = 640,
    MOST_SIDE_PX = 2400,
    SEA_RGB = 0x1464ff,
    COAST_RGB = 0xff00c8,
    MOUNTAIN_RGB = 0xff6a00,
    MARGIN_RGB = 0x000000,
    FRAME_RGB = 0x00e05a,
    BARE_RGB = 0xe8e4da, // where the file has no picture
};

typedef enum surface {
    MARGIN,
    SEA,
    LAND,
} surface;

typedef struct proof {
    ww_painting picture; // has no pixels if the file is no picture
    int file_width, file_height;
    ww_grid found; // heights, and the surface as a class
    float peak_m;
} proof;

static void find_surfaces(const ww_scene *scene, proof *seen) {
    const ww_terrain *map = &scene->model->terrains.map;
    const ww_grid *found = &seen->found;
    ww_source_locator locator = ww_open_source_locator(scene);
    for (size_t cell = 0; cell < ww_grid_cells(found); cell++) {
        const ww_uv at = ww_cell_uv(found, cell);
        const double pixel[2] = {(double)at.across * seen->file_width,
                                 (double)at.down * seen->file_height};
        ww_lat_lon place;
        if (ww_locate_pixel(&locator, pixel, &place.lat_deg, &place.lon_deg) &&
            place.lon_deg >= map->bounds.west_deg && place.lon_deg <= map->bounds.east_deg &&
            ww_bounds_hold(map->bounds, place)) {
            const ww_ground ground = ww_terrain_at(map, place.lat_deg, place.lon_deg);
            const bool is_dry =
                ground.land && !ww_terrain_is_lake(map, place.lat_deg, place.lon_deg);
            found->classes[cell] = is_dry ? LAND : SEA;
            found->values[cell] = is_dry ? ground.elevation_m : 0;
            seen->peak_m = ww_max(seen->peak_m, found->values[cell]);
        }
    }
    ww_close_source_locator(&locator);
}

static uint32_t mixed(uint32_t under, uint32_t over, float share) {
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        rgb |= (uint32_t)(ww_mix((float)(under >> shift & UINT8_MAX),
                                 (float)(over >> shift & UINT8_MAX), share) +
                          0.5F)
               << shift;
    }
    return rgb;
}

static uint32_t colour_of_cell(const proof *seen, int column, int row, int line_px) {
    const float least_mountain_m = 1000;
    const ww_grid *found = &seen->found;
    const size_t cell = ww_grid_index(found, column, row);
    const surface own = found->classes[cell];
    for (int side = 0; side < 4 && own != MARGIN; side++) {
        const int step = side % 2 ? line_px : -line_px;
        const surface other = found->classes[ww_grid_index(found, column + step * (side < 2),
                                                           row + step * (side >= 2))];
        if (other == MARGIN || (other == LAND && own == SEA)) {
            return other == MARGIN ? FRAME_RGB : COAST_RGB;
        }
    }
    uint32_t rgb = BARE_RGB;
    if (seen->picture.rgba) {
        const ww_uv at = ww_grid_uv(found, column, row);
        const size_t pixel = (size_t)(at.down * (float)seen->picture.height) * seen->picture.width +
                             (size_t)(at.across * (float)seen->picture.width);
        rgb = mixed(rgb, ww_painted_rgb(&seen->picture, pixel),
                    (float)ww_painted_alpha(&seen->picture, pixel) / UINT8_MAX);
    }
    const float height = found->values[cell] / ww_max(seen->peak_m, 2 * least_mountain_m);
    return own == LAND ? mixed(rgb, MOUNTAIN_RGB, ww_clamp(2.5F * (height - 0.2F), 0, 0.6F))
                       : mixed(rgb, own == SEA ? SEA_RGB : MARGIN_RGB, own == SEA ? 0.3F : 0.55F);
}

static void draw_key(cairo_t *cr, double top_px, double width_px, double height_px) {
    static const struct {
        const char *name;
        uint32_t rgb;
    } keys[] = {{"Water", SEA_RGB},
                {"Coast", COAST_RGB},
                {"Mountains", MOUNTAIN_RGB},
                {"Frame", FRAME_RGB}};
    ww_set_rgb(cr, 0xffffff, 1);
    cairo_rectangle(cr, 0, top_px, width_px, height_px);
    cairo_fill(cr);
    double left_px = height_px / 2;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const ww_lettering lettering = {.size_pt = height_px / 2, .rgb = 0x202020};
        ww_set_rgb(cr, keys[i].rgb, 1);
        cairo_rectangle(cr, left_px, top_px + height_px / 4, height_px / 2, height_px / 2);
        cairo_fill(cr);
        left_px += 0.75 * height_px;
        (void)ww_letter(cr, &lettering, left_px, top_px + height_px / 2, keys[i].name);
        left_px += ww_letter(NULL, &lettering, 0, 0, keys[i].name) + height_px;
    }
}

static ww_status write_proof(ww_job *job, const proof *seen) {
    const ww_grid *found = &seen->found;
    const int key_px = MAX(found->width / 32, 24);
    const int line_px = 1 + found->width / 1000;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, found->width, found->height + key_px);
    uint32_t *argb = (void *)cairo_image_surface_get_data(image);
    if (!argb) {
        cairo_surface_destroy(image);
        return ww_fail_memory(job->error);
    }
#pragma omp parallel for
    for (int row = 0; row < found->height; row++) {
        for (int column = 0; column < found->width; column++) {
            argb[(size_t)row * found->width + column] =
                0xff000000 | colour_of_cell(seen, column, row, line_px);
        }
    }
    cairo_surface_mark_dirty(image);
    cairo_t *cr = cairo_create(image);
    draw_key(cr, found->height, found->width, key_px);
    cairo_destroy(cr);
    ww_status status = ww_begin_output(&job->outputs, job->request->path, WW_NAMED, job->error);
    if (status == WW_OK) {
        status = ww_encode_png(&job->outputs.current, image, false, 0, job->error);
    }
    cairo_surface_destroy(image);
    return status;
}

ww_status ww_add_reading_proof(ww_job *job, int file_width, int file_height) {
    proof seen = {.file_width = file_width, .file_height = file_height};
    ww_file file;
    // A save or a headerless file is no picture, and nor are metres.
    if (job->world->map_is_file && !job->world->map.heightmap.in_metres &&
        ww_open_file(job->world, job->world->map_path, "an image", &file, NULL) == WW_OK &&
        ww_decode_painting(&file, &seen.picture, &job->arena, &job->scene.model->progress,
                           job->error) == WW_CANCELLED) {
        return WW_CANCELLED;
    }
    const double scale = fmin(fmax(1, (double)LEAST_WIDTH_PX / file_width),
                              (double)MOST_SIDE_PX / MAX(file_width, file_height));
    seen.found = ww_grid_new(&job->arena, MAX((int)round(scale * file_width), 1),
                             MAX((int)round(scale * file_height), 1), (ww_bounds){0});
    seen.found.classes = WW_NEW(&job->arena, uint8_t, ww_grid_cells(&seen.found));
    if (job->arena.failed) {
        return ww_fail_memory(job->error);
    }
    find_surfaces(&job->scene, &seen);
    return write_proof(job, &seen);
}
