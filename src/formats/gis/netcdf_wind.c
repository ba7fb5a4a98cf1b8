// Finds a wind's two components in NetCDF, and streams them into monthly means.
#include "formats/gis/netcdf_library.h"

typedef struct wind_component {
    ww_wind_input input; // of the file that holds it
    ww_nc_variable variable;
} wind_component;

enum {
    STREAMED = WW_AXIS_TIME + 1, // longitude, latitude and time
    USUAL_BLOCK_VALUES = 1 << 20,
    MOST_BLOCK_VALUES = 1 << 23,
    MOST_BLANKS = 8,
};

typedef struct block {
    size_t start[STREAMED], count[STREAMED];
} block;

typedef struct stream {
    const wind_component *component;
    double scale, offset;  // from what is stored to m/s
    double unsigned_range; // to add to what is stored as negative
    double blanks[MOST_BLANKS];
    size_t blank_count;
    ww_wind_axes axes;
    float *stored, *m_per_s; // of one block
} stream;

static double default_blank(nc_type type) {
    switch (type) {
    case NC_SHORT:
        return NC_FILL_SHORT;
    case NC_USHORT:
        return NC_FILL_USHORT;
    case NC_INT:
        return NC_FILL_INT;
    default:
        return NC_FILL_FLOAT;
    }
}

static ww_status start_stream(stream *values, const wind_component *component,
                              const ww_wind_input *input, ww_arena *scratch) {
    const ww_nc_variable variable = component->variable;
    values->component = component;
    WW_TRY(ww_find_wind_axes(input, variable, &values->axes, scratch));
    double unit_m_per_s = 1;
    WW_TRY(ww_wind_unit(input, ww_nc_name(variable).text, ww_nc_text(variable, "units").text,
                        &unit_m_per_s));
    values->scale = unit_m_per_s * ww_nc_number(variable, "scale_factor", 1);
    values->offset = unit_m_per_s * ww_nc_number(variable, "add_offset", 0);
    nc_type type = NC_NAT;
    WW_TRY(ww_nc_check(input, ww_nc.nc_inq_vartype(variable.file, variable.id, &type)));
    if (ww_nc_matches(ww_nc_text(variable, "_Unsigned"), "true")) {
        values->unsigned_range = type == NC_BYTE ? 1 << 8 : (type == NC_SHORT ? 1 << 16 : 0);
    }
    values->blanks[0] = ww_nc_number(variable, "_FillValue", default_blank(type));
    values->blank_count =
        1 + ww_nc_numbers(variable, "missing_value", values->blanks + 1, MOST_BLANKS - 1);
    for (size_t i = 0; i < values->blank_count; i++) {
        values->blanks[i] = fabs(values->blanks[i]) < G_MAXFLOAT ? (float)values->blanks[i] : NAN;
    }
    return WW_OK;
}

static bool same_axes(const ww_wind_axes *one, const ww_wind_axes *other) {
    bool same = one->rank == other->rank;
    for (int role = 0; same && role < WW_AXIS_ROLES; role++) {
        const ww_nc_axis *mine = &one->of[role];
        const ww_nc_axis *theirs = &other->of[role];
        same = mine->place == theirs->place && mine->length == theirs->length &&
               !mine->values == !theirs->values &&
               (!mine->values ||
                memcmp(mine->values, theirs->values, mine->length * sizeof(double)) == 0);
    }
    return same;
}

static size_t values_in(const size_t count[STREAMED]) {
    return count[WW_AXIS_LON] * count[WW_AXIS_LAT] * count[WW_AXIS_TIME];
}

// Whole chunks, so that each is inflated once, and as many as fit, along the order of storage.
static void choose_block(const stream *values, size_t count[STREAMED]) {
    const ww_nc_variable variable = values->component->variable;
    const ww_nc_axis *axes = values->axes.of;
    size_t chunk[WW_MOST_WIND_DIMENSIONS + 1] = {0};
    int storage = NC_CONTIGUOUS;
    ww_nc.nc_inq_var_chunking(variable.file, variable.id, &storage, chunk);
    for (int role = 0; role < STREAMED; role++) {
        count[role] =
            storage == NC_CHUNKED ? CLAMP(chunk[axes[role].place], 1, axes[role].length) : 1;
    }
    for (int role = STREAMED - 1; role >= 0; role--) {
        while (values_in(count) > MOST_BLOCK_VALUES && count[role] > 1) {
            count[role] = (count[role] + 1) / 2;
        }
    }
    for (int place = values->axes.rank - 1; place >= 0; place--) {
        for (int role = 0; role < STREAMED; role++) {
            if (axes[role].place == place) {
                const size_t times = MAX(USUAL_BLOCK_VALUES / values_in(count), 1);
                count[role] = MIN(count[role] * times, axes[role].length);
            }
        }
    }
}

