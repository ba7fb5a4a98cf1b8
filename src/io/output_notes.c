#include "io/output_notes.h"

#include <glib.h>
#include <string.h>

#include "render/text/text.h"
#include "world/core/option_table.h"

#define SHEET " title units width dpi palette "
#define MAP SHEET "style projection centre background labels track hex-size month "
#define WEATHER " day intensity year-length month-names "
#define LAYER " layer month wind-marks" WEATHER

#define PLACE " units month hex-size " // a place may be given by its hex

// Each name in `uses` has a space on either side.
static const struct {
    const char *what, *uses;
} products[WW_PRODUCTS] = {
    [WW_PRODUCT_MAP] = {"a map", MAP LAYER "seasons "},
    [WW_PRODUCT_COMPARISON] = {"a comparison", SHEET LAYER "against projection centre track "},
    [WW_PRODUCT_OVERLAY] = {"an overlay", SHEET LAYER "style hex-size world-file biome-masks "},
    [WW_PRODUCT_LAYER_STACK] = {"an .ora file",
                                LAYER "style hex-size units width palette world-file biome-masks "},
    [WW_PRODUCT_NETCDF] = {"NetCDF", " title width "},
    [WW_PRODUCT_GEOTIFF] = {"a GeoTIFF", " title width palette layer field month "},
    [WW_PRODUCT_OUTLINES] = {"GeoJSON", " title width palette layer field "},
    [WW_PRODUCT_HEX_TABLE] = {"a table of hexes", " units hex-size "},
    [WW_PRODUCT_TILED_MAP] = {"a Tiled map", " title units palette layer field hex-size "},
    [WW_PRODUCT_EXPLANATION] = {"an explanation without -o", PLACE},
    [WW_PRODUCT_EXPLANATION_PICTURE] = {"an explanation", SHEET PLACE},
    [WW_PRODUCT_VOYAGE] = {"a voyage without -o", PLACE "ship "},
    [WW_PRODUCT_VOYAGE_CHART] = {"a voyage", MAP LAYER "ship "},
    [WW_PRODUCT_VOYAGE_LINES] = {"GeoJSON", PLACE "title ship "},
    [WW_PRODUCT_CLOUDS] = {"the weather", MAP WEATHER},
    [WW_PRODUCT_TEXTURE] = {"a texture", WEATHER "month width dpi world-file "},
    [WW_PRODUCT_ALMANAC] = {"an almanac", PLACE WEATHER "title "},
    [WW_PRODUCT_LAND] = {"new land",
                         " title width globe lat lon width-km peak land-share ruggedness seed "},
};

bool ww_product_uses(ww_product product, const char *name) {
    return strstr(products[product].uses, ww_label_of(" %s ", name).text) != NULL;
}

bool ww_was_asked(const ww_world *world, const char *name) {
    const ww_option *option = NULL;
    return ww_option_find(name, &option, NULL) == WW_OK &&
           ww_world_was_set(world, (int)(option - ww_option_at(0)));
}

// One product may be made by way of another, so only the first to complain is heard.
void ww_note_unused(ww_world *world, const char *name, const char *what) {
    const ww_label start = ww_label_of("warning: --%s has no effect on", name);
    ww_notes *notes = ww_world_output_notes(world);
    bool told = false;
    for (int i = 0; i < notes->count; i++) {
        told = told || g_str_has_prefix(notes->all[i].line, start.text);
    }
    if (!told && ww_was_asked(world, name)) {
        ww_remark(notes, "%s %s", start.text, what);
    }
}

void ww_note_unused_by(ww_world *world, ww_product product) {
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        if (option->stage == WW_STAGE_OUTPUT && ww_world_was_set(world, i) &&
            strcmp(option->name, "threads") != 0 && !ww_product_uses(product, option->name)) {
            ww_note_unused(world, option->name, products[product].what);
        }
    }
}

void ww_note_missing_letters(ww_world *world, const char *text, const char *option) {
    if (text[0] && !ww_fonts_cover(text)) {
        ww_warn(ww_world_output_notes(world),
                "no font has some letters of --%s, so they are drawn as "
                "boxes; install one, such as fonts-noto-cjk for Chinese, Japanese "
                "and Korean",
                option);
    }
}
