// Patches as polygons. One that crosses the seam is clipped to each side in turn: the edges on
// that side are kept, the gaps along the seam are closed, and rings are traced anew. Every point is
// a multiple of 1/16 and every slope is 0 or 1, so all the arithmetic is exact.
#include <stdlib.h>

#include "formats/encode/encode.h"

// The inside is on its right.
typedef struct edge {
    ww_point from, to;
    bool used;
} edge;

static GPtrArray *new_rings(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

static void add_ring(void *rings, const ww_point *points, int count) {
    GArray *ring = g_array_sized_new(false, false, sizeof *points, count + 1);
    g_ptr_array_add(rings, g_array_append_vals(ring, points, count));
}

static ww_point point_of(const GArray *ring, guint index) {
    return g_array_index(ring, ww_point, index);
}

// An edge compares as its start.
static int compare_points(const void *one, const void *other) {
    const ww_point *a = one;
    const ww_point *b = other;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static ww_point on_seam(edge line, double seam) {
    const double slope = (line.to.y - line.from.y) / (line.to.x - line.from.x);
    return (ww_point){seam, line.from.y + (seam - line.from.x) * slope};
}

// `side` is -1 for the west and 1 for the east. Along the seam, the places where the border leaves
// that side and those where it comes back take turns, so the nth of one joins the nth of the other.
static GArray *clipped_edges(const GPtrArray *rings, double seam, int side) {
    GArray *edges = g_array_new(false, false, sizeof(edge));
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(ww_point));
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(ww_point));
    for (guint index = 0; index < rings->len; index++) {
        const GArray *ring = rings->pdata[index];
        for (guint i = 1; i < ring->len; i++) {
            edge line = {.from = point_of(ring, i - 1), .to = point_of(ring, i)};
            const bool starts_inside = side * (line.from.x - seam) > 0;
            const bool ends_inside = side * (line.to.x - seam) > 0;
            if (starts_inside != ends_inside) {
                ww_point *cut = starts_inside ? &line.to : &line.from;
                *cut = on_seam(line, seam);
                g_array_append_vals(starts_inside ? exits : entries, cut, 1);
            }
            if (starts_inside || ends_inside) {
                g_array_append_val(edges, line);
            }
        }
    }
    g_array_sort(exits, compare_points);
    g_array_sort(entries, compare_points);
    for (guint i = 0; i < exits->len; i++) {
        const edge line = {.from = point_of(exits, i), .to = point_of(entries, i)};
        if (line.from.y != line.to.y) {
            g_array_append_val(edges, line);
        }
    }
    g_array_sort(edges, compare_points);
    return edges;
}

// The other edge that starts where this one does, which happens where two rings touch; or NULL.
static edge *twin_of(const GArray *edges, edge *line) {
    const edge *first = &g_array_index(edges, edge, 0);
    if (line > first && compare_points(line - 1, line) == 0) {
        return line - 1;
    }
    return line + 1 < first + edges->len && compare_points(line + 1, line) == 0 ? line + 1 : NULL;
}

static double right_turn(const edge *from, const edge *to) {
    const ww_point a = {from->to.x - from->from.x, from->to.y - from->from.y};
    const ww_point b = {to->to.x - to->from.x, to->to.y - to->from.y};
    return atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
}

// Keeping right parts two polygons that meet only at points.
static edge *next_edge(const GArray *edges, const edge *last) {
    edge *next = bsearch(&last->to, edges->data, edges->len, sizeof(edge), compare_points);
    edge *twin = twin_of(edges, next);
    return twin && right_turn(last, twin) > right_turn(last, next) ? twin : next;
}

// Takes a ring off the end of a path that has come back to that point, if it has been there.
static void close_ring(GArray *path, ww_point at, GPtrArray *rings) {
    for (guint start = path->len; start-- > 0;) {
        if (compare_points(&g_array_index(path, ww_point, start), &at) == 0) {
            g_array_append_val(path, at);
            add_ring(rings, &g_array_index(path, ww_point, start), (int)(path->len - start));
            g_array_set_size(path, start);
            return;
        }
    }
}

