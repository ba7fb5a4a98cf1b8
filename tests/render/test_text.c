#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <glib/gstdio.h>

#include "render/text/typeset.h"

static const ww_type SERIF = {WW_SERIF, .size_pt = 20};
static const ww_point UNLIMITED = {0, 0};

static const char *const SCRIPTS[] = {"Ærøskøbing", "Θάλασσα", "Море", "مملكة", "ממלכה",
                                      "हिन्दी",      "ทะเล",    "王国", "왕국",  "ひらがな"};

static const ww_glyph *glyph_at(const ww_text_block *block, int index) {
    assert_in_range(index, 0, block->glyphs->len - 1);
    return &g_array_index(block->glyphs, ww_glyph, index);
}

static const ww_glyph *last_glyph(const ww_text_block *block) {
    return glyph_at(block, (int)block->glyphs->len - 1);
}

// Whether it is the glyph that the letter has alone. Spaces go with their neighbours' fonts.
static bool shows(const ww_glyph *glyph, const char *letter) {
    hb_codepoint_t id = 0;
    g_autofree char *text = g_utf8_substring(letter, 0, 1);
    const ww_text_block alone = ww_typeset(SERIF, text, UNLIMITED);
    const bool same =
        last_glyph(&alone)->font == glyph->font && last_glyph(&alone)->id == glyph->id;
    g_array_unref(alone.glyphs);
    return same || (hb_font_get_nominal_glyph(glyph->font, g_utf8_get_char(letter), &id) &&
                    id == glyph->id);
}

// `seen` has the letters as they stand from left to right, with a line feed between lines.
static void assert_set_as(const char *text, ww_point room_pt, const char *seen) {
    const ww_text_block block = ww_typeset(SERIF, text, room_pt);
    int index = 0;
    for (const char *at = seen; *at; at = g_utf8_next_char(at)) {
        const bool new_line = *at == '\n';
        at += new_line;
        const ww_glyph *glyph = glyph_at(&block, index);
        if (!shows(glyph, at) || (index > 0 && (glyph->at.y > glyph[-1].at.y) != new_line)) {
            fail_msg("'%s' goes wrong at '%s'", text, at);
        }
        index++;
    }
    assert_int_equal(index, block.glyphs->len);
    assert_true(room_pt.x == 0 || (block.width_pt <= room_pt.x && block.height_pt <= room_pt.y));
    g_array_unref(block.glyphs);
}

static ww_point room_for(const char *text) {
    return (ww_point){ww_text_width_pt(SERIF, text) + 1, 200};
}

static int glyph_count(ww_type type, const char *text) {
    const ww_text_block block = ww_typeset(type, text, UNLIMITED);
    const int count = (int)block.glyphs->len;
    g_array_unref(block.glyphs);
    return count;
}

static uint64_t fingerprint(ww_face face, const char *text, int *inked) {
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_A8, 200, 80);
    cairo_t *cr = cairo_create(picture);
    ww_draw_paragraph(cr, (ww_type){face, 20, .fit_pt = 190}, (ww_point){5, 5}, text);
    cairo_destroy(cr);
    uint64_t hash = 0;
    *inked = 0;
    for (int index = 0; index < 200 * 80; index++) {
        hash = hash * 1099511628211U + cairo_image_surface_get_data(picture)[index];
        *inked += cairo_image_surface_get_data(picture)[index] > 128;
    }
    cairo_surface_destroy(picture);
    return hash;
}

enum {
    SAMPLES = 3 * G_N_ELEMENTS(SCRIPTS)
};

static void *draw_samples(void *hashes) {
    for (int sample = 0, inked = 0; sample < SAMPLES; sample++) {
        ((uint64_t *)hashes)[sample] = fingerprint(sample % 3, SCRIPTS[sample / 3], &inked);
    }
    return NULL;
}

// It comes first, so that the threads race to open the fonts.
static void many_threads_draw_alike(void **state) {
    (void)state;
    uint64_t hashes[5][SAMPLES];
    GThread *threads[4];
    for (int index = 0; index < 4; index++) {
        threads[index] = g_thread_new("text", draw_samples, hashes[index]);
    }
    for (int index = 0; index < 4; index++) {
        g_thread_join(threads[index]);
    }
    draw_samples(hashes[4]);
    for (int index = 0; index < 4; index++) {
        assert_memory_equal(hashes[index], hashes[4], sizeof hashes[4]);
    }
}

static void every_script_has_a_font_and_a_missing_letter_is_a_box(void **state) {
    (void)state;
    int inked = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        assert_true(ww_fonts_cover(SCRIPTS[sample / 3]));
        fingerprint(sample % 3, SCRIPTS[sample / 3], &inked);
        assert_true(inked > 40);
    }
    assert_true(ww_fonts_cover("a\u200d\u2067b\u2069\ufe0f\u3000\t\n"));
    assert_false(ww_fonts_cover("a\U000f0000"));
    for (ww_face face = WW_SERIF; face <= WW_SANS; face++) {
        fingerprint(face, "\U000f0000", &inked);
        assert_true(inked > 10);
    }
}

