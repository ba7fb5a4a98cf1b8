#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/checks.h"
#include "support/files.h"
#include "world/files.h"

static ww_status write_text(const char *name, ww_error *error) {
    ww_world *world = ww_world_create();
    ww_outputs outputs = {.world = world};
    const ww_status status = ww_finish_outputs(
        &outputs,
        ww_add_text_output(&outputs, name, WW_NAMED, "more than twenty bytes of text", error),
        error);
    ww_world_destroy(world);
    return status;
}

static void a_full_disk_leaves_the_old_file_and_nothing_else(void **state) {
    (void)state;
    ww_save_island("old.png");
    ww_save_island("copy.png");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max}), 0);
    ww_error error;
    const ww_status status = write_text("old.png", &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_refused(status, &error, WW_BAD_FILE, "'old.png': File too large");
    assert_true(ww_same_bytes("old.png", "copy.png"));
    assert_int_equal(ww_count_files(), 2);
}

static void replacing_keeps_a_link_and_permissions(void **state) {
    (void)state;
    ww_save_island("old.png");
    assert_int_equal(chmod("old.png", 0600), 0);
    assert_int_equal(symlink("old.png", "link.png"), 0);
    assert_int_equal(write_text("link.png", NULL), WW_OK);
    assert_memory_equal(ww_load_file("old.png").bytes, "more than", 9);
    struct stat file;
    assert_int_equal(stat("old.png", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_full_disk_leaves_the_old_file_and_nothing_else),
        ww_file_test(replacing_keeps_a_link_and_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
