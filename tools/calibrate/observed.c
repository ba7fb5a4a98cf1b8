// Both sides of a comparison: what was observed, and what the model has there.
#include <glib.h>
#include <netcdf.h>

#include "base/error.h"
#include "calibrate.h"

// A planet's observed climate, read from a NetCDF file. docs/accuracy.md lists its variables.

typedef struct axis {
    size_t length;
    double *deg;
} axis;

static int read_axis(int file, int dimension, axis *to, ww_arena *arena) {
    char name[NC_MAX_NAME + 1];
    int variable = 0;
    int status = nc_inq_dim(file, dimension, name, &to->length);
    status = status ? status : nc_inq_varid(file, name, &variable);
    to->deg = status ? NULL : WW_NEW(arena, double, to->length);
    if (!to->deg) {
        return status ? status : NC_ENOMEM;
    }
    return nc_get_var_double(file, variable, to->deg);
}

static float attribute_of(int file, int variable, const char *name, float if_missing) {
    size_t length = 0;
    float value = if_missing;
    if (nc_inq_attlen(file, variable, name, &length) == NC_NOERR && length == 1) {
        (void)nc_get_att_float(file, variable, name, &value);
    }
    return value;
}

static void unpack(int file, int variable, float *values, size_t count) {
    const float missing = attribute_of(file, variable, "_FillValue", NAN);
    const float scale = attribute_of(file, variable, "scale_factor", 1);
    const float offset = attribute_of(file, variable, "add_offset", 0);
    for (size_t i = 0; i < count; i++) {
        values[i] = values[i] == missing ? NAN : scale * values[i] + offset;
    }
}

static int read_variable(int file, const char *name, size_t months, size_t most_points, series *to,
                         ww_arena *arena) {
    int variable = 0;
    int rank = 0;
    int dimensions[NC_MAX_VAR_DIMS] = {0};
    size_t steps = 1;
    int status = nc_inq_varid(file, name, &variable);
    status = status ? status : nc_inq_var(file, variable, NULL, NULL, &rank, dimensions, NULL);
    if (!status && rank == 3) {
        status = nc_inq_dimlen(file, dimensions[0], &steps);
    }
    if (status || rank < 2 || rank > 3 || steps != months) {
        return status ? status : NC_EDIMSIZE;
    }
    axis lat = {0};
    axis lon = {0};
    status = read_axis(file, dimensions[rank - 2], &lat, arena);
    status = status ? status : read_axis(file, dimensions[rank - 1], &lon, arena);
    const size_t stride =
        (size_t)fmax(ceil(sqrt((double)(lat.length * lon.length) / (double)most_points)), 1);
    float *values = WW_NEW(arena, float, months *lat.length *lon.length);
    const size_t room = (lat.length / stride + 1) * (lon.length / stride + 1);
    hex_effect *noted = WW_NEW(arena, hex_effect, room);
    to->records = WW_NEW(arena, record, room);
    if (status || arena->failed) {
        return status ? status : NC_ENOMEM;
    }
    status = nc_get_var_float(file, variable, values);
    unpack(file, variable, values, months * lat.length * lon.length);
    for (size_t row = stride / 2; row < lat.length; row += stride) {
        to->rows++;
        to->columns = 0;
        for (size_t column = stride / 2; column < lon.length; column += stride) {
            to->columns++;
            record *point = &to->records[to->count++];
            *point = (record){lat.deg[row], lon.deg[column], .noted = noted++};
            for (size_t m = 0; m < months; m++) {
                point->value.in[m] = values[(m * lat.length + row) * lon.length + column];
            }
        }
    }
    return status;
}

char *path_beside(const char *heights_path) {
    const char *dot = strrchr(heights_path, '.');
    return g_strdup_printf("%.*s.nc", dot ? (int)(dot - heights_path) : INT_MAX, heights_path);
}

bool has_variable(const char *path, const char *name) {
    int file = 0;
    int variable = 0;
    if (nc_open(path, NC_NOWRITE, &file) != NC_NOERR) {
        return false;
    }
    const bool found = nc_inq_varid(file, name, &variable) == NC_NOERR;
    nc_close(file);
    return found;
}

ww_status read_series(const char *path, const char *name, size_t months, size_t most_points,
                      series *to, ww_arena *arena, ww_error *error) {
    int file = 0;
    int status = nc_open(path, NC_NOWRITE, &file);
    if (status) {
        return ww_fail(error, WW_BAD_FILE, "%s: %s", path, nc_strerror(status));
    }
    status = read_variable(file, name, months, most_points, to, arena);
    nc_close(file);
    return status
               ? ww_fail(error, WW_BAD_FILE, "%s: variable %s: %s", path, name, nc_strerror(status))
               : WW_OK;
}

