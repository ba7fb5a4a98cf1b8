#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    ALIGNMENT_BYTES = 64
};

struct ww_arena_block {
    struct ww_arena_block *older;
};

void *ww_arena_alloc(ww_arena *arena, size_t count, size_t item_bytes) {
    const size_t overhead = sizeof(struct ww_arena_block) + ALIGNMENT_BYTES;
    const bool fits = count <= (SIZE_MAX - overhead) / item_bytes;
    struct ww_arena_block *block = fits ? calloc(1, count * item_bytes + overhead) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    char *start = (char *)(block + 1);
    return start + (ALIGNMENT_BYTES - (uintptr_t)start % ALIGNMENT_BYTES) % ALIGNMENT_BYTES;
}

void ww_arena_free(ww_arena *arena) {
    while (arena->newest) {
        struct ww_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->failed = false;
}
