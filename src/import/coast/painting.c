// Runs the steps of the segmentation, and then mends it at each point that it disobeys. A point
// changes only the region round it, unless it shows that the wrong region was taken for the sea.
#include <string.h>

#include "import/coast/painting.h"

typedef struct mending {
    ww_segmentation *work;
    ww_grid land;       // of the cells
    ww_regions regions; // which do not cross the coast as it first was
    ww_basins outlines; // with that coast made weak, since a mistake is to have a coast of its own
    ww_region *measures;
    uint8_t *is_meant; // for each basin: a point lies in it, or in a region that holds it
    float coast_strength;
} mending;

static int hint_cell(const ww_coast *coast, const ww_grid *cells, const ww_hint *hint) {
    return (int)ww_grid_index(cells, (int)((hint->x + 0.5) * cells->width / coast->land.width),
                              (int)((hint->y + 0.5) * cells->height / coast->land.height));
}

// Each basin takes the side of most of its cells.
static void count_sides(const mending *mend) {
    const ww_basins *basins = &mend->work->basins;
    for (int i = 0; i < basins->count; i++) {
        mend->measures[i].mean.area = 0;
    }
    for (size_t cell = 0; cell < ww_grid_cells(&mend->land); cell++) {
        mend->measures[basins->of_cell[cell]].mean.area += mend->land.classes[cell];
    }
    for (int i = 0; i < basins->count; i++) {
        mend->work->is_land[i] = 2 * mend->measures[i].mean.area > basins->all[i].area;
    }
}

static ww_status segment(mending *mend) {
    ww_segmentation *work = mend->work;
    const ww_basins *basins = &work->basins;
    WW_TRY(ww_grow_sea(work));
    for (size_t cell = 0; cell < ww_grid_cells(&mend->land); cell++) {
        mend->land.classes[cell] = work->is_land[basins->of_cell[cell]];
    }
    if (work->seed.basin >= 0) {
        ww_clear_marks(&work->coast->arena, basins, &mend->land);
    }
    count_sides(mend);
    if (work->coast->hint_count > 0) {
        mend->regions = ww_merge_basins(&work->coast->arena, basins, work->is_land);
        mend->coast_strength = ww_coast_strength(work);
        mend->outlines = *basins;
        mend->outlines.borders = WW_NEW(&work->coast->arena, ww_border, basins->border_count);
        for (int i = 0; mend->outlines.borders && i < basins->border_count; i++) {
            ww_border own = basins->borders[i];
            own.strength *= work->is_land[own.sides[0]] == work->is_land[own.sides[1]] ? 1 : 0.15F;
            mend->outlines.borders[i] = own;
        }
    }
    return ww_report_coast(work->coast, 0.7);
}

static bool would_spoil(const ww_segmentation *work, const int *region_of, int hint) {
    const ww_coast *coast = work->coast;
    const int region = region_of[work->hint_basins[hint]];
    bool spoils = coast->hints[hint].is_land && work->seed.basin >= 0 &&
                  region_of[work->seed.basin] == region;
    for (int i = 0; i < coast->hint_count; i++) {
        spoils |= coast->hints[i].is_land != coast->hints[hint].is_land &&
                  region_of[work->hint_basins[i]] == region;
    }
    return spoils;
}

// The level of the mistake that a point means, or -1 for its basin alone. It is a whole islet or
// pond, or else the region that is largest for how even it is and how clear an outline it has.
static int find_mistake(const mending *mend, int hint) {
    const ww_segmentation *work = mend->work;
    const int basin = work->hint_basins[hint];
    const int top = WW_MERGE_LEVELS - 1;
    if (mend->regions.areas[top][mend->regions.at[top][basin]] < 0.03F * work->basins.area &&
        !would_spoil(work, mend->regions.at[top], hint)) {
        return top;
    }
    int found = -1;
    float best = 0;
    float area_before = 0;
    for (int level = 0; level <= top && !would_spoil(work, mend->regions.at[level], hint);
         level++) {
        ww_measure_regions(&mend->outlines, mend->regions.at[level], mend->measures);
        const ww_region *own = &mend->measures[mend->regions.at[level][basin]];
        // Across a line like a coast, a far larger region is not the same mistake.
        if (ww_level_strength(level) > 0.5F * mend->coast_strength &&
            own->mean.area > 2 * area_before &&
            own->mean.area > area_before + 0.005F * work->basins.area) {
            break;
        }
        area_before = own->mean.area;
        const float merit = ww_pow((own->mean.area + 1) / (own->colour_variance + 100), 0.3F) *
                            (own->strength * (1 - own->symbols / (own->perimeter + 1)) + 1) /
                            (ww_level_strength(level) + 25);

        if (merit > best && own->strength > 0.2F * mend->coast_strength) {
            best = merit;
            found = level;
        }
    }
    return found;
}

static bool is_disobeyed(const mending *mend, int hint) {
    const ww_segmentation *work = mend->work;
    return work->is_land[work->hint_basins[hint]] != work->coast->hints[hint].is_land &&
           work->basins.all[work->hint_basins[hint]].area > 0;
}

