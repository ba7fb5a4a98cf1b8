#include "climate/drivers.h"

#include "climate/model.h"
#include "hex/hexes.h"

ww_current ww_current_at(const ww_model *model, double lat_deg, double lon_deg) {
    const ww_globe *globe = &model->globe;
    return (ww_current){ww_field_at(&globe->current_u_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_v_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_k, WW_SCALAR, lat_deg, lon_deg)};
}

ww_months ww_usual_current_warmth_k(const ww_model *model, double lat_deg) {
    return ww_zonal_at(&model->globe.ring_current_k, lat_deg);
}

ww_months ww_rain_left_by_hexes(const ww_model *model, double lat_deg, double lon_deg) {
    const ww_hex_blend blend = ww_hex_blend_of_place(&model->hexes.grid, lat_deg, lon_deg);
    const float least_left = 0.5F / WW_WHOLE_SHADOW;
    ww_months left;
    WW_EACH_MONTH(m) {
        float steps = 0;
        for (int i = 0; i < 4; i++) {
            steps += blend.weight[i] * (float)model->hexes.shadow[blend.index[i]].in[m];
        }
        left.in[m] = ww_max(1 - steps / WW_WHOLE_SHADOW, least_left);
    }
    return left;
}

// The globe's ranges hold back their share first, and the hexes take theirs from what is left.
ww_months ww_rain_shadow_at(const ww_model *model, double lat_deg, double lon_deg) {
    const ww_months rain_left = ww_rain_left_by_hexes(model, lat_deg, lon_deg);
    ww_months shadow = ww_field_at(&model->globe.shadow, WW_SCALAR, lat_deg, lon_deg);
    WW_EACH_MONTH(m) {
        const float water_left = ww_pow(rain_left.in[m], 1 / WW_SHADOW_POWER);
        shadow.in[m] = ww_clamp(1 - (1 - shadow.in[m]) * water_left, 0, 1);
    }
    return shadow;
}

float ww_rain_lost_at(const ww_model *model, double lat_deg, double lon_deg, int month) {
    const ww_ground ground = ww_terrain_at(&model->terrains.view, lat_deg, lon_deg);
    const ww_months kept_mm =
        ww_unpainted_months_at(model, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground).rain_mm;
    const ww_months open_mm =
        ww_unpainted_months_at(model, WW_WIND_NO_MOUNTAINS, lat_deg, lon_deg, ground).rain_mm;
    const bool year = month == WW_WHOLE_YEAR;
    const float due_mm = year ? ww_months_sum(&open_mm) : open_mm.in[month - 1];
    const float lost_mm = due_mm - (year ? ww_months_sum(&kept_mm) : kept_mm.in[month - 1]);
    return ww_clamp(lost_mm / ww_max(due_mm, 1e-3F), 0, 1);
}