static float unpack(const stream *values, double stored) {
    for (size_t i = 0; i < values->blank_count; i++) {
        if (stored == values->blanks[i]) {
            return NAN;
        }
    }
    const double m_per_s =
        (stored < 0 ? stored + values->unsigned_range : stored) * values->scale + values->offset;
    return ww_is_wind(m_per_s) ? (float)m_per_s : NAN;
}

static ww_status read_layer(const stream *values, const block *part, size_t level, size_t release) {
    const ww_nc_axis *axes = values->axes.of;
    const ww_nc_variable variable = values->component->variable;
    size_t start[WW_MOST_WIND_DIMENSIONS + 1] = {0};
    size_t count[WW_MOST_WIND_DIMENSIONS + 1];
    for (size_t place = 0; place < G_N_ELEMENTS(count); place++) {
        count[place] = 1;
    }
    for (int role = 0; role < STREAMED; role++) {
        start[axes[role].place] = part->start[role];
        count[axes[role].place] = part->count[role];
    }
    start[axes[WW_AXIS_LEVEL].place] = level;
    start[axes[WW_AXIS_RELEASE].place] = release;
    const int status =
        ww_nc.nc_get_vara_float(variable.file, variable.id, start, count, values->stored);
    // A blank that is too large for a float is still too fast for a wind.
    return ww_nc_check(&values->component->input, status == NC_ERANGE ? NC_NOERR : status);
}

// A level of pressure is blank where it lies under the ground. The next one up then stands in.
static ww_status read_block(const stream *values, const block *part) {
    const ww_wind_axes *axes = &values->axes;
    const size_t count = values_in(part->count);
    const size_t releases = axes->of[WW_AXIS_RELEASE].length;
    for (size_t i = 0; i < count; i++) {
        values->m_per_s[i] = NAN;
    }
    bool has_gaps = true;
    for (size_t layer = 0; has_gaps && layer < axes->level_count * releases; layer++) {
        WW_TRY(read_layer(values, part, axes->levels[layer / releases], layer % releases));
        has_gaps = false;
        for (size_t i = 0; i < count; i++) {
            if (isnan(values->m_per_s[i])) {
                values->m_per_s[i] = unpack(values, values->stored[i]);
                has_gaps |= isnan(values->m_per_s[i]);
            }
        }
    }
    return WW_OK;
}

static void add_block(const ww_wind_means *means, const stream pair[2], const block *part) {
    const ww_wind_axes *axes = &pair[0].axes;
    size_t stride[STREAMED] = {1, 1, 1};
    for (int role = 0; role < STREAMED; role++) {
        for (int inner = 0; inner < STREAMED; inner++) {
            stride[role] *= axes->of[inner].place > axes->of[role].place ? part->count[inner] : 1;
        }
    }
    for (size_t row = 0; row < part->count[WW_AXIS_LAT]; row++) {
        for (size_t step = 0; step < part->count[WW_AXIS_TIME]; step++) {
            const int month = axes->months[part->start[WW_AXIS_TIME] + step];
            size_t i = row * stride[WW_AXIS_LAT] + step * stride[WW_AXIS_TIME];
            for (size_t column = 0; column < part->count[WW_AXIS_LON];
                 column++, i += stride[WW_AXIS_LON]) {
                ww_add_to_wind_means(means, month, part->start[WW_AXIS_LAT] + row,
                                     part->start[WW_AXIS_LON] + column, pair[0].m_per_s[i],
                                     pair[1].m_per_s[i]);
            }
        }
    }
}

static ww_status add_blocks(const ww_wind_means *means, stream pair[2], ww_arena *scratch) {
    const ww_wind_input *input = means->input;
    const ww_nc_axis *axes = pair[0].axes.of;
    size_t whole[STREAMED];
    size_t across[STREAMED];
    choose_block(&pair[0], whole);
    for (int role = 0; role < STREAMED; role++) {
        across[role] = (size_t)ceil((double)axes[role].length / (double)whole[role]);
    }
    pair[0].stored = pair[1].stored = WW_NEW(scratch, float, values_in(whole));
    pair[0].m_per_s = WW_NEW(scratch, float, values_in(whole));
    pair[1].m_per_s = WW_NEW(scratch, float, values_in(whole));
    if (scratch->failed) {
        return ww_fail_memory(input->error);
    }
    for (size_t index = 0; index < values_in(across); index++) {
        WW_TRY(ww_report(input->progress, WW_WIND_READING_STEP,
                         (double)index / (double)values_in(across), input->error));
        block part;
        for (size_t role = 0, rest = index; role < STREAMED; rest /= across[role++]) {
            part.start[role] = rest % across[role] * whole[role];
            part.count[role] = MIN(whole[role], axes[role].length - part.start[role]);
        }
        WW_TRY(read_block(&pair[0], &part));
        WW_TRY(read_block(&pair[1], &part));
        add_block(means, pair, &part);
    }
    return WW_OK;
}

