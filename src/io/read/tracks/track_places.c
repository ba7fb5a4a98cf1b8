#include "io/read/tracks/track_places.h"

#include <glib.h>

#include "formats/gis/gis.h"

// A web map lets a line run on into the next copy of the world.
static const double MOST_LON_DEG = 540;

// The number that ends "EPSG:3857" or "urn:ogc:def:crs:EPSG::3857", or 0. GDAL would also take a
// path or an address for a name, so it is given only the number.
static int epsg_code(const char *name) {
    const char *colon = strrchr(name, ':');
    guint64 code = 0;
    g_autofree char *capitals = g_ascii_strup(name, -1);
    return colon && strstr(capitals, "EPSG:") &&
                   g_ascii_string_to_unsigned(colon + 1, 10, 1, INT32_MAX, &code, NULL)
               ? (int)code
               : 0;
}

static void unproject(const ww_reprojection *between, ww_tracks *tracks) {
    for (ww_track *track = tracks->all; track < tracks->all + tracks->count; track++) {
        for (ww_lat_lon *place = track->places; place < track->places + track->count; place++) {
            ww_plane_to_degrees(between, 1, &place->lon_deg, &place->lat_deg);
        }
    }
}

// As a georeferenced map is, a track is put in its own system's degrees.
static bool convert_from(int code, ww_tracks *tracks) {
    ww_crs crs = {0};
    if (!ww_define_crs((ww_crs_definition){.epsg = code}, &crs) || crs.kind != WW_CRS_PROJECTED) {
        return crs.kind == WW_CRS_GEOGRAPHIC;
    }
    ww_reprojection *between = ww_open_reprojection(crs.wkt, (double[]){0, 1, 0, 0, 0, 1});
    if (!between) {
        return false;
    }
    unproject(between, tracks);
    ww_close_reprojection(between);
    return true;
}

static ww_status apply_crs(const json_t *crs, const ww_track_input *input, ww_tracks *tracks) {
    if (!crs || json_is_null(crs)) {
        return WW_OK;
    }
    const json_t *properties = json_object_get(crs, "properties");
    const char *name = json_string_value(properties ? json_object_get(properties, "name") : crs);
    if (name && (g_str_has_suffix(name, "CRS84") || g_str_has_suffix(name, "CRS:84"))) {
        return WW_OK;
    }
    const double numbered = json_number_value(json_object_get(properties, "code"));
    const int code = name ? epsg_code(name) : (int)fmin(fmax(numbered, 0), INT32_MAX);
    if (code == WW_EPSG_WGS84) {
        return WW_OK;
    }
    const char *needed = code > 0 ? ww_load_gdal() : NULL;
    if (needed) {
        return ww_fail(
            input->error, WW_BAD_FILE,
            "'%s' is in EPSG:%d, which needs %s; save it in longitude and latitude (EPSG:4326)",
            input->path, code, needed);
    }
    return code > 0 && convert_from(code, tracks)
               ? WW_OK
               : ww_fail(input->error, WW_BAD_FILE,
                         "'%s' has a \"crs\" that is no known EPSG code; save it in longitude and "
                         "latitude (EPSG:4326)",
                         input->path);
}

static bool is_place(double lat_deg, double lon_deg) {
    const double rounding_deg = 1e-6;
    return fabs(lat_deg) <= 90 + rounding_deg && fabs(lon_deg) <= MOST_LON_DEG;
}

static ww_status check_places(const ww_track_input *input, const ww_tracks *tracks) {
    const ww_lat_lon *first_bad = NULL;
    bool fit_if_swapped = true;
    for (const ww_track *track = tracks->all; track < tracks->all + tracks->count; track++) {
        for (const ww_lat_lon *at = track->places; at < track->places + track->count; at++) {
            first_bad = first_bad || is_place(at->lat_deg, at->lon_deg) ? first_bad : at;
            fit_if_swapped = fit_if_swapped && fabs(at->lon_deg) <= 90 && fabs(at->lat_deg) <= 360;
        }
    }
    if (!first_bad) {
        return WW_OK;
    }
    return ww_fail(input->error, WW_BAD_FILE, "'%s' has the position [%s, %s], %s", input->path,
                   ww_number_label(first_bad->lon_deg, 3).text,
                   ww_number_label(first_bad->lat_deg, 3).text,
                   fit_if_swapped ? "which seems to give its latitude first; GeoJSON needs "
                                    "[longitude, latitude]"
                                  : "which seems to be in pixels or metres; GeoJSON needs "
                                    "[longitude, latitude] in degrees");
}

// A leg goes the shorter way round. One from edge to edge spans the map, as an equator does, unless
// the line was on its way across that edge. Returns the line's length in degrees.
static double unwrap(ww_track *track, bool *turned) {
    double length_deg = 0;
    double east_deg = 0; // of the last leg
    double given_deg = track->places[0].lon_deg;
    for (ww_lat_lon *to = track->places; to < track->places + track->count; to++) {
        const ww_lat_lon *from = to > track->places ? to - 1 : to;
        const double given_east_deg = to->lon_deg - given_deg;
        const bool spans_map = fabs(given_east_deg) == 360 && east_deg * given_east_deg >= 0;
        const bool turns = fabs(given_east_deg) > 180 && !spans_map;
        east_deg = turns ? remainder(given_east_deg, 360) : given_east_deg;
        given_deg = to->lon_deg;
        *turned = *turned || (turns && fabs(east_deg) > 90);
        *to = (ww_lat_lon){fmin(fmax(to->lat_deg, -90), 90), from->lon_deg + east_deg};
        length_deg += hypot(east_deg, to->lat_deg - from->lat_deg);
    }
    return length_deg;
}

ww_status ww_settle_track_places(const json_t *crs, const ww_track_input *input,
                                 ww_tracks *tracks) {
    WW_TRY(apply_crs(crs, input, tracks));
    WW_TRY(check_places(input, tracks));
    double length_deg = 0;
    bool turned = false;
    for (int index = 0; index < tracks->count; index++) {
        length_deg += unwrap(&tracks->all[index], &turned);
    }
    if (length_deg > 360.0 * WW_MOST_TRACK_TURNS) {
        return ww_fail(input->error, WW_BAD_FILE,
                       "the lines of '%s' are past the limit of %d times round the planet; keep "
                       "fewer of them",
                       input->path, WW_MOST_TRACK_TURNS);
    }
    if (turned) {
        ww_remark(input->notes,
                  "'%s' has a leg of more than 180 degrees, which is drawn the shorter way round; "
                  "add a position along it for the longer",
                  input->path);
    }
    return WW_OK;
}

void ww_warn_of_tracks_off_map(const ww_terrain *map, const ww_track_input *input,
                               const ww_tracks *tracks) {
    const double width_px = 1000;
    const ww_frame frame = ww_frame_of(map, width_px, 1);
    if (tracks->count == 0 || ww_frame_shows_tracks(&frame, tracks)) {
        return;
    }
    const ww_lat_lon first = tracks->all[0].places[0];
    ww_warn(input->notes, "nothing in '%s' lies on the map; %s", input->path,
            ww_bounds_hold(map->bounds, (ww_lat_lon){first.lon_deg, first.lat_deg})
                ? "it seems to give latitudes first, but GeoJSON needs [longitude, latitude]"
                : "check its [longitude, latitude] against the bounds that `info` gives");
}
