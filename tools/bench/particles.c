// Whole frames of the viewer's wind particles, as SDL's software renderer shows them.
#include <SDL.h>
#include <omp.h>
#include <time.h>

#include "base/progress.h"
#include "jobs.h"
#include "render/screen/particles.h"
#include "render/screen/screen.h"
#include "world/core/world.h"

enum {
    WIDTH_PX = 1280,
    HEIGHT_PX = 720,
    FRAMES_PER_S = 30,
    TIMED_FRAMES = 60
};

// The run's process ends with it, which frees all of this.
typedef struct theatre {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    ww_world *world;
    ww_view view;
    ww_pixels map;
    ww_particles *particles;
    ww_particle_scene scene;
} theatre;

static void need_sdl(bool worked) {
    if (!worked) {
        ww_error error;
        SDL_strlcpy(error.message, SDL_GetError(), sizeof error.message);
        need(WW_BAD_OPTION, &error);
    }
}

static void need_memory(bool worked) {
    need(worked ? WW_OK : WW_NO_MEMORY, &(ww_error){.message = "out of memory"});
}

static void open_window(theatre *stage) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    need_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_Window *window = SDL_CreateWindow("bench", 0, 0, WIDTH_PX, HEIGHT_PX, 0);
    stage->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    stage->texture = SDL_CreateTexture(stage->renderer, SDL_PIXELFORMAT_ARGB8888,
                                       SDL_TEXTUREACCESS_STREAMING, WIDTH_PX, HEIGHT_PX);
    need_sdl(stage->texture != NULL);
}

static void show_frame(theatre *stage) {
    need_memory(ww_particles_step(stage->particles, &stage->scene, 1.0 / FRAMES_PER_S));
    void *pixels = NULL;
    int pitch_bytes = 0;
    need_sdl(SDL_LockTexture(stage->texture, NULL, &pixels, &pitch_bytes) == 0);
    ww_trails_draw(&stage->particles->trails, WW_INK_FOR_PALE_MAPS, &stage->map,
                   &(ww_pixels){pixels, WIDTH_PX, HEIGHT_PX, pitch_bytes / (int)sizeof(uint32_t)});
    SDL_UnlockTexture(stage->texture);
    need_sdl(SDL_RenderCopy(stage->renderer, stage->texture, NULL, NULL) == 0);
    SDL_RenderPresent(stage->renderer);
}

static double processor_s(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// Returns the processor's seconds for each. A month passes each second.
static double show_frames(theatre *stage, double turn_deg_per_frame) {
    const double start_s = processor_s();
    for (int i = 0; i < TIMED_FRAMES; i++) {
        stage->view.centre.lon_deg += turn_deg_per_frame;
        stage->scene.frame = ww_view_frame(&stage->view);
        stage->scene.month += 1.0 / FRAMES_PER_S;
        show_frame(stage);
    }
    return (processor_s() - start_s) / TIMED_FRAMES;
}

void time_particles(const void *settings, double reported[MOST_FIGURES]) {
    const particle_show *show = settings;
    theatre stage = {.world = ww_world_create(),
                     .particles = ww_particles_create(1),
                     .view = {.zoom = 1,
                              .width_px = WIDTH_PX,
                              .height_px = HEIGHT_PX,
                              .px_per_pt = 1,
                              .projection = show->globe ? WW_PROJECTION_ORTHOGRAPHIC
                                                        : WW_PROJECTION_EQUIRECTANGULAR,
                              .layer = WW_LAYER_BIOMES}};
    need_memory(stage.world && stage.particles);
    ww_error error;

    need(ww_read_map(stage.world, show->map_path, &error), &error);
    need(ww_world_compute(stage.world, &error), &error);
    stage.view.map = ww_world_whole_view(stage.world, 1, 1).map;
    stage.map = (ww_pixels){SDL_calloc((size_t)WIDTH_PX * HEIGHT_PX, sizeof(uint32_t)), WIDTH_PX,
                            HEIGHT_PX, WIDTH_PX};
    need(ww_world_draw(stage.world, &stage.view, &stage.map, NULL, &error), &error);
    open_window(&stage);

    omp_set_num_threads(1);
    const double start_s = processor_s();
    const ww_winds *field = ww_winds_create(stage.world, 0);
    reported[2] = processor_s() - start_s;
    need_memory(field != NULL);

    const ww_frame frame = ww_view_frame(&stage.view);
    stage.scene =
        (ww_particle_scene){field, frame, .month = 1, .wipe_px = WIDTH_PX / 2.0,
                            .count = show->count ? show->count : ww_particles_usual_count(&frame)};
    show_frame(&stage);
    const double curtain_s = ww_now_s();
    reported[0] = show_frames(&stage, 0);
    reported[4] = TIMED_FRAMES / (ww_now_s() - curtain_s);
    reported[1] = show_frames(&stage, 1);
    reported[3] = stage.scene.count;
}
