// The one description of each option. Parsing, defaults and help all follow from it.
#ifndef WW_WORLD_CORE_OPTION_TABLE_H
#define WW_WORLD_CORE_OPTION_TABLE_H

#include <stddef.h>

#include "world/core/options.h"

typedef enum ww_option_kind {
    WW_OPTION_SWITCH, // bool
    WW_OPTION_WHOLE,  // int
    WW_OPTION_REALS,  // one double for each range
    WW_OPTION_CHOICE, // an enum, in the order of `choices`
    WW_OPTION_MONTH,  // int
    WW_OPTION_COLOUR, // int
    WW_OPTION_LENGTH, // a double of km, typed with km or mi
    WW_OPTION_TEXT,   // char[WW_TEXT_BYTES]
    WW_OPTION_PATH,   // the same, naming an input file
} ww_option_kind;

typedef enum ww_axis {
    WW_AXIS_NONE,
    WW_AXIS_LATITUDE,  // may end in N or S; a pair runs from south to north
    WW_AXIS_LONGITUDE, // may end in E or W; a pair runs eastward, perhaps across the date line
} ww_axis;

typedef struct ww_range {
    double low, high;
    const char *unit; // NULL for a plain number
    ww_axis axis;
} ww_range;

static inline bool ww_range_has_thousands(const ww_range *range) {
    return range->high > 1000;
}

enum {
    WW_MOST_OPTION_NUMBERS = 4
};

typedef struct ww_option {
    const char *heading; // of the group that this option begins, or NULL
    const char *name;
    const char *placeholder; // stands for the value in help: "S,N"
    const char *help;
    const char *default_value; // as a user would type it; NULL leaves the option not given
    const char *if_not_given;  // what happens then, in words
    size_t offset;             // in ww_options
    ww_option_kind kind;
    ww_stage stage;
    ww_range ranges[WW_MOST_OPTION_NUMBERS];
    const char *const *choices; // ends with NULL
    bool may_be_random;
    bool may_be_year; // a month
    bool repeats;     // its numbers may be followed by more such groups
    bool is_size;     // may be typed 1024x512
} ww_option;

// In the order that help lists them. NULL after the last.
const ww_option *ww_option_at(int index);

// Fails, naming the nearest real option, if there is none of that name.
ww_status ww_option_find(const char *name, const ww_option **option, ww_error *error);

int ww_option_number_count(const ww_option *option);

static inline int ww_option_most_numbers(const ww_option *option) {
    return ww_option_number_count(option) * (option->repeats ? WW_MOST_REPEATS : 1);
}

// The values that the option takes, in words: "0 to 90 degrees", "mean or max". May be empty.
void ww_option_describe_values(const ww_option *option, char *text, size_t text_bytes);

// Its help, values and default, as a paragraph.
void ww_option_describe(const ww_option *option, char *text, size_t text_bytes);

// Its value as a user would type it, which reads back exactly. Empty if it is not given.
void ww_option_format(const ww_option *option, const ww_options *options, char text[WW_TEXT_BYTES]);

bool ww_option_is_default(const ww_option *option, const ww_options *options);

// Whether the two settle the same thing in different ways, as --globe and --lat do.
bool ww_options_are_rivals(const ww_option *one, const ww_option *other);

#endif