ww_status read_observed(const char *path, observed *seen, ww_arena *arena, ww_error *error) {
    const struct {
        const char *name;
        size_t most_points;
        series *to;
    } wanted[] = {
        {"temperature", 30000, &seen->temperature_c},
        {"rain", 30000, &seen->rain_mm},
        {"u", 5000, &seen->u_m_per_s},
        {"v", 5000, &seen->v_m_per_s},
        {"pressure", 2000, &seen->pressure_hpa},
        {"sea_temperature", 5000, &seen->sea_c},
        {"rain_land_and_sea", 5000, &seen->sea_rain_mm},
    };
    for (size_t i = 0; i < sizeof wanted / sizeof wanted[0]; i++) {
        WW_TRY(read_series(path, wanted[i].name, WW_MONTHS, wanted[i].most_points, wanted[i].to,
                           arena, error));
    }
    if (seen->temperature_c.count != seen->rain_mm.count ||
        seen->u_m_per_s.count != seen->v_m_per_s.count) {
        return ww_fail(error, WW_BAD_FILE,
                       "%s: temperature and rain must share a grid, as must u and v", path);
    }
    return WW_OK;
}

// The model's side of a comparison: its worlds, and what they have at an observed point.

ww_status create_world(ww_world **world, ww_error *error) {
    *world = ww_world_create();
    if (!*world) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_world_set(*world, "rivers", "0", error));
    return ww_world_set(*world, "noise", "0", error);
}

ww_status open_world(const char *path, const char *planet_path, ww_world **world, ww_error *error) {
    WW_TRY(create_world(world, error));
    WW_TRY(ww_world_set(*world, "planet", planet_path, error));
    WW_TRY(ww_read_map(*world, path, error));
    return ww_world_compute_to(*world, WW_STAGE_TERRAIN, error);
}

ww_ground ground_of(const ww_world *world, const record *point) {
    return ww_terrain_at(&world->model.terrains.view, point->lat_deg, point->lon_deg);
}

static ww_climate level_climate(const ww_world *planet, const record *point, float height_m,
                                float inland) {
    const float offset_mm = 2;
    const ww_globe *globe = &planet->model.globe;
    const ww_months sea_c = ww_field_at(&globe->sea_c, WW_SCALAR, point->lat_deg, point->lon_deg);
    const ww_months land_c = ww_field_at(&globe->land_c, WW_SCALAR, point->lat_deg, point->lon_deg);
    ww_climate level = {
        .rain_mm = ww_field_at(&globe->rain_mm, WW_SCALAR, point->lat_deg, point->lon_deg)};
    WW_EACH_MONTH(m) {
        level.temperature_c.in[m] = ww_temperature_at_height_c(
            &planet->model.constants, ww_mix(sea_c.in[m], land_c.in[m], ww_square(inland)),
            height_m);
        level.rain_mm.in[m] = ww_max(level.rain_mm.in[m], 0) + offset_mm;
    }
    return level;
}

static void note_hexes(const probe *model, const record *point, ww_ground ground,
                       const ww_climate *whole) {
    const ww_hexes *hexes = &model->world->model.hexes;
    const ww_hex_blend blend = ww_hex_blend_of_place(&hexes->grid, point->lat_deg, point->lon_deg);
    hex_effect *noted = point->noted;
    noted->inland = ww_blend_value(&blend, hexes->relief.mean[WW_INLAND]);
    noted->height_m = ground.land ? ground.elevation_m : 0;
    const ww_climate level = level_climate(model->planet, point, noted->height_m, noted->inland);
    WW_EACH_MONTH(m) {
        noted->warmth_k.in[m] = whole->temperature_c.in[m] - level.temperature_c.in[m];
        noted->rain_factor.in[m] = whole->rain_mm.in[m] / level.rain_mm.in[m];
    }
}

ww_climate climate_of(const probe *model, const record *point) {
    if (model->how == GLOBE_ALONE) {
        const hex_effect *noted = point->noted;
        ww_climate climate = level_climate(model->planet, point, noted->height_m, noted->inland);
        WW_EACH_MONTH(m) {
            climate.temperature_c.in[m] += noted->warmth_k.in[m];
            climate.rain_mm.in[m] *= noted->rain_factor.in[m];
        }
        return climate;
    }
    const ww_ground ground = ground_of(model->world, point);
    const ww_climate whole = ww_unpainted_months_at(&model->world->model, WW_WIND_DEFLECTED,
                                                    point->lat_deg, point->lon_deg, ground);
    if (model->how == NOTING_HEXES) {
        note_hexes(model, point, ground, &whole);
    }
    return whole;
}
