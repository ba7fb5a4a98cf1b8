#include "render/layers.h"
#include "render/palette.h"
#include "render/styles/style.h"

const ww_look ww_hexcrawl_look = {ww_draw_biomes, WW_PAPER, WW_INK, .soft_ink = WW_SOFT_INK};
