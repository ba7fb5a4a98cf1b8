// A save's canvas, the cells of its grid, and those of its pack.
#include "formats/azgaar/save.h"
#include "formats/image/decoding.h"

enum {
    MOST_CELLS = 4000000 // the generator itself offers up to 100,000
};

// Older exports do not give the canvas, but a ring of points lies equally far outside each edge.
static double side_within_boundary(ww_text grid, int axis, double fallback_px) {
    double least = INFINITY;
    double most = -INFINITY;
    for (ww_text ring = ww_skim_items(ww_skim_to(grid, "boundary")); ring.length > 0;) {
        const ww_point point = ww_skim_point(ww_skim_item(&ring));
        least = fmin(least, axis == 0 ? point.x : point.y);
        most = fmax(most, axis == 0 ? point.x : point.y);
    }
    return least < 0 && least + most >= 1 ? least + most : fallback_px;
}

static ww_status read_sizes(const char *name, const ww_save *save, ww_azgaar_world *world,
                            ww_error *error) {
    const ww_text grid = ww_trim(save->records[WW_RECORD_GRID]);
    const double columns = ww_skim_number_at(grid, "cellsX");
    const double rows = ww_skim_number_at(grid, "cellsY");
    const double spacing_px = ww_skim_number_at(grid, "spacing");
    if (!(columns >= 1 && rows >= 1 && spacing_px > 0)) {
        return ww_refuse_damaged_save(name, "grid", error);
    }
    if (columns * rows > MOST_CELLS) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has %.10g by %.10g cells, past the limit of %d million; save it with "
                       "fewer",
                       name, columns, rows, MOST_CELLS / 1000000);
    }
    const bool has_canvas = save->width.length > 0;
    const double width = round(has_canvas ? ww_skim_number(save->width)
                                          : side_within_boundary(grid, 0, columns * spacing_px));
    const double height = round(has_canvas ? ww_skim_number(save->height)
                                           : side_within_boundary(grid, 1, rows * spacing_px));
    WW_TRY(ww_check_pixel_limits(name, width, height, error));
    if (!(width >= 1 && height >= 1 && fabs(width / spacing_px - columns) <= 2 &&
          fabs(height / spacing_px - rows) <= 2)) {
        return ww_refuse_damaged_save(name, "canvas size", error);
    }
    *world = (ww_azgaar_world){.width = (int)width,
                               .height = (int)height,
                               .columns = (int)columns,
                               .rows = (int)rows,
                               .spacing_px = spacing_px};
    return WW_OK;
}

double ww_skim_cell_number(ww_text *cells, const char *key) {
    const ww_text item = ww_skim_item(cells);
    return ww_starts_with(item, "{") ? ww_skim_number_at(item, key) : ww_skim_number(item);
}

static bool read_levels(ww_text levels, ww_azgaar_world *world) {
    for (int i = 0; i < world->columns * world->rows; i++) {
        const double level = ww_skim_cell_number(&levels, "h");
        if (!(level >= 0 && level <= WW_AZGAAR_HIGHEST)) {
            return false;
        }
        world->cells[i].level = (int)level;
    }
    return levels.length == 0;
}

// A grid without points has them in the middles of its squares.
static bool read_points(ww_text points, ww_azgaar_world *world) {
    const bool has_points = ww_trim(points).length > 1;
    for (int i = 0; i < world->columns * world->rows; i++) {
        const int column = i % world->columns;
        const int row = i / world->columns;
        const ww_point at = has_points ? ww_in_spacings(world, ww_skim_point(ww_skim_item(&points)))
                                       : (ww_point){column + 0.5, row + 0.5};
        if (!(fabs(at.x - column - 0.5) < 2 && fabs(at.y - row - 0.5) < 2)) {
            return false;
        }
        world->cells[i].at = (ww_point){ww_clamp_double(at.x, column, column + 1),
                                        ww_clamp_double(at.y, row, row + 1)};
    }
    return true;
}

// A feature is an ocean, an island or a lake. Each that is a lake gets the next number.
static void read_features(const ww_save *save, ww_azgaar_world *world, ww_arena *arena) {
    const int cells = world->columns * world->rows;
    int *lake_of = WW_NEW(arena, int, cells + 1);
    if (!lake_of) {
        return;
    }
    ww_text features =
        ww_skim_items(ww_skim_to(ww_trim(save->records[WW_RECORD_GRID]), "features"));
    for (int i = 0; i <= cells && features.length > 0; i++) {
        if (ww_text_is(ww_skim_to(ww_skim_item(&features), "type"), "\"lake\"")) {
            lake_of[i] = ++world->lake_count;
        }
    }
    ww_text numbers = save->records[WW_RECORD_GRID_FEATURES];
    ww_text steps = save->records[WW_RECORD_COAST_STEPS];
    for (ww_azgaar_cell *cell = world->cells; cell < world->cells + cells; cell++) {
        const double feature = ww_skim_cell_number(&numbers, "f");
        const double from_coast = ww_skim_cell_number(&steps, "t");
        cell->lake =
            !ww_is_land_cell(cell) && feature >= 0 && feature <= cells ? lake_of[(int)feature] : 0;
        cell->coast_steps = fabs(from_coast) <= INT8_MAX ? (int)from_coast : 0;
    }
}

static void read_pack(const ww_save *save, ww_azgaar_world *world, ww_arena *arena) {
    const size_t most_per_cell = 8;
    const size_t most = most_per_cell * (size_t)world->columns * (size_t)world->rows;
    ww_text ring = ww_skim_items(ww_skim_to(ww_trim(save->records[WW_RECORD_GRID]), "boundary"));
    const size_t ring_count = ww_count_items(ring);
    const size_t pack_count = ww_count_items(save->records[WW_RECORD_BIOMES]);
    if (ring_count > most || pack_count > most || pack_count == 0) {
        return;
    }
    ww_point *boundary = WW_NEW(arena, ww_point, ring_count + 1);
    for (size_t i = 0; boundary && i < ring_count; i++) {
        boundary[i] = ww_in_spacings(world, ww_skim_point(ww_skim_item(&ring)));
        if (!isfinite(boundary[i].x + boundary[i].y)) {
            return;
        }
    }
    ww_rebuild_pack(world, boundary, (int)ring_count, (int)pack_count, arena);
}

const ww_pack_cell *ww_pack_cell_at(const ww_azgaar_world *world, double number) {
    return number >= 0 && number < world->pack_count ? &world->pack[(int)number] : NULL;
}

ww_status ww_read_save_cells(const char *name, const ww_save *save, ww_azgaar_world *world,
                             ww_arena *arena, ww_error *error) {
    WW_TRY(read_sizes(name, save, world, error));
    world->cells = WW_NEW(arena, ww_azgaar_cell, world->columns * world->rows);
    if (!world->cells) {
        return ww_fail_memory(error);
    }
    if (!read_levels(ww_trim(save->records[WW_RECORD_LEVELS]), world)) {
        return ww_refuse_damaged_save(name, "heights", error);
    }
    const ww_text points = ww_skim_to(ww_trim(save->records[WW_RECORD_GRID]), "points");
    if (!read_points(ww_skim_items(points), world)) {
        return ww_refuse_damaged_save(name, "points", error);
    }
    read_features(save, world, arena);
    read_pack(save, world, arena);
    return arena->failed ? ww_fail_memory(error) : WW_OK;
}
