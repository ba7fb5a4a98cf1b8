#include "weather/almanac/almanac.h"

#include "climate/model.h"
#include "weather/almanac/log.h"
#include "weather/almanac/range.h"
#include "weather/state.h"

enum {
    HALVINGS = 20
};

// Snow stays cold enough to fall, and rain warm enough.
static float shifted_c(const ww_sky *sky, float shift_k) {
    const float turning_c = 1;
    const float moved_c = sky->temperature_c + shift_k;
    if (sky->rain_mm <= 0) {
        return moved_c;
    }
    return sky->snows ? ww_min(moved_c, ww_max(sky->temperature_c, turning_c))
                      : ww_max(moved_c, ww_min(sky->temperature_c, turning_c));
}

static void fit_temperature(float mean_c, ww_sky *skies, int count) {
    const float most_shift_k = 30;
    float bounds_k[2] = {-most_shift_k, most_shift_k};
    for (int step = 0; step < HALVINGS; step++) {
        const float shift_k = (bounds_k[0] + bounds_k[1]) / 2;
        float excess_k = 0;
        for (int i = 0; i < count; i++) {
            excess_k += shifted_c(&skies[i], shift_k) - mean_c;
        }
        bounds_k[excess_k > 0] = shift_k;
    }
    for (int i = 0; i < count; i++) {
        skies[i].temperature_c = shifted_c(&skies[i], bounds_k[0]);
    }
}

static ww_status fill_days(ww_logbook *book, ww_almanac *almanac, ww_arena *scratch) {
    const int start = almanac->period.first_day - book->first_day;
    const int end = start + almanac->period.days;
    const int logged_days = ((end - 1) / book->year_days + 1) * book->year_days;
    book->skies = WW_NEW(scratch, ww_sky, logged_days);
    book->known = WW_NEW(scratch, bool, logged_days);
    ww_sky *fitted = WW_NEW(scratch, ww_sky, logged_days);
    almanac->days = WW_NEW(&almanac->arena, ww_almanac_day, almanac->period.days);
    if (scratch->failed || !almanac->days) {
        return ww_fail_memory(book->error);
    }
    for (int month = 0; ww_logbook_month_start(book, month) < end; month++) {
        const int first = ww_logbook_month_start(book, month);
        const int count = ww_logbook_month_start(book, month + 1) - first;
        if (first + count > start) {
            for (int index = first; index < first + count; index++) {
                fitted[index] = ww_logbook_sky(book, index);
            }
            ww_fit_month_rain(book, month, fitted + first, count);
            fit_temperature(almanac->climate.temperature_c[month % WW_MONTHS], fitted + first,
                            count);
        }
    }
    for (int index = start; index < end; index++) {
        almanac->days[index - start] =
            (ww_almanac_day){fitted[index], .is_shower = fitted[index].rain_mm > 0 &&
                                                         book->skies[index].rain_mm <= 0};
    }
    return book->status;
}

ww_status ww_compile_almanac(const ww_model *model, ww_weather *weather, ww_lat_lon position,
                             ww_period period, ww_almanac *almanac, ww_error *error) {
    assert(period.first_day >= 1 && period.days >= 1);
    *almanac = (ww_almanac){position, .period = period, .year_days = weather->setting.year_days};
    WW_TRY(ww_model_sample(model, position.lat_deg, position.lon_deg, &almanac->climate, error));
    ww_logbook book = {weather, position, &almanac->climate,
                       .year_days = weather->setting.year_days, .error = error};
    book.first_day = period.first_day - (period.first_day - 1) % book.year_days;
    ww_arena scratch = {0};
    const ww_status status = fill_days(&book, almanac, &scratch);
    ww_arena_free(&scratch);
    if (status == WW_OK) {
        ww_add_daily_ranges(model, almanac);
    }
    return status;
}
