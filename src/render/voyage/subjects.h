// A passage or a reach as the subject of a finished map.
#ifndef WW_RENDER_VOYAGE_SUBJECTS_H
#define WW_RENDER_VOYAGE_SUBJECTS_H

#include "render/map/map.h"
#include "voyage/voyage.h"

// Each points to the voyage and into the arena, which may fail.
ww_map_subject ww_passage_subject(const ww_scene *scene, const ww_passage *passage,
                                  ww_arena *arena);
ww_map_subject ww_reach_subject(const ww_scene *scene, const ww_reach *reach, ww_arena *arena);

#endif
