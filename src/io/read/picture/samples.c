// A raster's samples are read as brightness, and read again if it proves to be a painting.
#include <string.h>

#include "io/read/picture/guess.h"
#include "io/read/picture/strips.h"

enum {
    GLANCE_ACROSS = 256
};

typedef struct reading {
    ww_raster *raster;
    const ww_import_params *params;
    ww_notes *notes;
    const char *noun;
    ww_picture picture;
    bool is_image; // and so may be a painting; else it holds measurements
} reading;

static bool structure_mentions(GDALDatasetH dataset, const char *item, const char *word) {
    const char *value = GDALGetMetadataItem(dataset, item, "IMAGE_STRUCTURE");
    return value && strstr(value, word);
}

static bool is_lossy(GDALDatasetH dataset) {
    const char *driver = GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
    return strcmp(driver, "JPEG") == 0 || structure_mentions(dataset, "COMPRESSION", "JPEG") ||
           structure_mentions(dataset, "COMPRESSION_REVERSIBILITY", "LOSSY");
}

static reading reading_of(ww_raster *raster) {
    GDALRasterBandH band = GDALGetRasterBand(raster->dataset, 1);
    const GDALDataType type = GDALGetRasterDataType(band);
    const bool is_deep = type == GDT_UInt16 && !GDALGetRasterColorTable(band);
    ww_picture picture = {raster->map->width, raster->map->height, raster->samples,
                          is_deep ? UINT16_MAX : UINT8_MAX, .lossy = is_lossy(raster->dataset)};
    picture.stride = 1 + (int)(sqrt((double)ww_picture_pixels(&picture)) / GLANCE_ACROSS);
    picture.glance_width = 1 + (picture.width - 1) / picture.stride;
    picture.glance_height = 1 + (picture.height - 1) / picture.stride;
    picture.glance =
        WW_NEW(&raster->scratch, uint32_t, picture.glance_width * picture.glance_height);
    double place[6];
    const bool is_placed = GDALGetGeoTransform(raster->dataset, place) == CE_None;
    return (reading){raster,
                     raster->input->params,
                     &raster->input->source->notes,
                     raster->input->noun,
                     picture,
                     !is_placed && (type == GDT_Byte || type == GDT_UInt16)};
}

static ww_status read_with_colours(reading *work, ww_channel channel, ww_error *error) {
    work->picture.colours =
        WW_NEW(&work->raster->scratch, uint32_t, ww_picture_pixels(&work->picture));
    return work->picture.colours ? ww_read_strips(work->raster, channel, &work->picture, error)
                                 : ww_refuse_too_large(work->raster, error);
}

static ww_status read_by_key(reading *work, ww_error *error) {
    const ww_import_params *params = work->params;
    const char *rival = params->invert                         ? "invert"
                        : params->sea_colour != WW_NOT_GIVEN   ? "sea-colour"
                        : (int)params->channel != WW_NOT_GIVEN ? "channel"
                        : !isnan(params->sea_at_px[0])         ? "sea-at"
                                                               : NULL;
    if (rival) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{height-key} and --%s both say what the colours mean; give one of them",
                       rival);
    }
    ww_height_key key;
    WW_TRY(ww_read_height_key(params->height_key, &key, error));
    WW_TRY(read_with_colours(work, WW_CHANNEL_BRIGHTNESS, error));
    work->raster->map->in_metres = true;
    return ww_apply_height_key(&work->picture, &key, &work->raster->scratch, work->notes)
               ? WW_OK
               : ww_refuse_too_large(work->raster, error);
}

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

static ww_status read_outline(reading *work, ww_sea_guess sea, ww_error *error) {
    if (work->params->sea_colour == WW_NOT_GIVEN && (sea.doubtful || !sea.clean)) {
        ww_remark(
            work->notes,
            "%sthe %s has two colours, and #%06x is taken for the sea; if it is the land, give "
            "{sea-colour} %06x",
            sea.doubtful ? "warning: " : "", work->noun, (unsigned)sea.sea_rgb,
            (unsigned)sea.land_rgb);
    }
    if (!sea.clean) {
        WW_TRY(read_with_colours(work, WW_CHANNEL_BRIGHTNESS, error));
        ww_cut_outline(&work->picture, sea.sea_rgb, sea.land_rgb);
    }
    return WW_OK;
}

static float sample_of(const ww_picture *picture, uint32_t rgb, ww_channel channel) {
    const bool is_one = channel >= WW_CHANNEL_RED && channel <= WW_CHANNEL_BLUE;
    const uint32_t grey = 0x010101;
    return ww_brightness_of(
        picture, is_one ? grey * (rgb >> 8 * (WW_CHANNEL_BLUE - channel) & UINT8_MAX) : rgb);
}

