// Reading winds as reanalyses, climate models and grib2json store them.
#include <glib/gstdio.h>
#include <unistd.h>

#include "formats/formats.h"
#include "formats/wind/wind.h"
#include "support/worlds.h"
#include "wind_files.h"
#include "world/job.h"

static const made_axis lats = {"lat", "units=degrees_north", 7, .first = 90, .step = -30};
static const made_axis lons = {"lon", "units=degrees_east", 12, .first = 0, .step = 30};

static ww_file_wind wind;
static ww_error error;

static ww_status try_watched(const char *name, ww_progress progress) {
    ww_arena_free(&wind.arena);
    wind = (ww_file_wind){0};
    const ww_file file = ww_load_file(name);
    return ww_decode_wind(&file, &ww_test_opener, &wind, &progress, &error);
}

static void read_wind(const char *name) {
    if (try_watched(name, (ww_progress){0}) != WW_OK) {
        fail_msg("%s", error.message);
    }
}

static void save_and_read(const made_file *made) {
    save_wind("wind.nc", made);
    read_wind("wind.nc");
}

static void assert_unreadable(const char *name, const char *words) {
    assert_refused(try_watched(name, (ww_progress){0}), &error, WW_BAD_FILE, words);
    assert_mentions(error.message, name);
}

static void assert_wind(double lat_deg, double lon_deg, int month, double u, double v) {
    const ww_wind_sample found = ww_wind_grid_at(&wind.grid, lat_deg, lon_deg);
    assert_within(found.share, 1, 1e-5);
    assert_within(found.u_m_per_s.in[month], u, 1e-3);
    assert_within(found.v_m_per_s.in[month], v, 1e-3);
}

static void assert_noted(const char *words) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; i < wind.notes.count; i++) {
        g_string_append(all, wind.notes.all[i].line);
    }
    assert_mentions(all->str, words);
}

// u is a tenth of the latitude, and v a tenth of the longitude from -180 up to 180.
static double by_place(int component, const double *at) {
    return component == 0 ? at[0] / 10 : (fmod(at[1] + 540, 360) - 180) / 10;
}

static double by_place_transposed(int component, const double *at) {
    return by_place(component, (double[]){at[2], at[0]}) + at[1];
}

static double by_first_axis(int component, const double *at) {
    return component == 0 ? at[0] : 1;
}

static made_file plain_file(void) {
    return (made_file){{"u", "v"}, "units=m/s", by_place, .axes = {lats, lons}};
}

static void any_layout_of_the_grid_gives_the_same_wind(void **state) {
    (void)state;
    const made_axis uneven = {"y", "units=degree_N", 6,
                              .values = (double[]){-80, -30, 0, 10, 60, 80}};
    const made_axis with_seam = {"longitude", NULL, 13, .first = -180, .step = 30};
    const made_axis westward = {"lon", "units=deg", 13, .first = 360, .step = -30};
    const made_axis layouts[][2] = {{lats, lons}, {uneven, with_seam}, {lats, westward}};
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        save_and_read(&(made_file){
            {"U10M", "V10M"}, "units=m s-1", by_place, .axes = {layouts[i][0], layouts[i][1]}});
        assert_bounds(wind.grid.bounds, (ww_bounds){-90, 90, -180, 180}, 0);
        assert_int_equal(wind.grid.lon.count, 12);
        assert_wind(60, -90, JANUARY, 6, -9);
        assert_wind(-17, 400, JULY, -1.7, 4);
        assert_wind(0, 165, JULY, 0, -1.5); // midway across the seam
        assert_noted("all year");
        assert_false(wind.grid.drives_currents);
    }
    const made_axis months = {"month", NULL, 12, .first = 1, .step = 1};
    save_and_read(
        &(made_file){{"u", "v"}, NULL, by_place_transposed, .axes = {lons, months, lats}});
    assert_wind(60, -90, JULY, 13, -2);
    assert_noted("no unit");
    assert_true(wind.grid.drives_currents);
}

