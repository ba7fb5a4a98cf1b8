// A copy of a save with our climate in it. Four records change, and the rest keep their bytes.
#include <string.h>
#include <zlib.h>

#include "formats/azgaar/save.h"
#include "formats/encode/encode.h"

// The generator's own biomes.
enum {
    MARINE,
    HOT_DESERT,
    COLD_DESERT,
    SAVANNA,
    GRASSLAND,
    TROPICAL_SEASONAL_FOREST,
    TEMPERATE_DECIDUOUS_FOREST,
    TROPICAL_RAINFOREST,
    TEMPERATE_RAINFOREST,
    TAIGA,
    TUNDRA,
    GLACIER,
    WETLAND,
    OWN_BIOMES,
    MOST_BIOMES = 255,
};

// One of ours that it lacks is added to its list, and is as habitable as the one most like it.
static const struct {
    int like;
    bool is_added;
} counterparts[WW_BIOME_COUNT] = {
    [WW_BIOME_TROPICAL_RAINFOREST] = {TROPICAL_RAINFOREST, false},
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = {TROPICAL_SEASONAL_FOREST, false},
    [WW_BIOME_SAVANNA] = {SAVANNA, false},
    [WW_BIOME_THORN_SCRUB] = {SAVANNA, true},
    [WW_BIOME_HOT_DESERT] = {HOT_DESERT, false},
    [WW_BIOME_COLD_DESERT] = {COLD_DESERT, false},
    [WW_BIOME_STEPPE] = {GRASSLAND, true},
    [WW_BIOME_GRASSLAND] = {GRASSLAND, false},
    [WW_BIOME_MEDITERRANEAN_SCRUB] = {GRASSLAND, true},
    [WW_BIOME_SUBTROPICAL_FOREST] = {TEMPERATE_DECIDUOUS_FOREST, true},
    [WW_BIOME_TEMPERATE_FOREST] = {TEMPERATE_DECIDUOUS_FOREST, false},
    [WW_BIOME_TEMPERATE_RAINFOREST] = {TEMPERATE_RAINFOREST, false},
    [WW_BIOME_TAIGA] = {TAIGA, false},
    [WW_BIOME_ALPINE_MEADOW] = {TUNDRA, true},
    [WW_BIOME_TUNDRA] = {TUNDRA, false},
    [WW_BIOME_GLACIER] = {GLACIER, false},
    [WW_BIOME_WETLAND] = {WETLAND, false},
    [WW_BIOME_SALT_FLAT] = {HOT_DESERT, true},
};

// From version 1.139 the list of biomes is a JSON array. Before, it is three lists between bars.

enum {
    COLOURS,
    HABITABILITIES,
    NAMES,
    COLUMNS
};

typedef struct biome_list {
    bool is_json;
    ww_text columns[COLUMNS]; // or the array without its closing bracket, as the first
    ww_text rest;             // all after those
    int count;
} biome_list;

static ww_text entry_of(const biome_list *list, int column, int number) {
    ww_text rest = list->is_json ? ww_skim_items(list->columns[0]) : list->columns[column];
    ww_text entry = {"", 0};
    for (int i = 0; i <= number; i++) {
        entry = list->is_json ? ww_skim_item(&rest) : ww_skim_until(&rest, ',');
    }
    return entry;
}

static bool read_biome_list(ww_text record, biome_list *list) {
    const ww_text array = ww_trim(record);
    *list = (biome_list){.is_json = ww_starts_with(array, "[")};
    ww_text rest = record;
    size_t count = 0;
    bool sound = true;
    if (list->is_json) {
        list->columns[0] = (ww_text){array.start, array.length - 1};
        sound = ww_brackets_close(array);
        count = ww_count_items(ww_skim_items(array));
    }
    for (int column = 0; !list->is_json && column < COLUMNS; column++) {
        list->columns[column] = ww_skim_until(&rest, '|');
        const size_t own = 1 + ww_count_letter(list->columns[column], ',');
        sound = sound && (column == 0 || own == count);
        count = own;
    }
    const ww_text last = list->columns[list->is_json ? 0 : NAMES];
    const char *end = last.start + last.length;
    list->rest = (ww_text){end, (size_t)(record.start + record.length - end)};
    list->count = (int)MIN(count, MOST_BIOMES);
    return sound && count >= OWN_BIOMES;
}

// -1 if the list has none of that name.
static int number_named(const biome_list *list, const char *name) {
    for (int number = OWN_BIOMES; number < list->count; number++) {
        const ww_text entry = entry_of(list, NAMES, number);
        const ww_words own =
            list->is_json ? ww_skim_name(ww_skim_to(entry, "name")) : ww_clean_name(entry);
        if (ww_text_is(ww_text_of(own.text), name) &&
            !ww_text_is(ww_skim_to(entry, "removed"), "true")) {
            return number;
        }
    }
    return -1;
}

