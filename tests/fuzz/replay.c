// Gives a fuzz target each file of a folder, in place of libFuzzer.
#include <glib.h>
#include <stdio.h>

#include "target.h"

int main(int argc, char **argv) {
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    int replayed = 0;
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder)); replayed++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *bytes = NULL;
        gsize count = 0;
        if (!g_file_get_contents(path, &bytes, &count, NULL)) {
            return 1;
        }
        (void)fprintf(stderr, "%s\n", name);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, count);
    }
    return replayed > 0 ? 0 : 1;
}