static void a_region_fades_out_beyond_its_edge(void **state) {
    (void)state;
    made_file made = plain_file();
    made.axes[0] = (made_axis){"lat", NULL, 3, .first = 10, .step = 10};
    made.axes[1] = (made_axis){"lon", NULL, 4, .values = (double[]){-170, -160, 170, 180}};
    save_and_read(&made);
    assert_bounds(wind.grid.bounds, (ww_bounds){5, 35, 165, 205}, 1e-9);
    assert_wind(34, -160, APRIL, 3.4, -16);
    assert_within(ww_wind_grid_at(&wind.grid, 20, -151.25).share, 0.5, 1e-3);
    assert_within(ww_wind_grid_at(&wind.grid, 20, 0).share, 0, 0);
    assert_true(ww_wind_grid_meets(&wind.grid, (ww_bounds){11, 12, -178, -177}));
    assert_false(ww_wind_grid_meets(&wind.grid, (ww_bounds){11, 12, 0, 160}));
    assert_noted("5N to 35N, 165E to 155W");
}

static void dates_fall_in_their_months(void **state) {
    (void)state;
    const struct {
        const char *units, *calendar;
        double first_moment;
        int month;
    } cases[] = {
        {"seconds since 1970-01-01", "proleptic_gregorian", 1709251200, 2}, // 2024
        {"hours since 1900-01-01 00:00:00.0", "gregorian", 876576, 0},      // 2000
        {"days since 1800-01-01 00:00:0.0", "", -657073, 0},                // the Julian year 1
        {"hours since 1-1-1 00:00:0.0", "", 17067072, 0},                   // 1948
        {"minutes since 2020-06-30T23:30:00Z", "standard", 30, 6},
        {"days since 1850-01-01", "noleap", 365 * 150 + 59, 2},
        {"days since 1850-01-01", "all_leap", 366 * 150 + 60, 2},
        {"days since 1900-01-01", "julian", 60, 2},
        {"days since 1850-1-1", "360_day", 360 * 150 + 330, 11},
        {"months since 1960-03", "", 14, 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ww_time_scale scale;
        assert_true(ww_parse_time_scale(cases[i].units, cases[i].calendar, &scale));
        const double minute_before = cases[i].first_moment - 1 / (1440 * scale.days_per_unit);
        assert_int_equal(ww_month_of_time(&scale, cases[i].first_moment), cases[i].month);
        assert_int_equal(ww_month_of_time(&scale, minute_before), (cases[i].month + 11) % 12);
        assert_int_equal(ww_month_of_time(&scale, NAN), -1);
    }
}

static void read_times(made_axis time) {
    save_and_read(
        &(made_file){{"uas", "vas"}, "units=m s-1", by_first_axis, .axes = {time, lats, lons}});
}

static void steps_are_averaged_and_months_interpolated(void **state) {
    (void)state;
    const char *days = "units=days since 2000-01-01;calendar=360_day";
    read_times((made_axis){"time", days, 3, .values = (double[]){30, 50, 130}});
    assert_wind(0, 0, 1, 40, 1);
    assert_wind(0, 0, 2, 70, 1);
    assert_wind(0, 0, JANUARY, 50, 1); // eight ninths of the way from May to February
    assert_noted("only February, May");

    read_times((made_axis){"time", days, 2, 30, 30, .bounds = (double[]){0, 30, 30, 60}});
    assert_wind(0, 0, JANUARY, 30, 1);

    save_wind(
        "odd.nc",
        &(made_file){{"u", "v"},
                     NULL,
                     by_first_axis,
                     .axes = {{"time", "units=sols since 2000-01-01;calendar=darian", 2, .step = 1},
                              lats,
                              lons}});
    assert_unreadable("odd.nc", "darian");
}

// The first is January, stamped with its end. The second is June to August, stamped in May.
static void a_climatology_is_in_the_month_that_its_bounds_span(void **state) {
    (void)state;
    const double last_year = 29 * 365;
    read_times((made_axis){"time",
                           "units=days since 1981-01-01;calendar=noleap;climatology=periods", 2, 31,
                           90, .bounds = (double[]){0, last_year + 31, 151, last_year + 243}});
    assert_wind(0, 0, JANUARY, 31, 1);
    assert_wind(0, 0, JULY, 121, 1);
}

static double by_day_of_month(int component, const double *at) {
    return component == 0 ? fmod(at[0], 100) : 0;
}

static void dates_may_be_digits(void **state) {
    (void)state;
    const made_axis dates = {"date", NULL, 2, .values = (double[]){20230705, 20240109}};
    save_and_read(&(made_file){
        {"u10", "v10"}, "units=m s**-1", by_day_of_month, .axes = {dates, lats, lons}});
    assert_wind(0, 0, JULY, 5, 0);
    assert_wind(0, 0, JANUARY, 9, 0);
}

// January is in the first release and February in the second. The far south is in neither.
static double packed_era5(int component, const double *at) {
    const bool released = (at[0] == 0) == (at[1] == 1);
    return released && at[2] > -90 ? 100 * (at[1] + component) : -32767;
}

static void era5_is_unpacked_and_its_releases_merged(void **state) {
    (void)state;
    const made_axis time = {"valid_time", "units=hours since 1900-01-01", 2, .step = 31 * 24};
    const made_axis expver = {"expver", NULL, 2, .first = 1, .step = 4};
    save_and_read(&(made_file){{"u10", "v10"},
                               "units=m s**-1;scale_factor=0.001;add_offset=2;_FillValue=-32767",
                               packed_era5,
                               .axes = {time, expver, lats, lons},
                               .type = NC_SHORT,
                               .format = NC_NETCDF4,
                               .chunk = (size_t[]){2, 1, 3, 5}});
    assert_wind(30, 60, JANUARY, 2.1, 2.2);
    assert_wind(30, 60, 1, 2.5, 2.6);
    assert_within(ww_wind_grid_at(&wind.grid, -90, 0).share, 0, 0);
    assert_noted("15% of its points");
}

static double under_ground_at_30n(int component, const double *at) {
    return at[0] == 1000 && at[1] == 30 ? -99.9 : at[0] / 100 + component;
}

static double by_step_and_sigma(int component, const double *at) {
    return component == 0 ? at[0] / 480 : at[1];
}

static void the_lowest_level_with_a_value_is_taken(void **state) {
    (void)state;
    const made_axis hpa = {"level", "units=millibar", 3, .values = (double[]){500, 1000, 850}};
    save_and_read(&(made_file){{"U", "V"},
                               "units=m/s;missing_value=-99.9",
                               under_ground_at_30n,
                               .axes = {hpa, lats, lons}});
    assert_wind(0, 0, JULY, 10, 11);
    assert_wind(30, 0, JULY, 8.5, 9.5);
    assert_noted("level = 1000 millibar");

    const made_axis heights = {"h", "units=m;positive=up", 2, .first = 100, .step = -90};
    save_and_read(
        &(made_file){{"u", "v"}, "units=m/s", by_first_axis, .axes = {heights, lats, lons}});
    assert_wind(0, 0, JULY, 10, 1);
}

static void exoplasim_steps_make_one_year(void **state) {
    (void)state;
    const made_axis steps = {"time", "units=timesteps", 24, .first = 480, .step = 480};
    const made_axis sigma = {"lev", "units=nondimensional", 3, .first = 0.18, .step = 0.4};
    const made_axis gaussian = {"lat", "units=deg", 4,
                                .values = (double[]){59.44, 19.88, -19.88, -59.44}};
    save_and_read(&(made_file){
        {"ua", "va"}, "units=m s-1", by_step_and_sigma, .axes = {steps, sigma, gaussian, lons}});
    assert_wind(89, 0, JULY, 13.5, 0.98);
    assert_noted("24 steps are taken as one year");
    assert_noted("lev = 0.98,");
}

static double by_longitude(int component, const double *at) {
    return component == 0 ? at[2] / 30 : 0;
}

// The wind that a planet is given in the middle of its leftmost twelfth.
static double leftmost_wind(const char *time_units, const char *option, const char *value) {
    static const float sea[32 * 16];
    const made_axis steps = {"time", time_units, 12, .first = 15, .step = 30};
    save_wind("wind.nc",
              &(made_file){{"ua", "va"}, NULL, by_longitude, .axes = {steps, lats, lons}});
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set_map(world, &(ww_heightmap){32, 16, .samples = sea}, NULL), WW_OK);
    assert_int_equal(ww_world_set(world, option, value, NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "wind-file", "wind.nc", NULL), WW_OK);
    assert_int_equal(ww_read_changed_files(world, NULL), WW_OK);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_GLOBE, NULL), WW_OK);
    const ww_wind_sample found = ww_wind_grid_at(world->model.globe.given_wind, 0, -165);
    ww_world_destroy(world);
    return found.u_m_per_s.in[JULY];
}

