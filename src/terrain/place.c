// Placing a map on its planet.
#include <stdlib.h>

#include "base/units.h"
#include "terrain/steps.h"

static const ww_bounds whole_planet = {-90, 90, -180, 180};

// A map of unknown place is a continent that reaches from the subtropics into the westerlies.
static const int continent_lat_deg = 40;
static const double continent_long_side_deg = 45;
static const double continent_limit_deg = 80; // a taller map moves south to stay below this

static const double least_span_deg = 1e-4;

static bool given(double value) {
    return !isnan(value);
}

static double km_per_deg(const ww_terrain_params *params) {
    return params->radius_km * WW_RAD_PER_DEG;
}

static ww_bounds centred(double lat_deg, double lon_deg, double lat_span_deg, double lon_span_deg) {
    return (ww_bounds){lat_deg - lat_span_deg / 2, lat_deg + lat_span_deg / 2,
                       lon_deg - lon_span_deg / 2, lon_deg + lon_span_deg / 2};
}

static ww_status refuse_contradictions(const ww_terrain_params *params, ww_error *error) {
#define BOTH_PLACE " both place the map; drop one, or use {crop} for a part of a globe"
    const bool has_lat = given(params->lat_deg[0]);
    const bool has_lon = given(params->lon_deg[0]);
    if (params->globe && (has_lat || has_lon || given(params->width_km))) {
        return ww_fail(error, WW_BAD_OPTION,
                       has_lat   ? "{globe} and {lat}" BOTH_PLACE
                       : has_lon ? "{globe} and {lon}" BOTH_PLACE
                                 : "{globe} and {width-km}" BOTH_PLACE);
    }
    if (has_lon && given(params->width_km)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{lon} and {width-km} both set the map's width; drop one");
    }
    return WW_OK;
}

// A grid with pixel centres on the poles or the date line overhangs them by half a pixel. It is
// squeezed to fit, which moves no pixel further than that and keeps an overlay's size.
static ww_status own_bounds(const ww_heightmap *map, const char *whose, ww_bounds *bounds,
                            ww_error *error) {
    const ww_bounds own = map->bounds;
    const double lon_span_deg = ww_lon_span_deg(own);
    const double pixel_lon_deg = lon_span_deg / map->width;
    const double pixel_lat_deg = ww_lat_span_deg(own) / map->height;
    *bounds = own;
    bounds->south_deg = own.south_deg < -90 + pixel_lat_deg / 4 ? -90 : own.south_deg;
    bounds->north_deg = own.north_deg > 90 - pixel_lat_deg / 4 ? 90 : own.north_deg;
    if (lon_span_deg > 360 - pixel_lon_deg / 4) {
        bounds->west_deg += fmax(lon_span_deg - 360, 0) / 2;
        bounds->east_deg = bounds->west_deg + 360;
    }
    const bool pixels_fit =
        pixel_lat_deg > 0 && pixel_lat_deg <= 180 && pixel_lon_deg > 0 && pixel_lon_deg <= 360;
    if (!(pixels_fit && own.south_deg >= -90 - pixel_lat_deg &&
          own.north_deg <= 90 + pixel_lat_deg && lon_span_deg <= 360 + 1.5 * pixel_lon_deg &&
          own.south_deg < 90 && own.north_deg > -90 && fabs(own.west_deg) <= 720)) {
        return ww_fail(error, WW_BAD_FILE,
                       "the %s's own bounds, %g to %g north and %g to %g east, do not fit on a "
                       "planet; mend its georeference",
                       whose, own.south_deg, own.north_deg, own.west_deg, own.east_deg);
    }
    return WW_OK;
}

// With neither latitudes nor a georeference: square pixels, as near the mid-latitudes as will fit.
static ww_bounds guess_latitudes(double tallness, const ww_terrain_params *params) {
    const bool has_lon = given(params->lon_deg[0]);
    const double lon_span_deg = ww_eastward_span_deg(params->lon_deg[0], params->lon_deg[1]);
    const double arc_deg = given(params->width_km) ? params->width_km / km_per_deg(params)
                                                   : continent_long_side_deg / fmax(tallness, 1);
    if (has_lon && lon_span_deg >= 360) {
        return centred(0, 0, fmin(360 * tallness, 180), 360);
    }
    for (int lat_deg = continent_lat_deg;; lat_deg--) {
        const double width_deg = has_lon ? lon_span_deg * ww_cos_deg(lat_deg) : arc_deg;
        const ww_bounds bounds =
            centred(lat_deg, 0, width_deg * tallness, width_deg / ww_cos_deg(lat_deg));
        if (lat_deg == 0 || (bounds.north_deg <= continent_limit_deg && bounds.east_deg <= 180)) {
            return bounds;
        }
    }
}

