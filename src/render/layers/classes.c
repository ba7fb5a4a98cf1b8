// Biomes and Köppen classes, and the sea that lies round them.
#include <string.h>

#include "render/curves.h"
#include "render/layers/layers.h"

// The sea and its ice

// Floes break up the ice where the frozen share is within this of a half.
static const float FRINGE = 0.45F;

WW_VECTORISED void ww_tint_water(const ww_panel *panel, const ww_pixel_span *sea,
                                 ww_tints *restrict tints) {
    WW_EACH_PIXEL(i) {
        tints->value[i] = -sea->elevation_m[i];
    }
    if (panel->landscape->has_floor) {
        ww_scale_tints(&ww_depth_scale_m, tints);
        return;
    }
    ww_grid_run(&panel->landscape->guessed_depth_m, &sea->run, tints->value);
    WW_EACH_PIXEL(i) {
        tints->value[i] *= ww_smoothstep(0.55F, 0, sea->land_nearby[i]);
    }
    ww_scale_tints(&ww_depth_scale_m, tints);
    memset(tints->value, 0, sizeof tints->value); // a guess has no place in a legend
}

static ww_span frozen_share(const ww_panel *panel, ww_lat_lon place) {
    const ww_months frozen = ww_sea_ice_at(panel->scene->model, place.lat_deg, place.lon_deg);
    ww_span share = {1, 0};
    WW_EACH_MONTH(month) {
        if (panel->month == WW_WHOLE_YEAR || panel->month == month + 1) {
            share.low = ww_min(share.low, frozen.in[month]);
            share.high = ww_max(share.high, frozen.in[month]);
        }
    }
    return share;
}

WW_INLINE bool is_fringe(float frozen) {
    return fabsf(frozen - 0.5F) < FRINGE;
}

// Whether the rest of the texture could still turn ice to water, or water to ice.
static bool in_doubt(float frozen, float floes, float rest) {
    return is_fringe(frozen) && fabsf(frozen - 0.5F + FRINGE * floes) < FRINGE * rest;
}

// The texture is read round a cylinder or a sphere, so that it has no seam. In a projection its
// size goes by whole doublings, so that floes stay put while a view is zoomed a little.
static float texture_radius(const ww_frame *frame) {
    const double widest_pt = 70;
    return (
        float)(frame->projection.in_use
                   ? exp2(round(log2(frame->width_pt / frame->projection.window.width / widest_pt)))
                   : frame->width_pt / (2 * WW_PI) / widest_pt);
}

static void find_texture_point(const ww_frame *frame, float radius, ww_lat_lon place,
                               float point[3]) {
    const ww_bounds *bounds = &frame->bounds;
    const double span_deg = frame->projection.in_use ? 360 : ww_lon_span_deg(*bounds);
    const float lon_rad = (float)(2 * WW_PI * (place.lon_deg - bounds->west_deg) / span_deg);
    const float lat_rad = (float)(2 * WW_PI * place.lat_deg / span_deg);
    const bool stretched = frame->projection.kind == WW_PROJECTION_EQUIRECTANGULAR;
    const float ring = stretched ? radius : radius * cosf(lat_rad);
    point[0] = ring * cosf(lon_rad);
    point[1] = ring * sinf(lon_rad);
    point[2] = radius * (stretched ? 1.5F * lat_rad : sinf(lat_rad));
}

// A texture that breaks the edge of the ice into floes, within about -1..1.
static float floes_at(const float point[3], ww_span frozen) {
    const float weights[] = {0.5F, 0.375F, 0.281F, 0.211F};
    ww_fbm noise = {
        .amplitude = 1, .gain = 1, .lacunarity = 2.4F, .point = {point[0], point[1], point[2]}};
    float sum = 0;
    float rest = weights[0] + weights[1] + weights[2] + weights[3];
    for (int octave = 0;
         octave < 4 && (in_doubt(frozen.low, sum, rest) || in_doubt(frozen.high, sum, rest));
         octave++) {
        sum += weights[octave] * ww_fbm_next(&noise);
        rest -= weights[octave];
    }
    return sum;
}

