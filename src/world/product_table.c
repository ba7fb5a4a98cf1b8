// The one description of each product. Requests are checked by it, and the help follows from it.
#include "world/job.h"

#define PICTURES ".png", ".svg", ".pdf"
#define ARGUMENTS(...)                                                                             \
    (const ww_option[]) {                                                                          \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }
#define PLACE(argument)                                                                            \
    { .name = (argument), .kind = WW_OPTION_TEXT, .placeholder = "LAT,LON" }

const char *const ww_shape_names[] = {"island", "arm", "planet", "archipelago", NULL};
const char *const ww_edge_names[] = {"north", "east", "south", "west", NULL};

static const ww_option none[] = {{0}};

static const ww_product_entry table[] = {
    {{.name = "map",
      .summary = "Draw a finished map with a legend (.png, .svg, .pdf)",
      .example = "--lat 34,67 --peak 3000 --title \"The Westlands\"",
      .output = "map.png",
      .needs_map = true,
      .needs_output = true,
      .arguments = none},
     .make = ww_make_map,
     .extensions = {PICTURES},
     .what = "a picture",
     .results = 1U << WW_MAP_SHEET},
    {{.name = "compare",
      .summary = "Draw what the terrain does to the wind, the rain and the biomes",
      .example = "--globe",
      .output = "winds.png",
      .needs_map = true,
      .needs_output = true,
      .arguments = none},
     .make = ww_make_comparison,
     .extensions = {PICTURES},
     .what = "a picture",
     .results = 1U << WW_COMPARISON_SHEET},
    {{.name = "overlay",
      .summary =
          "Draw one transparent layer at exactly the input's size (.png, .svg), or the whole "
          "stack for Krita and GIMP (.ora)",
      .example = "--layer rain --month july",
      .output = "overlay.png",
      .needs_map = true,
      .needs_output = true,
      .arguments = ARGUMENTS(
          {.name = "force",
           .help = "Replace a mask or a world file even if windwright did not write it."})},
     .make = ww_make_overlay,
     .extensions = {".png", ".svg", ".ora"},
     .what = "an overlay",
     .results = 1U << WW_OVERLAY_PICTURE | 1U << WW_LAYER_STACK},
    {{.name = "export",
      .summary =
          "Write the data: the monthly climate (.nc), one field (.tif), 16-bit heights "
          "(.png, .r16), biome polygons "
          "(.geojson), hexes as a spreadsheet (.csv) or for Tiled (.tmx), Worldographer (.wxx) "
          "or Foundry VTT (.json), or a copy of an Azgaar save "
          "with this climate in it (.map)",
      .example = "--width 720",
      .output = "climate.nc",
      .needs_map = true,
      .needs_output = true,
      .arguments = ARGUMENTS({.name = "force",
                              .help = "Replace a Tiled map's tileset or a Foundry scene's picture "
                                      "even if windwright did not write it."})},
     .make = ww_make_export,
     .extensions = {".nc", ".tif", ".tiff", ".png", ".r16", ".geojson", ".csv", ".tmx", ".wxx",
                    ".json", ".ora", ".map"},
     .what = "an export",
     .results = 1U << WW_NETCDF_EXPORT | 1U << WW_GEOTIFF_EXPORT | 1U << WW_HEIGHTS_EXPORT |
                1U << WW_OUTLINES_EXPORT | 1U << WW_HEX_TABLE | 1U << WW_TILED_MAP |
                1U << WW_WORLDOGRAPHER_MAP | 1U << WW_FOUNDRY_SCENE | 1U << WW_LAYER_STACK |
                1U << WW_AZGAAR_SAVE},
    {{.name = "generate",
      .summary = "Make a new continent or planet: a 16-bit heightmap with its project file (.png), "
                 "or metres with a sea floor (.tif)",
      .example = "--shape arm --edge east --seed 7 --land-share 45% --ruggedness 0.7",
      .output = "land.png",
      .needs_output = true,
      .arguments = ARGUMENTS(
          {.name = "shape",
           .kind = WW_OPTION_TEXT,
           .placeholder = "S",
           .choices = ww_shape_names,
           .help = "An island continent, an arm of one that comes in over an edge, a whole "
                   "planet, or many islands: island, arm, planet or archipelago. Default: island."},
          {.name = "edge",
           .kind = WW_OPTION_TEXT,
           .placeholder = "E",
           .choices = ww_edge_names,
           .help = "The edge that an arm comes over: north, east, south or west. Default: north."},
          {.name = "border",
           .kind = WW_OPTION_TEXT,
           .placeholder = "X,Y",
           .help = "The open sea at each side, and at the top and the bottom, as shares of the "
                   "width and height. Default: 4%,4%."},
          {.name = "height",
           .kind = WW_OPTION_TEXT,
           .placeholder = "PX",
           .help = "The map's height. Default: two thirds of --width, which is 2048; half of "
                   "it for a planet."},
          {.name = "force",
           .help = "Replace the heightmap and its project file even if generate did not write "
                   "them, or you have changed them."})},
     .make = ww_make_land,
     .extensions = {".png", ".tif", ".tiff"},
     .what = "a heightmap",
     .results = 1U << WW_NEW_LAND},
    {{.name = "info",
      .summary = "Show how the file was read, without computing the climate; with -o, draw its "
                 "coast, mountains and frame over it (.png)",
      .example = "--land-share 30% --units imperial",
      .output = "read.png",
      .needs_map = true,
      .arguments = none},
     .make = ww_make_info,
     .extensions = {".png"},
     .what = "a picture"},
    {{.name = "init",
      .summary = "Write a commented project file that holds the options given (.ini), or one that "
                 "also holds the map and every file that it needs (.windwright)",
      .example = "--lat 34,67 --peak 3000",
      .output = "land.ini",
      .needs_map = true,
      .needs_output = true,
      .arguments = ARGUMENTS(
          {.name = "force",
           .help = "Replace an existing file. If it is the project in use, it keeps its other "
                   "settings and your comments."})},
     .make = ww_make_project,
     .extensions = {".ini", WW_BUNDLE_EXTENSION},
     .what = "a project"},
    {{.name = "explain",
      .summary =
          "Give one place's biome, its months and the reasons for them, as text, as JSON, or "
          "with -o as a picture (.png, .svg, .pdf)",
      .example = "--at-pixel 410,230 -o why.png",
      .output = "why.png",
      .needs_map = true,
      .arguments =
          ARGUMENTS({.name = "at",
                     .kind = WW_OPTION_TEXT,
                     .placeholder = "LAT,LON",
                     .help = "The place, such as 45N,10W, or a hex's number, such as H0412."},
                    {.name = "at-pixel",
                     .kind = WW_OPTION_TEXT,
                     .placeholder = "X,Y",
                     .help = "The place as a pixel of the map's file, from 0,0 at the top left."})},
     .make = ww_make_explanation,
     .extensions = {PICTURES},
     .what = "a picture",
     .results = 1U << WW_EXPLANATION_TEXT | 1U << WW_EXPLANATION_SHEET},
    {{.name = "voyage",
      .summary = "Find the fastest passage under sail and the best month for it, or how far a ship "
                 "gets; with -o, draw it (.png, .svg, .pdf) or write it as .geojson",
      .example = "--from 28N,16W --to 13N,59W --month november --ship cog",
      .output = "voyage.png",
      .needs_map = true,
      .arguments = ARGUMENTS(
          {.name = "from",
           .kind = WW_OPTION_TEXT,
           .placeholder = "LAT,LON",
           .help = "The port of departure, such as 28N,16W, or a hex's number, such as H0412."},
          {.name = "from-pixel",
           .kind = WW_OPTION_TEXT,
           .placeholder = "X,Y",
           .help = "That port as a pixel of the map's file, from 0,0 at the top left."},
          {.name = "to",
           .kind = WW_OPTION_TEXT,
           .placeholder = "LAT,LON",
           .help = "The port of arrival."},
          {.name = "to-pixel",
           .kind = WW_OPTION_TEXT,
           .placeholder = "X,Y",
           .help = "That port as a pixel."},
          {.name = "days",
           .kind = WW_OPTION_TEXT,
           .placeholder = "K",
           .help = "Without --to, how many days the ship sails for. If not given, a number "
                   "that suits the map's size."})},
     .make = ww_make_voyage,
     .extensions = {PICTURES, ".geojson"},
     .what = "a voyage",
     .results = 1U << WW_VOYAGE_TEXT | 1U << WW_VOYAGE_CHART | 1U << WW_VOYAGE_LINES},
    {{.name = "weather",
      .summary = "Draw the clouds of a day or a run of days (.png, .svg, .pdf), or with --at give "
                 "one place's daily almanac, as text, as JSON, or with -o as .csv or .txt",
      .example = "--day 200 -o clouds.png",
      .output = "clouds.png",
      .needs_map = true,
      .arguments = ARGUMENTS(
          {.name = "date",
           .kind = WW_OPTION_TEXT,
           .placeholder = "DATE",
           .help = "A day or month of your calendar in place of --day, such as \"July 4\", "
                   "\"12 Thaw\" or Thaw."},
          {.name = "days",
           .kind = WW_OPTION_TEXT,
           .placeholder = "K",
           .help = "How many days, at most 2000. Pictures are then numbered: clouds-001.png. "
                   "Without it an almanac gives a week from the day, or the month, or the "
                   "year."},
          {.name = "texture",
           .help = "Only the clouds, transparent and at the input's size, as a PNG."},
          {.name = "at",
           .kind = WW_OPTION_TEXT,
           .placeholder = "LAT,LON",
           .help = "The place of an almanac, such as 45N,10W, or a hex's number, such as H0412."},
          {.name = "at-pixel",
           .kind = WW_OPTION_TEXT,
           .placeholder = "X,Y",
           .help = "The place as a pixel of the map's file, from 0,0 at the top left."},
          {.name = "force",
           .help = "Replace a numbered picture even if windwright did not write it."})},
     .make = ww_make_weather,
     .extensions = {PICTURES, ".csv", ".txt"},
     .what = "the weather",
     .results = 1U << WW_CLOUDS_SHEET | 1U << WW_CLOUDS_TEXTURE | 1U << WW_ALMANAC_TEXT},
    {{.name = "save",
      .summary = "Write a project in one file (.windwright); or with the strokes beside it, and "
                 "the edited heights for other programs (.ini)",
      .output = "land.ini",
      .needs_map = true,
      .needs_output = true,
      .arguments = ARGUMENTS({.name = "recovery",
                              .help = "Only a copy against a crash, which leaves the edits "
                                      "unsaved. Reading it brings them back."})},
     .make = ww_make_saved_project,
     .extensions = {".ini", WW_BUNDLE_EXTENSION},
     .what = "a project"},
    {{.name = "place",
      .summary = "A few lines on a place in --month; with --layer clouds, on the day last drawn",
      .needs_map = true,
      .arguments = ARGUMENTS(PLACE("at"))},
     .make = ww_tell_place},
    {{.name = "card",
      .summary = "A place explained in lines: a title, a subtitle, a caption, then each cause's "
                 "title and words; with no place, nothing",
      .needs_map = true,
      .arguments = ARGUMENTS(PLACE("at"))},
     .make = ww_tell_card},
    {{.name = "measure",
      .summary = "The ways between two places, each a line with a tab before its figure; with no "
                 "places, nothing",
      .needs_map = true,
      .arguments = ARGUMENTS(PLACE("from"), PLACE("to"),
                             {.name = "sail", .help = "Also find the route in --month."})},
     .make = ww_tell_measure},
    {{.name = "date", .summary = "The date of --day in the user's calendar", .arguments = none},
     .make = ww_tell_date},
};

const ww_product_entry *ww_product_entry_at(int index) {
    return index >= 0 && index < (int)G_N_ELEMENTS(table) ? &table[index] : NULL;
}
