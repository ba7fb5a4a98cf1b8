// A mountainous part of the planet, with its observed yearly rain or its observed wind.
#include <glib.h>
#include <stdio.h>

#include "base/error.h"
#include "calibrate.h"

static inline void pool(products *sums, products part) {
    *sums = (products){sums->ours + part.ours, sums->seen + part.seen, sums->both + part.both};
}

static inline double amplitude_of(products sums) {
    return sqrt(sums.ours / sums.seen);
}

// The fine wind is what is left after a Gaussian mean, taken over land and over sea apart so that
// the step in speed at a coast earns nothing.
static const double broad_km = 200;
static const double shore_km = 40;
static const double coastal_km = 250;
static const double margin_deg = 1;

static const double km_per_deg = WW_EARTH_RADIUS_KM * WW_RAD_PER_DEG;
static const double rain_hex_km = 13;
static const double wind_hex_km = 24;

enum {
    MOST_RAIN_POINTS = 10000,
    MOST_WIND_POINTS = 3000,
    SHORE = SURFACES,
    EVERYWHERE
};

ww_status read_region(char *text, region *place, ww_arena *arena, ww_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", 3);
    if (!parts[0]) {
        return ww_fail(error, WW_BAD_OPTION, "--region needs a file of heights");
    }
    text[strlen(parts[0])] = '\0';
    *place = (region){.heights_path = text};
    g_autofree char *beside = path_beside(text);
    const char *path = parts[1] ? parts[1] : beside;
    const char *rain = parts[1] && parts[2] ? parts[2] : "rain";
    if (has_variable(path, rain)) {
        return read_series(path, rain, 1, MOST_RAIN_POINTS, &place->rain_mm, arena, error);
    }
    WW_TRY(read_series(path, "u", WW_MONTHS, MOST_WIND_POINTS, &place->u_m_per_s, arena, error));
    WW_TRY(read_series(path, "v", WW_MONTHS, MOST_WIND_POINTS, &place->v_m_per_s, arena, error));
    if (place->u_m_per_s.count != place->v_m_per_s.count || place->u_m_per_s.rows < 2 ||
        place->u_m_per_s.columns < 2) {
        return ww_fail(error, WW_BAD_FILE, "%s: u and v must share a grid of 2 by 2 or more", path);
    }
    return WW_OK;
}

static bool is_within(const ww_terrain *map, const record *point, double km, bool land) {
    const int bearings = 12;
    const int rings = (int)ceil(km / shore_km) + 1;
    for (int i = 0; i < bearings * (rings + 1); i++) {
        const int ring = i / bearings;
        const ww_lat_lon near =
            ww_nearest_within(map->bounds, ww_place_toward(place_of(point), 360.0 * i / bearings,
                                                           km * ring / rings / WW_EARTH_RADIUS_KM));
        if (ww_terrain_at(map, near.lat_deg, near.lon_deg).land == land) {
            return true;
        }
    }
    return false;
}

static wind_cell sort_cell(const ww_terrain *map, const record *point) {
    const ww_bounds edge = map->bounds;
    const bool by_land = is_within(map, point, shore_km, true);
    const bool by_sea = is_within(map, point, shore_km, false);
    if (!is_known(point) || (by_land && by_sea)) {
        return (wind_cell){SHORE, false};
    }
    const ww_bounds inner = {edge.south_deg + margin_deg, edge.north_deg - margin_deg,
                             edge.west_deg + margin_deg, edge.east_deg - margin_deg};
    return (wind_cell){by_land ? OVER_LAND : OVER_SEA, ww_bounds_hold(inner, place_of(point)) &&
                                                           is_within(map, point, coastal_km, true)};
}

static void blur_line(const ww_wind_sample *from, int count, int stride, double step_km,
                      ww_wind_sample *to) {
    const int reach = (int)(3 * broad_km / step_km);
    for (int i = 0; i < count; i++) {
        ww_wind_sample sum = {0};
        for (int j = MAX(i - reach, 0); j <= MIN(i + reach, count - 1); j++) {
            if (from[(size_t)j * stride].share > 0) {
                ww_add_wind_sample(&sum, &from[(size_t)j * stride],
                                   ww_gaussian((float)((j - i) * step_km), (float)broad_km));
            }
        }
        to[(size_t)i * stride] = sum;
    }
}

