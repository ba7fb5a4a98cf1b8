// The pen, the washes, and the ink on the water.
#include "render/styles/parchment/parchment.h"

// The pen

WW_INLINE float smooth_noise(uint32_t seed, float x, float y) {
    const uint32_t row_stride = 40503;
    const int west = ww_floor_int(x);
    const int north = ww_floor_int(y);
    const uint32_t corner = (uint32_t)west + row_stride * (uint32_t)north;
    const float east_share = ww_smoothstep(0, 1, x - (float)west);
    const float above = ww_mix(ww_random(seed, corner), ww_random(seed, corner + 1), east_share);
    const float below = ww_mix(ww_random(seed, corner + row_stride),
                               ww_random(seed, corner + row_stride + 1), east_share);
    return 2 * ww_mix(above, below, ww_smoothstep(0, 1, y - (float)north)) - 1;
}

WW_INLINE float value_noise(uint32_t seed, float x_pt, float y_pt, float size_pt, int octaves) {
    float x = x_pt / size_pt;
    float y = y_pt / size_pt;
    float sum = 0;
    float weight = 0.8F;
#pragma GCC unroll 4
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

float ww_value_noise(uint32_t seed, ww_point at, double size_pt, int octaves) {
    return value_noise(seed, (float)at.x, (float)at.y, (float)size_pt, octaves);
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
#pragma omp parallel for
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

// Paper, bare or under washes. They are soft, so an image of a fixed size serves any print, and
// keeps a vector file small.
typedef struct leaf {
    ww_box box;
    int columns, rows;
    uint32_t seed;
    float rim_stain;
    const ww_washes *washes; // may be NULL
    cairo_surface_t *image;
} leaf;

// Where the pixels of a run lie.
typedef struct run_points {
    float x_pt[WW_RUN_PX], y_pt;
} run_points;

// Stains, which gather toward the edges.
WW_INLINE void age(leaf paper, const run_points *at, ww_tints *restrict tints) {
    const float rim_pt = 120;
    const float width_pt = (float)paper.box.width;
    const float y = at->y_pt;
    const float end_pt = ww_min(y, (float)paper.box.height - y);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float x = at->x_pt[i];
        const float blotch = value_noise(paper.seed + 7, x, y, 260, 3);
        const float cloud = value_noise(paper.seed + 8, x, y, 17, 2);
        const float edge_pt = ww_min(ww_min(x, width_pt - x), end_pt);
        const float rim = ww_square(
            ww_smoothstep(rim_pt * (1 + 0.4F * blotch + 0.1F * cloud), -rim_pt / 2, edge_pt));
        const float grain = ww_random(paper.seed, (uint32_t)(int)x + 65536 * (uint32_t)y) - 0.5F;
        const float stain =
            0.07F + 0.055F * blotch + 0.028F * cloud + 0.045F * grain + paper.rim_stain * rim;
        ww_blend_tint(tints, i, ww_rgb(WW_STAIN), ww_max(stain, 0));
    }
}

// A wash dries unevenly, and leaves a darker tide line round each bloom. About -1..1.
WW_INLINE float pooling_at(uint32_t seed, float x_pt, float y_pt) {
    const float wetness = value_noise(seed + 9, x_pt, y_pt, 120, 4);
    const float bloom = ww_smoothstep(0.1F, 0.13F, wetness) * ww_smoothstep(0.45F, 0.1F, wetness);
    return 0.7F * wetness + 0.3F * bloom;
}

WW_INLINE ww_colour water_wash(float pooling, float offshore_pt, float ice) {
    const float nearness = 1 / (1 + ww_square(offshore_pt / (26 + 9 * pooling)));
    const float depth = 0.72F * nearness + 0.2F + 0.13F * pooling;
    return ww_blend(ww_blend(ww_rgb(OPEN_SEA), ww_rgb(WW_SHALLOWS), ww_max(depth, 0)),
                    ww_rgb(PACK_ICE), 0.55F * ww_smoothstep(0.45F, 0.95F, ice + 0.3F * pooling));
}

// As a colourist does, a band of ochre is run along the inside of the coast.
WW_INLINE ww_colour dry_wash(float pooling, float inland_pt, ww_colour land) {
    const ww_colour wash = ww_blend(land, ww_rgb(WW_VELLUM), ww_max(0.14F - 0.3F * pooling, 0));
    return ww_blend(wash, ww_rgb(BANK), 0.24F * ww_square(ww_smoothstep(13, 0, inland_pt)));
}

WW_INLINE void wash(const ww_washes *washes, const ww_run *run, const run_points *at,
                    ww_tints *restrict tints) {
    const ww_country *country = washes->country;
    const uint32_t seed = country->seed;
    float shore[WW_RUN_PX], inland_pt[WW_RUN_PX], offshore_pt[WW_RUN_PX], ice[WW_RUN_PX];
    ww_grid_run(&country->shore, run, shore);
    ww_grid_run(&country->inland_pt, run, inland_pt);
    ww_grid_run(&country->offshore_pt, run, offshore_pt);
    ww_grid_run(&country->sea_ice, run, ice);
    if (ww_run_range(shore).high > 0) {
        ww_grid_run(&washes->red, run, tints->red);
        ww_grid_run(&washes->green, run, tints->green);
        ww_grid_run(&washes->blue, run, tints->blue);
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float pooling = pooling_at(seed, at->x_pt[i], at->y_pt);
        ww_set_tint(tints, i,
                    ww_blend(water_wash(pooling, offshore_pt[i], ice[i]),
                             dry_wash(pooling, inland_pt[i], ww_tint_at(tints, i)),
                             shore[i] > 0 ? 1.0F : 0.0F));
    }
}

WW_VECTORISED static void colour_run(const leaf *paper, const ww_run *run, uint32_t *line) {
    const float cell_pt = (float)(paper->box.width / paper->columns);
    run_points at = {.y_pt = (float)((run->row + 0.5) * paper->box.height / paper->rows)};
    ww_tints tints;
    for (int i = 0; i < WW_RUN_PX; i++) {
        at.x_pt[i] = ((float)(run->column + i) + 0.5F) * cell_pt;
        ww_set_tint(&tints, i, ww_rgb(WW_VELLUM));
    }
    if (paper->washes) {
        wash(paper->washes, run, &at, &tints);
    }
    age(*paper, &at, &tints);
    const int count = ww_run_length(run);
    for (int i = 0; i < count; i++) {
        line[i] = ww_pixel_of(ww_tint_at(&tints, i));
    }
}

static void stretch_over_box(cairo_t *cr, ww_span band_pt, const void *context) {
    (void)band_pt;
    const leaf *paper = context;
    cairo_translate(cr, paper->box.left, paper->box.top);
    cairo_scale(cr, paper->box.width / paper->columns, paper->box.height / paper->rows);
    cairo_set_source_surface(cr, paper->image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_rectangle(cr, 0, 0, paper->columns, paper->rows);
    cairo_fill(cr);
}

static void draw_leaf(cairo_t *cr, leaf paper) {
    paper.image = ww_new_image(paper.columns, paper.rows);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(paper.image);
    if (pixels) { // else the image passes its failure on to `cr`
#pragma omp parallel for schedule(dynamic, 8)
        for (int row = 0; row < paper.rows; row++) {
            for (int column = 0; column < paper.columns; column += WW_RUN_PX) {
                colour_run(&paper, &(ww_run){column, row, paper.columns, paper.rows},
                           pixels + (size_t)row * (size_t)paper.columns + (size_t)column);
            }
        }
    }
    cairo_surface_mark_dirty(paper.image);
    ww_draw_in_bands(cr, stretch_over_box, &paper);
    cairo_surface_destroy(paper.image);
}

void ww_lay_washes(cairo_t *cr, const ww_washes *washes) {
    const ww_country *country = washes->country;
    const ww_box map = {0, 0, country->frame.width_pt, country->frame.height_pt};
    draw_leaf(cr, (leaf){map, country->shore.width, country->shore.height, country->seed,
                         .rim_stain = 0.26F, .washes = washes});
}

void ww_draw_aged_paper(cairo_t *cr, ww_box sheet, uint32_t seed) {
    const double cell_pt = 3;
    draw_leaf(cr, (leaf){sheet, (int)ceil(sheet.width / cell_pt), (int)ceil(sheet.height / cell_pt),
                         seed + 20, .rim_stain = 0.5F});
}

// Coasts, waves and floes

typedef struct ripple {
    float offshore_pt, width_pt, opacity;
    float breaking; // the pen lifts where a mottle falls below this
} ripple;

struct ww_shoreline {
    const ww_shoreline *next;
    const ripple *ripple; // NULL for a coast
    uint32_t seed;
    int count;
    ww_point points[];
};

typedef struct tracer {
    ww_arena *arena;
    ww_shoreline *last;
    const ripple *ripple;
    uint32_t seed;
} tracer;

// A ripple keeps only some of its points, and one round a speck is left out.
static void keep_shoreline(void *context, const ww_point *points, int count) {
    tracer *with = context;
    const int stride = with->ripple ? 3 : 1;
    const int kept = 1 + (count + stride - 2) / stride;
    ww_shoreline *line = with->ripple && count <= 4 * stride
                             ? NULL
                             : ww_arena_alloc(with->arena, 1, sizeof *line + kept * sizeof *points);
    if (line) {
        *line = (ww_shoreline){NULL, with->ripple, with->seed, kept};
        for (int i = 0; i < kept; i++) {
            line->points[i] = points[ww_clamp_int(i * stride, 0, count - 1)];
        }
        with->last->next = line;
        with->last = line;
    }
}

const ww_shoreline *ww_trace_shorelines(ww_arena *arena, const ww_country *country) {
    static const ripple ripples[] = {{5, 1, 0.8F, -1},
                                     {9.5F, 0.9F, 0.65F, -0.62F},
                                     {15.5F, 0.8F, 0.52F, -0.4F},
                                     {23.5F, 0.75F, 0.4F, -0.15F}};
    ww_contours contours;
    if (!ww_contours_begin(&contours, arena, &country->offshore_pt,
                           ww_frame_size_pt(&country->frame))) {
        return NULL;
    }
    ww_shoreline head = {0};
    tracer with = {arena, .last = &head};
    for (size_t index = 0; index < sizeof ripples / sizeof *ripples; index++) {
        with.ripple = &ripples[index];
        with.seed = country->seed + (uint32_t)with.ripple->offshore_pt;
        ww_trace_contours(&contours, with.ripple->offshore_pt, keep_shoreline, &with);
    }
    contours.grid = &country->shore;
    ww_trace_contours(&contours, 0, keep_shoreline,
                      &(tracer){arena, with.last, NULL, country->seed + 3});
    return head.next;
}

typedef struct stretch {
    const ww_shoreline *line;
    const ww_point *points;
} stretch;

// The line is heavier on the side away from the light, and wavers with the hand. An islet's is
// fine.
static double coast_width_pt(const void *context, int index, ww_point normal) {
    const stretch *coast = context;
    return fmin(0.55 + coast->line->count / 80.0, 1) *
           (1.9 + 0.5 * (normal.x + normal.y) +
            0.5 * ww_value_noise(coast->line->seed, coast->points[index], 16, 1));
}

static void ink_stretch(cairo_t *cr, const ww_shoreline *line, const ww_point *points, int count) {
    if (!line->ripple) {
        ww_trace_ribbon(cr, points, count, coast_width_pt, &(stretch){line, points});
        ww_fill_rgb(cr, WW_SEPIA, 1);
        return;
    }
    for (int i = 0; i < count; i++) {
        if (ww_value_noise(line->seed, points[i], 22, 1) < line->ripple->breaking) {
            cairo_new_sub_path(cr);
        } else {
            cairo_line_to(cr, points[i].x, points[i].y);
        }
    }
    ww_stroke_rgb(cr, WW_WATER_INK, line->ripple->opacity, line->ripple->width_pt);
}

void ww_ink_shorelines(cairo_t *cr, const ww_shoreline *first, ww_span band_pt) {
    const double reach_pt = 2;
    for (const ww_shoreline *line = first; line; line = line->next) {
        for (ww_line_part part = {0};
             ww_next_part_in_band(line->points, line->count, band_pt, reach_pt, &part);) {
            ink_stretch(cr, line, line->points + part.first, part.count);
        }
    }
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
