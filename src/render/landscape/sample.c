// Reads a landscape: into a projection, and under a run of pixels.
#include <string.h>

#include "render/landscape/landscape.h"

// Projecting

static double px_per_flat_cell(const ww_frame *frame, int columns, int rows) {
    const ww_bounds *bounds = &frame->bounds;
    const ww_map_projection *projection = &frame->projection;
    const double lat_deg = fmin(fmax(0, bounds->south_deg), bounds->north_deg);
    const double narrowing =
        projection->kind == WW_PROJECTION_EQUIRECTANGULAR ? 1 : cos(lat_deg * WW_RAD_PER_DEG);
    const double across =
        frame->width_px / projection->window.width * narrowing * ww_lon_span_deg(*bounds) / columns;
    const double down =
        frame->height_px / projection->window.height * ww_lat_span_deg(*bounds) / rows;
    return sqrt(across * down) * WW_RAD_PER_DEG;
}

double ww_matching_width(const ww_frame *frame, const ww_terrain *terrain) {
    return terrain->width * px_per_flat_cell(frame, terrain->width, terrain->height);
}

enum {
    MOST_FIELDS = 8
};

typedef struct copier {
    const ww_frame *frame;
    int count;
    const ww_grid *from[MOST_FIELDS];
    ww_grid *to[MOST_FIELDS];
    const ww_grid *heights_m; // one of `from`
} copier;

static void add_field(copier *fields, ww_arena *arena, const ww_grid *model, ww_grid *to,
                      const ww_grid *from) {
    if (from->values) {
        *to = ww_grid_like(arena, model);
        fields->from[fields->count] = from;
        fields->to[fields->count++] = to;
    }
}

// A row of a flat map is a parallel, along which the cells come at an even pace.
static void copy_flat_row(const copier *fields, int row) {
    const ww_grid *from = fields->from[0];
    const ww_grid *to = fields->to[0];
    const ww_map_projection *projection = &fields->frame->projection;
    const ww_bounds *bounds = &from->bounds;
    const ww_parallel_row parallel = ww_unproject_parallel(
        projection, ww_window_point(projection, 0, (row + 0.5) / to->height).y);
    const double cells_per_deg = from->width / ww_lon_span_deg(*bounds);
    const double step =
        projection->window.width / to->width * parallel.lon_deg_per_unit * cells_per_deg;
    const double west_deg =
        projection->centre_lon_deg + projection->window.left * parallel.lon_deg_per_unit;
    const double y = ww_share_south(*bounds, parallel.lat_deg) * from->height;
    for (int column = 0; column < to->width; column += WW_RUN_PX) {
        const int count = ww_clamp_int(to->width - column, 0, WW_RUN_PX);
        const double x = (west_deg - bounds->west_deg) * cells_per_deg + (column + 0.5) * step;
        ww_run_taps taps;
        ww_find_row_taps(&taps, from, (ww_point){x, y}, step, count);
        for (int field = 0; field < fields->count; field++) {
            float values[WW_RUN_PX];
            (fields->from[field] == fields->heights_m ? ww_sample_run_limited : ww_sample_run)(
                fields->from[field], &taps, values);
            memcpy(ww_grid_row(fields->to[field], row) + column, values,
                   (size_t)count * sizeof *values);
        }
    }
}

static void copy_cell(const copier *fields, ww_lat_lon place, int column, int row) {
    const ww_taps taps = ww_taps_at(fields->from[0], ww_grid_point(fields->from[0], place));
    float values[MOST_FIELDS];
    ww_sample_cubics(fields->from, fields->count, &taps, values);
    for (int field = 0; field < fields->count; field++) {
        const bool sunk = fields->from[field] == fields->heights_m && values[field] < 0;
        ww_grid_row(fields->to[field], row)[column] =
            sunk ? ww_limit_undershoot(fields->heights_m, &taps, values[field]) : values[field];
    }
}