static void fonts_change_letter_by_letter_but_not_within_joined_words(void **state) {
    (void)state;
    ww_text_block block = ww_typeset((ww_type){WW_SANS, .size_pt = 20}, "−5", UNLIMITED);
    assert_ptr_not_equal(glyph_at(&block, 0)->font, ww_main_font(WW_SANS));
    assert_ptr_equal(glyph_at(&block, 1)->font, ww_main_font(WW_SANS));
    g_array_unref(block.glyphs);

    block = ww_typeset(SERIF, "بڑے", UNLIMITED); // no font built in has the last letter
    assert_ptr_equal(glyph_at(&block, 0)->font, last_glyph(&block)->font);
    assert_false(shows(last_glyph(&block), "ب")); // it has its joining form
    g_array_unref(block.glyphs);
}

static void directions_mix(void **state) {
    (void)state;
    assert_set_as("a אבג 12 דה b", UNLIMITED, "a הד 12 גבא b");
    assert_set_as("אב (ab) 12!", UNLIMITED, "!12 (ab) בא");
    assert_set_as("אבג דהו זח", room_for("אבג דהו"), "והד גבא\nחז");
}

static void accents_combine_and_bad_bytes_show(void **state) {
    (void)state;
    int inked = 0;
    assert_int_equal(fingerprint(WW_SERIF, "Vie\u0323\u0302t", &inked),
                     fingerprint(WW_SERIF, "Việt", &inked));
    assert_set_as("a\xff\x01z\xe2\x82", UNLIMITED, "a\ufffd z\ufffd\ufffd");
    assert_true(ww_text_width_pt(SERIF, "") == 0);
}

static void spacing_goes_between_letters(void **state) {
    (void)state;
    ww_type spaced = SERIF;
    spaced.spacing_pt = 5;
    const char *text = "MOX\u0301EN";
    assert_true(fabs(ww_text_width_pt(spaced, text) - ww_text_width_pt(SERIF, text) - 20) < 1e-6);
    spaced.face = WW_SANS;
    assert_int_equal(glyph_count(spaced, "fi"), 2);
    spaced.spacing_pt = 0;
    assert_int_equal(glyph_count(spaced, "fi"), 1);
}

static void lines_wrap_where_the_script_allows(void **state) {
    (void)state;
    assert_set_as("one sea  more", room_for("one sea mo"), "one sea\nmore");
    assert_set_as("a sea-way", room_for("a sea-wa"), "a sea-\nway");
    assert_set_as("some 12\u00a0km", room_for("some 12 k"), "some\n12\u00a0km");
    assert_set_as("mmmmm", room_for("mmm-"), "mmm-\nmm");
    assert_set_as("a\nb", UNLIMITED, "a\nb");
    assert_set_as("東西南北中", room_for("東西南"), "東西南\n北中");
    assert_set_as("東西南。北", room_for("東西南"), "東西\n南。北");
    assert_set_as("東西「南」", room_for("東西南"), "東西\n「南」");
}

static void what_does_not_fit_ends_in_an_ellipsis(void **state) {
    (void)state;
    const ww_point two_lines = {room_for("mm mm…").x, 45};
    assert_set_as("mm mm mm mm mm mm", two_lines, "mm mm\nmm mm…");
    assert_set_as("a\nb\nc", two_lines, "a\nb…");

    g_autofree char *endless = g_strnfill(100000, 'm');
    const ww_text_block block = ww_typeset(SERIF, endless, (ww_point){1, 100});
    assert_true(shows(last_glyph(&block), "…") && block.height_pt <= 100);
    g_array_unref(block.glyphs);
}

static void a_named_folder_replaces_the_systems(void **state) {
    (void)state;
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *font = g_build_filename(folder, "Broken.TTF", NULL);
    g_autofree char *other = g_build_filename(folder, "notes.txt", NULL);
    assert_true(g_file_set_contents(font, "", 0, NULL) && g_file_set_contents(other, "", 0, NULL));
    g_setenv("WINDWRIGHT_FONTS", folder, TRUE);
    g_autoptr(GPtrArray) files = ww_list_font_files();
    g_unsetenv("WINDWRIGHT_FONTS");
    assert_int_equal(files->len, 1);
    assert_string_equal(files->pdata[0], font);
    hb_blob_t *bytes = ww_open_font_file(font);
    assert_int_equal(hb_blob_get_length(bytes), 0);
    hb_blob_destroy(bytes);
    assert_int_equal(g_remove(font) | g_remove(other) | g_rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_threads_draw_alike),
        cmocka_unit_test(every_script_has_a_font_and_a_missing_letter_is_a_box),
        cmocka_unit_test(fonts_change_letter_by_letter_but_not_within_joined_words),
        cmocka_unit_test(directions_mix),
        cmocka_unit_test(accents_combine_and_bad_bytes_show),
        cmocka_unit_test(spacing_goes_between_letters),
        cmocka_unit_test(lines_wrap_where_the_script_allows),
        cmocka_unit_test(what_does_not_fit_ends_in_an_ellipsis),
        cmocka_unit_test(a_named_folder_replaces_the_systems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
