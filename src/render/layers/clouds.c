// The clouds layer: one day's weather, with no ground under it. On a map it is lit, casts shadows
// and shows where it rains. An overlay is plain white, for a renderer that lights it itself.
#include "render/layers/layers.h"

// Gives the weather's decks of cloud their shapes, down to the size of a pixel.

typedef struct cloud_grain {
    int seed, day;
    float km_rad;    // the angle of one kilometre
    float pixel_rad; // nothing finer is drawn
} cloud_grain;

typedef struct cloud_shapes {
    float opacity[WW_AIR_BATCH];
    float top[WW_AIR_BATCH]; // its height, whose slopes from pixel to pixel are about 1
} cloud_shapes;

enum {
    USE_GRAIN = 16,
    USE_WISPS = 32,
    USE_CELLS = 40,
    MOST_OCTAVES = 11
};

static const float WIDEST_KM = 170;

// Sums of the same octaves. The first two have a spread of about 1: deep cloud has most of it in
// the wide octaves, and cumulus in the narrow.
typedef struct grain_run {
    float deep[WW_AIR_BATCH], puffs[WW_AIR_BATCH];
    float relief[WW_AIR_BATCH]; // each octave as steep as the next
    float cells[WW_AIR_BATCH];  // low along the walls of a honeycomb
    float wisps[WW_AIR_BATCH];  // which the wind has combed out
} grain_run;

WW_INLINE float fade_in(const cloud_grain *grain, float width_rad, float least_px) {
    return ww_smoothstep(least_px, 1.8F * least_px, width_rad / grain->pixel_rad);
}

WW_INLINE void billows(const cloud_grain *grain, int use, float width_rad, const ww_points *points,
                       float *values) {
    ww_batch_noise(ww_batch_noise_seed(grain->seed, grain->day, use), width_rad, points, values);
}

// Real cumulus is mostly too small to see, so it is drawn at whatever size can be.
WW_INLINE float puff_weight(const cloud_grain *grain, float width_rad) {
    const float least_px = 3;
    const float least_km = 1.6F;
    const float most_km = 45;
    const float wider_power = -0.22F;
    const float finer_power = 0.75F;
    const float ratio = width_rad / ww_clamp(least_px * grain->pixel_rad, least_km * grain->km_rad,
                                             most_km * grain->km_rad);
    return ww_pow(ratio, ratio > 1 ? wider_power : finer_power);
}

WW_INLINE void find_grain(const cloud_grain *grain, const ww_points *points, grain_run *run) {
    const float deep_fall = 0.78F;
    float width_rad = WIDEST_KM * grain->km_rad;
    float deep_weight = sqrtf(1 - deep_fall * deep_fall);
    float puffs_variance = 0;
    for (int octave = 0; octave < MOST_OCTAVES && width_rad > grain->pixel_rad; octave++) {
        const float shown = fade_in(grain, width_rad, 1);
        const float puffs = shown * puff_weight(grain, width_rad);
        const float relief = shown * ww_pow(ww_min(width_rad / grain->pixel_rad, 100), 0.85F);
        float values[WW_AIR_BATCH];
        billows(grain, USE_GRAIN + octave, width_rad, points, values);
        WW_EACH_POINT(i, points->count) {
            run->deep[i] += shown * deep_weight * values[i];
            run->puffs[i] += puffs * values[i];
            run->relief[i] += relief * values[i];
        }
        puffs_variance += ww_square(puffs);
        deep_weight *= deep_fall;
        width_rad /= 2;
    }
    WW_EACH_POINT(i, points->count) {
        run->puffs[i] /= sqrtf(ww_max(puffs_variance, 2));
    }
}