// Cells are filled only as far outside the limb as a blur can reach.
static void copy_globe_row(const copier *fields, int row) {
    const ww_grid *to = fields->to[0];
    const ww_map_projection *projection = &fields->frame->projection;
    const double step = projection->window.width / to->width;
    const ww_point first = ww_window_point(projection, 0.5 / to->width, (row + 0.5) / to->height);
    const double radius = 1.02 + 12 * step;
    const double reach = sqrt(fmax(radius * radius - first.y * first.y, 0));
    const int start = (int)fmin(fmax((-reach - first.x) / step, 0), to->width);
    const int end = (int)fmin(fmax(ceil((reach - first.x) / step), 0), to->width);
    for (int column = start; column < end; column += WW_RUN_PX) {
        const int count = ww_clamp_int(end - column, 0, WW_RUN_PX);
        ww_lat_lon places[WW_RUN_PX];
        ww_unproject_row(projection, fields->frame->bounds,
                         (ww_point){first.x + column * step, first.y}, step, count, places);
        for (int i = 0; i < count; i++) {
            copy_cell(fields, places[i], column + i, row);
        }
    }
}

static void copy_fields(const copier *fields, const ww_arena *arena) {
    if (arena->failed || fields->count == 0) {
        return;
    }
    const bool globe = fields->frame->projection.kind == WW_PROJECTION_ORTHOGRAPHIC;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < fields->to[0]->height; row++) {
        (globe ? copy_globe_row : copy_flat_row)(fields, row);
    }
}

// Without values.
static ww_grid window_grid(const ww_frame *frame, double cell_px) {
    return (ww_grid){.width = (int)ceil(frame->width_px / cell_px),
                     .height = (int)ceil(frame->height_px / cell_px)};
}

// Slopes near the limb are foreshortened, and are no steeper for that.
static void light_globe(const ww_map_projection *projection, ww_grid *light,
                        const ww_grid *surface_m, ww_lighting lighting, ww_grid scratch[2]) {
    ww_light_slopes(light, surface_m, &lighting, scratch);
#pragma omp parallel for
    for (int row = 0; row < light->height; row++) {
        float *line = ww_grid_row(light, row);
        const ww_point first =
            ww_window_point(projection, 0.5 / light->width, (row + 0.5) / light->height);
        const float step = (float)(projection->window.width / light->width);
        for (int column = 0; column < light->width; column++) {
            const float x = (float)first.x + (float)column * step;
            line[column] *= sqrtf(ww_max(1 - x * x - ww_square((float)first.y), 0));
        }
    }
}

static ww_lighting magnified(ww_lighting lighting, float cells_per_flat_cell) {
    lighting.cells_per_pt *= cells_per_flat_cell;
    lighting.gain *= cells_per_flat_cell;
    return lighting;
}

// On a globe north may lie any way, so the sun is put back at the picture's top left.
static bool relight(ww_landscape *landscape, ww_arena *arena, const ww_landscape *flat,
                    float cells_per_flat_cell) {
    ww_arena temporary = {0};
    ww_grid scratch[2] = {ww_grid_like(&temporary, &landscape->shore),
                          ww_grid_like(&temporary, &landscape->shore)};
    if (flat->land_light.values) {
        landscape->land_light = ww_grid_like(arena, &landscape->shore);
    }
    if (flat->has_floor) {
        landscape->floor_light = ww_grid_like(arena, &landscape->shore);
    }
    arena->failed = arena->failed || temporary.failed;
    if (!arena->failed) {
        if (flat->land_light.values) {
            light_globe(&landscape->frame.projection, &landscape->land_light, &landscape->height_m,
                        magnified(flat->land_lighting, cells_per_flat_cell), scratch);
        }
        if (flat->has_floor) {
            light_globe(&landscape->frame.projection, &landscape->floor_light, &landscape->depth_m,
                        magnified(flat->floor_lighting, cells_per_flat_cell), scratch);
        }
        // Towards the limb and the poles many cells fall on one, and would leave the coast jagged.
        if (cells_per_flat_cell < 2) {
            ww_round_shore(&landscape->shore, 0.4F, scratch);
        }
    }
    ww_arena_free(&temporary);
    return !arena->failed;
}

static void mark_map(ww_landscape *landscape, ww_arena *arena, const ww_frame *frame) {
    const int stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, frame->width_px + WW_RUN_PX);
    uint8_t *marks = WW_NEW(arena, uint8_t, (size_t)stride * (size_t)frame->height_px);
    if (!marks) {
        return;
    }
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        marks, CAIRO_FORMAT_A8, frame->width_px, frame->height_px, stride);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, frame->px_per_pt, frame->px_per_pt);
    ww_trace_map_area(cr, frame);
    cairo_fill(cr);
    arena->failed = arena->failed || cairo_status(cr) != CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    landscape->on_map = marks;
    landscape->on_map_stride = (size_t)stride;
}

