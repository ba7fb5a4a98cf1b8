#include "base/planet.h"
#include "base/units.h"
#include "climate/model.h"
#include "voyage/ship.h"
#include "voyage/voyage.h"

ww_lat_lon ww_place_on_day(const ww_passage *passage, double days) {
    const ww_waypoint *leg = passage->waypoints;
    while (leg + 2 < passage->waypoints + passage->waypoint_count && leg[1].days < days) {
        leg++;
    }
    const double leg_days = leg[1].days - leg[0].days;
    const double share = leg_days > 0 ? ww_clamp_double((days - leg[0].days) / leg_days, 0, 1) : 0;
    return (ww_lat_lon){
        leg[0].place.lat_deg + share * (leg[1].place.lat_deg - leg[0].place.lat_deg),
        leg[0].place.lon_deg + share * (leg[1].place.lon_deg - leg[0].place.lon_deg)};
}

double ww_mean_knots(const ww_model *model, const ww_passage *passage) {
    const double seconds = passage->days * ww_day_seconds(&model->planet);
    const double sailed_km = passage->route_km - passage->harbour_km;
    return seconds > 0 ? 1000 * sailed_km / seconds / WW_M_PER_S_PER_KNOT : 0;
}

ww_label ww_distance_words(ww_units units, double km) {
    const ww_unit unit = ww_unit_of(units, WW_DISTANCE);
    const double distance = ww_in_unit(unit, km);
    return ww_label_of("%s %s", ww_figure(distance, km > 0 && distance < 100).text, unit.symbol);
}

const char *ww_ship_name(ww_ship ship) {
    static const char *const names[] = {"cog", "caravel", "longship", "clipper"};
    return names[ship];
}
