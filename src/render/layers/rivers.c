// Inland water. A river is a ribbon that widens with its discharge, and a lake is a contour.
#include "render/layers/layers.h"

static const double ESTUARY_GAIN = 2.2; // in widths of its river

static double river_width_pt(const ww_rivers *rivers, double discharge_m3_per_s) {
    const double usual_pt = 0.75;
    return usual_pt * ww_river_breadth((float)discharge_m3_per_s, rivers->usual_m3_per_s);
}

// Keeps the stream in hand, which is just past the end of the list, if it is long enough to draw.
static void end_stream(ww_streams *streams, ww_river_end end) {
    ww_stream *stream = &streams->list[streams->count];
    stream->end = end;
    const ww_stream next = {stream->points + stream->count, stream->widths_pt + stream->count,
                            .start = WW_AT_EDGE};
    streams->count += stream->count >= 2;
    streams->list[streams->count] = next;
}

// An estuary is a funnel, which widens ever faster toward the sea.
static void flare_mouth(const ww_stream *stream) {
    const double widths_long = 11;
    const double length_pt = widths_long * stream->widths_pt[stream->count - 1];
    double along_pt = 0;
    for (int i = stream->count - 1; i > 0 && along_pt < length_pt; i--) {
        stream->widths_pt[i] *= 1 + ESTUARY_GAIN * pow(1 - along_pt / length_pt, 2);
        along_pt += ww_point_distance(stream->points[i - 1], stream->points[i]);
    }
}

// A river keeps its width across a desert.
static void project_course(ww_streams *streams, const ww_rivers *rivers, const ww_course *course,
                           const ww_frame *frame, ww_stream_style style) {
    double width_pt = river_width_pt(rivers, course->points[0].discharge_m3_per_s);
    float most_m3_per_s = 0;
    streams->list[streams->count].start = course->start;
    for (int i = 0; i < course->count; i++) {
        const ww_river_point *point = &course->points[i];
        most_m3_per_s = ww_max(most_m3_per_s, point->discharge_m3_per_s);
        if (!ww_frame_joins(frame, point[i > 0 ? -1 : 0].place, point->place)) {
            end_stream(streams, WW_AT_EDGE);
            if (!ww_frame_shows(frame, point->place)) {
                continue;
            }
        }
        width_pt +=
            style.widening * fmax(river_width_pt(rivers, point->discharge_m3_per_s) - width_pt, 0);
        const ww_point at = ww_frame_point_pt(frame, point->place);
        ww_stream *stream = &streams->list[streams->count];
        stream->most_m3_per_s = most_m3_per_s;
        stream->is_users = course->is_users;
        if (stream->count == 0 || i + 1 == course->count ||
            ww_point_distance(stream->points[stream->count - 1], at) * frame->px_per_pt >=
                style.least_step_px) {
            stream->points[stream->count] = at;
            stream->widths_pt[stream->count++] = style.weight * width_pt;
        }
    }
    if (course->has_estuary && streams->list[streams->count].count >= 2) {
        streams->list[streams->count].has_estuary = true;
        flare_mouth(&streams->list[streams->count]);
    }
    end_stream(streams, course->end);
}

ww_streams ww_project_rivers(ww_arena *arena, const ww_rivers *rivers, const ww_frame *frame,
                             ww_stream_style style) {
    size_t points = 1;
    for (int index = 0; index < rivers->course_count; index++) {
        points += (size_t)rivers->courses[index].count;
    }
    ww_streams streams = {.list = WW_NEW(arena, ww_stream, points / 2 + 1)};
    const ww_stream first = {.points = WW_NEW(arena, ww_point, points),
                             .widths_pt = WW_NEW(arena, double, points)};
    if (arena->failed) {
        return streams;
    }
    streams.list[0] = first;
    for (int index = 0; index < rivers->course_count; index++) {
        project_course(&streams, rivers, &rivers->courses[index], frame, style);
    }
    return streams;
}

void ww_taper_stream(const ww_stream *stream, ww_taper taper, bool at_end) {
    double along_pt = 0;
    for (int step = 0; step < stream->count; step++) {
        const int i = at_end ? stream->count - 1 - step : step;
        along_pt +=
            step > 0 ? ww_point_distance(stream->points[at_end ? i + 1 : i - 1], stream->points[i])
                     : 0;
        if (along_pt >= taper.length_pt) {
            return;
        }
        stream->widths_pt[i] *=
            taper.tip + (1 - taper.tip) * pow(along_pt / taper.length_pt, taper.power);
    }
}

