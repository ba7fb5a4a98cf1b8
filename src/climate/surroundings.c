#include "climate/surroundings.h"

#include "climate/model.h"
#include "terrain/terrain.h"

ww_lat_lon ww_travel(const ww_model *model, ww_lat_lon from, double bearing_deg, double km) {
    return ww_place_toward(from, bearing_deg, km / model->planet.radius_km);
}

ww_ground ww_ground_anywhere(const ww_model *model, ww_lat_lon place) {
    return ww_terrains_at(&model->terrains, model->planet.radius_km, place);
}

static bool is_open_sea(const ww_model *model, ww_lat_lon from, double bearing_deg, double km) {
    const double offshore_km[] = {0, 60, 120, 200};
    for (size_t i = 0; i < sizeof offshore_km / sizeof *offshore_km; i++) {
        const ww_lat_lon place = ww_travel(model, from, bearing_deg, km + offshore_km[i]);
        if (ww_ground_anywhere(model, place).land) {
            return false;
        }
    }
    return true;
}

ww_nearest_sea ww_find_nearest_sea(const ww_model *model, ww_lat_lon place) {
    const int bearings = 24;
    const int rings = 60;
    const float first_ring_km = 2;
    const float growth = 1.14F; // the last ring lies about 4,000 km out
    for (int ring = 0; ring < rings; ring++) {
        const float km = ring == 0 ? 0 : first_ring_km * powf(growth, (float)ring - 1);
        for (int i = 0; i < bearings; i++) {
            const double bearing_deg = 360.0 * i / bearings;
            if (is_open_sea(model, place, bearing_deg, km)) {
                return (ww_nearest_sea){true, km, ww_travel(model, place, bearing_deg, km)};
            }
        }
    }
    return (ww_nearest_sea){false, first_ring_km * powf(growth, (float)rings), place};
}