// An entry of the array is a copy of its like, whose members differ between versions.
static void append_biome(GString *text, const biome_list *list, int column, ww_biome biome,
                         int number) {
    static const char *const copied[] = {"habitability", "iconsDensity", "icons", "cost"};
    const ww_text like = entry_of(list, column, counterparts[biome].like);
    ww_words name = ww_words_of("%s", ww_biome_name(biome));
    name.text[0] = g_ascii_toupper(name.text[0]);
    const ww_words colour = ww_words_of("#%06x", (unsigned)ww_biome_rgb(biome));
    if (!list->is_json) {
        const ww_text cells[COLUMNS] = {ww_text_of(colour.text), like, ww_text_of(name.text)};
        g_string_append_len(g_string_append_c(text, ','), cells[column].start,
                            (gssize)cells[column].length);
        return;
    }
    g_string_append_printf(text, ",{\"i\":%d,\"name\":\"%s\",\"color\":\"%s\"", number, name.text,
                           colour.text);
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++) {
        const ww_text value = ww_skim_to(like, copied[i]);
        if (value.length > 0) {
            g_string_append_printf(text, ",\"%s\":", copied[i]);
            g_string_append_len(text, value.start, (gssize)value.length);
        }
    }
    g_string_append_c(text, '}');
}

// Gives each biome that occurs its number, and writes the list that has them all.
static void number_biomes(const biome_list *list, const bool occurs[WW_BIOME_COUNT],
                          int numbers[WW_BIOME_COUNT], GString *text) {
    int next = list->count;
    for (ww_biome biome = WW_BIOME_SEA; biome < WW_BIOME_COUNT; biome++) {
        const bool is_added = occurs[biome] && counterparts[biome].is_added;
        const int named = is_added ? number_named(list, ww_biome_name(biome)) : -1;
        numbers[biome] = named >= 0                       ? named
                         : is_added && next < MOST_BIOMES ? next++
                                                          : counterparts[biome].like;
    }
    for (int column = 0; column < (list->is_json ? 1 : COLUMNS); column++) {
        g_string_append(text, column > 0 ? "|" : "");
        g_string_append_len(text, list->columns[column].start,
                            (gssize)list->columns[column].length);
        for (ww_biome biome = WW_BIOME_SEA; biome < WW_BIOME_COUNT; biome++) {
            if (numbers[biome] >= list->count) {
                append_biome(text, list, column, biome, numbers[biome]);
            }
        }
    }
    g_string_append_len(text, list->rest.start, (gssize)list->rest.length);
}

struct ww_save_copy {
    ww_save save;
    ww_azgaar_world world;
    biome_list biomes;
    ww_cell_climate *climates; // for each cell of the grid
};

ww_status ww_begin_save_copy(const ww_file *file, ww_save_copy **copy, ww_arena *arena,
                             ww_error *error) {
    ww_save_copy *own = *copy = WW_NEW(arena, ww_save_copy, 1);
    if (!own) {
        return ww_fail_memory(error);
    }
    const ww_save *save = &own->save;
    WW_TRY(ww_open_save(file, &own->save, arena, error));
    WW_TRY(ww_read_save_cells(file->name, save, &own->world, arena, error));
    const size_t cells = (size_t)own->world.columns * (size_t)own->world.rows;
    if (save->record_count <= WW_RECORD_BIOMES || save->record_count > WW_MOST_RECORDS ||
        !ww_starts_with(ww_trim(save->records[WW_RECORD_SVG]), "<") ||
        ww_count_items(save->records[WW_RECORD_RAIN]) != cells ||
        ww_count_items(save->records[WW_RECORD_TEMPERATURES]) != cells) {
        return ww_refuse_damaged_save(file->name, "records of the climate", error);
    }
    if (!read_biome_list(save->records[WW_RECORD_BIOME_LIST], &own->biomes)) {
        return ww_refuse_damaged_save(file->name, "list of biomes", error);
    }
    if (own->world.pack_count == 0) {
        return ww_fail(
            error, WW_BAD_FILE,
            "the %zu biomes in '%s' do not match the cells that its heights give, so new "
            "ones would land in the wrong places; load it in Azgaar's generator and save "
            "it again",
            ww_count_items(save->records[WW_RECORD_BIOMES]), file->name);
    }
    own->climates = WW_NEW(arena, ww_cell_climate, cells);
    return own->climates ? WW_OK : ww_fail_memory(error);
}

