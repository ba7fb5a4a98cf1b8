// Brushes a range across a plain, finds the rain on each side, and draws the biomes into memory.
//
//     cc brush_range.c -o brush_range $(pkg-config --cflags --libs windwright)
//     ./brush_range >biomes.ppm
#include <stdio.h>
#include <windwright.h>

enum {
    WIDTH_PX = 900,
    HEIGHT_PX = 600,
};

static uint32_t argb[WIDTH_PX * HEIGHT_PX];

// With no path, "generate" gives its land to the world. This is a low island in the westerlies.
static ww_status give_plain(ww_world *world, ww_error *error) {
    static const char *const options[][2] = {{"lat", "36,52"},
                                             {"lon", "-16,16"},
                                             {"peak", "400"},
                                             {"land-share", "55%"},
                                             {"width", "600"}};
    ww_status status = WW_OK;
    for (int i = 0; i < 5 && status == WW_OK; i++) {
        status = ww_world_set(world, options[i][0], options[i][1], error);
    }
    const ww_request request = {.product = "generate"};
    return status == WW_OK ? ww_world_make(world, &request, NULL, error) : status;
}

// A stroke runs from each dab to the next, and is one step for ww_world_undo().
static ww_status brush_range(ww_world *world, ww_error *error) {
    static const ww_lat_lon crest[] = {{48, -3}, {44, -5}, {40, -3}};
    ww_status status = WW_OK;
    for (int i = 0; i < 3 && status == WW_OK; i++) {
        const ww_dab dab = {WW_TOOL_RAISE, crest[i], .radius_km = 180, .strength = 0.6};
        status = ww_world_brush(world, &dab, error);
    }
    ww_world_end_edit(world);
    return status;
}

static ww_status draw(ww_world *world, ww_error *error) {
    const ww_view view = ww_world_whole_view(world, WIDTH_PX, HEIGHT_PX);
    const ww_pixels pixels = {argb, WIDTH_PX, HEIGHT_PX, .stride = WIDTH_PX};
    return ww_world_draw(world, &view, &pixels, NULL, error);
}

static void tell_rain(const ww_world *world, const char *side, double lon_deg) {
    ww_place place;
    if (ww_world_sample(world, 44, lon_deg, &place, NULL) == WW_OK) {
        double rain_mm = 0;
        for (int month = 0; month < WW_MONTHS; month++) {
            rain_mm += place.rain_mm[month];
        }
        (void)fprintf(stderr, "%s: %.0f mm, %s\n", side, rain_mm, place.biome);
    }
}

int main(void) {
    ww_error error = {WW_NO_MEMORY, "out of memory"};
    ww_world *world = ww_world_create();
    const bool done = world && give_plain(world, &error) == WW_OK &&
                      brush_range(world, &error) == WW_OK &&
                      ww_world_compute(world, &error) == WW_OK && draw(world, &error) == WW_OK;
    if (done) {
        tell_rain(world, "West", -7);
        tell_rain(world, "East", -1);
        printf("P6 %d %d 255\n", WIDTH_PX, HEIGHT_PX);
        for (int i = 0; i < WIDTH_PX * HEIGHT_PX; i++) {
            printf("%c%c%c", argb[i] >> 16 & 255, argb[i] >> 8 & 255, argb[i] & 255);
        }
    } else {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    ww_world_destroy(world);
    return done ? 0 : 1;
}
