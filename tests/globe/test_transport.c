// The globe's multigrid solver against known solutions. Each month is a problem of its own.
#include <glib.h>

#include "base/noise.h"
#include "globe/state.h"
#include "support/worlds.h"

enum {
    CYCLES = 30,
    EQUATOR_CELL = WW_GLOBE_CELLS / 2 // just south of it, and just east of the date line
};

static const double radius_m = 1000 * WW_EARTH_RADIUS_KM;
static const float wind_m_per_s = 10;
static const float decay_per_s = 2e-6F;
static const float diffusivity_m2_per_s = 4e6F;

typedef struct problem {
    ww_arena arena;
    ww_sphere sphere;
    ww_transport *equation;
    ww_openings openings;
    ww_field x, expected;
} problem;

// Still air, and no source.
static int pose(void **state) {
    problem *p = *state = g_new0(problem, 1);
    p->sphere = ww_make_sphere(WW_EARTH_RADIUS_KM);
    p->equation = ww_transport_create(&p->arena);
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        p->equation->diffusivity.at[cell] = ww_all_year(diffusivity_m2_per_s);
        p->equation->decay.at[cell] = ww_all_year(decay_per_s);
        p->openings.east.at[cell] = p->openings.south.at[cell] = 1;
    }
    return 0;
}

static int clear(void **state) {
    ww_arena_free(&((problem *)*state)->arena);
    g_free(*state);
    return 0;
}

static void solve(problem *p, int cycles) {
    memset(&p->x, 0, sizeof p->x);
    ww_transport_solve(p->equation, &p->sphere, &p->openings, cycles, &p->x);
}

static double largest_error(const problem *p) {
    float largest = 0;
    for (int i = 0; i < WW_GLOBE_CELLS; i++) {
        WW_EACH_MONTH(m) {
            assert_true(isfinite(p->x.at[i].in[m]));
            largest = fmaxf(largest, fabsf(p->x.at[i].in[m] - p->expected.at[i].in[m]));
        }
    }
    return largest;
}

// With (a, b, c) a point of the unit sphere, x = a c + b is two spherical harmonics, whose
// Laplacian is -(6 a c + 2 b). The air turns as a solid about an axis that tilts by 30 degrees a
// month, so that in some months it blows straight over the poles.
static void manufacture(problem *p, double speed_m_per_s) {
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        const double lat = ww_row_lat_deg(ww_row_of(cell)) * WW_RAD_PER_DEG;
        const double lon = 2 * WW_PI * (ww_column_of(cell) + 0.5) / WW_GLOBE_COLUMNS - WW_PI;
        const double ac = cos(lat) * cos(lon) * sin(lat);
        const double b = cos(lat) * sin(lon);
        const double eastward = (cos(lon) - sin(lat) * sin(lon)) / radius_m;
        const double northward = (cos(2 * lat) * cos(lon) - sin(lat) * sin(lon)) / radius_m;
        const double laplacian = -(6 * ac + 2 * b) / (radius_m * radius_m);
        WW_EACH_MONTH(m) {
            const double tilt = 2 * WW_PI * m / WW_MONTHS;
            const double u =
                speed_m_per_s * (cos(lat) * cos(tilt) + sin(lat) * cos(lon) * sin(tilt));
            const double v = -speed_m_per_s * sin(lon) * sin(tilt);
            p->equation->u.at[cell].in[m] = (float)u;
            p->equation->v.at[cell].in[m] = (float)v;
            p->equation->source.at[cell].in[m] =
                (float)(u * eastward + v * northward - diffusivity_m2_per_s * laplacian +
                        decay_per_s * (ac + b));
            p->expected.at[cell].in[m] = (float)(ac + b);
        }
    }
}

static void a_manufactured_solution_is_found_from_pole_to_pole(void **state) {
    problem *p = *state;
    manufacture(p, 0);
    solve(p, CYCLES);
    assert_below(largest_error(p), 5e-4);
    manufacture(p, wind_m_per_s);
    solve(p, CYCLES);
    assert_below(largest_error(p), 2e-3);
}

// Sweeps alone would gain only a few per cent each time.
static void each_cycle_takes_off_most_of_the_error(void **state) {
    problem *p = *state;
    manufacture(p, 0);
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        p->equation->decay.at[cell] = ww_all_year(decay_per_s / 10);
    }
    solve(p, CYCLES);
    p->expected = p->x;
    double before = INFINITY;
    for (int cycles = 0; cycles < 5; cycles++) {
        solve(p, cycles);
        const double error = largest_error(p);
        assert_below(error, before / 2);
        before = error;
    }
}

