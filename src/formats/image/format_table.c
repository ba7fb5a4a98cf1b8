// The one description of each format that a map or a painting may come in: how to tell it, and how
// to read it or else what to do with it.
#include <glib.h>

#include "formats/image/decoding.h"

// GDAL hands over its rows from the north, but says that they run from the south.
static ww_status decode_terragen(ww_decoding *work) {
    WW_TRY(ww_require_gdal(work, "a Terragen file"));
    WW_TRY(ww_decode_with_gdal(work, "Terragen", true));
    if (work->transform[5] > 0) {
        ww_reverse_rows(work->transform, work->image.height);
    }
    return WW_OK;
}

#define TEXT "(\\xef\\xbb\\xbf)?\\s*+"
#define UTF_16 "\\xff\\xfe[\\t-~]\\x00|\\xfe\\xff\\x00[\\t-~]"
#define ZIP "PK\\x03\\x04"
#define GZIP "\\x1f\\x8b"
#define GEOJSON_KEYS                                                                               \
    "\"type\"\\s*:\\s*\"(Feature|FeatureCollection|Topology)\"|\"coordinates\"\\s*:\\s*\\["

#define AS_PICTURE .advice = "save it as a PNG"
#define AS_EXPORT .advice = "export the map from there as a PNG"
#define AS_DRAWING .advice = "export it as a PNG or a plain SVG"
#define AS_HEIGHTS .advice = "export its heights as a 16-bit PNG or a TIFF"
#define AS_GRID .advice = "save its heights as a GeoTIFF, as QGIS can"
#define AS_POLYGONS .advice = "save its land as GeoJSON polygons, as QGIS can"
#define UNPACKED .advice = "unpack it, and give the map that is inside"

