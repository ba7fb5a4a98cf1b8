#include "render/styles/parchment/washes.h"

#include "render/styles/parchment/pen.h"

enum {
    WOODLAND = 0x7f8f58,
    UPLAND = 0xb4a070,
    BANK = 0xa08c4c,
    OPEN_SEA = 0xd9dcc0,
    PACK_ICE = 0xeeeee0,
};

static const uint32_t BIOME_WASHES[WW_BIOME_COUNT] = {
    [WW_BIOME_SEA] = 0xe6d8a8,
    [WW_BIOME_TROPICAL_RAINFOREST] = 0xb4c288,
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = 0xc6c88a,
    [WW_BIOME_SAVANNA] = 0xe4d08e,
    [WW_BIOME_THORN_SCRUB] = 0xe9d4a0,
    [WW_BIOME_HOT_DESERT] = 0xefd59e,
    [WW_BIOME_COLD_DESERT] = 0xe8d6aa,
    [WW_BIOME_STEPPE] = 0xeadca9,
    [WW_BIOME_GRASSLAND] = 0xdfd9a4,
    [WW_BIOME_MEDITERRANEAN_SCRUB] = 0xdfd096,
    [WW_BIOME_SUBTROPICAL_FOREST] = 0xcfcf92,
    [WW_BIOME_TEMPERATE_FOREST] = 0xd4d29a,
    [WW_BIOME_TEMPERATE_RAINFOREST] = 0xbec897,
    [WW_BIOME_TAIGA] = 0xcbcda4,
    [WW_BIOME_ALPINE_MEADOW] = 0xd9cfaa,
    [WW_BIOME_TUNDRA] = 0xe0d8be,
    [WW_BIOME_GLACIER] = 0xf6f3e8,
    [WW_BIOME_LAKE] = 0xd4d29a,
    [WW_BIOME_WETLAND] = 0xb2c2a0,
    [WW_BIOME_SALT_FLAT] = 0xf7eedc,
};

bool ww_mix_washes(ww_washes *washes, ww_arena *arena, const ww_country *country) {
    ww_grid scratch = ww_grid_like(arena, &country->woods);
    *washes = (ww_washes){country, ww_grid_like(arena, &scratch), ww_grid_like(arena, &scratch),
                          ww_grid_like(arena, &scratch)};
    if (arena->failed) {
        return false;
    }
    for (size_t cell = 0; cell < ww_grid_cells(&scratch); cell++) {
        const ww_biome biome = country->biomes[cell];
        const float upland = biome == WW_BIOME_GLACIER
                                 ? 0
                                 : 0.4F * ww_smoothstep(300, 2800, country->height_m.values[cell]);
        const ww_colour open = ww_blend(ww_rgb(BIOME_WASHES[biome]), ww_rgb(UPLAND), upland);
        const ww_colour colour =
            ww_blend(open, ww_rgb(WOODLAND), 0.45F * country->woods.values[cell]);
        washes->red.values[cell] = colour.red;
        washes->green.values[cell] = colour.green;
        washes->blue.values[cell] = colour.blue;
    }
    ww_box_blur(&washes->red, &washes->red, 2, &scratch);
    ww_box_blur(&washes->green, &washes->green, 2, &scratch);
    ww_box_blur(&washes->blue, &washes->blue, 2, &scratch);
    return true;
}

ww_colour ww_land_wash(const ww_washes *washes, ww_point at) {
    const ww_country *country = washes->country;
    return (ww_colour){ww_country_read(country, &washes->red, at),
                       ww_country_read(country, &washes->green, at),
                       ww_country_read(country, &washes->blue, at), 1};
}

// Stains, which gather toward the edges of the box.
static ww_colour aged(ww_colour colour, uint32_t seed, ww_point at, ww_box box, float rim_stain) {
    const float rim_pt = 120;
    const float blotch = ww_mottle(seed + 7, at, 260, 3);
    const float edge_pt = ww_min(ww_min((float)at.x, (float)(box.width - at.x)),
                                 ww_min((float)at.y, (float)(box.height - at.y)));
    const float cloud = ww_mottle(seed + 8, at, 17, 2);
    const float rim =
        ww_square(ww_smoothstep(rim_pt * (1 + 0.4F * blotch + 0.1F * cloud), -rim_pt / 2, edge_pt));
    const float grain = ww_random(seed, (uint32_t)at.x + 65536 * (uint32_t)at.y) - 0.5F;
    const float stain = 0.07F + 0.055F * blotch + 0.028F * cloud + 0.045F * grain + rim_stain * rim;
    return ww_blend(colour, ww_rgb(WW_STAIN), ww_max(stain, 0));
}

