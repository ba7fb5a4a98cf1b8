// Each file is opened by another library than the one that wrote it, and laid over the input.
#include <cairo.h>
#include <gdal.h>
#include <glib.h>
#include <zip.h>

#include "support/checks.h"
#include "support/files.h"

enum {
    WIDTH = WW_ISLAND_WIDTH,
    HEIGHT = WW_ISLAND_HEIGHT,
    ISLET_COLUMN = 55,
    ISLET_ROW = 36,
};

static ww_world *world;

static void set(const char *name, const char *value) {
    assert_int_equal(ww_world_set(world, name, value, NULL), WW_OK);
}

// The island, and an islet of one pixel to mark a spot. A pixel is half a degree.
static int make_world(void **state) {
    (void)state;
    float greys[WIDTH * HEIGHT];
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        greys[pixel] = ww_island_grey(pixel % WIDTH, pixel / WIDTH);
    }
    greys[ISLET_ROW * WIDTH + ISLET_COLUMN] = greys[0] = ww_island_grey(WIDTH / 2, HEIGHT / 2);
    world = ww_world_create();
    set("hexes", "16");
    set("lat", "30,50");
    set("lon", "10,40");
    return (int)ww_world_set_map(world, &(ww_heightmap){WIDTH, HEIGHT, .samples = greys}, NULL);
}

static int destroy_world(void **state) {
    (void)state;
    ww_world_destroy(world);
    return 0;
}

static void write_overlay(const char *path) {
    ww_error error;
    if (ww_write_overlay(world, path, &error) != WW_OK) {
        fail_msg("%s", error.message);
    }
}

static void take_pixels(cairo_surface_t *picture, uint32_t argb[WIDTH * HEIGHT]) {
    assert_int_equal(cairo_image_surface_get_width(picture), WIDTH);
    assert_int_equal(cairo_image_surface_get_height(picture), HEIGHT);
    memcpy(argb, cairo_image_surface_get_data(picture), sizeof *argb * WIDTH * HEIGHT);
    cairo_surface_destroy(picture);
}

static void read_png(const char *path, uint32_t argb[WIDTH * HEIGHT]) {
    take_pixels(cairo_image_surface_create_from_png(path), argb);
}

static void a_world_file_puts_the_islet_in_its_place(void **state) {
    (void)state;
    set("world-file", "yes");
    write_overlay("x.png");
    ww_error error;
    assert_refused(ww_write_overlay(world, "x.svg", &error), &error, WW_BAD_OPTION, "only a PNG");
    set("world-file", NULL);
    GDALAllRegister();
    GDALDatasetH raster = GDALOpen("x.png", GA_ReadOnly);
    double transform[6];
    assert_int_equal(GDALGetGeoTransform(raster, transform), CE_None);
    assert_within(transform[0] + ISLET_COLUMN * transform[1], 37.5, 1e-9);
    assert_within(transform[3] + ISLET_ROW * transform[5], 32, 1e-9);
    uint8_t alpha[9];
    assert_int_equal(GDALRasterIO(GDALGetRasterBand(raster, 4), GF_Read, ISLET_COLUMN - 1,
                                  ISLET_ROW - 1, 3, 3, alpha, 3, 3, GDT_Byte, 0, 0),
                     CE_None);
    assert_memory_equal(alpha, ((uint8_t[9]){[4] = 255}), sizeof alpha);
    GDALClose(raster);
}

static void each_biome_that_occurs_has_its_own_mask(void **state) {
    (void)state;
    set("biome-masks", "yes");
    write_overlay("x.png");
    set("biome-masks", NULL);
    uint32_t overlay[WIDTH * HEIGHT];
    read_png("x.png", overlay);
    int masks = 0;
    for (ww_biome biome = WW_BIOME_SEA + 1; biome < WW_BIOME_COUNT; biome++) {
        g_autofree char *name = g_ascii_strdown(ww_biome_name(biome), -1);
        g_autofree char *path = g_strdup_printf("x-%s.png", g_strdelimit(name, " ", '-'));
        uint32_t mask[WIDTH * HEIGHT] = {0};
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            read_png(path, mask);
            masks++;
        }
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            const bool own = overlay[pixel] == (0xff000000 | ww_biome_rgb(biome));
            assert_int_equal(mask[pixel] & 0xffffff, own ? 0xffffff : 0);
        }
    }
    assert_in_range(masks, 3, WW_BIOME_COUNT - 2);
    assert_int_equal(ww_count_files(), masks + 1);
}

static void a_companion_file_that_would_replace_an_input_stops_them_all(void **state) {
    (void)state;
    assert_true(g_file_set_contents("x.pgw", "taiga = #336655", -1, NULL));
    set("palette", "x.pgw");
    set("world-file", "yes");
    ww_error error;
    assert_refused(ww_write_overlay(world, "x.png", &error), &error, WW_BAD_FILE, "destroy");
    set("palette", NULL);
    set("world-file", NULL);
    assert_int_equal(ww_count_files(), 1);
}