static ww_bounds from_latitudes(double tallness, const double lat_deg[2]) {
    ww_bounds bounds = {lat_deg[0], lat_deg[1], 0, 0};
    const double square_deg =
        (lat_deg[1] - lat_deg[0]) / tallness / ww_cos_deg(ww_middle_lat_deg(bounds));
    bounds.east_deg = fmin(square_deg, 360) / 2;
    bounds.west_deg = -bounds.east_deg;
    return bounds;
}

// Puts what the options say in place of what was read or guessed.
static ww_bounds obey_options(ww_bounds bounds, const ww_terrain_params *params) {
    if (given(params->lat_deg[0])) {
        bounds.south_deg = params->lat_deg[0];
        bounds.north_deg = params->lat_deg[1];
    }
    if (given(params->lon_deg[0])) {
        bounds.west_deg = params->lon_deg[0];
        bounds.east_deg =
            bounds.west_deg + ww_eastward_span_deg(params->lon_deg[0], params->lon_deg[1]);
    }
    if (given(params->width_km)) {
        const double scale = params->width_km / km_per_deg(params) / ww_width_arc_deg(bounds);
        const double lat_scale = given(params->lat_deg[0]) ? 1 : scale;
        bounds = centred(ww_middle_lat_deg(bounds), ww_middle_lon_deg(bounds),
                         ww_lat_span_deg(bounds) * lat_scale, ww_lon_span_deg(bounds) * scale);
    }
    return bounds;
}

static ww_status check_fit(ww_bounds *bounds, const ww_terrain_params *params, ww_error *error) {
    const double lon_span_deg = ww_lon_span_deg(*bounds);
    const double rounding = 1.001; // lets 40,030 km, or a little more, be Earth's equator
    if (lon_span_deg > 360 * rounding || bounds->north_deg > 90 * rounding ||
        bounds->south_deg < -90 * rounding) {
        const ww_unit unit = ww_unit_of(params->units, WW_DISTANCE);
#define TOO_LARGE                                                                                  \
    " the map does not fit on a planet of radius %g %s; make it smaller, or give {lat} and {lon}"
        return ww_fail(error, WW_BAD_OPTION,
                       given(params->width_km) ? "with this {width-km}" TOO_LARGE
                                               : "with this {lon}" TOO_LARGE,
                       ww_in_unit(unit, params->radius_km), unit.symbol);
    }
    if (lon_span_deg < least_span_deg || ww_lat_span_deg(*bounds) < least_span_deg) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the map spans less than %g degrees; give a wider {lat} and {lon}",
                       least_span_deg);
    }
    bounds->south_deg = fmax(bounds->south_deg, -90);
    bounds->north_deg = fmin(bounds->north_deg, 90);
    if (lon_span_deg > 360 / rounding) {
        bounds->east_deg = bounds->west_deg + 360;
    }
    return WW_OK;
}

static bool is_projected(const ww_heightmap *map, const ww_terrain_params *params) {
    return map->placed && params->from_projection;
}

// As when {lat} alone is laid over a project that has both. Pixels may be square in degrees or on
// the ground.
static void warn_of_stretch(double tallness, ww_bounds bounds, ww_notes *notes) {
    const double most_stretch = 2;
    const double widening = tallness * ww_width_arc_deg(bounds) / ww_lat_span_deg(bounds);
    const double narrowing = ww_lat_span_deg(bounds) / (tallness * ww_lon_span_deg(bounds));
    if (fmax(widening, narrowing) > most_stretch) {
        ww_warn(notes,
                "at %s each pixel is about %.0f times as %s on the ground; change {lat} or {lon} "
                "if the picture is to keep its shape",
                ww_bounds_in_words(bounds).text, fmax(widening, 1 / widening),
                widening > 1 ? "wide as it is tall" : "tall as it is wide");
    }
}