static ww_status read_round_sea_colour(reading *work, uint32_t rgb, ww_channel channel,
                                       ww_error *error) {
    ww_picture *picture = &work->picture;
    WW_TRY(read_with_colours(work, channel, error));
    float sea_sample = sample_of(picture, rgb, channel);
    if (work->params->invert) {
        const float white = white_of(work);
        invert(picture, white);
        sea_sample = white - sea_sample;
    }
    if (work->params->sea_colour == WW_NOT_GIVEN) {
        ww_remark(work->notes,
                  "#%06x is taken for the %s's sea and made black, and lighter land for higher; "
                  "change that with {sea-colour} or {invert}",
                  (unsigned)rgb, work->noun);
    }
    return ww_sink_colour(picture, rgb, sea_sample, &work->raster->scratch)
               ? WW_OK
               : ww_refuse_too_large(work->raster, error);
}

static ww_status clear_speckle(reading *work, ww_error *error) {
    size_t cleared = 0;
    if (!ww_clear_speckle(&work->picture, &work->raster->scratch, &cleared)) {
        return ww_refuse_too_large(work->raster, error);
    }
    if (cleared > 0) {
        ww_remark(work->notes,
                  "%zu faint pixels that compression left in the %s's sea are read as sea; "
                  "{sea-level} 0 keeps them",
                  cleared, work->noun);
    }
    return WW_OK;
}

// The samples hold brightness, and are read again if one channel alone varies.
static ww_status find_channel(reading *work, ww_channel *channel, ww_error *error) {
    static const char *const names[] = {"brightness", "red", "green", "blue", "alpha"};
    ww_picture *picture = &work->picture;
    bool silhouette = false;
    *channel = ww_guess_channel(picture, &silhouette);
    if (silhouette) {
        for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel++) {
            picture->samples[pixel] = isnan(picture->samples[pixel]) ? NAN : picture->white;
        }
    }
    if (silhouette || *channel == WW_CHANNEL_BRIGHTNESS) {
        return WW_OK;
    }
    ww_remark(work->notes,
              "only the %s's %s varies, and is read as height; change that with {channel}",
              work->noun, names[*channel]);
    return ww_read_strips(work->raster, *channel, picture, error);
}

static void warn_of_colours(const reading *work, ww_sea_guess sea) {
    if (ww_is_in_colour(&work->picture,
                        sea.kind == WW_SEA_COLOUR ? (int)sea.sea_rgb : WW_NOT_GIVEN)) {
        ww_warn(work->notes,
                "the %s is in colour, and its brightness is read as height; if its "
                "colours stand for heights, list them in a {height-key}; else choose a {channel}",
                work->noun);
    }
}

static ww_status interpret(reading *work, ww_channel channel, ww_error *error) {
    const ww_import_params *params = work->params;
    const bool has_level = !isnan(params->terrain.sea_level) || !isnan(params->terrain.land_share);
    const bool has_colour = params->sea_colour != WW_NOT_GIVEN;
    const bool guesses = work->is_image && isnan(params->sea_at_px[0]);
    const bool guesses_channel = guesses && (int)params->channel == WW_NOT_GIVEN;
    ww_sea_guess sea = ww_sea_as_told(params);
    if (guesses && (has_colour || !has_level) && channel == WW_CHANNEL_BRIGHTNESS) {
        sea = ww_guess_sea(&work->picture, params);
    }
    if (sea.kind == WW_SEA_OUTLINE) {
        return read_outline(work, sea, error);
    }
    if (guesses_channel) {
        WW_TRY(find_channel(work, &channel, error));
        sea = channel == WW_CHANNEL_BRIGHTNESS ? sea : ww_sea_as_told(params);
    }
    if (guesses_channel && channel == WW_CHANNEL_BRIGHTNESS) {
        warn_of_colours(work, sea);
    }
    if (sea.kind == WW_SEA_COLOUR && isnan(params->sea_at_px[0])) {
        return read_round_sea_colour(work, sea.sea_rgb, channel, error);
    }
    if (sea.kind == WW_SEA_INVERTED) {
        ww_remark(work->notes,
                  "the %s's sea is white and its shores are light, so it is read as with {invert}; "
                  "if dark is low, give {sea-colour} white",
                  work->noun);
        invert(&work->picture, ww_brightness_of(&work->picture, sea.sea_rgb));
    } else if (params->invert) {
        invert(&work->picture, white_of(work));
    }
    return guesses && !has_level && work->picture.lossy ? clear_speckle(work, error) : WW_OK;
}

ww_status ww_read_samples(ww_raster *raster, ww_error *error) {
    reading work = reading_of(raster);
    if (!work.picture.glance) {
        return ww_fail_memory(error);
    }
    if (work.params->height_key[0] != '\0') {
        return read_by_key(&work, error);
    }
    const ww_channel channel =
        (int)work.params->channel == WW_NOT_GIVEN ? WW_CHANNEL_BRIGHTNESS : work.params->channel;
    WW_TRY(ww_read_strips(raster, channel, &work.picture, error));
    return interpret(&work, channel, error);
}
