// The measured lines and the route, as a printed chart has them.
#include "render/voyage/voyage_map.h"
#include "viewer/charting.h"
#include "viewer/screen/drawing.h"

void ww_draw_measure(cairo_t *cr, const ww_ui *ui, const ww_frame *frame, bool on_dark) {
    if (ui->measure.ends == 0) {
        return;
    }
    const ww_route *route = ww_ui_route(ui);
    ww_passage passage = route && route->found ? route->passage : (ww_passage){0};
    // The lines are those that were measured, though the ship may start from the nearest water.
    passage.from = ui->measure.from;
    passage.to = ui->measure.to;
    cairo_save(cr);
    const ww_frame chart = ww_shrink_chart(cr, *frame);
    ww_draw_passage(cr, &chart, on_dark ? WW_STYLE_SATELLITE : WW_STYLE_ATLAS, &passage);
    cairo_restore(cr);
}