WW_INLINE void find_cells(const cloud_grain *grain, const ww_points *points, grain_run *run) {
    const float mean_size = 0.8F; // of noise whose spread is 1
    const float width_rad = ww_clamp(7 * grain->pixel_rad, 30 * grain->km_rad, 90 * grain->km_rad);
    const float shown = fade_in(grain, width_rad, 2.5F);
    billows(grain, USE_CELLS, width_rad, points, run->cells);
    WW_EACH_POINT(i, points->count) {
        run->cells[i] = shown * (ww_min(fabsf(run->cells[i]), 2 * mean_size) - mean_size);
    }
}

WW_INLINE void find_wisps(const cloud_grain *grain, const ww_points *points, grain_run *run) {
    const int octaves = 3;
    float width_rad = 1.3F * WIDEST_KM * grain->km_rad;
    float weight = 0.7F;
    for (int octave = 0; octave < octaves; octave++) {
        const float shown = weight * fade_in(grain, width_rad, 2.5F);
        float values[WW_AIR_BATCH];
        billows(grain, USE_WISPS + octave, width_rad, points, values);
        WW_EACH_POINT(i, points->count) {
            run->wisps[i] += shown * values[i];
        }
        width_rad *= 0.45F;
        weight *= 0.66F;
    }
}

// 0 well below 0, and the value itself well above.
WW_INLINE float soft_excess(float value, float softness) {
    const float within = ww_clamp(value + softness, 0, 2 * softness);
    return within * within / (4 * softness) + ww_max(value - softness, 0);
}

// How much of each kind of grain frays a deck.
typedef struct fraying {
    float deep, puffs, cells, wisps;
} fraying;

static const fraying FRONTS = {0.3F, 0.05F, .wisps = 0.27F};
static const fraying TOWERS = {0.5F, .puffs = 0.11F};
static const fraying MOTTLING = {0.13F, .wisps = 0.12F};
static const fraying CUMULUS = {.puffs = 0.85F};
static const fraying SHEETS = {.puffs = 0.36F, .cells = 0.25F, .wisps = 0.2F};
static const fraying OPEN_CELLS = {.cells = -0.7F};

WW_INLINE float frayed(const fraying *by, const grain_run *run, int i) {
    return by->deep * run->deep[i] + by->puffs * run->puffs[i] + by->cells * run->cells[i] +
           by->wisps * run->wisps[i];
}

// From how far a deck is past its edge to an optical depth. Each pair is for pixels that show
// single clouds, and for those that each hold many.
typedef struct deck {
    float softness[2], depth[2];
    float most_excess;
} deck;

static const deck DEEP = {{0.2F, 0.55F}, {1.25F, 0.95F}, 4.5F};
static const deck LOW = {{0.2F, 0.75F}, {2.2F, 0.58F}, 2.2F};
static const deck CIRRUS = {{0.35F, 0.35F}, {0.25F, 0.34F}, 4};

WW_INLINE float depth_of(const deck *kind, float past_edge, float blur) {
    const float excess = soft_excess(past_edge, ww_mix(kind->softness[0], kind->softness[1], blur));
    return ww_mix(kind->depth[0], kind->depth[1], blur) * ww_soft_clamp(excess, kind->most_excess);
}

WW_INLINE float deep_depth(const ww_skies *skies, const grain_run *run, int i, float blur) {
    const float in_towers = 1.25F;
    const float ragged =
        ww_mix(frayed(&FRONTS, run, i), frayed(&TOWERS, run, i), skies->cumuliform[i]);
    return depth_of(&DEEP, skies->deep[i] + ragged, blur) *
           ww_mix(1, in_towers, skies->cumuliform[i]) * ww_max(1 + frayed(&MOTTLING, run, i), 0);
}

WW_INLINE float low_depth(const ww_skies *skies, const grain_run *run, int i, float blur) {
    const float in_sheets = 0.75F;
    const float broken =
        ww_mix(frayed(&CUMULUS, run, i), frayed(&SHEETS, run, i), skies->stratiform[i]) +
        skies->open_cells[i] * frayed(&OPEN_CELLS, run, i);
    return depth_of(&LOW, skies->low[i] + broken, blur) *
           ww_mix(1, in_sheets, skies->stratiform[i]);
}

