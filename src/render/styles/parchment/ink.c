// The pen, the washes, and the ink on the water.
#include "render/styles/parchment/parchment.h"

// The pen

static float smooth_noise(uint32_t seed, float x, float y) {
    const uint32_t row_stride = 40503;
    const float west = floorf(x);
    const float north = floorf(y);
    const uint32_t corner = (uint32_t)(int)west + row_stride * (uint32_t)(int)north;
    const float east_share = ww_smoothstep(0, 1, x - west);
    const float above = ww_mix(ww_random(seed, corner), ww_random(seed, corner + 1), east_share);
    const float below = ww_mix(ww_random(seed, corner + row_stride),
                               ww_random(seed, corner + row_stride + 1), east_share);
    return 2 * ww_mix(above, below, ww_smoothstep(0, 1, y - north)) - 1;
}

float ww_value_noise(uint32_t seed, ww_point at, double size_pt, int octaves) {
    float x = (float)(at.x / size_pt);
    float y = (float)(at.y / size_pt);
    float sum = 0;
    float weight = 0.8F;
    for (int octave = 0; octave < octaves; octave++) {
        // Each octave is turned, which hides the grid.
        const float turned_x = 0.8F * x + 0.6F * y;
        const float turned_y = 0.8F * y - 0.6F * x;
        sum += weight * smooth_noise(seed + 101 * (uint32_t)octave, turned_x, turned_y);
        x = 2.3F * turned_x;
        y = 2.3F * turned_y;
        weight *= 0.55F;
    }
    return sum;
}

typedef struct pen_stroke {
    int count;
    double width_pt, fullest;
} pen_stroke;

static double stroke_width_pt(const void *context, int index, ww_point normal) {
    (void)normal;
    const double tip = 0.12;
    const pen_stroke *stroke = context;
    const double along = (double)index / (stroke->count - 1);
    const double fullest = stroke->fullest;
    const double pressure = along < fullest ? along / fullest : (1 - along) / (1 - fullest);
    return stroke->width_pt * fmax(sqrt(pressure), tip);
}

void ww_pen_line(cairo_t *cr, const ww_point *points, int count, double width_pt, double fullest) {
    ww_trace_ribbon(cr, points, count, stroke_width_pt, &(pen_stroke){count, width_pt, fullest});
}

void ww_pen_flick(cairo_t *cr, ww_point from, ww_point to, double width_pt) {
    const ww_point normal = ww_line_normal((ww_point[]){from, to}, 2, 0);
    cairo_move_to(cr, from.x + width_pt / 2 * normal.x, from.y + width_pt / 2 * normal.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_line_to(cr, from.x - width_pt / 2 * normal.x, from.y - width_pt / 2 * normal.y);
}

void ww_bend_to(cairo_t *cr, ww_point bend, ww_point to) {
    ww_point from;
    cairo_get_current_point(cr, &from.x, &from.y);
    const ww_point first = ww_point_between(from, bend, 2.0 / 3);
    const ww_point second = ww_point_between(to, bend, 2.0 / 3);
    cairo_curve_to(cr, first.x, first.y, second.x, second.y, to.x, to.y);
}

void ww_pen_arc(cairo_t *cr, ww_point from, ww_point bend, ww_point to, double width_pt) {
    const ww_point normal = ww_line_normal((ww_point[]){from, to}, 2, 0);
    cairo_move_to(cr, from.x, from.y);
    ww_bend_to(cr, (ww_point){bend.x + width_pt * normal.x, bend.y + width_pt * normal.y}, to);
    ww_bend_to(cr, (ww_point){bend.x - width_pt * normal.x, bend.y - width_pt * normal.y}, from);
}

// Paper and washes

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
        const ww_local_cover cover = country->covers[cell];
        const bool stained = cover == WW_LOCAL_MOOR || cover == WW_LOCAL_MARSH ||
                             cover == WW_LOCAL_SCREE || cover == WW_LOCAL_DUNES;
        const ww_colour ground = ww_blend(ww_rgb(BIOME_WASHES[biome]),
                                          ww_rgb(ww_local_cover_rgb(cover)), stained ? 0.25F : 0);
        const ww_colour open = ww_blend(ground, ww_rgb(UPLAND), upland);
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
    const float blotch = ww_value_noise(seed + 7, at, 260, 3);
    const float edge_pt = ww_min(ww_min((float)at.x, (float)(box.width - at.x)),
                                 ww_min((float)at.y, (float)(box.height - at.y)));
    const float cloud = ww_value_noise(seed + 8, at, 17, 2);
    const float rim =
        ww_square(ww_smoothstep(rim_pt * (1 + 0.4F * blotch + 0.1F * cloud), -rim_pt / 2, edge_pt));
    const float grain = ww_random(seed, (uint32_t)at.x + 65536 * (uint32_t)at.y) - 0.5F;
    const float stain = 0.07F + 0.055F * blotch + 0.028F * cloud + 0.045F * grain + rim_stain * rim;
    return ww_blend(colour, ww_rgb(WW_STAIN), ww_max(stain, 0));
}

