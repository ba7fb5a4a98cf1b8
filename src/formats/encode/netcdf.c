// The climate as CF-1.8 NetCDF, in the classic format with 64-bit offsets: a header, and then each
// variable whole. It holds no date, so the same world gives the same bytes. Loading libnetcdf and
// the dozens of libraries that it needs would take longer than writing the file.
#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "formats/encode/encode.h"

// The format's numbers for types and for lists.
enum {
    BYTE = 1,
    CHAR = 2,
    INT = 4,
    FLOAT = 5,
    DOUBLE = 6,
    DIMENSIONS = 10,
    VARIABLES = 11,
    ATTRIBUTES = 12,
};

// The variables: the three dimensions, the planet, and then the fields.
enum {
    MONTH,
    LAT,
    LON,
    CRS,
    FIRST_FIELD,
    VARIABLE_COUNT = FIRST_FIELD + WW_EXPORT_FIELDS
};

static const ww_field_facts axes[FIRST_FIELD] = {
    {"month", "month of the year; 1 is northern midwinter", .units = "1"},
    {"lat", "latitude", "degrees_north", .standard_name = "latitude"},
    {"lon", "longitude", "degrees_east", .standard_name = "longitude"},
    {.name = "crs"}};

typedef struct netcdf {
    FILE *stream;
    GString *bytes; // that are still to be written
    uint64_t starts[VARIABLE_COUNT];
    int failure; // the first errno
} netcdf;

static void add_int(GString *bytes, uint32_t value) {
    g_string_append_len(bytes, (const char *)&(uint32_t){GUINT32_TO_BE(value)}, sizeof value);
}

static void add_long(GString *bytes, uint64_t value) {
    add_int(bytes, (uint32_t)(value >> 32));
    add_int(bytes, (uint32_t)value);
}

static void add_double(GString *bytes, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    add_long(bytes, bits);
}

static void add_counted(GString *bytes, const char *start, size_t count) {
    add_int(bytes, (uint32_t)count);
    g_string_append_len(bytes, start, (gssize)count);
    g_string_append_len(bytes, "\0\0\0", (gssize)(-count % 4));
}

static void add_name(GString *bytes, const char *name, uint32_t then) {
    add_counted(bytes, name, strlen(name));
    add_int(bytes, then);
}

static void add_list(GString *bytes, uint32_t tag, uint32_t count) {
    add_int(bytes, tag);
    add_int(bytes, count);
}

static void add_text(GString *bytes, const char *name, const char *text) {
    if (text) {
        add_name(bytes, name, CHAR);
        add_counted(bytes, text, strlen(text));
    }
}

static void name_classes(GString *bytes, ww_export_field field) {
    g_autoptr(GString) values = g_string_new("");
    g_autoptr(GString) meanings = g_string_new("");
    for (int value = 0; value < ww_facts_of(field)->class_count; value++) {
        g_autofree char *word =
            g_strdelimit(g_strdup(ww_export_class_name(field, value)), " ", '_');
        g_string_append_printf(meanings, "%s%s", value > 0 ? " " : "", word);
        g_string_append_c(values, (char)value);
    }
    add_name(bytes, "flag_values", BYTE);
    add_counted(bytes, values->str, values->len);
    add_text(bytes, "flag_meanings", meanings->str);
}

static const ww_field_facts *facts_of(int variable) {
    return variable < FIRST_FIELD ? &axes[variable]
                                  : ww_facts_of((ww_export_field)(variable - FIRST_FIELD));
}

static void add_attributes(GString *bytes, const ww_export_grid *grid, int variable) {
    const ww_field_facts *about = facts_of(variable);
    const bool is_field = variable >= FIRST_FIELD;
    if (variable == CRS) {
        add_list(bytes, ATTRIBUTES, 2);
        add_text(bytes, "grid_mapping_name", "latitude_longitude");
        add_name(bytes, "earth_radius", DOUBLE);
        add_int(bytes, 1);
        add_double(bytes, grid->scene->model->planet.radius_km * 1000);
        return;
    }
    add_list(bytes, ATTRIBUTES,
             1 + !!about->standard_name + !!about->units + is_field + 2 * !!about->class_count);
    add_text(bytes, "long_name", about->long_name);
    add_text(bytes, "standard_name", about->standard_name);
    add_text(bytes, "units", about->units);
    add_text(bytes, "grid_mapping", is_field ? "crs" : NULL);
    if (about->class_count > 0) {
        name_classes(bytes, (ww_export_field)(variable - FIRST_FIELD));
    }
}

static uint32_t type_of(int variable) {
    static const uint32_t types[FIRST_FIELD] = {INT, DOUBLE, DOUBLE, INT};
    return variable < FIRST_FIELD            ? types[variable]
           : facts_of(variable)->class_count ? BYTE
                                             : FLOAT;
}

static uint32_t value_bytes(int variable) {
    return type_of(variable) == BYTE ? 1 : type_of(variable) == DOUBLE ? 8 : 4;
}

