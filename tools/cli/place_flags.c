#include "place_flags.h"

#include <glib.h>
#include <string.h>

#include "base/geodesy.h"
#include "base/text.h"
#include "base/units.h"
#include "climate/table_hexes.h"
#include "formats/formats.h"

static bool parse_pixel(const char *value, double pixel[2]) {
    g_auto(GStrv) parts = g_strsplit(value, ",", -1);
    return g_strv_length(parts) == 2 && ww_parse_number(ww_text_of(parts[0]), &pixel[0]) &&
           ww_parse_number(ww_text_of(parts[1]), &pixel[1]);
}

static ww_status place_of_pixel(const ww_world *world, const char *flag, const char *value,
                                ww_lat_lon *place, ww_error *error) {
    const ww_source_grid *file = &ww_world_source(world)->grid;
    const int width = file->width ? file->width : ww_world_heightmap(world)->width;
    const int height = file->width ? file->height : ww_world_heightmap(world)->height;
    double pixel[2];
    if (!parse_pixel(value, pixel)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s takes X,Y from the top left, such as 120,45, not '%s'", flag, value);
    }
    if (pixel[0] < 0 || pixel[0] >= width || pixel[1] < 0 || pixel[1] >= height) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s %s is off the map, whose pixels run from 0,0 at the top left to "
                       "%d,%d",
                       flag, value, width - 1, height - 1);
    }
    const double centre[2] = {floor(pixel[0]) + 0.5, floor(pixel[1]) + 0.5};
    if (!ww_source_place_of(ww_world_scene(world), centre, &place->lat_deg, &place->lon_deg) ||
        !ww_bounds_hold(ww_world_map(world)->bounds, *place)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s %s lies in the picture's margin; choose a pixel of the map itself", flag,
                       value);
    }
    return WW_OK;
}

// "H0412" as in the spreadsheet, or "0412" as on the map. NULL if it is neither.
static const char *hex_digits(const char *value) {
    const char *digits = value + (g_ascii_toupper(value[0]) == 'H');
    return strlen(digits) >= 4 && digits[strspn(digits, "0123456789")] == '\0' ? digits : NULL;
}

static ww_status place_of_hex(ww_world *world, const char *flag, const char *digits,
                              ww_lat_lon *place, ww_error *error) {
    ww_table_grid grid;
    WW_TRY(ww_plan_table_grid(ww_world_model(world), ww_world_options(world)->scene.hex_size_km,
                              ww_world_options(world)->scene.units, &grid, error));
    ww_table_cell cell;
    if (!ww_table_cell_numbered(&grid, digits, &cell)) {
        const ww_table_cell last = {grid.columns - 1, grid.rows - 1};
        return ww_fail(error, WW_BAD_OPTION,
                       "%s %.24s is no hex of the table, which runs from %s to %s; give the "
                       "--hex-size, --units and --crop that it was made with",
                       flag, digits, ww_table_number_of(&grid, (ww_table_cell){0}).text,
                       ww_table_number_of(&grid, last).text);
    }
    const ww_lat_lon centre = ww_table_centre(&grid, cell);
    *place = (ww_lat_lon){centre.lat_deg, centre.lon_deg};
    ww_note_table_grid(ww_world_output_notes(world), ww_world_model(world), &grid);
    return WW_OK;
}

static ww_label pixel_flag(const char *flag) {
    return ww_label_of("%s-pixel", flag);
}

bool ww_has_place_flag(const ww_request *request, const char *flag) {
    return ww_flag_value(request, flag) || ww_flag_value(request, pixel_flag(flag).text);
}

ww_status ww_read_place_flag(const ww_request *request, const char *flag, ww_world *world,
                             ww_lat_lon *place, ww_error *error) {
    const ww_label by_pixel = pixel_flag(flag);
    const char *degrees = ww_flag_value(request, flag);
    const char *pixel = ww_flag_value(request, by_pixel.text);
    if (!degrees == !pixel) {
        return ww_fail(error, WW_BAD_OPTION, "%s needs one place: give either %s LAT,LON or %s X,Y",
                       request->command->name, flag, by_pixel.text);
    }
    if (pixel) {
        WW_TRY(place_of_pixel(world, by_pixel.text, pixel, place, error));
    } else if (hex_digits(degrees)) {
        WW_TRY(place_of_hex(world, flag, hex_digits(degrees), place, error));
    } else {
        double place_deg[2];
        WW_TRY(ww_parse_place(flag + 2, degrees, place_deg, error));
        *place = (ww_lat_lon){place_deg[0], place_deg[1]};
    }
    const ww_bounds view = ww_world_view(world)->bounds;
    if (!ww_bounds_hold(view, *place)) {
        const bool on_map = ww_bounds_hold(ww_world_map(world)->bounds, *place);
        return ww_fail(
            error, WW_BAD_OPTION, "%s is %s, which spans %s; %s", ww_position_words(*place).text,
            on_map ? "outside the crop" : "off the map", ww_bounds_in_words(view).text,
            on_map ? "widen --crop"
                   : ww_label_of("give the latitude first, or use %s X,Y", by_pixel.text).text);
    }
    return WW_OK;
}