// A veil that spreads out from the deep cloud.
WW_INLINE float cirrus_depth(const ww_skies *skies, const grain_run *run, int i, float blur) {
    const float at_edge = 0.45F;
    const float thinning = 0.4F;
    const float wispiness = 0.3F;
    return depth_of(
        &CIRRUS, at_edge + thinning * ww_min(skies->deep[i], 0) + wispiness * run->wisps[i], blur);
}

WW_INLINE float top_of(const grain_run *run, int i, float heaped, float deep, float depth) {
    const float per_root_depth = 3;
    const float least_depth = 0.2F; // keeps the root's slope finite
    const float front_relief = 0.03F;
    const float tower_relief = 0.06F;
    const float front_furrows = 0.6F;
    const float relief = ww_mix(front_relief * run->relief[i] + front_furrows * run->wisps[i],
                                tower_relief * run->relief[i], heaped);
    return per_root_depth * sqrtf(depth + least_depth) + ww_min(deep, 1.5F) * relief;
}

WW_VECTORISED static void shape_clouds(const cloud_grain *grain, const ww_skies *skies,
                                       cloud_shapes *restrict shapes) {
    const float sharp_km = 0.2F;
    const float blurred_km = 20;
    grain_run run = {0};
    find_grain(grain, &skies->lately, &run);
    find_cells(grain, &skies->lately, &run);
    find_wisps(grain, &skies->earlier, &run);
    const float blur = ww_smoothstep(ww_log(sharp_km), ww_log(blurred_km),
                                     ww_log(grain->pixel_rad / grain->km_rad));
    WW_EACH_POINT(i, skies->lately.count) {
        const float deep = deep_depth(skies, &run, i, blur);
        const float depth =
            deep + low_depth(skies, &run, i, blur) + cirrus_depth(skies, &run, i, blur);
        shapes->opacity[i] = 1 - ww_exp(-depth);
        shapes->top[i] = top_of(&run, i, skies->cumuliform[i], deep, depth);
    }
}

// Rain and snow on a picture of the weather: strokes and flakes, between which the clouds stay
// white.

typedef enum fall {
    RAIN,
    HEAVY_RAIN,
    SNOW,
    FALLS,
    DRY = FALLS,
} fall;

static const struct {
    const char *name;
    uint32_t rgb;
    float alpha;
    double line_pt;
} LOOKS[FALLS] = {
    [RAIN] = {"rain", 0x3a6db3, 0.66F, 1},
    [HEAVY_RAIN] = {"heavy rain", 0x2052a3, 0.72F, 1.25},
    [SNOW] = {"snowfall", 0x566cb2, 0.68F, 0.75},
};

static const double SPACING_PT = 11;

static fall fall_at(const ww_weather *weather, ww_lat_lon place) {
    const ww_sky sky = ww_sky_at(weather, place);
    if (sky.rain_mm <= 0) {
        return DRY;
    }
    return sky.snows ? SNOW : sky.rain_mm > WW_HEAVY_RAIN_MM ? HEAVY_RAIN : RAIN;
}

static void trace_stroke(cairo_t *cr, ww_point middle, double east_pt, double south_pt) {
    cairo_move_to(cr, middle.x - east_pt, middle.y - south_pt);
    cairo_line_to(cr, middle.x + east_pt, middle.y + south_pt);
}

static void draw_mark(cairo_t *cr, fall kind, ww_point at, double zoom) {
    const double flake_pt = 2.2 * zoom;
    const double slant = -0.4;
    if (kind == SNOW) {
        for (int arm = 0; arm < 3; arm++) {
            trace_stroke(cr, at, flake_pt * sin(arm * WW_PI / 3), flake_pt * cos(arm * WW_PI / 3));
        }
    } else {
        const double half_pt = zoom * (kind == HEAVY_RAIN ? 3.6 : 1.8);
        trace_stroke(cr, at, slant * half_pt, half_pt);
    }
    ww_set_rgb(cr, LOOKS[kind].rgb, LOOKS[kind].alpha);
    cairo_set_line_width(cr, zoom * LOOKS[kind].line_pt);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(cr);
}

