#include "io/write/overlay/fitted_layers.h"

#include "render/layers/layers.h"

ww_status ww_plan_fit(const ww_scene *scene, ww_overlay_grid *grid, ww_error *error) {
    WW_TRY(ww_plan_overlay_grid(scene, grid, error));
    return ww_check_picture_size(grid->width_px, grid->height_px, error);
}

ww_status ww_fit_layer(const ww_scene *scene, const ww_overlay_grid *grid, ww_layer layer,
                       ww_image **picture, ww_error *error) {
    WW_TRY(ww_render_layer(scene, layer, grid->drawn_width_px, picture, error));
    // Tints are not blended either, so that their coast is as sharp as the classes'.
    const bool flat_colours = ww_layer_kind_of(layer)->form != WW_FORM_LINES;
    return ww_project_overlay(scene, grid, flat_colours, picture, error);
}

ww_status ww_fit_chosen_layer(const ww_scene *scene, const ww_overlay_grid *grid,
                              ww_image **picture, ww_error *error) {
    WW_TRY(ww_render_chosen_layer(scene, grid->drawn_width_px, picture, error));
    const bool flat_colours = ww_overlay_kind(&scene->params).form != WW_FORM_LINES;
    return ww_project_overlay(scene, grid, flat_colours, picture, error);
}

ww_status ww_fit_backdrop(const ww_scene *scene, const ww_overlay_grid *grid, ww_backdrop backdrop,
                          ww_image **picture, ww_error *error) {
    WW_TRY(ww_render_backdrop(scene, backdrop, grid->drawn_width_px, picture, error));
    return ww_project_overlay(scene, grid, false, picture, error);
}

ww_status ww_fit_classes(const ww_scene *scene, const ww_overlay_grid *grid, ww_scheme scheme,
                         ww_class_map *map, ww_arena *arena, ww_error *error) {
    g_autoptr(ww_image) picture = NULL;
    WW_TRY(ww_render_class_numbers(scene, scheme, grid->drawn_width_px, &picture, error));
    WW_TRY(ww_project_overlay(scene, grid, true, &picture, error));
    *map = (ww_class_map){.width = cairo_image_surface_get_width(picture),
                          .height = cairo_image_surface_get_height(picture)};
    const size_t count = (size_t)map->width * (size_t)map->height;
    map->numbers = WW_NEW(arena, uint8_t, count);
    if (!map->numbers) {
        return ww_fail_memory(error);
    }
    const uint32_t *argb = (const void *)cairo_image_surface_get_data(picture);
    for (size_t pixel = 0; pixel < count; pixel++) {
        map->numbers[pixel] = (uint8_t)argb[pixel];
        map->occurs[map->numbers[pixel]] = true;
    }
    return WW_OK;
}
