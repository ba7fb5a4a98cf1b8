#include "render/layers/classes.h"

#include "render/ink/palette.h"
#include "render/layers/layers.h"
#include "render/layers/water/rivers.h"
#include "render/layers/water/sea.h"
#include "render/panel/paint.h"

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
                     const ww_spots *land, uint8_t *numbers) {
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    ww_list_places(panel, land, &places, pixels);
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
} search;

static void classify_row(void *context, int row) {
    const search *job = context;
    ww_classes *classes = job->classes;
    uint8_t *line = classes->of_pixel + (size_t)row * (size_t)classes->width;
    for (int column = 0; column < classes->width; column += WW_RUN_PX) {
        const ww_run run = ww_frame_run(&job->panel->frame, column, row);
        ww_run_ground ground;
        ww_landscape_land(job->panel->landscape, &run, &ground);
        if (ground.land.any) {
            classify(job->panel, classes->scheme, job->wind, &ground.land, line + column);
        }
    }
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
           ww_panel_each_row(panel, "classing", classify_row, &(search){classes, panel, wind});
}

static int class_at(const ww_classes *classes, int column, int row) {
    return classes
        ->of_pixel[(size_t)ww_clamp_int(row, 0, classes->height - 1) * (size_t)classes->width +
                   (size_t)ww_clamp_int(column, 0, classes->width - 1)];
}

typedef struct class_brush {
    const ww_classes *classes;
    ww_ice ice;
} class_brush;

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
static void tint_land(const ww_classes *classes, const ww_spots *land, ww_tints *tints) {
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

static void class_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                       ww_tints *tints) {
    const class_brush *brush = context;
    if (spots->land) {
        tint_land(brush->classes, spots, tints);
    } else if (brush->ice.most.values) {
        ww_tint_icy_water(panel, &brush->ice, spots, tints);
    } else {
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_set_tint(tints, i, brush->classes->colours[WW_KOPPEN_SEA]);
        }
    }
}

// An overlay smooths nothing, so it keeps no classes beyond the run in hand.
static void overlay_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                         ww_tints *tints) {
    const ww_classes *classes = context;
    if (!spots->land) {
        return;
    }
    uint8_t numbers[WW_RUN_PX] = {0};
    classify(panel, classes->scheme, panel->wind, spots, numbers);
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_set_tint(tints, i, classes->colours[numbers[i]]);
    }
}

ww_span ww_paint_classes(ww_panel *panel, const ww_classes *classes) {
    class_brush context = {.classes = classes};
    ww_brush brush = {class_tint, &context, .land_shading = 0.5F, .coast_opacity = 0.7F,
                      .fills_lakes = classes->scheme != WW_SCHEME_BIOME};
    if (classes->scheme == WW_SCHEME_BIOME) {
        ww_ice_find(&context.ice, panel);
        brush.land_shading = 0.8F;
        brush.floor_shading = 0.12F;
    }
    return panel->arena.failed ? (ww_span){0} : ww_paint(panel, &brush).sea;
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
        ww_paint(panel, &(ww_brush){overlay_tint, .context = &classes});
        return;
    }
    if (!ww_classes_find(&classes, &panel->arena, panel, scheme, panel->wind)) {
        return;
    }
    const ww_span sea = ww_paint_classes(panel, &classes);
    ww_legend_add_classes(legend, &classes);
    ww_add_waters(panel, legend, scheme != WW_SCHEME_BIOME);
    if (scheme == WW_SCHEME_BIOME) {
        ww_legend_add_sea(legend, panel, sea);
    }
}

void ww_paint_class_numbers(ww_panel *panel, ww_scheme scheme) {
    ww_classes classes = {.scheme = scheme};
    for (uint32_t number = 0; number < WW_KOPPEN_COUNT; number++) {
        classes.colours[number] = ww_rgb(number);
    }
    ww_paint(panel, &(ww_brush){overlay_tint, .context = &classes});
}

void ww_draw_biomes(ww_panel *panel, ww_legend *legend) {
    draw_scheme(panel, legend, WW_SCHEME_BIOME);
}

void ww_draw_koppen(ww_panel *panel, ww_legend *legend) {
    draw_scheme(panel, legend, WW_SCHEME_KOPPEN);
}
