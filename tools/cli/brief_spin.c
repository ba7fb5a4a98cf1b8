// GCC's OpenMP lets a waiting thread spin for milliseconds. On a busy machine it then keeps the
// thread that it waits for off the core, and a run takes thirty times as long. The runtime reads
// its settings before main(), so the build links it statically and this goes first.
#include <stdlib.h>

__attribute__((constructor(101))) static void spin_only_briefly(void) {
    if (!getenv("OMP_WAIT_POLICY")) {
        (void)setenv("GOMP_SPINCOUNT", "20000", 0);
    }
}
