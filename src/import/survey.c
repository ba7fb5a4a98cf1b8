// What kind of picture this is. Short transects are laid over it, and each says whether it lies on
// flat colour, a slope, an edge or a line of ink. Every kind is weighed by the same few shares.
#include <stdlib.h>

#include "base/noise.h"
#include "import/picture.h"

enum {
    PROBES_ACROSS = 128,
    LEAST_PIXELS = 256, // fewer tell nothing
    REACH = 8,          // taps on each side of a probe
    NEAR = 3,           // likewise
    TAPS = 2 * REACH + 1,
};

typedef struct probe {
    int rgb;
    float tone;        // brightness, from 0 to 255
    float mean, range; // of the tone and of any channel, within NEAR
    float ink;  // how much darker than both sides it is, if its edges are sharp; below 0 if lighter
    float step; // between the two sides of that ink
    int ends[4]; // the colours at REACH
    bool on_border, on_west_or_east;
} probe;

typedef struct sample {
    const ww_decoded_image *image;
    int spacing_px;   // of the taps
    float clear_tone; // which transparent pixels stand for
    probe *probes;
    int count;
    ww_tally *tally;
} sample;

static int rgb_of(ww_shade shade) {
    return shade.opacity < WW_HALF_OPAQUE ? WW_CLEAR : (int)ww_shade_rgb(shade);
}

static float tone_of(const sample *all, ww_shade shade) {
    return shade.opacity < WW_HALF_OPAQUE ? all->clear_tone
                                          : (shade.red + shade.green + shade.blue) / 3;
}

// How far the middle lies below both sides, unless the ground slopes down to it.
static float depth_of_line(const float tones[TAPS], float sign, float *step) {
    float tops[2] = {-INFINITY, -INFINITY};
    float steepest[2] = {0, 0};
    for (int i = 0; i < 2 * REACH; i++) {
        const int side = i / REACH;
        const int outer = side ? i + 1 : i;
        const int inner = side ? i : i + 1;
        tops[side] = ww_max(tops[side], sign * tones[outer]);
        steepest[side] = ww_max(steepest[side], sign * (tones[outer] - tones[inner]));
    }
    const float own = sign * tones[REACH];
    *step = fabsf(tops[0] - tops[1]);
    const bool sharp = 2 * steepest[0] > tops[0] - own && 2 * steepest[1] > tops[1] - own;
    return sharp ? ww_min(tops[0], tops[1]) - own : 0;
}

static void lay_transect(const sample *all, int x, int y, bool upright, probe *found) {
    const ww_shade own = ww_image_shade(all->image, x, y);
    float tones[TAPS];
    for (int tap = -REACH; tap <= REACH; tap++) {
        const int away = tap * all->spacing_px;
        const ww_shade shade = ww_image_shade(
            all->image, ww_clamp_int(upright ? x : x + away, 0, all->image->width - 1),
            ww_clamp_int(upright ? y + away : y, 0, all->image->height - 1));
        tones[REACH + tap] = tone_of(all, shade);
        if (abs(tap) <= NEAR) {
            found->range = ww_max(found->range, ww_shade_difference(own, shade));
            found->mean += tones[REACH + tap] / (4 * NEAR + 2);
        } else if (abs(tap) == REACH) {
            found->ends[2 * upright + (tap > 0)] = rgb_of(shade);
        }
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        float step = 0;
        const float depth = depth_of_line(tones, (float)sign, &step);
        if (depth > fabsf(found->ink)) {
            found->ink = (float)sign * depth;
            found->step = step;
        }
    }
}

// Jittered, so that no pattern in the picture can hide between them.
static void lay_probes(sample *all) {
    const int width = all->image->width;
    const int height = all->image->height;
    const int columns = ww_clamp_int(width, 1, PROBES_ACROSS);
    const int rows = ww_clamp_int(height, 1, PROBES_ACROSS);
    all->count = columns * rows;
#pragma omp parallel for
    for (int i = 0; i < all->count; i++) {
        const int column = i % columns;
        const int row = i / columns;
        const int x = (int)((column + 0.999 * ww_random(0, (uint32_t)i)) * width / columns);
        const int y = (int)((row + 0.999 * ww_random(1, (uint32_t)i)) * height / rows);
        const ww_shade own = ww_image_shade(all->image, x, y);
        probe *found = &all->probes[i];
        *found = (probe){rgb_of(own), tone_of(all, own),
                         .on_west_or_east = column == 0 || column == columns - 1};
        found->on_border = found->on_west_or_east || row == 0 || row == rows - 1;
        lay_transect(all, x, y, false, found);
        lay_transect(all, x, y, true, found);
    }
}

