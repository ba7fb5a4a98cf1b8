// From contours and outlines to Bézier curves.
#include "render/curves.h"

#include <glib.h>

typedef struct pen {
    cairo_t *cr;
    ww_point pt_per_cell;
    int margin_cells; // of the grid, outside the picture
} pen;

static ww_point tangent_at(const ww_point *ring, int count, int index) {
    return ww_heading(ring[(index + count - 1) % count], ring[(index + 1) % count]);
}

// One curve stands for as many of the ring's points as stay near it.
static void add_curves(const pen *with, const ww_point *ring, int count) {
    const double tolerance_cells = 0.25;
    const double most_turn = 1;
    cairo_t *cr = with->cr;
    cairo_save(cr);
    cairo_scale(cr, with->pt_per_cell.x, with->pt_per_cell.y);
    cairo_translate(cr, -with->margin_cells, -with->margin_cells);
    cairo_move_to(cr, ring[0].x, ring[0].y);
    for (int start = 0, end = 0; start < count; start = end) {
        const ww_point from = ring[start];
        const ww_point leaving = tangent_at(ring, count, start);
        ww_point arriving = tangent_at(ring, count, ++end);
        // An arc lies an eighth of its length times its turn from its chord.
        for (double turn = ww_point_distance(leaving, arriving); end < count; end++) {
            const ww_point next = tangent_at(ring, count, end + 1);
            turn += ww_point_distance(arriving, next);
            if (turn > most_turn ||
                turn * ww_point_distance(from, ring[(end + 1) % count]) / 8 > tolerance_cells) {
                break;
            }
            arriving = next;
        }
        const ww_point to = ring[end % count];
        const double handle = ww_point_distance(from, to) / 3;
        cairo_curve_to(cr, from.x + handle * leaving.x, from.y + handle * leaving.y,
                       to.x - handle * arriving.x, to.y - handle * arriving.y, to.x, to.y);
    }
    cairo_close_path(cr);
    cairo_restore(cr);
}

static void add_contour(void *with, const ww_point *points, int count) {
    add_curves(with, points, count - 1);
}

static void finish_arena(ww_panel *panel, ww_arena *scratch) {
    panel->arena.failed = panel->arena.failed || scratch->failed;
    ww_arena_free(scratch);
}

// Shores

// The margin repeats the picture's edge, and is water at its own.
static void sample_with_margin(const ww_grid *to, const ww_grid *sides, int margin) {
    const int width = to->width - 2 * margin;
    const int height = to->height - 2 * margin;
#pragma omp parallel for
    for (int row = 0; row < to->height; row++) {
        float *line = ww_grid_row(to, row);
        const bool outermost = row == 0 || row == to->height - 1;
        for (int column = 0; column < width; column += WW_RUN_PX) {
            const ww_run run = {column, ww_clamp_int(row - margin, 0, height - 1), width, height};
            float values[WW_RUN_PX];
            ww_grid_run(sides, &run, values);
            for (int i = 0; i < ww_run_length(&run); i++) {
                line[margin + column + i] = outermost ? -1 : values[i];
            }
        }
        for (int column = 0; column < margin; column++) {
            line[column] = column == 0 ? -1 : line[margin];
            line[to->width - 1 - column] = column == 0 ? -1 : line[margin + width - 1];
        }
    }
}

// A coarse landscape is read along its splines, as the pixels read it.
void ww_trace_shores(ww_panel *panel, const ww_grid *sides) {
    const double most_cells = 1 << 22;
    const float just_dry = 1e-6F;
    const ww_frame *frame = &panel->frame;
    const double finer = fmax(fmin(fmin(sqrt(most_cells / (double)ww_grid_cells(sides)), 4),
                                   (double)frame->width_px / sides->width),
                              1);
    const int width = (int)round(finer * sides->width);
    const int height = (int)round(finer * sides->height);
    const int margin = 3 + (int)(width / frame->width_pt);
    ww_arena scratch = {0};
    const ww_grid fine =
        ww_grid_new(&scratch, width + 2 * margin, height + 2 * margin, (ww_bounds){0});
    ww_contours contours;
    if (ww_contours_begin(&contours, &scratch, &fine, (ww_point){fine.width, fine.height})) {
        sample_with_margin(&fine, sides, margin);
        ww_trace_contours(
            &contours, just_dry, add_contour,
            &(pen){panel->cr, {frame->width_pt / width, frame->height_pt / height}, margin});
    }
    finish_arena(panel, &scratch);
}