static void assert_conserved(problem *p) {
    solve(p, CYCLES);
    WW_EACH_MONTH(m) {
        double gained = 0;
        double lost = 0;
        for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
            const double area = p->sphere.cos_lat[ww_row_of(cell)];
            gained += area * p->equation->source.at[cell].in[m];
            lost += area * p->equation->decay.at[cell].in[m] * p->x.at[cell].in[m];
            assert_true(p->x.at[cell].in[m] >= 0);
        }
        assert_within(lost / gained, 1, 1e-4);
    }
}

static void all_that_the_sources_give_decays_somewhere(void **state) {
    problem *p = *state;
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        WW_EACH_MONTH(m) {
            p->equation->source.at[cell].in[m] = ww_random(m, cell) < 0.01F ? decay_per_s : 0;
            p->equation->diffusivity.at[cell].in[m] *= 0.1F + ww_random(20 + m, cell);
            p->equation->decay.at[cell].in[m] *= 0.5F + ww_random(40 + m, cell);
            p->equation->u.at[cell].in[m] = (float)m * cosf((float)ww_row_of(cell) / 6);
        }
    }
    assert_conserved(p);
    memset(&p->equation->u, 0, sizeof(ww_field));
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        p->openings.east.at[cell] = ww_random(60, cell);
        p->openings.south.at[cell] = ww_random(61, cell);
    }
    assert_conserved(p);
}

// From a meridian, x falls as exp(rate s), where u rate - diffusivity rate^2 + decay = 0. The wind
// blows east in even months and west in odd ones, which takes the plume over the date line.
static void a_plume_trails_downwind(void **state) {
    problem *p = *state;
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        p->openings.south.at[cell] = 0;
        p->equation->source.at[cell] = ww_all_year(ww_column_of(cell) == 0 ? decay_per_s : 0);
        WW_EACH_MONTH(m) {
            p->equation->u.at[cell].in[m] = m % 2 ? -wind_m_per_s : wind_m_per_s;
        }
    }
    solve(p, CYCLES);
    const int steps = 20;
    const double root =
        sqrt(wind_m_per_s * wind_m_per_s + 4.0 * diffusivity_m2_per_s * decay_per_s);
    const double rate_per_m = (wind_m_per_s - root) / (2 * diffusivity_m2_per_s);
    const double dx_m = p->sphere.dx_m[ww_row_of(EQUATOR_CELL)];
    const double expected = decay_per_s * dx_m / root * exp(rate_per_m * steps * dx_m);
    WW_EACH_MONTH(m) {
        const int downwind = m % 2 ? -steps : steps;
        assert_within(p->x.at[ww_cell_east(EQUATOR_CELL, downwind)].in[m] / expected, 1, 0.01);
        assert_within(p->x.at[ww_cell_east(EQUATOR_CELL, -downwind)].in[m] / expected, 0, 0.01);
    }
}

static void the_date_line_is_like_any_meridian(void **state) {
    problem *p = *state;
    const int shift = 37;
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        p->equation->u.at[cell] = ww_all_year(wind_m_per_s);
        p->equation->source.at[cell].in[0] =
            p->equation->source.at[ww_cell_east(cell, shift)].in[1] =
                decay_per_s * ww_random(0, cell);
    }
    solve(p, CYCLES);
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        assert_within(p->x.at[cell].in[0], p->x.at[ww_cell_east(cell, shift)].in[1], 1e-4);
    }
}

static void a_closed_edge_lets_nothing_through(void **state) {
    problem *p = *state;
    for (int cell = 0; cell < WW_GLOBE_CELLS; cell++) {
        const bool inside = cell < EQUATOR_CELL && ww_column_of(cell) < 48;
        p->equation->u.at[cell] = p->equation->v.at[cell] = ww_all_year(-wind_m_per_s);
        p->equation->source.at[cell] = ww_all_year(inside ? decay_per_s : 0);
        p->expected.at[cell] = ww_all_year(inside ? 1 : 0);
        p->openings.east.at[cell] = ww_column_of(cell) % 48 == 47 ? 0 : 1;
        p->openings.south.at[cell] = ww_row_of(cell) + 1 == ww_row_of(EQUATOR_CELL) ? 0 : 1;
    }
    solve(p, CYCLES);
    assert_below(largest_error(p), 1e-3);
}

#define solver_test(name) cmocka_unit_test_setup_teardown(name, pose, clear)

int main(void) {
    const struct CMUnitTest tests[] = {
        solver_test(a_manufactured_solution_is_found_from_pole_to_pole),
        solver_test(each_cycle_takes_off_most_of_the_error),
        solver_test(all_that_the_sources_give_decays_somewhere),
        solver_test(a_plume_trails_downwind),
        solver_test(the_date_line_is_like_any_meridian),
        solver_test(a_closed_edge_lets_nothing_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
