#include "base/option_table.h"

#include <limits.h>

#define FIELD(member) .offset = offsetof(ww_options, member)
#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }

// clang-format off
#define LATITUDE {-90, 90, "degrees north", WW_AXIS_LATITUDE}
#define LONGITUDE {-360, 360, "degrees east", WW_AXIS_LONGITUDE}
#define STRENGTH .placeholder = "F", .kind = WW_OPTION_REALS, .stage = WW_STAGE_HEX, \
                 .ranges = {{.low = 0, .high = 4}}, .default_value = "1"

static const ww_option table[] = {
    {.name = "globe", FIELD(globe), .kind = WW_OPTION_SWITCH, .stage = WW_STAGE_TERRAIN,
     .if_not_given = "an image twice as wide as it is tall is a globe",
     .help = "The map is the whole planet."},
    {.name = "lat", .placeholder = "S,N", FIELD(lat_deg), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_TERRAIN, .ranges = {LATITUDE, LATITUDE},
     .if_not_given = "the file's own, or else the northern mid-latitudes",
     .help = "Latitudes of the bottom and top edges, such as -40,-10 or 40S,10S."},
    {.name = "lon", .placeholder = "W,E", FIELD(lon_deg), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_TERRAIN, .ranges = {LONGITUDE, LONGITUDE},
     .if_not_given = "the file's own, or else the span that makes pixels square",
     .help = "Longitudes of the left and right edges; 160E,150W crosses the date line."},
    {.name = "width-km", .placeholder = "K", FIELD(width_km), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_TERRAIN, .ranges = {{.low = 1, .high = 130000, .unit = "km"}},
     .help = "The map's width at its middle latitude, in place of --lon."},
    {.name = "crop", .placeholder = "S,N,W,E", FIELD(crop_deg), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_TERRAIN, .ranges = {LATITUDE, LATITUDE, LONGITUDE, LONGITUDE},
     .help = "Work on this part of the map; the rest still shapes the global wind."},
    {.name = "planet", .placeholder = "FILE", FIELD(planet), .kind = WW_OPTION_PATH,
     .stage = WW_STAGE_TERRAIN, .if_not_given = "an ocean",
     .help = "A heightmap of the whole planet round a regional map."},
    {.name = "sea-level", .placeholder = "V", FIELD(sea_level), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_TERRAIN, .ranges = {{.low = -100000, .high = 100000}},
     .if_not_given = "0, which is black in an image",
     .help = "Samples at or below V are sea: a grey in an image, metres in a georeferenced file."},
    {.name = "peak", .placeholder = "M", FIELD(peak_m), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_TERRAIN, .ranges = {{.low = 1, .high = WW_HIGHEST_PEAK_M, .unit = "m"}},
     .if_not_given = "4000 for an image; a georeferenced file keeps its metres",
     .help = "The height of the highest land."},

    {.name = "tilt", .placeholder = "DEG", FIELD(tilt_deg), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_GLOBE, .ranges = {{.low = 0, .high = 90, .unit = "degrees"}},
     .default_value = "23.44",
     .help = "The tilt of the planet's axis, which makes the seasons."},
    {.name = "spin", .placeholder = "WAY", FIELD(spin), .kind = WW_OPTION_CHOICE,
     .stage = WW_STAGE_GLOBE, CHOICES("prograde", "retrograde"), .default_value = "prograde",
     .help = "Which way the planet turns; on a retrograde one the sun rises in the west."},
    {.name = "day-length", .placeholder = "H", FIELD(day_hours), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_GLOBE, .ranges = {{.low = 6, .high = 240, .unit = "hours"}},
     .default_value = "24",
     .help = "The time that the planet takes to turn once."},
    // The radius turns --width-km into degrees, so it reaches back to the terrain.
    {.name = "radius", .placeholder = "KM", FIELD(radius_km), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_TERRAIN, .ranges = {{.low = 2000, .high = 20000, .unit = "km"}},
     .default_value = "6371",
     .help = "The planet's radius."},
    {.name = "warmth", .placeholder = "C", FIELD(warmth_k), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_GLOBE, .ranges = {{.low = -15, .high = 15, .unit = "degrees Celsius"}},
     .default_value = "0",
     .help = "How much warmer than Earth the planet is."},
    {.name = "seed", .placeholder = "N", FIELD(seed), .kind = WW_OPTION_WHOLE,
     .stage = WW_STAGE_GLOBE, .ranges = {{.low = 0, .high = INT_MAX}}, .default_value = "1",
     .help = "Decides all that is random. The same seed gives the same file."},
    {.name = "noise", .placeholder = "HPA", FIELD(noise_hpa), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_GLOBE, .ranges = {{.low = 0, .high = 10, .unit = "hPa"}},
     .default_value = "0.5",
     .help = "The amplitude of the random part of the pressure."},
    {.name = "wind", .placeholder = "FROM,SPEED", FIELD(wind), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_GLOBE,
     .ranges = {{.low = 0, .high = 360, .unit = "degrees"}, {.low = 0, .high = 50, .unit = "m/s"}},
     .help = "One prevailing wind in place of the planet's; 270,8 blows from the west."},

    {.name = "hexes", .placeholder = "N", FIELD(hexes), .kind = WW_OPTION_WHOLE,
     .stage = WW_STAGE_HEX, .ranges = {{.low = 8, .high = 8192, .unit = "columns"}},
     .if_not_given = "about 200,000 hexes in all",
     .help = "The width of the grid on which wind and rain are worked out."},
    {.name = "hex-height", .placeholder = "HOW", FIELD(hex_height), .kind = WW_OPTION_CHOICE,
     .stage = WW_STAGE_HEX, CHOICES("mean", "max"), .default_value = "mean",
     .help = "How a hex takes its height from its pixels; max keeps thin ridges tall."},
    {.name = "turning", FIELD(turning), STRENGTH,
     .help = "How strongly wind turns from high ground."},
    {.name = "slowing", FIELD(slowing), STRENGTH,
     .help = "How strongly wind slows uphill."},
    {.name = "speeding", FIELD(speeding), STRENGTH,
     .help = "How strongly wind speeds up downhill."},
    {.name = "spreading", FIELD(spreading), STRENGTH,
     .help = "How strongly wind spreads to the hexes beside it."},
    {.name = "funnelling", .placeholder = "F", FIELD(funnelling), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_HEX, .ranges = {{.low = 0, .high = 1}}, .default_value = "1",
     .help = "How fully the air that mountains block is pushed through passes."},
    {.name = "second-wind", .placeholder = "F", FIELD(second_wind), .kind = WW_OPTION_REALS,
     .stage = WW_STAGE_HEX, .ranges = {{.low = 0, .high = 1}}, .may_be_random = true,
     .default_value = "0.6",
     .help = "The second rain pass's share of the first wind's force; 0 turns it off."},
    {.name = "second-wind-angle", .placeholder = "DEG", FIELD(second_wind_angle_deg),
     .kind = WW_OPTION_REALS, .stage = WW_STAGE_HEX,
     .ranges = {{.low = 90, .high = 180, .unit = "degrees"}}, .may_be_random = true,
     .default_value = "90",
     .help = "How far off the first wind the second one blows."},

    {.name = "wetness", .placeholder = "W", FIELD(wetness), .kind = WW_OPTION_CHOICE,
     .stage = WW_STAGE_CLIMATE, CHOICES("natural", "dry", "normal", "wet"),
     .default_value = "natural",
     .help = "Keep the computed rain, or scale it to make a dry, normal or wet land."},

    {.name = "layer", .placeholder = "L", FIELD(layer), .kind = WW_OPTION_CHOICE,
     .stage = WW_STAGE_OUTPUT,
     CHOICES("biomes", "koppen", "wind", "global-wind", "pressure", "rain", "temperature",
             "elevation", "hexes"),
     .default_value = "biomes",
     .help = "What a map or an overlay shows."},
    {.name = "month", .placeholder = "M", FIELD(month), .kind = WW_OPTION_MONTH,
     .stage = WW_STAGE_OUTPUT, .ranges = {{.low = 1, .high = WW_MONTHS}},
     .if_not_given = "the year for rain and temperature, July for wind and pressure",
     .help = "The month that a picture shows; January is northern midwinter."},
    {.name = "width", .placeholder = "PX", FIELD(width_px), .kind = WW_OPTION_WHOLE,
     .stage = WW_STAGE_OUTPUT, .ranges = {{.low = 1, .high = 32767, .unit = "pixels"}},
     .if_not_given = "chosen to suit the map; an overlay has the input's size",
     .help = "The output's width."},
    {.name = "title", .placeholder = "TEXT", FIELD(title), .kind = WW_OPTION_TEXT,
     .stage = WW_STAGE_OUTPUT,
     .help = "The title of a picture or an export."},
    {.name = "threads", .placeholder = "N", FIELD(threads), .kind = WW_OPTION_WHOLE,
     .stage = WW_STAGE_OUTPUT, .ranges = {{.low = 1, .high = 256}},
     .if_not_given = "one for each core",
     .help = "How many threads to use. The result does not depend on it."},
};
// clang-format on

const ww_option *ww_option_at(int index) {
    return index < (int)(sizeof table / sizeof *table) ? &table[index] : NULL;
}
