/* h5clinic sweep, on the programs of per-process-files and on scripts. */
#include "tests/system/shell.h"

#define WORKERS "\"$(dirname \"$H5CLINIC\")/../libexec/h5clinic/per-process-files/%s\""
#define SIZES " variant=%s np=2 measurements=2 batch=%d"

/* Leaves the files of the first step in the folder `start`. */
static void measure(const char *variant, const char *faults)
{
    Outcome outcome =
        shell("mkdir start; cd start; \"$H5CLINIC\" run -n 2 --out ../first %s -- " WORKERS
              " measure" SIZES "; test -s worker_1.receipts",
              faults, variant, variant, 1);
    ASSERT_STATUS(outcome, 0);
}

static Outcome sweep_workers(const char *variant, int batch, const char *options)
{
    return shell("export CASE=" WORKERS "; \"$H5CLINIC\" sweep -n 2 --timeout 60 --from start %s "
                 "--check '\"$CASE\" verify" SIZES "' -- \"$CASE\" crash" SIZES,
                 variant, options, variant, batch, variant, batch);
}

START_TEST(the_fix_survives_every_crash_point_with_refused_locks_and_a_stale_view)
{
    measure("fixed", "--inject locks=ENOLCK --inject stale=3 --inject-in .");
    Outcome outcome = sweep_workers("fixed", 1, "--inject locks=ENOLCK --inject stale=3");
    ASSERT_STATUS(outcome, 0);
    ck_assert_msg(g_regex_match_simple("kill, at (\\d\\d) of its \\1 points", outcome.err, 0, 0),
                  "%s", outcome.err);
}
END_TEST

static const char *const errors[] = {"--fault write=ENOSPC --points 3",
                                     "--fault write=EIO --points 3", "--fault close=EDQUOT"};

START_TEST(the_fix_survives_failed_writes_and_closes)
{
    measure("fixed", "");
    Outcome outcome = sweep_workers("fixed", 1, errors[_i]);
    ASSERT_STATUS(outcome, 0);
    ASSERT_CONTAINS(outcome.err, "0 of 3 crash points lost");
}
END_TEST

#define SWEEP_SCRIPT                                                                               \
    "mkdir start work; echo old >kept; ln -s ../kept start/a; sleep 0.02; \"$H5CLINIC\" sweep "    \
    "--from start --workdir work %s -- bash -c '%s'; status=$?; cat kept start/a; ls -A work; "    \
    "exit $status"

/* Of its four points, only the one between the removal and the rename leaves no file. */
START_TEST(a_gap_between_removing_and_renaming_is_found)
{
    Outcome outcome = shell(SWEEP_SCRIPT, "--check 'ls a'",
                            "set -e; echo new | dd of=a; echo newer | dd of=b; rm a; mv b a");
    ASSERT_CONTAINS(outcome.err, "1 of 4 crash points lost earlier data (rank 0, write 4)");
    ASSERT_CONTAINS(outcome.err, "/work is on ");
    ASSERT_STATUS(outcome, 1);
    ck_assert_str_eq(outcome.out, "old\nold\n");
    ck_assert_str_eq(text_at(reported_run(0), "program"), "bash");
}
END_TEST

/* A whole number of buffers leaves nothing for fclose to write. */
START_TEST(a_file_that_is_rewritten_by_one_fwrite_is_found)
{
    Outcome outcome = shell("\"$H5CLINIC\" sweep --check 'test -s state' -- \"$SCENARIOS\" "
                            "save_with_one_fwrite");
    ASSERT_CONTAINS(outcome.err, "1 of 1 crash point lost earlier data");
}
END_TEST

static const struct {
    const char *options, *script, *complaint;
    int status;
} refusals[] = {
    {"--check true", "echo new >../../kept", "kept, which is outside the scratch folder", 2},
    {"--check true", "ln ../../kept b; echo new >b", "/b, which is outside the scratch folder", 2},
    {"--check true", "rm ../../kept", "kept, which is outside the scratch folder", 2},
    {"--check true", "mv a ../../kept", "kept, which is outside the scratch folder", 2},
    {"--check true", "echo new >>../../kept; echo new | dd of=a", "note: rank 0 was kept from", 0},
    {"--check true", "mkdir b; dd if=a of=b/a; chmod a-w b", "0 of 1 crash point lost", 0},
    {"--check false", "true", "the check fails even after an undisturbed run", 2},
    {"--check true", "false", "fail: nothing was swept, as the program fails", 99},
    {"--check true", "true", "nothing was swept", 99},
    {"", "true", "no check was given", 2},
    {"--check true --fault stale=1", "true", "only kill, write and close can be swept", 2},
    {"--check true --inject kill,at=3", "true", "cannot inject both", 2},
    {"--check true --from .", "true", "would be copied into itself", 2},
};

START_TEST(what_went_wrong_is_named_and_no_file_is_touched)
{
    Outcome outcome = shell(SWEEP_SCRIPT, refusals[_i].options, refusals[_i].script);
    ASSERT_CONTAINS(outcome.err, refusals[_i].complaint);
    ASSERT_STATUS(outcome, refusals[_i].status);
    ck_assert_str_eq(outcome.out, "old\nold\n");
}
END_TEST

START_TEST(a_later_run_leaves_nothing_of_the_sweep_in_the_report)
{
    static const char *const list = "ls h5clinic-report/trace | grep -E 'log$|loss' | grep -v ^inj";
    ASSERT_STATUS(shell(SWEEP_SCRIPT, "--check 'test -s a'", "rm a; echo new | dd of=a"), 1);
    ck_assert_str_eq(shell("%s", list).out, "check.log\nfirst-loss\noutput.log\n");
    ASSERT_STATUS(shell("\"$H5CLINIC\" run -- true"), 99);
    ck_assert_str_eq(shell("%s", list).out, "");
}
END_TEST

SUITE("sweep")
{
    tcase_add_test(tests, a_later_run_leaves_nothing_of_the_sweep_in_the_report);
    tcase_add_test(tests, the_fix_survives_every_crash_point_with_refused_locks_and_a_stale_view);
    ADD_TABLE(tests, the_fix_survives_failed_writes_and_closes, errors);
    tcase_add_test(tests, a_gap_between_removing_and_renaming_is_found);
    tcase_add_test(tests, a_file_that_is_rewritten_by_one_fwrite_is_found);
    ADD_TABLE(tests, what_went_wrong_is_named_and_no_file_is_touched, refusals);
}
