// What a hex of the gaming table holds, from a lattice of places within it.
#include <stdlib.h>

#include "climate/rivers/rivers.h"
#include "climate/table_hexes.h"

enum {
    FEWEST_ACROSS = 3,
    MOST_ACROSS = 15, // both odd, so that the centre is always among the places
};

// Of a hex's land, or of its sea. Every sum is weighted by area.
typedef struct tally {
    float area;
    float biomes[WW_BIOME_COUNT], koppen[WW_KOPPEN_COUNT];
    ww_months temperature_c, rain_mm, u_m_per_s, v_m_per_s;
    int count;
    float heights_m[MOST_ACROSS * MOST_ACROSS];
} tally;

const char *ww_table_landform_name(ww_table_landform landform) {
    static const char *const names[WW_TABLE_LANDFORMS] = {"flat", "hills", "mountains"};
    return names[landform];
}

// About one place to a pixel.
static int places_across(const ww_terrain *view, const ww_table_grid *grid) {
    const ww_bounds bounds = view->bounds;
    const double pixels =
        fmax(view->width * grid->column_deg / (bounds.east_deg - bounds.west_deg),
             view->height * grid->row_deg / (bounds.north_deg - bounds.south_deg));
    return (int)ww_clamp_double(ceil(pixels), FEWEST_ACROSS, MOST_ACROSS) | 1;
}

static void add_months(ww_months *sum, const ww_months *months, float weight) {
    WW_EACH_LANE(month) {
        sum->in[month] += weight * months->in[month];
    }
}

static void tally_places(const ww_model *model, const ww_parallel *places, tally sea_and_land[2]) {
    const float area = (float)ww_cos_deg(places->lat_deg);
    ww_climate climates[MOST_ACROSS];
    ww_climates_along(model, WW_WIND_DEFLECTED, places, climates);
    for (int i = 0; i < places->count; i++) {
        const ww_wind wind =
            ww_wind_at(model, WW_WIND_DEFLECTED, places->lat_deg, places->lon_deg[i]);
        tally *sum = &sea_and_land[places->ground[i].land];
        sum->area += area;
        sum->biomes[climates[i].biome] += area;
        sum->koppen[climates[i].koppen] += area;
        add_months(&sum->temperature_c, &climates[i].temperature_c, area);
        add_months(&sum->rain_mm, &climates[i].rain_mm, area);
        add_months(&sum->u_m_per_s, &wind.u_m_per_s, area);
        add_months(&sum->v_m_per_s, &wind.v_m_per_s, area);
        sum->heights_m[sum->count++] = places->ground[i].elevation_m;
    }
}

static void tally_hex(const ww_model *model, const ww_table_grid *grid, ww_lat_lon centre,
                      tally sea_and_land[2]) {
    const ww_terrain *view = &model->terrains.view;
    const int across = places_across(view, grid);
    const int reach = across / 2;
    const double rows_tall = 4.0 / 3;
    for (int down = -reach; down <= reach; down++) {
        ww_parallel places;
        places.lat_deg = centre.lat_deg - grid->row_deg * rows_tall * down / across;
        places.count = 0;
        places.slants = false;
        if (places.lat_deg >= grid->bounds.north_deg || places.lat_deg <= grid->bounds.south_deg) {
            continue;
        }
        for (int east = -reach; east <= reach; east++) {
            const double lon_deg = centre.lon_deg + grid->column_deg * east / across;
            const bool in_hex = abs(east) + 2 * abs(down) < across;
            const bool on_map = grid->wraps || (lon_deg >= grid->bounds.west_deg &&
                                                lon_deg <= grid->bounds.east_deg);
            if (in_hex && on_map) {
                places.lon_deg[places.count] = lon_deg;
                places.ground[places.count++] = ww_terrain_at(view, places.lat_deg, lon_deg);
            }
        }
        tally_places(model, &places, sea_and_land);
    }
}

static int commonest(const float *areas, int count) {
    int best = 0;
    for (int i = 1; i < count; i++) {
        best = areas[i] > areas[best] ? i : best;
    }
    return best;
}