typedef struct channel {
    const double *widths_pt;
    double gain, inset_pt;
} channel;

static double channel_width_pt(const void *context, int index, ww_point normal) {
    (void)normal;
    const channel *water = context;
    return ww_clamp_double(water->gain * water->widths_pt[index] - 2 * water->inset_pt, 0,
                           INFINITY);
}

void ww_fill_stream(cairo_t *cr, const ww_stream *stream, double gain, double inset_pt,
                    ww_span band_pt) {
    const double reach_pt = 20; // more than half of the broadest
    ww_line_part part = {0};
    while (gain * stream->widths_pt[stream->count - 1] > 2 * inset_pt &&
           ww_next_part_in_band(stream->points, stream->count, band_pt, reach_pt, &part)) {
        ww_trace_ribbon(cr, stream->points + part.first, part.count, channel_width_pt,
                        &(channel){stream->widths_pt + part.first, gain, inset_pt});
        cairo_fill(cr);
    }
}

static bool is_drawn_as_land(const ww_panel *panel, ww_point at) {
    return !ww_frame_has_place(&panel->frame, at) ||
           ww_landscape_ground(panel->landscape, ww_frame_place(&panel->frame, at)).land;
}

// A map rounds the coast off, by up to a cell of its landscape, and the mouth moves with it.
static void meet_drawn_coast(const ww_panel *panel, ww_stream *stream) {
    const int halvings = 6;
    const double reach_pt = 1.5 * panel->landscape->px_per_cell / panel->frame.px_per_pt;
    const ww_point mouth = stream->points[stream->count - 1];
    while (stream->count > 2 && !is_drawn_as_land(panel, stream->points[stream->count - 2]) &&
           ww_point_distance(stream->points[stream->count - 2], mouth) < 2 * reach_pt) {
        stream->count--;
    }
    ww_point land = stream->points[stream->count - 2];
    ww_point sea = stream->points[stream->count - 1];
    const double share = reach_pt / fmax(ww_point_distance(land, sea), 1e-6);
    const ww_point farthest = ww_point_between(land, sea, 1 + share);
    for (int step = 0; step < halvings && is_drawn_as_land(panel, sea); step++) {
        sea = ww_point_between(sea, farthest, 1.0 / (halvings - step));
    }
    if (!is_drawn_as_land(panel, land) || is_drawn_as_land(panel, sea)) {
        return;
    }
    for (int i = 0; i < halvings; i++) {
        const ww_point middle = ww_point_between(land, sea, 0.5);
        *(is_drawn_as_land(panel, middle) ? &land : &sea) = middle;
    }
    stream->points[stream->count - 1] = sea;
}

// The rivers are chosen to suit a whole sheet. A smaller picture leaves out the least, and a far
// smaller one draws the rest finer.
typedef struct thinning {
    double fineness; // a factor on widths
    float least_m3_per_s;
} thinning;

enum {
    FLOW_CLASSES = 256,
    CLASSES_PER_DOUBLING = 12
};

static double course_ink_pt2(const ww_rivers *rivers, const ww_course *course, ww_point pt_per_deg,
                             float *most_m3_per_s) {
    double ink_pt2 = 0;
    for (int i = 1; i < course->count; i++) {
        const ww_lat_lon from = course->points[i - 1].place;
        const ww_lat_lon to = course->points[i].place;
        *most_m3_per_s = ww_max(*most_m3_per_s, course->points[i].discharge_m3_per_s);
        ink_pt2 += river_width_pt(rivers, *most_m3_per_s) *
                   hypot(pt_per_deg.x * remainder(to.lon_deg - from.lon_deg, 360),
                         pt_per_deg.y * (to.lat_deg - from.lat_deg));
    }
    return ink_pt2;
}

