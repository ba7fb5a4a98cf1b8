#include "climate/drivers.h"

#include "climate/state.h"

ww_current ww_current_at(const ww_world *world, double lat_deg, double lon_deg) {
    const ww_globe *globe = &world->globe;
    return (ww_current){ww_field_at(&globe->current_u_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_v_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_k, WW_SCALAR, lat_deg, lon_deg)};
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