// Apart from those near `but`.
static int commonest_colour(const sample *all, int but) {
    ww_clear_tally(all->tally);
    for (const probe *at = all->probes; at < all->probes + all->count; at++) {
        if (!ww_is_near(at->rgb, but, WW_LEAST_CONTRAST)) {
            ww_tally_colour(all->tally, at->rgb, 1);
        }
    }
    return ww_commonest_colour(all->tally);
}

static int chroma_of(int rgb) {
    const ww_rgb_levels parts = ww_levels_of((uint32_t)rgb);
    return (int)(ww_max(
        (float)abs(parts.red - parts.green),
        ww_max((float)abs(parts.green - parts.blue), (float)abs(parts.blue - parts.red))));
}

static float tone_of_colour(const sample *all, int rgb) {
    const ww_rgb_levels parts = ww_levels_of((uint32_t)rgb);
    return rgb == WW_CLEAR ? all->clear_tone : (float)(parts.red + parts.green + parts.blue) / 3;
}

// The one channel that varies, or else brightness. Alpha, if the opaque part is all one colour.
static ww_channel varying_channel(const sample *all) {
    ww_span spans[3] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    ww_span tones = spans[0];
    float widest = 0;
    int clear = 0;
    for (const probe *at = all->probes; at < all->probes + all->count; at++) {
        clear += at->rgb == WW_CLEAR;
        for (int channel = 0; at->rgb != WW_CLEAR && channel < 3; channel++) {
            const float level = (float)(at->rgb >> (16 - 8 * channel) & UINT8_MAX);
            spans[channel] =
                (ww_span){ww_min(spans[channel].low, level), ww_max(spans[channel].high, level)};
            tones = (ww_span){ww_min(tones.low, at->tone), ww_max(tones.high, at->tone)};
            widest = ww_max(widest, spans[channel].high - spans[channel].low);
        }
    }
    int varying = 0;
    ww_channel found = WW_CHANNEL_BRIGHTNESS;
    for (int channel = 0; channel < 3; channel++) {
        if (spans[channel].high - spans[channel].low > (all->image->lossy ? widest / 3 : 0)) {
            varying++;
            found = (ww_channel)(WW_CHANNEL_RED + channel);
        }
    }
    return clear > 0 && varying == 0 && tones.low == tones.high ? WW_CHANNEL_ALPHA
           : varying == 1                                       ? found
                                                                : WW_CHANNEL_BRIGHTNESS;
}

// Whether its opacity is graded, and not a silhouette with a soft edge.
static bool has_heights_in_alpha(const sample *all) {
    int solid = 0;
    int partial = 0;
    for (int i = 0; i < all->count; i++) {
        const float opacity =
            ww_image_shade(all->image, (int)((double)ww_random(0, (uint32_t)i) * all->image->width),
                           (int)((double)ww_random(1, (uint32_t)i) * all->image->height))
                .opacity;
        solid += opacity == UINT8_MAX;
        partial += opacity > 0 && opacity < UINT8_MAX;
    }
    return partial > 2 * solid;
}

// Shares of the probes. The ground is the commonest colour, and the figure the next.
typedef struct shares {
    float ground, figure;
    float pure_ground; // exactly that colour
    float strays;      // flat, or a summit, and of neither colour
    float coloured;    // away from the ground
    float dark_ink;
    float light_ink;   // on a dark ground
    float parting_ink; // with another colour on each side
    float thin_figure;
    float creases;     // ink, or a narrow valley
    float patchy;      // flat, and unlike the flat nearby
    float tinted;      // flat, and of another hue than the ground
    bool has_flat_sea; // perhaps, as the ground is black, white or blue
} shares;

static bool touches(const probe *at, int rgb, int levels) {
    bool found = false;
    for (int end = 0; end < 4; end++) {
        found = found || ww_is_near(at->ends[end], rgb, levels);
    }
    return found;
}

static bool has_other_hue(int rgb, int ground) {
    const int least_levels = 14;
    const ww_rgb_levels one = ww_levels_of((uint32_t)rgb);
    const ww_rgb_levels other = ww_levels_of((uint32_t)ground);
    const float light = (float)(one.red + one.green + one.blue + 1) /
                        (float)(other.red + other.green + other.blue + 1);
    return fabsf((float)(one.red - one.blue) - light * (float)(other.red - other.blue)) +
               fabsf((float)(one.green - one.blue) - light * (float)(other.green - other.blue)) /
                   2 >
           least_levels;
}

