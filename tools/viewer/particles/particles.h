// Particles that drift with the wind and leave fading trails, over a picture in any frame.
//
// The thread that owns the world makes a ww_wind_field after each run, and hands it over. For each
// picture on the screen, the drawing thread then calls ww_particles_step() and ww_particles_draw().
// Neither needs the world or SDL, or starts a thread.
#ifndef WW_VIEWER_PARTICLES_PARTICLES_H
#define WW_VIEWER_PARTICLES_PARTICLES_H

#include <stdint.h>

#include "render/projection/projection.h"
#include "weather/weather.h"

// A copy of a world's global and deflected winds in all twelve months. It never changes.
typedef struct ww_wind_field ww_wind_field;

// The world must be computed or previewed. Returns NULL when out of memory.
ww_wind_field *ww_wind_field_create(const ww_world *world);

// The same of the day that its weather has reached, which stands for both kinds in every month.
ww_wind_field *ww_wind_field_of_day(const ww_world *world, const ww_weather *weather);
void ww_wind_field_destroy(ww_wind_field *field); // accepts NULL

// Where and when the particles fly. Any part may change from one step to the next: the trails stay
// on their ground as the frame moves.
typedef struct ww_particle_scene {
    const ww_wind_field *field; // is read only during the step; NULL shows no particles
    ww_frame frame;             // from ww_view_frame()
    double month;   // 1 is the first, 1.5 halfway to the second, 12.5 halfway back to the first;
                    // WW_WHOLE_YEAR (0) is the mean of the year's vectors
    double wipe_px; // left of this the wind is the global one; 0 for none
    int count;      // over the part of the map that is in view
} ww_particle_scene;

// The count that looks best. It follows the area that the map takes on the picture, so ask again
// when the frame changes.
int ww_particles_usual_count(const ww_frame *frame);

typedef struct ww_particles ww_particles;

// The same seed and steps give the same pictures. Returns NULL when out of memory.
ww_particles *ww_particles_create(uint32_t seed);
void ww_particles_destroy(ww_particles *particles); // accepts NULL

// Moves on by the time since the last step, of which at most a tenth of a second counts. With 0 it
// only follows the scene. The first step already has whole trails. Returns false when out of
// memory, and nothing is then drawn.
bool ww_particles_step(ww_particles *particles, const ww_particle_scene *scene, double seconds);

typedef enum ww_particle_ink {
    WW_INK_FOR_DARK_MAPS, // from pale blue in light airs through white to gold in gales
    WW_INK_FOR_PALE_MAPS, // from navy to deep purple
} ww_particle_ink;

// Premultiplied ARGB, as in cairo's ARGB32 and SDL's ARGB8888, of the size of the last step's
// frame.
typedef struct ww_particle_canvas {
    const uint32_t *map;
    uint32_t *out;                    // every pixel is written; may be `map` itself
    int map_stride_px, out_stride_px; // from one row to the next
} ww_particle_canvas;

// The ink that reads best on a picture. Ask when the layer or style changes, not for each frame.
ww_particle_ink ww_particle_ink_for(const uint32_t *map, int width_px, int height_px,
                                    int stride_px);

// Lays the trails over the map.
void ww_particles_draw(const ww_particles *particles, ww_particle_ink ink,
                       const ww_particle_canvas *canvas);

#endif