// The first row that fits holds, so a file's bytes count for more than its name.
static const ww_image_format formats[] = {
    {"PNG", "\\x89PNG", .decode = ww_decode_png},
    {"TIFF", "II[*+]\\x00|MM\\x00[*+]", .decode = ww_decode_tiff},
    {"JPEG", "\\xff\\xd8\\xff", .decode = ww_decode_jpeg},
    {"WebP", "RIFF....WEBP", .decode = ww_decode_webp},
    {"BMP", "BM.{13}\\x00{3}", .decode = ww_decode_bmp},
    {"GIF", "GIF8[79]a", .decode = ww_decode_gif},
    {"PSD", "8BPS\\x00\\x01", .decode = ww_decode_psd},
    {"plain PGM", "P2\\s", .decode = ww_decode_pnm},
    {"PGM", "P[56]\\s", .decode = ww_decode_pnm},
    {"ESRI ASCII grid", TEXT "(?i)(ncols|nrows|[xy]llc(orner|enter)|cellsize|d[xy]\\s)",
     .decode = ww_decode_ascii_grid},
    {"Terragen", "TERRAGENTERRAIN ", .decode = decode_terragen},
    {"BT", "binterr", .decode = ww_decode_bt},
    {"TGA", ".[\\x00\\x01][\\x01-\\x03\\x09-\\x0b]", ".tga", .decode = ww_decode_tga},
    {"OpenRaster", ZIP ".{26}mimetype.{0,64}image/openraster", .decode = ww_decode_layered},
    {"OpenRaster", ZIP, ".ora", .decode = ww_decode_layered},
    {"Krita", ZIP ".{26}mimetype.{0,64}application/x-krita", .decode = ww_decode_layered},
    {"Krita", ZIP, ".kra", .decode = ww_decode_layered},
    {"a web page", TEXT "(?i)<(!doctype\\s+)?html", .advice = "save the picture that it shows"},
    {"SVG", TEXT "(<[?!].*?)?<(svg:)?svg[\\s>]", .decode = ww_decode_svg},
    {"SVG", TEXT "<|" UTF_16, ".svg", .decode = ww_decode_svg},
    {"GeoJSON", TEXT "\\{.*?(" GEOJSON_KEYS ")", .draw_map = ww_draw_coasts, AS_PICTURE},
    {"GeoJSON", TEXT "[{[]", ".geojson", .draw_map = ww_draw_coasts, AS_PICTURE},

    {"an AVIF picture", "....ftyp(....){0,8}avi[fs]", AS_PICTURE},
    {"a HEIC picture", "....ftyp(he[iv][cxms]|m[is]f1)", AS_PICTURE},
    {"a JPEG XL picture", "\\xff\\x0a|\\x00{3}\\x0cJXL ", AS_PICTURE},
    {"a JPEG 2000 picture", "\\xff\\x4f\\xff\\x51|\\x00{3}\\x0cjP  ", AS_PICTURE},
    {"a DDS texture", "DDS \\x7c", AS_PICTURE},
    {"a QOI picture", "qoif", AS_PICTURE},
    {"a PBM, PAM or plain PPM picture", "P[1347]\\s", AS_PICTURE},
    {"an OpenEXR picture", "v/1\\x01", AS_HEIGHTS},
    {"a Radiance HDR picture", "#\\?(RADIANCE|RGBE)", AS_HEIGHTS},
    {"a PFM picture", "P[Ff]\\s", AS_HEIGHTS},

    {"a GIMP file (XCF)", "gimp xcf ", AS_EXPORT},
    {"a GIMP file (XCF)", GZIP, ".xcf.gz", AS_EXPORT},
    {"a large Photoshop file (PSB)", "8BPS\\x00\\x02", AS_EXPORT},
    {"an Affinity file", "\\x00\\xffKA", AS_EXPORT},
    {"a Clip Studio file", "CSFCHUNK", AS_EXPORT},
    {"a Paint.NET file", "PDN3", AS_EXPORT},
    {"a Procreate file", "", ".procreate", AS_EXPORT},
    {"an Aseprite file", "", ".aseprite", AS_EXPORT},
    {"a Wonderdraft map", "", ".wonderdraft_map", AS_EXPORT},
    {"a Dungeondraft map", "", ".dungeondraft_map", AS_EXPORT},
    {"a Campaign Cartographer map", "", ".fcw", AS_EXPORT},
    {"a Worldographer map", "", ".wxx", AS_EXPORT},
    {"a Hexographer map", "", ".hxm", AS_EXPORT},
    {"a Tiled map", "", ".tmx", AS_EXPORT},

    {"an Illustrator file", "%PDF|%!PS", ".ai", AS_DRAWING},
    {"a PDF", "%PDF-", AS_DRAWING},
    {"PostScript", "%!PS|\\xc5\\xd0\\xd3\\xc6", AS_DRAWING},
    {"a compressed SVG", GZIP, ".svgz", AS_DRAWING},
    {"a CorelDRAW file", "", ".cdr", AS_DRAWING},
    {"a DXF drawing", "", ".dxf", AS_DRAWING},

    {"a Fractal Terrains world", "", ".ftw", AS_HEIGHTS},
    {"a World Machine project", "", ".tmd", AS_HEIGHTS},
    {"a Gaea project", "", ".terrain", AS_HEIGHTS},
    {"a Blender file", "", ".blend", AS_HEIGHTS},
    {"NetCDF or HDF", "CDF[\\x01\\x02\\x05]|\\x89HDF", AS_GRID},
    {"an SRTM tile", "", ".hgt", AS_GRID},
    {"an ERDAS Imagine grid", "EHFA_HEADER_TAG", AS_GRID},
    {"a shapefile", "\\x00\\x00\\x27\\x0a", AS_POLYGONS},
    {"a GeoPackage", "SQLite format 3", ".gpkg", AS_POLYGONS},
    {"KML", "", ".kml", AS_POLYGONS},
    {"zipped KML", "", ".kmz", AS_POLYGONS},

    {"UTF-16 text", UTF_16, .advice = "save it with the encoding UTF-8"},
    {"a ZIP archive", ZIP, UNPACKED},
    {"a 7-Zip archive", "7z\\xbc\\xaf", UNPACKED},
    {"a RAR archive", "Rar!\\x1a", UNPACKED},
    {"a tar archive", GZIP, ".tar.gz", UNPACKED},
};

static bool begins_with(const ww_file *file, const char *pattern) {
    const size_t telling_bytes = 4096;
    g_autoptr(GRegex) start =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_DOTALL, 0, NULL);
    return g_regex_match_full(start, (const char *)file->bytes,
                              (gssize)MIN(file->count, telling_bytes), 0, 0, NULL, NULL);
}

const ww_image_format *ww_format_of(const ww_file *file) {
    g_autofree char *name = g_ascii_strdown(file->name, -1);
    for (const ww_image_format *one = formats; one < formats + G_N_ELEMENTS(formats); one++) {
        if ((!one->ending || g_str_has_suffix(name, one->ending)) &&
            begins_with(file, one->start)) {
            return one;
        }
    }
    return NULL;
}

ww_status ww_decode_image(ww_decoding *work, const char *noun) {
    const char *name = work->file->name;
    const ww_image_format *found = ww_format_of(work->file);
    if (!found) {
        return ww_fail(work->error, WW_BAD_FILE,
                       "'%s' is in no format that can be read; save the %s as a PNG or TIFF", name,
                       noun);
    }
    if (!found->decode) {
        return ww_fail(work->error, WW_BAD_FILE, "'%s' is %s, which cannot be read%s; %s", name,
                       found->name, found->draw_map ? " as a picture" : "", found->advice);
    }
    work->format = found->name;
    WW_TRY(found->decode(work));
    return ww_turn_upright(work);
}
