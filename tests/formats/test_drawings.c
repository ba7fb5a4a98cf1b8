// Maps that are not one plain raster: SVG, the merged picture of layered files, and formats that
// are refused by name.
#include <zip.h>

#include "reading.h"
#include "support/command.h"

#define SVG "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "

static void save_text(const char *name, const char *text) {
    ww_save_bytes(name, text, strlen(text));
}

static ww_painting painting_of(const char *name) {
    const ww_file file = ww_load_file(name);
    ww_painting painting = {0};
    ww_error error;
    if (ww_decode_painting(&file, &painting, &arena, &(ww_progress){0}, &error) != WW_OK) {
        fail_msg("%s", error.message);
    }
    return painting;
}

static const unsigned char *rgba_at(ww_painting painting, double across, double down) {
    const size_t row = (size_t)(down * painting.height);
    return painting.rgba + 4 * (row * painting.width + (size_t)(across * painting.width));
}

static void skip_without_svg(void) {
    if (!WW_HAS_SVG) {
        skip();
    }
}

static void an_svg_is_drawn_at_its_own_size_or_a_sensible_one(void **state) {
    (void)state;
    static const struct {
        const char *page;
        int width, height;
    } cases[] = {
        {"width='400' height='300' viewBox='0 0 400 300'", 400, 300},
        {"width='8in' height='6in' viewBox='0 0 400 300'", 768, 576},
        {"width='100%' height='100%' viewBox='0 0 400 300'", 400, 300},
        {"width='4' height='3' viewBox='0 0 400 300'", 2048, 1536},
        {"width='4e6' height='3e6' viewBox='0 0 400 300'", 2048, 1536},
        {"", 400, 300},
    };
    skip_without_svg();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("<?xml version='1.0'?>\n<!-- a map -->\n" SVG
                                                "%s><rect x='100' y='75' width='200' "
                                                "height='150' fill='#c86400' opacity='0.6'/></svg>",
                                                cases[i].page);
        save_text("drawing", text);
        const ww_painting painting = painting_of("drawing");
        assert_int_equal(painting.width, cases[i].width);
        assert_int_equal(painting.height, cases[i].height);
        assert_memory_equal(rgba_at(painting, 0.26, 0.26), "\xc8\x64\x00\x99", 4);
        assert_memory_equal(rgba_at(painting, 0.74, 0.74), "\xc8\x64\x00\x99", 4);
        assert_int_equal(rgba_at(painting, 0.24, 0.5)[3], 0);
        assert_int_equal(rgba_at(painting, 0.5, 0.76)[3], 0);
    }
    save_text("empty.svg", SVG "/>");
    assert_unreadable("empty.svg", "page is empty");
    save_text("cut.svg", SVG "width='9' height='9'><path d='M");
    assert_unreadable("cut.svg", "cannot be drawn");
}

static void an_svg_serves_as_a_map_and_a_mask(void **state) {
    (void)state;
    skip_without_svg();
    save_text("isle.svg", SVG "width='300' height='200'><rect width='300' height='200'/>"
                              "<circle cx='100' cy='100' r='70' fill='white'/></svg>");
    const ww_heightmap map = read_with("isle.svg", "");
    assert_mentions(source.format, "SVG");
    assert_true(map.samples[100 * 300 + 100] > 0);
    assert_false(map.samples[100 * 300 + 250] > 0);
    ww_save_island("in.png");
    succeed("info in.png --water-mask isle.svg");
}

// Each of these would paint the page, if its link were followed.
static void an_svg_follows_no_link(void **state) {
    (void)state;
    static const char *const links[][3] = {
        {"", "<image width='300' height='200' xlink:href='", "in.png'/>"},
        {"", "<use xlink:href='", "other.svg#all'/>"},
        {"", "<style>@import url('",
         "all.css');</style><rect width='300' height='200' fill='none'/>"},
        {"", "<include xmlns='http://www.w3.org/2001/XInclude' href='",
         "other.svg'><fallback/></include>"},
        {"<!DOCTYPE svg [<!ENTITY other SYSTEM '", "",
         "other.svg'>]>" SVG "width='300' height='200'>&other;"},
    };
    skip_without_svg();
    ww_save_island("in.png");
    save_text("other.svg", SVG "><rect id='all' width='300' height='200'/></svg>");
    save_text("all.css", "rect { fill: red }");
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *path = g_strconcat(folder, "/", NULL);
    g_autofree char *url = g_strconcat("file://", path, NULL);
    const char *const places[] = {"", path, url};
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(links); i++) {
        const char *const *link = links[i / 3];
        g_autofree char *text = g_strconcat(link[0][0] ? link[0] : SVG "width='300' height='200'>",
                                            link[1], places[i % 3], link[2], "</svg>", NULL);
        const ww_file *file = ww_file_of("links.svg", text);
        ww_painting painting;
        ww_error error;
        if (ww_decode_painting(file, &painting, &arena, &(ww_progress){0}, &error) == WW_OK) {
            assert_int_equal(rgba_at(painting, 0.5, 0.5)[3], 0);
        } else {
            assert_true(link[0][0]);
            assert_mentions(error.message, "cannot be drawn");
        }
    }
    save_text("link.svg", SVG "width='300' height='200'><image xlink:href='in.png'/></svg>");
    succeed("info link.svg 2>&1");
    assert_mentions(out, "links to a picture, which is left out");

    const ww_file png = ww_load_file("in.png");
    g_autofree char *encoded = g_base64_encode(png.bytes, png.count);
    g_autofree char *embedded = g_strconcat(SVG "width='300' height='200'>", links[0][1],
                                            "data:image/png;base64,", encoded, "'/></svg>", NULL);
    save_text("embedded.svg", embedded);
    assert_int_equal(rgba_at(painting_of("embedded.svg"), 0.5, 0.5)[3], UINT8_MAX);
}

