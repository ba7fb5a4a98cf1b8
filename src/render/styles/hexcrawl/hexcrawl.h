// What a picture's maker needs to know of the hexcrawl style before it draws.
#ifndef WW_RENDER_STYLES_HEXCRAWL_HEXCRAWL_H
#define WW_RENDER_STYLES_HEXCRAWL_HEXCRAWL_H

#include "render/ink/text.h"
#include "render/projection/frame.h"
#include "render/scene.h"

// The scale at which numbers are easily read, given the frame at one pixel to the point.
double ww_hexcrawl_px_per_pt(const ww_scene *scene, const ww_frame *frame);

// For an overlay, which has no legend to say that its numbers are left out. Else empty.
ww_label ww_hexcrawl_overlay_warning(const ww_scene *scene);

#endif
