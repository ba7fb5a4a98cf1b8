#include "io/read/wind/wind_file.h"

#include <stdarg.h>
#include <string.h>

#include "base/units.h"
#include "io/files/input_file.h"
#include "io/text.h"

__attribute__((format(printf, 1, 0))) static char *one_line(const char *format, va_list arguments) {
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    return ww_printable_line(words);
}

ww_status ww_refuse_wind(const ww_wind_input *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = one_line(format, arguments);
    va_end(arguments);
    return ww_fail(input->error, WW_BAD_FILE, "'%s' %s", input->path, words);
}

void ww_note_wind(const ww_wind_input *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = one_line(format, arguments);
    va_end(arguments);
    ww_remark(&input->wind->notes, "'%s' %s", input->path, words);
}

ww_status ww_wind_unit(const ww_wind_input *input, const char *name, const char *units,
                       double *m_per_s) {
    static const struct {
        const char *pattern;
        double m_per_s;
    } known[] = {
        {"^(m|met(er|re)s?)((/|per)(s|sec|second)|(s|sec|second)-1|ps)$", 1},
        {"^(knots?|kts?|kn)$", 1852.0 / 3600},
        {"^(km((/|per)(h|hr|hour)|(h|hr|hour)-1)|kph|kmh)$", 1000.0 / 3600},
        {"^(mph|mi(les?)?(/|per)(h|hr|hour))$", 1000 * WW_KM_PER_MILE / 3600},
        {"^cm(/s|/sec|s-1)$", 0.01},
    };
    *m_per_s = 1;
    g_autoptr(GString) bare = g_string_new(NULL);
    for (const char *letter = units; *letter; letter++) {
        if (!strchr(" .*^_", *letter)) {
            g_string_append_c(bare, g_ascii_tolower(*letter));
        }
    }
    if (bare->len == 0) {
        ww_note_wind(input, "gives %s no unit, so it is taken as m/s", name);
        return WW_OK;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_regex_match_simple(known[i].pattern, bare->str, G_REGEX_RAW, 0)) {
            *m_per_s = known[i].m_per_s;
            return WW_OK;
        }
    }
    return ww_refuse_wind(input, "gives %s in '%.40s'; give it in m/s, cm/s, km/h, mph or knots",
                          name, units);
}

static ww_status read_by_content(const ww_wind_input *input, ww_text content) {
    if (ww_starts_with(content, "CDF") || ww_starts_with(content, "\x89HDF")) {
        return ww_read_netcdf_wind(input);
    }
    if (ww_starts_with(content, "GRIB")) {
        return ww_refuse_wind(input, "is GRIB; download it as NetCDF, or convert it with "
                                     "'cdo -f nc copy' or grib2json");
    }
    if (ww_starts_with(content, "PK") || ww_starts_with(content, "\x1f\x8b")) {
        return ww_refuse_wind(input, "is an archive; unpack it, or save the wind as NetCDF");
    }
    const ww_text text = ww_trim(ww_without_byte_order_mark(content));
    if (ww_starts_with(text, "[") || ww_starts_with(text, "{")) {
        return ww_parse_json_wind(input, text.start, text.length);
    }
    return ww_refuse_wind(input, "is neither NetCDF nor JSON; give --wind-file one of those");
}

ww_status ww_read_wind_file(const char *path, ww_file_wind *wind, const ww_progress *progress,
                            ww_error *error) {
    WW_TRY(ww_check_readable(path, "a NetCDF or JSON file of winds", error));
    g_autoptr(GBytes) content = NULL;
    WW_TRY(ww_map_file(path, &content, error));
    gsize count = 0;
    const char *bytes = g_bytes_get_data(content, &count);
    return read_by_content(&(ww_wind_input){path, progress, wind, error}, (ww_text){bytes, count});
}
