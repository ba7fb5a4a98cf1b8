// A back trajectory: one month's moisture-carrying wind, followed from a place to the open sea.
#include "climate/explain/explain.h"
#include "climate/model.h"

static const float open_sea_km = 250; // a narrower water does not fill the air again
static const float shortest_path_km = 600;
static const float longest_path_km = 7000;
static const float longest_days = 25; // by then mixing has replaced the air
static const float calm_m_per_s = 0.3F;
static const float least_left = 0.01F; // of the water

static const float least_range_m = 400;   // above the ground before it
static const float least_share = 0.025F;  // of the water
static const float least_shelter_m = 150; // above the place
static const float widest_climb_km = 900; // from a range's foot to its crest
static const float widest_fall_km = 450;  // and down to its other foot
static const float globe_blur_km = 150;   // the globe's cells smear a range's effect this far
static const float windward_reach_km = 150;

typedef struct vector {
    float u, v;
} vector;

static vector prevailing_at(const ww_globe *globe, ww_lat_lon at, int month) {
    return (vector){
        ww_field_at(&globe->steering_u_m_per_s, WW_COMPONENT, at.lat_deg, at.lon_deg).in[month],
        ww_field_at(&globe->steering_v_m_per_s, WW_COMPONENT, at.lat_deg, at.lon_deg).in[month]};
}

// As in the first rain pass, the air above turns with the wind at the ground.
static vector steering_at(const ww_model *model, ww_lat_lon at, int month) {
    const ww_globe *globe = &model->globe;
    const vector above = prevailing_at(globe, at, month);
    if (!ww_bounds_hold(model->terrains.view.bounds, at)) {
        return above;
    }
    const ww_wind open = ww_wind_at(model, WW_WIND_GLOBAL, at.lat_deg, at.lon_deg);
    const ww_wind bent = ww_wind_at(model, WW_WIND_DEFLECTED, at.lat_deg, at.lon_deg);
    const vector low = {open.u_m_per_s.in[month], open.v_m_per_s.in[month]};
    const float gain =
        WW_STEERING_SHARE /
        ww_field_at(&globe->surface_wind_share, WW_SCALAR, at.lat_deg, at.lon_deg).in[month];
    const vector turned = {above.u + gain * (bent.u_m_per_s.in[month] - low.u),
                           above.v + gain * (bent.v_m_per_s.in[month] - low.v)};
    // An eddy would trap the trace, though not the air, which also spreads sideways.
    const float onward = turned.u * above.u + turned.v * above.v;
    return onward > 0.2F * (ww_square(above.u) + ww_square(above.v)) ? turned : above;
}

static float left_by_globe(const ww_model *model, ww_lat_lon at, int month) {
    const float shadow =
        ww_field_at(&model->globe.shadow, WW_SCALAR, at.lat_deg, at.lon_deg).in[month];
    return ww_clamp(1 - shadow, least_left, 1);
}

// The globe's moisture already lacks what its own ranges hold back.
static float left_by_hexes(const ww_model *model, ww_lat_lon at, int month) {
    if (!ww_bounds_hold(model->terrains.view.bounds, at)) {
        return 1;
    }
    const float left = 1 - ww_rain_shadow_at(model, at.lat_deg, at.lon_deg).in[month];
    return ww_clamp(left / left_by_globe(model, at, month), least_left, 1);
}

static ww_air_step step_at(const ww_model *model, ww_lat_lon at, int month, float upwind_km) {
    const float least_mm = 0.01F;
    const float moisture_mm =
        ww_max(ww_field_at(&model->globe.moisture_mm, WW_SCALAR, at.lat_deg, at.lon_deg).in[month],
               least_mm);
    const float left = left_by_hexes(model, at, month);
    return (ww_air_step){at,          upwind_km,          ww_ground_anywhere(model, at),
                         moisture_mm, moisture_mm * left, left * left_by_globe(model, at, month)};
}

// Steps lengthen with distance, since what lies near matters most.
static float step_km_at(const ww_model *model, float upwind_km) {
    const float first_km = ww_clamp(ww_hex_dy_km(&model->hexes.grid) / 2, 1, 10);
    return ww_clamp(0.025F * upwind_km, first_km, 30);
}

// Returns the step at which the air left the sea, or else the last.
static int follow_upwind(const ww_model *model, ww_lat_lon at, int month, ww_air_path *path) {
    ww_journey *journey = &path->journey;
    int shore = 0;
    float upwind_km = 0;
    float days = 0;
    while (path->count < WW_MOST_AIR_STEPS) {
        const int index = path->count++;
        path->steps[index] = step_at(model, at, month, upwind_km);
        if (!journey->from_sea && path->steps[index].ground.land) {
            shore = index + 1;
        } else if (upwind_km - path->steps[shore].upwind_km >= open_sea_km) {
            journey->from_sea = true;
        }
        const bool done = journey->from_sea ? upwind_km >= shortest_path_km
                                            : upwind_km >= longest_path_km || days > longest_days;
        if (done && index > 0) {
            break;
        }
        const vector wind = steering_at(model, at, month);
        const float step_km = step_km_at(model, upwind_km);
        at = ww_travel(model, at, ww_wind_from_deg(wind.u, wind.v), step_km);
        upwind_km += step_km;
        days +=
            1000 * step_km / ww_max(ww_length(wind.u, wind.v), calm_m_per_s) / WW_SECONDS_PER_DAY;
    }
    journey->from_sea = shore < path->count;
    return journey->from_sea ? shore : path->count - 1;
}