static float cells_between(const ww_grid *grid, int cell, int other) {
    const int rows = cell / grid->width - other / grid->width;
    return hypotf((float)(cell % grid->width - other % grid->width), (float)rows);
}

// A point among bold strokes, such as a word by the shore, has no region to speak of. It then means
// all round it as far as the side that it names, if that is near, but for what other points mean.
static float reach_cells(const ww_grid *land, bool is_land, int middle, float region_area) {
    const float farthest = ww_grid_side(land) / 30;
    float nearest = INFINITY;
    for (int cell = 0; cell < (int)ww_grid_cells(land); cell++) {
        if (land->classes[cell] == is_land) {
            nearest = ww_min(nearest, cells_between(land, cell, middle));
        }
    }
    const float reach = ww_min(2 * nearest + farthest / 3, farthest);
    return nearest < farthest && region_area < ww_square(2 * farthest) ? reach : 0;
}

static void mend_at(const mending *mend, int hint) {
    const ww_segmentation *work = mend->work;
    const ww_basins *basins = &work->basins;
    const ww_hint *point = &work->coast->hints[hint];
    const int level = find_mistake(mend, hint);
    const int own = work->hint_basins[hint];
    const int *region_of = mend->regions.at[level < 0 ? 0 : level];
    const int middle = hint_cell(work->coast, &mend->land, point);
    const float area = level < 0 ? 0 : mend->regions.areas[level][region_of[own]];
    const bool is_whole = level == WW_MERGE_LEVELS - 1;
    const float reach = is_whole ? 0 : reach_cells(&mend->land, point->is_land, middle, area);
    for (size_t cell = 0; cell < ww_grid_cells(&mend->land); cell++) {
        const int basin = basins->of_cell[cell];
        const bool is_own = basin == own || (level >= 0 && region_of[basin] == region_of[own]);
        mend->is_meant[basin] |= is_own;
        if (is_own || (!mend->is_meant[basin] &&
                       cells_between(&mend->land, basins->all[basin].cell, middle) < reach)) {
            mend->land.classes[cell] = work->is_land[basin] = point->is_land;
        }
    }
}

// The sides are swapped if the likeliest sea round a point lies along much of the coast, on its
// landward side, and no point confirms the present one.
static ww_seed find_true_sea(const mending *mend) {
    const ww_segmentation *work = mend->work;
    const ww_seed none = {0, -1, 0};
    int within = -1;
    for (int i = 0; i < work->coast->hint_count && !work->coast->hints[i].is_land; i++) {
        if (ww_is_in_seed(work, work->hint_basins[i])) {
            return none;
        }
        within = within < 0 && is_disobeyed(mend, i) ? work->hint_basins[i] : within;
    }
    const ww_seed other = within < 0 ? none : ww_choose_seed(work, within);
    if (other.basin < 0 || work->seed.basin < 0) {
        return other;
    }
    const int *region_of = work->regions.at[other.level];
    float areas[2] = {0}; // of the present land, outside and inside the other sea
    for (int i = 0; i < work->basins.count; i++) {
        areas[region_of[i] == region_of[other.basin]] +=
            work->is_land[i] ? work->basins.all[i].area : 0;
    }
    float lengths[2] = {0}; // of the present coast, likewise
    for (int i = 0; i < work->basins.border_count; i++) {
        const ww_border *border = &work->basins.borders[i];
        if (work->is_land[border->sides[0]] != work->is_land[border->sides[1]]) {
            const int landward = border->sides[work->is_land[border->sides[1]]];
            lengths[region_of[landward] == region_of[other.basin]] += border->length;
        }
    }
    // A point on a shelf or a symbol belongs to that region only at the last.
    const int before = ww_clamp_int(other.level - 2, 0, WW_MERGE_LEVELS);
    const bool is_typical =
        4 * work->regions.areas[before][work->regions.at[before][within]] > areas[1];
    const bool swaps = is_typical && region_of[work->seed.basin] != region_of[other.basin] &&
                       4 * lengths[1] > lengths[0] && 3 * areas[1] > areas[0];

    return swaps ? other : none;
}

// The calmest open place that has the colour of the option `sea-colour`; or -1.
static int find_named_sea(const ww_segmentation *work) {
    const int rgb = work->coast->params->sea_colour;
    float colour[WW_COLOUR_AXES];
    ww_opponent_colour((float)(rgb >> 16 & UINT8_MAX), (float)(rgb >> 8 & UINT8_MAX),
                       (float)(rgb & UINT8_MAX), colour);
    int found = -1;
    float least = INFINITY;
    for (int i = 0; rgb != WW_NOT_GIVEN && i < work->basins.count; i++) {
        const ww_basin *own = &work->basins.all[i];
        const float miss = sqrtf(ww_colour_gap2(colour, own->colour)) + own->clutter;
        if (own->area > 0 && miss < least) {
            least = miss;
            found = i;
        }
    }
    return found;
}

