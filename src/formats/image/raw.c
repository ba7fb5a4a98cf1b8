// Grids of bare numbers: headerless files, and BT.
#include <float.h>
#include <glib.h>
#include <string.h>

#include "base/noise.h"
#include "base/units.h"
#include "formats/image/decoding.h"

enum {
    PROBES = 8192,
    FEWEST_TO_JUDGE = 16 * 16, // fewer pixels are rough whatever they show
};

static const double roughest_ground = 0.25; // noise has 1, and real ground under 0.05
static const double clearly_smoother = 0.5;

// Bytes that are not floats read as magnitudes that no height has.
static const float least_height = 1e-12F;
static const float greatest_height = 1e6F;

static const char *const type_names[] = {[WW_RAW_UINT8] = "uint8",
                                         [WW_RAW_UINT16] = "uint16",
                                         [WW_RAW_INT16] = "int16",
                                         [WW_RAW_FLOAT32] = "float32"};

typedef struct raw_layout {
    int width, height;
    ww_raw_type type;
    ww_byte_order order;
} raw_layout;

// 0 for a name that allows any, and WW_NOT_GIVEN for one that is no raw file's.
static int sample_bytes_by_name(const char *name) {
    static const char *const endings[] = {[0] = ".raw", [1] = ".r8", [2] = ".r16", [4] = ".r32"};
    const char *ending = strrchr(name, '.');
    for (int bytes = 0; ending && bytes < (int)G_N_ELEMENTS(endings); bytes++) {
        if (endings[bytes] && g_ascii_strcasecmp(ending, endings[bytes]) == 0) {
            return bytes;
        }
    }
    return WW_NOT_GIVEN;
}

bool ww_has_raw_name(const char *name) {
    return sample_bytes_by_name(name) != WW_NOT_GIVEN;
}

static float raw_sample(const raw_layout *layout, const uint8_t *bytes, size_t index) {
    const int size = (int)ww_sample_bytes(layout->type);
    const uint64_t word = ww_unsigned_at(bytes + index * size, size, layout->order == WW_BYTES_BIG);
    if (layout->type == WW_RAW_FLOAT32) {
        return (float)ww_real_of(word, 32);
    }
    return layout->type == WW_RAW_INT16 ? (float)(int16_t)word : (float)word;
}

static bool is_height(float sample) {
    return sample == 0 || (fabsf(sample) > least_height && fabsf(sample) < greatest_height);
}

// The mean square step to a neighbour, as a share of that to a pixel anywhere. The share of
// samples that cannot be heights is added; NaN and vast negatives are taken to mean no data.
static double roughness(const raw_layout *layout, const uint8_t *bytes) {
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
        const float here = raw_sample(layout, bytes, index);
        const float next = raw_sample(layout, bytes, index + step);
        absurd += !is_height(here) && here > -greatest_height;
        if (is_height(here) && is_height(next)) {
            near += pow(here - next, 2);
            far += isnan(earlier) ? 0 : pow(here - earlier, 2);
            earlier = here;
        }
    }
    return (far > 0 ? near / far : 0) + (double)absurd / PROBES;
}

static bool is_allowed(const ww_map_input *input, ww_raw_type type) {
    const int named_bytes = sample_bytes_by_name(input->file->name);
    if ((int)input->params->raw_type != WW_NOT_GIVEN) {
        return type == input->params->raw_type;
    }
    return named_bytes <= 0 || named_bytes == (int)ww_sample_bytes(type);
}

static bool find_size(const ww_import_params *params, size_t count, raw_layout *layout) {
    const double samples = (double)count / (int)ww_sample_bytes(layout->type);
    const bool given = !isnan(params->raw_size_px[0]);
    layout->width = (int)(given ? params->raw_size_px[0] : round(sqrt(samples)));
    layout->height = given ? (int)params->raw_size_px[1] : layout->width;
    return count > 0 && (double)layout->width * layout->height == samples;
}

