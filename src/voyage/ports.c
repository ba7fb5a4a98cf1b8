// From the places that were asked for to water that a ship can lie in.
#include "base/units.h"
#include "climate/model.h"
#include "voyage/router.h"

enum {
    ANY_SEA = -1,
    OPEN_SEA = -2 // any but a pond
};

typedef struct water_point {
    ww_port port;
    int sea;
    double km; // from the place asked for; INFINITY if there is no such water
} water_point;

// How far a port may lie from the water: a day's ride or three, but less on a small map, and more
// on a coarse one, where the coast is not known so well.
static double coastal_km(const ww_sea_mask *mask) {
    const double most_km = 100;
    const double share_of_map = 0.03;
    const double least_px = 2.5;
    const double pixel_km = mask->km_per_deg * mask->pixel_lat_deg;
    const double map_km = pixel_km * fmax(mask->view->width, mask->view->height);
    return fmax(fmin(most_km, share_of_map * map_km), least_px * pixel_km);
}

// Water this small may be a bay whose mouth the map is too coarse to show.
static bool is_pond(const ww_sea_graph *graph, int sea) {
    const ww_sea_mask *mask = &graph->mask;
    const double side_px = 2 * coastal_km(mask) / (mask->km_per_deg * mask->pixel_lat_deg);
    return graph->seas[sea].pixel_count < side_px * side_px;
}

static bool is_wanted(const ww_sea_graph *graph, int node, int wanted) {
    if (node == WW_NO_NODE) {
        return false;
    }
    const int sea = graph->nodes[node].sea;
    return wanted == ANY_SEA || wanted == sea || (wanted == OPEN_SEA && !is_pond(graph, sea));
}

// Takes the first such water east and west of `pixel`, if it is the nearest yet.
static void search_row(const ww_sea_graph *graph, int pixel, int wanted, water_point *nearest) {
    const ww_sea_mask *mask = &graph->mask;
    for (int side = 0; side <= 2; side += 2) {
        int next = pixel;
        for (int i = 0; i < mask->view->width && next >= 0; i++) {
            const int node = ww_node_of(graph, next);
            if (is_wanted(graph, node, wanted)) {
                const ww_point point = ww_middle_of_pixel(mask, next);
                const double km =
                    mask->km_per_deg / WW_RAD_PER_DEG *
                    ww_great_circle_rad(nearest->port.asked, ww_place_of_point(mask, point));
                if (km < nearest->km) {
                    *nearest = (water_point){
                        {nearest->port.asked, point, node}, graph->nodes[node].sea, km};
                }
                break;
            }
            next = ww_pixel_beside(mask, next, side);
        }
    }
}

static water_point nearest_water(const ww_sea_graph *graph, ww_lat_lon place, int wanted,
                                 double within_km) {
    const ww_sea_mask *mask = &graph->mask;
    const ww_terrain *view = mask->view;
    const ww_point point = ww_map_point_of(mask, place);
    const int pixel = ww_pixel_of_point(mask, point);
    const int node = ww_node_of(graph, pixel);
    if (is_wanted(graph, node, wanted)) {
        const ww_point afloat =
            ww_is_clear(mask, point, point) ? point : ww_middle_of_pixel(mask, pixel);
        return (water_point){{place, afloat, node}, graph->nodes[node].sea, 0};
    }
    const double row_km = mask->km_per_deg * mask->pixel_lat_deg;
    const int row = pixel / view->width;
    water_point nearest = {.port.asked = place, .sea = ANY_SEA, .km = INFINITY};
    for (int rows = 0; rows < view->height && (rows - 1) * row_km < fmin(nearest.km, within_km);
         rows++) {
        if (row - rows >= 0) {
            search_row(graph, pixel - rows * view->width, wanted, &nearest);
        }
        if (row + rows < view->height) {
            search_row(graph, pixel + rows * view->width, wanted, &nearest);
        }
    }
    nearest.km = nearest.km <= within_km ? nearest.km : INFINITY;
    return nearest;
}

