// One line on a terminal that says how far a long run has got, and is gone when the run ends.
#ifndef WW_CLI_PROGRESS_LINE_H
#define WW_CLI_PROGRESS_LINE_H

// Nothing is drawn until a second after this call, nor unless standard error is a terminal.
void ww_show_progress(void);
void ww_draw_progress(const char *step, double share_done);

// Safe in a signal handler.
void ww_erase_progress(void);

#endif
