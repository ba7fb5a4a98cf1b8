#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

// A sanitizer sees only the ends of what calloc() gives.
#if defined(MADV_HUGEPAGE) && !defined(WW_SANITIZED) && !defined(__EMSCRIPTEN__)
#define MAPS_LARGE_PAGES
#endif

enum {
    ALIGNMENT_BYTES = 64,
    LARGE_BUFFER_BYTES = 256 << 10,
    LARGE_PAGE_BYTES = 2 << 20,
};

// Each buffer has a block. It follows that in memory, unless it lies on large pages.
struct ww_arena_block {
    struct ww_arena_block *older;
    char *mapped; // the large pages that it added, if any
    size_t mapped_bytes;
    char *unused, *end; // of the newest of those
};

static char *aligned_up(char *address, size_t alignment_bytes) {
    return address + (alignment_bytes - (uintptr_t)address % alignment_bytes) % alignment_bytes;
}

void ww_prefer_large_pages(void *start, size_t bytes) {
#ifdef MAPS_LARGE_PAGES
    if (bytes >= LARGE_PAGE_BYTES) {
        char *first = aligned_up(start, LARGE_PAGE_BYTES);
        (void)madvise(first, bytes - (size_t)(first - (char *)start), MADV_HUGEPAGE);
    }
#else
    (void)start, (void)bytes;
#endif
}

#ifdef MAPS_LARGE_PAGES
// Buffers share pages, so that few are left part used. Returns NULL when out of memory.
static char *take_large(struct ww_arena_block *block, size_t bytes) {
    if (!block->unused || bytes > (size_t)(block->end - block->unused)) {
        const size_t mapped_bytes = ((bytes - 1) / LARGE_PAGE_BYTES + 1) * LARGE_PAGE_BYTES;
        char *mapped =
            mmap(NULL, mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == MAP_FAILED) {
            return NULL;
        }
        (void)madvise(mapped, mapped_bytes, MADV_HUGEPAGE);
        block->mapped = block->unused = mapped;
        block->mapped_bytes = mapped_bytes;
        block->end = mapped + mapped_bytes;
    }
    char *start = block->unused;
    block->unused = aligned_up(start + bytes, ALIGNMENT_BYTES);
    return start;
}
#endif

static char *take(ww_arena *arena, size_t bytes) {
#ifdef MAPS_LARGE_PAGES
    const bool large = bytes >= LARGE_BUFFER_BYTES;
#else
    const bool large = false;
#endif
    struct ww_arena_block *older = arena->newest;
    struct ww_arena_block *block = calloc(1, sizeof *block + (large ? 0 : ALIGNMENT_BYTES + bytes));
    if (!block) {
        return NULL;
    }
    *block = (struct ww_arena_block){older, .unused = older ? older->unused : NULL,
                                     .end = older ? older->end : NULL};
    arena->newest = block;
#ifdef MAPS_LARGE_PAGES
    if (large) {
        return take_large(block, bytes);
    }
#endif
    return aligned_up((char *)(block + 1), ALIGNMENT_BYTES);
}

void *ww_arena_alloc(ww_arena *arena, size_t count, size_t item_bytes) {
    char *start = count <= SIZE_MAX / 2 / item_bytes ? take(arena, count * item_bytes) : NULL;
    arena->failed |= !start;
    return start;
}

void ww_arena_free(ww_arena *arena) {
    while (arena->newest) {
        struct ww_arena_block *block = arena->newest;
        arena->newest = block->older;
#ifdef MAPS_LARGE_PAGES
        if (block->mapped) {
            (void)munmap(block->mapped, block->mapped_bytes);
        }
#endif
        free(block);
    }
    arena->failed = false;
}
