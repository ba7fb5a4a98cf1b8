#include "climate/drivers.h"

ww_current ww_current_at(const ww_world *world, double lat_deg, double lon_deg) {
    (void)world, (void)lat_deg, (void)lon_deg;
    return (ww_current){0};
}

ww_months ww_rain_shadow_at(const ww_world *world, double lat_deg, double lon_deg) {
    (void)world, (void)lat_deg, (void)lon_deg;
    return (ww_months){0};
}
