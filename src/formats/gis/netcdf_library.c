#include "formats/gis/netcdf_library.h"

struct ww_netcdf_functions ww_nc;
G_LOCK_DEFINE(ww_libnetcdf);

const char *ww_load_netcdf(void) {
    static const char *const names[] = {WW_NETCDF_FUNCTIONS(WW_FUNCTION_NAME) NULL};
    static ww_library library = {"libnetcdf", WW_NETCDF_FILE, names, .table = &ww_nc};
    return ww_load_library(&library);
}

ww_status ww_nc_check(const ww_wind_input *input, int status) {
    if (status != NC_NOERR) {
        return ww_refuse_wind(input, "is cut short or damaged (%s); get it again",
                              ww_nc.nc_strerror(status));
    }
    return WW_OK;
}

// The sizes of the parts of a classic file, by the format's specification.
typedef struct classic {
    int file;
    double count_bytes, offset_bytes;
} classic;

static const double tag_bytes = 4;

static double padded(double bytes) {
    return 4 * ceil(bytes / 4);
}

static double name_bytes(const classic *format, const char *name) {
    return format->count_bytes + padded((double)strlen(name));
}

static double type_bytes(int file, nc_type type) {
    size_t bytes = 0;
    ww_nc.nc_inq_type(file, type, NULL, &bytes);
    return (double)bytes;
}

static double attributes_bytes(const classic *format, int owner) {
    double bytes = tag_bytes + format->count_bytes;
    char name[NC_MAX_NAME + 1];
    for (int i = 0; ww_nc.nc_inq_attname(format->file, owner, i, name) == NC_NOERR; i++) {
        nc_type type = NC_BYTE;
        size_t count = 0;
        ww_nc.nc_inq_att(format->file, owner, name, &type, &count);
        bytes += name_bytes(format, name) + tag_bytes + format->count_bytes +
                 padded((double)count * type_bytes(format->file, type));
    }
    return bytes;
}

// Leaves out the dimension `skipped`, and sets `*has_skipped` if the variable has it.
static double count_values(ww_nc_variable variable, int skipped, bool *has_skipped) {
    int rank = 0;
    int dimensions[NC_MAX_VAR_DIMS];
    if (ww_nc.nc_inq_varndims(variable.file, variable.id, &rank) != NC_NOERR ||
        rank > NC_MAX_VAR_DIMS) {
        return INFINITY;
    }
    ww_nc.nc_inq_vardimid(variable.file, variable.id, dimensions);
    double count = 1;
    for (int i = 0; i < rank; i++) {
        size_t length = 0;
        ww_nc.nc_inq_dimlen(variable.file, dimensions[i], &length);
        *has_skipped |= dimensions[i] == skipped;
        count *= dimensions[i] == skipped ? 1 : (double)length;
    }
    return count;
}

static double least_bytes(const classic *format) {
    const int file = format->file;
    int unlimited = -1;
    size_t records = 0;
    ww_nc.nc_inq_unlimdim(file, &unlimited);
    ww_nc.nc_inq_dimlen(file, unlimited, &records);
    double bytes = 3 * (tag_bytes + format->count_bytes) + attributes_bytes(format, NC_GLOBAL);
    char name[NC_MAX_NAME + 1];
    for (int id = 0; ww_nc.nc_inq_dimname(file, id, name) == NC_NOERR; id++) {
        bytes += name_bytes(format, name) + format->count_bytes;
    }
    double record_bytes = 0;
    double last_padding = 0;
    int in_records = 0;
    int rank = 0;
    nc_type type = NC_BYTE;
    for (int id = 0; ww_nc.nc_inq_var(file, id, name, &type, &rank, NULL, NULL) == NC_NOERR; id++) {
        bool recurs = false;
        const double data_bytes =
            count_values((ww_nc_variable){file, id}, unlimited, &recurs) * type_bytes(file, type);
        bytes += name_bytes(format, name) + (rank + 2) * format->count_bytes +
                 attributes_bytes(format, id) + tag_bytes + format->offset_bytes;
        *(recurs ? &record_bytes : &bytes) += padded(data_bytes);
        last_padding = recurs ? padded(data_bytes) - data_bytes : last_padding;
        in_records += recurs;
    }
    return bytes + (double)records * (record_bytes - (in_records == 1 ? last_padding : 0));
}

