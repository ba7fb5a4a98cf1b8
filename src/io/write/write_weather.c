#include "io/write/write_weather.h"

#include "io/files/input_file.h"
#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/output_notes.h"
#include "io/project/project.h"
#include "io/write/write.h"
#include "io/write/write_picture.h"

// Frames count from 1, and have as many digits as the last, so that they sort.
static char *frame_path(ww_weather_pictures pictures, const char *path, int frame) {
    if (!pictures.numbered) {
        return g_strdup(path);
    }
    const int digits = pictures.period.days < 1000 ? 3 : 4;
    return ww_path_beside(path, ww_label_of("-%0*d%s", digits, frame, strrchr(path, '.')).text);
}

static ww_status check_paths(ww_world *world, ww_weather_pictures pictures, const char *path,
                             ww_error *error) {
    int format = 0;
    WW_TRY(pictures.as_texture ? ww_find_extension(path, (const char *const[]){".png", NULL},
                                                   "a texture", &format, error)
                               : ww_check_picture_path(path, error));
    for (int frame = 1; frame <= pictures.period.days; frame++) {
        g_autofree char *name = frame_path(pictures, path, frame);
        WW_TRY(ww_check_output(world, name, error));
    }
    g_autofree char *next = frame_path(pictures, path, pictures.period.days + 1);
    if (pictures.numbered && g_file_test(next, G_FILE_TEST_EXISTS)) {
        ww_warn(ww_world_output_notes(world),
                "'%s' is left from a longer run; delete it before making a film", next);
    }
    return WW_OK;
}

// The options cannot tell a project's `style = atlas` from the default, but its lines can.
static bool style_is_given(const ww_world *world) {
    const char *path = ww_world_source(world)->project_path;
    ww_project project;
    g_autofree char *text = NULL;
    const ww_option *style = NULL;
    return ww_was_asked(world, "style") ||
           (path[0] && ww_read_text_file(path, "a project file", &text, NULL) == WW_OK &&
            ww_parse_project(text, path, &project, NULL) == WW_OK &&
            ww_option_find("style", &style, NULL) == WW_OK &&
            project.lines[style - ww_option_at(0)] != 0);
}

static ww_status write_days(ww_world *world, ww_weather_pictures pictures, const char *path,
                            ww_map_sequence *film, ww_error *error) {
    ww_options options = *ww_world_options(world);
    options.scene.layer = WW_LAYER_CLOUDS;
    options.scene.seasons = options.biome_masks = false;
    if (!pictures.as_texture && !style_is_given(world)) {
        options.scene.style = WW_STYLE_SATELLITE;
    }
    for (int frame = 1; frame <= pictures.period.days; frame++) {
        g_autofree char *name = frame_path(pictures, path, frame);
        options.scene.day = pictures.period.first_day + frame - 1;
        (void)ww_world_change_options(world, &options);
        WW_TRY(pictures.as_texture
                   ? ww_write_overlay(world, name, error)
                   : ww_write_map_frame(world, pictures.numbered ? film : NULL, name, error));
    }
    return WW_OK;
}

ww_status ww_write_weather(ww_world *world, ww_weather_pictures pictures, const char *path,
                           ww_error *error) {
    const ww_options given = *ww_world_options(world);
    WW_TRY(ww_check_calendar(&given.scene.calendar, error));
    WW_TRY(check_paths(world, pictures, path, error));
    ww_note_unused_by(world, pictures.as_texture ? WW_PRODUCT_TEXTURE : WW_PRODUCT_CLOUDS);
    ww_map_sequence film = {0};
    const ww_status status = write_days(world, pictures, path, &film, error);
    ww_weather_destroy(film.weather);
    (void)ww_world_change_options(world, &given);
    return status;
}