typedef struct frozen_run {
    float least[WW_RUN_PX], most[WW_RUN_PX];
} frozen_run;

// Returns false, with only `most` read, if the run is clear of ice.
WW_INLINE bool read_ice(const ww_ice *ice, const ww_run *run, frozen_run *frozen) {
    ww_run_taps taps;
    ww_find_run_taps(&taps, &ice->most, run);
    ww_sample_run(&ice->most, &taps, frozen->most);
    if (ww_run_range(frozen->most).high <= 0.5F - FRINGE) {
        return false;
    }
    ww_sample_run(&ice->least, &taps, frozen->least);
    return true;
}

// Noise is dear, so it is made only for the fringe, and no finer than its smallest floes need.
static void find_floes(const ww_ice *ice, const ww_panel *panel, const ww_run *run) {
    const float far_inland = 0.99999F; // not even a small lake is near
    frozen_run frozen;
    if (!read_ice(ice, run, &frozen)) {
        return;
    }
    float land_nearby[WW_RUN_PX];
    ww_grid_run(&panel->landscape->land_nearby, run, land_nearby);
    float *floes = ww_grid_row(&ice->floes, run->row) + run->column;
    const ww_run_places places = ww_frame_run_places(&panel->frame, run);
    const float radius = texture_radius(&panel->frame);
    for (int i = 0; i < ww_run_length(run); i++) {
        if ((is_fringe(frozen.most[i]) || is_fringe(frozen.least[i])) &&
            land_nearby[i] < far_inland) {
            float point[3];
            find_texture_point(&panel->frame, radius, places.of[i], point);
            floes[i] = floes_at(point, (ww_span){frozen.least[i], frozen.most[i]});
        }
    }
}

void ww_ice_find(ww_ice *ice, ww_panel *panel) {
    const double cell_pt = 6;
    const double floe_cell_pt = 1.4;
    ice->least = ww_frame_grid(&panel->arena, &panel->frame, cell_pt);
    ice->most = ww_grid_like(&panel->arena, &ice->least);
    ice->floes = (ww_grid){0};
    ww_grid scratch = ww_grid_like(&panel->arena, &ice->least);
    if (panel->arena.failed) {
        return;
    }
#pragma omp parallel for
    for (int row = 0; row < scratch.height; row++) {
        for (int column = 0; column < scratch.width; column++) {
            const ww_span share =
                frozen_share(panel, ww_frame_cell_place(&panel->frame, &scratch, column, row));
            ww_grid_row(&ice->least, row)[column] = share.low;
            ww_grid_row(&ice->most, row)[column] = share.high;
        }
    }
    for (int pass = 0; pass < 2; pass++) {
        ww_box_blur(&ice->least, &ice->least, 2, &scratch);
        ww_box_blur(&ice->most, &ice->most, 2, &scratch);
    }
    if (ww_grid_range(&ice->most).high < 0.5F - FRINGE) {
        return;
    }
    ice->floes = ww_frame_grid(&panel->arena, &panel->frame,
                               fmax(floe_cell_pt, floe_cell_pt / panel->frame.px_per_pt));
    if (panel->arena.failed) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < ice->floes.height; row++) {
        for (int column = 0; column < ice->floes.width; column += WW_RUN_PX) {
            find_floes(ice, panel, &(ww_run){column, row, ice->floes.width, ice->floes.height});
        }
    }
}

// Ice covers about the share of the sea that is frozen.
WW_INLINE float ice_cover(float frozen, float floes, float edge) {
    const float ragged = ww_smoothstep(-edge, edge, frozen - 0.5F + FRINGE * floes);
    const float plain = frozen > 0.5F ? 1.0F : 0.0F;
    return is_fringe(frozen) ? ragged : plain;
}

