// A copy of the winds. It is kept on hexes, as the model's are, so no detail is lost.
#include <string.h>

#include "render/screen/particles.h"

static const float STEPS_PER_M_PER_S = 128;

// The global wind has no detail finer than the globe's cells, so few hexes hold it.
static const double GLOBAL_HEX_DEG = 0.8 * WW_GLOBE_CELL_DEG;
static const double LEAST_GLOBAL_HEXES = 48;

// Enough for the storms, and quick enough for each day that is played.
static const double MOST_DAY_HEXES = 40000;

typedef struct packed_wind {
    int16_t east[WW_MONTHS], north[WW_MONTHS];
} packed_wind;

struct ww_winds {
    ww_arena arena; // holds this struct too
    ww_hex_grid grids[WW_WIND_KINDS];
    packed_wind *winds[WW_WIND_KINDS];
    uint64_t fingerprint;
};

WW_INLINE int16_t packed(float m_per_s) {
    return (int16_t)ww_clamp(m_per_s * STEPS_PER_M_PER_S, -INT16_MAX, INT16_MAX);
}

typedef struct origin {
    ww_wind_source *source;
    const void *context;
    const ww_hex_wind *deflected; // on the same hexes, in place of the source's; or NULL
} origin;

// Returns the row's part of the fingerprint.
WW_VECTORISED static uint64_t fill_row(ww_winds *field, ww_wind_kind kind, int row, origin from) {
    const uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
    const ww_hex_grid grid = field->grids[kind];
    const double lat_deg = ww_hex_lat_deg(&grid, row);
    for (int column = 0; column < grid.columns; column++) {
        const size_t hex = ww_hex_index(&grid, column, row);
        const ww_wind wind =
            kind == WW_WIND_DEFLECTED && from.deflected
                ? (ww_wind){from.deflected->u[hex], from.deflected->v[hex]}
                : from.source(from.context, kind,
                              (ww_lat_lon){lat_deg, ww_hex_lon_deg(&grid, column, row)});
        packed_wind *to = &field->winds[kind][hex];
        WW_EACH_LANE(m) {
            to->east[m] = packed(wind.u_m_per_s.in[m]);
            to->north[m] = packed(wind.v_m_per_s.in[m]);
        }
    }
    const unsigned char *bytes =
        (const unsigned char *)&field->winds[kind][ww_hex_index(&grid, 0, row)];
    uint64_t hash = (uint64_t)row;
    for (size_t at = 0; at < grid.columns * sizeof(packed_wind); at += sizeof hash) {
        uint64_t word;
        memcpy(&word, &bytes[at], sizeof word);
        hash = (hash + word) * odd_multiplier;
    }
    return hash;
}

static int global_hexes_along(double span_deg, double hex_deg, int most) {
    return (int)fmin(fmax(span_deg / hex_deg, LEAST_GLOBAL_HEXES), most);
}

static ww_winds *field_of(const ww_hex_grid *grid, double global_hex_deg, origin from) {
    ww_winds made = {.grids = {*grid, *grid}};
    ww_hex_grid *coarse = &made.grids[WW_WIND_GLOBAL];
    coarse->columns = global_hexes_along(grid->bounds.east_deg - grid->bounds.west_deg,
                                         global_hex_deg, grid->columns);
    coarse->rows = global_hexes_along(grid->bounds.north_deg - grid->bounds.south_deg,
                                      global_hex_deg, grid->rows);
    for (int kind = 0; kind < WW_WIND_KINDS; kind++) {
        made.winds[kind] = WW_NEW(&made.arena, packed_wind, ww_hex_count(&made.grids[kind]));
    }
    ww_winds *field = WW_NEW(&made.arena, ww_winds, 1);
    if (made.arena.failed) {
        ww_arena_free(&made.arena);
        return NULL;
    }
    *field = made;
    uint64_t fingerprint = 0;
    for (int kind = 0; kind < WW_WIND_KINDS; kind++) {
#pragma omp parallel for reduction(+ : fingerprint)
        for (int row = 0; row < made.grids[kind].rows; row++) {
            fingerprint += fill_row(field, (ww_wind_kind)kind, row, from);
        }
    }
    field->fingerprint = fingerprint;
    return field;
}

ww_winds *ww_winds_of(const ww_hex_grid *grid, ww_wind_source *source, const void *context) {
    return field_of(grid, GLOBAL_HEX_DEG, (origin){source, context, NULL});
}

static ww_wind wind_of_day(const void *weather, ww_wind_kind kind, ww_lat_lon place) {
    (void)kind;
    const ww_sky sky = ww_sky_at(weather, place);
    ww_wind wind;
    WW_EACH_LANE(m) {
        wind.u_m_per_s.in[m] = sky.u_m_per_s;
        wind.v_m_per_s.in[m] = sky.v_m_per_s;
    }
    return wind;
}