// A valid ring does not touch itself, so a walk that does is split there.
static GPtrArray *rings_of(const GArray *edges) {
    GPtrArray *rings = new_rings();
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(ww_point));
    for (guint first = 0; first < edges->len; first++) {
        edge *line = &g_array_index(edges, edge, first);
        for (; !line->used; line = next_edge(edges, line)) {
            const edge *twin = twin_of(edges, line);
            if (twin && twin->used) {
                close_ring(path, line->from, rings);
            }
            g_array_append_val(path, line->from);
            line->used = true;
        }
        close_ring(path, line->from, rings);
    }
    return rings;
}

static bool is_outer(const GArray *ring) {
    double twice_area = 0;
    for (guint i = 1; i < ring->len; i++) {
        twice_area += (point_of(ring, i - 1).x + point_of(ring, i).x) *
                      (point_of(ring, i).y - point_of(ring, i - 1).y);
    }
    return twice_area > 0;
}

// By the middle of one of the hole's edges, since its points may lie on the ring.
static bool encloses(const GArray *ring, const GArray *hole) {
    const ww_point at = {(point_of(hole, 0).x + point_of(hole, 1).x) / 2,
                         (point_of(hole, 0).y + point_of(hole, 1).y) / 2};
    bool inside = false;
    for (guint i = 1; i < ring->len; i++) {
        const edge line = {.from = point_of(ring, i - 1), .to = point_of(ring, i)};
        inside ^= (line.from.x > at.x) != (line.to.x > at.x) && on_seam(line, at.x).y > at.y;
    }
    return inside;
}

static int compare_lengths(const void *one, const void *other) {
    return (int)(*(GArray *const *)one)->len - (int)(*(GArray *const *)other)->len;
}

static void visit_side(const GPtrArray *whole, double seam, int side, int value,
                       ww_polygon_visitor *visit, void *context) {
    g_autoptr(GArray) edges = clipped_edges(whole, seam, side);
    g_autoptr(GPtrArray) rings = rings_of(edges);
    g_autoptr(GPtrArray) outers = g_ptr_array_new();
    g_autoptr(GPtrArray) holes = g_ptr_array_new();
    for (guint i = 0; i < rings->len; i++) {
        g_ptr_array_add(is_outer(rings->pdata[i]) ? outers : holes, rings->pdata[i]);
    }
    // The longest comes last, and gets the holes that are left without a test.
    g_ptr_array_sort(outers, compare_lengths);
    for (guint outer = 0; outer < outers->len; outer++) {
        g_autoptr(GPtrArray) polygon = g_ptr_array_new();
        g_ptr_array_add(polygon, outers->pdata[outer]);
        for (guint hole = holes->len; hole-- > 0;) {
            if (outer + 1 == outers->len || encloses(outers->pdata[outer], holes->pdata[hole])) {
                g_ptr_array_add(polygon, g_ptr_array_remove_index_fast(holes, hole));
            }
        }
        visit(context, value, polygon);
    }
}

static bool crosses(const GArray *ring, double seam) {
    bool west = false;
    bool east = false;
    for (guint i = 0; i < ring->len; i++) {
        west = west || point_of(ring, i).x < seam;
        east = east || point_of(ring, i).x > seam;
    }
    return west && east;
}

ww_status ww_visit_polygons(const ww_grid *classes, double seam, const ww_progress *progress,
                            ww_polygon_visitor *visit, void *context, ww_error *error) {
    ww_arena arena = {0};
    ww_patches patch = ww_patches_of(&arena, classes);
    ww_outlines outlines = ww_outlines_of(&arena, classes);
    ww_status status = WW_OK;
    while (status == WW_OK && !arena.failed && ww_next_patch(&patch)) {
        const int value = classes->classes[patch.cells[0]];
        g_autoptr(GPtrArray) rings = new_rings();
        ww_trace_patch(&outlines, &patch, add_ring, rings);
        if (!arena.failed && crosses(rings->pdata[0], seam)) {
            visit_side(rings, seam, -1, value, visit, context);
            visit_side(rings, seam, 1, value, visit, context);
        } else if (!arena.failed) {
            visit(context, value, rings);
        }
        status =
            ww_report(progress, "tracing", patch.cells[0] / (double)ww_grid_cells(classes), error);
    }
    status = arena.failed ? ww_fail_memory(error) : status;
    ww_arena_free(&arena);
    return status;
}
