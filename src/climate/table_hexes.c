#include "climate/table_hexes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "climate/model.h"

static const double row_per_width = 0.86602540378443865; // of a regular hexagon

// Of sizes that game masters use, the nearest to giving about 60 columns.
static double round_size_km(double width_km, double height_km, ww_unit unit) {
    const double usual_columns = 60;
    const double most_rows = 120;
    const double steps[] = {1, 1.5, 2, 3, 4, 5, 6, 8, 10};
    const double ideal =
        ww_in_unit(unit, fmax(width_km / usual_columns, height_km / row_per_width / most_rows));
    const double decade = pow(10, floor(log10(ideal)));
    size_t step = 0;
    while (step + 1 < sizeof steps / sizeof *steps &&
           ideal > decade * sqrt(steps[step] * steps[step + 1])) {
        step++;
    }
    return ww_from_unit(unit, decade * steps[step]);
}

// The ground from one column to the next, and from one row to the next, in hexes' widths.
static ww_point pitch_of(bool flat_topped) {
    return flat_topped ? (ww_point){row_per_width, 1} : (ww_point){1, row_per_width};
}

ww_status ww_plan_table_grid(const ww_model *model, ww_table_params asked, ww_table_grid *grid,
                             ww_error *error) {
    const ww_planet_params *params = &model->planet;
    const ww_unit unit = ww_unit_of(asked.units, WW_DISTANCE);
    const ww_bounds bounds = model->terrains.view.bounds;
    const double km_per_deg = params->radius_km * WW_RAD_PER_DEG;
    const double span_deg = ww_lon_span_deg(bounds);
    const double width_km = span_deg * km_per_deg * ww_cos_deg(ww_middle_lat_deg(bounds));
    const double height_km = ww_lat_span_deg(bounds) * km_per_deg;
    const double size_km =
        isnan(asked.size_km) ? round_size_km(width_km, height_km, unit) : asked.size_km;
    const bool flat_topped = asked.top == WW_HEX_TOP_FLAT;
    const bool wraps = ww_bounds_wrap(bounds);
    const ww_point pitch = pitch_of(flat_topped);
    const double exact_columns = width_km / (size_km * pitch.x);
    const double together = wraps && flat_topped ? 2 : 1; // or two raised columns would meet
    const double columns = together * fmax(round(exact_columns / together), 1);
    const double rows = fmax(round(height_km / (size_km * pitch.y)), 1);
    if (columns * rows > WW_MOST_TABLE_HEXES) {
        const double least_km = size_km * sqrt(columns * rows / WW_MOST_TABLE_HEXES);
        const double room_for_rounding = 1.01;
        return ww_fail(error, WW_BAD_OPTION,
                       "%.0f by %.0f hexes are past the limit of %d million; give {hex-size} "
                       "%.0f%s or more, or {crop} the map",
                       columns, rows, WW_MOST_TABLE_HEXES / 1000000,
                       ceil(ww_in_unit(unit, least_km * room_for_rounding)), unit.symbol);
    }
    *grid = (ww_table_grid){.columns = (int)columns,
                            .rows = (int)rows,
                            .flat_topped = flat_topped,
                            .size_km = size_km,
                            .column_deg = span_deg / (wraps ? columns : exact_columns),
                            .row_deg = size_km * pitch.y / km_per_deg,
                            .bounds = bounds,
                            .wraps = wraps,
                            .units = asked.units,
                            .size_is_own = isnan(asked.size_km)};
    return WW_OK;
}

void ww_note_table_grid(ww_notes *notes, const ww_model *model, const ww_table_grid *grid) {
    const ww_unit unit = ww_unit_of(grid->units, WW_DISTANCE);
    const double middle_deg = ww_middle_lat_deg(grid->bounds);
    const double equator_km =
        grid->column_deg * WW_RAD_PER_DEG * model->planet.radius_km / pitch_of(grid->flat_topped).x;
    const double top_deg = ww_table_centre(grid, (ww_table_cell){0, 0}).lat_deg;
    const double bottom_deg = 2 * middle_deg - top_deg;
    const ww_words size =
        ww_words_of("the table has %d by %d hexes of %.4g %s, true at latitude %.3g; they are %.3g "
                    "%s wide in the top "
                    "row and %.3g %s in the bottom one",
                    grid->columns, grid->rows, ww_in_unit(unit, grid->size_km), unit.symbol,
                    middle_deg, ww_in_unit(unit, equator_km * ww_cos_deg(top_deg)), unit.symbol,
                    ww_in_unit(unit, equator_km * ww_cos_deg(bottom_deg)), unit.symbol);
    ww_remark(notes, grid->size_is_own ? "%s; {hex-size} sets another size" : "%s", size.text);
}