// The Gaussian mean over one surface, or everywhere, multiplied by its weight. The caller frees it.
static ww_wind_sample *broad_wind(const region *place, const ww_wind *wind, int surface) {
    const series *grid = &place->u_m_per_s;
    const record *points = grid->records;
    const double dy_km = fabs(points[grid->columns].lat_deg - points[0].lat_deg) * km_per_deg;
    const double dx_km = fabs(points[1].lon_deg - points[0].lon_deg) * km_per_deg *
                         ww_cos_deg(points[grid->count / 2].lat_deg);
    ww_wind_sample *sums = g_new0(ww_wind_sample, grid->count);
    ww_wind_sample *along_rows = g_new(ww_wind_sample, grid->count);
    for (int i = 0; i < grid->count; i++) {
        if (surface == EVERYWHERE ? is_known(&points[i]) : place->cells[i].surface == surface) {
            sums[i] = (ww_wind_sample){wind[i].u_m_per_s, wind[i].v_m_per_s, 1};
        }
    }
    for (int first = 0; first < grid->count; first += grid->columns) {
        blur_line(&sums[first], grid->columns, 1, dx_km, &along_rows[first]);
    }
    for (int column = 0; column < grid->columns; column++) {
        blur_line(&along_rows[column], grid->rows, grid->columns, dy_km, &sums[column]);
    }
    g_free(along_rows);
    return sums;
}

static void keep_fine_part(const region *place, ww_wind *wind) {
    for (int surface = 0; surface < SURFACES; surface++) {
        ww_wind_sample *broad = broad_wind(place, wind, surface);
        for (int i = 0; i < place->u_m_per_s.count; i++) {
            for (int m = 0; m < WW_MONTHS && place->cells[i].surface == surface; m++) {
                wind[i].u_m_per_s.in[m] -= broad[i].u_m_per_s.in[m] / broad[i].share;
                wind[i].v_m_per_s.in[m] -= broad[i].v_m_per_s.in[m] / broad[i].share;
            }
        }
        g_free(broad);
    }
}

static void copy_seen_wind(const region *place, ww_wind *wind) {
    for (int i = 0; i < place->u_m_per_s.count; i++) {
        wind[i] = (ww_wind){place->u_m_per_s.records[i].value, place->v_m_per_s.records[i].value};
    }
}

static ww_status sort_cells(region *place, const ww_terrain *map, ww_arena *arena,
                            ww_error *error) {
    const series *grid = &place->u_m_per_s;
    place->cells = WW_NEW(arena, wind_cell, grid->count);
    place->seen_fine = WW_NEW(arena, ww_wind, grid->count);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    for (int i = 0; i < grid->count; i++) {
        place->cells[i] = sort_cell(map, &grid->records[i]);
    }
    copy_seen_wind(place, place->seen_fine);
    keep_fine_part(place, place->seen_fine);
    return WW_OK;
}

static ww_status give_broad_wind(const region *place, ww_world *world, ww_error *error) {
    const series *grid = &place->u_m_per_s;
    ww_wind *seen = g_new(ww_wind, grid->count);
    copy_seen_wind(place, seen);
    ww_wind_sample *broad = broad_wind(place, seen, EVERYWHERE);
    g_free(seen);
    ww_file_wind *file = g_new0(ww_file_wind, 1);
    double *lat_deg = WW_NEW(&file->arena, double, grid->rows);
    double *lon_deg = WW_NEW(&file->arena, double, grid->columns);
    ww_wind_sample *points = WW_NEW(&file->arena, ww_wind_sample, grid->count);
    const bool north_first = grid->records[0].lat_deg > grid->records[grid->columns].lat_deg;
    for (int i = 0; i < grid->count && !file->arena.failed; i++) {
        const int row = north_first ? grid->rows - 1 - i / grid->columns : i / grid->columns;
        const int column = i % grid->columns;
        lat_deg[row] = grid->records[i].lat_deg;
        lon_deg[column] = grid->records[i].lon_deg;
        ww_add_wind_sample(&points[row * grid->columns + column], &broad[i],
                           1 / ww_max(broad[i].share, WW_NEGLIGIBLE));
    }
    g_free(broad);
    const bool failed = file->arena.failed;
    file->grid = (ww_wind_grid){{grid->rows, lat_deg, false},
                                {grid->columns, lon_deg, false},
                                world->model.terrains.map.bounds,
                                points,
                                false};
    ww_arena_free(&world->file_wind.arena);
    world->file_wind = *file;
    world->options_read.wind_file = "observed"; // which is no file
    ww_make_stale(world, WW_STAGE_GLOBE);
    g_free(file);
    WW_TRY(failed ? ww_fail_memory(error) : ww_world_set(world, "wind-file", "observed", error));
    return ww_world_compute_to(world, WW_STAGE_GLOBE, error);
}

