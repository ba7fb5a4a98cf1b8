#include "climate/sample.h"

#include <assert.h>

#include "climate/paint.h"
#include "climate/state.h"
#include "globe/spline.h"

// Above this, a peak pokes out of the clouds and gains no more.
static const float most_relief_m = 1500;

static ww_hex_blend blend_at(const ww_hex_grid *grid, double lat_deg, double lon_deg) {
    const ww_bounds bounds = grid->bounds;
    const bool within = lon_deg >= bounds.west_deg && lon_deg <= bounds.east_deg;
    const double near_deg = within ? lon_deg : ww_bounds_nearest_lon_deg(bounds, lon_deg);
    const double east = (near_deg - bounds.west_deg) / (bounds.east_deg - bounds.west_deg);
    const double south = (bounds.north_deg - lat_deg) / (bounds.north_deg - bounds.south_deg);
    return ww_hex_blend_at(grid, (float)(east * grid->columns), (float)(south * grid->rows));
}

ww_climate ww_unpainted_months_at(const ww_world *world, ww_wind_kind wind, double lat_deg,
                                  double lon_deg, ww_ground ground) {
    const ww_hexes *hexes = &world->hexes;
    const ww_constants *k = &world->constants;
    const ww_months *rain_mm = wind == WW_WIND_GLOBAL ? hexes->undeflected_rain_mm : hexes->rain_mm;
    assert(rain_mm);

    const ww_hex_blend blend = blend_at(&hexes->grid, lat_deg, lon_deg);
    const float height_m = ground.land ? ground.elevation_m : 0;
    const float relief_m = height_m - ww_blend_value(&blend, hexes->relief.range_height_m);
    const float rain_factor =
        world->rain_scale *
        ww_exp(k->relief_rain_per_km * ww_level_off(relief_m, most_relief_m) / 1000);
    ww_climate climate = {.temperature_c = ww_blend_months(&blend, hexes->sea_level_c),
                          .rain_mm = ww_blend_months(&blend, rain_mm)};
    WW_EACH_LANE(m) {
        climate.temperature_c.in[m] =
            ww_temperature_at_height_c(k, climate.temperature_c.in[m], height_m);
        climate.rain_mm.in[m] *= rain_factor;
    }
    return climate;
}

ww_climate ww_climate_at(const ww_world *world, ww_wind_kind wind, double lat_deg, double lon_deg,
                         ww_ground ground) {
    ww_climate climate = ww_unpainted_months_at(world, wind, lat_deg, lon_deg, ground);
    ww_paint_months(world, lat_deg, lon_deg, &climate);
    if (ground.land) {
        const ww_year year = ww_summarise_year(&climate.temperature_c, &climate.rain_mm);
        climate.koppen = ww_koppen_class(&year);
        const ww_biome natural = ww_biome_of(&year, climate.koppen, ground.elevation_m);
        climate.biome = ww_painted_biome(world, lat_deg, lon_deg, &year, natural);
    }
    return climate;
}

ww_wind ww_wind_at(const ww_world *world, ww_wind_kind wind, double lat_deg, double lon_deg) {
    if (wind == WW_WIND_GLOBAL) {
        return (ww_wind){ww_field_at(&world->globe.u_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                         ww_field_at(&world->globe.v_m_per_s, WW_COMPONENT, lat_deg, lon_deg)};
    }
    const ww_hex_blend blend = blend_at(&world->hexes.grid, lat_deg, lon_deg);
    return (ww_wind){ww_blend_months(&blend, world->hexes.wind_m_per_s.u),
                     ww_blend_months(&blend, world->hexes.wind_m_per_s.v)};
}

ww_months ww_pressure_hpa_at(const ww_world *world, double lat_deg, double lon_deg) {
    return ww_field_at(&world->globe.pressure_hpa, WW_SCALAR, lat_deg, lon_deg);
}

ww_months ww_itcz_lat_deg_at(const ww_world *world, double lon_deg) {
    const ww_spline spline = ww_lon_spline(lon_deg);
    return ww_ring_at(world->globe.itcz_lat_deg, &spline);
}

// Paint moves the ice by as much as it moves the air across the range in which a sea freezes.
static float repainted_ice(float frozen, float air_c, float warmth_k) {
    const float open_c = 0;
    const float solid_c = -8;
    const float before = ww_smoothstep(open_c, solid_c, air_c);
    const float after = ww_smoothstep(open_c, solid_c, air_c + warmth_k);
    if (after > before) {
        return ww_mix(frozen, 1, (after - before) / (1 - before));
    }
    return after < before ? frozen * after / before : frozen;
}

ww_months ww_sea_ice_at(const ww_world *world, double lat_deg, double lon_deg) {
    ww_months frozen = ww_field_at(&world->globe.sea_ice, WW_SCALAR, lat_deg, lon_deg);
    const float warmth_k = ww_painted_warmth_k(world, lat_deg, lon_deg);
    if (warmth_k != 0) {
        const ww_climate sea =
            ww_unpainted_months_at(world, WW_WIND_DEFLECTED, lat_deg, lon_deg, (ww_ground){0});
        WW_EACH_MONTH(m) {
            frozen.in[m] = repainted_ice(frozen.in[m], sea.temperature_c.in[m], warmth_k);
        }
    }
    return frozen;
}

ww_status ww_world_sample(const ww_world *world, double lat_deg, double lon_deg, ww_place *place,
                          ww_error *error) {
    if (world->first_stale < WW_STAGE_OUTPUT) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the world has changed; compute it before sampling it");
    }
    const ww_bounds bounds = world->terrains.view.bounds;
    const double near_deg = ww_bounds_nearest_lon_deg(bounds, lon_deg);
    if (!(lat_deg >= bounds.south_deg && lat_deg <= bounds.north_deg &&
          near_deg >= bounds.west_deg && near_deg <= bounds.east_deg)) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "%g,%g is off the map, which spans latitudes %g to %g and longitudes %g to %g", lat_deg,
            lon_deg, bounds.south_deg, bounds.north_deg, bounds.west_deg, bounds.east_deg);
    }
    const ww_ground ground = ww_terrain_at(&world->terrains.view, lat_deg, near_deg);
    const ww_climate climate = ww_climate_at(world, WW_WIND_DEFLECTED, lat_deg, near_deg, ground);
    const ww_wind deflected = ww_wind_at(world, WW_WIND_DEFLECTED, lat_deg, near_deg);
    const ww_wind global = ww_wind_at(world, WW_WIND_GLOBAL, lat_deg, near_deg);
    const ww_months pressure_hpa = ww_pressure_hpa_at(world, lat_deg, near_deg);
    *place = (ww_place){.land = ground.land,
                        .elevation_m = ground.elevation_m,
                        .koppen = ww_koppen_code(climate.koppen),
                        .biome = ww_biome_name(climate.biome)};
    WW_EACH_MONTH(m) {
        place->temperature_c[m] = climate.temperature_c.in[m];
        place->rain_mm[m] = climate.rain_mm.in[m];
        place->pressure_hpa[m] = pressure_hpa.in[m];
        place->u_m_per_s[m] = deflected.u_m_per_s.in[m];
        place->v_m_per_s[m] = deflected.v_m_per_s.in[m];
        place->u_global_m_per_s[m] = global.u_m_per_s.in[m];
        place->v_global_m_per_s[m] = global.v_m_per_s.in[m];
    }
    return WW_OK;
}
