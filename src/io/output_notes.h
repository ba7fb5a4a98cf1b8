// What a writer has to tell the user: above all, of options that it cannot honour.
#ifndef WW_IO_OUTPUT_NOTES_H
#define WW_IO_OUTPUT_NOTES_H

#include "world/core/world.h"

// Whether the option was set for this run. A project's options are for whichever commands can use
// them, so they do not count.
bool ww_was_asked(const ww_world *world, const char *name);

// What a command can make.
typedef enum ww_product {
    WW_PRODUCT_MAP,
    WW_PRODUCT_COMPARISON,
    WW_PRODUCT_OVERLAY,
    WW_PRODUCT_LAYER_STACK,
    WW_PRODUCT_NETCDF,
    WW_PRODUCT_GEOTIFF,
    WW_PRODUCT_OUTLINES,
    WW_PRODUCT_HEX_TABLE,
    WW_PRODUCT_TILED_MAP,
    WW_PRODUCT_EXPLANATION,
    WW_PRODUCT_EXPLANATION_PICTURE,
    WW_PRODUCT_VOYAGE,
    WW_PRODUCT_VOYAGE_CHART,
    WW_PRODUCT_VOYAGE_LINES,
    WW_PRODUCT_CLOUDS,
    WW_PRODUCT_TEXTURE,
    WW_PRODUCT_ALMANAC,
    WW_PRODUCT_LAND,
    WW_PRODUCTS
} ww_product;

// Whether the option says what the product shows. Those that shape the climate are not counted.
bool ww_product_uses(ww_product product, const char *name);

// Warns of each option of the output stage that was asked for, and that the product does not use.
void ww_note_unused_by(ww_world *world, ww_product product);

// The same for one that another option has made idle. `what` ends the warning: "a --date".
void ww_note_unused(ww_world *world, const char *name, const char *what);

// Warns if no installed font has some letter of the text.
void ww_note_missing_letters(ww_world *world, const char *text, const char *option);

#endif
