#include "render/styles/style.h"

#include "render/ink/palette.h"
#include "render/layers/layers.h"

const ww_look *ww_look_of(ww_style style) {
    static const ww_look atlas = {ww_draw_biomes,
                                  WW_PAPER,
                                  WW_INK,
                                  WW_SOFT_INK,
                                  .has_graticule = true,
                                  .draws_overlay = true,
                                  .water_ink = WW_LOW_INK,
                                  .route_ink = WW_ROUTE_INK,
                                  .track_ink = WW_TRACK_INK,
                                  .wind_ink = WW_WIND_INK};
    static const ww_look *const looks[] = {
        [WW_STYLE_ATLAS] = &atlas,
        [WW_STYLE_PARCHMENT] = &ww_parchment_look,
        [WW_STYLE_SATELLITE] = &ww_satellite_look,
        [WW_STYLE_HEXCRAWL] = &ww_hexcrawl_look,
    };
    return looks[style];
}
