// Every option's value and where it came from, and reading and writing values as users type them.
#ifndef WW_WORLD_CORE_OPTIONS_H
#define WW_WORLD_CORE_OPTIONS_H

#include "import/params.h"
#include "render/scene.h"

enum {
    WW_MOST_OPTIONS = 128
};

// Its texts are borrowed, and never NULL.
typedef struct ww_options {
    ww_import_params import;
    ww_terrain_params terrain;
    ww_planet_params planet;
    ww_hex_params hex;
    ww_climate_params climate;
    ww_scene_params scene;
    const char *planet_file, *wind_file, *palette, *background, *labels, *track;
    const char *masks[WW_MASK_KINDS], *paintings[WW_PAINT_KINDS];
    ww_save_labels save_labels; // may be WW_NOT_GIVEN
    bool world_file, biome_masks, over_picture;
    int threads;
    uint8_t origins[WW_MOST_OPTIONS]; // a ww_origin for each option of the table
} ww_options;

#define WW_EACH_OPTION(option)                                                                     \
    for (const ww_option *option = ww_option_at(0); option;                                        \
         option = ww_option_at(ww_option_index(option) + 1))

static inline int ww_option_index(const ww_option *option) {
    return (int)(option - ww_option_at(0));
}

static inline ww_origin ww_origin_of(const ww_options *options, const ww_option *option) {
    return (ww_origin)options->origins[ww_option_index(option)];
}

// Of an option that names a file, or takes any text.
static inline const char **ww_option_text(const ww_options *options, const ww_option *option) {
    return (const char **)(const void *)((const char *)options + option->offset);
}

const ww_option *ww_option_named(const char *name); // which must be in the table
int ww_option_number_count(const ww_option *option);
bool ww_is_length(const ww_range *range); // which may be typed in m, km, ft or mi

// Whether the two settle the same thing in different ways, as `globe` and `lat` do.
bool ww_options_are_rivals(const ww_option *one, const ww_option *other);

ww_options ww_default_options(void);

// A NULL value restores the default, and a refused one changes nothing. One from a project is
// refused in the words of a project file.
ww_status ww_set_option(ww_options *options, const ww_option *option, const char *value,
                        ww_origin origin, ww_error *error);

// With its origin.
void ww_copy_option(ww_options *to, const ww_options *from, const ww_option *option);
bool ww_same_option(const ww_options *one, const ww_options *other, const ww_option *option);
bool ww_option_is_default(const ww_option *option, const ww_options *options);

// Its value as a user would type it, which reads back exactly. Empty if it is not given.
void ww_option_format(const ww_option *option, const ww_options *options, char text[WW_TEXT_BYTES]);

// The values that it takes, in words: "0 to 90 degrees", "mean or max". May be empty.
void ww_option_describe_values(const ww_option *option, char *text, size_t text_bytes);

bool ww_parse_switch(const char *value, bool *on); // NULL is off

// Reads LAT,LON as the options do, for the argument of that name.
ww_status ww_parse_place(const char *name, const char *value, ww_lat_lon *place, ww_error *error);

// Copies of texts, each kept once until the arena is freed. A zeroed one is empty.
typedef struct ww_texts {
    ww_arena arena;
    struct ww_kept_text *newest;
} ww_texts;

// NULL when out of memory.
const char *ww_keep_text(ww_texts *texts, const char *text);

#endif