WW_VECTORISED void ww_tint_icy_water(const ww_panel *panel, const ww_ice *ice,
                                     const ww_pixel_span *sea, ww_tints *restrict tints) {
    const ww_chosen_colour own = panel->scene->model->colours.biomes[WW_BIOME_SEA];
    if (own.chosen) {
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_set_tint(tints, i, ww_rgb(own.rgb));
        }
    } else {
        ww_tint_water(panel, sea, tints);
    }
    frozen_run frozen;
    if (!ice->floes.values || !read_ice(ice, &sea->run, &frozen)) {
        memset(tints->value, 0, sizeof tints->value);
        return;
    }
    float floes[WW_RUN_PX];
    ww_grid_run(&ice->floes, &sea->run, floes);
    const float edge = 0.05F / (float)panel->frame.px_per_pt;
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float winter = ice_cover(frozen.most[i], floes[i], edge);
        const float all_year = ice_cover(frozen.least[i], floes[i], edge);
        const float lasting = winter > 0 ? all_year : 0;
        const float opacity = ww_mix(0.7F, 0.92F, lasting); // a hint of the floor shows through
        ww_blend_tint(tints, i, ww_blend(ww_rgb(WW_WINTER_ICE), ww_rgb(WW_PACK_ICE), lasting),
                      opacity * winter);
        tints->value[i] = (float)((winter >= 0.5F) + (lasting >= 0.5F));
    }
}

static void add_sea_key(ww_legend *legend, ww_colour colour, const char *name) {
    ww_legend_add_key(legend, WW_SWATCH, colour, NULL, name)->at_sea = true;
}

void ww_legend_add_sea(ww_legend *legend, const ww_panel *panel, ww_span seen) {
    const bool yearly = panel->month == WW_WHOLE_YEAR;
    if (seen.high >= 2) {
        add_sea_key(legend, ww_rgb(WW_PACK_ICE), yearly ? "sea ice all year" : "sea ice");
    }
    if (yearly && seen.low <= 1 && seen.high >= 1) {
        add_sea_key(legend, ww_rgb(WW_WINTER_ICE), "sea ice in winter");
    }
    if (seen.low <= 0) {
        add_sea_key(legend, ww_panel_biome_colour(panel, WW_BIOME_SEA), "sea");
    }
}

// Classes

_Static_assert((int)WW_BIOME_COUNT <= (int)WW_KOPPEN_COUNT, "`shown` must hold either scheme");

static ww_classes no_classes(const ww_panel *panel, ww_scheme scheme) {
    // The customary Köppen colours are too loud for a finished map.
    const float calming = ww_is_overlay(panel) ? 0 : 0.3F;
    const ww_class_colours *own = &panel->scene->model->colours;
    ww_classes classes = {scheme, .width = panel->frame.width_px, .height = panel->frame.height_px};
    for (int number = 0; scheme == WW_SCHEME_BIOME && number < WW_BIOME_COUNT; number++) {
        classes.colours[number] = ww_rgb(ww_chosen_biome_rgb(own, (ww_biome)number));
    }
    for (int number = 0; scheme == WW_SCHEME_KOPPEN && number < WW_KOPPEN_COUNT; number++) {
        const bool exact = own->koppen[number].chosen || number == WW_KOPPEN_SEA;
        classes.colours[number] = ww_blend(ww_rgb(ww_chosen_koppen_rgb(own, (ww_koppen)number)),
                                           ww_rgb(WW_KOPPEN_VEIL), exact ? 0 : calming);
    }
    return classes;
}

// Sets the pixels that are on the picture and hold some land.
static void classify(const ww_panel *panel, ww_scheme scheme, ww_wind_kind wind,
                     const ww_pixel_span *land, uint8_t *numbers) {
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    if (ww_run_range(land->share).high == 0) {
        return;
    }
    ww_list_places(&panel->frame, land, &places, pixels);
    ww_climates_along(panel->scene->model, wind, &places, climates);
    for (int i = 0; i < places.count && pixels[i] < ww_run_length(&land->run); i++) {
        numbers[pixels[i]] =
            scheme == WW_SCHEME_BIOME ? (uint8_t)climates[i].biome : (uint8_t)climates[i].koppen;
    }
}

typedef struct search {
    ww_classes *classes;
    const ww_panel *panel;
    ww_wind_kind wind;
    bool between_rows;
} search;

