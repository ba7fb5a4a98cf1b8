// An explanation in plain sentences.
#ifndef WW_CLIMATE_EXPLAIN_WORDS_H
#define WW_CLIMATE_EXPLAIN_WORDS_H

#include "base/units.h"
#include "climate/explain/explain.h"

typedef struct ww_prose {
    char text[768];
} ww_prose;

const char *ww_cause_name(ww_cause_kind kind);  // "rain-shadow"
const char *ww_cause_title(ww_cause_kind kind); // "Rain shadow"

ww_label ww_explanation_title(const ww_explanation *about); // "Steppe"

// "45°N 10°E, 620 m above the sea; Köppen BSk (cold steppe)"
ww_label ww_explanation_subtitle(const ww_explanation *about, ww_units units);

// The year's warmth and rain, and what they make of the place.
ww_prose ww_year_words(const ww_explanation *about, ww_units units);

ww_prose ww_cause_words(const ww_explanation *about, const ww_cause *cause, ww_units units);

// The journey of the air on the explanation's path.
ww_prose ww_path_words(const ww_explanation *about, ww_units units);

#endif