static int difference(int rgb, int other) {
    int levels = 0;
    while (levels < UINT8_MAX && !ww_is_near(rgb, other, levels)) {
        levels++;
    }
    return levels;
}

// The median tone of what is flat, away from a sea of one colour.
static float usual_tone(const sample *all, int ground) {
    int counts[UINT8_MAX + 1] = {0};
    int total = 0;
    for (const probe *at = all->probes; at < all->probes + all->count; at++) {
        if (at->range < WW_LEAST_CONTRAST && !ww_is_near(at->rgb, ground, 4)) {
            counts[(int)ww_min(at->tone, UINT8_MAX)]++;
            total++;
        }
    }
    return 50 * total > all->count ? (float)ww_median_bin(counts, total)
                                   : tone_of_colour(all, ground);
}

static shares measure(const sample *all, int ground, int figure) {
    const bool lossy = all->image->lossy;
    const int other = figure == WW_NO_COLOUR ? ground : figure;
    const float tones[] = {tone_of_colour(all, ground), tone_of_colour(all, other)};
    const float contrast = ww_max((float)difference(ground, other), WW_LEAST_CONTRAST);
    // Above a black sea, any lighter grey than the land's is a height.
    const bool on_black =
        ww_min(tones[0], tones[1]) < 4 && chroma_of(ground) + chroma_of(other) < 8;
    const int levels = (int)ww_min(contrast / (lossy && !on_black ? 5 : 16), lossy ? 20 : 16);
    // A valley is no lower than the plains, where ink is far darker than any paper.
    const float usual = usual_tone(all, ground);
    const float lightest_ink = usual - ww_min(0.35F * usual, 55);
    const float least_ink = 40;
    const float each = 1 / (float)all->count;
    shares sum = {.has_flat_sea =
                      on_black || ww_is_near(ground, WW_RGB_BITS, 8) || ww_is_blue(ground)};
    for (const probe *at = all->probes; at < all->probes + all->count; at++) {
        const bool on_ground = ww_is_near(at->rgb, ground, levels);
        const bool on_figure = !on_ground && ww_is_near(at->rgb, figure, levels);
        const bool is_flat = at->range < contrast / 16 + (lossy ? 4.0F : 0);
        const bool is_summit =
            on_black && at->tone > ww_max(tones[0], tones[1]) + (lossy ? contrast / 4 : 0);
        const bool is_thin = fabsf(at->ink) > least_ink && !on_ground;
        // The dark foot of a far greater step is a shore.
        const bool is_ink = is_thin && 2 * at->ink > at->step && at->tone < lightest_ink;
        sum.ground += each * (float)on_ground;
        sum.pure_ground += each * (float)(at->rgb == ground);
        sum.figure += each * (float)on_figure;
        // A soft brush leaves rounded tops, where a terrace is level.
        const float stray = is_summit || (is_flat && (lossy || !on_black || at->range < 1)) ? 1
                            : is_flat                                                       ? 0.1F
                                                                                            : 0;
        const probe *earlier = at - (at - all->probes < NEAR ? 0 : NEAR);
        sum.strays += each * (on_ground || on_figure ? 0 : stray);
        sum.patchy += each * (float)(at->range < 24 && earlier->range < 24 &&
                                     fabsf(at->mean - earlier->mean) > 10 && !at->on_border);
        sum.creases += each * (float)(is_thin && at->ink > 0);
        sum.coloured +=
            each * (float)((float)chroma_of(at->rgb) > 10 + at->tone / 20 && !on_ground &&
                           !(at->range > 16 && touches(at, ground, levels)));
        sum.dark_ink += each * (float)is_ink;
        sum.light_ink +=
            each * (float)(is_thin && at->ink < 0 && at->ink < 0.7F * (tones[0] - at->tone) &&
                           at->step < least_ink / 2 && tones[0] < 100);
        sum.parting_ink += each * (float)(is_ink && at->step > at->ink / 6);
        sum.thin_figure += each * (float)(on_figure && is_thin);
        sum.tinted += each * (float)(at->range < 16 && has_other_hue(at->rgb, ground));
    }
    return sum;
}

// The evidence that a share lies below a limit, in doublings. The weakest evidence for a kind
// counts.
static float below(float share, float limit) {
    const float least = 1e-5F;
    return ww_clamp(log2f((limit + least) / (ww_max(share, 0) + least)), -4, 4);
}