// Most pixels lie inside a class. So every other row is classed first, at every other pixel, and
// each of the rest only if those on either side of it differ.
static void classify_run(const search *job, const ww_run *run) {
    const ww_classes *classes = job->classes;
    const ww_landscape *landscape = job->panel->landscape;
    ww_run_ground ground;
    ww_landscape_land(landscape, run, &ground);
    if (!ground.land.any) {
        return;
    }
    const int count = ww_run_length(run);
    const ptrdiff_t apart = job->between_rows ? classes->width : 1;
    uint8_t *line = classes->of_pixel + (size_t)run->row * (size_t)classes->width + run->column;
    float *wanted = ground.land.share;
    float lake[WW_RUN_PX] = {0}; // which may be only one pixel wide
    if (landscape->lakes.values) {
        ww_landscape_lakes(landscape, run, lake);
    }
    if (!job->between_rows) {
        ww_pixel_span first = ground.land;
        for (int i = 0; i < count; i++) {
            (i % 2 == 1 && i + 1 < count ? first.share : wanted)[i] = 0;
        }
        classify(job->panel, classes->scheme, job->wind, &first, line);
    }
    for (int i = 0; i < count; i++) {
        if (wanted[i] > 0 && lake[i] == 0 && line[i - apart] != 0 &&
            line[i - apart] == line[i + apart]) {
            line[i] = line[i - apart];
            wanted[i] = 0;
        }
    }
    classify(job->panel, classes->scheme, job->wind, &ground.land, line);
}

static void classify_row(void *context, int row) {
    const search *job = context;
    ww_classes *classes = job->classes;
    if ((row % 2 == 1 && row + 1 < classes->height) != job->between_rows) {
        return;
    }
    for (int column = 0; column < classes->width; column += WW_RUN_PX) {
        classify_run(job, &(ww_run){column, row, classes->width, classes->height});
    }
    const uint8_t *line = classes->of_pixel + (size_t)row * (size_t)classes->width;
    bool shown[WW_KOPPEN_COUNT] = {0};
    for (int column = 0; column < classes->width; column++) {
        shown[line[column]] = true;
    }
#pragma omp critical(ww_classes_shown)
    for (int number = 0; number < WW_KOPPEN_COUNT; number++) {
        classes->shown[number] = classes->shown[number] || shown[number];
    }
}

bool ww_classes_find(ww_classes *classes, ww_arena *arena, ww_panel *panel, ww_scheme scheme,
                     ww_wind_kind wind) {
    *classes = no_classes(panel, scheme);
    classes->of_pixel = WW_NEW(arena, uint8_t, (size_t)classes->width * (size_t)classes->height);
    return !arena->failed &&
           ww_panel_each_row(panel, "classing", classify_row,
                             &(search){classes, panel, wind, false}) &&
           ww_panel_each_row(panel, "edging", classify_row, &(search){classes, panel, wind, true});
}

static int class_at(const ww_classes *classes, int column, int row) {
    return classes
        ->of_pixel[(size_t)ww_clamp_int(row, 0, classes->height - 1) * (size_t)classes->width +
                   (size_t)ww_clamp_int(column, 0, classes->width - 1)];
}

typedef struct class_shader {
    const ww_classes *classes;
    ww_ice ice;
    ww_grid clearings;
} class_shader;

static ww_colour colour_at(const ww_classes *classes, int column, int row) {
    return classes->colours[class_at(classes, column, row)];
}

// A little of each neighbour on land takes the jaggedness out of the borders between classes.
static ww_colour smoothed_colour(const ww_classes *classes, int column, int row) {
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    ww_colour colour = colour_at(classes, column, row);
    float weight = 3;
    for (int side = 0; side < 4; side++) {
        const int x = column + steps[side][0];
        const int y = row + steps[side][1];
        if (class_at(classes, x, y) != 0) {
            weight++;
            colour = ww_blend(colour, colour_at(classes, x, y), 1 / weight);
        }
    }
    return colour;
}

