// Any bytes are refused with one line, or give a wind that is a number everywhere. Read as the
// units of a time, they give a month or none.
#include "base/geodesy.h"
#include "formats/formats.h"
#include "formats/wind/wind.h"
#include "target.h"

static bool blows_everywhere(const ww_wind_grid *grid) {
    const ww_bounds bounds = grid->bounds;
    const double lats_deg[] = {-90, bounds.south_deg, ww_middle_lat_deg(bounds), bounds.north_deg,
                               90};
    const double lons_deg[] = {-180, bounds.west_deg, grid->lon.deg[1], bounds.east_deg, 540};
    bool sound = true;
    for (size_t i = 0; i < G_N_ELEMENTS(lats_deg); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(lons_deg); j++) {
            const ww_wind_sample at = ww_wind_grid_at(grid, lats_deg[i], lons_deg[j]);
            sound = sound && at.share >= 0 && at.share < 1.001F &&
                    isfinite(ww_months_sum(&at.u_m_per_s) + ww_months_sum(&at.v_m_per_s));
        }
    }
    return sound;
}

static bool gives_months(const char *units) {
    static const char *const calendars[] = {"", "julian", "noleap", "all_leap", "360_day"};
    bool sound = true;
    for (size_t i = 0; i < G_N_ELEMENTS(calendars); i++) {
        ww_time_scale scale;
        if (ww_parse_time_scale(units, calendars[i], &scale)) {
            const int month = ww_month_of_time(&scale, -1234.5);
            sound = sound && month >= 0 && month < WW_MONTHS;
        }
    }
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    g_autofree char *text = g_strndup((const char *)bytes, count);
    ww_file_wind wind = {0};
    ww_error error = {0};
    const ww_wind_input input = {&(ww_file){"fuzz", bytes, count}, NULL, &(ww_progress){0}, &wind,
                                 &error};
    const bool sound = ww_parse_json_wind(&input, (const char *)bytes, count) == WW_OK
                           ? blows_everywhere(&wind.grid)
                           : is_refusal_of("'fuzz'", &error);
    ww_arena_free(&wind.arena);
    require(sound && gives_months(text));
    return 0;
}