static void weigh(const sample *all, const shares *of, bool one_channel, bool has_points,
                  float weights[WW_PICTURE_KINDS]) {
    const float rest = ww_max(1 - of->ground, 0);
    const float fewer = ww_min(of->ground, of->figure);
    const float ink = ww_max(of->dark_ink, rest < 5 * of->light_ink ? of->light_ink : 0);
    const float two_colours = ww_min(below(of->strays, (all->image->lossy ? 0.03F : 0.01F) * fewer),
                                     below(rest - of->figure, 1.2F * fewer));
    const float grey = one_channel ? 4 : below(of->coloured, 0.15F * rest);
    // Names and borders have one ground on both sides, which a valley seldom has. A heightmap's
    // flat sea has straits and islets that do.
    const float lettered = of->has_flat_sea ? -4 : -below(of->dark_ink - of->parting_ink, 0.0028F);
    const float inked = ww_max(ww_max(-below(of->dark_ink, 0.001F + 0.02F * rest), lettered),
                               of->pure_ground < 0.1F ? -below(of->creases, 0.06F) : -4);
    // Clean paper has nothing on it but the line. That of a scan is uneven.
    const float bare = of->pure_ground > 0.5F ? below(rest, 6 * ink) : below(of->patchy, 0.04F);
    const float one_paper =
        ww_min(ww_min(below(of->parting_ink, 0.3F * ink), below(of->tinted, 0.02F)),
               ww_min(ww_min(below(ink, 0.05F), -below(ink, 0.002F)), bare));
    // Light specks on black are more often islands than a line, unless the user points at its sea.
    const float lines = ww_min(-3 * below(of->thin_figure, 0.75F * of->figure), one_paper) -
                        (ink > of->dark_ink && !has_points ? 1.3F : 0);
    const float outline = ww_min(two_colours, -lines);
    weights[WW_PICTURE_OUTLINE] = outline;
    weights[WW_PICTURE_LINE_DRAWING] = two_colours > 0 ? lines : ww_min(one_paper, -outline);
    weights[WW_PICTURE_HEIGHTMAP] = ww_min(ww_min(grey, -inked), -ww_max(two_colours, one_paper));
    weights[WW_PICTURE_ARTWORK] = ww_min(ww_max(-grey, inked), -ww_max(two_colours, one_paper));
}

// The options that only some kinds can heed rule out the others.
static bool is_allowed(ww_picture_kind kind, const ww_import_params *params) {
    if ((int)params->read_as != WW_NOT_GIVEN) {
        return kind == params->read_as;
    }
    if (ww_has_points(params)) {
        return kind != WW_PICTURE_HEIGHTMAP;
    }
    const bool has_colour = params->sea_colour != WW_NOT_GIVEN;
    const bool has_channel = (int)params->channel != WW_NOT_GIVEN;
    if ((has_channel && params->channel != WW_CHANNEL_BRIGHTNESS) ||
        (ww_has_sea_level(params) && !has_colour)) {
        return kind == WW_PICTURE_HEIGHTMAP;
    }
    return kind <= WW_PICTURE_OUTLINE ||
           !(has_channel || params->invert || params->sea_colour == 0 || ww_has_sea_level(params));
}

static void choose_kind(const float weights[WW_PICTURE_KINDS], const ww_import_params *params,
                        ww_survey *survey) {
    const float near_tie = 0.7F;
    float best = -INFINITY;
    float second = -INFINITY;
    for (ww_picture_kind kind = WW_PICTURE_HEIGHTMAP; kind < WW_PICTURE_KINDS; kind++) {
        const float weight = is_allowed(kind, params) ? weights[kind] : -INFINITY;
        if (weight > second) {
            survey->rival = weight > best ? survey->kind : kind;
            survey->kind = weight > best ? kind : survey->kind;
            second = ww_min(best, weight);
            best = ww_max(best, weight);
        }
    }
    survey->rival = best - second < near_tie ? survey->rival : survey->kind;
}