static thinning thinning_for(const ww_panel *panel) {
    const double roomy_side_pt = 1450;
    const double cramped_side_pt = 1100;
    const double usual_ink = 0.04; // of the land
    const ww_model *model = panel->scene->model;
    const ww_rivers *rivers = &model->rivers;
    const ww_frame *frame = &panel->frame;
    const ww_bounds view = model->terrains.view.bounds;
    const double down = WW_RAD_PER_DEG / ww_frame_km_per_pt(frame, ww_frame_middle(frame), 1);
    const ww_point pt_per_deg = frame->projection.in_use
                                    ? (ww_point){down * ww_cos_deg(ww_middle_lat_deg(view)), down}
                                    : (ww_point){frame->width_pt / ww_lon_span_deg(frame->bounds),
                                                 frame->height_pt / ww_lat_span_deg(frame->bounds)};
    const double view_pt2 =
        pt_per_deg.x * ww_lon_span_deg(view) * pt_per_deg.y * ww_lat_span_deg(view);
    if (!(sqrt(view_pt2) < roomy_side_pt)) {
        return (thinning){1, 0};
    }
    thinning thin = {ww_clamp_double(sqrt(sqrt(view_pt2) / cramped_side_pt), 0.35, 1), 0};
    const float faintest_m3_per_s = rivers->usual_m3_per_s / 8;
    double ink_pt2[FLOW_CLASSES] = {0};
    for (int index = 0; index < rivers->course_count; index++) {
        float most_m3_per_s = faintest_m3_per_s;
        const double own_pt2 =
            course_ink_pt2(rivers, &rivers->courses[index], pt_per_deg, &most_m3_per_s);
        const float doublings = log2f(most_m3_per_s / faintest_m3_per_s);
        ink_pt2[ww_clamp_int((int)(CLASSES_PER_DOUBLING * doublings), 0, FLOW_CLASSES - 1)] +=
            thin.fineness * own_pt2;
    }
    const double room_pt2 =
        usual_ink * pow(model->climate.rivers, 0.75) * rivers->land_share * view_pt2;
    double used_pt2 = 0;
    for (int class = FLOW_CLASSES - 1; class >= 0; class --) {
        if (used_pt2 > 0 && used_pt2 + ink_pt2[class] > room_pt2) {
            thin.least_m3_per_s =
                faintest_m3_per_s * exp2f((float)(class + 1) / CLASSES_PER_DOUBLING);
            break;
        }
        used_pt2 += ink_pt2[class];
    }
    return thin;
}

static ww_streams lay_streams(ww_panel *panel, double weight) {
    const thinning thin = thinning_for(panel);
    const ww_stream_style style = {weight * thin.fineness, .widening = 0.4, .least_step_px = 1.5};
    const ww_taper taper = {.length_pt = 14, .tip = 0.15, .power = 0.5};
    ww_streams streams =
        ww_project_rivers(&panel->arena, &panel->scene->model->rivers, &panel->frame, style);
    int kept = 0;
    for (int index = 0; index < streams.count; index++) {
        if (streams.list[index].is_users ||
            streams.list[index].most_m3_per_s >= thin.least_m3_per_s) {
            streams.list[kept++] = streams.list[index];
        }
    }
    streams.count = kept;
    for (int index = 0; index < streams.count; index++) {
        ww_stream *stream = &streams.list[index];
        if (stream->end == WW_AT_SEA && panel->landscape) {
            meet_drawn_coast(panel, stream);
        }
        if (stream->start == WW_AT_SPRING) {
            ww_taper_stream(stream, taper, false);
        }
        if (stream->end == WW_AT_DRY) {
            ww_taper_stream(stream, taper, true);
        }
    }
    return streams;
}

