#include "commands.h"

#include <stddef.h>

static const ww_command commands[] = {
    {"map", "Draw a finished map with a legend", "map.png",
     "--lat 34,67 --peak 3000 --title \"The Westlands\"", ww_check_picture_path, ww_write_map},
    {"compare", "Draw the global wind beside the terrain-deflected wind, and what that changes",
     "winds.png", "--globe", ww_check_picture_path, ww_write_comparison},
    {"overlay", "Draw one layer, transparent, at exactly the input's size", "overlay.png",
     "--layer rain --month july", ww_check_overlay_path, ww_write_overlay},
    {"export", "Write the monthly climate as NetCDF", "climate.nc", "--width 720",
     ww_check_export_path, ww_write_export},
};

const ww_command *ww_command_at(int index) {
    return index < (int)(sizeof commands / sizeof *commands) ? &commands[index] : NULL;
}
