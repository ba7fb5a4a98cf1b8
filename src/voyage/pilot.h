// All that a search needs to know of a world, in any month: its waters, the wind, current and ice
// of each cell, and what the ship makes of them.
#ifndef WW_VOYAGE_PILOT_H
#define WW_VOYAGE_PILOT_H

#include "voyage/lanes.h"
#include "voyage/ship.h"
#include "voyage/voyage.h"

typedef struct ww_pilot {
    ww_waters waters;
    const ww_lanes *lanes;
    ww_polars *polars;
    ww_conditions *conditions; // of each month, then each cell
    float *pixel_widths_m;     // at the top of each row of pixels, and one more at the end
    float pixel_height_m;
    float days_per_s, months_per_day; // the planet's own days
} ww_pilot;

// Accepts 1 to 12 and WW_WHOLE_YEAR.
ww_status ww_check_sailing_month(int month, ww_error *error);

// Only the waters, which is enough to find ports. The pilot lies in the arena.
ww_status ww_chart_waters(const ww_voyage *voyage, ww_arena *arena, ww_pilot *pilot,
                          ww_error *error);

// The rest.
ww_status ww_chart_seasons(const ww_voyage *voyage, ww_arena *arena, ww_pilot *pilot,
                           ww_error *error);

// Two months and the share of the second: a time so many days after the middle of a month (1 to
// 12).
typedef struct ww_season {
    const ww_conditions *earlier, *later;
    float share;
} ww_season;

ww_season ww_season_after(const ww_pilot *pilot, int month, double days);

static inline ww_conditions ww_conditions_between(const ww_conditions *from,
                                                  const ww_conditions *to, float share) {
    return (ww_conditions){{ww_mix(from->wind_m_per_s[0], to->wind_m_per_s[0], share),
                            ww_mix(from->wind_m_per_s[1], to->wind_m_per_s[1], share)},
                           ww_mix(from->spread_m_per_s, to->spread_m_per_s, share),
                           {ww_mix(from->current_m_per_s[0], to->current_m_per_s[0], share),
                            ww_mix(from->current_m_per_s[1], to->current_m_per_s[1], share)},
                           ww_mix(from->ice, to->ice, share)};
}

static inline ww_conditions ww_conditions_of_cell(ww_season season, int cell) {
    return ww_conditions_between(&season.earlier[cell], &season.later[cell], season.share);
}

// The days that a short leg takes in conditions that hold all along it.
float ww_step_days(const ww_pilot *pilot, const ww_conditions *sea, ww_fix from, ww_fix to);

// The day on which a leg of any length ends, if it starts on `days`.
double ww_arrival_days(const ww_pilot *pilot, int month, double days, ww_fix from, ww_fix to);

// A leg's length in cells, counted along the axis on which it passes more of them.
double ww_cells_apart(const ww_waters *waters, ww_fix from, ww_fix to);

#endif