static ww_file_axis file_axis_of(const ww_nc_axis *axis) {
    return (ww_file_axis){(int)axis->length, axis->values};
}

// ExoPlaSim counts time in steps, and gives the first column of its map the longitude 0.
static bool is_from_exoplasim(const ww_wind_input *input, const ww_wind_axes *axes) {
    return ww_nc_matches(ww_nc_text(axes->of[WW_AXIS_TIME].coordinate, "units"), "^time ?steps?") &&
           input->wind->grid.lon.wraps && axes->of[WW_AXIS_LON].values[0] == 0;
}

static ww_status lay_from_left_edge(const ww_wind_input *input, const ww_nc_axis *lon) {
    ww_file_wind *wind = input->wind;
    const double shift_deg = -180 + 180 / (double)lon->length;
    double *lon_deg = WW_NEW(&wind->arena, double, wind->grid.lon.count);
    if (!lon_deg) {
        return ww_fail_memory(input->error);
    }
    for (int column = 0; column < wind->grid.lon.count; column++) {
        lon_deg[column] = wind->grid.lon.deg[column] + shift_deg;
    }
    wind->from_left_edge = wind->grid;
    wind->from_left_edge.lon.deg = lon_deg;
    wind->from_left_edge.bounds.west_deg += shift_deg;
    wind->from_left_edge.bounds.east_deg += shift_deg;
    ww_note_wind(input, "is laid out as ExoPlaSim's are, so on a whole planet that names no "
                        "longitudes its first column lies at the left edge");
    return WW_OK;
}

static ww_status average_netcdf_wind(const ww_wind_input *input, const wind_component pair[2],
                                     ww_arena *scratch) {
    stream streams[2] = {0};
    // What is noted of u would only be repeated for v.
    ww_file_wind *unheard = WW_NEW(scratch, ww_file_wind, 1);
    if (!unheard) {
        return ww_fail_memory(input->error);
    }
    const ww_wind_input quiet = {pair[1].input.file, NULL, input->progress, unheard, input->error};
    WW_TRY(start_stream(&streams[0], &pair[0], &pair[0].input, scratch));
    WW_TRY(start_stream(&streams[1], &pair[1], &quiet, scratch));
    const ww_wind_axes *axes = &streams[0].axes;
    if (!same_axes(axes, &streams[1].axes)) {
        return ww_refuse_wind(
            input, "has its %s and %s at different places, levels or times; put them on one grid",
            ww_nc_name(pair[0].variable).text, ww_nc_name(pair[1].variable).text);
    }
    ww_wind_means means;
    WW_TRY(ww_start_wind_means(&means, input, file_axis_of(&axes->of[WW_AXIS_LAT]),
                               file_axis_of(&axes->of[WW_AXIS_LON]), scratch));
    WW_TRY(add_blocks(&means, streams, scratch));
    WW_TRY(ww_finish_wind_means(&means));
    return is_from_exoplasim(input, axes) ? lay_from_left_edge(input, &axes->of[WW_AXIS_LON])
                                          : WW_OK;
}

// Finding a wind's two components in a NetCDF file, or in a pair of them.

typedef struct pair_names {
    const char *of[2]; // u and v, as variables or as standard names
    bool aloft;        // at a height that is not 10 m, with no dimension to say so
} pair_names;

// The best first. An export's `u` and `v` have been deflected already.
static const pair_names known[] = {
    {.of = {"u_global", "v_global"}},
    {.of = {"u10", "v10"}},
    {.of = {"10u", "10v"}},
    {.of = {"u10m", "v10m"}},
    {.of = {"uas", "vas"}},
    {.of = {"ugrd10m", "vgrd10m"}},
    {.of = {"ugrd_10maboveground", "vgrd_10maboveground"}},
    {.of = {"u-component_of_wind_height_above_ground", "v-component_of_wind_height_above_ground"}},
    {.of = {"uwnd", "vwnd"}},
    {{"u2m", "v2m"}, true},
    {{"u50m", "v50m"}, true},
    {{"ulml", "vlml"}, true},
    {{"u100", "v100"}, true},
    {.of = {"ua", "va"}},
    {.of = {"u", "v"}},
    {.of = {"ugrd", "vgrd"}},
    {.of = {"eastward_wind", "northward_wind"}},
    {.of = {"x_wind", "y_wind"}},
};

