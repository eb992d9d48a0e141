/* `make install` and its kin, with one case. ci/from-scratch tries them without the source. */
#include "tests/system/shell.h"

#define MAKE "make -s -C \"$SOURCE\" CASE=rank0-only-create "

START_TEST(an_installed_copy_works_after_a_move_and_is_removed_whole)
{
    scratch_write("root/opt/share/h5clinic/mine", "");
    ASSERT_STATUS(shell("umask 077 && " MAKE "install DESTDIR=\"$PWD/root\" PREFIX=/opt && "
                        "mv root/opt 'new placé'"),
                  0);
    ck_assert_str_eq(shell("find new* ! -perm -o=r -o -type l").out, "");
    ASSERT_STATUS(shell(MAKE "installcheck prefix=\"$PWD/new placé\""), 0);

    /* The stack that the tests were built with stands in for another. */
    Outcome outcome = shell(
        "stack=$(sed -n 's/^prefix=//p' new*/libexec/h5clinic/stack.ini) && touch before && "
        "XDG_CACHE_HOME=$PWD/cache new*/bin/h5clinic check -n 3 --variant fixed "
        "--stack \"${stack:-path}\" && ls cache/h5clinic/*/*/fixed && ! find new* -newer before | "
        "grep .");
    ASSERT_STATUS(outcome, 0);
    ASSERT_CONTAINS(outcome.out, "\n1 passed, 0 failed\n");

    ASSERT_STATUS(shell(MAKE "uninstall prefix=\"$PWD/new placé\""), 0);
    ck_assert_str_eq(shell("find new* ! -type d").out, "new placé/share/h5clinic/mine\n");
}
END_TEST

START_TEST(only_the_files_of_an_earlier_copy_are_replaced)
{
    scratch_write("old/bin/h5clinic", "old");
    scratch_write("old/lib/h5clinic/outdated", "");
    scratch_write("new/bin/h5clinic", "new");
    ASSERT_STATUS(shell("\"$SOURCE/ci/install\" to old && \"$SOURCE/ci/install\" to new"), 0);
    ck_assert_str_eq(shell("cat to/bin/h5clinic; ls to/lib").out, "new");

    scratch_write("other/bin/h5clinic", "mine");
    Outcome outcome = shell("\"$SOURCE/ci/install\" other new || \"$SOURCE/ci/install\" other");
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.err, "other/bin/h5clinic was not installed by h5clinic");
    ASSERT_CONTAINS(outcome.err, "not installed in other");
    ck_assert_str_eq(shell("cat other/bin/h5clinic").out, "mine");
}
END_TEST

START_TEST(the_tarball_has_one_folder_and_nothing_that_was_built)
{
    Outcome outcome = shell("tar -tf \"$(" MAKE "dist DIST_FOLDER=\"$PWD\")\" >list && "
                            "cut -d/ -f1 list | uniq | wc -l && cut -d/ -f2- list | "
                            "grep -E '^(build|deps|reports|Makefile|ci/setup|harness/cases.mk)'");
    ck_assert_str_eq(outcome.out,
                     "1\nMakefile\nci/setup\nharness/cases.mk\nreports/report.schema.json\n");
}
END_TEST

START_TEST(the_installed_manual_links_to_installed_files)
{
    ASSERT_STATUS(shell(MAKE "install prefix=\"$PWD/to\""), 0);
    /* Only one case is installed here, so the links to the others are left out. */
    Outcome outcome = shell("cd to/share/doc/h5clinic/docs && grep -oh '](\\.\\./[^)]*' *.md | "
                            "cut -c3- | awk '!/cases/ || /rank0-only-create/' | sort -u | "
                            "xargs realpath -e --relative-to=../../..");
    ASSERT_STATUS(outcome, 0);
    ASSERT_CONTAINS(outcome.out, "h5clinic/kit/cases/rank0-only-create/README.md\n");
    ASSERT_CONTAINS(outcome.out, "h5clinic/report.schema.json\n");
}
END_TEST

START_TEST(setup_fetches_an_archiver_with_the_compiler)
{
    scratch_write("bin/micromamba", "#!/bin/sh\nmkdir -p \"$DEPS/tools\" && echo \"$*\"\n");
    Outcome outcome = shell("chmod +x bin/* && for tool in bash mkdir realpath; do "
                            "ln -s \"$(command -v $tool)\" bin; done; here=$PWD && "
                            "cd \"$SOURCE\" && CC=cc DEPS=$here/deps STACK=given PATH=$here/bin "
                            "ci/setup");
    ASSERT_STATUS(outcome, 0);
    ASSERT_CONTAINS(outcome.err, "-c conda-forge pkg-config ");
    ASSERT_CONTAINS(outcome.err, " c-compiler binutils\n");
}
END_TEST

SUITE("install")
{
    tcase_add_test(tests, the_installed_manual_links_to_installed_files);
    tcase_add_test(tests, setup_fetches_an_archiver_with_the_compiler);
    tcase_add_test(tests, an_installed_copy_works_after_a_move_and_is_removed_whole);
    tcase_add_test(tests, only_the_files_of_an_earlier_copy_are_replaced);
    tcase_add_test(tests, the_tarball_has_one_folder_and_nothing_that_was_built);
}
