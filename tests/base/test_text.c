#include <string.h>

#include "base/text.h"
#include "support/checks.h"

static ww_text whole(const char *string) {
    return (ww_text){string, strlen(string)};
}

static void assert_text(ww_text text, const char *expected) {
    assert_string_equal(ww_words_of("%.*s", (int)text.length, text.start).text, expected);
}

static void lines_end_in_any_way(void **state) {
    (void)state;
    char found[64] = "";
    for (ww_text rest = whole("a\r\n b\r\rc\n\nd\n"), line; ww_next_line(&rest, &line);) {
        ww_append(found, sizeof found, "%.*s|", (int)line.length, line.start);
    }
    assert_string_equal(found, "a| b||c||d|");
}

// The Japanese comma shares its first bytes with the full stop.
static void marks_are_whole_characters(void **state) {
    (void)state;
    ww_text rest = whole("a。b、c;");
    assert_text(ww_take_until(&rest, ";、"), "a。b");
    assert_text(ww_take_until(&rest, ";、"), "c");
    assert_int_equal(rest.length, 0);
    assert_true(ww_text_is_any(whole("Feet"), "ft|feet"));
    assert_false(ww_text_is_any(whole("fee"), "ft|feet"));
    assert_false(ww_text_is_any(whole("ft|feet"), "ft|feet"));
}

static void only_a_pair_of_quotes_comes_off(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"\"a b\"", "a b"}, {"“a”", "a"}, {"‘a’", "a"}, {"'a\"", "'a\""}, {"\"", "\""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ww_text text = whole(cases[i][0]);
        assert_int_equal(ww_take_quotes(&text), strcmp(cases[i][0], cases[i][1]) != 0);
        assert_text(text, cases[i][1]);
    }
}

static void a_row_has_bare_cells_and_knows_its_line(void **state) {
    (void)state;
    char cells[64];
    ww_csv csv = {whole(" \"a;\"\"b\"\"\r\nc\" ;;\u00a0d\u00a0e ; ;\r\n\n\"open"),
                  .separator = ';'};
    assert_int_equal(ww_take_row(&csv, cells), 3);
    assert_memory_equal(cells, "a;\"b\"\nc\0\0d e", 13);
    assert_int_equal(ww_take_row(&csv, cells), 0);
    assert_int_equal(csv.line, 3);
    assert_false(csv.open_quote);
    assert_int_equal(ww_take_row(&csv, cells), 1);
    assert_true(csv.open_quote && csv.rest.length == 0);
}

static void degrees_read_however_they_are_typed(void **state) {
    (void)state;
    const char *const same[] = {"-0.5", "−0,5", "0.5s", "S 0,5°", "0°30'S", "-0° 30′ 0″"};
    const char *const bad[] = {"", "S", "-1S", "1 60", "1 2 3 4", "1E", "1,2,3"};
    double degrees = 0;
    for (size_t i = 0; i < sizeof same / sizeof *same; i++) {
        assert_true(ww_parse_degrees(whole(same[i]), "NS", &degrees));
        assert_within(degrees, -0.5, 0);
    }
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(ww_parse_degrees(whole(bad[i]), "NS", &degrees));
    }
    assert_false(ww_parse_number(whole("1,5"), &degrees));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_end_in_any_way),
        cmocka_unit_test(marks_are_whole_characters),
        cmocka_unit_test(only_a_pair_of_quotes_comes_off),
        cmocka_unit_test(a_row_has_bare_cells_and_knows_its_line),
        cmocka_unit_test(degrees_read_however_they_are_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