static ww_nc_variable find_variable(int file, const char *name) {
    int rank = 0;
    for (int id = 0; ww_nc.nc_inq_varndims(file, id, &rank) == NC_NOERR; id++) {
        const ww_nc_variable variable = {file, id};
        const ww_words standard_name = ww_nc_text(variable, "standard_name");
        if ((g_ascii_strcasecmp(ww_nc_name(variable).text, name) == 0 ||
             strcmp(standard_name.text, name) == 0) &&
            !strstr(standard_name.text, "sea_water")) {
            return variable;
        }
    }
    return (ww_nc_variable){file, WW_NC_NONE};
}

// The best pair of which the file has at least `wanted` components, or NULL.
static const pair_names *find_pair(int file, int wanted, wind_component pair[2]) {
    for (const pair_names *names = known; names < known + G_N_ELEMENTS(known); names++) {
        int found = 0;
        for (int i = 0; i < 2; i++) {
            pair[i].variable = find_variable(file, names->of[i]);
            found += pair[i].variable.id != WW_NC_NONE;
        }
        if (found >= wanted) {
            return names;
        }
    }
    return NULL;
}

// The file beside it whose name has a v for one of its u's, or the reverse.
static bool open_second_file(const ww_wind_input *input, bool wants_v, ww_file *second) {
    const char *name = input->file->name;
    char tried[WW_TEXT_BYTES];
    const char *folder_end = strrchr(name, '/');
    for (size_t at = folder_end ? (size_t)(folder_end - name) : 0; input->opener && name[at];
         at++) {
        if (g_ascii_tolower(name[at]) == (wants_v ? 'u' : 'v') &&
            g_strlcpy(tried, name, WW_TEXT_BYTES) < WW_TEXT_BYTES) {
            tried[at] = (char)(name[at] + (wants_v ? 'v' - 'u' : 'u' - 'v'));
            if (input->opener->open(input->opener->context, tried, second, &(ww_error){0}) ==
                WW_OK) {
                return true;
            }
        }
    }
    return false;
}

static ww_status open_second(const ww_wind_input *input, const pair_names *names,
                             wind_component pair[2], int *file, ww_arena *scratch) {
    const int lacking = pair[1].variable.id == WW_NC_NONE;
    ww_file *other = WW_NEW(scratch, ww_file, 1);
    if (!other) {
        return ww_fail_memory(input->error);
    }
    if (!open_second_file(input, lacking, other)) {
        return ww_refuse_wind(
            input, "has %s but no %s; put that file beside it, under the same name with %s",
            names->of[!lacking], names->of[lacking], lacking ? "v for u" : "u for v");
    }
    wind_component *second = &pair[lacking];
    second->input.file = other;
    WW_TRY(ww_nc_open(&second->input, file, scratch));
    second->variable = find_variable(*file, names->of[lacking]);
    if (second->variable.id == WW_NC_NONE) {
        return ww_refuse_wind(&second->input,
                              "has no %s to go with '%s'; replace it with the file that has",
                              names->of[lacking], input->file->name);
    }
    ww_note_wind(input, "has no %s, so that is read from '%s'", names->of[lacking], other->name);
    return WW_OK;
}

static ww_status read_files(const ww_wind_input *input, int files[2], ww_arena *scratch) {
    wind_component pair[2] = {{.input = *input}, {.input = *input}};
    WW_TRY(ww_nc_open(input, &files[0], scratch));
    const pair_names *names = find_pair(files[0], 2, pair);
    if (!names) {
        names = find_pair(files[0], 1, pair);
        if (!names) {
            return ww_refuse_wind(
                input,
                "holds no wind; it needs variables such as u and v, u10 and v10, or uas and vas");
        }
        WW_TRY(open_second(input, names, pair, &files[1], scratch));
    }
    ww_note_wind(input, "gives the wind as %s and %s%s", ww_nc_name(pair[0].variable).text,
                 ww_nc_name(pair[1].variable).text,
                 names->aloft ? ", which are taken as the wind at 10 m" : "");
    return average_netcdf_wind(input, pair, scratch);
}

ww_status ww_read_netcdf_wind(const ww_wind_input *input) {
    int files[2] = {WW_NC_NONE, WW_NC_NONE};
    ww_arena scratch = {0};
    G_LOCK(ww_libnetcdf);
    const ww_status status = read_files(input, files, &scratch);
    for (int i = 0; i < 2; i++) {
        if (files[i] != WW_NC_NONE) {
            ww_nc.nc_close(files[i]);
        }
    }
    G_UNLOCK(ww_libnetcdf);
    ww_arena_free(&scratch);
    return status;
}