static ww_status find_nearest_water(const ww_voyage *voyage, const ww_sea_graph *graph,
                                    ww_lat_lon place, water_point *nearest, ww_error *error) {
    const ww_terrain *view = graph->mask.view;
    WW_TRY(ww_check_on_map(view->bounds, place, error));
    if (graph->node_count == 0) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the map has no sea to sail on; set one with {sea-level} or {land-share}");
    }
    *nearest = nearest_water(graph, place, ANY_SEA, INFINITY);
    if (nearest->km <= coastal_km(&graph->mask)) {
        return WW_OK;
    }
    const water_point open = nearest_water(graph, place, OPEN_SEA, INFINITY);
    const water_point *shore = isfinite(open.km) ? &open : nearest;
    const bool on_lake = view->lake && ww_terrain_is_lake(view, place.lat_deg, place.lon_deg);
    return ww_fail(error, WW_BAD_OPTION,
                   "%s is %s, %s from the sea; choose a port on the coast, such as %s",
                   ww_position_words(place).text, on_lake ? "on a lake with no way out" : "inland",
                   ww_distance_words(voyage->units, shore->km).text,
                   ww_position_words(ww_anchorage_of(&graph->mask, &shore->port)).text);
}

// A port on land or in a pond may use other water near by. One that is at sea stays there.
static water_point usable_water(const ww_sea_graph *graph, const water_point *nearest, int wanted) {
    const bool stays = nearest->km == 0 && !is_pond(graph, nearest->sea);
    return nearest_water(graph, nearest->port.asked, wanted, stays ? 0 : coastal_km(&graph->mask));
}

ww_status ww_find_port(const ww_voyage *voyage, const ww_sea_graph *graph, ww_lat_lon place,
                       ww_port *port, ww_error *error) {
    water_point nearest = {0};
    WW_TRY(find_nearest_water(voyage, graph, place, &nearest, error));
    const water_point open = usable_water(graph, &nearest, OPEN_SEA);
    *port = isfinite(open.km) ? open.port : nearest.port;
    return WW_OK;
}

static ww_status fail_apart(const ww_voyage *voyage, const ww_sea_graph *graph,
                            const water_point nearest[2], ww_error *error) {
    const ww_sea *seas[2] = {&graph->seas[nearest[0].sea], &graph->seas[nearest[1].sea]};
    const ww_words from = ww_position_words(nearest[0].port.asked);
    const ww_words to = ww_position_words(nearest[1].port.asked);
    if (seas[0]->meets_edge && seas[1]->meets_edge) {
        const bool cropped = voyage->model->terrains.map.width != graph->mask.view->width ||
                             voyage->model->terrains.map.height != graph->mask.view->height;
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

ww_status ww_find_ports(const ww_voyage *voyage, const ww_sea_graph *graph, ww_lat_lon from,
                        ww_lat_lon to, ww_port ports[2], ww_error *error) {
    water_point nearest[2] = {0};
    WW_TRY(find_nearest_water(voyage, graph, from, &nearest[0], error));
    WW_TRY(find_nearest_water(voyage, graph, to, &nearest[1], error));
    const int seas[] = {nearest[0].sea, nearest[1].sea,
                        usable_water(graph, &nearest[0], OPEN_SEA).sea,
                        usable_water(graph, &nearest[1], OPEN_SEA).sea};
    double least_km = INFINITY;
    for (size_t i = 0; i < sizeof seas / sizeof *seas; i++) {
        const water_point start = usable_water(graph, &nearest[0], seas[i]);
        const water_point end = usable_water(graph, &nearest[1], seas[i]);
        if (start.sea == end.sea && start.km + end.km < least_km) {
            least_km = start.km + end.km;
            ports[0] = start.port;
            ports[1] = end.port;
        }
    }
    return isfinite(least_km) ? WW_OK : fail_apart(voyage, graph, nearest, error);
}

ww_lat_lon ww_anchorage_of(const ww_sea_mask *mask, const ww_port *port) {
    const ww_lat_lon place = ww_place_of_point(mask, port->point);
    return (ww_lat_lon){place.lat_deg,
                        port->asked.lon_deg + remainder(place.lon_deg - port->asked.lon_deg, 360)};
}