// The pixel farthest from the coast in a region, or in all the sea if there is none.
static int deepest_pixel(const mending *mend, const ww_grid *depth, const int *region_of,
                         int basin) {
    const ww_basins *basins = &mend->work->basins;
    const ww_grid *full = &mend->work->coast->land;
    const size_t cells = ww_grid_cells(depth);
    for (size_t cell = 0; cell < cells; cell++) {
        const bool is_land = mend->land.classes[cell];
        const bool inside =
            region_of ? is_land && region_of[basins->of_cell[cell]] == region_of[basin] : !is_land;
        depth->values[cell] = inside ? basins->inset.values[cell] : 0;
    }
    ww_distance_transform(depth, 1, WW_CHAMFER_3X3);
    size_t deepest = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        deepest = depth->values[cell] > depth->values[deepest] ? cell : deepest;
    }
    const ww_uv at = ww_cell_uv(depth, deepest);
    return depth->values[deepest] > 0
               ? (int)ww_grid_index(full, (int)(at.across * (float)full->width),
                                    (int)(at.down * (float)full->height))
               : -1;
}

static ww_status note_sea(const mending *mend) {
    const ww_segmentation *work = mend->work;
    ww_coast *coast = work->coast;
    const ww_grid depth = ww_grid_like(&coast->arena, &mend->land);
    WW_TRY(ww_report_coast(coast, 0.95));
    const ww_seed rival = coast->hint_count > 0 ? (ww_seed){.basin = -1} : ww_choose_rival(work);
    const int sea = deepest_pixel(mend, &depth, NULL, 0);
    const int other = rival.basin < 0
                          ? -1
                          : deepest_pixel(mend, &depth, work->regions.at[rival.level], rival.basin);
    const ww_file_pixel at = ww_in_file(coast, sea);
    const ww_file_pixel other_at = ww_in_file(coast, other);
    if (sea < 0 && work->basins.clear_share > 0) {
        ww_remark(coast->notes, "only what is transparent is taken for water; name a pixel of any "
                                "other with {sea-at} X,Y");
    } else if (sea < 0 && other >= 0) {
        ww_warn(coast->notes,
                "nothing is taken for sea, but what lies round %d,%d could as well be; if so, give "
                "{sea-at} %d,%d",
                other_at.x, other_at.y, other_at.x, other_at.y);
    } else if (sea < 0) {
        ww_remark(coast->notes,
                  "nothing looks like a sea; if there is one, name a pixel of it with "
                  "{sea-at} X,Y");
    } else if (other >= 0) {
        ww_warn(coast->notes,
                "what lies round %d,%d is taken for the sea, but it could as well be round %d,%d; "
                "if so, give {sea-at} %d,%d",
                at.x, at.y, other_at.x, other_at.y, other_at.x, other_at.y);
    } else if (coast->hint_count == 0 && work->seed.score < WW_DOUBTFUL_SCORE) {
        ww_warn(coast->notes,
                "what lies round %d,%d is taken for the sea, but could as well be land; if so, "
                "give {land-at} %d,%d",
                at.x, at.y, at.x, at.y);
    } else {
        ww_remark(coast->notes,
                  "the sea is taken to be what looks like pixel %d,%d; mend a mistake by naming a "
                  "pixel of it with {sea-at} or {land-at} X,Y",
                  at.x, at.y);
    }
    return ww_report_coast(coast, 1);
}

ww_status ww_read_painted_coast(ww_coast *coast) {
    ww_segmentation work = {.coast = coast};
    const ww_basins *basins = &work.basins;
    WW_TRY(ww_find_basins(coast, &work.basins));
    work.regions = ww_merge_basins(&coast->arena, basins, NULL);
    work.is_land = WW_NEW(&coast->arena, uint8_t, basins->count);
    mending mend = {&work,
                    {.width = basins->edges.width, .height = basins->edges.height},
                    .measures = WW_NEW(&coast->arena, ww_region, basins->count),
                    .is_meant = WW_NEW(&coast->arena, uint8_t, basins->count)};
    mend.land.classes = WW_NEW(&coast->arena, uint8_t, ww_grid_cells(&mend.land));
    WW_TRY(ww_report_coast(coast, 0.4));
    for (int i = 0; i < coast->hint_count; i++) {
        work.hint_basins[i] = basins->of_cell[hint_cell(coast, &mend.land, &coast->hints[i])];
        mend.is_meant[work.hint_basins[i]] = true;
    }
    work.seed = ww_choose_seed(&work, find_named_sea(&work));
    WW_TRY(segment(&mend));
    const ww_seed true_sea = find_true_sea(&mend);
    if (true_sea.basin >= 0) {
        work.seed = true_sea;
        WW_TRY(segment(&mend));
    }
    for (int i = 0; i < coast->hint_count; i++) {
        if (is_disobeyed(&mend, i)) {
            mend_at(&mend, i);
        }
    }
    WW_TRY(ww_draw_shore(&work, &mend.land));
    return note_sea(&mend);
}