// A heightmap's sea may be one flat colour: blue, or white paper all round. Land is low by the
// shore, so the shore's greys then say which way is up.
static void find_flat_sea(const sample *all, int ground, const ww_import_params *params,
                          ww_survey *survey) {
    const int levels = all->image->lossy ? 20 : 0;
    float border = 0;
    float black_border = 0;
    float sea_border = 0;
    float sides = 0;
    float sea_sides = 0;
    float sea = 0;
    float tones[2] = {0};
    float counts[2] = {0};
    for (const probe *at = all->probes; at < all->probes + all->count; at++) {
        const bool at_sea = ww_is_near(at->rgb, ground, levels);
        const bool by_shore = touches(at, ground, levels / 3);
        sea += (float)at_sea;
        border += (float)at->on_border;
        sides += (float)at->on_west_or_east;
        black_border += (float)(at->on_border && ww_is_near(at->rgb, 0, levels));
        sea_border += (float)(at->on_border && at_sea);
        sea_sides += (float)(at->on_west_or_east && at_sea);
        if (!ww_is_near(at->rgb, ground, levels / 3) && at->rgb != WW_CLEAR) {
            tones[by_shore] += at->tone;
            counts[by_shore]++;
        }
    }
    sea /= (float)all->count;
    // A world's poles may be land, so it need only have sea where its sides meet.
    const bool is_world = ww_is_whole_world(params, all->image->width, all->image->height);
    const bool surrounds =
        ww_border_is_on_map(params) &&
        (sea_border >= 0.4F * border || (is_world && sea > 0.55F && sea_sides > 0.6F * sides));
    const bool is_white = ww_is_near(ground, WW_RGB_BITS, 8) && surrounds;
    if (ground != WW_CLEAR && sea >= 0.1F && sea <= 0.999F && black_border < 0.1F * border &&
        (is_white || ww_is_blue(ground))) {
        survey->sea_rgb = ground;
        survey->dark_is_high = counts[1] > 0 && tones[1] * counts[0] > tones[0] * counts[1];
    }
}

static void survey_sample(sample *all, const ww_import_params *params, ww_survey *survey) {
    lay_probes(all);
    const ww_channel channel = varying_channel(all);
    if (channel == WW_CHANNEL_ALPHA) { // it is all ink or land, on clear paper
        const int opaque = commonest_colour(all, WW_CLEAR);
        all->clear_tone = opaque == WW_NO_COLOUR ? 0 : tone_of_colour(all, opaque) + UINT8_MAX;
        lay_probes(all);
    }
    const int ground = commonest_colour(all, WW_NO_COLOUR);
    const shares found = measure(all, ground, commonest_colour(all, ground));
    const bool by_alpha = channel == WW_CHANNEL_ALPHA && has_heights_in_alpha(all) &&
                          2 * found.thin_figure <= found.figure;
    float weights[WW_PICTURE_KINDS];
    weigh(all, &found, channel != WW_CHANNEL_BRIGHTNESS, ww_has_points(params), weights);
    weights[WW_PICTURE_HEIGHTMAP] =
        by_alpha || found.figure + found.strays == 0 ? INFINITY : weights[WW_PICTURE_HEIGHTMAP];
    choose_kind(weights, params, survey);
    survey->channel = channel != WW_CHANNEL_ALPHA || by_alpha ? channel : WW_CHANNEL_BRIGHTNESS;
    survey->is_coloured = survey->channel == WW_CHANNEL_BRIGHTNESS &&
                          below(found.coloured, 0.15F * (1 - found.ground)) < 0;
    if (survey->channel == WW_CHANNEL_BRIGHTNESS) {
        find_flat_sea(all, ground, params, survey);
    }
}

bool ww_survey_picture(const ww_decoded_image *image, const ww_import_params *params,
                       ww_survey *survey) {
    const double pixels = (double)ww_image_pixels(image);
    *survey = (ww_survey){.sea_rgb = WW_NOT_GIVEN};
    if (pixels < LEAST_PIXELS) {
        choose_kind((const float[WW_PICTURE_KINDS]){4, 0, -4, -4}, params, survey);
        survey->is_coloured =
            chroma_of(rgb_of(ww_image_shade(image, image->width / 2, image->height / 2))) >
            WW_LEAST_CONTRAST;
        return true;
    }
    const double px_per_tap = 1200; // of the picture's side
    ww_arena arena = {0};
    sample all = {image, 1 + (int)(sqrt(pixels) / px_per_tap),
                  .probes = WW_NEW(&arena, probe, PROBES_ACROSS * PROBES_ACROSS),
                  .tally = WW_NEW(&arena, ww_tally, 1)};
    const bool has_room = !arena.failed;
    if (has_room) {
        survey_sample(&all, params, survey);
    }
    ww_arena_free(&arena);
    return has_room;
}
