#include "probe.h"

#include "base/error.h"
#include "world/core/state.h"

ww_status create_world(ww_world **world, ww_error *error) {
    *world = ww_world_create();
    if (!*world) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_world_set(*world, "rivers", "0", error));
    return ww_world_set(*world, "noise", "0", error);
}

ww_status open_world(const char *path, const char *planet_path, ww_world **world, ww_error *error) {
    WW_TRY(create_world(world, error));
    WW_TRY(ww_world_set(*world, "planet", planet_path, error));
    WW_TRY(ww_read_map(*world, path, error));
    return ww_world_compute_to(*world, WW_STAGE_TERRAIN, error);
}

ww_ground ground_of(const ww_world *world, const record *point) {
    return ww_terrain_at(ww_world_view(world), point->lat_deg, point->lon_deg);
}

static ww_climate level_climate(const ww_world *planet, const record *point, float height_m,
                                float inland) {
    const float trifle_mm = 2;
    const ww_globe *globe = &planet->model.globe;
    const ww_months sea_c = ww_field_at(&globe->sea_c, WW_SCALAR, point->lat_deg, point->lon_deg);
    const ww_months land_c = ww_field_at(&globe->land_c, WW_SCALAR, point->lat_deg, point->lon_deg);
    ww_climate level = {
        .rain_mm = ww_field_at(&globe->rain_mm, WW_SCALAR, point->lat_deg, point->lon_deg)};
    WW_EACH_MONTH(m) {
        level.temperature_c.in[m] = ww_temperature_at_height_c(
            &planet->model.constants, ww_mix(sea_c.in[m], land_c.in[m], ww_square(inland)),
            height_m);
        level.rain_mm.in[m] = ww_max(level.rain_mm.in[m], 0) + trifle_mm;
    }
    return level;
}

static void note_hexes(const probe *model, const record *point, ww_ground ground,
                       const ww_climate *whole) {
    const ww_hexes *hexes = &model->world->model.hexes;
    const ww_hex_blend blend = ww_hex_blend_of_place(&hexes->grid, point->lat_deg, point->lon_deg);
    hex_effect *noted = point->noted;
    noted->inland = ww_blend_value(&blend, hexes->relief.mean[WW_INLAND]);
    noted->height_m = ground.land ? ground.elevation_m : 0;
    const ww_climate level = level_climate(model->planet, point, noted->height_m, noted->inland);
    WW_EACH_MONTH(m) {
        noted->warmth_k.in[m] = whole->temperature_c.in[m] - level.temperature_c.in[m];
        noted->rain_factor.in[m] = whole->rain_mm.in[m] / level.rain_mm.in[m];
    }
}

ww_climate climate_of(const probe *model, const record *point) {
    if (model->how == GLOBE_ALONE) {
        const hex_effect *noted = point->noted;
        ww_climate climate = level_climate(model->planet, point, noted->height_m, noted->inland);
        WW_EACH_MONTH(m) {
            climate.temperature_c.in[m] += noted->warmth_k.in[m];
            climate.rain_mm.in[m] *= noted->rain_factor.in[m];
        }
        return climate;
    }
    const ww_ground ground = ground_of(model->world, point);
    const ww_climate whole = ww_unpainted_months_at(ww_world_model(model->world), WW_WIND_DEFLECTED,
                                                    point->lat_deg, point->lon_deg, ground);
    if (model->how == NOTING_HEXES) {
        note_hexes(model, point, ground, &whole);
    }
    return whole;
}