static ww_point mark_point(ww_point corner, double spacing_pt, int column, int row) {
    return (ww_point){corner.x + (column + (row % 2 ? 0.75 : 0.25)) * spacing_pt,
                      corner.y + (row + 0.5) * spacing_pt};
}

static void draw_key(cairo_t *cr, ww_box box, int what, ww_colour cloud) {
    const int columns = 3;
    const int rows = 2;
    const double spacing_pt = box.width / (columns + 0.5);
    cairo_save(cr);
    cairo_rectangle(cr, box.left, box.top, box.width, box.height);
    ww_set_colour(cr, cloud);
    cairo_fill(cr);
    const ww_point corner = {box.left + (box.width - columns * spacing_pt) / 2,
                             box.top + (box.height - rows * spacing_pt) / 2};
    for (int index = 0; index < columns * rows; index++) {
        draw_mark(cr, (fall)what, mark_point(corner, spacing_pt, index % columns, index / columns),
                  1);
    }
    cairo_restore(cr);
}

// Adds a key for each kind that it draws.
static void draw_rain_marks(const ww_panel *panel, const ww_weather *weather, ww_legend *legend) {
    const double least_px_per_pt = 0.75; // on a small picture, fewer marks rather than a blur
    const ww_frame *frame = &panel->frame;
    const double zoom = fmax(least_px_per_pt / frame->px_per_pt, 1);
    const double spacing_pt = zoom * SPACING_PT;
    const int columns = (int)ceil(frame->width_pt / spacing_pt);
    const int rows = (int)ceil(frame->height_pt / spacing_pt);
    bool shown[FALLS + 1] = {0};
    for (int index = 0; index < columns * rows; index++) {
        const ww_point at =
            mark_point((ww_point){0, 0}, spacing_pt, index % columns, index / columns);
        const fall kind =
            ww_frame_holds(frame, at, 0) ? fall_at(weather, ww_frame_place(frame, at)) : DRY;
        shown[kind] = true;
        if (kind != DRY) {
            draw_mark(panel->cr, kind, at, zoom);
        }
    }
    for (int kind = 0; kind < FALLS; kind++) {
        if (shown[kind]) {
            ww_legend_add_drawn(legend, draw_key, kind, ww_rgb(0xf1f4f8), LOOKS[kind].name);
        }
    }
}

// The layer

_Static_assert((int)WW_RUN_PX == (int)WW_AIR_BATCH, "a run is one batch of places");

enum {
    CLOUD = 0xffffff,
    CLOUD_IN_SHADE = 0x8d9db6,
    SHADOW = 0x0a1426,
    FULL = UINT8_MAX,
    TOP_STEPS = 256, // to each unit of height
};

typedef struct cloud_pixel {
    int16_t top;
    uint8_t opacity, gloom; // out of FULL
} cloud_pixel;

typedef struct cloudscape {
    const ww_frame *frame;
    const ww_weather *weather;
    cloud_grain grain;
    cloud_pixel *pixels;
    ww_grid shadow;
    float overcast_opacity, land_opacity;
    ww_colour lit, shaded, cast;
} cloudscape;

static uint8_t byte_of(float share) {
    return (uint8_t)(FULL * share + 0.5F);
}

// One storm can cover all of a small map, so its cloud is thinned until the ground shows, and more
// so over land, which brings out the coast.
static void thin_for_scale(cloudscape *scene) {
    const float thinnest_overcast = 0.8F;
    const float thinnest_over_land = 0.85F;
    const float island_km = 300;
    const float country_km = 4000;
    const float hemisphere_km = 12000;
    const float picture_px = (float)fmax(scene->frame->width_px, scene->frame->height_px);
    const float picture_km = picture_px * scene->grain.pixel_rad / scene->grain.km_rad;
    scene->overcast_opacity =
        ww_mix(thinnest_overcast, 1, ww_smoothstep(island_km, country_km, picture_km));
    scene->land_opacity =
        ww_mix(thinnest_over_land, 1, ww_smoothstep(country_km, hemisphere_km, picture_km));
}