// A wash dries unevenly, and leaves a darker tide line round each bloom. About -1..1.
static float pooling_at(const ww_country *country, ww_point at) {
    const float wetness = ww_value_noise(country->seed + 9, at, 120, 4);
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

// Coasts, waves and floes

typedef struct ripple {
    float offshore_pt, width_pt, opacity;
    float breaking; // the pen lifts where a mottle falls below this
} ripple;

typedef struct inker {
    cairo_t *cr;
    const ww_country *country;
    const ripple *ripple;
} inker;

typedef struct coastline {
    const ww_point *points;
    uint32_t seed;
    double islet_share;
} coastline;

// The line is heavier on the side away from the light, and wavers with the hand.
static double coast_width_pt(const void *context, int index, ww_point normal) {
    const coastline *coast = context;
    return coast->islet_share * (1.9 + 0.5 * (normal.x + normal.y) +
                                 0.5 * ww_value_noise(coast->seed, coast->points[index], 16, 1));
}

static void ink_coast(void *context, const ww_point *points, int count) {
    const inker *pen = context;
    const coastline coast = {points, pen->country->seed + 3, fmin(0.55 + count / 80.0, 1)};
    ww_trace_ribbon(pen->cr, points, count, coast_width_pt, &coast);
    cairo_fill(pen->cr);
}

static void ink_ripple(void *context, const ww_point *points, int count) {
    const int stride = 3;
    const inker *pen = context;
    const ww_country *country = pen->country;
    const uint32_t seed = country->seed + (uint32_t)pen->ripple->offshore_pt;
    for (int step = 0; count > 4 * stride && step < count + stride - 1; step += stride) {
        const ww_point at = points[step < count ? step : count - 1];
        if (ww_value_noise(seed, at, 22, 1) < pen->ripple->breaking) {
            cairo_new_sub_path(pen->cr);
        } else {
            cairo_line_to(pen->cr, at.x, at.y);
        }
    }
    cairo_stroke(pen->cr);
}

void ww_ink_shores(cairo_t *cr, ww_arena *arena, const ww_country *country) {
    static const ripple ripples[] = {{5, 1, 0.8F, -1},
                                     {9.5F, 0.9F, 0.65F, -0.62F},
                                     {15.5F, 0.8F, 0.52F, -0.4F},
                                     {23.5F, 0.75F, 0.4F, -0.15F}};
    ww_contours contours;
    if (!ww_contours_begin(&contours, arena, &country->offshore_pt,
                           ww_frame_size_pt(&country->frame))) {
        return;
    }
    for (size_t index = 0; index < sizeof ripples / sizeof *ripples; index++) {
        ww_set_rgb(cr, WW_WATER_INK, ripples[index].opacity);
        cairo_set_line_width(cr, ripples[index].width_pt);
        ww_trace_contours(&contours, ripples[index].offshore_pt, ink_ripple,
                          &(inker){cr, country, &ripples[index]});
    }
    contours.grid = &country->shore;
    ww_set_rgb(cr, WW_SEPIA, 1);
    ww_trace_contours(&contours, 0, ink_coast, &(inker){cr, country, NULL});
}

static void add_wave(cairo_t *cr, ww_point at, int crests) {
    const double crest_pt = 11;
    for (int crest = 0; crest < crests; crest++) {
        const double x = at.x + (crest - crests / 2.0) * crest_pt;
        ww_pen_arc(cr, (ww_point){x, at.y}, (ww_point){x + 0.6 * crest_pt, at.y + 6},
                   (ww_point){x + crest_pt, at.y}, 1);
    }
}

static bool is_near_name(const ww_country *country, ww_point at, double reach_pt) {
    bool near = false;
    for (int corner = 0; corner < 4; corner++) {
        near |= ww_is_lettered(country->lettered, &country->frame,
                               (ww_point){at.x + (corner % 2 ? reach_pt : -reach_pt),
                                          at.y + (corner < 2 ? reach_pt : -reach_pt / 2)});
    }
    return near;
}

void ww_ink_waves(cairo_t *cr, const ww_country *country, ww_point clear_of, double clear_pt) {
    const double gap_pt = 62;
    const double wave_pt = 26;
    const ww_frame *frame = &country->frame;
    for (int row = 0; row * gap_pt < frame->height_pt; row++) {
        for (int column = 0; column * gap_pt < frame->width_pt; column++) {
            ww_rng rng = ww_rng_at(country->seed + 4, column, row);
            const double x = (column + ww_uniform(&rng, 0.15, 0.85)) * gap_pt;
            const ww_point at = {x, (row + ww_uniform(&rng, 0.15, 0.85)) * gap_pt};
            if (ww_uniform(&rng, 0, 1) <
                    0.2 + 0.5 * ww_value_noise(country->seed + 5, at, 190, 1) &&
                ww_country_read(country, &country->offshore_pt, at) > 2 * wave_pt &&
                ww_country_read(country, &country->sea_ice, at) < 0.4 &&
                ww_point_distance(clear_of, at) > clear_pt + wave_pt &&
                ww_frame_holds(frame, at, wave_pt) && !is_near_name(country, at, wave_pt / 2)) {
                add_wave(cr, at, 3);
                add_wave(cr, (ww_point){at.x + ww_uniform(&rng, -9, 9), at.y + 7}, 2);
            }
        }
    }
    ww_fill_rgb(cr, WW_WATER_INK, 0.65F);
}

static void add_floe(cairo_t *cr, ww_point centre, double radius_pt, ww_rng rng) {
    const double flattening = 0.55;
    const int corners = (int)ww_uniform(&rng, 5, 8);
    cairo_new_sub_path(cr);
    for (int corner = 0; corner < corners; corner++) {
        const double turn = 2 * WW_PI * (corner + ww_uniform(&rng, 0, 0.7)) / corners;
        const double reach_pt = radius_pt * ww_uniform(&rng, 0.7, 1);
        cairo_line_to(cr, centre.x + reach_pt * cos(turn),
                      centre.y + flattening * reach_pt * sin(turn));
    }
    cairo_close_path(cr);
}

static void colour_floes(cairo_t *cr) {
    ww_set_rgb(cr, WW_SNOW, 0.6F);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, WW_WATER_INK, 0.5F, 0.7);
}

