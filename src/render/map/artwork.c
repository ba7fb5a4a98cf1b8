#include "render/map/artwork.h"

#include "render/ink/palette.h"
#include "render/panel/paint.h"

enum {
    MOST_TAPS = 12
};

typedef struct easel {
    const ww_painting *artwork;
    ww_bounds bounds;
    ww_colour paper;
    int taps;      // each way, so that fine artwork does not sparkle on a small picture
    double tap_px; // between them, on the artwork
} easel;

static ww_colour pixel_on_paper(const easel *art, size_t pixel) {
    const unsigned char *rgba = art->artwork->rgba + 4 * pixel;
    const float unit = 1.0F / 255;
    const ww_colour own = {unit * (float)rgba[0], unit * (float)rgba[1], unit * (float)rgba[2], 1};
    return rgba[3] == 255 ? own : ww_blend(art->paper, own, unit * (float)rgba[3]);
}

static ww_colour colour_between(const easel *art, double x, double y) {
    const size_t width = (size_t)art->artwork->width;
    const ww_linear_taps across = ww_linear_taps_at(x, art->artwork->width, false, 0);
    const ww_linear_taps down = ww_linear_taps_at(y, art->artwork->height, false, 0);
    const size_t rows[2] = {down.before * width, down.after * width};
    ww_colour lines[2];
    for (int i = 0; i < 2; i++) {
        lines[i] = ww_blend(pixel_on_paper(art, rows[i] + across.before),
                            pixel_on_paper(art, rows[i] + across.after), (float)across.share);
    }
    return ww_blend(lines[0], lines[1], (float)down.share);
}

static ww_colour colour_at(const easel *art, ww_lat_lon place) {
    const double first_px = -art->tap_px * (art->taps - 1) / 2;
    const double x = first_px + art->artwork->width * ww_share_east(art->bounds, place.lon_deg);
    const double y = first_px + art->artwork->height * ww_share_south(art->bounds, place.lat_deg);
    ww_colour mean = art->paper;
    for (int down = 0, count = 1; down < art->taps; down++) {
        for (int across = 0; across < art->taps; across++, count++) {
            mean = ww_blend(mean,
                            colour_between(art, x + across * art->tap_px, y + down * art->tap_px),
                            1 / (float)count);
        }
    }
    return mean;
}

static void artwork_tint(const ww_panel *panel, const void *art, const ww_spots *spots,
                         ww_tints *tints) {
    const ww_run_places places = ww_frame_run_places(&panel->frame, &spots->run);
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (spots->share[i] > 0) {
            ww_set_tint(tints, i, colour_at(art, places.of[i]));
        }
    }
}

void ww_paint_artwork(ww_panel *panel, const ww_painting *artwork) {
    const ww_frame *frame = &panel->frame;
    easel art = {artwork, panel->scene->model->terrains.map.bounds,
                 .paper = ww_rgb(ww_inks_of(panel->cr).paper)};
    const double rows_shown =
        artwork->height * ww_lat_span_deg(frame->bounds) / ww_lat_span_deg(art.bounds);
    const double rows_per_px = rows_shown / frame->height_px;
    art.taps = (int)fmax(fmin(round(rows_per_px / 1.5), MOST_TAPS), 1);
    art.tap_px = rows_per_px / art.taps;
    ww_paint(panel, &(ww_brush){artwork_tint, .context = &art});
}