static void survey_row(void *context, int row) {
    const cloudscape *scene = context;
    for (int column = 0; column < scene->frame->width_px; column += WW_RUN_PX) {
        const ww_run run = ww_frame_run(scene->frame, column, row);
        const ww_run_places places = ww_frame_run_places(scene->frame, &run);
        ww_skies skies;
        cloud_shapes shapes;
        ww_skies_at(scene->weather, places.of, WW_RUN_PX, &skies);
        shape_clouds(&scene->grain, &skies, &shapes);
        cloud_pixel *pixels = &scene->pixels[(size_t)row * run.width_px + column];
        for (int i = 0; i < ww_run_length(&run); i++) {
            const float overcast = ww_smoothstep(0, 1.5F, ww_max(skies.deep[i], skies.low[i]));
            pixels[i] = (cloud_pixel){
                (int16_t)ww_clamp(shapes.top[i] * TOP_STEPS, INT16_MIN, INT16_MAX),
                byte_of(shapes.opacity[i] * ww_mix(1, scene->overcast_opacity, overcast)),
                byte_of(ww_smoothstep(0, 3 * WW_HEAVY_RAIN_MM, skies.rain_mm[i]))};
        }
    }
}

WW_INLINE const cloud_pixel *pixel_at(const cloudscape *scene, int column, int row) {
    const ww_frame *frame = scene->frame;
    return &scene->pixels[(size_t)ww_clamp_int(row, 0, frame->height_px - 1) * frame->width_px +
                          ww_clamp_int(column, 0, frame->width_px - 1)];
}

// The sun is in the north-west, as it is for the ground's relief. Thin cloud casts little shadow.
static void cast_shadows(ww_grid *shadow, ww_grid *scratch, const cloudscape *scene) {
    const double offset_cells = 2;
    const double across_px = (double)scene->frame->width_px / shadow->width;
    const double down_px = (double)scene->frame->height_px / shadow->height;
#pragma omp parallel for
    for (int row = 0; row < shadow->height; row++) {
        float *values = ww_grid_row(shadow, row);
        for (int column = 0; column < shadow->width; column++) {
            const cloud_pixel *above =
                pixel_at(scene, (int)((column + 0.5 - offset_cells) * across_px),
                         (int)((row + 0.5 - offset_cells) * down_px));
            values[column] = ww_square((float)above->opacity / FULL);
        }
    }
    ww_box_blur(shadow, shadow, 1, scratch);
    ww_box_blur(shadow, shadow, 1, scratch);
}

WW_INLINE ww_colour lit_cloud(const cloudscape *scene, int column, int row, float shadow,
                              bool land) {
    const float level_shade = 0.05F;
    const float slope_shade = 0.2F;
    const float rain_shade = 0.08F;
    const float darkest_shadow = 0.55F;
    const cloud_pixel *here = pixel_at(scene, column, row);
    const int drop =
        pixel_at(scene, column - 1, row - 1)->top - pixel_at(scene, column + 1, row + 1)->top;
    const float opacity = ww_min((float)here->opacity / FULL, land ? scene->land_opacity : 1);
    const float shade =
        opacity * (level_shade + slope_shade * ww_soft_clamp((float)drop / TOP_STEPS, 2)) +
        rain_shade * (float)here->gloom / FULL;
    const ww_colour cloud = ww_blend(scene->lit, scene->shaded, ww_max(shade, 0));
    const float dark = darkest_shadow * ww_max(shadow, 0) * (1 - opacity);
    return ww_with_alpha(ww_blend(cloud, scene->cast, dark / (dark + opacity + WW_NEGLIGIBLE)),
                         opacity + dark);
}