static void save_archive(const char *name, const char *mime_type, const char *member,
                         ww_file contents) {
    zip_t *archive = zip_open(name, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    zip_file_add(archive, "mimetype", zip_source_buffer(archive, mime_type, strlen(mime_type), 0),
                 0);
    zip_set_file_compression(archive, 0, ZIP_CM_STORE, 0);
    zip_file_add(archive, member, zip_source_buffer(archive, contents.bytes, contents.count, 0), 0);
    assert_int_equal(zip_close(archive), 0);
}

static void layered_files_give_their_merged_picture(void **state) {
    (void)state;
    ww_save_island("in.png");
    const ww_heightmap plain = read_with("in.png", "");
    ww_file png = ww_load_file("in.png");
    save_archive("unnamed", "image/openraster", "mergedimage.png", png);
    assert_samples(read_with("unnamed", ""), plain.samples);
    assert_mentions(source.format, "OpenRaster");
    save_archive("in.kra", "application/x-krita", "mergedimage.png", png);
    assert_samples(read_with("in.kra", ""), plain.samples);
    assert_mentions(source.format, "Krita");
    assert_int_equal(painting_of("in.kra").width, WW_ISLAND_WIDTH);

    ww_save_bytes("cut.kra", ww_load_file("in.kra").bytes, 100);
    assert_unreadable("cut.kra", "damaged");
    save_archive("in.krz", "application/x-krita", "preview.png", png);
    assert_unreadable("in.krz", "no merged picture");
    save_archive("maps.zip", "text/plain", "in.png", png);
    assert_unreadable("maps.zip", "is a ZIP archive");
    png.count /= 2;
    save_archive("half.ora", "image/openraster", "mergedimage.png", png);
    assert_unreadable("half.ora", "damaged");
}

#define BYTES(text) text, sizeof(text) - 1

static void other_formats_are_refused_by_name(void **state) {
    (void)state;
    static const struct {
        const char *name, *bytes;
        size_t count;
        const char *words;
    } files[] = {
        {"a.png", BYTES("%PDF-1.7"), "is a PDF, which cannot be read; export it as a PNG"},
        {"a.ai", BYTES("%PDF-1.7"), "Illustrator"},
        {"b.png", BYTES("gimp xcf v011"), "GIMP"},
        {"c.jpg", BYTES("\0\0\0\30ftypheic\0\0\0\0mif1heic"), "HEIC"},
        {"d.jpg", BYTES("\0\0\0\30ftypmif1\0\0\0\0mif1avif"), "AVIF"},
        {"e", BYTES("\xff\x0a\xfa"), "JPEG XL"},
        {"f", BYTES("v/1\1\2"), "OpenEXR picture, which cannot be read; export its heights"},
        {"g", BYTES("8BPS\0\2"), "PSB"},
        {"h", BYTES("\0\xffKA"), "Affinity"},
        {"i", BYTES("CSFCHUNK"), "Clip Studio"},
        {"j", BYTES("\0\0\x27\x0a"), "shapefile, which cannot be read; save its land as GeoJSON"},
        {"k.svg", BYTES("<!DOCTYPE html><svg>"), "a web page"},
        {"l.svgz", BYTES("\x1f\x8b\x08"), "compressed SVG"},
        {"M.Procreate", BYTES("PK\3\4"), "Procreate"},
        {"n.wonderdraft_map", BYTES("GCPF"), "Wonderdraft"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        ww_save_bytes(files[i].name, files[i].bytes, files[i].count);
        assert_unreadable(files[i].name, files[i].words);
    }
    ww_save_bytes("bare", BYTES("\xff\x0a\xfa\1"));
    assert_int_equal(read_with("bare", "raw-size=2,2").width, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(an_svg_is_drawn_at_its_own_size_or_a_sensible_one),
        ww_file_test(an_svg_serves_as_a_map_and_a_mask),
        ww_file_test(an_svg_follows_no_link),
        ww_file_test(layered_files_give_their_merged_picture),
        ww_file_test(other_formats_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