// Hexes lie in straight lines, which are rows if they are pointed and columns if they are flat.
// This turns east and south into along and across those lines, and back.
static ww_point by_lines(const ww_table_grid *grid, ww_point point) {
    return grid->flat_topped ? (ww_point){point.y, point.x} : point;
}

static ww_point lines_size(const ww_table_grid *grid) {
    return by_lines(grid, (ww_point){grid->columns, grid->rows});
}

// Along and across. The two kinds of line straddle the middle, so that neither edge is favoured.
static ww_point from_middle(const ww_table_grid *grid, int index, int line) {
    const ww_point size = lines_size(grid);
    return (ww_point){ww_hex_x(index, line) - size.x / 2, line + 0.5 - size.y / 2};
}

static ww_lat_lon moved_by_lines(const ww_table_grid *grid, ww_lat_lon from, ww_point step) {
    const ww_point east_south = by_lines(grid, step);
    return (ww_lat_lon){from.lat_deg - east_south.y * grid->row_deg,
                        from.lon_deg + east_south.x * grid->column_deg};
}

static ww_lat_lon middle_of(const ww_table_grid *grid) {
    return (ww_lat_lon){ww_middle_lat_deg(grid->bounds), ww_middle_lon_deg(grid->bounds)};
}

ww_lat_lon ww_table_centre(const ww_table_grid *grid, ww_table_cell cell) {
    const ww_bounds bounds = grid->bounds;
    const double inset_deg = 1e-9;
    const ww_point at = by_lines(grid, (ww_point){cell.column, cell.row});
    const ww_lat_lon centre =
        moved_by_lines(grid, middle_of(grid), from_middle(grid, (int)at.x, (int)at.y));
    // Only a hex far larger than the map needs holding back.
    return (ww_lat_lon){
        ww_clamp_double(centre.lat_deg, bounds.south_deg + inset_deg, bounds.north_deg - inset_deg),
        ww_clamp_double(centre.lon_deg, bounds.west_deg, bounds.east_deg)};
}

ww_lat_lon ww_table_corner(const ww_table_grid *grid, ww_table_cell cell, int corner) {
    static const double along_halves[] = {0, 1, 1, 0, -1, -1};
    static const double across_thirds[] = {-2, -1, 1, 2, 1, -1};
    return moved_by_lines(grid, ww_table_centre(grid, cell),
                          (ww_point){along_halves[corner] / 2, across_thirds[corner] / 3});
}

ww_bounds ww_table_extent(const ww_table_grid *grid) {
    const ww_point size = lines_size(grid);
    const ww_point half = {(size.x + 0.5) / 2, (size.y + 1.0 / 3) / 2};
    const ww_lat_lon first = moved_by_lines(grid, middle_of(grid), (ww_point){-half.x, -half.y});
    const ww_lat_lon last = moved_by_lines(grid, middle_of(grid), half);
    return (ww_bounds){last.lat_deg, first.lat_deg, first.lon_deg, last.lon_deg};
}

ww_point ww_table_point(const ww_table_grid *grid, ww_lat_lon place) {
    const ww_bounds extent = ww_table_extent(grid);
    return (ww_point){(place.lon_deg - extent.west_deg) / grid->column_deg,
                      (extent.north_deg - place.lat_deg) / grid->row_deg};
}

