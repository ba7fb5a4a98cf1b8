// The option `wetness`: one factor on all rain, which brings the land's mean to a set figure.
#include "climate/model.h"
#include "climate/sample.h"
#include "climate/survey.h"

static const float land_mean_mm[] = {
    [WW_WETNESS_DRY] = 400,
    [WW_WETNESS_NORMAL] = 800,
    [WW_WETNESS_WET] = 1400,
};

// Without the paint, or scaling would undo it.
static double unpainted_rain_mm(const ww_model *model, double lat_deg, double lon_deg,
                                ww_ground ground) {
    const ww_climate climate =
        ww_unpainted_months_at(model, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground);
    return ww_months_sum(&climate.rain_mm);
}

void ww_scale_rain_to_wetness(ww_model *model) {
    model->rain_scale = 1;
    if (model->climate.wetness != WW_WETNESS_NATURAL) {
        const double natural_mm = ww_land_mean(model, unpainted_rain_mm, WW_QUICK_SURVEY_ACROSS);
        const double least_mm = 1e-3;
        model->rain_scale =
            natural_mm > least_mm ? (float)(land_mean_mm[model->climate.wetness] / natural_mm) : 1;
    }
}
