#include "voyage/ports.h"

#include "base/units.h"
#include "climate/model.h"
#include "voyage/voyage.h"

enum {
    ANY_SEA = -1,
    OPEN_SEA = -2 // any but a pond
};

typedef struct landing {
    ww_port port;
    int sea;
    double km; // from the place asked for; INFINITY if there is no such water
} landing;

// How far a port may lie from the water: a day's ride or three, but less on a small map, and more
// on a coarse one, where the coast is not known so well.
static double coastal_km(const ww_coast *coast) {
    const double most_km = 100;
    const double share_of_map = 0.03;
    const double least_px = 2.5;
    const double pixel_km = coast->km_per_deg * coast->pixel_lat_deg;
    const double map_km = pixel_km * fmax(coast->view->width, coast->view->height);
    return fmax(fmin(most_km, share_of_map * map_km), least_px * pixel_km);
}

// Water this small may be a bay whose mouth the map is too coarse to show.
static bool is_pond(const ww_waters *waters, int sea) {
    const ww_coast *coast = &waters->coast;
    const double side_px = 2 * coastal_km(coast) / (coast->km_per_deg * coast->pixel_lat_deg);
    return waters->seas[sea].pixel_count < side_px * side_px;
}

static bool is_wanted(const ww_waters *waters, int pool, int wanted) {
    if (pool == WW_NO_POOL) {
        return false;
    }
    const int sea = waters->pools[pool].sea;
    return wanted == ANY_SEA || wanted == sea || (wanted == OPEN_SEA && !is_pond(waters, sea));
}

// Takes the first such water east and west of `pixel`, if it is the nearest yet.
static void search_row(const ww_waters *waters, int pixel, int wanted, landing *nearest) {
    const ww_coast *coast = &waters->coast;
    for (int side = 0; side <= 2; side += 2) {
        int next = pixel;
        for (int i = 0; i < coast->view->width && next >= 0; i++) {
            const int pool = ww_pool_of(waters, next);
            if (is_wanted(waters, pool, wanted)) {
                const ww_fix fix = ww_middle_of_pixel(coast, next);
                const double km =
                    coast->km_per_deg / WW_RAD_PER_DEG *
                    ww_great_circle_rad(nearest->port.asked, ww_place_of_fix(coast, fix));
                if (km < nearest->km) {
                    *nearest =
                        (landing){{nearest->port.asked, fix, pool}, waters->pools[pool].sea, km};
                }
                break;
            }
            next = ww_pixel_beside(coast, next, side);
        }
    }
}

static landing nearest_water(const ww_waters *waters, ww_lat_lon place, int wanted,
                             double within_km) {
    const ww_coast *coast = &waters->coast;
    const ww_terrain *view = coast->view;
    const ww_fix fix = ww_fix_of(coast, place);
    const int pixel = ww_pixel_of_fix(coast, fix);
    const int pool = ww_pool_of(waters, pixel);
    if (is_wanted(waters, pool, wanted)) {
        const ww_fix afloat = ww_is_clear(coast, fix, fix) ? fix : ww_middle_of_pixel(coast, pixel);
        return (landing){{place, afloat, pool}, waters->pools[pool].sea, 0};
    }
    const double row_km = coast->km_per_deg * coast->pixel_lat_deg;
    const int row = pixel / view->width;
    landing nearest = {.port.asked = place, .sea = ANY_SEA, .km = INFINITY};
    for (int rows = 0; rows < view->height && (rows - 1) * row_km < fmin(nearest.km, within_km);
         rows++) {
        if (row - rows >= 0) {
            search_row(waters, pixel - rows * view->width, wanted, &nearest);
        }
        if (row + rows < view->height) {
            search_row(waters, pixel + rows * view->width, wanted, &nearest);
        }
    }
    nearest.km = nearest.km <= within_km ? nearest.km : INFINITY;
    return nearest;
}

