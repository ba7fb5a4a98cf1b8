// The table of styles. The atlas is the biomes layer as it stands.
#include "render/styles/styles.h"
#include "render/layers/layers.h"

const ww_theme *ww_theme_of(ww_style style) {
    static const ww_theme atlas = {ww_draw_biomes,
                                   WW_PAPER,
                                   WW_INK,
                                   WW_SOFT_INK,
                                   .has_graticule = true,
                                   .draws_overlay = true,
                                   .water_ink = WW_LOW_INK,
                                   .route_ink = WW_ROUTE_INK,
                                   .track_ink = WW_TRACK_INK,
                                   .wind_ink = WW_WIND_INK};
    static const ww_theme *const looks[] = {
        [WW_STYLE_ATLAS] = &atlas,
        [WW_STYLE_PARCHMENT] = &ww_parchment_theme,
        [WW_STYLE_SATELLITE] = &ww_satellite_theme,
        [WW_STYLE_HEXCRAWL] = &ww_hexcrawl_theme,
    };
    return looks[style];
}