static void exoplasim_begins_at_the_left_edge_of_an_unplaced_planet(void **state) {
    (void)state;
    assert_within(leftmost_wind("units=timesteps", "globe", "yes"), 0, 1e-3);
    assert_within(leftmost_wind("units=timesteps", "lon", "-180,180"), 6.5, 1e-3);
    assert_within(leftmost_wind("units=days since 2000-01-01", "globe", "yes"), 6.5, 1e-3);
}

static void speeds_are_converted(void **state) {
    (void)state;
    const struct {
        const char *attributes;
        double m_per_s;
    } cases[] = {{"units=knots", 0.514444},
                 {"units=km h-1", 1 / 3.6},
                 {"units=Km/Hr", 1 / 3.6},
                 {"units=mph", 0.44704},
                 {"units=meters per second", 1}};
    made_file made = plain_file();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        made.attributes = cases[i].attributes;
        save_and_read(&made);
        assert_wind(60, 30, JULY, 6 * cases[i].m_per_s, 3 * cases[i].m_per_s);
    }
    made.attributes = "units=Beau\nfort";
    save_wind("wind.nc", &made);
    assert_unreadable("wind.nc", "'Beau fort'");
}

static void the_other_component_is_found_beside_the_first(void **state) {
    (void)state;
    made_file u = {{"uwnd", NULL}, "units=m/s", by_place, .axes = {lats, lons}};
    made_file v = {{NULL, "vwnd"}, "units=m/s", by_place, .axes = {lats, lons}};
    save_wind("gauss.uwnd.nc", &u);
    assert_unreadable("gauss.uwnd.nc", "no vwnd");
    save_wind("gauss.vwnd.nc", &v);
    read_wind("gauss.uwnd.nc");
    assert_wind(60, 30, JULY, 6, 3);
    read_wind("gauss.vwnd.nc");
    assert_wind(60, 30, JULY, 6, 3);
    v.axes[1].first = 15;
    save_wind("gauss.vwnd.nc", &v);
    assert_unreadable("gauss.uwnd.nc", "different places");
}