typedef struct document {
    GString *outline; // elements, with their names and sizes
    cairo_t *cr;      // if given, filled paths are drawn on it
} document;

// Cairo's own aliased fill closes gaps of one pixel.
static void fill_by_pixel_centres(cairo_t *cr) {
    bool inside[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            inside[y][x] = cairo_in_fill(cr, x + 0.5, y + 0.5);
        }
    }
    cairo_new_path(cr);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            cairo_rectangle(cr, x, y, inside[y][x], 1);
            cairo_fill(cr);
        }
    }
}

static void fill_path(cairo_t *cr, const char *data, const char *colour) {
    for (char *at = (char *)data; *at;) {
        const char command = *at++;
        if (command == 'M' || command == 'l') {
            const double x = g_ascii_strtod(at, &at);
            (command == 'M' ? cairo_move_to : cairo_rel_line_to)(cr, x, g_ascii_strtod(at, &at));
        }
    }
    const guint64 rgb = g_ascii_strtoull(colour + 1, NULL, 16);
    cairo_set_source_rgb(cr, (int)(rgb >> 16) / 255.0, (int)(rgb >> 8 & 255) / 255.0,
                         (int)(rgb & 255) / 255.0);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    (cairo_get_antialias(cr) == CAIRO_ANTIALIAS_NONE ? fill_by_pixel_centres : cairo_fill)(cr);
}

static void on_element(GMarkupParseContext *parser, const char *element, const char **names,
                       const char **values, void *context, GError **error) {
    (void)parser, (void)error;
    document *xml = context;
    g_string_append_printf(xml->outline, "<%s", element);
    for (int i = 0; names[i]; i++) {
        g_string_append_printf(xml->outline, " %s=%.40s", names[i], values[i]);
        if (xml->cr && strcmp(names[i], "d") == 0) {
            fill_path(xml->cr, values[i], values[0]);
        }
    }
}

static void on_text(GMarkupParseContext *parser, const char *text, gsize length, void *context,
                    GError **error) {
    (void)parser, (void)error;
    g_string_append_len(((document *)context)->outline, text, (gssize)length);
}

static char *outline_of(const char *text, cairo_t *cr) {
    static const GMarkupParser handlers = {.start_element = on_element, .text = on_text};
    document xml = {g_string_new(""), cr};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&handlers, 0, &xml, NULL);
    assert_true(g_markup_parse_context_parse(parser, text, -1, NULL));
    assert_true(g_markup_parse_context_end_parse(parser, NULL));
    return g_string_free(xml.outline, FALSE);
}

static char *svg_outline(const char *layer, cairo_t *cr) {
    set("layer", layer);
    write_overlay("x.svg");
    set("layer", NULL);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("x.svg", &text, NULL, NULL));
    return outline_of(text, cr);
}

static void draw_biome_svg(double shift_px, cairo_antialias_t antialias,
                           uint32_t argb[WIDTH * HEIGHT]) {
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(picture);
    cairo_translate(cr, shift_px, shift_px);
    cairo_set_antialias(cr, antialias);
    set("rivers", "0");
    g_autofree char *outline = svg_outline("biomes", cr);
    set("rivers", NULL);
    assert_mentions(outline, "width=60 height=40 viewBox=0 0 60 40");
    assert_mentions(outline, "inkscape:groupmode=layer inkscape:label=alpine meadow");
    cairo_destroy(cr);
    take_pixels(picture, argb);
}

static void svg_classes_lie_on_the_same_pixels_without_seams(void **state) {
    (void)state;
    uint32_t overlay[WIDTH * HEIGHT];
    uint32_t drawn[WIDTH * HEIGHT];
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    world->model.colours = (ww_class_colours){.biomes[WW_BIOME_ALPINE_MEADOW] = {true, 0x123456}};
    set("rivers", "0");
    write_overlay("x.png");
    read_png("x.png", overlay);
    draw_biome_svg(0, CAIRO_ANTIALIAS_NONE, drawn);
    assert_memory_equal(drawn, overlay, sizeof overlay);
    draw_biome_svg(0.4, CAIRO_ANTIALIAS_DEFAULT, drawn);
    world->model.colours = (ww_class_colours){0};
    int own_colour_pixels = 0;
    for (int pixel = WIDTH + 1; pixel < WIDTH * (HEIGHT - 1) - 1; pixel++) {
        bool inland = true;
        for (int i = 0; i < 9; i++) {
            inland = inland && overlay[pixel + (i / 3 - 1) * WIDTH + i % 3 - 1];
        }
        assert_in_range(drawn[pixel] >> 24, inland ? 250 : 0, 255);
        own_colour_pixels += overlay[pixel] == 0xff123456;
    }
    assert_true(own_colour_pixels > 0);
}

