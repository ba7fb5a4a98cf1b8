#include "import/coast/coast.h"

static void add_hints(ww_coast *coast, const double *points_px, bool is_land) {
    const ww_artwork *artwork = coast->artwork;
    for (int i = 0; i < 2 * WW_MOST_SEA_POINTS && !isnan(points_px[i]); i += 2) {
        coast->hints[coast->hint_count++] = (ww_hint){
            (int)ww_clamp_double(points_px[i] - artwork->left_px, 0, coast->land.width - 1),
            (int)ww_clamp_double(points_px[i + 1] - artwork->top_px, 0, coast->land.height - 1),
            is_land};
    }
}

// Where the picture shows nothing that a point could mean, it gets a small disc of its own.
static void obey_hints(const ww_coast *coast) {
    const int widest_px = 1 + (int)(ww_grid_side(&coast->land) / 300);
    for (int radius = widest_px; radius >= 0; radius -= widest_px) {
        for (const ww_hint *hint = coast->hints; hint < coast->hints + coast->hint_count; hint++) {
            const bool obeyed = ww_is_obeyed(coast, hint);
            for (int y = -radius; !obeyed && y <= radius; y++) {
                const int half = (int)sqrt(radius * radius - y * y);
                for (int x = -half; x <= half; x++) {
                    coast->land.classes[ww_grid_index(&coast->land, hint->x + x, hint->y + y)] =
                        hint->is_land;
                }
            }
        }
    }
}

static ww_status read_coast(ww_coast *coast) {
    bool read = false;
    WW_TRY(ww_read_inked_coast(coast, &read));
    if (!read) {
        ww_arena_free(&coast->arena);
        WW_TRY(ww_read_outline(coast, &read));
    }
    if (!read) {
        WW_TRY(ww_read_painted_coast(coast));
    }
    obey_hints(coast);
    return WW_OK;
}

ww_status ww_find_coast(const ww_artwork *artwork, uint8_t *land, ww_error *error) {
    const ww_painting *picture = &artwork->picture;
    ww_coast coast = {artwork,
                      picture,
                      artwork->import->params,
                      artwork->import->notes,
                      .land = {.width = picture->width, .height = picture->height},
                      .error = error};
    coast.land.classes = land;
    add_hints(&coast, coast.params->sea_at_px, false);
    add_hints(&coast, coast.params->land_at_px, true);
    const ww_status status = read_coast(&coast);
    ww_arena_free(&coast.arena);
    return status;
}