static float height_at(const ww_air_path *path, int index) {
    return path->steps[index].ground.elevation_m;
}

// The furthest step within that distance, upwind for a `way` of 1 and downwind for -1.
static int reach(const ww_air_path *path, int from, int way, float km) {
    int index = from;
    while (index + way >= 0 && index + way < path->count &&
           fabsf(path->steps[index + way].upwind_km - path->steps[from].upwind_km) <= km) {
        index += way;
    }
    return index;
}

static float lowest_between(const ww_air_path *path, int one, int other) {
    float lowest_m = height_at(path, other);
    for (int i = one; i != other; i += one < other ? 1 : -1) {
        lowest_m = ww_min(lowest_m, height_at(path, i));
    }
    return lowest_m;
}

static int foot_of(const ww_air_path *path, int crest, int way) {
    const int furthest = reach(path, crest, way, way > 0 ? widest_climb_km : widest_fall_km);
    const float foot_m =
        ww_mix(lowest_between(path, crest, furthest), height_at(path, crest), 0.2F);
    int foot = crest;
    while (foot != furthest && height_at(path, foot) > foot_m) {
        foot += way;
    }
    return reach(path, foot, way, globe_blur_km);
}

static int highest_crest(const ww_air_path *path, int shore, const bool *taken) {
    int crest = -1;
    for (int i = 1; i < shore; i++) {
        const float height_m = height_at(path, i);
        if (!taken[i] && height_m >= height_at(path, i - 1) && height_m >= height_at(path, i + 1) &&
            height_m >= height_at(path, 0) + least_shelter_m &&
            (crest < 0 || height_m > height_at(path, crest)) &&
            height_m - lowest_between(path, i, reach(path, i, 1, widest_climb_km)) >=
                least_range_m) {
            crest = i;
        }
    }
    return crest;
}

// Measures a range between its feet, and marks those steps as taken.
static void add_crossing(ww_air_path *path, int crest, bool *taken) {
    ww_journey *journey = &path->journey;
    const ww_air_step *steps = path->steps;
    const int windward = foot_of(path, crest, 1);
    const int lee = foot_of(path, crest, -1);
    float before = 0;
    float share = 0;
    for (int i = windward; i >= lee; i--) {
        if (!taken[i]) {
            before = ww_max(before, steps[i].unshaded);
            share = ww_max(share, 1 - steps[i].unshaded / before);
        }
        taken[i] = true;
    }
    const ww_crossing crossing = {steps[crest].place, steps[crest].upwind_km,
                                  height_at(path, crest), share};
    if (share < least_share) {
        return;
    }
    int slot = journey->crossing_count++;
    for (; slot > 0 && journey->crossings[slot - 1].water_share < crossing.water_share; slot--) {
        journey->crossings[slot] = journey->crossings[slot - 1];
    }
    journey->crossings[slot] = crossing;
}

static void find_crossings(ww_air_path *path, int shore) {
    bool taken[WW_MOST_AIR_STEPS] = {0};
    while (path->journey.crossing_count < WW_MOST_CROSSINGS) {
        const int crest = highest_crest(path, shore, taken);
        if (crest < 0) {
            return;
        }
        add_crossing(path, crest, taken);
    }
}

void ww_trace_back(const ww_model *model, ww_lat_lon place, int month, ww_air_path *path) {
    ww_journey *journey = &path->journey;
    const vector wind = prevailing_at(&model->globe, place, month);
    *journey = (ww_journey){.from_deg = ww_wind_from_deg(wind.u, wind.v),
                            .m_per_s = ww_length(wind.u, wind.v)};
    path->count = 0;
    const int shore = follow_upwind(model, place, month, path);
    find_crossings(path, shore);

    const ww_air_step *steps = path->steps;
    // The air starts to lose water before the coast, where the land's slopes and cells reach out.
    const int offshore = shore > 0 ? reach(path, shore, 1, globe_blur_km) : 0;
    journey->start = steps[shore].place;
    journey->overland_km = steps[shore].upwind_km;
    journey->leaves_map = !ww_bounds_hold(model->terrains.map.bounds, journey->start);
    journey->start_water_mm = ww_max(steps[shore].water_mm, steps[offshore].water_mm);
    journey->water_mm = steps[0].water_mm;
    journey->climb_m =
        height_at(path, 0) - lowest_between(path, 0, reach(path, 0, 1, windward_reach_km));
    journey->lost_on_ranges = -logf(left_by_globe(model, place, month));
    journey->lost_on_plains = ww_max(
        logf(steps[offshore].moisture_mm / steps[0].moisture_mm) - journey->lost_on_ranges, 0);
}
