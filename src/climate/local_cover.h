// What covers the ground within a biome: decided here once, for every picture and table. It follows
// from slope, aspect, exposure to the deflected wind, drainage and height, in patches whose size
// suits the whole map. The biome says which trees or grasses they are.
#ifndef WW_CLIMATE_LOCAL_COVER_H
#define WW_CLIMATE_LOCAL_COVER_H

#include "climate/climate.h"

typedef enum ww_local_cover {
    WW_LOCAL_SEA,
    WW_LOCAL_LAKE,
    WW_LOCAL_DEEP_FOREST,
    WW_LOCAL_OPEN_FOREST,
    WW_LOCAL_SCRUB,
    WW_LOCAL_MEADOW,
    WW_LOCAL_GRASS, // drier than a meadow
    WW_LOCAL_MOOR,
    WW_LOCAL_MARSH,
    WW_LOCAL_SCREE,
    WW_LOCAL_BARRENS, // level, stony and bare
    WW_LOCAL_DUNES,
    WW_LOCAL_OASIS,
    WW_LOCAL_SALT_FLAT,
    WW_LOCAL_ICE,
    WW_LOCAL_COVERS
} ww_local_cover;

const char *ww_local_cover_name(ww_local_cover cover); // "deep forest"
uint32_t ww_local_cover_rgb(ww_local_cover cover);
float ww_wooded_share(ww_local_cover cover); // of the ground, under trees

// `climate` is that of the place, with its classes. Safe from many threads.
ww_local_cover ww_local_cover_at(const ww_model *model, double lat_deg, double lon_deg,
                                 const ww_climate *climate);

// The one cover that stands for a region, from the area of each. What is small but shapes a
// journey, such as an oasis or a marsh, counts for more than its area.
ww_local_cover ww_prevailing_cover(const float areas[WW_LOCAL_COVERS]);

// The biome that the climate and the lie of the land give, before any water or paint. A valley is
// moister and cooler than the rise beside it, so a border between biomes follows the ground.
ww_biome ww_natural_biome(const ww_model *model, double lat_deg, double lon_deg,
                          const ww_year *year, float elevation_m);

#endif
