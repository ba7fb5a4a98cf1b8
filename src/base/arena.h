// Buffers that are freed together. Allocate all that a step needs, then check `failed` once.
#ifndef WW_BASE_ARENA_H
#define WW_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

// A zeroed arena is an empty one.
typedef struct ww_arena {
    struct ww_arena_block *newest;
    bool failed;
} ww_arena;

// Zeroed memory, aligned for any vector. Returns NULL and sets `failed` when there is none.
void *ww_arena_alloc(ww_arena *arena, size_t count, size_t item_bytes);
void ww_arena_free(ww_arena *arena);

// Only a hint, for memory that is not yet touched. Faults on small pages can take a fifth of a run,
// and threads queue for them.
void ww_prefer_large_pages(void *start, size_t bytes);

#define WW_NEW(arena, type, count) ((type *)ww_arena_alloc(arena, (size_t)(count), sizeof(type)))

#endif
