// The one equation behind heat, moisture, pressure and currents: steady advection and diffusion,
//
//     u . grad x - div (diffusivity grad x) + decay x = source
//
// solved on the globe for twelve months at once, by multigrid with whole rings as its smoother.
#include <string.h>

#include "globe/state.h"

enum {
    LEVELS = 4,
    COARSEST_SWEEPS = 4
};

// What crosses a cell's east and south edges, and what is lost within it.
typedef struct cell_flows {
    ww_months east_diffusion, south_diffusion, eastward, southward, decay;
} cell_flows;

// The neighbours' weights, and the ring's factors. With its last cell held at 0 a ring is a plain
// tridiagonal system; `response` is how each cell follows that last one.
typedef struct cell_stencil {
    ww_months west, east, north, south, per_pivot, response;
} cell_stencil;

typedef struct ww_transport_level {
    int columns, rows;
    cell_flows *flows;
    cell_stencil *stencil;
    ww_months *source, *x;
} level;

ww_transport *ww_transport_create(ww_arena *arena) {
    ww_transport *transport = WW_NEW(arena, ww_transport, 1);
    level *levels = WW_NEW(arena, level, LEVELS);
    if (!transport || !levels) {
        return NULL;
    }
    for (int depth = 0; depth < LEVELS; depth++) {
        const int cells = WW_GLOBE_CELLS >> (2 * depth);
        levels[depth] = (level){
            .columns = WW_GLOBE_COLUMNS >> depth,
            .rows = WW_GLOBE_ROWS >> depth,
            .flows = WW_NEW(arena, cell_flows, cells),
            .stencil = WW_NEW(arena, cell_stencil, cells),
            .source = WW_NEW(arena, ww_months, cells),
            .x = depth > 0 ? WW_NEW(arena, ww_months, cells) : NULL,
        };
    }
    transport->levels = levels;
    return arena->failed ? NULL : transport;
}

// Every term is multiplied by its cell's area, in units of a cell on the equator.
WW_VECTORISED static void discretise(const ww_transport *transport, const ww_sphere *sphere,
                                     const ww_openings *openings, const level *finest) {
    const float per_m = 1 / sphere->dy_m;
    WW_EACH_CELL(cell) {
        const int row = ww_row_of(cell);
        const int east = ww_cell_east(cell, 1);
        const int south = ww_cell_south(cell);
        const float area = sphere->cos_lat[row];
        const float east_edge = 0.5F * per_m * (openings ? openings->east.at[cell] : 1);
        const float south_edge =
            0.5F * per_m * sphere->cos_south_edge[row] * (openings ? openings->south.at[cell] : 1);
        const float per_dx = per_m / area;
        cell_flows *flows = &finest->flows[cell];
        WW_EACH_LANE(m) {
            const float diffusion = transport->diffusivity.at[cell].in[m];
            flows->east_diffusion.in[m] =
                (diffusion + transport->diffusivity.at[east].in[m]) * east_edge * per_dx;
            flows->south_diffusion.in[m] =
                (diffusion + transport->diffusivity.at[south].in[m]) * south_edge * per_m;
            flows->eastward.in[m] =
                (transport->u.at[cell].in[m] + transport->u.at[east].in[m]) * east_edge;
            flows->southward.in[m] =
                -(transport->v.at[cell].in[m] + transport->v.at[south].in[m]) * south_edge;
            flows->decay.in[m] = transport->decay.at[cell].in[m] * area;
            finest->source[cell].in[m] = transport->source.at[cell].in[m] * area;
        }
    }
}

WW_VECTORISED static void coarsen(const level *fine, const level *coarse) {
    // Twice the distance would halve the diffusion. A little more keeps corrections from
    // overshooting.
    const float diffusion_share = 0.6F;
#pragma omp parallel for
    for (int row = 0; row < coarse->rows; row++) {
        for (int column = 0; column < coarse->columns; column++) {
            const cell_flows *upper = &fine->flows[2 * row * fine->columns + 2 * column];
            const cell_flows *lower = upper + fine->columns;
            cell_flows *sum = &coarse->flows[row * coarse->columns + column];
            WW_EACH_LANE(m) {
                sum->east_diffusion.in[m] = diffusion_share * (upper[1].east_diffusion.in[m] +
                                                               lower[1].east_diffusion.in[m]);
                sum->south_diffusion.in[m] = diffusion_share * (lower[0].south_diffusion.in[m] +
                                                                lower[1].south_diffusion.in[m]);
                sum->eastward.in[m] = upper[1].eastward.in[m] + lower[1].eastward.in[m];
                sum->southward.in[m] = lower[0].southward.in[m] + lower[1].southward.in[m];
                sum->decay.in[m] = upper[0].decay.in[m] + upper[1].decay.in[m] +
                                   lower[0].decay.in[m] + lower[1].decay.in[m];
            }
        }
    }
}

