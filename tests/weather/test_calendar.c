#include "base/calendar.h"
#include "base/noise.h"
#include "support/checks.h"

static ww_options options;
static ww_calendar calendar;
static ww_error error;

static ww_status read_calendar(const char *names, const char *year_length) {
    options = ww_default_options();
    assert_int_equal(ww_options_set(&options, "month-names", names, NULL), WW_OK);
    assert_int_equal(ww_options_set(&options, "year-length", year_length, NULL), WW_OK);
    return ww_read_calendar(&options.scene.calendar, &calendar, &error);
}

static void assert_reads_as(const char *names, const char *year_length, const char *expected) {
    char found[1024] = "";
    assert_int_equal(read_calendar(names, year_length), WW_OK);
    for (int i = 0; i < calendar.month_count; i++) {
        ww_append(found, sizeof found, "%s/%d|", ww_calendar_month_name(&calendar, i + 1).text,
                  calendar.months[i].days);
    }
    assert_string_equal(found, expected);
}

static void assert_date(int day, const char *expected) {
    const ww_words words = ww_date_words(&calendar, day);
    assert_string_equal(words.text, expected);
}

static void the_usual_year_is_ours(void **state) {
    (void)state;
    assert_int_equal(read_calendar(NULL, NULL), WW_OK);
    assert_date(1, "1 January");
    assert_date(60, "1 March");
    assert_date(185, "4 July");
    assert_date(365, "31 December");
    assert_date(366, "1 January, year 2");
    assert_int_equal(read_calendar(NULL, "366"), WW_OK);
    assert_date(60, "29 February");
    assert_int_equal(read_calendar(NULL, "360"), WW_OK);
    assert_date(60, "30 February");
    assert_int_equal(read_calendar("a,b,c,d,e,f,g,h,i,j,k,l", NULL), WW_OK);
    assert_date(60, "1 c");
}

static void lists_are_read_as_people_type_them(void **state) {
    (void)state;
    static const char *const lists[] = {
        "Frost:30,Deep Thaw:31",       " Frost : 30 ,  Deep Thaw: 31 days, ",
        "Frost=30; Deep Thaw=31",      "Frost (30), Deep Thaw (31 days)",
        "Frost 30, Deep Thaw 31 days", "Frost:30\r\nDeep Thaw:31\r\n",
        "Frost：30，Deep Thaw：31"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        assert_reads_as(lists[i], NULL, "Frost/30|Deep Thaw/31|");
        assert_int_equal(ww_year_days(&options.scene.calendar), 61);
    }
    assert_reads_as("霜月、Þorri, Góa (late)", "100", "霜月/34|Þorri/33|Góa (late)/33|");
    assert_reads_as("Moon 1, Moon 2", NULL, "Moon 1/183|Moon 2/182|");
    assert_reads_as("Frost, Feast:1, Thaw", "61", "Frost/30|Feast/1|Thaw/30|");
    assert_date(31, "Feast");
}

static void a_bad_calendar_names_its_fault(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"Frost:30,Thaw:31", "365", "add up to 61 days, but --year-length is 365"},
        {"Frost:3,Thaw:3", NULL, "add up to 6 days; make it 12 to 2000"},
        {"Frost:365,Thaw", NULL, "need at least 366 days, but the year has 365"},
        {"Frost:0,Thaw:31", NULL, "'Frost:0' needs a whole number of days"},
        {"Frost:30.5,Thaw:31", NULL, "'Frost:30.5' needs a whole number of days"},
        {"Frost:30,:31", NULL, "':31' needs a name"},
        {"Frost:30 Thaw:31", NULL, "needs a comma"},
        {"Frost Thaw Seed", NULL, "with commas between them"},
        {", ,", NULL, "with commas between them"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(read_calendar(cases[i][0], cases[i][1]), &error, WW_BAD_OPTION, cases[i][2]);
        assert_date(1, "1 January");
    }
}

static void assert_parses(const char *typed, int first_day, int days) {
    ww_period period;
    assert_int_equal(ww_parse_date(&calendar, typed, &period, &error), WW_OK);
    assert_int_equal(period.first_day, first_day);
    assert_int_equal(period.days, days);
}

static void a_date_is_read_either_way_round(void **state) {
    (void)state;
    ww_period period;
    assert_int_equal(read_calendar(NULL, NULL), WW_OK);
    assert_parses("July 4", 185, 1);
    assert_parses(" 4th of jul ", 185, 1);
    assert_parses("february", 32, 28);
    assert_refused(ww_parse_date(&calendar, "30 February", &period, &error), &error, WW_BAD_OPTION,
                   "from 1 to 28");
    assert_refused(ww_parse_date(&calendar, "12 Thaw", &period, &error), &error, WW_BAD_OPTION,
                   "\"1 January\"");
    assert_int_equal(read_calendar("Moon 1, Moon 2, Deep Thaw", "90"), WW_OK);
    assert_parses("Moon 2", 31, 30);
    for (int day = 1; day <= calendar.year_days; day++) {
        assert_parses(ww_date_words(&calendar, day).text, day, 1);
    }
}

static void any_list_gives_months_that_fill_the_year(void **state) {
    (void)state;
    static const char *const pieces[] = {"Frost", "é", " ", ",", ",", ":", "(", ")", "30", "1"};
    for (uint32_t seed = 0; seed < 300; seed++) {
        char names[256] = "";
        for (uint32_t i = 0; i < seed % 12; i++) {
            ww_append(names, sizeof names, "%s", pieces[(int)(10 * ww_random(seed, i))]);
        }
        (void)read_calendar(names, seed % 5 == 0 ? "40" : NULL);
        int sum_days = 0;
        for (int i = 0; i < calendar.month_count; i++) {
            assert_true(calendar.months[i].days > 0 &&
                        ww_calendar_month_name(&calendar, i + 1).text[0]);
            sum_days += calendar.months[i].days;
        }
        assert_int_equal(sum_days, calendar.year_days);
        assert_int_equal(sum_days, ww_year_days(&options.scene.calendar));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_year_is_ours),
        cmocka_unit_test(lists_are_read_as_people_type_them),
        cmocka_unit_test(a_bad_calendar_names_its_fault),
        cmocka_unit_test(a_date_is_read_either_way_round),
        cmocka_unit_test(any_list_gives_months_that_fill_the_year),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
