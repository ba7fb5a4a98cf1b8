#include "render/styles/parchment/waters.h"

#include "render/projection/lines.h"
#include "render/styles/parchment/pen.h"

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
                                 0.5 * ww_mottle(coast->seed, coast->points[index], 16, 1));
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
        if (ww_mottle(seed, at, 22, 1) < pen->ripple->breaking) {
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
        ww_dip(cr, WW_WATER_INK, ripples[index].opacity);
        cairo_set_line_width(cr, ripples[index].width_pt);
        ww_trace_contours(&contours, ripples[index].offshore_pt, ink_ripple,
                          &(inker){cr, country, &ripples[index]});
    }
    contours.grid = &country->shore;
    ww_dip(cr, WW_SEPIA, 1);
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

void ww_ink_waves(cairo_t *cr, const ww_country *country, ww_point clear_of, double clear_pt) {
    const double gap_pt = 62;
    const double wave_pt = 26;
    const ww_frame *frame = &country->frame;
    for (int row = 0; row * gap_pt < frame->height_pt; row++) {
        for (int column = 0; column * gap_pt < frame->width_pt; column++) {
            ww_dice dice = ww_dice_at(country->seed + 4, column, row);
            const double x = (column + ww_roll(&dice, 0.15, 0.85)) * gap_pt;
            const ww_point at = {x, (row + ww_roll(&dice, 0.15, 0.85)) * gap_pt};
            if (ww_roll(&dice, 0, 1) < 0.2 + 0.5 * ww_mottle(country->seed + 5, at, 190, 1) &&
                ww_country_read(country, &country->offshore_pt, at) > 2 * wave_pt &&
                ww_country_read(country, &country->sea_ice, at) < 0.4 &&
                ww_point_distance(clear_of, at) > clear_pt + wave_pt &&
                ww_frame_holds(frame, at, wave_pt)) {
                add_wave(cr, at, 3);
                add_wave(cr, (ww_point){at.x + ww_roll(&dice, -9, 9), at.y + 7}, 2);
            }
        }
    }
    ww_fill_rgb(cr, WW_WATER_INK, 0.65F);
}

static void add_floe(cairo_t *cr, ww_point centre, double radius_pt, ww_dice dice) {
    const double flattening = 0.55;
    const int corners = (int)ww_roll(&dice, 5, 8);
    cairo_new_sub_path(cr);
    for (int corner = 0; corner < corners; corner++) {
        const double turn = 2 * WW_PI * (corner + ww_roll(&dice, 0, 0.7)) / corners;
        const double reach_pt = radius_pt * ww_roll(&dice, 0.7, 1);
        cairo_line_to(cr, centre.x + reach_pt * cos(turn),
                      centre.y + flattening * reach_pt * sin(turn));
    }
    cairo_close_path(cr);
}

static void colour_floes(cairo_t *cr) {
    ww_dip(cr, WW_SNOW, 0.6F);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, WW_WATER_INK, 0.5F, 0.7);
}

bool ww_ink_floes(cairo_t *cr, const ww_country *country) {
    const double gap_pt = 28;
    const double berth_pt = 12;
    bool any = false;
    for (int row = 0; row * gap_pt / 2 < country->frame.height_pt; row++) {
        for (int column = 0; column * gap_pt < country->frame.width_pt; column++) {
            ww_dice dice = ww_dice_at(country->seed + 6, column, row);
            const double x = (column + 0.5 * (row % 2) + ww_roll(&dice, -0.2, 0.2)) * gap_pt;
            const ww_point at = {x, (row + ww_roll(&dice, -0.2, 0.2)) * gap_pt / 2};
            const float packing =
                ww_smoothstep(0.45F, 1, ww_country_read(country, &country->sea_ice, at)) *
                (0.55F + 0.6F * ww_mottle(country->seed + 6, at, 80, 2));
            const double radius_pt = (4 + 11 * fmin(packing, 0.9)) * ww_roll(&dice, 0.5, 1.1);
            if (ww_roll(&dice, 0, 0.8) < packing && ww_frame_has_place(&country->frame, at) &&
                ww_country_read(country, &country->offshore_pt, at) > radius_pt + berth_pt) {
                add_floe(cr, at, radius_pt, dice);
                any = true;
            }
        }
        colour_floes(cr);
    }
    return any;
}

static void draw_floe_key(cairo_t *cr, ww_box box, int what, ww_colour sea) {
    cairo_rectangle(cr, box.left, box.top + 2, box.width, box.height - 4);
    ww_use_colour(cr, sea);
    cairo_fill(cr);
    for (int floe = 0; floe < what; floe++) {
        const ww_point at = {box.left + box.width * (floe + 1) / (what + 1),
                             box.top + box.height * (floe % 2 ? 0.68 : 0.35)};
        add_floe(cr, at, box.width / (what + 1), ww_dice_at(1, floe, 0));
    }
    colour_floes(cr);
}

void ww_legend_add_floes(ww_legend *legend) {
    const int floes = 3;
    ww_legend_add_drawn(legend, draw_floe_key, floes, ww_with_alpha(ww_rgb(WW_SHALLOWS), 0.6F),
                        "Pack ice");
}
