#include "io/read/raster/raw_layout.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/noise.h"
#include "io/read/raster/raster.h"

enum {
    PROBES = 8192,
    FEWEST_TO_JUDGE = 16 * 16, // fewer pixels are rough whatever they show
};

static const double roughest_ground = 0.25; // noise has 1, and real ground under 0.05
static const double clearly_smoother = 0.5;

// Bytes that are not floats read as magnitudes that no height has.
static const float least_height = 1e-12F;
static const float greatest_height = 1e6F;

static const struct {
    int bytes;
    const char *name;
} types[] = {
    [WW_RAW_UINT8] = {1, "uint8"},
    [WW_RAW_UINT16] = {2, "uint16"},
    [WW_RAW_INT16] = {2, "int16"},
    [WW_RAW_FLOAT32] = {4, "float32"},
};

// 0 for a name that allows any, and WW_NOT_GIVEN for one that is no raw file's.
static int sample_bytes_by_name(const char *path) {
    static const char *const endings[] = {[0] = ".raw", [1] = ".r8", [2] = ".r16", [4] = ".r32"};
    const char *ending = strrchr(path, '.');
    for (int bytes = 0; ending && bytes < (int)G_N_ELEMENTS(endings); bytes++) {
        if (endings[bytes] && g_ascii_strcasecmp(ending, endings[bytes]) == 0) {
            return bytes;
        }
    }
    return WW_NOT_GIVEN;
}

bool ww_has_raw_name(const char *path) {
    return sample_bytes_by_name(path) != WW_NOT_GIVEN;
}

float ww_raw_sample(const ww_raw_layout *layout, const uint8_t *bytes, size_t index) {
    const int size = types[layout->type].bytes;
    union {
        uint32_t word;
        float real;
    } sample = {0};
    for (int i = 0; i < size; i++) {
        const int place = layout->order == WW_BYTES_BIG ? i : size - 1 - i;
        sample.word = sample.word << 8 | bytes[index * size + place];
    }
    if (layout->type == WW_RAW_FLOAT32) {
        return sample.real;
    }
    return layout->type == WW_RAW_INT16 ? (float)(int16_t)sample.word : (float)sample.word;
}

static bool is_height(float sample) {
    return sample == 0 || (fabsf(sample) > least_height && fabsf(sample) < greatest_height);
}

// The mean square step to a neighbour, as a share of that to a pixel anywhere. The share of
// samples that cannot be heights is added; NaN and vast negatives are taken to mean no data.
static double roughness(const ww_raw_layout *layout, const uint8_t *bytes) {
    double near = 0;
    double far = 0;
    int absurd = 0;
    float earlier = NAN;
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        const int column = (int)((double)ww_random(1, probe) * layout->width);
        const int row = (int)((double)ww_random(2, probe) * layout->height);
        const size_t index = (size_t)row * layout->width + column;
        const size_t step = probe % 2 ? column + 1 < layout->width
                                      : (row + 1 < layout->height) * (size_t)layout->width;
        const float here = ww_raw_sample(layout, bytes, index);
        const float next = ww_raw_sample(layout, bytes, index + step);
        absurd += !is_height(here) && here > -greatest_height;
        if (is_height(here) && is_height(next)) {
            near += pow(here - next, 2);
            far += isnan(earlier) ? 0 : pow(here - earlier, 2);
            earlier = here;
        }
    }
    return (far > 0 ? near / far : 0) + (double)absurd / PROBES;
}

static bool is_allowed(const ww_input *input, ww_raw_type type) {
    const int named_bytes = sample_bytes_by_name(input->path);
    if ((int)input->params->raw_type != WW_NOT_GIVEN) {
        return type == input->params->raw_type;
    }
    return named_bytes <= 0 || named_bytes == types[type].bytes;
}

static bool find_size(const ww_import_params *params, size_t count, ww_raw_layout *layout) {
    const double samples = (double)count / types[layout->type].bytes;
    const bool given = !isnan(params->raw_size_px[0]);
    layout->width = (int)(given ? params->raw_size_px[0] : round(sqrt(samples)));
    layout->height = given ? (int)params->raw_size_px[1] : layout->width;
    return count > 0 && (double)layout->width * layout->height == samples;
}

static ww_status refuse_size(const ww_input *input, size_t count, ww_error *error) {
    const double *size_px = input->params->raw_size_px;
    if (isnan(size_px[0])) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has no header, and its %zu bytes make no square; unless it is cut "
                       "short, give its width and height with {raw-size} W,H",
                       input->path, count);
    }
    return ww_fail(error, WW_BAD_FILE,
                   "'%s' has %zu bytes, which do not make %g by %g samples; unless it is cut "
                   "short, check {raw-size} and {raw-type}",
                   input->path, count, size_px[0], size_px[1]);
}

static void note_layout(const ww_input *input, const ww_raw_layout *layout, bool is_rough) {
    const ww_import_params *params = input->params;
    const bool has_order = layout->type != WW_RAW_UINT8;
    const char *order = layout->order == WW_BYTES_BIG ? ", big-endian" : ", little-endian";
    if (isnan(params->raw_size_px[0]) || (int)params->raw_type == WW_NOT_GIVEN ||
        (has_order && (int)params->byte_order == WW_NOT_GIVEN)) {
        ww_remark(&input->source->notes,
                  "the %s has no header, and is read as %d by %d samples of %s%s; change that with "
                  "{raw-size}, {raw-type}, {byte-order} or {flip}",
                  input->noun, layout->width, layout->height, types[layout->type].name,
                  has_order ? order : "");
    }
    if (is_rough) {
        ww_warn(&input->source->notes,
                "the %s reads as noise or stripes; check {raw-size}, {raw-type} and "
                "{byte-order}",
                input->noun);
    }
}

// Of readings that are about as smooth, the first is the commonest: unsigned and little-endian.
ww_status ww_find_raw_layout(const ww_input *input, const uint8_t *bytes, size_t count,
                             ww_raw_layout *layout, ww_error *error) {
    const int given_order = (int)input->params->byte_order;
    double least = INFINITY;
    bool sizes_differ = false;
    for (ww_raw_type type = WW_RAW_UINT8; type <= WW_RAW_FLOAT32; type++) {
        for (ww_byte_order order = WW_BYTES_LITTLE; order <= WW_BYTES_BIG; order++) {
            ww_raw_layout tried = {.type = type, .order = order};
            if (!is_allowed(input, type) || !find_size(input->params, count, &tried) ||
                (given_order != WW_NOT_GIVEN && given_order != (int)order)) {
                continue;
            }
            sizes_differ |= isfinite(least) && tried.width != layout->width;
            const bool fits = ww_check_pixel_limits("", tried.width, tried.height, NULL) == WW_OK;
            const double rough = fits ? roughness(&tried, bytes) : FLT_MAX;
            if (rough < least * clearly_smoother) {
                least = rough;
                *layout = tried;
            }
        }
    }
    if (isinf(least)) {
        return refuse_size(input, count, error);
    }
    WW_TRY(ww_check_pixel_limits(input->path, layout->width, layout->height, error));
    if (sizes_differ && least > roughest_ground) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has no header, and no square reading of it gives smooth ground; give "
                       "{raw-size} W,H or {raw-type}",
                       input->path);
    }
    note_layout(input, layout,
                least > roughest_ground && layout->width * layout->height >= FEWEST_TO_JUDGE);
    return WW_OK;
}
