// GDAL, NetCDF and librsvg are loaded only by a run that needs them, and are missed by name.
#include "support/command.h"
#include "support/files.h"

static void save_files(void) {
    static const char grid[] = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 40\ncellsize 5\n0 900\n";
    static const char track[] = "{\"type\":\"Point\",\"coordinates\":[0,0],\"crs\":\"EPSG:3857\"}";
    static const char drawing[] =
        "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='9'/>";
    ww_save_island("in.png");
    ww_save_bytes("in.svg", drawing, strlen(drawing));
    ww_save_bytes("in.asc", grid, strlen(grid));
    ww_save_bytes("utm.asc", grid, strlen(grid));
    ww_save_bytes("utm.prj", "Projection UTM", 14);
    ww_save_bytes("in.ter", "TERRAGENTERRAIN SIZE", 20);
    ww_save_bytes("wind.nc", "CDF\1", 4);
    ww_save_bytes("road.json", track, strlen(track));
    for (int i = 0; i < 2; i++) {
        ww_test_raster *raster = ww_new_raster(2, 2, 1, WW_RAW_INT16, (float[]){0, 900, 300, 0});
        ww_georeference(raster, i ? 3857 : 4326, 10, 50, i ? 1e5 : 5, i ? -1e5 : -5);
        ww_save_raster(raster, i ? "projected.tif" : "degrees.tif");
    }
}

// glibc's loader lists what it loads.
static void assert_loads(const char *arguments, const char *libraries) {
    g_autofree char *line = g_strdup_printf("LD_DEBUG=files \"$0\" %s 2>log >/dev/null && grep -oE "
                                            "'file=lib(gdal|netcdf|rsvg)' log | head -1",
                                            arguments);
    assert_int_equal(shell(line), 0);
    assert_string_equal(out, libraries);
}

static void the_main_job_loads_none(void **state) {
    (void)state;
#ifndef __GLIBC__
    skip();
#endif
    save_files();
    assert_loads("map in.png --hexes 16 --width 300 -o map.png", "");
    assert_loads("export degrees.tif --hexes 16 -o out.tif", "");
    assert_loads("info in.asc", "");
    assert_loads("export in.png --hexes 16 --width 20 -o out.nc", "");
    if (WW_HAS_SVG) {
        assert_loads("info in.svg", "file=librsvg\n");
    }
    ww_skip_without_gis();
    assert_loads("info projected.tif", "file=libgdal\n");
    assert_loads("info in.png --wind-file out.nc", "file=libnetcdf\n");
}

// In a build that has them, empty files of their names stand for libraries that will not load.
static void what_needs_them_is_refused_by_name(void **state) {
    (void)state;
    static const struct {
        const char *arguments, *words;
        int exit_status;
    } runs[] = {
        {"info utm.asc", "'utm.asc' is an ESRI ASCII grid in a projection, which needs", 1},
        {"info in.ter", "'in.ter' is a Terragen file, which needs", 1},
        {"info projected.tif", "save it as a PNG, or as a GeoTIFF in latitude and longitude", 1},
        {"info in.png --input-projection robinson", "--input-projection needs", 2},
        {"info in.png --wind-file wind.nc", "'wind.nc' is NetCDF, which needs", 1},
        {"map in.png --hexes 16 --track road.json -o map.png", "EPSG:3857, which needs", 1},
    };
    if (strchr(WW_LOADED_FILES, '/')) {
        skip();
    }
    save_files();
    assert_int_equal(shell("for name in " WW_LOADED_FILES "; do : >$name; done"), 0);
    g_setenv("LD_LIBRARY_PATH", ".", true);
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        assert_fails(runs[i].arguments, runs[i].exit_status, runs[i].words);
        assert_mentions(err, WW_HAS_GIS ? "to be installed (./lib" : "a build of windwright with");
    }
    assert_fails("info in.svg", 1, "'in.svg' is an SVG drawing, which needs");
    assert_mentions(err, WW_HAS_SVG ? "librsvg to be installed" : "a build of windwright with");
    succeed("info degrees.tif");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(the_main_job_loads_none),
        ww_file_test(what_needs_them_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