// Central differences where diffusion is strong enough to keep them stable, else upwind ones.
WW_INLINE float neighbour_weight(float diffusion, float inflow) {
    return ww_max(diffusion, 0.5F * fabsf(inflow)) + 0.5F * inflow;
}

WW_INLINE float diagonal(const cell_stencil *stencil, const cell_flows *flows, int m) {
    return stencil->west.in[m] + stencil->east.in[m] + stencil->north.in[m] + stencil->south.in[m] +
           flows->decay.in[m];
}

WW_INLINE void set_ring_stencil(const level *grid, int row) {
    static const cell_flows none;
    for (int column = 0; column < grid->columns; column++) {
        const int cell = row * grid->columns + column;
        const cell_flows *here = &grid->flows[cell];
        const cell_flows *west = column > 0 ? here - 1 : here + grid->columns - 1;
        const cell_flows *north = row > 0 ? here - grid->columns : &none;
        cell_stencil *to = &grid->stencil[cell];
        WW_EACH_LANE(m) {
            to->west.in[m] = neighbour_weight(west->east_diffusion.in[m], west->eastward.in[m]);
            to->east.in[m] = neighbour_weight(here->east_diffusion.in[m], -here->eastward.in[m]);
            to->north.in[m] =
                neighbour_weight(north->south_diffusion.in[m], north->southward.in[m]);
            to->south.in[m] = neighbour_weight(here->south_diffusion.in[m], -here->southward.in[m]);
        }
    }
}

WW_INLINE void factor_ring(cell_stencil *ring, const cell_flows *flows, int last) {
    ww_months upper = {0};
    ww_months response = ww_all_year(1);
    for (int i = 0; i < last; i++) {
        WW_EACH_LANE(m) {
            const float west = ring[i].west.in[m];
            const float per_pivot = 1 / (diagonal(&ring[i], &flows[i], m) - west * upper.in[m]);
            upper.in[m] = ring[i].east.in[m] * per_pivot;
            response.in[m] = ww_max(west * per_pivot * response.in[m], WW_NEGLIGIBLE);
            ring[i].per_pivot.in[m] = per_pivot;
        }
        ring[i].response = response;
    }
    ring[last].response = ww_all_year(1);
    for (int i = last - 1; i >= 0; i--) {
        WW_EACH_LANE(m) {
            ring[i].response.in[m] +=
                ring[i].east.in[m] * ring[i].per_pivot.in[m] * ring[i + 1].response.in[m];
        }
    }
    WW_EACH_LANE(m) {
        const float own = diagonal(&ring[last], &flows[last], m);
        const float returned = ring[last].west.in[m] * ring[last - 1].response.in[m] +
                               ring[last].east.in[m] * ring[0].response.in[m];
        // Rounding must not take a nearly closed ring's pivot to zero.
        ring[last].per_pivot.in[m] = 1 / ww_max(own - returned, 1e-5F * own);
    }
}

WW_VECTORISED static void factor(const level *grid) {
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        const int first = row * grid->columns;
        set_ring_stencil(grid, row);
        factor_ring(&grid->stencil[first], &grid->flows[first], grid->columns - 1);
    }
}

WW_VECTORISED static void relax_ring(const level *grid, int row) {
    const int first = row * grid->columns;
    const int last = grid->columns - 1;
    const cell_stencil *ring = &grid->stencil[first];
    const ww_months *source = &grid->source[first];
    ww_months *x = &grid->x[first];
    // A pole's weight is 0, so any row may stand in for the one beyond it.
    const ww_months *north = row > 0 ? x - grid->columns : x;
    const ww_months *south = row + 1 < grid->rows ? x + grid->columns : x;

    ww_months forward = {0};
    for (int i = 0; i <= last; i++) {
        WW_EACH_LANE(m) {
            const float rhs = source[i].in[m] + ring[i].north.in[m] * north[i].in[m] +
                              ring[i].south.in[m] * south[i].in[m];
            forward.in[m] = (rhs + ring[i].west.in[m] * forward.in[m]) * ring[i].per_pivot.in[m];
            x[i].in[m] = forward.in[m];
        }
    }
    for (int i = last - 2; i >= 0; i--) {
        WW_EACH_LANE(m) {
            x[i].in[m] += ring[i].east.in[m] * ring[i].per_pivot.in[m] * x[i + 1].in[m];
        }
    }
    WW_EACH_LANE(m) {
        x[last].in[m] += ring[last].east.in[m] * ring[last].per_pivot.in[m] * x[0].in[m];
    }
    const ww_months held = x[last];
    for (int i = 0; i < last; i++) {
        WW_EACH_LANE(m) {
            x[i].in[m] += ring[i].response.in[m] * held.in[m];
        }
    }
}

