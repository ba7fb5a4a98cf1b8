// An image's samples are read as brightness. If its thumbnail then shows that it was painted in
// some other way, they are read again.
#include <stdlib.h>
#include <string.h>

#include "import/picture.h"

enum {
    THUMBNAIL_SIDE_PX = 256,
    LEAST_PIXELS = 256, // fewer tell nothing
    LEAST_CONTRAST = 32,
    PAPER_LEVELS = 8,
    LOSSY_LEVELS = 20,
    LEAST_BLUENESS = 24,
    EDGE_REACH_PX = 2,
    SHADE_BITS = 4,
    SHADES = 1 << 3 * SHADE_BITS,
    WHITE = 0xffffff,
};

static const double least_sea_share = 0.1;
static const double trace_share = 0.01;

typedef enum sea_kind {
    SEA_BLACK,    // as in any heightmap
    SEA_OUTLINE,  // one of only two colours
    SEA_COLOUR,   // round land that is higher where it is lighter
    SEA_INVERTED, // white, round land that is higher where it is darker
} sea_kind;

typedef struct sea_guess {
    sea_kind kind;
    uint32_t sea_rgb, land_rgb;
    bool doubtful; // of which colour is the sea
    bool clean;    // an outline that is one grey on black already
} sea_guess;

static int thumbnail_pixels(const ww_picture *picture) {
    return picture->thumbnail_width * picture->thumbnail_height;
}

static bool is_opaque(uint32_t colour) {
    return colour >> WW_ALPHA_SHIFT >= WW_HALF_OPAQUE;
}

static bool is_near(uint32_t colour, uint32_t rgb, int levels) {
    return is_opaque(colour) && ww_colours_within(colour & WW_RGB_BITS, rgb, levels);
}

