// Draws a style on a bare panel, where every place has a known pixel.
#ifndef WW_TESTS_RENDER_LOOKS_H
#define WW_TESTS_RENDER_LOOKS_H

#include "render/scenes.h"
#include "render/styles/styles.h"

// The panel needs its world, frame and month.
static inline cairo_surface_t *draw_look(const ww_theme *look, ww_panel panel, bool overlay,
                                         ww_legend *legend) {
    ww_arena arena = {0};
    ww_landscape landscape;
    if (!overlay) {
        assert_int_equal(ww_landscape_build(&landscape, &arena, &panel.scene->model->terrains.view,
                                            &panel.frame, &panel.scene->model->progress, NULL),
                         WW_OK);
        panel.landscape = &landscape;
    }
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    *legend = (ww_legend){0};
    look->draw(&panel, legend);
    cairo_surface_t *picture = NULL;
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    ww_arena_free(&arena);
    return picture;
}

#endif
