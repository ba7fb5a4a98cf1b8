#include "climate/drivers.h"

#include "climate/state.h"

ww_current ww_current_at(const ww_world *world, double lat_deg, double lon_deg) {
    const ww_globe *globe = &world->globe;
    return (ww_current){ww_field_at(&globe->current_u_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_v_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_k, WW_SCALAR, lat_deg, lon_deg)};
}

ww_months ww_usual_current_warmth_k(const ww_world *world, double lat_deg) {
    const float down =
        ww_clamp((float)(90 - lat_deg) / WW_GLOBE_CELL_DEG - 0.5F, 0, WW_GLOBE_ROWS - 1);
    const int row = ww_clamp_int((int)down, 0, WW_GLOBE_ROWS - 2);
    const ww_months *rings_k = &world->globe.ring_current_k.at[row];
    ww_months warmth_k;
    WW_EACH_MONTH(m) {
        warmth_k.in[m] = ww_mix(rings_k[0].in[m], rings_k[1].in[m], down - (float)row);
    }
    return warmth_k;
}

static float hex_shadow(const ww_world *world, const ww_hex_blend *blend, int month) {
    float steps = 0;
    for (int i = 0; i < 4; i++) {
        steps += blend->weight[i] * (float)world->hexes.shadow[blend->index[i]].in[month];
    }
    return steps / WW_WHOLE_SHADOW;
}

// The globe's ranges hold back their share first, and the hexes take theirs from what is left.
ww_months ww_rain_shadow_at(const ww_world *world, double lat_deg, double lon_deg) {
    const ww_hex_blend blend = ww_hex_blend_of_place(&world->hexes.grid, lat_deg, lon_deg);
    ww_months shadow = ww_field_at(&world->globe.shadow, WW_SCALAR, lat_deg, lon_deg);
    WW_EACH_MONTH(m) {
        shadow.in[m] = ww_clamp(ww_mix(shadow.in[m], 1, hex_shadow(world, &blend, m)), 0, 1);
    }
    return shadow;
}

static float rain_left(const ww_constants *k, float water_lost) {
    return ww_pow(ww_max(1 - water_lost, 1e-3F), k->shadow_power);
}

// What the shadow does not explain of the hexes' rain is the work of the slope or, up to a limit,
// of mere distance over land, which must not count.
float ww_rain_lost_at(const ww_world *world, double lat_deg, double lon_deg, int month) {
    const ww_constants *k = &world->constants;
    const float far_inland =
        rain_left(k, k->shadow_fade_km / (k->shadow_fade_km + k->land_drying_km));
    const ww_hex_blend blend = ww_hex_blend_of_place(&world->hexes.grid, lat_deg, lon_deg);
    const ww_months rain_mm = ww_blend_months(&blend, world->hexes.rain_mm);
    const ww_months level_mm = ww_field_at(&world->globe.rain_mm, WW_SCALAR, lat_deg, lon_deg);
    const ww_months shadow = ww_rain_shadow_at(world, lat_deg, lon_deg);
    float open_mm = 0;
    float kept_mm = 0;
    WW_EACH_MONTH(m) {
        if (month == WW_WHOLE_YEAR || month == m + 1) {
            const float due_mm = ww_max(level_mm.in[m], 1e-3F);
            const float rest =
                rain_mm.in[m] / (due_mm * rain_left(k, hex_shadow(world, &blend, m)));
            const float by_slope = rest >= 1 ? rest : ww_min(rest / far_inland, 1);
            open_mm += due_mm;
            kept_mm += due_mm * by_slope * rain_left(k, shadow.in[m]);
        }
    }
    return ww_clamp(1 - kept_mm / open_mm, 0, 1);
}
