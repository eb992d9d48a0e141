/* Opens of one file on several hosts, whose clocks have nothing to do with each other. */
#include "rules/rules.h"
#include "tests/suites.h"
#include "tests/unit/fake_job.h"

enum { RANKS = 3, FILE_ID = 100, INODE = 7, READ_WRITE = 1, TRUNCATE = 2 };

static void use_file(FakeJob *job, int rank, bool creates, int time)
{
    fake_append(job, rank,
                &(FakeCall){creates ? CALL_H5Fcreate : CALL_H5Fopen, RECORD_SUCCEEDED, FILE_ID,
                            TEXT(NAME, "a.h5"), WORD(MODE, creates ? TRUNCATE : READ_WRITE)});
    DONE(job, rank, FACT_FILE, TEXT(NAME, "/a.h5"), WORD(ID, INODE), WORD(TIME, 10 * time));
    DONE(job, rank, H5Fclose, WORD(ID, FILE_ID), WORD(TIME, 10 * time + 1));
}

/* Ranks 0 and 1 both create the file, and rank 2 opens it after a barrier. */
START_TEST(two_creators_are_found_whatever_the_clocks_say)
{
    g_autoptr(FakeJob) job = fake_job_new(RANKS);
    for (int rank = 0; rank < RANKS; rank++) {
        int time = 1 + (rank + _i) % RANKS;
        fake_header(job, rank)->machine[0] = (char)('a' + rank);
        fake_header(job, rank)->flags |= TRACE_EXITED;
        if (rank < 2)
            use_file(job, rank, true, time);
        DONE(job, rank, MPI_Barrier, WORD(COMM, WORLD));
        if (rank == 2)
            use_file(job, rank, false, time);
    }
    g_autoptr(Model) model = fake_model(job);
    g_autoptr(GPtrArray) findings = findings_new();
    g_autoptr(GPtrArray) unchecked = g_ptr_array_new_with_free_func(g_free);
    diagnose(model, findings, unchecked);
    ck_assert_uint_eq(findings->len, 1);
    ASSERT_CONTAINS(((const Finding *)findings->pdata[0])->message,
                    "ranks 0 and 1 have a.h5 open at once");
}
END_TEST

SUITE("sharing")
{
    tcase_add_loop_test(tests, two_creators_are_found_whatever_the_clocks_say, 0, RANKS);
}
