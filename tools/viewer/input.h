// Turns SDL's events into changes of the window's state.
#ifndef WW_VIEWER_INPUT_H
#define WW_VIEWER_INPUT_H

#include <SDL.h>

#include "viewer/ui.h"

// Frees the name of a dropped file.
void ww_ui_handle(ww_ui *ui, const SDL_Event *event);

// keys.c
void ww_ui_handle_key(ww_ui *ui, const SDL_KeyboardEvent *event);
void ww_ui_handle_text(ww_ui *ui, const char *text);

#endif
