// Running the built command, as a user would.
#ifndef WW_TESTS_COMMAND_H
#define WW_TESTS_COMMAND_H

#include <glib.h>
#include <sys/wait.h>

#include "support/checks.h"

static char out[32768], err[16384]; // of the last run

// Runs a line of shell in which $0 is the program, and returns its exit status.
static inline int shell(const char *line) {
    char *arguments[] = {"/bin/sh", "-c", (char *)line, WW_PROGRAM, NULL};
    g_autofree char *printed = NULL;
    g_autofree char *complained = NULL;
    int status = 0;
    // Tests run side by side, where a thread that spins for another costs ten times the work
    // itself.
    // --threads still overrides the first of these.
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "OMP_NUM_THREADS", "1", true);
    environment = g_environ_setenv(environment, "GOMP_SPINCOUNT", "0", true);
    assert_true(g_spawn_sync(NULL, arguments, environment, G_SPAWN_DEFAULT, NULL, NULL, &printed,
                             &complained, &status, NULL));
    g_strlcpy(out, printed, sizeof out);
    g_strlcpy(err, complained, sizeof err);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static inline int run(const char *arguments) {
    g_autofree char *line = g_strconcat("\"$0\" ", arguments, NULL);
    return shell(line);
}

static inline void succeed(const char *arguments) {
    if (run(arguments) != 0) {
        fail_msg("%s: %s", arguments, err);
    }
}

static inline void assert_fails(const char *arguments, int exit_status, const char *words) {
    const int status = run(arguments);
    assert_mentions(err, words);
    assert_int_equal(status, exit_status);
    assert_ptr_equal(strchr(err, '\n'), err + strlen(err) - 1);
    assert_string_equal(out, "");
}

#endif
