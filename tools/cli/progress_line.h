// One line on a terminal that says how far a long run has got, and is gone when the run ends.
#ifndef WW_CLI_PROGRESS_LINE_H
#define WW_CLI_PROGRESS_LINE_H

#include "windwright.h"

// Does nothing unless standard error is a terminal.
void ww_show_progress(ww_world *world);

// Safe in a signal handler.
void ww_erase_progress(void);

#endif