// Most pixels lie inside a class, where smoothing would change nothing.
static void tint_land(const ww_classes *classes, const ww_pixel_span *land, ww_tints *tints) {
    const int row = land->run.row;
    const uint8_t *line = classes->of_pixel + (size_t)row * (size_t)classes->width;
    const uint8_t *above = row > 0 ? line - classes->width : line;
    const uint8_t *below = row + 1 < classes->height ? line + classes->width : line;
    for (int i = 0; i < ww_run_length(&land->run); i++) {
        const int x = land->run.column + i;
        const uint8_t own = line[x];
        const bool inside = x > 0 && x + 1 < classes->width && line[x - 1] == own &&
                            line[x + 1] == own && above[x] == own && below[x] == own;
        if (land->share[i] > 0) {
            ww_set_tint(tints, i,
                        inside ? classes->colours[own] : smoothed_colour(classes, x, row));
        }
    }
}

static void class_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                       ww_tints *tints) {
    const class_shader *shader = context;
    if (span->land) {
        tint_land(shader->classes, span, tints);
        if (shader->clearings.values) {
            ww_tint_clearings(&shader->clearings, span, tints);
        }
    } else if (shader->ice.most.values) {
        ww_tint_icy_water(panel, &shader->ice, span, tints);
    } else {
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_set_tint(tints, i, shader->classes->colours[WW_KOPPEN_SEA]);
        }
    }
}

// An overlay smooths nothing, so it keeps no classes beyond the run in hand.
static void overlay_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                         ww_tints *tints) {
    const ww_classes *classes = context;
    if (!span->land) {
        return;
    }
    uint8_t numbers[WW_RUN_PX] = {0};
    classify(panel, classes->scheme, panel->wind, span, numbers);
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_set_tint(tints, i, classes->colours[numbers[i]]);
    }
}

// In an SVG or a PDF the classes are shapes, and the light is an image over them. The sea, a second
// image, comes last and is cut to the coast, since cairo's SVG repeats a clip for every shape.

// The shallows run on under the land, whose own edge is sharper than any pixel.
static void sea_only_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                          ww_tints *tints) {
    ww_pixel_span shallows = {.run = span->run, .any = true};
    WW_EACH_PIXEL(i) {
        shallows.land_nearby[i] = 0.5F;
    }
    class_tint(panel, context, span->land ? &shallows : span, tints);
}

// What the shader does to a class's own colour, as a veil over any colour. The difference between
// its results on black and on white is the share that shows through.
static void veil_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                      ww_tints *tints) {
    (void)panel;
    const ww_shader *usual = context;
    const ww_grid *clearings = &((const class_shader *)usual->context)->clearings;
    if (!span->land) {
        return;
    }
    ww_tints on_white = {0};
    WW_EACH_PIXEL(i) {
        ww_set_tint(&on_white, i, ww_rgb(0xffffff));
    }
    if (clearings->values) {
        ww_tint_clearings(clearings, span, tints);
        ww_tint_clearings(clearings, span, &on_white);
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float light = span->light[i] * usual->land_shading;
        const ww_colour dark = ww_shade(ww_tint_at(tints, i), light);
        const ww_colour pale = ww_shade(ww_tint_at(&on_white, i), light);
        const float opacity = ww_clamp(1 - (pale.green - dark.green), 1e-4F, 1);
        const float bluer = 0.6F * ww_max(pale.blue - dark.blue - (1 - opacity), 0);
        ww_set_tint(tints, i,
                    (ww_colour){ww_min(dark.red / opacity, 1), ww_min(dark.green / opacity, 1),
                                ww_min((dark.blue + bluer) / opacity, 1), opacity});
    }
}

static ww_span paint_with_curves(ww_panel *panel, const ww_classes *classes,
                                 const ww_shader *usual) {
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    for (int number = 1; number < WW_KOPPEN_COUNT; number++) {
        if (classes->shown[number] &&
            ww_panel_report(panel, "tracing", (double)number / WW_KOPPEN_COUNT)) {
            ww_trace_class(panel, classes->of_pixel, number);
            ww_set_colour(cr, classes->colours[number]);
            cairo_fill(cr);
        }
    }
    if (usual->fills_lakes && panel->landscape->lakes.values) {
        ww_trace_shores(panel, &panel->landscape->lakes);
        ww_set_colour(cr, ww_panel_biome_colour(panel, WW_BIOME_LAKE));
        cairo_fill(cr);
    }
    ww_paint(panel, &(ww_shader){veil_tint, .context = usual});
    ww_trace_shores(panel, &panel->landscape->shore);
    cairo_path_t *coast = cairo_copy_path(cr);
    cairo_rectangle(cr, 0, 0, panel->frame.width_pt, panel->frame.height_pt);
    cairo_clip(cr);
    const ww_shader water = {sea_only_tint, usual->context, .floor_shading = usual->floor_shading};
    const ww_span sea = ww_paint(panel, &water).sea;
    cairo_restore(cr);
    cairo_append_path(cr, coast);
    cairo_path_destroy(coast);
    ww_stroke_coast(cr, usual->coast_opacity);
    return sea;
}

