#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

enum {
    ALIGNMENT_BYTES = 64,
    LARGE_PAGE_BYTES = 2 << 20,
};

// Each buffer is a block of its own, so nothing is reserved ahead, and a sanitizer sees its ends.
struct ww_arena_block {
    struct ww_arena_block *older;
};

static char *aligned_up(char *address, size_t alignment_bytes) {
    return address + (alignment_bytes - (uintptr_t)address % alignment_bytes) % alignment_bytes;
}

void ww_prefer_large_pages(void *start, size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes > LARGE_PAGE_BYTES) {
        char *first = aligned_up(start, LARGE_PAGE_BYTES);
        (void)madvise(first, bytes - (size_t)(first - (char *)start), MADV_HUGEPAGE);
    }
#else
    (void)start, (void)bytes;
#endif
}

void *ww_arena_alloc(ww_arena *arena, size_t count, size_t item_bytes) {
    const size_t bytes = count * item_bytes;
    struct ww_arena_block *block = count <= SIZE_MAX / 2 / item_bytes
                                       ? calloc(1, sizeof *block + ALIGNMENT_BYTES + bytes)
                                       : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    char *start = aligned_up((char *)(block + 1), ALIGNMENT_BYTES);
    ww_prefer_large_pages(start, bytes);
    return start;
}

void ww_arena_free(ww_arena *arena) {
    while (arena->newest) {
        struct ww_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->failed = false;
}