// The coarsest level is too small to be worth sharing between threads.
static bool is_large(const level *grid) {
    return grid->rows > WW_GLOBE_ROWS >> (LEVELS - 1);
}

// From both poles to the equator and back, a hemisphere to a thread. Only the rings that meet at
// the equator must wait for each other.
static void relax(const level *grid) {
    const int last = grid->rows - 1;
    const int north_of_equator = (last - 1) / 2;
#pragma omp parallel if (is_large(grid))
    {
#pragma omp for
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < north_of_equator; i++) {
                relax_ring(grid, side == 0 ? i : last - i);
            }
        }
#pragma omp single
        {
            for (int row = north_of_equator; row <= last - north_of_equator; row++) {
                relax_ring(grid, row);
            }
            relax_ring(grid, north_of_equator);
        }
#pragma omp for nowait
        for (int side = 0; side < 2; side++) {
            for (int i = north_of_equator - 1; i >= 0; i--) {
                relax_ring(grid, side == 0 ? i : last - i);
            }
        }
    }
}

WW_VECTORISED static void restrict_residual(const level *fine, const level *coarse) {
    // An even number of rows to a thread, so that no coarse cell is shared.
#pragma omp parallel for schedule(static, coarse->rows + coarse->rows % 2)
    for (int row = 0; row < fine->rows; row++) {
        if (row % 2 == 0) {
            const int first = row / 2 * coarse->columns;
            memset(&coarse->source[first], 0, sizeof(ww_months) * coarse->columns);
            memset(&coarse->x[first], 0, sizeof(ww_months) * coarse->columns);
        }
        for (int column = 0; column < fine->columns; column++) {
            const int cell = row * fine->columns + column;
            const cell_stencil *weight = &fine->stencil[cell];
            const ww_months *x = &fine->x[cell];
            const ww_months *west = column > 0 ? x - 1 : x + fine->columns - 1;
            const ww_months *east = column + 1 < fine->columns ? x + 1 : x - column;
            const ww_months *north = row > 0 ? x - fine->columns : x;
            const ww_months *south = row + 1 < fine->rows ? x + fine->columns : x;
            ww_months *sum = &coarse->source[row / 2 * coarse->columns + column / 2];
            WW_EACH_LANE(m) {
                const float here = x->in[m];
                sum->in[m] += fine->source[cell].in[m] - fine->flows[cell].decay.in[m] * here +
                              weight->west.in[m] * (west->in[m] - here) +
                              weight->east.in[m] * (east->in[m] - here) +
                              weight->north.in[m] * (north->in[m] - here) +
                              weight->south.in[m] * (south->in[m] - here);
            }
        }
    }
}

WW_VECTORISED static void add_correction(const level *coarse, const level *fine) {
#pragma omp parallel for
    for (int row = 0; row < fine->rows; row++) {
        for (int column = 0; column < fine->columns; column++) {
            WW_EACH_LANE(m) {
                fine->x[row * fine->columns + column].in[m] +=
                    coarse->x[row / 2 * coarse->columns + column / 2].in[m];
            }
        }
    }
}

static void cycle(const level levels[LEVELS]) {
    for (int depth = 0; depth + 1 < LEVELS; depth++) {
        restrict_residual(&levels[depth], &levels[depth + 1]);
        relax(&levels[depth + 1]);
    }
    for (int sweep = 1; sweep < COARSEST_SWEEPS; sweep++) {
        relax(&levels[LEVELS - 1]);
    }
    for (int depth = LEVELS - 2; depth >= 0; depth--) {
        add_correction(&levels[depth + 1], &levels[depth]);
        relax(&levels[depth]);
    }
}

void ww_transport_solve(ww_transport *transport, const ww_sphere *sphere,
                        const ww_openings *openings, int cycles, ww_field *x) {
    level *levels = transport->levels;
    levels[0].x = x->at;
    discretise(transport, sphere, openings, &levels[0]);
    for (int depth = 0; depth < LEVELS; depth++) {
        if (depth > 0) {
            coarsen(&levels[depth - 1], &levels[depth]);
        }
        factor(&levels[depth]);
    }
    relax(&levels[0]);
    for (int i = 0; i < cycles; i++) {
        cycle(levels);
    }
}
