// The grey of a heightmap's shore, from how common each grey is. No land lies between the sea and a
// shore that was painted as a step, so the greys there are rare.
#include "import/picture.h"

enum {
    GREYS = 256,
    SHORE_GREYS = 6, // whose mean says how common land is
    LEAST_GAP = 8,
    RINGING_GREYS = 4,
    AZGAAR_SEA_GREY = 50,
    WIDEST_TEMPLATE_PX = 1024,
};

static float share_between(const float shares[GREYS], int low, int high) {
    float sum = 0;
    for (int grey = low; grey <= high; grey++) {
        sum += shares[grey];
    }
    return sum;
}

static int greys_in_use(const float shares[GREYS], int low, int high) {
    int count = 0;
    for (int grey = low; grey <= high; grey++) {
        count += shares[grey] > 0.0005F;
    }
    return count;
}

static void count_greys(const ww_picture *picture, float shares[GREYS]) {
    const size_t stride = 1 + 2 * (ww_picture_pixels(picture) >> 20);
    const size_t count = (ww_picture_pixels(picture) + stride - 1) / stride;
    int counts[GREYS] = {0};
    for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel += stride) {
        const float grey = picture->samples[pixel] * ((GREYS - 1) / picture->white);
        counts[grey > 0 ? (int)ww_min(grey + 0.5F, GREYS - 1) : 0]++;
    }
    for (int grey = 0; grey < GREYS; grey++) {
        shares[grey] = (float)counts[grey] / (float)count;
    }
}

// The rare greys under the sloping land that has the most of them; `low` and `high` are common.
static ww_span widest_gap(const float shares[GREYS]) {
    ww_span widest = {0, 0};
    for (int shore = LEAST_GAP; shore < GREYS * 3 / 4; shore++) {
        const float rare =
            0.15F * share_between(shares, shore, shore + SHORE_GREYS - 1) / SHORE_GREYS;
        int low = shore - 1;
        while (low > 0 && shares[low] < rare) {
            low--;
        }
        if (shares[shore] >= rare &&
            greys_in_use(shares, shore, shore + SHORE_GREYS - 1) == SHORE_GREYS &&
            (float)(shore - low) > widest.high - widest.low) {
            widest = (ww_span){(float)low, (float)shore};
        }
    }
    return widest;
}

// Azgaar's templates are small pieces of Earth: an abyss, a slope, and a shelf that meets the
// plains.
static bool has_azgaars_shelf(const ww_picture *picture, const float shares[GREYS]) {
    const int level = AZGAAR_SEA_GREY;
    const bool is_template = picture->white == UINT8_MAX && picture->width <= WIDEST_TEMPLATE_PX;
    const bool has_slope = shares[0] > 0.05F && greys_in_use(shares, 1, level) == level;
    return is_template && has_slope &&
           share_between(shares, level - 9, level) > 5 * share_between(shares, 4, 13) &&
           share_between(shares, level - 9, level + 20) >
               share_between(shares, level + 21, level + 50);
}

float ww_find_sea_level(ww_picture *picture, const char *noun, ww_notes *notes) {
    const float per_grey = picture->white / (GREYS - 1);
    float shares[GREYS];
    count_greys(picture, shares);
    const ww_span gap = widest_gap(shares);
    const int low = (int)gap.low;
    if (gap.high - gap.low < LEAST_GAP) {
        if (!has_azgaars_shelf(picture, shares)) {
            return 0;
        }
        ww_warn(notes,
                "the %s seems to have a continental shelf, as Azgaar's templates do, so greys up "
                "to %d are sea; if only black is sea, give {sea-level} 0",
                noun, AZGAAR_SEA_GREY);
        return AZGAAR_SEA_GREY;
    }
    if (low <= RINGING_GREYS) { // scaling has blurred the step
        const float halfway = gap.high / 2 * per_grey;
        for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel++) {
            picture->samples[pixel] =
                picture->samples[pixel] < halfway ? 0 : picture->samples[pixel];
        }
        return 0;
    }
    // A flat between a black sea and the step is a lowland.
    const bool is_floor = shares[0] < 0.01F || greys_in_use(shares, 1, low) >= LEAST_GAP;
    if (!is_floor || share_between(shares, 1, low) < 0.05F) {
        return 0;
    }
    const float level =
        (picture->lossy ? floorf((gap.low + gap.high) / 2) : gap.high - 2) * per_grey;
    ww_remark(notes,
              "the %s's greys leap from %g to %g, which is taken for its coast, with a sea floor "
              "below; change that with {sea-level}",
              noun, gap.low * per_grey, gap.high * per_grey);
    return level;
}