// libnetcdf would notice the end of a classic file only on reading it. HDF5 checks its own length.
static ww_status check_whole(const ww_wind_input *input, int file) {
    int kind = 0;

    WW_TRY(ww_nc_check(input, ww_nc.nc_inq_format(file, &kind)));
    if (kind == NC_FORMAT_NETCDF4 || kind == NC_FORMAT_NETCDF4_CLASSIC) {
        return WW_OK;
    }
    const double needed_bytes = least_bytes(
        &(classic){file, kind == NC_FORMAT_CDF5 ? 8 : 4, kind == NC_FORMAT_CLASSIC ? 4 : 8});
    if (!((double)input->file->count >= needed_bytes)) {
        return ww_refuse_wind(input, "is cut short, at %zu of %.0f bytes; get it again",
                              input->file->count, needed_bytes);
    }
    return WW_OK;
}

// libnetcdf reads a classic header in blocks, and fails if the last one runs past a small file's
// end. The name is not the file's, as it would fetch one that reads as a URL.
ww_status ww_nc_open(const ww_wind_input *input, int *file, ww_arena *scratch) {
    const size_t small_bytes = 1 << 20;
    void *bytes = (void *)input->file->bytes;
    size_t count = input->file->count;
    if (count < small_bytes && input->file->bytes[0] == 'C') {
        bytes = WW_NEW(scratch, char, 2 * small_bytes);
        if (!bytes) {
            return ww_fail_memory(input->error);
        }
        memcpy(bytes, input->file->bytes, count);
        count = 2 * small_bytes;
    }
    int opened = 0;
    WW_TRY(ww_nc_check(input, ww_nc.nc_open_mem("wind", NC_NOWRITE, count, bytes, &opened)));
    *file = opened;
    return check_whole(input, opened);
}

ww_words ww_nc_name(ww_nc_variable variable) {
    char name[NC_MAX_NAME + 1] = "";
    ww_nc.nc_inq_varname(variable.file, variable.id, name);
    return ww_words_of("%s", name);
}

ww_words ww_nc_text(ww_nc_variable variable, const char *attribute) {
    ww_words label = {""};
    nc_type type = NC_NAT;
    size_t length = 0;
    char *string = NULL;
    ww_nc.nc_inq_att(variable.file, variable.id, attribute, &type, &length);
    if (type == NC_CHAR && length < sizeof label.text) {
        ww_nc.nc_get_att_text(variable.file, variable.id, attribute, label.text);
    } else if (type == NC_STRING && length == 1 &&
               ww_nc.nc_get_att_string(variable.file, variable.id, attribute, &string) ==
                   NC_NOERR) {
        label = ww_words_of("%s", string ? string : "");
        ww_nc.nc_free_string(1, &string);
    }
    g_strstrip(label.text);
    return label;
}

size_t ww_nc_numbers(ww_nc_variable variable, const char *attribute, double *numbers, size_t room) {
    size_t count = 0;
    const bool found =
        ww_nc.nc_inq_attlen(variable.file, variable.id, attribute, &count) == NC_NOERR &&
        count <= room &&
        ww_nc.nc_get_att_double(variable.file, variable.id, attribute, numbers) == NC_NOERR;
    return found ? count : 0;
}

double ww_nc_number(ww_nc_variable variable, const char *attribute, double otherwise) {
    double number = 0;
    return ww_nc_numbers(variable, attribute, &number, 1) == 1 ? number : otherwise;
}

static ww_status read_all(const ww_wind_input *input, ww_nc_variable variable, size_t count,
                          ww_arena *arena, double **values) {
    nc_type type = NC_NAT;
    ww_nc.nc_inq_vartype(variable.file, variable.id, &type);
    if (type == NC_CHAR || type >= NC_STRING ||
        count_values(variable, -1, &(bool){false}) != (double)count) {
        return ww_refuse_wind(input,
                              "has no number for each step of '%s'; give it numbers or dates",
                              ww_nc_name(variable).text);
    }
    *values = WW_NEW(arena, double, count);
    if (!*values) {
        return ww_fail_memory(input->error);
    }
    WW_TRY(ww_nc_check(input, ww_nc.nc_get_var_double(variable.file, variable.id, *values)));
    const double scale = ww_nc_number(variable, "scale_factor", 1);
    const double offset = ww_nc_number(variable, "add_offset", 0);
    for (size_t i = 0; i < count; i++) {
        (*values)[i] = (*values)[i] * scale + offset;
    }
    return WW_OK;
}