static ww_status find_landing(const ww_voyage *voyage, const ww_waters *waters, ww_lat_lon place,
                              landing *nearest, ww_error *error) {
    const ww_terrain *view = waters->coast.view;
    WW_TRY(ww_check_on_map(view->bounds, place, error));
    if (waters->pool_count == 0) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the map has no sea to sail on; set one with {sea-level} or {land-share}");
    }
    *nearest = nearest_water(waters, place, ANY_SEA, INFINITY);
    if (nearest->km <= coastal_km(&waters->coast)) {
        return WW_OK;
    }
    const landing open = nearest_water(waters, place, OPEN_SEA, INFINITY);
    const landing *shore = isfinite(open.km) ? &open : nearest;
    const bool on_lake = view->lake && ww_terrain_is_lake(view, place.lat_deg, place.lon_deg);
    return ww_fail(error, WW_BAD_OPTION,
                   "%s is %s, %s from the sea; choose a port on the coast, such as %s",
                   ww_position_words(place).text, on_lake ? "on a lake with no way out" : "inland",
                   ww_distance_words(voyage->units, shore->km).text,
                   ww_position_words(ww_anchorage_of(&waters->coast, &shore->port)).text);
}

// A port on land or in a pond may use other water near by. One that is at sea stays there.
static landing landing_on(const ww_waters *waters, const landing *nearest, int wanted) {
    const bool stays = nearest->km == 0 && !is_pond(waters, nearest->sea);
    return nearest_water(waters, nearest->port.asked, wanted,
                         stays ? 0 : coastal_km(&waters->coast));
}

ww_status ww_find_port(const ww_voyage *voyage, const ww_waters *waters, ww_lat_lon place,
                       ww_port *port, ww_error *error) {
    landing nearest = {0};
    WW_TRY(find_landing(voyage, waters, place, &nearest, error));
    const landing open = landing_on(waters, &nearest, OPEN_SEA);
    *port = isfinite(open.km) ? open.port : nearest.port;
    return WW_OK;
}

static ww_status fail_apart(const ww_voyage *voyage, const ww_waters *waters,
                            const landing nearest[2], ww_error *error) {
    const ww_sea *seas[2] = {&waters->seas[nearest[0].sea], &waters->seas[nearest[1].sea]};
    const ww_label from = ww_position_words(nearest[0].port.asked);
    const ww_label to = ww_position_words(nearest[1].port.asked);
    if (seas[0]->meets_edge && seas[1]->meets_edge) {
        const bool cropped = voyage->model->terrains.map.width != waters->coast.view->width ||
                             voyage->model->terrains.map.height != waters->coast.view->height;
        return ww_fail(error, WW_BAD_OPTION,
                       "there is no way by water from %s to %s within the %s edges; %s", from.text,
                       to.text, cropped ? "crop's" : "map's",
                       cropped ? "widen --crop" : "use a map that shows the way round");
    }
    const bool first_is_shut = seas[0]->meets_edge == seas[1]->meets_edge
                                   ? seas[0]->pixel_count < seas[1]->pixel_count
                                   : seas[1]->meets_edge;
    return ww_fail(error, WW_BAD_OPTION,
                   "there is no way by water from %s to %s: the %s lies on a lake or inland sea "
                   "with no way out; choose another port, or open a strait in the map",
                   from.text, to.text, first_is_shut ? "first" : "second");
}

ww_status ww_find_ports(const ww_voyage *voyage, const ww_waters *waters, ww_lat_lon from,
                        ww_lat_lon to, ww_port ports[2], ww_error *error) {
    landing nearest[2] = {0};
    WW_TRY(find_landing(voyage, waters, from, &nearest[0], error));
    WW_TRY(find_landing(voyage, waters, to, &nearest[1], error));
    const int seas[] = {nearest[0].sea, nearest[1].sea,
                        landing_on(waters, &nearest[0], OPEN_SEA).sea,
                        landing_on(waters, &nearest[1], OPEN_SEA).sea};
    double least_km = INFINITY;
    for (size_t i = 0; i < sizeof seas / sizeof *seas; i++) {
        const landing start = landing_on(waters, &nearest[0], seas[i]);
        const landing end = landing_on(waters, &nearest[1], seas[i]);
        if (start.sea == end.sea && start.km + end.km < least_km) {
            least_km = start.km + end.km;
            ports[0] = start.port;
            ports[1] = end.port;
        }
    }
    return isfinite(least_km) ? WW_OK : fail_apart(voyage, waters, nearest, error);
}

ww_lat_lon ww_anchorage_of(const ww_coast *coast, const ww_port *port) {
    const ww_lat_lon place = ww_place_of_fix(coast, port->fix);
    return (ww_lat_lon){place.lat_deg,
                        port->asked.lon_deg + remainder(place.lon_deg - port->asked.lon_deg, 360)};
}
