// A save becomes a heightmap with lakes, and leaves its names, rivers and temperatures in the
// source.
#include <zlib.h>

#include "base/units.h"
#include "formats/azgaar/save.h"
#include "formats/image/decoding.h"

static const double default_exponent = 2;
static const double greatest_exponent = 3; // the generator offers 1.5 to 2.2

static ww_status read_place(const char *name, ww_text coordinates, ww_azgaar_world *world,
                            ww_error *error) {
    world->placed = coordinates.length > 0 && !ww_text_is(coordinates, "{}");
    const ww_bounds own = {
        ww_skim_number_at(coordinates, "latS"), ww_skim_number_at(coordinates, "latN"),
        ww_skim_number_at(coordinates, "lonW"), ww_skim_number_at(coordinates, "lonE")};
    if (world->placed && !(own.south_deg < own.north_deg && own.west_deg < own.east_deg)) {
        return ww_refuse_damaged_save(name, "coordinates", error);
    }
    world->bounds = world->placed ? own : (ww_bounds){0};
    return WW_OK;
}

static ww_status read_exponent(const ww_map_input *input, ww_text exponent, ww_azgaar_world *world,
                               ww_error *error) {
    world->exponent = exponent.length > 0 ? ww_skim_number(exponent) : default_exponent;
    if (!(world->exponent > 0 && world->exponent <= greatest_exponent)) {
        return ww_refuse_damaged_save(input->file->name, "height exponent", error);
    }
    if (exponent.length == 0) {
        ww_remark(&input->source->notes,
                  "the %s has no height exponent, so %g is used; {peak} rescales the heights, and "
                  "the .map save has its own",
                  input->noun, default_exponent);
    }
    return WW_OK;
}

// The generator sets its scale bar apart from its latitudes, so the two seldom agree on Earth.
static void note_scale(const ww_map_input *input, const ww_save *save,
                       const ww_azgaar_world *world) {
    const double slack = 0.03;
    const ww_import_params *params = input->params;
    const ww_text named = save->distance_unit;
    const bool miles = ww_text_is(named, "mi") || ww_text_is(named, "\"mi\"");
    const bool km = ww_text_is(named, "km") || ww_text_is(named, "\"km\"");
    const ww_unit unit = ww_unit_of(miles ? WW_UNITS_IMPERIAL : WW_UNITS_METRIC, WW_DISTANCE);
    const double own = ww_skim_number(save->units_per_px);
    const double rad_per_px = ww_lat_span_deg(world->bounds) * WW_RAD_PER_DEG / world->height;
    const double ours = ww_in_unit(unit, rad_per_px * params->terrain.radius_km);
    if (!(miles || km) || !world->placed || !isnan(params->terrain.lat_deg[0]) ||
        !(own > 0 && fabs(ours / own - 1) > slack)) {
        return;
    }
    const double radius_km = round(params->terrain.radius_km * own / ours);
    const ww_words scales = ww_words_of(
        "by its latitudes a pixel of the %s is %.3g %s, where Azgaar's scale bar says %.3g %s",
        input->noun, ours, unit.symbol, own, unit.symbol);
    if (radius_km >= WW_LEAST_RADIUS_KM && radius_km <= WW_MOST_RADIUS_KM) {
        ww_remark(&input->source->notes,
                  "%s; {radius} %.0f makes distances and hexes agree with that", scales.text,
                  radius_km);
    } else {
        ww_remark(
            &input->source->notes,
            "%s; giving another {lat} and {width-km} makes distances and hexes agree with that",
            scales.text);
    }
}

// Of an even spread of the land's cells.
static void keep_temperatures(const ww_save *save, const ww_azgaar_world *world,
                              ww_source_save *kept, ww_arena *arena) {
    const int most = 10000;
    const int cells = world->columns * world->rows;
    const int step = 1 + cells / (most + 1);
    ww_spot_temperature *spots = WW_NEW(arena, ww_spot_temperature, MIN(cells, most) + 1);
    ww_text numbers = save->records[WW_RECORD_TEMPERATURES];
    for (int i = 0, land = 0; spots && i < cells; i++) {
        const double mean_c = ww_skim_cell_number(&numbers, "temp");
        if (ww_is_land_cell(&world->cells[i]) && fabs(mean_c) <= -INT8_MIN && land++ % step == 0) {
            spots[kept->temperature_count++] =
                (ww_spot_temperature){ww_azgaar_uv(world, world->cells[i].at), (float)mean_c};
        }
    }
    kept->temperatures = spots;
}

static void describe(const ww_map_input *input, const ww_save *save, const ww_azgaar_world *world) {
    ww_source *source = input->source;
    const ww_words name = save->name_is_json ? ww_skim_name(save->name) : ww_clean_name(save->name);
    (void)g_strlcpy(source->name, name.text, sizeof source->name);
    (void)g_snprintf(source->format, sizeof source->format, "%s, %d by %d cells", save->format,
                     world->columns, world->rows);
    source->save.kind = save->record_count > 0 ? WW_SAVE_MAP : WW_SAVE_EXPORT;
    source->save.checksum = (uint32_t)crc32_z(0, input->file->bytes, input->file->count);
    note_scale(input, save, world);
}

ww_status ww_decode_azgaar(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                           ww_arena *scratch, ww_error *error) {
    const char *name = input->file->name;
    ww_source *source = input->source;
    ww_save save;
    ww_azgaar_world world = {0};
    WW_TRY(ww_open_save(input->file, &save, scratch, error));
    WW_TRY(ww_read_save_cells(name, &save, &world, scratch, error));
    WW_TRY(read_place(name, save.coordinates, &world, error));
    WW_TRY(read_exponent(input, save.exponent, &world, error));
    world.upside_down = input->params->flip;
    source->save = (ww_source_save){.rivers = ww_draw_save_rivers(&save, &world, arena)};
    describe(input, &save, &world);
    keep_temperatures(&save, &world, &source->save, arena);
    ww_read_save_names(&save, &world, &source->save, arena);
    ww_read_save_lakes(&save, &world, scratch);

    const size_t pixels = (size_t)world.width * (size_t)world.height;
    float *samples = WW_NEW(arena, float, pixels);
    uint8_t *lakes = world.lake_count > 0 ? WW_NEW(arena, uint8_t, pixels) : NULL;
    if (arena->failed || scratch->failed) {
        return ww_refuse_too_large(name, error);
    }
    *map = (ww_heightmap){world.width,       world.height,           samples,
                          .in_metres = true, .placed = world.placed, .bounds = world.bounds};
    source->marks.lakes = lakes;
    source->marks.grain_px = (float)world.spacing_px;
    return ww_draw_azgaar(&world, samples, lakes, scratch, input->progress, error);
}
