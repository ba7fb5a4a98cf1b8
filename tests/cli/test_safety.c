#include <signal.h>
#include <unistd.h>

#include "support/command.h"
#include "support/files.h"

static void no_input_is_overwritten(void **state) {
    (void)state;
    ww_save_island("in.png");
    ww_save_island("planet.png");
    assert_int_equal(symlink("in.png", "link.png"), 0);
    assert_fails("overlay in.png -o ./in.png", 1, "destroy the input");
    assert_fails("overlay in.png -o link.png", 1, "destroy the input");
    assert_fails("map in.png --planet planet.png -o planet.png", 1, "destroy the input");
    assert_true(ww_same_bytes("in.png", "planet.png"));
}

static void a_full_disk_loses_nothing(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_int_equal(
        shell("cp in.png old.nc; ulimit -f 40; \"$0\" export in.png --hexes 16 -o old.nc"), 1);
    assert_mentions(err, "'old.nc': File too large");
    assert_true(ww_same_bytes("in.png", "old.nc"));
    assert_int_equal(ww_count_files(), 2);
}

static void being_stopped_while_writing_loses_nothing(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_int_equal(shell("cp in.png old.nc"), 0);
    char *arguments[] = {WW_PROGRAM,    "export", "in.png", "--hexes=16", "--width=3000",
                         "--threads=1", "-o",     "old.nc", NULL};
    GPid program = 0;
    int status = 0;
    assert_true(g_spawn_async(NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                              &program, NULL));
    while (ww_count_files() == 2) {
        assert_int_equal(waitpid(program, &status, WNOHANG), 0);
        g_usleep(1000);
    }
    assert_int_equal(kill(program, SIGTERM), 0);
    assert_int_equal(waitpid(program, &status, 0), program);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    assert_true(ww_same_bytes("in.png", "old.nc"));
    assert_int_equal(ww_count_files(), 2);
}

static void help_that_cannot_be_printed_is_a_failure(void **state) {
    (void)state;
    assert_fails("--help >&-", 1, "standard output");
    assert_fails("--version >&-", 1, "standard output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(no_input_is_overwritten),
        ww_file_test(a_full_disk_loses_nothing),
        ww_file_test(being_stopped_while_writing_loses_nothing),
        ww_file_test(help_that_cannot_be_printed_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