static ww_status open_sized(const region *place, const char *planet_path, ww_world **world,
                            ww_error *error) {
    WW_TRY(open_world(place->heights_path, planet_path, world, error));
    const double width_km = ww_width_arc_deg((*world)->model.terrains.map.bounds) * km_per_deg;
    const double columns = width_km / (place->rain_mm.count > 0 ? rain_hex_km : wind_hex_km);
    g_autofree char *text = g_strdup_printf("%d", ww_clamp_int((int)columns, 64, 120));
    return ww_world_set(*world, "hexes", text, error);
}

ww_status open_region(region *place, const char *planet_path, region_worlds *worlds,
                      ww_arena *arena, ww_error *error) {
    WW_TRY(open_sized(place, planet_path, &worlds->under[OWN_WIND], error));
    if (place->rain_mm.count > 0) {
        return WW_OK;
    }
    if (!place->cells) {
        WW_TRY(sort_cells(place, &worlds->under[OWN_WIND]->model.terrains.map, arena, error));
    }
    WW_TRY(open_sized(place, NULL, &worlds->under[GIVEN_WIND], error));
    return give_broad_wind(place, worlds->under[GIVEN_WIND], error);
}

// Between fields scaled to one size, the sum of the squares is twice what the correlation lacks.
// Plain differences would reward a field for being faint.
static double scaled_difference(products sums, double count, double ours, double seen) {
    return ours * sqrt(count / sums.ours) - seen * sqrt(count / sums.seen);
}

// A large error is mostly the globe's and must not bend the hexes, so its square grows only
// linearly (a pseudo-Huber loss).
static double tempered(double error) {
    const double large = 0.15;
    return error / sqrt(hypot(1, error / large));
}

void compare_region_rain(const region *place, const probe *model, region_score *score,
                         misfit *result) {
    enum {
        OURS,
        SEEN
    };
    const series *seen = &place->rain_mm;
    double(*logs)[2] = g_malloc_n(seen->count, sizeof *logs);
    double total_mm[2] = {0};
    double total_log[2] = {0};
    int count = 0;
    for (const record *point = seen->records; point < seen->records + seen->count; point++) {
        if (is_known(point) && ground_of(model->world, point).land) {
            const ww_climate ours = climate_of(model, point);
            const double rain_mm[2] = {ww_months_sum(&ours.rain_mm), point->value.in[0]};
            for (int whose = OURS; whose <= SEEN; whose++) {
                total_mm[whose] += rain_mm[whose];
                total_log[whose] += logs[count][whose] = log(rain_mm[whose] + OFFSET_MM_A_YEAR);
            }
            count++;
        }
    }
    for (int i = 0; i < count; i++) {
        logs[i][OURS] -= total_log[OURS] / count;
        logs[i][SEEN] -= total_log[SEEN] / count;
        add_products(&score->rain, logs[i][OURS], logs[i][SEEN]);
    }
    score->rain_ratio = total_mm[OURS] / total_mm[SEEN];
    if (place->left_out || count < 2) {
        g_free(logs);
        return;
    }
    // A region weighs more the worse it is, or the fit would give one up for the rest.
    const double badness = 2 * (1 - correlation_of(score->rain));
    for (int i = 0; i < count; i++) {
        add_difference(result, TERM_REGION_PATTERN, 1.0 / count,
                       badness *
                           scaled_difference(score->rain, count, logs[i][OURS], logs[i][SEEN]));
    }
    g_free(logs);
    add_difference(result, TERM_REGION_MEAN, 1, tempered(log(score->rain_ratio)));
    add_difference(result, TERM_REGION_CONTRAST, 1, tempered(log(amplitude_of(score->rain))));
}

typedef struct speeds {
    double ours, seen;
} speeds;

// The caller frees it.
static ww_wind *fine_wind_of(const region *place, const ww_world *world, products sums[SURFACES],
                             speeds *over_land) {
    const series *grid = &place->u_m_per_s;
    ww_wind *wind = g_new(ww_wind, grid->count);
    for (int i = 0; i < grid->count; i++) {
        const record *u = &grid->records[i];
        const bool counts = place->cells[i].scored && place->cells[i].surface == OVER_LAND;
        wind[i] = ww_wind_at(&world->model, WW_WIND_DEFLECTED, u->lat_deg, u->lon_deg);
        for (int m = 0; m < WW_MONTHS && counts && !place->left_out; m++) {
            over_land->ours += ww_length(wind[i].u_m_per_s.in[m], wind[i].v_m_per_s.in[m]);
            over_land->seen += ww_length(u->value.in[m], place->v_m_per_s.records[i].value.in[m]);
        }
    }
    keep_fine_part(place, wind);
    for (int i = 0; i < grid->count; i++) {
        for (int m = 0; m < WW_MONTHS && place->cells[i].scored; m++) {
            products *sum = &sums[place->cells[i].surface];
            add_products(sum, wind[i].u_m_per_s.in[m], place->seen_fine[i].u_m_per_s.in[m]);
            add_products(sum, wind[i].v_m_per_s.in[m], place->seen_fine[i].v_m_per_s.in[m]);
        }
    }
    return wind;
}