// The one channel that varies, or else brightness. `*silhouette` says that the picture is one
// colour on a transparent ground.
static ww_channel guess_channel(const ww_picture *picture, bool *silhouette) {
    int lowest[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    int highest[3] = {0};
    int solid = 0;
    int clear = 0;
    for (int i = 0; i < thumbnail_pixels(picture); i++) {
        const uint32_t colour = picture->thumbnail[i];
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
    const int partial = thumbnail_pixels(picture) - solid - clear;
    const bool telling = thumbnail_pixels(picture) >= LEAST_PIXELS;
    // The thumbnail has 8 bits, in which a dim picture of 16 looks all one colour.
    const bool one_colour = telling && varying == 0 && (picture->white == UINT8_MAX || partial > 0);
    *silhouette = one_colour && clear > 0 && solid > 0 && solid >= partial;
    if (one_colour && (*silhouette || (partial > solid && clear > 0))) {
        return WW_CHANNEL_ALPHA;
    }
    return telling && varying == 1 ? found : WW_CHANNEL_BRIGHTNESS;
}

// Whether much of it is neither grey nor near `but_rgb`, which may be WW_NOT_GIVEN.
static bool is_in_colour(const ww_picture *picture, int but_rgb) {
    int coloured = 0;
    for (int i = 0; i < thumbnail_pixels(picture); i++) {
        const uint32_t colour = picture->thumbnail[i];
        const ww_rgb_levels parts = ww_levels_of(colour & WW_RGB_BITS);
        const float most = ww_max((float)parts.red, ww_max((float)parts.green, (float)parts.blue));
        const float least = ww_min((float)parts.red, ww_min((float)parts.green, (float)parts.blue));
        coloured += is_opaque(colour) && most - least > 0.2F * most + PAPER_LEVELS &&
                    (but_rgb < 0 || !is_near(colour, (uint32_t)but_rgb, 2 * LEAST_CONTRAST));
    }
    return coloured > (but_rgb < 0 ? 1 : 3) * trace_share * thumbnail_pixels(picture);
}

struct shade {
    int pixels, lead, rgb;
};

static int shade_of(uint32_t rgb) {
    const ww_rgb_levels parts = ww_levels_of(rgb);
    const int dropped = 8 - SHADE_BITS;
    return ((parts.red >> dropped) << SHADE_BITS | parts.green >> dropped) << SHADE_BITS |
           parts.blue >> dropped;
}

// The leading colour of the commonest shade, apart from those near `but_rgb`; -1 if there is none.
static int commonest_colour(const ww_picture *picture, int but_rgb, struct shade *shades) {
    memset(shades, 0, SHADES * sizeof *shades);
    const struct shade *best = NULL;
    for (int i = 0; i < thumbnail_pixels(picture); i++) {
        const uint32_t colour = picture->thumbnail[i];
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
    const int width = picture->thumbnail_width;
    const int height = picture->thumbnail_height;
    double near = 0;
    double upright = 0;
    double level = 0;
    for (int i = 0; i < thumbnail_pixels(picture); i++) {
        if (is_near(picture->thumbnail[i], rgb, levels)) {
            near++;
            upright += (i % width == 0) + (i % width == width - 1);
            level += (i < width) + (i / width == height - 1);
        }
    }
    return (spread){near / thumbnail_pixels(picture), (upright / height + level / width) / 4,
                    upright / height / 2};
}

typedef struct range {
    float darkest, own, brightest;
} range;

static range range_round(const ww_picture *picture, int index, int reach_px) {
    const int column = index % picture->thumbnail_width * picture->stride;
    const int row = index / picture->thumbnail_width * picture->stride;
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
    for (int i = 0; i < thumbnail_pixels(picture); i++) {
        const uint32_t colour = picture->thumbnail[i];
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
    for (int i = 0; i < thumbnail_pixels(picture); i++) {
        const range round = range_round(picture, i, reach_px);
        inked += round.own < paper;
        solid += round.own < paper && round.brightest < paper;
    }
    return solid < least_sea_share * inked;
}

static int blueness(uint32_t rgb) {
    const ww_rgb_levels parts = ww_levels_of(rgb);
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

static sea_guess choose_side(const ww_picture *picture, const ww_import_params *params,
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
        return (sea_guess){.kind = SEA_BLACK};
    } else {
        // A mid grey round black is a heightmap's land round a lake.
        const bool is_paper = dark != 0 || ww_brightness_of(picture, light) > 0.8F * picture->white;
        light_is_sea = is_paper && surrounds(picture, params, of_light, 0.9);
        doubtful = is_paper && !light_is_sea && of_light.border > 0.5;
    }
    return (sea_guess){SEA_OUTLINE, light_is_sea ? light : dark, light_is_sea ? dark : light,
                       .doubtful = doubtful};
}

// Land is low by the shore, so the shore's greys say which way is up.
static bool shore_is_light(const ww_picture *picture, float sea_sample) {
    const float least_land =
        sea_sample - (picture->lossy ? PAPER_LEVELS : 0) * picture->white / UINT8_MAX;
    double sums[2] = {0};
    double counts[2] = {0};
    for (int i = 0; i < thumbnail_pixels(picture); i++) {
        const range round = range_round(picture, i, EDGE_REACH_PX + 1);
        if (round.own < least_land) {
            const bool on_shore = round.brightest >= least_land;
            sums[on_shore] += round.darkest;
            counts[on_shore]++;
        }
    }
    return counts[1] > 0 && sums[1] * counts[0] > sums[0] * counts[1];
}

static sea_guess guess_filled_sea(const ww_picture *picture, const ww_import_params *params,
                                  uint32_t rgb) {
    const int levels = picture->lossy ? LOSSY_LEVELS : 0;
    const spread own = spread_of(picture, rgb, levels);
    const bool has_black_sea = spread_of(picture, 0, levels).border >= least_sea_share;
    if (own.area < least_sea_share || own.area > 1 - trace_share / 10 || has_black_sea) {
        return (sea_guess){.kind = SEA_BLACK};
    }
    if (ww_colours_within(rgb, WHITE, PAPER_LEVELS) && surrounds(picture, params, own, 0.4) &&
        !is_inked(picture, rgb)) {
        const bool inverted = shore_is_light(picture, ww_brightness_of(picture, rgb));
        return (sea_guess){inverted ? SEA_INVERTED : SEA_COLOUR, .sea_rgb = rgb};
    }
    const bool is_blue = blueness(rgb) >= LEAST_BLUENESS;
    return (sea_guess){is_blue ? SEA_COLOUR : SEA_BLACK, .sea_rgb = rgb};
}

// By the options `sea-colour` and `invert` alone.
static sea_guess sea_as_told(const ww_import_params *params) {
    const int rgb = params->sea_colour;
    const bool sinks = rgb > 0 || (rgb == 0 && params->invert);
    return (sea_guess){sinks ? SEA_COLOUR : SEA_BLACK, .sea_rgb = (uint32_t)rgb};
}

// By those and the picture. The samples must be the picture's brightness.
static sea_guess guess_sea(const ww_picture *picture, const ww_import_params *params,
                           struct shade *shades) {
    const sea_guess as_told = sea_as_told(params);
    const bool is_told = params->sea_colour != WW_NOT_GIVEN || params->invert;
    const int first = commonest_colour(picture, -1, shades);
    const bool has_clear_sea =
        border_is_on_map(params) && spread_of(picture, 0, 2 * UINT8_MAX).area < 1 - least_sea_share;
    if (first < 0 || thumbnail_pixels(picture) < LEAST_PIXELS || has_clear_sea) {
        return as_told;
    }
    const int second = commonest_colour(picture, first, shades);
    if (second >= 0) {
        const bool first_is_dark = ww_brightness_of(picture, (uint32_t)first) <
                                   ww_brightness_of(picture, (uint32_t)second);
        const uint32_t dark = (uint32_t)(first_is_dark ? first : second);
        const uint32_t light = (uint32_t)(first_is_dark ? second : first);
        bool clean = false;
        if (has_only(picture, dark, light, &clean)) {
            sea_guess outline = choose_side(picture, params, dark, light);
            outline.clean = clean && outline.sea_rgb == dark;
            return outline;
        }
    }
    return is_told ? as_told : guess_filled_sea(picture, params, (uint32_t)first);
}

typedef struct reading {
    const ww_import *import;
    ww_decoded_image *image;
    ww_arena scratch;
    const ww_import_params *params;
    ww_notes *notes;
    const char *noun;
    ww_picture picture;
    bool is_image; // and so may be a painting; else it holds measurements
} reading;

static reading reading_of(const ww_import *import, ww_decoded_image *image, float *samples) {
    const bool is_deep = image->type == WW_RAW_UINT16 && !image->palette;
    ww_picture picture = {image->width, image->height, samples, is_deep ? UINT16_MAX : UINT8_MAX,
                          .lossy = image->lossy};
    picture.stride = 1 + (int)(sqrt((double)ww_picture_pixels(&picture)) / THUMBNAIL_SIDE_PX);
    picture.thumbnail_width = 1 + (picture.width - 1) / picture.stride;
    picture.thumbnail_height = 1 + (picture.height - 1) / picture.stride;
    return (reading){
        import,        image,        {0},     import->params,
        import->notes, import->noun, picture, !image->is_placed && image->type <= WW_RAW_UINT16};
}

static ww_status read_channel(reading *work, ww_channel channel, ww_error *error) {
    return ww_read_picture(work->image, channel, &work->picture, &work->scratch,
                           work->import->progress, error);
}

// The image is not read again after this.
static ww_status read_with_colours(reading *work, ww_channel channel, ww_error *error) {
    work->picture.colours = WW_NEW(&work->scratch, uint32_t, ww_picture_pixels(&work->picture));
    const ww_status status = work->picture.colours ? read_channel(work, channel, error)
                                                   : ww_refuse_too_large(work->import->name, error);
    ww_arena_free(&work->image->arena);
    return status;
}

static ww_status read_by_key(reading *work, ww_error *error) {
    const ww_import_params *params = work->params;
    const char *rival = params->invert                         ? "invert"
                        : params->sea_colour != WW_NOT_GIVEN   ? "sea-colour"
                        : (int)params->channel != WW_NOT_GIVEN ? "channel"
                        : !isnan(params->sea_at_px[0])         ? "sea-at"
                                                               : NULL;
    if (rival) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{height-key} and --%s both say what the colours mean; give one of them",
                       rival);
    }

    WW_TRY(read_with_colours(work, WW_CHANNEL_BRIGHTNESS, error));

    return ww_apply_height_key(&work->picture, work->import->key, &work->scratch, work->notes)
               ? WW_OK
               : ww_refuse_too_large(work->import->name, error);
}

static void invert(ww_picture *picture, float lowest_ground) {
    for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel++) {
        picture->samples[pixel] = lowest_ground - picture->samples[pixel];
    }
}

// Measurements have no white, so their highest stands for it.
static float white_of(const reading *work) {
    if (work->is_image) {
        return work->picture.white;
    }
    float highest = -INFINITY;
    for (size_t pixel = 0; pixel < ww_picture_pixels(&work->picture); pixel++) {
        const float sample = work->picture.samples[pixel];
        highest = isfinite(sample) ? ww_max(sample, highest) : highest;
    }
    return highest;
}

static ww_status read_outline(reading *work, sea_guess sea, ww_error *error) {
    if (work->params->sea_colour == WW_NOT_GIVEN && (sea.doubtful || !sea.clean)) {
        (sea.doubtful ? ww_warn : ww_remark)(
            work->notes,
            "the %s has two colours, and #%06x is taken for the sea; if it is the land, give "
            "{sea-colour} %06x",
            work->noun, (unsigned)sea.sea_rgb, (unsigned)sea.land_rgb);
    }
    if (!sea.clean) {
        WW_TRY(read_with_colours(work, WW_CHANNEL_BRIGHTNESS, error));
        ww_cut_outline(&work->picture, sea.sea_rgb, sea.land_rgb);
    }
    return WW_OK;
}

static float sample_of(const ww_picture *picture, uint32_t rgb, ww_channel channel) {
    const bool is_one = channel >= WW_CHANNEL_RED && channel <= WW_CHANNEL_BLUE;
    const uint32_t grey = 0x010101;
    return ww_brightness_of(
        picture, is_one ? grey * (rgb >> 8 * (WW_CHANNEL_BLUE - channel) & UINT8_MAX) : rgb);
}

static ww_status read_round_sea_colour(reading *work, uint32_t rgb, ww_channel channel,
                                       ww_error *error) {
    ww_picture *picture = &work->picture;
    WW_TRY(read_with_colours(work, channel, error));
    float sea_sample = sample_of(picture, rgb, channel);
    if (work->params->invert) {
        const float white = white_of(work);
        invert(picture, white);
        sea_sample = white - sea_sample;
    }
    if (work->params->sea_colour == WW_NOT_GIVEN) {
        ww_remark(work->notes,
                  "#%06x is taken for the %s's sea and made black, and lighter land for higher; "
                  "change that with {sea-colour} or {invert}",
                  (unsigned)rgb, work->noun);
    }
    return ww_sink_colour(picture, rgb, sea_sample, &work->scratch)
               ? WW_OK
               : ww_refuse_too_large(work->import->name, error);
}

static ww_status clear_speckle(reading *work, ww_error *error) {
    size_t cleared = 0;
    ww_arena_free(&work->image->arena);
    if (!ww_clear_speckle(&work->picture, &work->scratch, &cleared)) {
        return ww_refuse_too_large(work->import->name, error);
    }
    if (cleared > 0) {
        ww_remark(work->notes,
                  "%zu faint pixels that compression left in the %s's sea are read as sea; "
                  "{sea-level} 0 keeps them",
                  cleared, work->noun);
    }
    return WW_OK;
}

// The samples hold brightness, and are read again if one channel alone varies.
static ww_status find_channel(reading *work, ww_channel *channel, ww_error *error) {
    static const char *const names[] = {"brightness", "red", "green", "blue", "alpha"};
    ww_picture *picture = &work->picture;
    bool silhouette = false;
    *channel = guess_channel(picture, &silhouette);
    if (silhouette) {
        for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel++) {
            picture->samples[pixel] = isnan(picture->samples[pixel]) ? NAN : picture->white;
        }
    }
    if (silhouette || *channel == WW_CHANNEL_BRIGHTNESS) {
        return WW_OK;
    }
    ww_remark(work->notes,
              "only the %s's %s varies, and is read as height; change that with {channel}",
              work->noun, names[*channel]);
    return read_channel(work, *channel, error);
}