// The same country shows more relief in a larger hex, by about the square root of its size.
static ww_table_landform landform_of(float relief_m, double size_km) {
    const float hills_m = 300;
    const float mountains_m = 900;
    const float at_size_km = 50;
    const float scale = ww_clamp(sqrtf((float)size_km / at_size_km), 0.1F, 2);
    if (relief_m >= mountains_m * scale) {
        return WW_TABLE_MOUNTAINS;
    }
    return relief_m >= hills_m * scale ? WW_TABLE_HILLS : WW_TABLE_FLAT;
}

static ww_table_hex summarise(const ww_model *model, const ww_table_grid *grid,
                              ww_table_cell cell) {
    ww_table_hex hex = {.cell = cell, .centre = ww_table_centre(grid, cell)};
    tally sea_and_land[2] = {0};
    tally_hex(model, grid, hex.centre, sea_and_land);
    hex.land_share = sea_and_land[1].area / (sea_and_land[0].area + sea_and_land[1].area);
    const bool land = hex.land_share >= 0.5F;
    tally *sum = &sea_and_land[land];
    qsort(sum->heights_m, sum->count, sizeof *sum->heights_m, ww_compare_floats);
    hex.height_m = sum->heights_m[sum->count / 2];
    hex.relief_m = sum->heights_m[sum->count - 1] - sum->heights_m[0];
    hex.climate.biome = (ww_biome)commonest(sum->biomes, WW_BIOME_COUNT);
    hex.climate.koppen = (ww_koppen)commonest(sum->koppen, WW_KOPPEN_COUNT);
    const bool dry = land && hex.climate.biome != WW_BIOME_LAKE;
    hex.landform = dry ? landform_of(hex.relief_m, grid->size_km) : WW_TABLE_FLAT;
    add_months(&hex.climate.temperature_c, &sum->temperature_c, 1 / sum->area);
    add_months(&hex.climate.rain_mm, &sum->rain_mm, 1 / sum->area);
    add_months(&hex.wind.u_m_per_s, &sum->u_m_per_s, 1 / sum->area);
    add_months(&hex.wind.v_m_per_s, &sum->v_m_per_s, 1 / sum->area);
    return hex;
}

void ww_summarise_table_row(const ww_model *model, const ww_table_grid *grid, int row,
                            ww_table_hex *hexes) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int column = 0; column < grid->columns; column++) {
        hexes[column] = summarise(model, grid, (ww_table_cell){column, row});
    }
}

typedef struct river_tally {
    const ww_table_grid *grid;
    float *largest_m3_per_s; // of each hex
} river_tally;

static void tally_river(void *context, ww_river_point point) {
    const river_tally *rivers = context;
    const ww_table_cell cell =
        ww_table_cell_at(rivers->grid, point.place.lat_deg, point.place.lon_deg);
    float *largest = &rivers->largest_m3_per_s[cell.row * rivers->grid->columns + cell.column];
    *largest = ww_max(*largest, point.discharge_m3_per_s);
}

ww_status ww_visit_table_hexes(const ww_model *model, const ww_table_grid *grid, const char *step,
                               ww_table_visitor *visit, void *context, ww_error *error) {
    ww_arena arena = {0};
    ww_table_hex *hexes = WW_NEW(&arena, ww_table_hex, grid->columns);
    river_tally rivers = {grid, WW_NEW(&arena, float, grid->columns * grid->rows)};
    if (arena.failed) {
        ww_arena_free(&arena);
        return ww_fail_memory(error);
    }
    ww_walk_rivers(&model->rivers, fmin(grid->column_deg, grid->row_deg) / 4, tally_river, &rivers);
    ww_status status = WW_OK;
    for (int row = 0; row < grid->rows && status == WW_OK; row++) {
        ww_summarise_table_row(model, grid, row, hexes);
        for (int column = 0; column < grid->columns; column++) {
            hexes[column].river_m3_per_s = rivers.largest_m3_per_s[row * grid->columns + column];
            visit(context, &hexes[column]);
        }
        status = ww_report(&model->progress, step, (row + 1.0) / grid->rows, error);
    }
    ww_arena_free(&arena);
    return status;
}