bool ww_nc_matches(ww_words text, const char *pattern) {
    return g_regex_match_simple(pattern, text.text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// The month of each step of a NetCDF time axis.

// Some models stamp a mean with the end of its period, so the period's middle is safer. A mean over
// many years runs from its start in the first to its end in the last (CF, section 7.4). Returns -1
// if the period does not tell.
static int month_of_period(const ww_time_scale *scale, const double period[2], bool of_years) {
    const double longest_month_days = 31.5;
    const double days = (period[1] - period[0]) * scale->days_per_unit;
    if (!(days >= longest_month_days)) {
        return days > 0 ? ww_month_of_time(scale, (period[0] + period[1]) / 2) : -1;
    }
    const double hour = 1 / (24 * scale->days_per_unit);
    const int first = ww_month_of_time(scale, period[0] + hour);
    const int last = ww_month_of_time(scale, period[1] - hour);
    if (first < 0 || last < 0 || (first != last && !of_years)) {
        return -1;
    }
    return (first + ww_wrap_int(last - first, WW_MONTHS) / 2) % WW_MONTHS;
}

static ww_status months_of_dates(const ww_wind_input *input, const ww_nc_axis *time, int *months,
                                 ww_arena *scratch) {
    const ww_words units = ww_nc_text(time->coordinate, "units");
    const ww_words calendar = ww_nc_text(time->coordinate, "calendar");
    ww_time_scale scale;
    if (!ww_parse_time_scale(units.text, calendar.text, &scale)) {
        return ww_refuse_wind(input,
                              "counts time in '%s'%s%s, which is not understood; use units such as "
                              "'days since 2000-01-01' and a CF calendar",
                              units.text, calendar.text[0] ? " of the calendar " : "",
                              calendar.text);
    }
    ww_nc_variable bounds = time->coordinate;
    double *ends = NULL;
    const ww_words climatology = ww_nc_text(time->coordinate, "climatology");
    const bool of_years = ww_nc.nc_inq_varid(bounds.file, climatology.text, &bounds.id) == NC_NOERR;
    if (of_years || ww_nc.nc_inq_varid(bounds.file, ww_nc_text(time->coordinate, "bounds").text,
                                       &bounds.id) == NC_NOERR) {
        WW_TRY(read_all(input, bounds, 2 * time->length, scratch, &ends));
    }
    for (size_t step = 0; step < time->length; step++) {
        const int spanned = ends ? month_of_period(&scale, &ends[2 * step], of_years) : -1;
        months[step] = spanned >= 0 ? spanned : ww_month_of_time(&scale, time->values[step]);
        if (months[step] < 0) {
            return ww_refuse_wind(input, "has no date for step %zu of '%s'; get it again", step + 1,
                                  time->name.text);
        }
    }
    return WW_OK;
}

// Whether each value holds a month, from `first` for January, in the two digits above `unit`.
static bool months_of_digits(const ww_nc_axis *time, double least, double unit, int first,
                             int *months) {
    for (size_t step = 0; step < time->length; step++) {
        const double month = fmod(floor(time->values[step] / unit), 100) - first;
        if (!(time->values[step] >= least && month >= 0 && month < WW_MONTHS)) {
            return false;
        }
        months[step] = (int)month;
    }
    return true;
}

static bool months_of_numbers(const ww_nc_axis *time, int *months) {
    const ww_words units = ww_nc_text(time->coordinate, "units");
    if (ww_nc_matches(time->name, "^month") || ww_nc_matches(units, "^months?( of.*)?$")) {
        return months_of_digits(time, 0, 1, 1, months) || months_of_digits(time, 0, 1, 0, months);
    }
    if (ww_nc_matches(time->name, "^date") || ww_nc_matches(units, "%Y%m|yyyymm")) {
        const double least_yyyymmdd = ww_nc_matches(units, "%d|dd") ? 0 : 1e6;
        return months_of_digits(time, least_yyyymmdd, 100, 1, months) ||
               months_of_digits(time, 0, 1, 1, months);
    }
    return false;
}

// ExoPlaSim counts the model's steps through one year. In files that were joined, the count
// restarts.
static void spread_over_year(const ww_wind_input *input, const ww_nc_axis *time, int *months) {
    size_t per_year = 1;
    while (per_year < time->length &&
           (!time->values || time->values[per_year] >= time->values[per_year - 1])) {
        per_year++;
    }
    per_year = per_year > 1 ? per_year : time->length;
    for (size_t step = 0; step < time->length; step++) {
        months[step] = (int)((2 * (step % per_year) + 1) * WW_MONTHS / (2 * per_year));
    }
    ww_note_wind(input, "has no dates, so %zu steps are taken as one year, from northern midwinter",
                 per_year);
}

static ww_status find_months(const ww_wind_input *input, const ww_nc_axis *time, int *months,
                             ww_arena *scratch) {
    if (time->length == 1) {
        months[0] = 0;
        return WW_OK;
    }
    const ww_words units = ww_nc_text(time->coordinate, "units");
    if (ww_nc_matches(units, " since ") && !ww_nc_matches(units, "steps? since ")) {
        return months_of_dates(input, time, months, scratch);
    }
    if (!time->values || !months_of_numbers(time, months)) {
        spread_over_year(input, time, months);
    }
    return WW_OK;
}

enum {
    MOST_TIMES = 1000000,
    MOST_RELEASES = 8,
};

static const double most_values = 1e10;
static const char pressure_units[] = "^(h?pa|mb|mbar|millibars?|hectopascals?)$";
static const char height_units[] = "^(k?m|met(er|re)s?|ft)$";

// The variable of the dimension's own name, or else the first that runs along it alone.
static ww_nc_variable coordinate_of(int file, int dimension, const char *name) {
    ww_nc_variable found = {file, WW_NC_NONE};
    int rank = 0;
    for (int id = 0; ww_nc.nc_inq_varndims(file, id, &rank) == NC_NOERR; id++) {
        const ww_nc_variable variable = {file, id};
        int own = -1;
        if (rank == 1 && ww_nc.nc_inq_vardimid(file, id, &own) == NC_NOERR && own == dimension &&
            (found.id == WW_NC_NONE || strcmp(ww_nc_name(variable).text, name) == 0)) {
            found = variable;
        }
    }
    return found;
}

// WW_AXIS_ROLES if it has none.
static ww_axis_role role_of(const ww_nc_axis *axis) {
    static const struct {
        const char *name, *units, *letter;
    } signs[WW_AXIS_ROLES] = {
        [WW_AXIS_LON] = {"^lon", "^degrees?_?e(ast)?$", NULL},
        [WW_AXIS_LAT] = {"^lat", "^degrees?_?n(orth)?$", NULL},
        [WW_AXIS_TIME] = {"time|^month|^date|^season|^dayofyear$|^t$", " since ", "T"},
        [WW_AXIS_LEVEL] = {"lev|^height|^alt|pressure|sigma|isobaric|^z$", pressure_units, "Z"},
        [WW_AXIS_RELEASE] = {"^expver$", NULL, NULL},
    };
    const ww_nc_variable coordinate = axis->coordinate;
    for (ww_axis_role role = WW_AXIS_LON; role < WW_AXIS_ROLES; role++) {
        const char *name = signs[role].name;
        const char *units = signs[role].units;
        const char *letter = signs[role].letter;
        if (ww_nc_matches(axis->name, name) || ww_nc_matches(ww_nc_name(coordinate), name) ||
            ww_nc_matches(ww_nc_text(coordinate, "standard_name"), name) ||
            (units && ww_nc_matches(ww_nc_text(coordinate, "units"), units)) ||
            (letter && strcmp(ww_nc_text(coordinate, "axis").text, letter) == 0)) {
            return role;
        }
    }
    return ww_nc_text(coordinate, "positive").text[0] ? WW_AXIS_LEVEL : WW_AXIS_ROLES;
}

static ww_status assign_roles(const ww_wind_input *input, ww_nc_variable wind, ww_wind_axes *axes) {
    int dimensions[WW_MOST_WIND_DIMENSIONS];
    WW_TRY(ww_nc_check(input, ww_nc.nc_inq_varndims(wind.file, wind.id, &axes->rank)));
    if (axes->rank > WW_MOST_WIND_DIMENSIONS) {
        return ww_refuse_wind(input, "has a wind of more than %d dimensions; drop some",
                              WW_MOST_WIND_DIMENSIONS);
    }
    WW_TRY(ww_nc_check(input, ww_nc.nc_inq_vardimid(wind.file, wind.id, dimensions)));
    for (int role = 0; role < WW_AXIS_ROLES; role++) {
        axes->of[role] = (ww_nc_axis){axes->rank, 1, .coordinate = {wind.file, WW_NC_NONE}};
    }
    for (int place = 0; place < axes->rank; place++) {
        char name[NC_MAX_NAME + 1];
        ww_nc_axis axis = {.place = place};
        WW_TRY(
            ww_nc_check(input, ww_nc.nc_inq_dim(wind.file, dimensions[place], name, &axis.length)));
        if (axis.length == 0) {
            return ww_refuse_wind(input, "holds no values, as its '%s' is empty; get it again",
                                  name);
        }
        axis.name = ww_words_of("%s", name);
        axis.coordinate = coordinate_of(wind.file, dimensions[place], name);
        const ww_axis_role role = role_of(&axis);
        if (role < WW_AXIS_ROLES && axes->of[role].length == 1) {
            axes->of[role] = axis;
        } else if (axis.length > 1) {
            ww_note_wind(input, "has %zu winds along '%s'; the first is taken", axis.length, name);
        }
    }
    return WW_OK;
}

static ww_status check_sizes(const ww_wind_input *input, const ww_wind_axes *axes) {
    static const size_t longest[WW_AXIS_ROLES] = {WW_MOST_WIND_AXIS_POINTS,
                                                  WW_MOST_WIND_AXIS_POINTS, MOST_TIMES,
                                                  WW_MOST_WIND_AXIS_POINTS, MOST_RELEASES};
    if (axes->of[WW_AXIS_LAT].coordinate.id == WW_NC_NONE ||
        axes->of[WW_AXIS_LON].coordinate.id == WW_NC_NONE) {
        return ww_refuse_wind(input, "does not hold its wind by rows of latitude and columns of "
                                     "longitude; regrid it, as with 'cdo remapbil,r360x180'");
    }
    double values = 1;
    for (int role = 0; role < WW_AXIS_ROLES; role++) {
        const ww_nc_axis *axis = &axes->of[role];
        values *= role <= WW_AXIS_TIME ? (double)axis->length : 1;
        if (axis->length > longest[role]) {
            return ww_refuse_wind(input, "has %zu steps of '%s', past the limit of %zu; give fewer",
                                  axis->length, axis->name.text, longest[role]);
        }
    }
    if (values > most_values) {
        return ww_refuse_wind(input,
                              "has %.0f values at each level, past the limit of %.0f; average them "
                              "first, as with 'cdo ymonmean'",
                              values, most_values);
    }
    return WW_OK;
}

// Pressure and sigma grow toward the ground, and so do the numbers of most models' levels.
static bool grows_upward(const ww_nc_axis *level) {
    const ww_words units = ww_nc_text(level->coordinate, "units");
    const ww_words positive = ww_nc_text(level->coordinate, "positive");
    if (ww_nc_matches(units, pressure_units) ||
        ww_nc_matches(ww_nc_text(level->coordinate, "standard_name"), "sigma|pressure")) {
        return false;
    }
    return positive.text[0]
               ? ww_nc_matches(positive, "^up$")
               : ww_nc_matches(units, height_units) || ww_nc_matches(level->name, "^height|^alt");
}

static double level_value(const ww_nc_axis *level, size_t index) {
    return level->values ? level->values[index] : (double)index + 1;
}

static void order_levels(const ww_wind_input *input, ww_wind_axes *axes) {
    const double usual_height_m = 10;
    const ww_nc_axis *level = &axes->of[WW_AXIS_LEVEL];
    const double up = grows_upward(level) ? 1 : -1;
    for (double floor_height = -INFINITY; axes->level_count < WW_MOST_WIND_LEVELS;) {
        double lowest = INFINITY;
        for (size_t i = 0; i < level->length; i++) {
            const double height = up * level_value(level, i);
            if (height > floor_height && height < lowest) {
                lowest = height;
                axes->levels[axes->level_count] = i;
            }
        }
        if (isinf(lowest)) {
            break;
        }
        floor_height = lowest;
        axes->level_count++;
    }
    const double value = level_value(level, axes->levels[0]);
    const ww_words units = ww_nc_text(level->coordinate, "units");
    const bool has_unit =
        ww_nc_matches(units, pressure_units) || ww_nc_matches(units, height_units);
    if (level->place < axes->rank && !(up > 0 && value == usual_height_m)) {
        ww_note_wind(input,
                     "is read at its lowest level, %s = %g%s%s, which is taken as the wind at 10 m",
                     level->name.text, value, has_unit ? " " : "", has_unit ? units.text : "");
    }
}

ww_status ww_find_wind_axes(const ww_wind_input *input, ww_nc_variable wind, ww_wind_axes *axes,
                            ww_arena *scratch) {
    *axes = (ww_wind_axes){0};
    WW_TRY(assign_roles(input, wind, axes));
    WW_TRY(check_sizes(input, axes));
    for (int role = 0; role <= WW_AXIS_LEVEL; role++) {
        ww_nc_axis *axis = &axes->of[role];
        if (axis->coordinate.id != WW_NC_NONE && (role != WW_AXIS_TIME || axis->length > 1)) {
            WW_TRY(read_all(input, axis->coordinate, axis->length, scratch, &axis->values));
        }
    }
    order_levels(input, axes);
    axes->months = WW_NEW(scratch, int, axes->of[WW_AXIS_TIME].length);
    if (!axes->months) {
        return ww_fail_memory(input->error);
    }
    return find_months(input, &axes->of[WW_AXIS_TIME], axes->months, scratch);
}
