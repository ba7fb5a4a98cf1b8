// The clouds layer: one day's weather, with no ground under it. On a map it is lit, casts shadows
// and shows where it rains. An overlay is plain white, for a renderer that lights it itself.
#include "base/calendar.h"
#include "render/ink/palette.h"
#include "render/layers/layers.h"
#include "render/layers/sky/cloud_shapes.h"
#include "render/layers/sky/rain_marks.h"
#include "render/panel/paint.h"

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
    ww_cloud_grain grain;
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
        ww_cloud_shapes shapes;
        ww_skies_at(scene->weather, places.of, WW_RUN_PX, &skies);
        ww_shape_clouds(&scene->grain, &skies, &shapes);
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
    const int fall =
        pixel_at(scene, column - 1, row - 1)->top - pixel_at(scene, column + 1, row + 1)->top;
    const float opacity = ww_min((float)here->opacity / FULL, land ? scene->land_opacity : 1);
    const float shade =
        opacity * (level_shade + slope_shade * ww_soft_clamp((float)fall / TOP_STEPS, 2)) +
        rain_shade * (float)here->gloom / FULL;
    const ww_colour cloud = ww_blend(scene->lit, scene->shaded, ww_max(shade, 0));
    const float dark = darkest_shadow * ww_max(shadow, 0) * (1 - opacity);
    return ww_with_alpha(ww_blend(cloud, scene->cast, dark / (dark + opacity + WW_NEGLIGIBLE)),
                         opacity + dark);
}

static void tint_lit(const ww_panel *panel, const void *context, const ww_spots *spots,
                     ww_tints *tints) {
    (void)panel;
    const cloudscape *scene = context;
    float shadow[WW_RUN_PX];
    ww_grid_run(&scene->shadow, &spots->run, shadow);
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (spots->share[i] > 0) {
            ww_set_tint(tints, i,
                        lit_cloud(scene, ww_run_column(&spots->run, i), spots->run.row, shadow[i],
                                  spots->land));
        }
    }
}

static void tint_white(const ww_panel *panel, const void *context, const ww_spots *spots,
                       ww_tints *tints) {
    (void)panel;
    for (int i = 0; i < WW_RUN_PX; i++) {
        const cloud_pixel *pixel = pixel_at(context, ww_run_column(&spots->run, i), spots->run.row);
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

    ww_paint(panel, &(ww_brush){tint_lit, .context = scene});
    if (!panel->cancelled) {
        ww_legend_add_key(legend, WW_SWATCH, scene->lit, NULL, "cloud");
        ww_draw_rain_marks(panel, scene->weather, legend);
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
        ww_paint(panel, &(ww_brush){tint_white, .context = &scene});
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
