// The net under every refit: the sample Earth against the textbook climates of well-known places.
// The model misses some of them, so the bounds are on the whole list.
#include "support/worlds.h"

typedef struct station {
    const char *name;
    double lat_deg, lon_deg;
    const char *koppen;
    double january_c, july_c, rain_mm;
} station;

// Rounded normals. A port is moved just inland, since the map's pixels are 28 km wide.
static const station stations[] = {
    {"Manaus", -3.1, -60.0, "Af", 26, 27, 2300},
    {"Iquitos", -3.7, -73.2, "Af", 27, 25, 2900},
    {"Kisangani", 0.5, 25.2, "Af", 25, 24, 1750},
    {"Kuala Lumpur", 3.1, 101.7, "Af", 27, 28, 2500},
    {"Pontianak", 0.0, 109.6, "Af", 27, 27, 3200},
    {"Monrovia", 6.5, -10.6, "Am", 26, 25, 4600},
    {"Yangon", 16.9, 96.2, "Am", 25, 27, 2700},
    {"Brasilia", -15.8, -47.9, "Aw", 22, 19, 1500},
    {"Bangkok", 13.9, 100.5, "Aw", 27, 29, 1500},
    {"Kolkata", 22.6, 88.4, "Aw", 20, 29, 1750},
    {"Darwin", -12.8, 131.1, "Aw", 28, 25, 1700},
    {"Bamako", 12.6, -8.0, "Aw", 25, 27, 1000},
    {"Merida", 20.9, -89.6, "Aw", 24, 28, 1000},
    {"Cairo", 30.0, 31.2, "BWh", 14, 28, 25},
    {"Riyadh", 24.7, 46.7, "BWh", 14, 36, 100},
    {"Timbuktu", 16.8, -3.0, "BWh", 21, 32, 180},
    {"Khartoum", 15.6, 32.5, "BWh", 23, 32, 140},
    {"Alice Springs", -23.7, 133.9, "BWh", 29, 12, 280},
    {"Phoenix", 33.4, -112.1, "BWh", 13, 35, 200},
    {"Baghdad", 33.3, 44.4, "BWh", 10, 35, 130},
    {"Calama", -22.5, -68.9, "BWk", 15, 9, 5},
    {"Kashgar", 39.5, 76.0, "BWk", -5, 26, 65},
    {"Nukus", 42.5, 59.6, "BWk", -4, 29, 110},
    {"Niamey", 13.5, 2.1, "BSh", 24, 29, 540},
    {"Gaborone", -24.7, 25.9, "BSh", 26, 13, 500},
    {"Denver", 39.7, -105.0, "BSk", -1, 23, 390},
    {"Ulaanbaatar", 47.9, 106.9, "BSk", -22, 18, 270},
    {"Reno", 39.5, -119.8, "BSk", 2, 24, 190},
    {"Rome", 41.9, 12.6, "Csa", 8, 25, 800},
    {"Seville", 37.4, -6.0, "Csa", 11, 28, 540},
    {"Izmir", 38.4, 27.4, "Csa", 9, 28, 700},
    {"Sacramento", 38.6, -121.5, "Csa", 8, 24, 470},
    {"Perth", -32.0, 116.0, "Csa", 25, 13, 750},
    {"Porto", 41.2, -8.4, "Csb", 10, 20, 1200},
    {"Portland", 45.5, -122.7, "Csb", 5, 21, 930},
    {"Cape Town", -33.8, 18.8, "Csb", 21, 12, 520},
    {"Hanoi", 21.0, 105.8, "Cwa", 16, 29, 1700},
    {"Lusaka", -15.4, 28.3, "Cwa", 22, 16, 830},
    {"Mexico City", 19.4, -99.1, "Cwb", 14, 18, 800},
    {"Kunming", 25.0, 102.7, "Cwb", 8, 20, 1000},
    {"Atlanta", 33.7, -84.4, "Cfa", 6, 27, 1270},
    {"Shanghai", 31.2, 121.2, "Cfa", 4, 28, 1200},
    {"Buenos Aires", -34.7, -58.6, "Cfa", 25, 11, 1200},
    {"Brisbane", -27.5, 152.8, "Cfa", 25, 15, 1100},
    {"London", 51.5, -0.2, "Cfb", 5, 18, 610},
    {"Paris", 48.9, 2.3, "Cfb", 5, 20, 640},
    {"Melbourne", -37.7, 145.0, "Cfb", 20, 10, 650},
    {"Valdivia", -39.8, -73.0, "Cfb", 16, 8, 1800},
    {"Chicago", 41.8, -88.0, "Dfa", -4, 24, 950},
    {"Beijing", 39.9, 116.4, "Dwa", -3, 27, 570},
    {"Harbin", 45.8, 126.6, "Dwa", -18, 23, 530},
    {"Moscow", 55.8, 37.6, "Dfb", -8, 19, 700},
    {"Winnipeg", 49.9, -97.1, "Dfb", -16, 20, 520},
    {"Montreal", 45.5, -73.6, "Dfb", -10, 21, 1000},
    {"Novosibirsk", 55.0, 82.9, "Dfb", -17, 19, 450},
    {"Fairbanks", 64.8, -147.7, "Dfc", -22, 17, 280},
    {"Yellowknife", 62.6, -114.4, "Dfc", -26, 17, 290},
    {"Arkhangelsk", 64.4, 40.8, "Dfc", -13, 16, 600},
    {"Yakutsk", 62.0, 129.7, "Dfd", -39, 19, 240},
    {"Utqiagvik", 70.9, -156.8, "ET", -25, 5, 115},
    {"Nagqu", 31.5, 92.1, "ET", -12, 9, 440},
    {"Summit, Greenland", 72.6, -38.5, "EF", -41, -12, 220},
};