static void warn_of_colours(const reading *work, sea_guess sea) {
    if (is_in_colour(&work->picture, sea.kind == SEA_COLOUR ? (int)sea.sea_rgb : WW_NOT_GIVEN)) {
        ww_warn(work->notes,
                "the %s is in colour, and its brightness is read as height; if its "
                "colours stand for heights, list them in a {height-key}; else choose a {channel}",
                work->noun);
    }
}

static ww_status interpret(reading *work, ww_channel channel, ww_error *error) {
    const ww_import_params *params = work->params;
    const bool has_level = !isnan(params->terrain.sea_level) || !isnan(params->terrain.land_share);
    const bool has_colour = params->sea_colour != WW_NOT_GIVEN;
    const bool guesses = work->is_image && isnan(params->sea_at_px[0]);
    const bool guesses_channel = guesses && (int)params->channel == WW_NOT_GIVEN;
    sea_guess sea = sea_as_told(params);
    if (guesses && (has_colour || !has_level) && channel == WW_CHANNEL_BRIGHTNESS) {
        struct shade *shades = WW_NEW(&work->scratch, struct shade, SHADES);
        if (!shades) {
            return ww_fail_memory(error);
        }
        sea = guess_sea(&work->picture, params, shades);
    }
    if (sea.kind == SEA_OUTLINE) {
        return read_outline(work, sea, error);
    }
    if (guesses_channel) {
        WW_TRY(find_channel(work, &channel, error));
        sea = channel == WW_CHANNEL_BRIGHTNESS ? sea : sea_as_told(params);
    }
    if (guesses_channel && channel == WW_CHANNEL_BRIGHTNESS) {
        warn_of_colours(work, sea);
    }
    if (sea.kind == SEA_COLOUR && isnan(params->sea_at_px[0])) {
        return read_round_sea_colour(work, sea.sea_rgb, channel, error);
    }
    if (sea.kind == SEA_INVERTED) {
        ww_remark(work->notes,
                  "the %s's sea is white and its shores are light, so it is read as with {invert}; "
                  "if dark is low, give {sea-colour} white",
                  work->noun);
        invert(&work->picture, ww_brightness_of(&work->picture, sea.sea_rgb));
    } else if (params->invert) {
        invert(&work->picture, white_of(work));
    }
    return guesses && !has_level && work->picture.lossy ? clear_speckle(work, error) : WW_OK;
}

static ww_status read_heights(reading *work, ww_error *error) {
    work->picture.thumbnail = WW_NEW(&work->scratch, uint32_t, thumbnail_pixels(&work->picture));
    if (!work->picture.thumbnail) {
        return ww_fail_memory(error);
    }
    if (work->import->key) {
        return read_by_key(work, error);
    }
    const ww_channel channel =
        (int)work->params->channel == WW_NOT_GIVEN ? WW_CHANNEL_BRIGHTNESS : work->params->channel;
    WW_TRY(read_channel(work, channel, error));
    return interpret(work, channel, error);
}

ww_status ww_import_heights(const ww_import *import, ww_decoded_image *image, float *samples,
                            ww_error *error) {
    reading work = reading_of(import, image, samples);
    const ww_status status = read_heights(&work, error);
    ww_arena_free(&work.scratch);
    ww_arena_free(&image->arena);
    return status;
}