static ww_status refuse_size(const ww_map_input *input, size_t count, ww_error *error) {
    const double *size_px = input->params->raw_size_px;
    if (isnan(size_px[0])) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has no header, and its %zu bytes make no square; unless it is cut "
                       "short, give its width and height with {raw-size} W,H",
                       input->file->name, count);
    }
    return ww_fail(error, WW_BAD_FILE,
                   "'%s' has %zu bytes, which do not make %g by %g samples; unless it is cut "
                   "short, check {raw-size} and {raw-type}",
                   input->file->name, count, size_px[0], size_px[1]);
}

static void note_layout(const ww_map_input *input, const raw_layout *layout, bool is_rough) {
    const ww_import_params *params = input->params;
    const bool has_order = layout->type != WW_RAW_UINT8;
    const char *order = layout->order == WW_BYTES_BIG ? ", big-endian" : ", little-endian";
    if (isnan(params->raw_size_px[0]) || (int)params->raw_type == WW_NOT_GIVEN ||
        (has_order && (int)params->byte_order == WW_NOT_GIVEN)) {
        ww_remark(&input->source->notes,
                  "the %s has no header, and is read as %d by %d samples of %s%s; change that with "
                  "{raw-size}, {raw-type}, {byte-order} or {flip}",
                  input->noun, layout->width, layout->height, type_names[layout->type],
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
static ww_status find_raw_layout(const ww_map_input *input, const uint8_t *bytes, size_t count,
                                 raw_layout *layout, ww_error *error) {
    const int given_order = (int)input->params->byte_order;
    double least = INFINITY;
    bool sizes_differ = false;
    for (ww_raw_type type = WW_RAW_UINT8; type <= WW_RAW_FLOAT32; type++) {
        for (ww_byte_order order = WW_BYTES_LITTLE; order <= WW_BYTES_BIG; order++) {
            raw_layout tried = {.type = type, .order = order};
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
    WW_TRY(ww_check_pixel_limits(input->file->name, layout->width, layout->height, error));
    if (sizes_differ && least > roughest_ground) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has no header, and no square reading of it gives smooth ground; give "
                       "{raw-size} W,H or {raw-type}",
                       input->file->name);
    }
    note_layout(input, layout,
                least > roughest_ground && layout->width * layout->height >= FEWEST_TO_JUDGE);
    return WW_OK;
}

ww_status ww_decode_raw(ww_decoding *work, const ww_map_input *input) {
    const ww_file *file = work->file;
    raw_layout layout = {0};
    WW_TRY(find_raw_layout(input, file->bytes, file->count, &layout, work->error));
    WW_TRY(ww_allocate_image(work, layout.width, layout.height, 1, layout.type));
    for (int row = 0; row < layout.height; row++) {
        WW_TRY(ww_report_decoded(work, row, layout.height));
        for (size_t i = (size_t)row * layout.width; i < (size_t)(row + 1) * layout.width; i++) {
            ww_set_image_sample(&work->image, i, raw_sample(&layout, file->bytes, i));
        }
    }
    return WW_OK;
}

// Places in the header of the Virtual Terrain Project's format, which is little-endian.
enum {
    BT_COLUMNS = 10,
    BT_ROWS = 14,
    BT_SAMPLE_BYTES = 18,
    BT_HAS_FLOATS = 20,
    BT_UNITS = 22,
    BT_UTM_ZONE = 24,
    BT_DATUM = 26,
    BT_EDGES = 28, // west, east, south and north
    BT_HAS_PRJ = 60,
    BT_M_PER_SAMPLE = 62,
    BT_HEADER_BYTES = 256,
};

static int short_at(const uint8_t *bytes) {
    return (int16_t)ww_unsigned_at(bytes, 2, false);
}

static double real_at(const uint8_t *bytes, int count) {
    return ww_real_of(ww_unsigned_at(bytes, count, false), 8 * count);
}

// A datum has the EPSG code of its degrees plus 2000. Others are taken for WGS 84.
static ww_status read_bt_crs(ww_decoding *work) {
    static const double m_per_unit[] = {1, 1, WW_M_PER_FOOT, 1200.0 / 3937}; // the first is degrees
    const uint8_t *header = work->file->bytes;
    const int units = ww_clamp_int(short_at(header + BT_UNITS), 0, G_N_ELEMENTS(m_per_unit) - 1);
    const int zone = short_at(header + BT_UTM_ZONE);
    const int datum = short_at(header + BT_DATUM);
    ww_file prj;
    g_autofree char *wkt = header[BT_HAS_PRJ] && ww_open_prj(work, &prj)
                               ? g_strndup((const char *)prj.bytes, MIN(prj.count, WW_WKT_BYTES))
                               : NULL;
    const bool names_degrees = wkt && g_str_has_prefix(wkt, "GEOGCS");
    work->crs.kind = names_degrees || units == 0 ? WW_CRS_GEOGRAPHIC : WW_CRS_LOCAL;
    work->crs.m_per_unit = m_per_unit[units];
    if (names_degrees || (!wkt && zone == 0)) {
        return WW_OK;
    }
    WW_TRY(ww_require_gdal(work, "a BT file in a projection"));
    const ww_crs_definition utm = {.epsg = datum / 1000 == 6 ? datum - 2000 : WW_EPSG_WGS84,
                                   .utm_zone = zone,
                                   .m_per_unit = m_per_unit[units]};
    const bool is_defined = wkt && ww_define_crs((ww_crs_definition){.wkt = wkt}, &work->crs);
    return is_defined || zone == 0 || ww_define_crs(utm, &work->crs) ? WW_OK
                                                                     : ww_refuse_damaged(work);
}

// Its samples run up each column from the south.
ww_status ww_decode_bt(ww_decoding *work) {
    const uint8_t *header = work->file->bytes;
    ww_decoded_image *image = &work->image;
    if (work->file->count <= BT_HEADER_BYTES) {
        return ww_refuse_damaged(work);
    }
    const double width = (double)ww_unsigned_at(header + BT_COLUMNS, 4, false);
    const double height = (double)ww_unsigned_at(header + BT_ROWS, 4, false);
    const int size = short_at(header + BT_SAMPLE_BYTES);
    WW_TRY(ww_check_pixel_limits(work->file->name, width, height, work->error));
    if ((size != 4 && (size != 2 || header[BT_HAS_FLOATS])) ||
        width * height * size > (double)(work->file->count - BT_HEADER_BYTES)) {
        return ww_refuse_damaged(work);
    }
    WW_TRY(ww_allocate_image(work, width, height, 1, size == 2 ? WW_RAW_INT16 : WW_RAW_FLOAT32));
    work->has_floats = header[BT_HAS_FLOATS];
    const uint8_t *next = header + BT_HEADER_BYTES;
    for (int column = 0; column < image->width; column++) {
        WW_TRY(ww_report_decoded(work, column, image->width));
        for (int row = image->height - 1; row >= 0; row--, next += size) {
            const double whole =
                size == 2 ? short_at(next) : (int32_t)ww_unsigned_at(next, 4, false);
            ww_set_image_sample(image, (size_t)row * image->width + column,
                                work->has_floats ? real_at(next, 4) : whole);
        }
    }
    const float m_per_sample = (float)real_at(header + BT_M_PER_SAMPLE, 4);
    image->scale = isnormal(m_per_sample) ? m_per_sample : 1;
    image->no_data_channels = 1;
    image->no_data[0] = INT16_MIN;
    image->is_placed = true;
    work->transform[0] = real_at(header + BT_EDGES, 8);
    work->transform[1] = (real_at(header + BT_EDGES + 8, 8) - work->transform[0]) / width;
    work->transform[3] = real_at(header + BT_EDGES + 24, 8);
    work->transform[5] = (real_at(header + BT_EDGES + 16, 8) - work->transform[3]) / height;
    return read_bt_crs(work);
}