static void a_file_that_is_cut_short_is_refused(void **state) {
    (void)state;
    const int formats[] = {0, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(formats); i++) {
        made_file made = plain_file();
        made.format = formats[i / 2];
        made.has_records = i % 2;
        save_and_read(&made);
        GStatBuf whole;
        assert_int_equal(g_stat("wind.nc", &whole), 0);
        assert_int_equal(truncate("wind.nc", whole.st_size - 1), 0);
        assert_unreadable("wind.nc", "cut short");
    }
}

static double nothing(int component, const double *at) {
    (void)component, (void)at;
    return 1e20;
}

static void other_files_are_refused_by_name(void **state) {
    (void)state;
    ww_save_island("island.png");
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set(world, "wind-file", "absent.nc", NULL), WW_OK);
    assert_refused(ww_read_map(world, "island.png", &error), &error, WW_BAD_FILE, "'absent.nc'");
    assert_mentions(error.message, "check the name");
    assert_int_equal(ww_world_set(world, "wind-file", ".", NULL), WW_OK);
    assert_refused(ww_read_map(world, "island.png", &error), &error, WW_BAD_FILE, "a folder");
    ww_world_destroy(world);
    const char *const texts[][2] = {{"GRIB", "is GRIB"},
                                    {"PK..", "archive"},
                                    {"u,v", "neither"},
                                    {"{}", "holds no wind"},
                                    {"[{\"header\":", "cut short"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        ww_save_bytes("wind.nc", texts[i][0], strlen(texts[i][0]));
        assert_unreadable("wind.nc", texts[i][1]);
    }
    save_wind("wind.nc", &(made_file){{"tas", "pr"}, NULL, by_place, .axes = {lats, lons}});
    assert_unreadable("wind.nc", "holds no wind");
    save_wind("wind.nc", &(made_file){{"u", "v"}, NULL, nothing, .axes = {lats, lons}});
    assert_unreadable("wind.nc", "only missing values");
    const made_axis rotated = {"rlat", "standard_name=grid_latitude;units=degrees", 2, .step = 1};
    save_wind("wind.nc", &(made_file){{"u", "v"}, NULL, by_place, .axes = {rotated, lons}});
    assert_unreadable("wind.nc", "regrid");
}

// A grid of 3 by 2 points, 10 degrees apart, whose u and v are alike.
static void add_records(GString *json, const char *header, const char *data) {
    for (int parameter = 3; parameter >= 2; parameter--) {
        g_string_append_printf(
            json,
            "%s{'header':{'parameterNumber':%d,'nx':3,'ny':2,'dx':10,'dy':10,%s},'data':[%s]}",
            json->len ? "," : "\xef\xbb\xbf [", parameter, header, data);
    }
}

