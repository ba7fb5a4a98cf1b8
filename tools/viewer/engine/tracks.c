// The user's own lines. They may be many, so the worker draws them into its pictures.
#include "io/files/input_file.h"
#include "render/styles/styles.h"
#include "viewer/charting.h"
#include "viewer/engine/state.h"

ww_status ww_model_read_tracks(ww_workpiece *model, ww_error *error) {
    ww_tracks tracks = {0};
    if (ww_world_options(model->world)->track[0]) {
        g_autoptr(GPtrArray) opened = ww_new_input_list();
        ww_file file;
        ww_scene scene = *ww_world_scene(model->world);
        scene.notes = &model->track_notes;
        WW_TRY(ww_open_input(opened, ww_world_options(model->world)->track, "a GeoJSON file", &file,
                             error));
        WW_TRY(ww_decode_tracks(&file, &scene, &tracks, &model->track_arena, error));
    }
    model->tracks = tracks;
    return WW_OK;
}

void ww_model_draw_tracks(const ww_workpiece *model, ww_style style,
                          const ww_view_picture *picture) {
    if (model->tracks.count == 0 || !picture->image) {
        return;
    }
    cairo_t *cr = cairo_create(picture->image);
    cairo_scale(cr, picture->frame.px_per_pt, picture->frame.px_per_pt);
    const ww_frame frame = ww_shrink_chart(cr, picture->frame);
    ww_arena arena = {0};
    ww_chart chart = ww_chart_on(cr, &frame, style, &arena);
    ww_set_inks(cr, ww_theme_inks(ww_theme_of(style)));
    ww_draw_tracks(&chart, &model->tracks);
    ww_name_tracks(&chart, &model->tracks);
    ww_arena_free(&arena);
    cairo_destroy(cr);
    cairo_surface_flush(picture->image);
}
