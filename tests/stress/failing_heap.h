// The linker's --wrap sends a program's calloc(), g_try_malloc() and free() here, and the mappings
// of its arenas. For one thread only.
#ifndef WW_TESTS_FAILING_HEAP_H
#define WW_TESTS_FAILING_HEAP_H

#include <malloc.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/checks.h"

static struct {
    int successes_left; // before the one failure; below 0, none comes
    // From then on each allocation succeeds, but first fails in a copy of the process, which must
    // exit with success.
    bool fails_in_copies, is_copy;
    int live_blocks, failures;
    size_t live_bytes, peak_bytes;
} heap = {.successes_left = -1};

void *real_calloc(size_t count, size_t bytes) __asm__("__real_calloc");
void real_free(void *block) __asm__("__real_free");
void *failing_calloc(size_t count, size_t bytes) __asm__("__wrap_calloc");
void *failing_try_malloc(size_t bytes) __asm__("__wrap_g_try_malloc");
void *real_mmap(void *at, size_t bytes, int access, int flags, int file,
                long offset) __asm__("__real_mmap");
int real_munmap(void *at, size_t bytes) __asm__("__real_munmap");
void *counting_mmap(void *at, size_t bytes, int access, int flags, int file,
                    long offset) __asm__("__wrap_mmap");
int counting_munmap(void *at, size_t bytes) __asm__("__wrap_munmap");
void counting_free(void *block) __asm__("__wrap_free");

static bool fails_now(void) {
    heap.failures += heap.successes_left == 0;
    if (heap.successes_left == 0 && heap.fails_in_copies) {
        const pid_t copy = fork();
        heap.is_copy = copy == 0;
        if (!heap.is_copy) {
            int status = 0;
            assert_int_equal(waitpid(copy, &status, 0), copy);
            assert_int_equal(status, 0);
            return false;
        }
    }
    return heap.successes_left-- == 0;
}

void *failing_calloc(size_t count, size_t bytes) {
    if (fails_now()) {
        return NULL;
    }
    heap.live_blocks++;
    void *block = real_calloc(count, bytes);
    heap.live_bytes += malloc_usable_size(block);
    heap.peak_bytes = heap.live_bytes > heap.peak_bytes ? heap.live_bytes : heap.peak_bytes;
    return block;
}

void *counting_mmap(void *at, size_t bytes, int access, int flags, int file, long offset) {
    heap.live_blocks++;
    heap.live_bytes += bytes;
    heap.peak_bytes = heap.live_bytes > heap.peak_bytes ? heap.live_bytes : heap.peak_bytes;
    return real_mmap(at, bytes, access, flags, file, offset);
}

int counting_munmap(void *at, size_t bytes) {
    heap.live_blocks--;
    heap.live_bytes -= bytes;
    return real_munmap(at, bytes);
}

void *failing_try_malloc(size_t bytes) {
    return fails_now() ? NULL : malloc(bytes);
}

void counting_free(void *block) {
    heap.live_blocks -= block != NULL;
    heap.live_bytes -= malloc_usable_size(block);
    real_free(block);
}

#endif
