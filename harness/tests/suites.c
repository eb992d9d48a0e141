#include "tests/suites.h"

#include <stdlib.h>

#include "launch/leftovers.h"

enum { TIMEOUT_SECONDS = 240 };

static SRunner *runner;
static char *folder;

static void make_scratch(void)
{
    folder = g_dir_make_tmp("h5clinic-test-XXXXXX", NULL);
    ck_assert_ptr_nonnull(folder);
}

static void remove_scratch(void)
{
    leftovers_remove_folder(folder);
    g_clear_pointer(&folder, g_free);
}

TCase *suite_register(const char *name)
{
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, make_scratch, remove_scratch);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    suite_add_tcase(suite, tests);
    if (runner)
        srunner_add_suite(runner, suite);
    else
        runner = srunner_create(suite);
    return tests;
}

const char *scratch(const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

const char *scratch_write(const char *name, const char *text)
{
    g_autofree char *parent = g_path_get_dirname(scratch(name));
    g_mkdir_with_parents(parent, 0777);
    ck_assert(g_file_set_contents(scratch(name), text, -1, NULL));
    return scratch(name);
}

int main(void)
{
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
