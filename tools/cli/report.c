#include "report.h"

#include <glib.h>
#include <math.h>

#include "base/error.h"
#include "formats/formats.h"

char *ww_one_line(const char *text) {
    char *line = g_utf8_make_valid(text, -1);
    for (char *letter = line; *letter; letter++) {
        if (g_ascii_iscntrl(*letter)) {
            *letter = '?';
        }
    }
    return line;
}

json_t *ww_json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return text[0] ? json_string(valid) : json_null();
}

json_t *ww_json_place(ww_lat_lon place) {
    return json_pack("{sf sf}", "lat", ww_rounded(place.lat_deg, WW_DEGREE_DECIMALS), "lon",
                     ww_rounded(remainder(place.lon_deg, 360), WW_DEGREE_DECIMALS));
}

ww_status ww_print_json(json_t *report, const ww_world *world, ww_error *error) {
    json_t *notes = json_array();
    for (int i = 0; ww_world_note(world, i); i++) {
        json_array_append_new(notes, ww_json_text(ww_world_note(world, i)));
    }
    if (json_object_set_new(report, "notes", notes) != 0) {
        json_decref(report);
        return ww_fail_memory(error);
    }
    (void)json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(report);
    printf("\n");
    return WW_OK;
}
