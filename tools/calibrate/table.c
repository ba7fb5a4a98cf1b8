#include "table.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/error.h"

static const struct {
    const char *name;
    size_t offset;
    double least, most;
} table[CONSTANT_COUNT] = {
#define CONSTANT(name, value, low, high, unit) {#name, offsetof(ww_constants, name), low, high},
#include "base/constants.def"
#undef CONSTANT
};

// A range that spans several times over is searched by ratios.
static bool by_ratios(int i) {
    return table[i].least > 0 && table[i].most > 3 * table[i].least;
}

static double value_of(int i, double share) {
    return by_ratios(i) ? table[i].least * pow(table[i].most / table[i].least, share)
                        : table[i].least + (table[i].most - table[i].least) * share;
}

static float value_in(const ww_constants *constants, int i) {
    float value = 0;
    memcpy(&value, (const char *)constants + table[i].offset, sizeof value);
    return value;
}

bool same_constants(const ww_constants *one, const ww_constants *other, int first, int end) {
    int i = first;
    while (i < end && value_in(one, i) == value_in(other, i)) {
        i++;
    }
    return i == end;
}

int index_of_constant(const char *name) {
    int i = CONSTANT_COUNT - 1;
    while (i >= 0 && strcmp(table[i].name, name) != 0) {
        i--;
    }
    return i;
}

shares shares_of(const ww_constants *constants) {
    shares values;
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        const float value = value_in(constants, i);
        const double share = by_ratios(i)
                                 ? log(value / table[i].least) / log(table[i].most / table[i].least)
                                 : (value - table[i].least) / (table[i].most - table[i].least);
        values.of[i] = fmin(fmax(share, 0), 1);
    }
    return values;
}

ww_constants constants_of(const shares *values) {
    ww_constants constants;
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        const float value = (float)value_of(i, values->of[i]);
        memcpy((char *)&constants + table[i].offset, &value, sizeof value);
    }
    return constants;
}

static bool replace_value(GString *text, const char *name, double value) {
    char start[128];
    char digits[32];
    g_snprintf(start, sizeof start, "CONSTANT(%s, ", name);
    g_snprintf(digits, sizeof digits, "%.5g", value);
    const char *line = strstr(text->str, start);
    if (line) {
        const char *old = line + strlen(start);
        const gssize position = old - text->str;
        g_string_erase(text, position, (gssize)strcspn(old, ","));
        g_string_insert(text, position, digits);
    }
    return line != NULL;
}

ww_status rewrite_table(const char *path, const shares *values, ww_error *error) {
    g_autofree char *contents = NULL;
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, &contents, NULL, &failure)) {
        return ww_fail(error, WW_BAD_FILE, "%s", failure->message);
    }
    g_autoptr(GString) text = g_string_new(contents);
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        if (!replace_value(text, table[i].name, value_of(i, values->of[i]))) {
            return ww_fail(error, WW_BAD_FILE,
                           "%s has no constant %s; give a copy of constants.def", path,
                           table[i].name);
        }
    }
    if (!g_file_set_contents(path, text->str, (gssize)text->len, &failure)) {
        return ww_fail(error, WW_BAD_FILE, "%s", failure->message);
    }
    return WW_OK;
}
