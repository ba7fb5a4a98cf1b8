// The one reader of pictures: it finds the frame, asks what kind of picture lies inside, and reads
// that as heights, or else as a coast with the mountains that are drawn on it.
#include <float.h>
#include <string.h>

#include "import/artwork.h"
#include "import/picture.h"

typedef struct reading {
    const ww_import *import;
    const ww_import_params *params;
    ww_decoded_image *image;
    ww_imported *result;
    ww_arena *arena; // for the result
    ww_arena scratch;
    ww_picture picture;
    bool is_image; // and so may be a painting; else it holds measurements
    ww_error *error;
} reading;

static ww_status check_memory(const reading *work, bool has_room) {
    return has_room ? WW_OK : ww_refuse_too_large(work->import->name, work->error);
}

static ww_status read_channel(reading *work, ww_channel channel, bool with_colours) {
    if (with_colours) {
        work->picture.colours = WW_NEW(&work->scratch, uint32_t, ww_picture_pixels(&work->picture));
        WW_TRY(check_memory(work, work->picture.colours));
    }
    return ww_read_picture(work->image, channel, &work->picture, &work->scratch,
                           work->import->progress, work->error);
}

static ww_status read_by_key(reading *work) {
    const ww_import_params *params = work->params;
    const char *rival = params->invert                         ? "invert"
                        : params->sea_colour != WW_NOT_GIVEN   ? "sea-colour"
                        : (int)params->channel != WW_NOT_GIVEN ? "channel"
                        : !isnan(params->sea_at_px[0])         ? "sea-at"
                        : !isnan(params->land_at_px[0])        ? "land-at"
                        : !isnan(params->mountains_like_px[0]) ? "mountains-like"
                        : (int)params->read_as != WW_NOT_GIVEN ? "read-as"
                                                               : NULL;
    if (rival) {
        return ww_fail(work->error, WW_BAD_OPTION,
                       "{height-key} and --%s both say what the colours mean; give one of them",
                       rival);
    }
    WW_TRY(read_channel(work, WW_CHANNEL_BRIGHTNESS, true));
    ww_arena_free(&work->image->arena);
    return check_memory(work, ww_apply_height_key(&work->picture, work->import->key, &work->scratch,
                                                  work->import->notes));
}

// ---- A heightmap ----

static void invert(ww_picture *picture, float lowest_ground) {
    for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel++) {
        picture->samples[pixel] = lowest_ground - picture->samples[pixel];
    }
}

// Measurements have no white, so their highest stands for it.
static float white_of(const reading *work) {
    if (work->is_image) {
        return work->picture.white;
    }
    float highest = -INFINITY;
    for (size_t pixel = 0; pixel < ww_picture_pixels(&work->picture); pixel++) {
        const float sample = work->picture.samples[pixel];
        highest = isfinite(sample) ? ww_max(sample, highest) : highest;
    }
    return highest;
}

static float sample_of(const ww_picture *picture, uint32_t rgb, ww_channel channel) {
    const bool is_one = channel >= WW_CHANNEL_RED && channel <= WW_CHANNEL_BLUE;
    const uint32_t grey = 0x010101;
    return ww_brightness_of(
        picture, is_one ? grey * (rgb >> 8 * (WW_CHANNEL_BLUE - channel) & UINT8_MAX) : rgb);
}

// The options outrank the survey, and what is taken from that is noted.
static void settle_greys(const reading *work, ww_survey *survey) {
    static const char *const names[] = {"brightness", "red", "green", "blue", "alpha"};
    const ww_import_params *params = work->params;
    const char *noun = work->import->noun;
    ww_notes *notes = work->import->notes;
    if ((int)params->channel != WW_NOT_GIVEN) {
        survey->channel = params->channel;
    } else if (survey->channel != WW_CHANNEL_BRIGHTNESS) {
        ww_remark(notes,
                  "only the %s's %s varies, and is read as height; change that with {channel}",
                  noun, names[survey->channel]);
    } else if (survey->is_coloured) {
        ww_warn(notes,
                "the %s is in colour, and its brightness is read as height; if its colours stand "
                "for heights, list them in a {height-key}; else choose a {channel}",
                noun);
    }
    if (params->sea_colour != WW_NOT_GIVEN || params->invert || ww_has_sea_level(params) ||
        survey->channel != WW_CHANNEL_BRIGHTNESS) {
        survey->sea_rgb = params->sea_colour;
        survey->dark_is_high = params->invert;
    } else if (survey->dark_is_high && !ww_is_blue(survey->sea_rgb)) {
        ww_remark(notes,
                  "the %s's sea is white and its shores are light, so it is read as with {invert}; "
                  "if dark is low, give {sea-colour} white",
                  noun);
    } else if (survey->sea_rgb != WW_NOT_GIVEN) {
        ww_remark(notes,
                  "#%06x is taken for the %s's sea and made black, and %s land for higher; change "
                  "that with {sea-colour} and {invert}",
                  (unsigned)survey->sea_rgb, noun, survey->dark_is_high ? "darker" : "lighter");
    }
}