ww_span ww_paint_classes(ww_panel *panel, const ww_classes *classes) {
    class_shader context = {.classes = classes};
    ww_shader shader = {class_tint, &context, .land_shading = 0.5F, .coast_opacity = 0.7F,
                        .fills_lakes = classes->scheme != WW_SCHEME_BIOME};
    if (classes->scheme == WW_SCHEME_BIOME) {
        ww_ice_find(&context.ice, panel);
        context.clearings = ww_find_clearings(panel);
        shader.land_shading = 0.8F;
        shader.floor_shading = 0.12F;
    }
    if (panel->arena.failed) {
        return (ww_span){0};
    }
    return panel->keeps_vectors ? paint_with_curves(panel, classes, &shader)
                                : ww_paint(panel, &shader).sea;
}

void ww_legend_add_classes(ww_legend *legend, const ww_classes *classes) {
    for (int number = 1; number < WW_KOPPEN_COUNT; number++) {
        if (!classes->shown[number]) {
            continue;
        }
        const ww_colour colour = classes->colours[number];
        if (classes->scheme == WW_SCHEME_BIOME) {
            ww_legend_add_key(legend, WW_SWATCH, colour, NULL, ww_biome_name((ww_biome)number));
        } else {
            ww_legend_add_key(legend, WW_SWATCH, colour, ww_koppen_code((ww_koppen)number),
                              ww_koppen_description((ww_koppen)number));
        }
    }
}

static void draw_scheme(ww_panel *panel, ww_legend *legend, ww_scheme scheme) {
    ww_classes classes = no_classes(panel, scheme);
    if (ww_is_overlay(panel)) {
        ww_paint(panel, &(ww_shader){overlay_tint, .context = &classes});
        return;
    }
    if (!ww_classes_find(&classes, &panel->arena, panel, scheme, panel->wind)) {
        return;
    }
    const ww_marshes marshes = ww_prepare_marshes(panel, &classes);
    const ww_span sea = ww_paint_classes(panel, &classes);
    ww_legend_add_classes(legend, &classes);
    ww_draw_marshes(panel, &classes, &marshes, legend);
    // Rainforest is as dark as a river, and may cover half a kingdom, so there rivers get pale
    // banks.
    const double km_per_pt = ww_frame_km_per_pt(&panel->frame, ww_frame_middle(&panel->frame),
                                                panel->scene->model->planet.radius_km);
    ww_add_waters(panel, legend, scheme != WW_SCHEME_BIOME,
                  ww_with_alpha(ww_rgb(0xc4e4f0), km_per_pt < 1 ? 0.45F : 0));
    if (scheme == WW_SCHEME_BIOME) {
        ww_legend_add_sea(legend, panel, sea);
    }
}

void ww_paint_class_numbers(ww_panel *panel, ww_scheme scheme) {
    ww_classes classes = {.scheme = scheme};
    for (uint32_t number = 0; number < WW_KOPPEN_COUNT; number++) {
        classes.colours[number] = ww_rgb(number);
    }
    ww_paint(panel, &(ww_shader){overlay_tint, .context = &classes});
}

void ww_draw_biomes(ww_panel *panel, ww_legend *legend) {
    draw_scheme(panel, legend, WW_SCHEME_BIOME);
}

void ww_draw_koppen(ww_panel *panel, ww_legend *legend) {
    draw_scheme(panel, legend, WW_SCHEME_KOPPEN);
}
