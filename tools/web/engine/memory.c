// In place of the C library's, which was built without WebAssembly's own instruction for this.
#include <string.h>

void *memset(void *to, int byte, size_t count) {
    return __builtin_memset(to, byte, count);
}