static void add_fine_wind(const region *place, const ww_wind *fine, int surface, products pooled,
                          double cells, misfit *result) {
    for (int i = 0; i < place->u_m_per_s.count; i++) {
        const bool counts = place->cells[i].scored && place->cells[i].surface == surface;
        const ww_wind *seen = &place->seen_fine[i];
        for (int m = 0; m < WW_MONTHS && counts; m++) {
            const double values = 2 * WW_MONTHS * cells;
            add_difference(
                result, TERM_FINE_WIND, 1 / cells,
                scaled_difference(pooled, values, fine[i].u_m_per_s.in[m], seen->u_m_per_s.in[m]));
            add_difference(
                result, TERM_FINE_WIND, 1 / cells,
                scaled_difference(pooled, values, fine[i].v_m_per_s.in[m], seen->v_m_per_s.in[m]));
        }
    }
}

static void compare_winds(const region *places, const region_worlds *worlds, int count, int wind,
                          misfit *result) {
    ww_wind *fine[MOST_REGIONS] = {0};
    products pooled[SURFACES] = {0};
    double cells[SURFACES + 1] = {0};
    speeds over_land = {0};

    for (int r = 0; r < count; r++) {
        products *sums = result->regions[r].wind[wind];
        if (places[r].cells) {
            fine[r] = fine_wind_of(&places[r], worlds[r].under[wind], sums, &over_land);
        }
        if (places[r].cells && !places[r].left_out) {
            pool(&pooled[OVER_LAND], sums[OVER_LAND]);
            pool(&pooled[OVER_SEA], sums[OVER_SEA]);
            for (int i = 0; i < places[r].u_m_per_s.count; i++) {
                cells[places[r].cells[i].surface] += places[r].cells[i].scored;
            }
        }
    }
    for (int surface = 0; surface < SURFACES; surface++) {
        for (int r = 0; r < count; r++) {
            if (fine[r] && !places[r].left_out) {
                add_fine_wind(&places[r], fine[r], surface, pooled[surface], cells[surface],
                              result);
            }
        }
        if (cells[surface] > 0) {
            add_difference(result, TERM_FINE_WIND_STRENGTH, 1, log(amplitude_of(pooled[surface])));
        }
    }
    if (over_land.seen > 0) {
        add_difference(result, TERM_LAND_SPEED, 1, log(over_land.ours / over_land.seen));
    }
    for (int r = 0; r < count; r++) {
        g_free(fine[r]);
    }
}

void compare_region_winds(const region *places, const region_worlds *worlds, int count,
                          misfit *result) {
    for (int wind = 0; wind < WINDS; wind++) {
        compare_winds(places, worlds, count, wind, result);
    }
}

static void print_winds(const region_score *score) {
    for (int i = 0; i < WINDS * SURFACES; i++) {
        const products sums = score->wind[i / SURFACES][i % SURFACES];
        if (sums.seen > 0) {
            printf("  %s%s %.3f/%.2f", i / SURFACES == GIVEN_WIND ? "given " : "",
                   i % SURFACES == OVER_LAND ? "land" : "sea", correlation_of(sums),
                   amplitude_of(sums));
        }
    }
    printf("\n");
}

void print_regions(const region *places, int count, const misfit *result) {
    region_score pooled[2] = {0}; // fitted, and left out
    for (int r = 0; r < count; r++) {
        const region_score *score = &result->regions[r];
        g_autofree char *name = g_path_get_basename(places[r].heights_path);
        printf("  %-22s%-9s", name, places[r].left_out ? "left out" : "");
        if (places[r].rain_mm.count > 0) {
            printf("  rain %.3f  mean %.2f  contrast %.2f", correlation_of(score->rain),
                   score->rain_ratio, amplitude_of(score->rain));
        }
        print_winds(score);
        for (int i = 0; i < WINDS * SURFACES; i++) {
            pool(&pooled[places[r].left_out].wind[i / SURFACES][i % SURFACES],
                 score->wind[i / SURFACES][i % SURFACES]);
        }
    }
    for (int left_out = 0; left_out < 2; left_out++) {
        if (pooled[left_out].wind[OWN_WIND][OVER_LAND].seen > 0) {
            printf("  %-22s%-9s", "all winds", left_out ? "left out" : "");
            print_winds(&pooled[left_out]);
        }
    }
}