static void tint_lit(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                     ww_tints *tints) {
    (void)panel;
    const cloudscape *scene = context;
    float shadow[WW_RUN_PX];
    ww_grid_run(&scene->shadow, &span->run, shadow);
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (span->share[i] > 0) {
            ww_set_tint(tints, i,
                        lit_cloud(scene, ww_run_column(&span->run, i), span->run.row, shadow[i],
                                  span->land));
        }
    }
}

static void tint_white(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                       ww_tints *tints) {
    (void)panel;
    for (int i = 0; i < WW_RUN_PX; i++) {
        const cloud_pixel *pixel = pixel_at(context, ww_run_column(&span->run, i), span->run.row);
        ww_set_tint(tints, i, ww_with_alpha(ww_rgb(CLOUD), (float)pixel->opacity / FULL));
    }
}

// The longer side of the pixel in the middle of the picture.
static double pixel_rad(const ww_frame *frame) {
    const ww_lat_lon middle = ww_frame_middle(frame);
    const ww_point at = ww_frame_point_pt(frame, middle);
    const ww_lat_lon below = ww_frame_place(
        frame, (ww_point){at.x, at.y + copysign(1, middle.lat_deg) / frame->px_per_pt});
    return fmax(ww_frame_km_per_pt(frame, middle, 1) / frame->px_per_pt,
                ww_great_circle_rad(middle, below));
}

// On light paper, clouds take a little of its tone and of its ink's.
static void choose_colours(cloudscape *scene, ww_inks inks) {
    const float toning = ww_is_dark(inks.paper) ? 0 : 0.25F;
    scene->lit = ww_blend(ww_rgb(CLOUD), ww_rgb(inks.paper), toning);
    scene->shaded = ww_blend(ww_rgb(CLOUD_IN_SHADE), ww_rgb(inks.soft_ink), 2 * toning);
    scene->cast = ww_blend(ww_rgb(SHADOW), ww_rgb(inks.ink), 2 * toning);
}

static void draw_lit(ww_panel *panel, cloudscape *scene, ww_legend *legend) {
    scene->shadow = ww_fine_frame_grid(&panel->arena, &panel->frame);
    ww_grid scratch = ww_grid_like(&panel->arena, &scene->shadow);
    if (panel->arena.failed) {
        return;
    }
    cast_shadows(&scene->shadow, &scratch, scene);
    choose_colours(scene, ww_inks_of(panel->cr));

    ww_paint(panel, &(ww_shader){tint_lit, .context = scene});
    if (!panel->cancelled) {
        ww_legend_add_key(legend, WW_SWATCH, scene->lit, NULL, "cloud");
        draw_rain_marks(panel, scene->weather, legend);
    }
}

static void draw(ww_panel *panel, const ww_weather *weather, ww_legend *legend) {
    const ww_frame *frame = &panel->frame;
    const ww_planet_params *params = &panel->scene->model->planet;
    cloudscape scene = {
        frame,
        weather,
        {params->seed, ww_weather_day(weather), (float)(1 / params->radius_km),
         (float)pixel_rad(frame)},
        .overcast_opacity = 1,
        .pixels = WW_NEW(&panel->arena, cloud_pixel, (size_t)frame->width_px * frame->height_px)};
    if (!ww_is_overlay(panel)) {
        thin_for_scale(&scene);
    }
    if (!scene.pixels || !ww_panel_each_row(panel, "clouds", survey_row, &scene)) {
        return;
    }
    if (ww_is_overlay(panel)) {
        ww_paint(panel, &(ww_shader){tint_white, .context = &scene});
    } else {
        draw_lit(panel, &scene, legend);
    }
}

void ww_draw_clouds(ww_panel *panel, ww_legend *legend) {
    ww_weather *own = NULL;
    if (panel->weather) {
        draw(panel, panel->weather, legend);
    } else if (ww_panel_reach_day(panel, &own, ww_day_shown(&panel->scene->params))) {
        draw(panel, own, legend);
    }
    ww_weather_destroy(own);
}