ww_table_cell ww_table_cell_at(const ww_table_grid *grid, double lat_deg, double lon_deg) {
    const double near_deg = ww_bounds_nearest_lon_deg(grid->bounds, lon_deg);
    const ww_lat_lon middle = middle_of(grid);
    const ww_point at = by_lines(grid, (ww_point){(near_deg - middle.lon_deg) / grid->column_deg,
                                                  (middle.lat_deg - lat_deg) / grid->row_deg});
    const ww_point size = lines_size(grid);
    const ww_point margin = by_lines(grid, (ww_point){grid->wraps, 0});
    const double last_line = size.y - 1 + margin.y;
    const int before =
        (int)floor(ww_clamp_double(at.y - from_middle(grid, 0, 0).y, -margin.y, last_line));
    ww_point nearest = {0, before};
    double least = INFINITY;
    for (int line = before; line <= before + 1 && line <= last_line; line++) {
        const ww_point first = from_middle(grid, 0, line);
        const double along = at.x - first.x;
        const double index = ww_clamp_double(round(along), -margin.x, size.x - 1 + margin.x);
        const double distance = hypot(along - index, (at.y - first.y) * row_per_width);
        if (distance < least) {
            least = distance;
            nearest = (ww_point){index, line};
        }
    }
    nearest = by_lines(grid, nearest);
    return (ww_table_cell){ww_wrap_int((int)nearest.x, grid->columns), (int)nearest.y};
}

ww_table_number ww_table_number_of(const ww_table_grid *grid, ww_table_cell cell) {
    int digits = 2;
    for (int past = 100; grid->columns >= past || grid->rows >= past; past *= 10) {
        digits++;
    }
    ww_table_number number = {""};
    ww_append(number.text, sizeof number.text, "%0*d%0*d", digits, cell.column + 1, digits,
              cell.row + 1);
    return number;
}

bool ww_table_cell_numbered(const ww_table_grid *grid, const char *digits, ww_table_cell *cell) {
    const size_t half = strlen(ww_table_number_of(grid, (ww_table_cell){0}).text) / 2;
    if (strlen(digits) != 2 * half) {
        return false;
    }
    int column = 0;
    int row = 0;
    for (size_t i = 0; i < half; i++) {
        column = 10 * column + digits[i] - '0';
        row = 10 * row + digits[half + i] - '0';
    }
    *cell = (ww_table_cell){column - 1, row - 1};
    return column >= 1 && column <= grid->columns && row >= 1 && row <= grid->rows;
}

// What a hex of the gaming table holds, from a lattice of places within it.

enum {
    FEWEST_ACROSS = 3,
    MOST_ACROSS = 15, // both odd, so that the centre is always among the places
};

// Of a hex's land, or of its sea. Every sum is weighted by area.
typedef struct tally {
    float area;
    float biomes[WW_BIOME_COUNT], koppen[WW_KOPPEN_COUNT];
    float covers[WW_BIOME_COUNT][WW_LOCAL_COVERS];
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
    const double pixels = fmax(view->width * grid->column_deg / ww_lon_span_deg(bounds),
                               view->height * grid->row_deg / ww_lat_span_deg(bounds));
    return (int)ww_clamp_double(ceil(pixels), FEWEST_ACROSS, MOST_ACROSS) | 1;
}

static void add_months(ww_months *sum, const ww_months *months, float weight) {
    WW_EACH_LANE(month) {
        sum->in[month] += weight * months->in[month];
    }
}

typedef void places_visitor(const ww_model *model, const ww_parallel *places, void *context);

static void tally_places(const ww_model *model, const ww_parallel *places, void *context) {
    tally *sea_and_land = context;
    const float area = (float)ww_cos_deg(places->lat_deg);
    ww_climate climates[MOST_ACROSS];
    ww_climates_along(model, WW_WIND_DEFLECTED, places, climates);
    for (int i = 0; i < places->count; i++) {
        const ww_wind wind =
            ww_wind_at(model, WW_WIND_DEFLECTED, places->lat_deg, places->lon_deg[i]);
        tally *sum = &sea_and_land[places->ground[i].land];
        sum->area += area;
        sum->biomes[climates[i].biome] += area;
        sum->covers[climates[i].biome][ww_local_cover_at(model, places->lat_deg, places->lon_deg[i],
                                                         &climates[i])] += area;
        sum->koppen[climates[i].koppen] += area;
        add_months(&sum->temperature_c, &climates[i].temperature_c, area);
        add_months(&sum->rain_mm, &climates[i].rain_mm, area);
        add_months(&sum->u_m_per_s, &wind.u_m_per_s, area);
        add_months(&sum->v_m_per_s, &wind.v_m_per_s, area);
        sum->heights_m[sum->count++] = places->ground[i].elevation_m;
    }
}