static void note_place(const ww_heightmap *map, const ww_terrain_params *params, ww_bounds bounds,
                       ww_notes *notes) {
    const bool has_lat = given(params->lat_deg[0]);
    const bool has_lon = given(params->lon_deg[0]);
    if (has_lat && has_lon) {
        warn_of_stretch((double)map->height / map->width, bounds, notes);
        return;
    }
    if (map->placed && ww_bounds_are_globe(bounds)) {
        ww_remark(notes, "the map is a whole planet, from its %s; {crop} picks a part",
                  is_projected(map, params) ? "projection" : "georeference");
        return;
    }
    const ww_unit unit = ww_unit_of(params->units, WW_DISTANCE);
    const ww_words lies =
        ww_words_of("the map lies at %s and is %.0f %s wide", ww_bounds_in_words(bounds).text,
                    ww_in_unit(unit, ww_width_arc_deg(bounds) * km_per_deg(params)), unit.symbol);
    if (is_projected(map, params) || map->placed) {
        ww_remark(notes, "%s, %s; {lat} and {lon} move it", lies.text,
                  is_projected(map, params) ? "from its projection" : "as its file says");
    } else if (!has_lat) {
        ww_remark(notes, "%s, as no latitudes were given; set them with {lat} S,N, or use {globe}",
                  lies.text);
    } else if (given(params->width_km)) {
        ww_remark(notes, "%s, centred on longitude 0; {lon} W,E in place of {width-km} moves it",
                  lies.text);
    } else {
        ww_remark(notes, "%s, %s; change that with {lon} W,E or {width-km}", lies.text,
                  ww_bounds_wrap(bounds) ? "which is as wide as it can be"
                                         : "which makes its pixels square");
    }
}

static bool looks_like_a_globe(const ww_heightmap *map, const ww_terrain_params *params) {
    // A grid may have a row on each pole, or a column on each side of the date line, or both: 512
    // by 257, or 2049 by 1025.
    const int slack = map->height >= 64 ? 2 : 0;
    return !map->placed && abs(map->width - 2 * map->height) <= slack &&
           !given(params->lat_deg[0]) && !given(params->lon_deg[0]) && !given(params->width_km);
}

ww_status ww_place_map(const ww_heightmap *map, bool has_planet, const ww_terrain_params *params,
                       ww_bounds *bounds, ww_notes *notes, ww_error *error) {
    WW_TRY(refuse_contradictions(params, error));
    const double tallness = (double)map->height / map->width;
    if (params->globe) {
        // A Mercator map goes all round, but is not to be stretched to the poles.
        const bool is_one =
            map->placed && own_bounds(map, "map", bounds, NULL) == WW_OK &&
            (is_projected(map, params) ? ww_bounds_wrap(*bounds) : ww_bounds_are_globe(*bounds));
        *bounds = is_one ? *bounds : whole_planet;
        return WW_OK;
    }
    if (!has_planet && looks_like_a_globe(map, params)) {
        ww_remark(notes,
                  "the map is twice as wide as it is tall, so it is taken for a whole planet; "
                  "for a region give {lat} S,N");
        *bounds = whole_planet;
        return WW_OK;
    }
    if (map->placed && !(given(params->lat_deg[0]) && given(params->lon_deg[0]))) {
        WW_TRY(own_bounds(map, "map", bounds, error));
    } else if (given(params->lat_deg[0])) {
        *bounds = from_latitudes(tallness, params->lat_deg);
    } else {
        *bounds = guess_latitudes(tallness, params);
    }
    *bounds = obey_options(*bounds, params);
    WW_TRY(check_fit(bounds, params, error));
    note_place(map, params, *bounds, notes);
    return WW_OK;
}

ww_status ww_place_planet(const ww_heightmap *planet, ww_bounds *bounds, ww_error *error) {
    *bounds = whole_planet;
    if (planet->placed) {
        WW_TRY(own_bounds(planet, "planet", bounds, error));
    }
    if (!ww_bounds_are_globe(*bounds)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the file given to {planet} covers only %s; give one of the whole planet",
                       ww_bounds_in_words(*bounds).text);
    }
    return WW_OK;
}