static ww_status clear_speckle(reading *work) {
    size_t cleared = 0;
    WW_TRY(check_memory(work, ww_clear_speckle(&work->picture, &work->scratch, &cleared)));
    if (work->result->frame.left > 0) {
        ww_clear_frame_ringing(&work->picture);
    }
    if (cleared > 0) {
        ww_remark(work->import->notes,
                  "%zu faint pixels that compression left in the %s's sea are read as sea; "
                  "{sea-level} 0 keeps them",
                  cleared, work->import->noun);
    }
    return WW_OK;
}

static ww_status read_heightmap(reading *work, ww_survey survey) {
    const ww_import_params *params = work->params;
    ww_picture *picture = &work->picture;
    settle_greys(work, &survey);
    const uint32_t sea_rgb = (uint32_t)survey.sea_rgb;
    const bool is_found_paper =
        survey.dark_is_high && !params->invert && !ww_is_blue(survey.sea_rgb);
    const bool sinks =
        !is_found_paper && (survey.sea_rgb > 0 || (survey.sea_rgb == 0 && survey.dark_is_high));
    WW_TRY(read_channel(work, survey.channel, sinks));
    ww_arena_free(&work->image->arena);
    const float lowest_ground = is_found_paper        ? ww_brightness_of(picture, sea_rgb)
                                : survey.dark_is_high ? white_of(work)
                                                      : 0;
    if (survey.dark_is_high) {
        invert(picture, lowest_ground);
    }
    if (sinks) {
        const float sea_sample = sample_of(picture, sea_rgb, survey.channel);
        return check_memory(
            work, ww_sink_colour(picture, sea_rgb,
                                 survey.dark_is_high ? lowest_ground - sea_sample : sea_sample,
                                 &work->scratch));
    }
    if (!work->is_image || ww_has_sea_level(params)) {
        return WW_OK;
    }
    WW_TRY(picture->lossy ? clear_speckle(work) : WW_OK);
    if (params->sea_colour == WW_NOT_GIVEN && strcmp(work->import->noun, "map") == 0) {
        work->result->marks.sea_level =
            ww_find_sea_level(picture, work->import->noun, work->import->notes);
    }
    return WW_OK;
}

// ---- Any other picture ----

static ww_status check_points(const reading *work, const char *option, const double *points_px,
                              int width, int height) {
    for (const double *at = points_px; at < points_px + 2 * WW_MOST_SEA_POINTS && !isnan(at[0]);
         at += 2) {
        if (at[0] >= width || at[1] >= height) {
            return ww_fail(
                work->error, WW_BAD_OPTION,
                "--%s %g,%g is off the picture, whose pixels run from 0,0 at the top left to %d,%d",
                option, at[0], at[1], width - 1, height - 1);
        }
    }
    return WW_OK;
}

// A click on the margin means the nearest part of the map, just inside the frame.
static void move_inside(double *points_px, ww_pixel_box frame) {
    const int inset_px = (frame.right - frame.left + frame.bottom - frame.top) / 200;
    for (int i = 0; i < 2 * WW_MOST_SEA_POINTS && !isnan(points_px[i]); i++) {
        const int low = i % 2 ? frame.top : frame.left;
        const int high = (i % 2 ? frame.bottom : frame.right) - 1;
        const double moved = points_px[i] < low         ? low + inset_px
                             : points_px[i] >= high + 1 ? high - inset_px
                                                        : points_px[i];
        points_px[i] = fmin(fmax(moved, low), high);
    }
}

static ww_status read_artwork(reading *work, ww_picture_kind kind) {
    ww_picture *picture = &work->picture;
    const ww_pixel_box frame = work->result->frame;
    ww_import_params params = *work->params;
    ww_import import = *work->import;
    import.params = &params;
    move_inside(params.sea_at_px, frame);
    move_inside(params.land_at_px, frame);
    move_inside(params.mountains_like_px, frame);
    if (work->image->type > WW_RAW_UINT16) { // measurements have no white
        WW_TRY(read_channel(work, WW_CHANNEL_BRIGHTNESS, false));
        work->image->full = ww_max(white_of(work), FLT_MIN);
    }
    ww_artwork artwork = {{.name = import.name}, frame.left, frame.top, kind,
                          picture->lossy,        &import};
    WW_TRY(ww_import_painting(work->image, &artwork.picture, &work->scratch, import.progress,
                              work->error));
    ww_arena_free(&work->image->arena);
    uint8_t *land = WW_NEW(&work->scratch, uint8_t, ww_picture_pixels(picture));
    WW_TRY(check_memory(work, land));
    WW_TRY(ww_find_coast(&artwork, land, work->error));
    for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel++) {
        picture->samples[pixel] = land[pixel] ? picture->white : 0;
    }
    work->result->map.in_metres = false;
    work->result->marks.is_coast_only = true;
    work->result->marks.is_artwork = kind == WW_PICTURE_ARTWORK;
    return ww_find_ranges(&artwork, land, &work->result->marks, work->arena, work->error);
}

