#include "render/classes.h"

#include "render/layers.h"
#include "render/palette.h"
#include "render/sea.h"

_Static_assert((int)WW_BIOME_COUNT <= (int)WW_KOPPEN_COUNT, "`shown` must hold either scheme");

static uint8_t classify(const ww_panel *panel, ww_scheme scheme, ww_wind_kind wind, int column,
                        int row) {
    const ww_pixel_ground pixel = ww_panel_ground(panel, column, row);
    if (pixel.land_share <= 0) {
        return 0;
    }
    const ww_spot *spot = &pixel.land;
    const ww_climate climate =
        ww_climate_at(panel->world, wind, spot->place.lat_deg, spot->place.lon_deg, spot->ground);
    return scheme == WW_SCHEME_BIOME ? (uint8_t)climate.biome : (uint8_t)climate.koppen;
}

bool ww_classes_find(ww_classes *classes, ww_arena *arena, const ww_panel *panel, ww_scheme scheme,
                     ww_wind_kind wind) {
    const int width = panel->frame.width_px;
    const int height = panel->frame.height_px;
    const size_t count = (size_t)width * (size_t)height;
    *classes = (ww_classes){scheme, ww_is_overlay(panel), width, height,
                            .of_pixel = WW_NEW(arena, uint8_t, count)};
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < height; row++) {
        uint8_t *line = classes->of_pixel + (size_t)row * (size_t)width;
        for (int column = 0; column < width; column++) {
            line[column] = classify(panel, scheme, wind, column, row);
        }
    }
    for (size_t pixel = 0; pixel < count; pixel++) {
        classes->shown[classes->of_pixel[pixel]] = true;
    }
    return true;
}

static int class_at(const ww_classes *classes, int column, int row) {
    return classes
        ->of_pixel[(size_t)ww_clamp_int(row, 0, classes->height - 1) * (size_t)classes->width +
                   (size_t)ww_clamp_int(column, 0, classes->width - 1)];
}

static ww_colour class_colour(const ww_classes *classes, int number) {
    if (classes->scheme == WW_SCHEME_BIOME) {
        return ww_biome_colour((ww_biome)number);
    }
    const float calming = classes->exact_colours ? 0 : 0.3F;
    return ww_blend(ww_koppen_colour((ww_koppen)number), ww_rgb(WW_KOPPEN_VEIL), calming);
}

typedef struct class_brush {
    const ww_classes *classes;
    const ww_classes *before; // if given, land that it agrees with is blank
    ww_ice ice;
} class_brush;

static bool is_unchanged(const class_brush *brush, int column, int row) {
    return class_at(brush->before, column, row) == class_at(brush->classes, column, row);
}

static ww_colour colour_at(const class_brush *brush, int column, int row) {
    const ww_colour colour = class_colour(brush->classes, class_at(brush->classes, column, row));
    if (!brush->before) {
        return colour;
    }
    if (is_unchanged(brush, column, row)) {
        return ww_rgb(WW_PLAIN_LAND);
    }
    // A dark rim makes even a thin, pale patch of change stand out.
    const float rim_light = -0.45F;
    const bool on_rim =
        is_unchanged(brush, column - 1, row) || is_unchanged(brush, column + 1, row) ||
        is_unchanged(brush, column, row - 1) || is_unchanged(brush, column, row + 1);
    return on_rim ? ww_shade(colour, rim_light) : colour;
}

// A little of each neighbour on land takes the jaggedness out of the borders between classes.
static ww_colour smoothed_colour(const class_brush *brush, int column, int row) {
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    ww_colour colour = colour_at(brush, column, row);
    float weight = 3;
    for (int side = 0; side < 4; side++) {
        const int x = column + steps[side][0];
        const int y = row + steps[side][1];
        if (class_at(brush->classes, x, y) != 0) {
            weight++;
            colour = ww_blend(colour, colour_at(brush, x, y), 1 / weight);
        }
    }
    return colour;
}

static ww_tint class_tint(const ww_panel *panel, const void *context, const ww_spot *spot) {
    const class_brush *brush = context;
    if (ww_is_overlay(panel)) {
        return spot->ground.land ? (ww_tint){.colour = colour_at(brush, spot->column, spot->row)}
                                 : (ww_tint){0};
    }
    if (spot->ground.land) {
        return (ww_tint){.colour = smoothed_colour(brush, spot->column, spot->row)};
    }
    return brush->ice.most.values ? ww_icy_water_tint(panel, &brush->ice, spot)
                                  : (ww_tint){.colour = ww_rgb(WW_PLAIN_SEA)};
}

ww_span ww_paint_classes(ww_panel *panel, const ww_classes *classes) {
    class_brush context = {.classes = classes};
    ww_brush brush = {class_tint, &context, .land_shading = 0.5F, .coast_opacity = 0.7F};
    if (classes->scheme == WW_SCHEME_BIOME && !ww_is_overlay(panel)) {
        ww_ice_find(&context.ice, panel);
        brush.land_shading = 0.8F;
        brush.floor_shading = 0.12F;
    }
    return panel->arena.failed ? (ww_span){0} : ww_paint(panel, &brush).sea;
}

void ww_paint_changed_classes(ww_panel *panel, const ww_classes *before, const ww_classes *after) {
    const class_brush context = {.classes = after, .before = before};
    ww_paint(panel,
             &(ww_brush){class_tint, &context, .land_shading = 0.25F, .coast_opacity = 0.55F});
}

void ww_legend_add_classes(ww_legend *legend, const ww_classes *classes) {
    for (int number = 1; number < WW_KOPPEN_COUNT; number++) {
        if (!classes->shown[number]) {
            continue;
        }
        const ww_colour colour = class_colour(classes, number);
        if (classes->scheme == WW_SCHEME_BIOME) {
            ww_legend_add_key(legend, WW_SWATCH, colour, NULL, ww_biome_name((ww_biome)number));
        } else {
            ww_legend_add_key(legend, WW_SWATCH, colour, ww_koppen_code((ww_koppen)number),
                              ww_koppen_description((ww_koppen)number));
        }
    }
}

static void draw_scheme(ww_panel *panel, ww_legend *legend, ww_scheme scheme) {
    ww_classes classes;
    if (!ww_classes_find(&classes, &panel->arena, panel, scheme, WW_WIND_DEFLECTED)) {
        return;
    }
    const ww_span sea = ww_paint_classes(panel, &classes);
    ww_legend_add_classes(legend, &classes);
    if (scheme == WW_SCHEME_BIOME) {
        ww_legend_add_sea(legend, panel, sea);
    }
}

void ww_draw_biomes(ww_panel *panel, ww_legend *legend) {
    draw_scheme(panel, legend, WW_SCHEME_BIOME);
}

void ww_draw_koppen(ww_panel *panel, ww_legend *legend) {
    draw_scheme(panel, legend, WW_SCHEME_KOPPEN);
}
