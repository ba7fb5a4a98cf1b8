#include "voyage/waters.h"

#include <string.h>

enum {
    SIDES = 4,
    MOST_CELL_SIDE_PX = 256 // so that a cell's pools can be counted in 16 bits
};

static int first_pixel_of(int cell, int cells, int pixels) {
    return (int)(((int64_t)cell * pixels + cells - 1) / cells);
}

ww_pixel_box ww_box_of_cell(const ww_waters *waters, int cell) {
    const ww_terrain *view = waters->coast.view;
    const int column = cell % waters->columns;
    const int row = cell / waters->columns;
    return (ww_pixel_box){first_pixel_of(column, waters->columns, view->width),
                          first_pixel_of(row, waters->rows, view->height),
                          first_pixel_of(column + 1, waters->columns, view->width),
                          first_pixel_of(row + 1, waters->rows, view->height)};
}

int ww_pool_of(const ww_waters *waters, int pixel) {
    const ww_terrain *view = waters->coast.view;
    if (view->land[pixel]) {
        return WW_NO_POOL;
    }
    const int column = (int)((int64_t)(pixel % view->width) * waters->columns / view->width);
    const int row = (int)((int64_t)(pixel / view->width) * waters->rows / view->height);
    return waters->first_pools[row * waters->columns + column] + waters->pieces[pixel];
}

int ww_pixel_beside(const ww_coast *coast, int pixel, int side) {
    const int width = coast->view->width;
    const int x = pixel % width + (side == 0) - (side == 2);
    const int y = pixel / width + (side == 1) - (side == 3);
    if (y < 0 || y >= coast->view->height || (!coast->wraps && (x < 0 || x >= width))) {
        return -1;
    }
    return y * width + (x + width) % width;
}

static int area_of(ww_pixel_box box) {
    return (box.right - box.left) * (box.bottom - box.top);
}

bool ww_is_open_cell(const ww_waters *waters, int cell) {
    const int pool = waters->largest_pools[cell];
    return pool != WW_NO_POOL &&
           waters->pools[pool].pixel_count == area_of(ww_box_of_cell(waters, cell));
}

static bool holds(const ww_terrain *view, ww_pixel_box box, bool land) {
    for (int y = box.top; y < box.bottom; y++) {
        if (memchr(&view->land[y * view->width + box.left], land, box.right - box.left)) {
            return true;
        }
    }
    return false;
}

// Returns how many pieces the cell's water is in. `water` has room for any cell.
static int divide_cell(ww_waters *waters, ww_pixel_box box, ww_patches *water) {
    const ww_terrain *view = waters->coast.view;
    const bool has_water = holds(view, box, false);
    if (!has_water || !holds(view, box, true)) {
        return has_water;
    }
    const ww_grid cell = {box.right - box.left, box.bottom - box.top,
                          .classes = water->grid.classes};
    const int corner = box.top * view->width + box.left;
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            cell.classes[y * cell.width + x] = !view->land[corner + y * view->width + x];
        }
    }
    int count = 0;
    for (ww_restart_patches(water, &cell); ww_next_patch(water); count++) {
        for (const int *at = water->cells; at < water->cells + water->count; at++) {
            waters->pieces[corner + *at / cell.width * view->width + *at % cell.width] =
                (uint16_t)count;
        }
    }
    return count;
}

static double squared_px(ww_fix one, ww_fix other) {
    return (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y);
}

static void mark_pools(const ww_waters *waters, ww_pixel_box box, ww_pool *pools) {
    const ww_terrain *view = waters->coast.view;
    const ww_fix centre = {(box.left + box.right) / 2.0, (box.top + box.bottom) / 2.0};
    if (!holds(view, box, true)) {
        pools->mark = (ww_fix){floor(centre.x) + 0.5, floor(centre.y) + 0.5};
        pools->pixel_count = area_of(box);
        return;
    }
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const ww_fix fix = {x + 0.5, y + 0.5};
            ww_pool *pool = &pools[waters->pieces[y * view->width + x]];
            if (!view->land[y * view->width + x] &&
                (pool->pixel_count++ == 0 ||
                 squared_px(fix, centre) <= squared_px(pool->mark, centre))) {
                pool->mark = fix;
            }
        }
    }
}

static void describe_pools(ww_waters *waters, int cell) {
    int largest = WW_NO_POOL;
    if (waters->first_pools[cell] < waters->first_pools[cell + 1]) {
        largest = waters->first_pools[cell];
        mark_pools(waters, ww_box_of_cell(waters, cell), &waters->pools[largest]);
    }
    for (int pool = waters->first_pools[cell]; pool < waters->first_pools[cell + 1]; pool++) {
        waters->pools[pool].cell = cell;
        if (waters->pools[pool].pixel_count > waters->pools[largest].pixel_count) {
            largest = pool;
        }
    }
    waters->largest_pools[cell] = largest;
}