// A wash dries unevenly, and leaves a darker tide line round each bloom. About -1..1.
static float pooling_at(const ww_country *country, ww_point at) {
    const float wetness = ww_mottle(country->seed + 9, at, 120, 4);
    const float bloom = ww_smoothstep(0.1F, 0.13F, wetness) * ww_smoothstep(0.45F, 0.1F, wetness);
    return 0.7F * wetness + 0.3F * bloom;
}

static ww_colour water_wash(const ww_country *country, ww_point at, float offshore_pt) {
    const float pooling = pooling_at(country, at);
    const float nearness = 1 / (1 + ww_square(offshore_pt / (26 + 9 * pooling)));
    const float depth = 0.72F * nearness + 0.2F + 0.13F * pooling;
    const float ice = ww_country_read(country, &country->sea_ice, at) + 0.3F * pooling;
    return ww_blend(ww_blend(ww_rgb(OPEN_SEA), ww_rgb(WW_SHALLOWS), ww_max(depth, 0)),
                    ww_rgb(PACK_ICE), 0.55F * ww_smoothstep(0.45F, 0.95F, ice));
}

// As a colourist does, a band of ochre is run along the inside of the coast.
static ww_colour dry_wash(const ww_washes *washes, ww_point at, float inland_pt) {
    const float thinning = 0.14F - 0.3F * pooling_at(washes->country, at);
    const ww_colour wash =
        ww_blend(ww_land_wash(washes, at), ww_rgb(WW_VELLUM), ww_max(thinning, 0));
    return ww_blend(wash, ww_rgb(BANK), 0.24F * ww_square(ww_smoothstep(13, 0, inland_pt)));
}

static ww_colour map_colour(const void *context, ww_point at) {
    const ww_washes *washes = context;
    const ww_country *country = washes->country;
    const size_t cell = ww_country_cell(country, &country->shore, at);
    const ww_colour wash = country->shore.values[cell] > 0
                               ? dry_wash(washes, at, country->inland_pt.values[cell])
                               : water_wash(country, at, country->offshore_pt.values[cell]);
    return aged(wash, country->seed, at,
                (ww_box){0, 0, country->frame.width_pt, country->frame.height_pt}, 0.26F);
}

typedef ww_colour colourer(const void *context, ww_point at);

// Washes are soft, so an image of a fixed size serves any print, and keeps a vector file small.
static void paint_box(cairo_t *cr, ww_box box, int columns, int rows, colourer *colour_at,
                      const void *context) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns, rows);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(image);
    const ww_point cell_pt = {box.width / columns, box.height / rows};
    if (pixels) { // else the image passes its failure on to `cr`
#pragma omp parallel for schedule(dynamic, 8)
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                const ww_point at = {(column + 0.5) * cell_pt.x, (row + 0.5) * cell_pt.y};
                pixels[(size_t)row * (size_t)columns + (size_t)column] =
                    ww_pixel_of(colour_at(context, at));
            }
        }
    }
    cairo_surface_mark_dirty(image);
    cairo_save(cr);
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, cell_pt.x, cell_pt.y);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_rectangle(cr, 0, 0, columns, rows);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

void ww_lay_washes(cairo_t *cr, const ww_washes *washes) {
    const ww_country *country = washes->country;
    paint_box(cr, (ww_box){0, 0, country->frame.width_pt, country->frame.height_pt},
              country->shore.width, country->shore.height, map_colour, washes);
}

typedef struct leaf {
    ww_box box;
    uint32_t seed;
} leaf;

static ww_colour paper_colour(const void *context, ww_point at) {
    const leaf *paper = context;
    return aged(ww_rgb(WW_VELLUM), paper->seed + 20, at, paper->box, 0.5F);
}

void ww_draw_aged_paper(cairo_t *cr, ww_box sheet, uint32_t seed) {
    const double cell_pt = 3;
    paint_box(cr, sheet, (int)ceil(sheet.width / cell_pt), (int)ceil(sheet.height / cell_pt),
              paper_colour, &(leaf){sheet, seed});
}