// Classes

enum {
    UNDERLAP_PX = 2, // more than smoothing moves a border
    MARGIN_PX = 3,
    SMOOTHING_PASSES = 5,
};

// An outline is a staircase with points only at its bends, so it is cut into even steps and
// blurred along its length.
static void add_outline(void *with, const ww_point *points, int count) {
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(ww_point));
    for (int i = 0; i + 1 < count; i++) {
        const int parts = (int)fmax(round(ww_point_distance(points[i], points[i + 1]) / 0.8), 1);
        for (int part = 0; part < parts; part++) {
            const ww_point at = ww_point_between(points[i], points[i + 1], (double)part / parts);
            g_array_append_val(steps, at);
        }
    }
    ww_point *ring = &g_array_index(steps, ww_point, 0);
    const int length = (int)steps->len;
    // A speck would shrink to nothing.
    for (int pass = 0; pass < MIN(SMOOTHING_PASSES, length / 6); pass++) {
        const ww_point first = ring[0];
        ww_point before = ring[length - 1];
        for (int i = 0; i < length; i++) {
            const ww_point beside =
                ww_point_between(before, i + 1 < length ? ring[i + 1] : first, 0.5);
            before = ring[i];
            ring[i] = ww_point_between(ring[i], beside, 0.6);
        }
    }
    add_curves(with, ring, length);
}

typedef struct class_map {
    const uint8_t *of_pixel;
    int width, height;
} class_map;

// At a cell of the mask, whose margin repeats the picture's edge.
static int class_under(const class_map *map, int column, int row) {
    return map->of_pixel[(size_t)ww_clamp_int(row - MARGIN_PX, 0, map->height - 1) * map->width +
                         (size_t)ww_clamp_int(column - MARGIN_PX, 0, map->width - 1)];
}

static void spread_from(const ww_grid *mask, const class_map *map, int column, int row) {
    const int own = class_under(map, column, row);
    const bool inside =
        class_under(map, column - 1, row) == own && class_under(map, column + 1, row) == own &&
        class_under(map, column, row - 1) == own && class_under(map, column, row + 1) == own;
    const int reach = inside ? 0 : UNDERLAP_PX;
    for (int y = row - reach; y <= row + reach; y++) {
        for (int x = column - reach; x <= column + reach; x++) {
            const int other = class_under(map, x, y);
            mask->classes[ww_grid_index(mask, x, y)] = other >= own || other == 0;
        }
    }
}

void ww_trace_class(ww_panel *panel, const uint8_t *of_pixel, int number) {
    const ww_frame *frame = &panel->frame;
    const class_map map = {of_pixel, frame->width_px, frame->height_px};
    ww_arena scratch = {0};
    ww_grid mask = {.width = map.width + 2 * MARGIN_PX, .height = map.height + 2 * MARGIN_PX};
    mask.classes = WW_NEW(&scratch, uint8_t, ww_grid_cells(&mask));
    ww_outlines outlines = ww_outlines_of(&scratch, &mask);
    if (!scratch.failed) {
        for (int row = 0; row < mask.height; row++) {
            for (int column = 0; column < mask.width; column++) {
                if (class_under(&map, column, row) == number) {
                    spread_from(&mask, &map, column, row);
                }
            }
        }
        const double pt_per_px = 1 / frame->px_per_pt;
        ww_trace_mask(&outlines, add_outline, &(pen){panel->cr, {pt_per_px, pt_per_px}, MARGIN_PX});
    }
    finish_arena(panel, &scratch);
}