static void visit_places(const ww_model *model, const ww_table_grid *grid, ww_lat_lon centre,
                         places_visitor *visit, void *context) {
    const ww_terrain *view = &model->terrains.view;
    const int across = places_across(view, grid);
    const int reach = across / 2;
    const ww_point span = by_lines(grid, (ww_point){1, 4.0 / 3}); // in columns and rows
    for (int down = -reach; down <= reach; down++) {
        ww_parallel places;
        places.lat_deg = centre.lat_deg - grid->row_deg * span.y * down / across;
        places.count = 0;
        places.slants = false;
        if (places.lat_deg >= grid->bounds.north_deg || places.lat_deg <= grid->bounds.south_deg) {
            continue;
        }
        for (int east = -reach; east <= reach; east++) {
            const double lon_deg = centre.lon_deg + grid->column_deg * span.x * east / across;
            const ww_point off = by_lines(grid, (ww_point){abs(east), abs(down)});
            const bool in_hex = off.x + 2 * off.y < across;
            const bool on_map = grid->wraps || (lon_deg >= grid->bounds.west_deg &&
                                                lon_deg <= grid->bounds.east_deg);
            if (in_hex && on_map) {
                places.lon_deg[places.count] = lon_deg;
                places.ground[places.count++] = ww_terrain_at(view, places.lat_deg, lon_deg);
            }
        }
        visit(model, &places, context);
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
    visit_places(model, grid, hex.centre, tally_places, sea_and_land);
    hex.land_share = sea_and_land[1].area / (sea_and_land[0].area + sea_and_land[1].area);
    const bool land = hex.land_share >= 0.5F;
    tally *sum = &sea_and_land[land];
    qsort(sum->heights_m, sum->count, sizeof *sum->heights_m, ww_compare_floats);
    hex.height_m = sum->heights_m[sum->count / 2];
    hex.relief_m = sum->heights_m[sum->count - 1] - sum->heights_m[0];
    hex.climate.biome = (ww_biome)commonest(sum->biomes, WW_BIOME_COUNT);
    hex.climate.koppen = (ww_koppen)commonest(sum->koppen, WW_KOPPEN_COUNT);
    hex.cover = ww_prevailing_cover(sum->covers[hex.climate.biome]);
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

typedef struct typical_search {
    const ww_table_grid *grid;
    ww_table_hex hex;
    double least_misfit;
    ww_lat_lon best;
} typical_search;

// A misfit is measured in hexes' widths from the centre.
static void seek_typical(const ww_model *model, const ww_parallel *places, void *context) {
    const double like_height_m = 100;
    const double other_biome = 1e6;
    typical_search *search = context;
    const ww_table_hex *hex = &search->hex;
    ww_climate climates[MOST_ACROSS];
    ww_climates_along(model, WW_WIND_DEFLECTED, places, climates);
    for (int i = 0; i < places->count; i++) {
        const ww_lat_lon place = {places->lat_deg, places->lon_deg[i]};
        const double rise_m =
            places->ground[i].land ? fabsf(places->ground[i].elevation_m - hex->height_m) : 0;
        const double misfit =
            hypot((place.lat_deg - hex->centre.lat_deg) / search->grid->row_deg,
                  (place.lon_deg - hex->centre.lon_deg) / search->grid->column_deg) +
            fmax(rise_m / like_height_m - 1, 0) +
            (climates[i].biome == hex->climate.biome ? 0 : other_biome);
        if (misfit < search->least_misfit) {
            search->least_misfit = misfit;
            search->best = place;
        }
    }
}

ww_lat_lon ww_table_typical_place(const ww_model *model, const ww_table_grid *grid,
                                  ww_table_cell cell) {
    typical_search search = {grid, summarise(model, grid, cell), .least_misfit = INFINITY};
    visit_places(model, grid, search.hex.centre, seek_typical, &search);
    return search.best;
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
