#include "terrain/generate/design.h"

#include "terrain/relief/relief.h"

float ww_design_breadth(const ww_design *design) {
    const float of_a_planet = 0.56F; // whose land is shared among continents
    return sqrtf(design->land_share) * (design->request.shape == WW_SHAPE_PLANET ? of_a_planet : 1);
}

ww_plane ww_design_plane(const ww_design *design, int level, ww_arena *arena) {
    const ww_plane grid = ww_relief_grid(design->tallness, design->bounds, level);
    return ww_plane_like(&grid, arena);
}

float ww_design_noise(const ww_design *design, const ww_plane *grid, ww_spot place, ww_chance use,
                      float size, int octaves) {
    return ww_plane_noise_at(grid, place.across, place.down, ww_design_seed(design, use),
                             size * ww_design_breadth(design), octaves);
}

float ww_from_edge(ww_edge edge, ww_spot place) {
    const float shares[] = {place.down, 1 - place.across, 1 - place.down, place.across};
    return shares[edge];
}

float ww_along_edge(ww_edge edge, ww_spot place) {
    return edge == WW_EDGE_NORTH || edge == WW_EDGE_SOUTH ? place.across : place.down;
}

float ww_design_room(const ww_design *design, ww_spot place) {
    const float polar_sea = 0.04F; // of the height: about 7 degrees
    const ww_land_request *request = &design->request;
    const float tall = sqrtf((float)design->tallness);
    float room = INFINITY;
    for (ww_edge edge = WW_EDGE_NORTH; edge <= WW_EDGE_WEST; edge++) {
        const bool is_side = edge == WW_EDGE_EAST || edge == WW_EDGE_WEST;
        const bool is_planet = request->shape == WW_SHAPE_PLANET;
        const bool open =
            is_planet ? is_side : request->shape == WW_SHAPE_ARM && edge == request->edge;
        const float border = is_planet ? polar_sea : (float)request->borders[!is_side];
        if (!open) {
            room = ww_min(room, (ww_from_edge(edge, place) - border) * (is_side ? 1 / tall : tall));
        }
    }
    return room / ww_design_breadth(design);
}
