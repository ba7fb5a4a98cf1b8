// How soon the viewer's picture follows its brush.
#include <time.h>

#include "base/progress.h"
#include "jobs.h"
#include "viewer/engine/engine.h"

void time_brushing(const void *map_path, double reported[MOST_FIGURES]) {
    const int moves = 8;
    ww_engine *engine = ww_engine_create(NULL, NULL);
    const ww_shown *shown = ww_engine_shown(engine);
    ww_engine_open(engine, map_path, NULL);
    ww_engine_wait(engine, WW_NEWS_MAP);
    need(shown->error.status, &shown->error);
    const ww_bounds at = shown->bounds;
    const ww_lat_lon middle = {(at.south_deg + at.north_deg) / 2, (at.west_deg + at.east_deg) / 2};
    ww_engine_show(engine, &(ww_sight){.view = {middle, 1, 1280, 720, .px_per_pt = 1}});
    ww_engine_wait(engine, 0);

    const double start_s = ww_now_s();
    const clock_t start = clock();
    for (int move = 0; move < moves; move++) {
        const ww_lat_lon place = {middle.lat_deg + move, middle.lon_deg};
        ww_document_brush(ww_engine_document(engine), &(ww_dab){WW_TOOL_RAISE, place, 150, 0.5});
        ww_engine_wait(engine, WW_NEWS_PICTURE);
    }
    reported[0] = (ww_now_s() - start_s) / moves;
    reported[1] = (double)(clock() - start) / CLOCKS_PER_SEC / moves;
    need(shown->error.status, &shown->error);
    ww_engine_destroy(engine);
}
