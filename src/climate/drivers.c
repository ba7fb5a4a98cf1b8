#include "climate/drivers.h"

#include "climate/state.h"

ww_current ww_current_at(const ww_world *world, double lat_deg, double lon_deg) {
    const ww_globe *globe = &world->globe;
    return (ww_current){ww_field_at(&globe->current_u_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_v_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_k, WW_SCALAR, lat_deg, lon_deg)};
}

ww_months ww_usual_current_warmth_k(const ww_world *world, double lat_deg) {
    const float down = ww_clamp((float)(90 - lat_deg) / WW_GLOBE_CELL_DEG - 0.5F, 0, WW_GLOBE_ROWS - 1);
    const int row = ww_clamp_int((int)down, 0, WW_GLOBE_ROWS - 2);
    const ww_months *rings_k = &world->globe.ring_current_k.at[row];
    ww_months warmth_k;
    WW_EACH_MONTH(m) {
        warmth_k.in[m] = ww_mix(rings_k[0].in[m], rings_k[1].in[m], down - (float)row);
    }
    return warmth_k;
}

// The globe's ranges hold back their share first, and the hexes take theirs from what is left.
ww_months ww_rain_shadow_at(const ww_world *world, double lat_deg, double lon_deg) {
    const ww_hex_blend blend = ww_hex_blend_of_place(&world->hexes.grid, lat_deg, lon_deg);
    ww_months shadow = ww_field_at(&world->globe.shadow, WW_SCALAR, lat_deg, lon_deg);
    WW_EACH_MONTH(m) {
        float steps = 0;
        for (int i = 0; i < 4; i++) {
            steps += blend.weight[i] * (float)world->hexes.shadow[blend.index[i]].in[m];
        }
        shadow.in[m] = ww_clamp(ww_mix(shadow.in[m], 1, steps / WW_WHOLE_SHADOW), 0, 1);
    }
    return shadow;
}
