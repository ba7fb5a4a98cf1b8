// Telling the caller how far long work has got, and letting it cancel.
#ifndef WW_BASE_PROGRESS_H
#define WW_BASE_PROGRESS_H

#include <time.h>

#include "base/error.h"

// A zeroed one tells nobody and never cancels.
typedef struct ww_progress {
    ww_watcher *watcher;
    void *context;
} ww_progress;

// Call it outside parallel loops. Returns WW_CANCELLED if the work should stop.
static inline ww_status ww_report(const ww_progress *progress, const char *step, double share_done,
                                  ww_error *error) {
    if (progress->watcher && !progress->watcher(progress->context, step, share_done)) {
        return ww_fail(error, WW_CANCELLED, "cancelled");
    }
    return WW_OK;
}

// The time, for measuring how long work takes. No result may depend on it.
static inline double ww_now_s(void) {
#ifdef TIME_UTC
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
#else // MinGW, whose clock() tells the time that has passed
    return (double)clock() / CLOCKS_PER_SEC;
#endif
}

#endif
