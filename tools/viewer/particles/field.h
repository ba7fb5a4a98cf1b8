// Reading a ww_wind_field. It is kept on hexes, as the model's is, so no detail is lost.
#ifndef WW_VIEWER_PARTICLES_FIELD_H
#define WW_VIEWER_PARTICLES_FIELD_H

#include "climate/climate.h"
#include "hex/hexes.h"
#include "viewer/particles/particles.h"

enum {
    WW_WIND_KINDS = WW_WIND_GLOBAL + 1
};

// In metres a second.
typedef struct ww_ground_wind {
    float east, north;
} ww_ground_wind;

// The winds of `month` (1 to 12) and of the next. For WW_WHOLE_YEAR both are the year's mean.
void ww_wind_field_read(const ww_wind_field *field, ww_wind_kind kind, int month,
                        const ww_lat_lon *places, int count, ww_ground_wind (*winds)[2]);

// Tells fields apart, as their addresses cannot: a new one may lie where an old one did.
uint64_t ww_wind_field_fingerprint(const ww_wind_field *field);

// Called from many threads.
typedef ww_wind ww_wind_source(const void *context, ww_wind_kind kind, ww_lat_lon place);

// A field of any winds, on that grid. Returns NULL when out of memory.
ww_wind_field *ww_wind_field_of(const ww_hex_grid *grid, ww_wind_source *source,
                                const void *context);

#endif