// ---- Which it is ----

static ww_status settle_frame(const reading *work) {
    const ww_decoded_image *image = work->image;
    const double *margins = work->params->margins_px;
    const bool is_own =
        !image->is_placed && work->params->input_projection == WW_INPUT_EQUIRECTANGULAR;
    ww_pixel_box *frame = &work->result->frame;
    *frame = (ww_pixel_box){0, 0, image->width, image->height};
    if (isnan(margins[0])) {
        WW_TRY(check_memory(work, !is_own || !work->is_image || ww_find_frame(image, frame)));
        if (frame->left > 0) {
            ww_remark(work->import->notes,
                      "the %s lies inside a frame, with margins of %d,%d,%d,%d pixels at the left, "
                      "top, right and bottom; change them with {margins}",
                      work->import->noun, frame->left, frame->top, image->width - frame->right,
                      image->height - frame->bottom);
        }
        return WW_OK;
    }
    if (!is_own) {
        return ww_fail(
            work->error, WW_BAD_OPTION,
            "{margins} suits no map with a georeference or a projection; drop it, or use {crop}");
    }
    *frame = (ww_pixel_box){(int)margins[0], (int)margins[1], image->width - (int)margins[2],
                            image->height - (int)margins[3]};
    return frame->left < frame->right && frame->top < frame->bottom
               ? WW_OK
               : ww_fail(
                     work->error, WW_BAD_OPTION,
                     "{margins} leaves nothing of the picture's %d by %d pixels; make them smaller",
                     image->width, image->height);
}

static void note_kind(const reading *work, const ww_survey *survey) {
    static const char *const kinds[][2] = {
        [WW_PICTURE_HEIGHTMAP] = {"a heightmap", "heightmap"},
        [WW_PICTURE_OUTLINE] = {"an outline in two colours", "outline"},
        [WW_PICTURE_LINE_DRAWING] = {"a line drawing", "drawing"},
        [WW_PICTURE_ARTWORK] = {"a finished map", "artwork"}};
    ww_notes *notes = work->import->notes;
    if (survey->rival != survey->kind) {
        ww_warn(notes,
                "the %s is read as %s, but is about as likely %s; for that give {read-as} %s",
                work->import->noun, kinds[survey->kind][0], kinds[survey->rival][0],
                kinds[survey->rival][1]);
    } else if (survey->kind >= WW_PICTURE_LINE_DRAWING &&
               (int)work->params->read_as == WW_NOT_GIVEN) {
        ww_remark(notes, "the %s is read as %s; change that with {read-as}", work->import->noun,
                  kinds[survey->kind][0]);
    }
}

static ww_status read_image(reading *work) {
    ww_decoded_image *image = work->image;
    const ww_import_params *params = work->params;
    WW_TRY(check_points(work, "sea-at", params->sea_at_px, image->width, image->height));
    WW_TRY(check_points(work, "land-at", params->land_at_px, image->width, image->height));
    WW_TRY(check_points(work, "mountains-like", params->mountains_like_px, image->width,
                        image->height));
    if (params->read_as == WW_PICTURE_HEIGHTMAP && ww_has_points(params)) {
        return ww_fail(work->error, WW_BAD_OPTION,
                       "a heightmap's greys give its coast and its mountains; drop {read-as}, or "
                       "else {sea-at}, {land-at} and {mountains-like}");
    }
    WW_TRY(settle_frame(work));
    ww_crop_image(image, work->result->frame);
    const bool is_deep = image->type == WW_RAW_UINT16 && !image->palette;
    float *samples = WW_NEW(work->arena, float, ww_image_pixels(image));
    WW_TRY(check_memory(work, samples));
    work->picture = (ww_picture){image->width, image->height, samples,
                                 is_deep ? UINT16_MAX : UINT8_MAX, .lossy = image->lossy};
    work->result->map = (ww_heightmap){image->width, image->height, samples,
                                       .in_metres = image->is_placed || work->import->key};
    if (work->import->key) {
        return read_by_key(work);
    }
    ww_survey survey = {.sea_rgb = WW_NOT_GIVEN};
    if (work->is_image || ww_has_points(params) || (int)params->read_as != WW_NOT_GIVEN) {
        WW_TRY(check_memory(work, ww_survey_picture(image, params, &survey)));
        note_kind(work, &survey);
    }
    return survey.kind == WW_PICTURE_HEIGHTMAP ? read_heightmap(work, survey)
                                               : read_artwork(work, survey.kind);
}

ww_status ww_import_heights(const ww_import *import, ww_decoded_image *image, ww_imported *result,
                            ww_arena *arena, ww_error *error) {
    *result = (ww_imported){0};
    reading work = {import,        import->params,
                    image,         result,
                    arena,         .is_image = !image->is_placed && image->type <= WW_RAW_UINT16,
                    .error = error};
    const ww_status status = read_image(&work);
    ww_arena_free(&work.scratch);
    ww_arena_free(&image->arena);
    return status;
}