static void svg_lines_are_paths_tints_are_images_and_titles_are_text(void **state) {
    (void)state;
    set("title", "<a>&\"\x01\xff\xef\xbf\xbf.");
    g_autofree char *rain = svg_outline("rain", NULL);
    set("title", NULL);
    assert_mentions(rain, "<title<a>&\" \xef\xbf\xbd .");
    assert_mentions(rain, "<image width=60 height=40 xlink:href=data:image/png;base64,iVBOR");
    g_autofree char *biomes = svg_outline("biomes", NULL);
    assert_mentions(biomes, "inkscape:label=Rivers and lakes");
    static const char *const layers[] = {"wind", "pressure", "hexes", "rivers"};
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *outline = svg_outline(layers[i], NULL);
        g_autofree char *again = svg_outline(layers[i], NULL);
        assert_mentions(outline, "<path");
        assert_null(strstr(outline, "<image"));
        assert_null(strstr(outline + 1, "<svg"));
        assert_string_equal(outline, again);
    }
}

static char *unzipped(zip_t *zip, const char *name) {
    zip_stat_t entry;
    assert_int_equal(zip_stat(zip, name, 0, &entry), 0);
    char *bytes = g_malloc0(entry.size + 1);
    zip_file_t *file = zip_fopen(zip, name, 0);
    assert_int_equal(zip_fread(file, bytes, entry.size), entry.size);
    zip_fclose(file);
    assert_true(g_file_set_contents("entry", bytes, (gssize)entry.size, NULL));
    return bytes;
}

static void the_stack_follows_openraster_and_holds_the_overlay(void **state) {
    (void)state;
    write_overlay("x.png");
    write_overlay("x.ora");
    write_overlay("again.ora");
    assert_true(ww_same_bytes("x.ora", "again.ora"));
    g_autofree char *bytes = NULL;
    assert_true(g_file_get_contents("x.ora", &bytes, NULL, NULL));
    assert_memory_equal(bytes + 30, "mimetypeimage/openraster", 24);
    zip_t *zip = zip_open("x.ora", ZIP_RDONLY | ZIP_CHECKCONS, NULL);
    g_autofree char *listing = unzipped(zip, "stack.xml");
    g_autofree char *outline = outline_of(listing, NULL);
    assert_mentions(outline, "w=60 h=40");
    assert_mentions(outline,
                    "name=Biomes src=data/layer1.png x=0 y=0 opacity=1.0 visibility=visible");
    assert_mentions(outline,
                    "name=Rainfall src=data/layer3.png x=0 y=0 opacity=1.0 visibility=hidden");
    assert_true(strstr(outline, "Prevailing winds, July") < strstr(outline, "Coast"));
    assert_true(strstr(outline, "Rivers and lakes") &&
                strstr(outline, "Rivers and lakes") < strstr(outline, "Coast"));
    assert_true(strstr(outline, "Biomes") < strstr(outline, "Land and sea"));
    g_free(unzipped(zip, "data/layer1.png"));
    assert_true(ww_same_bytes("entry", "x.png"));
    uint32_t merged[WIDTH * HEIGHT];
    g_free(unzipped(zip, "Thumbnails/thumbnail.png"));
    read_png("entry", merged);
    g_free(unzipped(zip, "mergedimage.png"));
    read_png("entry", merged);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        assert_int_equal(merged[pixel] >> 24, 255);
    }
    zip_discard(zip);
}

static void a_stack_in_parchment_has_the_ink_on_top_and_no_talk_of_hexes(void **state) {
    (void)state;
    set("style", "parchment");
    write_overlay("x.ora");
    set("style", NULL);
    zip_t *zip = zip_open("x.ora", ZIP_RDONLY, NULL);
    g_autofree char *listing = unzipped(zip, "stack.xml");
    zip_discard(zip);
    assert_mentions(listing, "<stack>\n    <layer name=\"Parchment ink\"");
    for (int index = 0; ww_world_note(world, index); index++) {
        assert_null(strstr(ww_world_note(world, index), "the hexes are"));
    }
}

static bool count_down(void *reports_left, const char *step, double share_done) {
    (void)step, (void)share_done;
    return --*(int *)reports_left > 0;
}

static void a_cancelled_stack_or_svg_leaves_no_file(void **state) {
    (void)state;
    for (int reports = 1; reports < 40; reports += 3) {
        int left = reports;
        ww_world_watch(world, count_down, &left);
        assert_int_equal(ww_write_overlay(world, reports < 5 ? "x.svg" : "x.ora", NULL),
                         WW_CANCELLED);
        assert_int_equal(ww_count_files(), 0);
    }
    ww_world_watch(world, NULL, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_world_file_puts_the_islet_in_its_place),
        ww_file_test(each_biome_that_occurs_has_its_own_mask),
        ww_file_test(a_companion_file_that_would_replace_an_input_stops_them_all),
        ww_file_test(svg_classes_lie_on_the_same_pixels_without_seams),
        ww_file_test(svg_lines_are_paths_tints_are_images_and_titles_are_text),
        ww_file_test(the_stack_follows_openraster_and_holds_the_overlay),
        ww_file_test(a_stack_in_parchment_has_the_ink_on_top_and_no_talk_of_hexes),
        ww_file_test(a_cancelled_stack_or_svg_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, make_world, destroy_world);
}