// The save keeps its own shores, so its land has a biome of dry land whatever ours is.
static ww_cell_climate climate_of(const void *context, const ww_azgaar_world *world, int index) {
    const ww_model *model = context;
    const ww_azgaar_cell *cell = &world->cells[index];
    const ww_terrain *map = &model->terrains.map;
    const ww_lat_lon place = ww_place_of_uv(map->bounds, ww_azgaar_uv(world, cell->at));
    ww_ground ground = ww_terrain_at(map, place.lat_deg, place.lon_deg);
    if (ww_is_land_cell(cell) && !ground.land) {
        ground = (ww_ground){0, true};
    }
    const ww_climate climate =
        ww_climate_at(model, WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg, ground);
    const ww_year year = ww_summarise_year(&climate.temperature_c, &climate.rain_mm);
    return (ww_cell_climate){year.mean_c, year.rain_mm,
                             !ww_is_land_cell(cell) ? WW_BIOME_SEA
                             : climate.biome == WW_BIOME_LAKE
                                 ? ww_biome_of(&year, ground.elevation_m)
                                 : climate.biome};
}

static void write_numbers(FILE *stream, const ww_save_copy *copy, size_t record,
                          const int biome_numbers[WW_BIOME_COUNT]) {
    const float mm_per_unit = 100;
    const ww_azgaar_world *world = &copy->world;
    const bool of_pack = record == WW_RECORD_BIOMES;
    for (int i = 0; i < (of_pack ? world->pack_count : world->columns * world->rows); i++) {
        const ww_cell_climate *cell = &copy->climates[of_pack ? world->pack[i].parent : i];
        const long number = of_pack ? biome_numbers[cell->biome]
                            : record == WW_RECORD_RAIN
                                ? lroundf(ww_clamp(cell->rain_mm / mm_per_unit, 0, UINT8_MAX))
                                : lroundf(ww_clamp(cell->mean_c, INT8_MIN, INT8_MAX));
        (void)fprintf(stream, i > 0 ? ",%ld" : "%ld", number);
    }
}

// The generator opens only a file whose records are parted by CRLF.
static ww_status write_copy(const ww_output *out, const ww_save_copy *copy, ww_error *error) {
    bool occurs[WW_BIOME_COUNT] = {0};
    for (int i = 0; i < copy->world.pack_count; i++) {
        occurs[copy->climates[copy->world.pack[i].parent].biome] = true;
    }
    int numbers[WW_BIOME_COUNT];
    g_autoptr(GString) list = g_string_new(NULL);
    number_biomes(&copy->biomes, occurs, numbers, list);
    for (size_t i = 0; i < copy->save.record_count; i++) {
        const ww_text record =
            i == WW_RECORD_BIOME_LIST ? (ww_text){list->str, list->len} : copy->save.records[i];
        (void)fputs(i > 0 ? "\r\n" : "", out->stream);
        if (i == WW_RECORD_RAIN || i == WW_RECORD_TEMPERATURES || i == WW_RECORD_BIOMES) {
            write_numbers(out->stream, copy, i, numbers);
        } else {
            (void)fwrite(record.start, 1, record.length, out->stream);
        }
    }
    return ww_flush_output(out, error);
}

ww_status ww_write_save_copy(const ww_output *out, ww_save_copy *copy, ww_climate_finder *find,
                             const void *context, ww_error *error) {
    const ww_azgaar_world *world = &copy->world;
    for (int row = 0; row < world->rows; row++) {
        WW_TRY(ww_report(out->progress, WW_WRITING_STEP, (double)row / world->rows, error));
        for (int i = row * world->columns; i < (row + 1) * world->columns; i++) {
            copy->climates[i] = find(context, world, i);
        }
    }
    return write_copy(out, copy, error);
}

ww_status ww_plan_save(const ww_file *file, const ww_scene *scene, ww_save_copy **copy,
                       ww_arena *arena, ww_error *error) {
    if (crc32_z(0, file->bytes, file->count) != scene->source->save.checksum) {
        return ww_fail(error, WW_BAD_FILE, "'%s' has changed since it was read; open it again",
                       file->name);
    }
    unsigned char *bytes = WW_NEW(arena, unsigned char, file->count);
    if (!bytes) {
        return ww_fail_memory(error);
    }
    const ww_file kept = {file->name, memcpy(bytes, file->bytes, file->count), file->count};
    return ww_begin_save_copy(&kept, copy, arena, error);
}

ww_status ww_encode_save(const ww_output *out, const ww_scene *scene, ww_save_copy *copy,
                         ww_error *error) {
    copy->world.upside_down = scene->source->grid.upside_down;
    return ww_write_save_copy(out, copy, climate_of, scene->model, error);
}