bool ww_ink_floes(cairo_t *cr, const ww_country *country) {
    const double gap_pt = 28;
    const double berth_pt = 12;
    bool any = false;
    for (int row = 0; row * gap_pt / 2 < country->frame.height_pt; row++) {
        for (int column = 0; column * gap_pt < country->frame.width_pt; column++) {
            ww_rng rng = ww_rng_at(country->seed + 6, column, row);
            const double x = (column + 0.5 * (row % 2) + ww_uniform(&rng, -0.2, 0.2)) * gap_pt;
            const ww_point at = {x, (row + ww_uniform(&rng, -0.2, 0.2)) * gap_pt / 2};
            const float packing =
                ww_smoothstep(0.45F, 1, ww_country_read(country, &country->sea_ice, at)) *
                (0.55F + 0.6F * ww_value_noise(country->seed + 6, at, 80, 2));
            const double radius_pt = (4 + 11 * fmin(packing, 0.9)) * ww_uniform(&rng, 0.5, 1.1);
            if (ww_uniform(&rng, 0, 0.8) < packing && ww_frame_has_place(&country->frame, at) &&
                ww_country_read(country, &country->offshore_pt, at) > radius_pt + berth_pt) {
                add_floe(cr, at, radius_pt, rng);
                any = true;
            }
        }
        colour_floes(cr);
    }
    return any;
}

static void draw_floe_key(cairo_t *cr, ww_box box, int what, ww_colour sea) {
    cairo_rectangle(cr, box.left, box.top + 2, box.width, box.height - 4);
    ww_set_colour(cr, sea);
    cairo_fill(cr);
    for (int floe = 0; floe < what; floe++) {
        const ww_point at = {box.left + box.width * (floe + 1) / (what + 1),
                             box.top + box.height * (floe % 2 ? 0.68 : 0.35)};
        add_floe(cr, at, box.width / (what + 1), ww_rng_at(1, floe, 0));
    }
    colour_floes(cr);
}

void ww_legend_add_floes(ww_legend *legend) {
    const int floes = 3;
    ww_legend_add_drawn(legend, draw_floe_key, floes, ww_with_alpha(ww_rgb(WW_SHALLOWS), 0.6F),
                        "Pack ice");
}