enum {
    STATIONS = sizeof stations / sizeof *stations
};

static ww_place places[STATIONS];

static int compute_earth(void **state) {
    (void)state;
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set(world, "rivers", "0", NULL), WW_OK);
    assert_int_equal(ww_read_map(world, WW_SAMPLES_FOLDER "/earth.tif", NULL), WW_OK);
    ww_change(world, "");
    for (int i = 0; i < STATIONS; i++) {
        places[i] = ww_at(world, stations[i].lat_deg, stations[i].lon_deg);
    }
    ww_world_destroy(world);
    return 0;
}

static void most_places_have_their_class(void **state) {
    (void)state;
    int classes = 0;
    int groups = 0;
    for (int i = 0; i < STATIONS; i++) {
        assert_true(places[i].land);
        const bool same = strcmp(places[i].koppen, stations[i].koppen) == 0;
        classes += same;
        groups += places[i].koppen[0] == stations[i].koppen[0];
        if (!same) {
            print_message("%s is %s, not %s\n", stations[i].name, places[i].koppen,
                          stations[i].koppen);
        }
    }
    assert_in_range(classes, 42, STATIONS);
    assert_in_range(groups, 53, STATIONS);
}

static void januaries_and_julys_are_near(void **state) {
    (void)state;
    double squares = 0;
    for (int i = 0; i < STATIONS; i++) {
        squares += pow(places[i].temperature_c[JANUARY] - stations[i].january_c, 2) +
                   pow(places[i].temperature_c[JULY] - stations[i].july_c, 2);
    }
    assert_below(sqrt(squares / (2 * STATIONS)), 2.9);
}

// As in docs/accuracy.md, of log(mm + 50), so that two trifles do not differ.
static void the_rain_is_near(void **state) {
    (void)state;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < STATIONS; i++) {
        double rain_mm = 0;
        WW_EACH_MONTH(m) {
            rain_mm += places[i].rain_mm[m];
        }
        const double error = log((rain_mm + 50) / (stations[i].rain_mm + 50));
        sum += error;
        squares += error * error;
    }
    assert_within(sum / STATIONS, 0, 0.15);
    assert_below(sqrt(squares / STATIONS), 0.46);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(most_places_have_their_class),
        cmocka_unit_test(januaries_and_julys_are_near),
        cmocka_unit_test(the_rain_is_near),
    };
    return cmocka_run_group_tests(tests, compute_earth, NULL);
}
