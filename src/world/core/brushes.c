// The brushes. Distances are chords of the unit sphere, so the date line and the poles are nothing
// special. A pixel keeps the greatest change that any part of the stroke asks of it, so the result
// does not depend on how fast the mouse moved.
#include "base/noise.h"
#include "world/core/world.h"

static const float full_lift_m = 6000;
static const float full_drop_m = 3000;
static const float faintest_share = 0.002F;

typedef struct vector {
    double x, y, z;
} vector;

static vector unit_vector(ww_lat_lon place) {
    const double lat = place.lat_deg * WW_RAD_PER_DEG;
    const double lon = place.lon_deg * WW_RAD_PER_DEG;
    return (vector){cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector plus(vector a, vector b, double times) {
    return (vector){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

static vector halfway(vector a, vector b) {
    const vector sum = plus(a, b, 1);
    return plus((vector){0}, sum, 1 / sqrt(dot(sum, sum)));
}

// A part of a stroke that is short enough to be straight.
typedef struct piece {
    ww_world *world;
    const ww_terrain *map; // without its strokes
    vector *meridians;     // of its columns
    ww_tool tool;
    ww_brushed kind;
    ww_biome biome;
    float strength;
    double radius, pixel_size; // in planet radii
    vector from, along;
    bool continues; // the same brush has been at `from`, and has done all that lies behind that
} piece;

typedef struct spot {
    int column, row;
    vector at;
    float out; // from 0 on the stroke's line to 1 at the brush's rim
} spot;

static float noise_at(uint32_t seed, vector at, double size) {
    return ww_simplex(seed,
                      (float[]){(float)(at.x / size), (float)(at.y / size), (float)(at.z / size)});
}

// Ridged noise from 0 to about 1, in which finer ridges grow on the coarser ones (Musgrave 1994).
static float ridges_at(const piece *part, vector at) {
    const int most_octaves = 5;
    const float fading = 0.55F;
    float sum = 0;
    float total = 0;
    float weight = 1;
    float foothold = 1;
    double size = 1.1 * part->radius;
    for (int octave = 0; octave < most_octaves && (octave == 0 || size > 3 * part->pixel_size);
         octave++) {
        const float ridge = ww_square(1 - fabsf(noise_at((uint32_t)octave + 2, at, size)));
        sum += weight * foothold * ridge;
        total += weight;
        foothold = ww_min(0.4F + ridge, 1);
        weight *= fading;
        size /= 2;
    }
    return sum / total;
}

// As 1 - `out`, but for a foot that wanders in spurs and bays.
static float ragged_depth(const piece *part, const spot *here) {
    const float wander = 0.65F * noise_at(0, here->at, 1.3 * part->radius) +
                         0.25F * noise_at(1, here->at, 0.45 * part->radius) +
                         0.1F * noise_at(1, here->at, 0.16 * part->radius);
    return ww_clamp(1 - here->out * (1.25F + 0.4F * wander), 0, ww_min(6 * (1 - here->out), 1));
}

static float height_before_m(const piece *part, int column, int row) {
    const ww_terrain *map = part->map;
    row = ww_clamp_int(row, 0, map->height - 1);
    column = ww_bounds_wrap(map->bounds) ? ww_wrap_int(column, map->width)
                                         : ww_clamp_int(column, 0, map->width - 1);
    return ww_brushed_height_m(map->elevation_m[(size_t)row * map->width + column],
                               ww_value_before(part->world, column, row));
}

// The sea floor comes up first, so that one stroke makes an island over any depth.
static float lift_m(const piece *part, const spot *here) {
    const float depth = ragged_depth(part, here);
    if (depth == 0) {
        return 0;
    }
    const float sea_depth_m = ww_max(-height_before_m(part, here->column, here->row), 0);
    const float flank = depth * sqrtf(depth) * (1.3F - 0.3F * depth);
    return sea_depth_m * ww_smoothstep(0, 0.3F, depth) +
           part->strength * full_lift_m * flank * (0.35F + ridges_at(part, here->at));
}

// Land only, and toward the sea's surface rather than its floor, so that the coast stays.
static float smoothing_m(const piece *part, const spot *here) {
    const int reach = 2;
    const int step = (int)fmin(fmax(round(part->radius / part->pixel_size / 10), 1), 1000);
    const float own_m = height_before_m(part, here->column, here->row);
    float sum_m = 0;
    for (int down = -reach; own_m > 0 && down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            sum_m += ww_max(
                height_before_m(part, here->column + step * across, here->row + step * down), 0);
        }
    }
    return own_m > 0 ? sum_m / ww_square(2 * (float)reach + 1) - own_m : 0;
}

// Down toward the lower ground round the brush, whose hills leave a trace. The coast stays.
static float flattening_m(const piece *part, const spot *here) {
    const int bearings = 24;
    const float kept_relief = 0.1F;
    const float own_m = height_before_m(part, here->column, here->row);
    const ww_terrain *map = part->map;
    const double column_size = (map->bounds.east_deg - map->bounds.west_deg) / map->width *
                               WW_RAD_PER_DEG * hypot(here->at.x, here->at.y);
    const double columns = fmin(part->radius / column_size, map->width);
    const double rows = fmin(part->radius / part->pixel_size, map->height);
    float roots = 0; // their mean leans to the low ground, where that of the heights would not
    for (int i = 0; own_m > 0 && i < bearings; i++) {
        const double bearing_rad = 2 * WW_PI * i / bearings;
        const double reach = i % 2 ? 1 : 1.5;
        const int column = here->column + (int)lround(reach * columns * sin(bearing_rad));
        const int row = here->row + (int)lround(reach * rows * cos(bearing_rad));
        roots += sqrtf(ww_max(height_before_m(part, column, row), 0));
    }
    return (1 - kept_relief) * ww_min(ww_square(roots / (float)bearings) - ww_max(own_m, 0), 0);
}

// Whatever lay there, so that one stroke is enough.
static float levelling_m(const piece *part, const spot *here) {
    const float sea_floor_m = -400;
    const float plain_m = 60;
    const float swell_m = 200;
    const float share = ww_smoothstep(0, 0.25F, ragged_depth(part, here));
    const float own_m = height_before_m(part, here->column, here->row);
    if (part->tool == WW_TOOL_SEA) {
        return share * ww_min(sea_floor_m - own_m, 0);
    }
    return share * (plain_m + swell_m * ww_square(noise_at(2, here->at, part->radius)) - own_m);
}

static float change_at(const piece *part, const spot *here, float before) {
    const float soft = ww_smoothstep(0, 0.7F, 1 - here->out);
    if (soft < faintest_share) {
        return 0;
    }
    switch (part->tool) {
    case WW_TOOL_RAISE:
        return lift_m(part, here);
    case WW_TOOL_LOWER:
        return -part->strength * full_drop_m * ww_smoothstep(0, 1, ragged_depth(part, here));
    case WW_TOOL_FLATTEN:
        return soft * ww_min(2 * part->strength, 1) * flattening_m(part, here);
    case WW_TOOL_SMOOTH:
        return soft * ww_min(2 * part->strength, 1) * smoothing_m(part, here);
    case WW_TOOL_LOWLAND:
    case WW_TOOL_SEA:
        return levelling_m(part, here);
    case WW_TOOL_BIOME: // the eraser takes all that the same stroke can have painted
        return part->biome == WW_BIOME_SEA || ragged_depth(part, here) > 0
                   ? (float)part->biome - before
                   : 0;
    case WW_TOOL_WARMER:
    case WW_TOOL_WETTER:
        return ww_min(soft * part->strength, 1 - before);
    default:
        return ww_max(-soft * part->strength, -1 - before);
    }
}

// False when out of memory.
static bool touch(const piece *part, spot here) {
    const vector offset = plus(here.at, part->from, -1);
    const double length2 = dot(part->along, part->along);
    const double share = length2 > 0 ? fmin(fmax(dot(offset, part->along) / length2, 0), 1) : 0;
    const vector gap = plus(offset, part->along, -share);
    here.out = (float)(sqrt(dot(gap, gap)) / part->radius);
    if (here.out >= 1 || (part->continues && share == 0)) {
        return true;
    }
    const size_t index = (size_t)here.row * part->map->width + here.column;
    const float *values = part->world->strokes[part->kind].values;
    const float before = ww_value_before(part->world, here.column, here.row);
    const float now = values ? values[index] : 0;
    float wanted = before + change_at(part, &here, before);
    if (part->tool == WW_TOOL_LOWLAND || part->tool == WW_TOOL_SEA) {
        const float ground_m = part->map->elevation_m[index];
        const float before_m = ww_brushed_height_m(ground_m, before);
        if (fabsf(wanted - before) <= fabsf(ww_brushed_height_m(ground_m, now) - before_m)) {
            return true;
        }
        wanted = WW_OUTRIGHT_M + ww_brushed_height_m(ground_m, wanted);
    } else if (fabsf(wanted - before) <= fabsf(now - before)) {
        return true;
    }
    float *pixel = ww_pixel_to_change(part->world, here.column, here.row);
    if (pixel) {
        *pixel = wanted;
    }
    return pixel != NULL;
}

// Visits the pixels of a cap that holds the piece.
static bool sweep(const piece *part, vector middle, double cap) {
    const ww_terrain *map = part->map;
    const double least_dot = 1 - cap * cap / 2;
    for (int row = 0; row < map->height; row++) {
        const vector parallel =
            unit_vector((ww_lat_lon){ww_lat_deg_of_row(map->bounds, map->height, row), 0});
        if (parallel.x * hypot(middle.x, middle.y) + parallel.z * middle.z < least_dot) {
            continue;
        }
        for (int column = 0; column < map->width; column++) {
            const vector meridian = part->meridians[column];
            const vector place = {parallel.x * meridian.x, parallel.x * meridian.y, parallel.z};
            if (dot(place, middle) >= least_dot && !touch(part, (spot){column, row, .at = place})) {
                return false;
            }
        }
    }
    return true;
}

static bool stroke_to(piece part, vector goal) {
    const double opposite = -0.9999; // there is no shortest way to the antipode
    if (dot(part.from, goal) < opposite) {
        part.from = goal;
        part.continues = false;
    }
    // A chord of this length sags under the sphere by a fiftieth of the brush's radius.
    const double longest = 0.4 * sqrt(part.radius);
    for (bool last = false; !last;) {
        vector to = goal;
        for (last = true; 2 - 2 * dot(part.from, to) > longest * longest; last = false) {
            to = halfway(part.from, to);
        }
        part.along = plus(to, part.from, -1);
        if (!sweep(&part, halfway(part.from, to),
                   part.radius + sqrt(dot(part.along, part.along)))) {
            return false;
        }
        part.from = to;
        part.continues = true;
    }
    return true;
}

static ww_brushed plane_of(ww_tool tool) {
    return tool == WW_TOOL_WARMER || tool == WW_TOOL_COLDER  ? WW_BRUSHED_WARMTH
           : tool == WW_TOOL_WETTER || tool == WW_TOOL_DRIER ? WW_BRUSHED_RAIN
           : tool == WW_TOOL_BIOME                           ? WW_BRUSHED_BIOMES
                                                             : WW_BRUSHED_LAND;
}

ww_status ww_world_brush(ww_world *world, const ww_dab *dab, ww_error *error) {
    if (!((unsigned)dab->tool < WW_TOOLS && fabs(dab->place.lat_deg) <= 90 &&
          isfinite(dab->place.lon_deg) && dab->radius_km > 0 &&
          (dab->strength > 0 || dab->tool >= WW_TOOL_LOWLAND))) {
        return ww_fail(error, WW_BAD_OPTION,
                       "a dab needs a tool, a place, and a radius and a strength above 0");
    }
    if ((unsigned)dab->biome >= WW_BIOME_COUNT) {
        return ww_fail(error, WW_BAD_OPTION, "there is no biome %d; give 1 to %d, or 0 to erase",
                       dab->biome, WW_BIOME_COUNT - 1);
    }
    WW_TRY(world->has_terrain ? WW_OK : ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    ww_history *history = &world->history;
    const ww_dab *last = &history->last_dab;
    const bool begins = !history->in_stroke || last->tool != dab->tool || last->biome != dab->biome;
    if (begins) {
        history->is_open = false;
        history->last_dab = *dab;
    }
    history->in_stroke = true;
    history->stroke_kind = plane_of(dab->tool);

    const ww_terrain *map = world->unbrushed.land ? &world->unbrushed : &world->model.terrains.map;
    ww_arena scratch = {0};
    vector *meridians = WW_NEW(&scratch, vector, map->width);
    for (int column = 0; meridians && column < map->width; column++) {
        meridians[column] =
            unit_vector((ww_lat_lon){0, ww_lon_deg_of_column(map->bounds, map->width, column)});
    }
    const double pixel_size =
        (map->bounds.north_deg - map->bounds.south_deg) / map->height * WW_RAD_PER_DEG;
    const double radius = dab->radius_km / world->options.planet.radius_km;
    const piece part = {world,
                        map,
                        meridians,
                        dab->tool,
                        history->stroke_kind,
                        (ww_biome)dab->biome,
                        (float)fmin(dab->strength, 1),
                        fmin(fmax(radius, 1.5 * pixel_size), 1),
                        pixel_size,
                        .from = unit_vector(last->place),
                        .continues = !begins && last->radius_km == dab->radius_km &&
                                     last->strength == dab->strength};
    const bool whole = meridians && stroke_to(part, unit_vector(dab->place));
    ww_arena_free(&scratch);
    history->last_dab = *dab;
    return whole ? WW_OK : ww_fail_memory(error);
}
