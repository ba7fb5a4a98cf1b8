#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "world/system/system.h"

char *ww_real_path(const char *path) {
    char *real = realpath(path, NULL);
    char *copy = g_strdup(real ? real : path);
    free(real);
    return copy;
}

bool ww_is_one_file(const char *path, const char *other_path) {
    struct stat one;
    struct stat other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

const char *ww_obstacle_to_writing(const char *folder, const char *path) {
    const bool exists = access(path, F_OK) == 0;
    return access(folder, W_OK) != 0 || (exists && access(path, W_OK) != 0) ? g_strerror(errno)
                                                                            : NULL;
}

int ww_create_file(char *path) {
    const int anyone_reads_and_writes = 0666; // as far as the umask allows
    return g_mkstemp_full(path, O_RDWR, anyone_reads_and_writes);
}

// A file that is replaced keeps its permissions.
bool ww_move_file(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0) {
        (void)chmod(from, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return rename(from, to) == 0;
}