// Without `links` yet it counts them; with it, it fills each pool's from the back.
static void link_side(ww_waters *waters, ww_pixel_box box, int side) {
    const ww_terrain *view = waters->coast.view;
    const bool upright = side % 2 == 0;
    const int length = upright ? box.bottom - box.top : box.right - box.left;
    const int step = upright ? view->width : 1;
    int inner = (side == 1 ? box.bottom - 1 : box.top) * view->width +
                (side == 0 ? box.right - 1 : box.left);
    int outer = ww_pixel_beside(&waters->coast, inner, side);
    bool was_open = false;
    for (int i = 0; i < length && outer >= 0; i++, inner += step, outer += step) {
        const bool open = !view->land[inner] && !view->land[outer];
        if (open && !was_open) {
            int *first = &waters->first_links[ww_pool_of(waters, inner)];
            if (waters->links) {
                waters->links[--*first] = ww_pool_of(waters, outer);
            } else {
                ++*first;
            }
        }
        was_open = open;
    }
}

static void link_cells(ww_waters *waters) {
#pragma omp parallel for schedule(static, 256)
    for (int cell = 0; cell < waters->columns * waters->rows; cell++) {
        const ww_pixel_box box = ww_box_of_cell(waters, cell);
        for (int side = 0; side < SIDES && waters->largest_pools[cell] != WW_NO_POOL; side++) {
            link_side(waters, box, side);
        }
    }
}

static void flood_sea(ww_waters *waters, int start, int *stack) {
    int count = 0;
    stack[count++] = start;
    waters->pools[start].sea = start;
    while (count > 0) {
        const int pool = stack[--count];
        waters->seas[start].pixel_count += waters->pools[pool].pixel_count;
        for (int link = waters->first_links[pool]; link < waters->first_links[pool + 1]; link++) {
            if (waters->pools[waters->links[link]].sea < 0) {
                waters->pools[waters->links[link]].sea = start;
                stack[count++] = waters->links[link];
            }
        }
    }
}

static void mark_edge(ww_waters *waters, int first, int step, int count) {
    for (int i = 0; i < count; i++) {
        const int pool = ww_pool_of(waters, first + i * step);
        if (pool != WW_NO_POOL) {
            waters->seas[waters->pools[pool].sea].meets_edge = true;
        }
    }
}

// A sea takes the number of its first pool.
static void find_seas(ww_waters *waters, int *stack) {
    const ww_terrain *view = waters->coast.view;
    for (int pool = 0; pool < waters->pool_count; pool++) {
        waters->pools[pool].sea = -1;
    }
    for (int pool = 0; pool < waters->pool_count; pool++) {
        if (waters->pools[pool].sea < 0) {
            flood_sea(waters, pool, stack);
        }
    }
    if (view->bounds.north_deg < 90 - waters->coast.pixel_lat_deg) {
        mark_edge(waters, 0, 1, view->width);
    }
    if (view->bounds.south_deg > -90 + waters->coast.pixel_lat_deg) {
        mark_edge(waters, (view->height - 1) * view->width, 1, view->width);
    }
    if (!waters->coast.wraps) {
        mark_edge(waters, 0, view->width, view->height);
        mark_edge(waters, view->width - 1, view->width, view->height);
    }
}

static bool find_pools(ww_waters *waters, int side_px, ww_arena *arena) {
    const ww_terrain *view = waters->coast.view;
    const int cells = waters->columns * waters->rows;
    waters->first_pools = WW_NEW(arena, int, cells + 1);
    waters->largest_pools = WW_NEW(arena, int, cells);
    waters->pieces = WW_NEW(arena, uint16_t, view->width * view->height);
    uint8_t *wet = WW_NEW(arena, uint8_t, side_px * side_px);
    ww_patches water = ww_patches_of(arena, &(ww_grid){side_px, side_px, .classes = wet});
    if (arena->failed) {
        return false;
    }
    for (int cell = 0; cell < cells; cell++) {
        waters->pool_count += divide_cell(waters, ww_box_of_cell(waters, cell), &water);
        waters->first_pools[cell + 1] = waters->pool_count;
    }
    waters->pools = WW_NEW(arena, ww_pool, waters->pool_count + 1);
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for schedule(static, 256)
    for (int cell = 0; cell < cells; cell++) {
        describe_pools(waters, cell);
    }
    return true;
}

static bool find_links(ww_waters *waters, ww_arena *arena) {
    waters->first_links = WW_NEW(arena, int, waters->pool_count + 1);
    if (arena->failed) {
        return false;
    }
    link_cells(waters);
    for (int pool = 0; pool < waters->pool_count; pool++) {
        waters->first_links[pool + 1] += waters->first_links[pool];
    }
    waters->links = WW_NEW(arena, int, waters->first_links[waters->pool_count] + 1);
    if (arena->failed) {
        return false;
    }
    link_cells(waters);
    return true;
}

bool ww_find_waters(ww_waters *waters, ww_coast coast, int most_cells, ww_arena *arena) {
    const ww_terrain *view = coast.view;
    const int side_px = ww_clamp_int(
        (int)ceil(sqrt((double)view->width * view->height / most_cells)), 1, MOST_CELL_SIDE_PX);
    *waters = (ww_waters){.coast = coast,
                          .columns = (view->width + side_px - 1) / side_px,
                          .rows = (view->height + side_px - 1) / side_px};
    if (!find_pools(waters, side_px, arena) || !find_links(waters, arena)) {
        return false;
    }
    waters->seas = WW_NEW(arena, ww_sea, waters->pool_count + 1);
    int *stack = WW_NEW(arena, int, waters->pool_count + 1);
    if (arena->failed) {
        return false;
    }
    find_seas(waters, stack);
    return true;
}
