// How soon the viewer's picture follows its brush.
#include <time.h>

#include "base/progress.h"
#include "jobs.h"
#include "viewer/worker.h"

// Until it is at rest, or has a newer picture than that one.
static const ui_shown *follow(ui_worker *worker, unsigned picture_serial) {
    const ui_shown *shown = ui_poll(worker);
    while (shown->busy && shown->image_serials[UI_MAP_IMAGE] <= picture_serial) {
        ui_wait(worker);
        shown = ui_poll(worker);
    }
    need(shown->error.status, &shown->error);
    return shown;
}

void time_brushing(const void *map_path, double reported[MOST_FIGURES]) {
    const int moves = 8;
    ui_worker *worker = ui_worker_create(NULL);
    (void)ui_send(worker, (ui_order){UI_OPEN, .path = g_strdup(map_path)});
    const ui_shown *shown = follow(worker, UINT_MAX);
    const ww_lat_lon middle = shown->whole.centre;
    ui_wish(worker, &(ui_wishes){{middle, 1, 1280, 720, .px_per_pt = 1}, .legend_pt = 268});
    follow(worker, UINT_MAX);

    const double start_s = ww_now_s();
    const clock_t start = clock();
    for (int move = 0; move < moves; move++) {
        const ww_lat_lon place = {middle.lat_deg + move, middle.lon_deg};
        const unsigned picture_serial = shown->image_serials[UI_MAP_IMAGE];
        (void)ui_send(worker,
                      (ui_order){UI_BRUSH, .dab = {WW_TOOL_RAISE, place, 150, .strength = 0.5}});
        follow(worker, picture_serial);
    }
    reported[0] = (ww_now_s() - start_s) / moves;
    reported[1] = (double)(clock() - start) / CLOCKS_PER_SEC / moves;
    ui_worker_destroy(worker, false);
}
