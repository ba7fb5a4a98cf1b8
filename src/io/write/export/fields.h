// What can be exported: the names, units and classes that every format shares.
#ifndef WW_IO_WRITE_EXPORT_FIELDS_H
#define WW_IO_WRITE_EXPORT_FIELDS_H

#include "render/scene.h"

enum {
    WW_EXPORT_FIELDS = WW_EXPORT_DISCHARGE + 1
};

// How much must be sampled to know a field. Each includes those before it.
typedef enum ww_field_depth {
    WW_DEPTH_GROUND,
    WW_DEPTH_CLASSES,
    WW_DEPTH_MONTHS, // the field has twelve values
} ww_field_depth;

typedef struct ww_field_facts {
    const char *name, *long_name;
    const char *units, *standard_name; // as in CF; either may be NULL
    ww_field_depth depth;
    bool adds_up;    // the year is the sum of the months, not their mean
    int class_count; // 0 for a quantity
} ww_field_facts;

const ww_field_facts *ww_facts_of(ww_export_field field);

static inline int ww_months_in(ww_export_field field) {
    return ww_facts_of(field)->depth == WW_DEPTH_MONTHS ? WW_MONTHS : 1;
}

// Class 0 is the sea. Colours follow the user's palette.
const char *ww_export_class_name(ww_export_field field, int value);
uint32_t ww_export_class_rgb(const ww_scene *scene, ww_export_field field, int value);

// Refuses a --layer that has no field, unless --field names one.
ww_status ww_check_chosen_fields(const ww_scene_params *params, const char *path, ww_error *error);

// What --field names, or else what --layer shows. Returns how many: wind has two.
int ww_chosen_fields(const ww_scene_params *params, ww_export_field fields[2]);

#endif
