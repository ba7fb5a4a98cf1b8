#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

#include "system/system.h"

void system_start(void) {
    (void)signal(SIGXFSZ, SIG_IGN); // a limit on file size then fails the write, like a full disk
}

void system_catch_stops(void (*handler)(int number)) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) { // nohup
            action = (struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART};
            (void)sigaction(numbers[i], &action, NULL);
        }
    }
}

void system_die_by(int number) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

int system_lock_file(const char *path) {
    const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        (void)close(lock);
        return -1;
    }
    return lock;
}