// Gives each variable its start, if the first lies at `start`.
static void make_header(netcdf *file, const ww_export_grid *grid, uint64_t start) {
    const uint32_t lengths[CRS] = {WW_MONTHS, grid->rows, grid->columns};
    g_autofree char *title = ww_export_title(grid->scene);
    GString *bytes = g_string_assign(file->bytes, "CDF\2");
    add_int(bytes, 0); // records
    add_list(bytes, DIMENSIONS, CRS);
    for (int axis = 0; axis < CRS; axis++) {
        add_name(bytes, axes[axis].name, lengths[axis]);
    }
    add_list(bytes, ATTRIBUTES, 3);
    add_text(bytes, "Conventions", "CF-1.8");
    add_text(bytes, "title", title);
    add_text(bytes, "source", ww_words_of("windwright %s", ww_version()).text);
    add_list(bytes, VARIABLES, VARIABLE_COUNT);
    for (int variable = 0; variable < VARIABLE_COUNT; variable++) {
        const int outermost = facts_of(variable)->depth == WW_DEPTH_MONTHS ? MONTH : LAT;
        const int first = variable < FIRST_FIELD ? variable : outermost;
        const int end = MIN(variable + 1, CRS);
        uint32_t size = value_bytes(variable);
        add_name(bytes, facts_of(variable)->name, end - first);
        for (int axis = first; axis < end; axis++) {
            add_int(bytes, axis);
            size *= lengths[axis];
        }
        size += -size % 4;
        add_attributes(bytes, grid, variable);
        add_int(bytes, type_of(variable));
        add_int(bytes, size);
        add_long(bytes, start);
        file->starts[variable] = start;
        start += size;
    }
}

static void write_at(netcdf *file, uint64_t offset) {
    const GString *bytes = file->bytes;
    if (!file->failure && (fseeko(file->stream, (off_t)offset, SEEK_SET) != 0 ||
                           fwrite(bytes->str, 1, bytes->len, file->stream) != bytes->len)) {
        file->failure = errno ? errno : EIO;
    }
}

static void write_head(netcdf *file, const ww_export_grid *grid) {
    make_header(file, grid, 0);
    make_header(file, grid, file->bytes->len);
    WW_EACH_MONTH(month) {
        add_int(file->bytes, month + 1);
    }
    for (int row = 0; row < grid->rows; row++) {
        add_double(file->bytes, grid->lat_deg[row]);
    }
    for (int column = 0; column < grid->columns; column++) {
        add_double(file->bytes, grid->lon_deg[column]);
    }
    add_int(file->bytes, 0); // the planet has no value
    write_at(file, 0);
}

WW_VECTORISED static void store(const float *values, size_t count, bool as_bytes,
                                char *restrict out) {
    for (size_t i = 0; as_bytes && i < count; i++) {
        out[i] = (char)values[i];
    }
    for (size_t i = 0; !as_bytes && i < count; i++) {
        const uint32_t bits = GUINT32_TO_BE((ww_float_bits){.value = values[i]}.bits);
        memcpy(out + i * sizeof bits, &bits, sizeof bits);
    }
}

static bool write_strip(void *context, const ww_export_grid *grid, const ww_export_strip *strip) {
    netcdf *file = context;
    const size_t count = (size_t)strip->rows * grid->columns;
    for (ww_export_field field = 0; (int)field < WW_EXPORT_FIELDS; field++) {
        const int variable = FIRST_FIELD + (int)field;
        const uint32_t each = value_bytes(variable);
        g_string_set_size(file->bytes, count * each);
        for (int month = 0; month < ww_months_in(field); month++) {
            const uint64_t rows_before = (uint64_t)month * grid->rows + strip->top;
            store(strip->values[field] + month * count, count, each == 1, file->bytes->str);
            write_at(file, file->starts[variable] + rows_before * grid->columns * each);
        }
    }
    return !file->failure;
}

static ww_status write_file(const ww_output *out, ww_export_grid *grid, ww_error *error) {
    g_autoptr(GString) bytes = g_string_new("");
    netcdf file = {out->stream, .bytes = bytes};
    write_head(&file, grid);
    WW_TRY(ww_export_grid_stream(grid, WW_WRITING_STEP, write_strip, &file, error));
    return file.failure ? ww_fail_writing(out, g_strerror(file.failure), error)
                        : ww_flush_output(out, error);
}

ww_status ww_plan_netcdf(const ww_scene *scene, const char *name, ww_stage *needs,
                         ww_error *error) {
    (void)name;
    return ww_check_export_plan(scene, WW_FULL_EXPORT, needs, error);
}

ww_status ww_encode_netcdf(const ww_output *out, const ww_scene *scene, ww_error *error) {
    ww_export_grid grid;
    ww_status status = ww_export_grid_init(&grid, scene, WW_FULL_EXPORT, error);
    if (status == WW_OK) {
        status = write_file(out, &grid, error);
    }
    ww_arena_free(&grid.arena);
    return status;
}