bool ww_landscape_project(ww_landscape *landscape, ww_arena *arena, const ww_landscape *flat,
                          const ww_frame *frame) {
    const double most_cells_per_flat_cell = 3; // enough to keep the shape of every curve
    const bool globe = frame->projection.kind == WW_PROJECTION_ORTHOGRAPHIC;
    const double flat_cell_px = px_per_flat_cell(frame, flat->shore.width, flat->shore.height);
    const double cell_px = fmax(flat_cell_px / most_cells_per_flat_cell, 1);
    *landscape = (ww_landscape){*frame, .has_floor = flat->has_floor};
    const ww_grid model = window_grid(frame, cell_px);
    landscape->px_per_cell = (float)frame->width_px / (float)model.width;
    const float cells_per_flat_cell = (float)flat_cell_px / landscape->px_per_cell;
    landscape->least_shore_slope = flat->least_shore_slope / ww_max(cells_per_flat_cell, 1);
    copier fields = {frame, .heights_m = &flat->height_m};
    add_field(&fields, arena, &model, &landscape->shore, &flat->shore);
    add_field(&fields, arena, &model, &landscape->lakes, &flat->lakes);
    add_field(&fields, arena, &model, &landscape->height_m, &flat->height_m);
    add_field(&fields, arena, &model, &landscape->depth_m, &flat->depth_m);
    add_field(&fields, arena, &model, &landscape->land_nearby, &flat->land_nearby);
    if (!globe) {
        add_field(&fields, arena, &model, &landscape->land_light, &flat->land_light);
        add_field(&fields, arena, &model, &landscape->floor_light, &flat->floor_light);
    }
    if (!ww_frame_is_full(frame)) {
        mark_map(landscape, arena, frame);
    }
    copy_fields(&fields, arena);
    if (!flat->has_floor) {
        const ww_grid coarse = window_grid(frame, fmax(2 * cell_px, frame->px_per_pt));
        fields = (copier){.frame = frame};
        add_field(&fields, arena, &coarse, &landscape->guessed_depth_m, &flat->guessed_depth_m);
        copy_fields(&fields, arena);
    }
    if (arena->failed) {
        return false;
    }
    return !globe || relight(landscape, arena, flat, cells_per_flat_cell);
}

// Runs of pixels

static const float FAR_PX = 1000;

WW_INLINE void find_shore(const ww_landscape *landscape, const ww_grid *sides,
                          const ww_run_taps *taps, float inland_px[WW_RUN_PX]) {
    const float far_shore = 0.95F;
    const float least_slope = landscape->least_shore_slope;
    float shore[WW_RUN_PX];
    float slope[WW_RUN_PX] = {0};
    ww_sample_run(sides, taps, shore);
    const ww_span range = ww_run_range(shore);
    if (range.low <= far_shore && range.high >= -far_shore) {
        ww_sample_run_slope(sides, taps, slope);
    }
    WW_EACH_PIXEL(i) {
        const float near_px = landscape->px_per_cell * shore[i] / ww_max(slope[i], least_slope);
        inland_px[i] = fabsf(shore[i]) > far_shore ? copysignf(FAR_PX, shore[i]) : near_px;
    }
}

WW_INLINE void share_out(const ww_run *run, const uint8_t *on_map, ww_run_ground *ground) {
    WW_EACH_PIXEL(i) {
        ground->land.share[i] = ww_clamp(0.5F + ground->inland_px[i], 0, 1);
        ground->sea.share[i] = 1 - ground->land.share[i];
    }
    for (int i = 0; on_map && i < WW_RUN_PX; i++) {
        ground->land.share[i] = on_map[i] ? ground->land.share[i] : 0;
        ground->sea.share[i] = on_map[i] ? ground->sea.share[i] : 0;
    }
    ground->land.run = ground->sea.run = *run;
    ground->land.land = true;
    ground->sea.land = false;
    ground->land.any = ww_run_range(ground->land.share).high > 0;
    ground->sea.any = ww_run_range(ground->sea.share).high > 0;
}

WW_VECTORISED static void read_land(const ww_landscape *landscape, const ww_run *run,
                                    ww_run_taps *taps, ww_run_ground *ground) {
    const size_t first_mark = (size_t)run->row * landscape->on_map_stride + (size_t)run->column;
    ww_find_run_taps(taps, &landscape->shore, run);
    find_shore(landscape, &landscape->shore, taps, ground->inland_px);
    share_out(run, landscape->on_map ? landscape->on_map + first_mark : NULL, ground);
    if (ground->land.any) {
        ww_sample_run_limited(&landscape->height_m, taps, ground->land.elevation_m);
    }
}

