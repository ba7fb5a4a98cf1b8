#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

enum {
    ALIGNMENT_BYTES = 64,
    LARGE_BUFFER_BYTES = 256 << 10,
    LARGE_PAGE_BYTES = 2 << 20,
#ifdef WW_SANITIZED
    SHARED_BLOCK_BYTES = 0, // a sanitizer sees only the ends of a block
#else
    SHARED_BLOCK_BYTES = 48 << 20, // what is never used of it takes no memory
#endif
};

struct ww_arena_block {
    struct ww_arena_block *older;
    char *unused, *end;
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

// Large buffers share a block, so that large pages can cover them all.
static struct ww_arena_block *new_block(size_t bytes) {
    const bool large = bytes >= LARGE_BUFFER_BYTES && SHARED_BLOCK_BYTES > 0;
    const size_t alignment_bytes = large ? LARGE_PAGE_BYTES : ALIGNMENT_BYTES;
    const size_t least_bytes = large ? SHARED_BLOCK_BYTES : 0;
    const size_t room_bytes = bytes < least_bytes ? least_bytes : bytes;
    struct ww_arena_block *block = calloc(1, sizeof *block + alignment_bytes + room_bytes);
    if (block) {
        block->unused = aligned_up((char *)(block + 1), alignment_bytes);
        block->end = block->unused + room_bytes;
        ww_prefer_large_pages(block->unused, room_bytes);
    }
    return block;
}

static void *take(struct ww_arena_block *block, size_t bytes) {
    const size_t left_bytes = (size_t)(block->end - block->unused);
    const size_t whole_bytes = (bytes + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
    char *start = block->unused;
    block->unused += whole_bytes < left_bytes ? whole_bytes : left_bytes;
    return start;
}

void *ww_arena_alloc(ww_arena *arena, size_t count, size_t item_bytes) {
    const size_t bytes = count <= SIZE_MAX / 2 / item_bytes ? count * item_bytes : SIZE_MAX;
    struct ww_arena_block *block = arena->newest;
    if (block && bytes <= (size_t)(block->end - block->unused)) {
        return take(block, bytes);
    }
    block = bytes < SIZE_MAX ? new_block(bytes) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    return take(block, bytes);
}

void ww_arena_free(ww_arena *arena) {
    while (arena->newest) {
        struct ww_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->failed = false;
}