static void save_records(GString *json) {
    g_string_append(json, "]");
    ww_save_bytes("wind.json", g_strdelimit(json->str, "'", '"'), json->len);
    g_string_truncate(json, 0);
}

static void json_is_read_in_the_order_of_its_scan_mode(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"'lo1':350,'la1':10", "1,2,3,4,5,null"},
        {"'lo1':10,'la1':10,'scanMode':128", "3,2,1,null,5,4"},
        {"'lo1':-10,'la1':0,'scanMode':64", "4,5,null,1,2,3"},
        {"'lo1':-10,'la1':0,'la2':10", "4,5,null,1,2,3"},
        {"'lo1':-10,'la1':10,'scanMode':32", "1,4,2,5,3,null"},
        {"'lo1':-10,'la1':10,'scanMode':16", "1,2,3,null,5,4"},
    };
    g_autoptr(GString) json = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        add_records(json, cases[i][0], cases[i][1]);
        save_records(json);
        read_wind("wind.json");
        assert_wind(10, 10, JULY, 3, 3);
        assert_wind(0, -10, JANUARY, 4, 4);
        assert_within(ww_wind_grid_at(&wind.grid, 0, 10).share, 0, 0);
    }
    add_records(json, cases[0][0], "1,2,3");
    save_records(json);
    assert_unreadable("wind.json", "3 values for a grid of 3 by 2");
}

static bool cancel(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static void json_may_hold_several_times_and_levels(void **state) {
    (void)state;
    g_autoptr(GString) json = g_string_new(NULL);
    add_records(json, "'lo1':0,'la1':10,'surface1Type':100,'surface1Value':85000", "9,9,9,9,9,9");
    add_records(json, "'lo1':0,'la1':10,'refTime':'2014-01-31T00:00:00.000Z'", "4,4,4,4,4,4");
    add_records(json, "'lo1':0,'la1':10,'refTime':'2014-06-30T18:00','forecastTime':6",
                "-4,-4,-4,-4,-4,-4");
    save_records(json);
    read_wind("wind.json");
    assert_wind(5, 5, JULY, -4, -4);
    assert_wind(5, 5, APRIL, 0, 0);

    assert_int_equal(try_watched("wind.json", (ww_progress){cancel, NULL}), WW_CANCELLED);
    const made_file made = plain_file();
    save_wind("wind.nc", &made);
    assert_int_equal(try_watched("wind.nc", (ww_progress){cancel, NULL}), WW_CANCELLED);
}

static void a_fine_grid_is_read_in_blocks_and_averaged(void **state) {
    (void)state;
    const made_axis rows = {"lat", NULL, 1101, .first = 0, .step = 0.05};
    const made_axis columns = {"lon", NULL, 1001, .first = 0, .step = 0.05};
    save_and_read(&(made_file){{"u", "v"}, "units=m/s", by_place, .axes = {rows, columns}});
    assert_int_equal(wind.grid.lon.count, 501);
    assert_wind(54, 49, JULY, 5.4, 4.9);
    assert_wind(1, 2, JULY, 0.1, 0.2);
    assert_noted("averaged 2 by 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(any_layout_of_the_grid_gives_the_same_wind),
        ww_file_test(a_region_fades_out_beyond_its_edge),
        cmocka_unit_test(dates_fall_in_their_months),
        ww_file_test(steps_are_averaged_and_months_interpolated),
        ww_file_test(dates_may_be_digits),
        ww_file_test(era5_is_unpacked_and_its_releases_merged),
        ww_file_test(the_lowest_level_with_a_value_is_taken),
        ww_file_test(exoplasim_steps_make_one_year),
        ww_file_test(exoplasim_begins_at_the_left_edge_of_an_unplaced_planet),
        ww_file_test(a_climatology_is_in_the_month_that_its_bounds_span),
        ww_file_test(speeds_are_converted),
        ww_file_test(the_other_component_is_found_beside_the_first),
        ww_file_test(a_file_that_is_cut_short_is_refused),
        ww_file_test(other_files_are_refused_by_name),
        ww_file_test(json_is_read_in_the_order_of_its_scan_mode),
        ww_file_test(json_may_hold_several_times_and_levels),
        ww_file_test(a_fine_grid_is_read_in_blocks_and_averaged),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&wind.arena);
    return failed;
}
