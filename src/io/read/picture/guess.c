#include "io/read/picture/guess.h"

#include <stdlib.h>

enum {
    LEAST_PIXELS = 256, // fewer tell nothing
    LEAST_CONTRAST = 32,
    PAPER_LEVELS = 8,
    LOSSY_LEVELS = 20,
    LEAST_BLUENESS = 24,
    EDGE_REACH_PX = 2,
    SHADE_BITS = 4,
    WHITE = 0xffffff,
};

static const double least_sea_share = 0.1;
static const double trace_share = 0.01;

static int glance_count(const ww_picture *picture) {
    return picture->glance_width * picture->glance_height;
}

static bool is_opaque(uint32_t colour) {
    return colour >> WW_ALPHA_SHIFT >= WW_HALF_OPAQUE;
}

static bool is_near(uint32_t colour, uint32_t rgb, int levels) {
    return is_opaque(colour) && ww_colours_within(colour & WW_RGB_BITS, rgb, levels);
}

ww_channel ww_guess_channel(const ww_picture *picture, bool *silhouette) {
    int lowest[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    int highest[3] = {0};
    int solid = 0;
    int clear = 0;
    for (int i = 0; i < glance_count(picture); i++) {
        const uint32_t colour = picture->glance[i];
        solid += colour >> WW_ALPHA_SHIFT == UINT8_MAX;
        clear += colour >> WW_ALPHA_SHIFT == 0;
        for (int channel = 0; is_opaque(colour) && channel < 3; channel++) {
            const int level = (int)(colour >> (16 - 8 * channel) & UINT8_MAX);
            lowest[channel] = level < lowest[channel] ? level : lowest[channel];
            highest[channel] = level > highest[channel] ? level : highest[channel];
        }
    }
    const int widest =
        (int)ww_max((float)(highest[0] - lowest[0]),
                    ww_max((float)(highest[1] - lowest[1]), (float)(highest[2] - lowest[2])));
    int varying = 0;
    ww_channel found = WW_CHANNEL_BRIGHTNESS;
    for (int channel = 0; channel < 3; channel++) {
        if (highest[channel] - lowest[channel] > (picture->lossy ? widest / 3 : 0)) {
            varying++;
            found = (ww_channel)(WW_CHANNEL_RED + channel);
        }
    }
    const int partial = glance_count(picture) - solid - clear;
    const bool telling = glance_count(picture) >= LEAST_PIXELS;
    // The glance has 8 bits, in which a dim picture of 16 looks all one colour.
    const bool one_colour = telling && varying == 0 && (picture->white == UINT8_MAX || partial > 0);
    *silhouette = one_colour && clear > 0 && solid > 0 && solid >= partial;
    if (one_colour && (*silhouette || (partial > solid && clear > 0))) {
        return WW_CHANNEL_ALPHA;
    }
    return telling && varying == 1 ? found : WW_CHANNEL_BRIGHTNESS;
}

bool ww_is_in_colour(const ww_picture *picture, int but_rgb) {
    int coloured = 0;
    for (int i = 0; i < glance_count(picture); i++) {
        const uint32_t colour = picture->glance[i];
        const ww_pigment parts = ww_pigment_of(colour & WW_RGB_BITS);
        const float most = ww_max((float)parts.red, ww_max((float)parts.green, (float)parts.blue));
        const float least = ww_min((float)parts.red, ww_min((float)parts.green, (float)parts.blue));
        coloured += is_opaque(colour) && most - least > 0.2F * most + PAPER_LEVELS &&
                    (but_rgb < 0 || !is_near(colour, (uint32_t)but_rgb, 2 * LEAST_CONTRAST));
    }
    return coloured > (but_rgb < 0 ? 1 : 3) * trace_share * glance_count(picture);
}

static int shade_of(uint32_t rgb) {
    const ww_pigment parts = ww_pigment_of(rgb);
    const int dropped = 8 - SHADE_BITS;
    return ((parts.red >> dropped) << SHADE_BITS | parts.green >> dropped) << SHADE_BITS |
           parts.blue >> dropped;
}

// The leading colour of the commonest shade, apart from those near `but_rgb`; -1 if there is none.
static int commonest_colour(const ww_picture *picture, int but_rgb) {
    struct shade {
        int pixels, lead, rgb;
    } shades[1 << 3 * SHADE_BITS] = {0};
    const struct shade *best = NULL;
    for (int i = 0; i < glance_count(picture); i++) {
        const uint32_t colour = picture->glance[i];
        if (is_opaque(colour) &&
            (but_rgb < 0 || !is_near(colour, (uint32_t)but_rgb, LEAST_CONTRAST))) {
            const int rgb = (int)(colour & WW_RGB_BITS);
            struct shade *own = &shades[shade_of((uint32_t)rgb)];
            own->rgb = own->lead == 0 ? rgb : own->rgb;
            own->lead += own->rgb == rgb ? 1 : -1;
            own->pixels++;
            best = !best || own->pixels > best->pixels ? own : best;
        }
    }
    return best ? best->rgb : -1;
}

// Where a colour lies, as shares of the picture and of its sides.
typedef struct spread {
    double area, border, west_and_east;
} spread;

static spread spread_of(const ww_picture *picture, uint32_t rgb, int levels) {
    const int width = picture->glance_width;
    const int height = picture->glance_height;
    double near = 0;
    double upright = 0;
    double level = 0;
    for (int i = 0; i < glance_count(picture); i++) {
        if (is_near(picture->glance[i], rgb, levels)) {
            near++;
            upright += (i % width == 0) + (i % width == width - 1);
            level += (i < width) + (i / width == height - 1);
        }
    }
    return (spread){near / glance_count(picture), (upright / height + level / width) / 4,
                    upright / height / 2};
}

typedef struct range {
    float darkest, own, brightest;
} range;

static range range_round(const ww_picture *picture, int glanced, int reach_px) {
    const int column = glanced % picture->glance_width * picture->stride;
    const int row = glanced / picture->glance_width * picture->stride;
    range found = {INFINITY, picture->samples[ww_picture_pixel(picture, column, row)], -INFINITY};
    for (int y = row - reach_px; y <= row + reach_px; y += reach_px) {
        for (int x = column - reach_px; x <= column + reach_px; x += reach_px) {
            const float sample = picture->samples[ww_picture_pixel(picture, x, y)];
            found.darkest = ww_min(sample, found.darkest);
            found.brightest = ww_max(sample, found.brightest);
        }
    }
    return found;
}

// Whether all that is neither colour lies on an edge between them. Round a black sea any other
// grey may be a height, so none is overlooked.
static bool has_only(const ww_picture *picture, uint32_t dark, uint32_t light, bool *clean) {
    const bool strict = dark == 0 && !picture->lossy;
    const int levels = strict ? 0 : picture->lossy ? LOSSY_LEVELS : PAPER_LEVELS;
    const float top = ww_brightness_of(picture, light);
    const float contrast = top - ww_brightness_of(picture, dark);
    int pure[2] = {0};
    int edges = 0;
    int strays = 0;
    for (int i = 0; i < glance_count(picture); i++) {
        const uint32_t colour = picture->glance[i];
        if (is_near(colour, dark, levels) || is_near(colour, light, levels)) {
            pure[is_near(colour, light, levels)]++;
        } else if (is_opaque(colour)) {
            const range round = range_round(picture, i, EDGE_REACH_PX);
            const bool on_edge =
                round.brightest - round.darkest >= contrast / 2 && !(strict && round.own > top);
            edges += on_edge;
            strays += !on_edge;
        }
    }
    const int fewer = pure[0] < pure[1] ? pure[0] : pure[1];
    *clean = strict && edges == 0;
    return fewer >= edges && strays <= (strict ? 0 : 3 * trace_share * fewer);
}

// Whether it is drawn in lines, which have paper close by nearly everywhere.
static bool is_inked(const ww_picture *picture, uint32_t paper_rgb) {
    const int reach_px = EDGE_REACH_PX + picture->width / 400;
    const float paper =
        ww_brightness_of(picture, paper_rgb) - LOSSY_LEVELS * picture->white / UINT8_MAX;
    int inked = 0;
    int solid = 0;
    for (int i = 0; i < glance_count(picture); i++) {
        const range round = range_round(picture, i, reach_px);
        inked += round.own < paper;
        solid += round.own < paper && round.brightest < paper;
    }
    return solid < least_sea_share * inked;
}

static int blueness(uint32_t rgb) {
    const ww_pigment parts = ww_pigment_of(rgb);
    return parts.blue + LEAST_BLUENESS / 2 >= parts.green ? parts.blue - parts.red : 0;
}

// In other projections the picture's border lies off the planet.
static bool border_is_on_map(const ww_import_params *params) {
    return params->input_projection == WW_INPUT_EQUIRECTANGULAR ||
           params->input_projection == WW_INPUT_MERCATOR;
}

// A world's poles may be land, so it need only have sea where its sides meet.
static bool surrounds(const ww_picture *picture, const ww_import_params *params, spread colour,
                      double least_border) {
    const bool is_world = params->terrain.globe || abs(picture->width - 2 * picture->height) <= 2;
    return border_is_on_map(params) &&
           (colour.border >= least_border ||
            (is_world && colour.area > 0.55 && colour.west_and_east > 0.6));
}

static ww_sea_guess choose_side(const ww_picture *picture, const ww_import_params *params,
                                uint32_t dark, uint32_t light) {
    const spread of_light = spread_of(picture, light, LEAST_CONTRAST);
    bool light_is_sea = params->invert;
    bool doubtful = false;
    if (params->sea_colour != WW_NOT_GIVEN) {
        light_is_sea = ww_is_closer((uint32_t)params->sea_colour, light, dark);
    } else if (params->invert) {
        light_is_sea = true;
    } else if (blueness(light) >= LEAST_BLUENESS || blueness(dark) >= LEAST_BLUENESS) {
        light_is_sea = blueness(light) > blueness(dark);
    } else if (of_light.area > 0.5 && is_inked(picture, light)) {
        return (ww_sea_guess){.kind = WW_SEA_BLACK};
    } else {
        // A mid grey round black is a heightmap's land round a lake.
        const bool is_paper = dark != 0 || ww_brightness_of(picture, light) > 0.8F * picture->white;
        light_is_sea = is_paper && surrounds(picture, params, of_light, 0.9);
        doubtful = is_paper && !light_is_sea && of_light.border > 0.5;
    }
    return (ww_sea_guess){WW_SEA_OUTLINE, light_is_sea ? light : dark, light_is_sea ? dark : light,
                          .doubtful = doubtful};
}

// Land is low by the shore, so the shore's greys say which way is up.
static bool shore_is_light(const ww_picture *picture, float sea_sample) {
    const float least_land =
        sea_sample - (picture->lossy ? PAPER_LEVELS : 0) * picture->white / UINT8_MAX;
    double sums[2] = {0};
    double counts[2] = {0};
    for (int i = 0; i < glance_count(picture); i++) {
        const range round = range_round(picture, i, EDGE_REACH_PX + 1);
        if (round.own < least_land) {
            const bool on_shore = round.brightest >= least_land;
            sums[on_shore] += round.darkest;
            counts[on_shore]++;
        }
    }
    return counts[1] > 0 && sums[1] * counts[0] > sums[0] * counts[1];
}

static ww_sea_guess guess_filled_sea(const ww_picture *picture, const ww_import_params *params,
                                     uint32_t rgb) {
    const int levels = picture->lossy ? LOSSY_LEVELS : 0;
    const spread own = spread_of(picture, rgb, levels);
    const bool has_black_sea = spread_of(picture, 0, levels).border >= least_sea_share;
    if (own.area < least_sea_share || own.area > 1 - trace_share / 10 || has_black_sea) {
        return (ww_sea_guess){.kind = WW_SEA_BLACK};
    }
    if (ww_colours_within(rgb, WHITE, PAPER_LEVELS) && surrounds(picture, params, own, 0.4) &&
        !is_inked(picture, rgb)) {
        const bool inverted = shore_is_light(picture, ww_brightness_of(picture, rgb));
        return (ww_sea_guess){inverted ? WW_SEA_INVERTED : WW_SEA_COLOUR, .sea_rgb = rgb};
    }
    const bool is_blue = blueness(rgb) >= LEAST_BLUENESS;
    return (ww_sea_guess){is_blue ? WW_SEA_COLOUR : WW_SEA_BLACK, .sea_rgb = rgb};
}

ww_sea_guess ww_sea_as_told(const ww_import_params *params) {
    const int rgb = params->sea_colour;
    const bool sinks = rgb > 0 || (rgb == 0 && params->invert);
    return (ww_sea_guess){sinks ? WW_SEA_COLOUR : WW_SEA_BLACK, .sea_rgb = (uint32_t)rgb};
}

ww_sea_guess ww_guess_sea(const ww_picture *picture, const ww_import_params *params) {
    const ww_sea_guess as_told = ww_sea_as_told(params);
    const bool is_told = params->sea_colour != WW_NOT_GIVEN || params->invert;
    const int first = commonest_colour(picture, -1);
    const bool has_clear_sea =
        border_is_on_map(params) && spread_of(picture, 0, 2 * UINT8_MAX).area < 1 - least_sea_share;
    if (first < 0 || glance_count(picture) < LEAST_PIXELS || has_clear_sea) {
        return as_told;
    }
    const int second = commonest_colour(picture, first);
    if (second >= 0) {
        const bool first_is_dark = ww_brightness_of(picture, (uint32_t)first) <
                                   ww_brightness_of(picture, (uint32_t)second);
        const uint32_t dark = (uint32_t)(first_is_dark ? first : second);
        const uint32_t light = (uint32_t)(first_is_dark ? second : first);
        bool clean = false;
        if (has_only(picture, dark, light, &clean)) {
            ww_sea_guess outline = choose_side(picture, params, dark, light);
            outline.clean = clean && outline.sea_rgb == dark;
            return outline;
        }
    }
    return is_told ? as_told : guess_filled_sea(picture, params, (uint32_t)first);
}
