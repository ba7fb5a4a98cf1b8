// From the places that were asked for to water that a ship can lie in.
#ifndef WW_VOYAGE_PORTS_H
#define WW_VOYAGE_PORTS_H

#include "voyage/voyage.h"
#include "voyage/waters.h"

typedef struct ww_port {
    ww_lat_lon asked;
    ww_fix fix;
    int pool;
} ww_port;

// Each fails with WW_BAD_OPTION for a place that is off the map or inland. Two ports come back on
// one sea, or fail in the same way.
ww_status ww_find_port(const ww_voyage *voyage, const ww_waters *waters, ww_lat_lon place,
                       ww_port *port, ww_error *error);
ww_status ww_find_ports(const ww_voyage *voyage, const ww_waters *waters, ww_lat_lon from,
                        ww_lat_lon to, ww_port ports[2], ww_error *error);

// Where the ship lies, with a longitude that is near the one asked for.
ww_lat_lon ww_anchorage_of(const ww_coast *coast, const ww_port *port);

#endif
