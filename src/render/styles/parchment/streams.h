// The rivers that a draughtsman would keep: the greatest, far enough apart to leave room for woods,
// and rising below the ridges to leave room for mountains.
#ifndef WW_RENDER_STYLES_PARCHMENT_STREAMS_H
#define WW_RENDER_STYLES_PARCHMENT_STREAMS_H

#include "climate/rivers/rivers.h"
#include "render/layers/water/rivers.h"
#include "render/projection/frame.h"

struct ww_country;

// Needs the country's shore. Gives none if the arena fails.
ww_streams ww_choose_streams(const struct ww_country *country, const ww_scene *scene,
                             ww_arena *arena);

void ww_ink_streams(cairo_t *cr, const ww_streams *streams);

#endif
