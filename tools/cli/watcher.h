// Watches a run: shows how far it has got, and lets Ctrl-C end it without leaving half a file.
#ifndef WW_CLI_WATCHER_H
#define WW_CLI_WATCHER_H

#include "windwright.h"

// From now on SIGINT, SIGTERM and SIGHUP end the program at once if it has begun no file, and
// else cancel the world's work.
void ww_watch_run(ww_world *world, bool quiet);

// Call it once the work has returned. Dies by the signal, if there was one.
void ww_end_watch(void);

#endif