static ww_wind wind_of_model(const void *model, ww_wind_kind kind, ww_lat_lon place) {
    return ww_wind_at(model, kind, place.lat_deg, place.lon_deg);
}

ww_winds *ww_copy_winds(const ww_model *model, const ww_weather *weather) {
    ww_hex_grid grid = model->hexes.grid;
    if (weather) {
        const double scale = fmin(sqrt(MOST_DAY_HEXES / (double)ww_hex_count(&grid)), 1);
        grid.columns = (int)ceil(scale * grid.columns);
        grid.rows = (int)ceil(scale * grid.rows);
        return ww_winds_of(&grid, wind_of_day, weather);
    }
    const ww_wind_grid *given = model->globe.given_wind;
    return field_of(
        &grid, given ? fmin(ww_mean_step_deg(&given->lat) / 2, GLOBAL_HEX_DEG) : GLOBAL_HEX_DEG,
        (origin){wind_of_model, model, &model->hexes.wind_m_per_s});
}

void ww_winds_destroy(ww_winds *winds) {
    if (winds) {
        ww_arena arena = winds->arena;
        ww_arena_free(&arena);
    }
}

uint64_t ww_winds_fingerprint(const ww_winds *field) {
    return field->fingerprint;
}

WW_INLINE ww_ground_wind blended(const packed_wind *winds, const ww_hex_blend *blend, int first,
                                 int months) {
    ww_ground_wind sum = {0};
    for (int i = 0; i < 4; i++) {
        const packed_wind *hex = &winds[blend->index[i]];
        int east = 0;
        int north = 0;
        for (int m = first; m < first + months; m++) {
            east += hex->east[m];
            north += hex->north[m];
        }
        sum.east += blend->weight[i] * (float)east;
        sum.north += blend->weight[i] * (float)north;
    }
    const float scale = 1 / (STEPS_PER_M_PER_S * (float)months);
    return (ww_ground_wind){sum.east * scale, sum.north * scale};
}

WW_VECTORISED void ww_read_winds(const ww_winds *field, ww_wind_kind kind, int month,
                                 const ww_lat_lon *places, int count, ww_ground_wind (*winds)[2]) {
    const ww_hex_grid grid = field->grids[kind];
    const packed_wind *hexes = field->winds[kind];
    for (int i = 0; i < count; i++) {
        const ww_hex_blend blend =
            ww_hex_blend_of_place(&grid, places[i].lat_deg, places[i].lon_deg);
        if (month == WW_WHOLE_YEAR) {
            winds[i][0] = winds[i][1] = blended(hexes, &blend, 0, WW_MONTHS);
        } else {
            winds[i][0] = blended(hexes, &blend, month - 1, 1);
            winds[i][1] = blended(hexes, &blend, month % WW_MONTHS, 1);
        }
    }
}

// ---- The wind on a view, for a front end that moves its own particles ----

static float in_month(const ww_months *months, double month) {
    if (!(month >= 1 && isfinite(month))) {
        return ww_months_mean(months);
    }
    const double since_january = fmod(month - 1, WW_MONTHS);
    const int first = (int)since_january;
    return ww_mix(months->in[first], months->in[(first + 1) % WW_MONTHS],
                  (float)(since_january - first));
}

void ww_fill_flow(const ww_model *model, const ww_weather *weather, const ww_frame *frame,
                  double month, const ww_flow *flow) {
    float *const pairs[WW_WIND_KINDS] = {flow->deflected, flow->global};
#pragma omp parallel for
    for (int row = 0; row < flow->rows; row++) {
        for (int column = 0; column < flow->columns; column++) {
            const ww_point at = {(column + 0.5) * frame->width_pt / flow->columns,
                                 (row + 0.5) * frame->height_pt / flow->rows};
            const bool on_map = ww_frame_has_place(frame, at);
            const ww_lat_lon place = on_map ? ww_frame_place(frame, at) : (ww_lat_lon){0};
            for (ww_wind_kind kind = WW_WIND_DEFLECTED; kind <= WW_WIND_GLOBAL; kind++) {
                ww_point vector = {NAN, NAN};
                if (!pairs[kind]) {
                    continue;
                }
                if (on_map) {
                    const ww_wind wind = weather ? wind_of_day(weather, kind, place)
                                                 : wind_of_model(model, kind, place);
                    vector = ww_frame_vector(frame, place, in_month(&wind.u_m_per_s, month),
                                             in_month(&wind.v_m_per_s, month));
                }
                float *pair = &pairs[kind][2 * ((size_t)row * flow->columns + column)];
                pair[0] = (float)vector.x;
                pair[1] = (float)vector.y;
            }
        }
    }
}