WW_VECTORISED void ww_landscape_lakes(const ww_landscape *landscape, const ww_run *run,
                                      float shares[WW_RUN_PX]) {
    ww_run_taps taps;
    ww_find_run_taps(&taps, &landscape->lakes, run);
    find_shore(landscape, &landscape->lakes, &taps, shares);
    WW_EACH_PIXEL(i) {
        shares[i] = ww_clamp(0.5F + shares[i], 0, 1);
    }
}

// Keeps gentle hills visible without turning the steepest faces black.
WW_INLINE float soften(float slope) {
    return slope / (1.5F + fabsf(slope));
}

static void make_level(ww_pixel_span *span) {
    memset(span->light, 0, sizeof span->light);
}

WW_INLINE void read_sea(const ww_landscape *landscape, const ww_run_taps *taps,
                        ww_pixel_span *sea) {
    ww_sample_run(&landscape->land_nearby, taps, sea->land_nearby);
    if (!landscape->has_floor) {
        memset(sea->elevation_m, 0, sizeof sea->elevation_m);
        make_level(sea);
        return;
    }
    ww_sample_run(&landscape->depth_m, taps, sea->elevation_m);
    ww_sample_run(&landscape->floor_light, taps, sea->light);
    WW_EACH_PIXEL(i) {
        sea->elevation_m[i] = ww_min(-sea->elevation_m[i], 0);
        sea->light[i] = -soften(sea->light[i]);
    }
}

void ww_landscape_land(const ww_landscape *landscape, const ww_run *run, ww_run_ground *ground) {
    ww_run_taps taps;
    read_land(landscape, run, &taps, ground);
}

WW_VECTORISED void ww_landscape_run(const ww_landscape *landscape, const ww_run *run,
                                    ww_run_ground *ground) {
    ww_run_taps taps;
    read_land(landscape, run, &taps, ground);
    if (ground->land.any) {
        ww_sample_run(&landscape->land_light, &taps, ground->land.light);
        WW_EACH_PIXEL(i) {
            ground->land.light[i] = soften(ground->land.light[i]);
        }
    }
    if (ground->sea.any) {
        read_sea(landscape, &taps, &ground->sea);
    }
}

WW_INLINE void set_ground(ww_run_ground *ground, int i, float elevation_m, bool land) {
    ground->land.elevation_m[i] = ground->sea.elevation_m[i] = elevation_m;
    ground->inland_px[i] = land ? FAR_PX : -FAR_PX;
}

// At the terrain's own size its pixels are read as they are, so that an overlay fits exactly.
WW_VECTORISED void ww_terrain_run(const ww_terrain *terrain, const ww_frame *frame,
                                  const ww_run *run, ww_run_ground *ground) {
    if (!frame->projection.in_use && terrain->width == frame->width_px &&
        terrain->height == frame->height_px) {
        const size_t start = (size_t)run->row * (size_t)terrain->width;
        for (int i = 0; i < WW_RUN_PX; i++) {
            const size_t pixel = start + (size_t)ww_run_column(run, i);
            set_ground(ground, i, terrain->elevation_m[pixel], terrain->land[pixel]);
        }
    } else {
        const ww_run_places places = ww_frame_run_places(frame, run);
        for (int i = 0; i < WW_RUN_PX; i++) {
            const ww_ground here =
                ww_terrain_at(terrain, places.of[i].lat_deg, places.of[i].lon_deg);
            set_ground(ground, i, here.elevation_m, here.land);
        }
    }
    share_out(run, NULL, ground);
    make_level(&ground->land);
    make_level(&ground->sea);
    memset(ground->sea.land_nearby, 0, sizeof ground->sea.land_nearby);
}

ww_ground ww_landscape_ground(const ww_landscape *landscape, ww_lat_lon place) {
    const ww_taps taps = ww_frame_taps(&landscape->frame, &landscape->shore, place);
    if (ww_sample_cubic(&landscape->shore, &taps) <= 0) {
        return (ww_ground){0};
    }
    const ww_grid *heights_m = &landscape->height_m;
    return (ww_ground){ww_limit_undershoot(heights_m, &taps, ww_sample_cubic(heights_m, &taps)),
                       true};
}