static void fill_streams(cairo_t *cr, const ww_streams *streams, double gain, ww_span band_pt) {
    cairo_new_path(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    for (int index = 0; index < streams->count; index++) {
        ww_fill_stream(cr, &streams->list[index], gain, 0, band_pt);
    }
}

bool ww_fill_rivers(cairo_t *cr, ww_panel *panel, double weight) {
    const ww_streams streams = lay_streams(panel, weight);
    fill_streams(cr, &streams, 1, WW_WHOLE_BAND);
    return streams.count > 0;
}

typedef struct shores {
    cairo_t *cr;
    bool any;
} shores;

static void add_shore(void *context, const ww_point *points_pt, int count) {
    shores *path = context;
    ww_add_polyline(path->cr, points_pt, count);
    cairo_close_path(path->cr);
    path->any = true;
}

// Over the picture, and as fine as it, unless that is far finer than the shores are.
static ww_grid lake_grid(ww_arena *arena, const ww_panel *panel, bool given) {
    const double most_cells = 1 << 22;
    const double cells_per_column = 2;
    const ww_frame *frame = &panel->frame;
    const int columns = given ? panel->scene->model->terrains.view.width
                              : panel->scene->model->rivers.cover.near.width;
    const double share = fmin(fmin(cells_per_column * columns / frame->width_px, 1),
                              sqrt(most_cells / frame->width_px / frame->height_px));
    return ww_grid_new(arena, (int)ceil(share * frame->width_px),
                       (int)ceil(share * frame->height_px), frame->bounds);
}

static void find_lake_row(const ww_panel *panel, const ww_grid *shares, bool given, int row) {
    const ww_terrain *view = &panel->scene->model->terrains.view;
    const ww_cover *cover = &panel->scene->model->rivers.cover;
    const ww_frame *frame = &panel->frame;
    for (int column = 0; column < shares->width; column += WW_RUN_PX) {
        const ww_run run = {column, row, shares->width, shares->height};
        const ww_run_places places = ww_frame_run_places(frame, &run);
        for (int i = 0; i < ww_run_length(&run); i++) {
            const ww_lat_lon at = places.of[i];
            const float share = given && ww_terrain_is_lake(view, at.lat_deg, at.lon_deg)
                                    ? 1
                                    : ww_cover_share(cover, WW_COVER_LAKE, at.lat_deg, at.lon_deg);
            const ww_point point = {(column + i + 0.5) / shares->width * frame->width_pt,
                                    (row + 0.5) / shares->height * frame->height_pt};
            if (share > 0 && ww_frame_has_place(frame, point)) {
                ww_grid_row(shares, row)[column + i] = share;
            }
        }
    }
}

bool ww_trace_lakes(cairo_t *cr, ww_panel *panel, bool with_given) {
    const ww_terrain *view = &panel->scene->model->terrains.view;
    const ww_cover *cover = &panel->scene->model->rivers.cover;
    const bool given = with_given && view->lake;
    if (!given && !cover->has_lakes) {
        return false;
    }
    const ww_grid shares = lake_grid(&panel->arena, panel, given);
    ww_contours contours;
    if (!ww_contours_begin(&contours, &panel->arena, &shares, ww_frame_size_pt(&panel->frame))) {
        return false;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < shares.height; row++) {
        find_lake_row(panel, &shares, given, row);
    }
    shores path = {cr, false};
    ww_trace_contours(&contours, 0.5F, add_shore, &path);
    return path.any;
}

// In the atlas's colours, and the layer `rivers`

enum {
    RIVER_INK = 0x3473b0,
    LOWLAND = 0xeeebdc,
    KEYS_PER_WIDTH = 100, // a key's number is its river's width, in these parts of a point
};

static void draw_river_key(cairo_t *cr, ww_box box, int width, ww_colour colour) {
    const double middle = box.top + box.height / 2;
    const double swing = 0.6 * box.height;
    cairo_move_to(cr, box.left + 2, middle);
    cairo_rel_curve_to(cr, box.width / 3, -swing, box.width / 2, swing, box.width - 4, 0);
    ww_set_colour(cr, colour);
    cairo_set_line_width(cr, (double)width / KEYS_PER_WIDTH);
    cairo_stroke(cr);
}

static bool draw_lakes(ww_panel *panel) {
    const double shore_pt = 0.55;
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_new_path(cr);
    const bool any = ww_trace_lakes(cr, panel, ww_is_overlay(panel));
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    ww_set_colour(cr, ww_panel_biome_colour(panel, WW_BIOME_LAKE));
    cairo_fill_preserve(cr);
    ww_set_rgb(cr, RIVER_INK, 1);
    cairo_set_line_width(cr, shore_pt);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
    cairo_restore(cr);
    return any || panel->scene->model->terrains.view.lake;
}

// The sea reaches up an estuary, between banks in the river's ink.
static void flood_estuary(cairo_t *cr, const ww_stream *stream) {
    const double mouth_pt = stream->widths_pt[stream->count - 1];
    const double bank_pt = 0.6;
    const double river_pt = mouth_pt / (1 + ESTUARY_GAIN);
    for (int i = 0; i < stream->count; i++) {
        const double flare_pt = fmax(stream->widths_pt[i] - river_pt, 0);
        stream->widths_pt[i] = fmin(stream->widths_pt[i], 2 * flare_pt);
    }
    // A little beyond the mouth, to break the coast's line.
    ww_point *mouth = &stream->points[stream->count - 1];
    *mouth = ww_point_between(mouth[-1], *mouth,
                              1 + 1.5 / fmax(ww_point_distance(mouth[-1], *mouth), 1e-6));
    ww_fill_stream(cr, stream, 1, bank_pt, WW_WHOLE_BAND);
}

typedef struct inking {
    ww_streams streams;
    ww_colour banks;
} inking;

static void ink_streams(cairo_t *cr, ww_span band_pt, const void *context) {
    const double bank_gain = 2.1;
    const inking *job = context;
    if (job->banks.alpha > 0) {
        ww_set_colour(cr, job->banks);
        fill_streams(cr, &job->streams, bank_gain, band_pt);
    }
    ww_set_rgb(cr, RIVER_INK, 1);
    fill_streams(cr, &job->streams, 1, band_pt);
}

static bool draw_rivers(ww_panel *panel, double weight, ww_colour banks) {
    const ww_streams streams = lay_streams(panel, weight);
    ww_draw_in_bands(panel->cr, ink_streams, &(inking){streams, banks});
    const ww_chosen_colour own = panel->scene->model->colours.biomes[WW_BIOME_SEA];
    ww_set_colour(panel->cr, own.chosen ? ww_rgb(own.rgb) : ww_scale_colour(&ww_depth_scale_m, 0));
    for (int index = 0; index < streams.count && !ww_is_overlay(panel); index++) {
        if (streams.list[index].has_estuary) {
            flood_estuary(panel->cr, &streams.list[index]);
        }
    }
    return streams.count > 0;
}

static void add_swatch(ww_legend *legend, const ww_panel *panel, ww_biome biome) {
    ww_legend_add_key(legend, WW_SWATCH, ww_panel_biome_colour(panel, biome), NULL,
                      ww_biome_name(biome));
}

void ww_add_waters(ww_panel *panel, ww_legend *legend, bool with_lake_key, ww_colour banks) {
    const double key_pt = 1.5;
    const bool has_rivers = draw_rivers(panel, 1, banks);
    if (draw_lakes(panel) && with_lake_key) {
        add_swatch(legend, panel, WW_BIOME_LAKE);
    }
    if (has_rivers) {
        ww_legend_add_drawn(legend, draw_river_key, (int)(key_pt * KEYS_PER_WIDTH),
                            ww_rgb(RIVER_INK), "river");
    }
}

// The value is 1 on a salt flat and -1 on a wetland, so that its range tells of both.
static void ground_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                        ww_tints *tints) {
    if (!span->land) {
        ww_tint_water(panel, span, tints);
        return;
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_list_places(&panel->frame, span, &places, pixels);
    for (int i = 0; i < places.count; i++) {
        const ww_biome biome = ww_covered_biome(context, ww_lat_deg_along(&places, i),
                                                places.lon_deg[i], WW_BIOME_SEA);
        ww_set_tint(tints, pixels[i],
                    biome == WW_BIOME_SEA ? ww_rgb(LOWLAND) : ww_panel_biome_colour(panel, biome));
        tints->value[pixels[i]] =
            (float)((biome == WW_BIOME_SALT_FLAT) - (biome == WW_BIOME_WETLAND));
    }
}

// A key for each of the three highest powers of ten that the rivers reach.
static void add_discharge_keys(ww_legend *legend, const ww_panel *panel, double weight) {
    const ww_rivers *rivers = &panel->scene->model->rivers;
    const ww_unit unit = ww_panel_unit(panel, WW_DISCHARGE);
    double most = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        most = fmax(most, ww_in_unit(unit, course->points[course->count - 1].discharge_m3_per_s));
    }
    const double least = ww_in_unit(unit, rivers->usual_m3_per_s) / 10;
    const int highest = (int)floor(log10(fmax(most, least)));
    for (int power = highest - 2; power <= highest; power++) {
        const double discharge = pow(10, power);
        const double width_pt = weight * river_width_pt(rivers, ww_from_unit(unit, discharge));
        if (discharge >= least || power == highest) {
            ww_legend_add_drawn(legend, draw_river_key, (int)(width_pt * KEYS_PER_WIDTH),
                                ww_rgb(RIVER_INK),
                                ww_unit_words(discharge, power < 0 ? -power : 0, unit).text);
        }
    }
    legend->note = ww_words_of("A river’s width shows its mean flow over the year.");
}

void ww_draw_rivers(ww_panel *panel, ww_legend *legend) {
    const double weight = 1.25;
    ww_span covers = {0};
    if (!ww_is_overlay(panel)) {
        covers = ww_paint(panel, &(ww_shader){ground_tint, &panel->scene->model->rivers.cover,
                                              .land_shading = 0.8F, .floor_shading = 0.12F,
                                              .coast_opacity = 0.7F, .fills_lakes = true})
                     .land;
    }
    if (draw_rivers(panel, weight, (ww_colour){0})) {
        add_discharge_keys(legend, panel, weight);
    }
    if (draw_lakes(panel)) {
        add_swatch(legend, panel, WW_BIOME_LAKE);
    }
    if (covers.low < 0) {
        add_swatch(legend, panel, WW_BIOME_WETLAND);
    }
    if (covers.high > 0) {
        add_swatch(legend, panel, WW_BIOME_SALT_FLAT);
    }
}
