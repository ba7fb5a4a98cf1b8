#include "progress_line.h"

#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// The line is overwritten with spaces, which every terminal understands.
enum {
    LINE_COLUMNS = 48,
    SILENCE_US = G_USEC_PER_SEC,
    REDRAW_US = G_USEC_PER_SEC / 10,
};

static volatile sig_atomic_t shown; // a signal handler can reach nothing but a global
static gint64 due_us = G_MAXINT64;

void ww_show_progress(void) {
    if (isatty(STDERR_FILENO)) {
        due_us = g_get_monotonic_time() + SILENCE_US;
    }
}

void ww_draw_progress(const char *step, double share_done) {
    const gint64 now_us = g_get_monotonic_time();
    if (now_us >= due_us) {
        char line[LINE_COLUMNS + 1];
        (void)snprintf(line, sizeof line, "windwright: %s %d%%", step, (int)(100 * share_done));
        shown = true;
        (void)fprintf(stderr, "\r%-*s\r", LINE_COLUMNS, line);
        due_us = now_us + REDRAW_US;
    }
}

void ww_erase_progress(void) {
    if (shown) {
        char blank[LINE_COLUMNS + 2];
        memset(blank, ' ', sizeof blank);
        blank[0] = blank[LINE_COLUMNS + 1] = '\r';
        shown = write(STDERR_FILENO, blank, sizeof blank) < 0;
    }
}
