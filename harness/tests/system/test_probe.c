/* The probe's own promises: right stacks, bounded memory, and a program that goes on whatever
 * happens to the recording. The programs are in scenarios/probe.c. */
#include <stdio.h>

#include "model/source.h"
#include "tests/system/shell.h"

#define RUN "\"$H5CLINIC\" run --timeout 100 "

static void assert_only_recording_stopped(Outcome outcome, const char *reason)
{
    ASSERT_STATUS(outcome, 99);
    ASSERT_CONTAINS(outcome.out, "finished");
    ASSERT_CONTAINS(outcome.err, reason);
    ck_assert_uint_eq(json_array_size(json_object_get(reported_run(0), "findings")), 0);
}

START_TEST(size_limit_stops_the_recording)
{
    assert_only_recording_stopped(
        shell("H5CLINIC_TRACE_LIMIT=1 " RUN "-n 3 -- \"$SCENARIOS\" many_calls_then_a_file"),
        "limit of 1 MiB a rank");
}
END_TEST

START_TEST(ulimit_stops_the_recording)
{
    assert_only_recording_stopped(shell(RUN "-n 1 -- \"$SCENARIOS\" many_calls_under_ulimit"),
                                  "File too large");
}
END_TEST

START_TEST(full_disk_stops_the_recording)
{
    assert_only_recording_stopped(
        shell("mkdir disk && unshare -rm sh -c 'mount -t tmpfs -o size=1500k none disk && "
              "\"$H5CLINIC\" record --trace disk/trace -- \"$SCENARIOS\" many_calls_then_a_file && "
              "\"$H5CLINIC\" analyze disk/trace >&2'"),
        "No space left on device");
}
END_TEST

START_TEST(full_trace_still_says_where_a_rank_is)
{
    Outcome outcome =
        shell("H5CLINIC_TRACE_LIMIT=1 \"$H5CLINIC\" record --trace trace -- "
              "\"$SCENARIOS\" many_calls_then_killed; \"$H5CLINIC\" analyze trace >&2");
    g_autofree char *line = g_strdup_printf("probe.c:%ld", strtol(outcome.out, NULL, 10));
    ASSERT_CONTAINS(outcome.err, "inside H5Fopen");
    ASSERT_CONTAINS(outcome.err, line);
}
END_TEST

START_TEST(disk_too_full_for_any_trace_is_named)
{
    Outcome outcome =
        shell("mkdir disk && unshare -rm sh -c 'mount -t tmpfs -o size=32k none disk && " RUN
              "-n 2 --out disk -- \"$SCENARIOS\" many_calls_then_a_file'");
    ASSERT_STATUS(outcome, 99);
    ASSERT_CONTAINS(outcome.out, "finished");
    ASSERT_CONTAINS(outcome.err, "could be recorded, as there is no space left");
}
END_TEST

START_TEST(memory_stays_small)
{
    Outcome outcome =
        shell("\"$H5CLINIC\" record --trace trace -- \"$SCENARIOS\" long_run_and_large_record");
    ASSERT_STATUS(outcome, 0);
    ck_assert_int_gt(strtol(shell("cat trace/*.trace | wc -c").out, NULL, 10), 60 << 20);
    ck_assert_int_lt(strtol(outcome.out, NULL, 10), 8);
}
END_TEST

START_TEST(unknown_mpi_is_refused_and_left_alone)
{
    scratch_write("mpi.c", "int MPI_Init(void *a, void *b) { return 0; }\n"
                           "int MPI_Barrier(int comm) { return comm; }\n");
    scratch_write("app.c", "int MPI_Init(void *, void *), MPI_Barrier(int), puts(const char *);\n"
                           "int main(void) {\n"
                           "  MPI_Init(0, 0);\n"
                           "  puts(MPI_Barrier(7) == 7 ? \"finished\" : \"changed\");\n"
                           "}\n");
    assert_only_recording_stopped(
        shell("cc -shared -fPIC mpi.c -o \"$PWD/libmpi.so\" && cc app.c \"$PWD/libmpi.so\" -o app "
              "&& " RUN "-n 1 -- ./app"),
        "neither MPICH's ABI nor Open MPI's");
}
END_TEST

static char *route_to(const Location *location)
{
    GString *route = g_string_new("");
    for (; location && strlen(location->function) == 1; location = location->caller)
        g_string_prepend(route, location->function);
    return g_string_free(route, FALSE);
}

START_TEST(every_call_has_its_own_callers)
{
    Outcome outcome = shell("\"$H5CLINIC\" record --trace trace -- \"$SCENARIOS\" random_routes");
    g_autoptr(GPtrArray) traces = trace_open_folder(scratch("trace"), NULL);
    g_autoptr(Model) model = model_build(traces, 0, NULL);
    g_autoptr(Sources) sources = sources_new();
    g_auto(GStrv) routes = g_strsplit(outcome.out, "\n", -1);
    const Rank *rank = &model->ranks[0];
    size_t seen = 0;
    Event event;
    for (size_t cursor = 0; trace_next(rank->trace, &cursor, &event) == TRACE_EVENT;) {
        if (event.heading.call != CALL_H5Sselect_none)
            continue;
        g_autofree char *route = route_to(sources_locate(sources, rank, event.heading.site));
        ck_assert_str_eq(route, routes[seen++]);
    }
    ck_assert_uint_eq(seen, 3000);
}
END_TEST

static bool can_mount(void)
{
    int status = 1;
    g_autofree char *complaint = NULL;
    g_spawn_command_line_sync("unshare -rm mount -t tmpfs none /tmp", NULL, &complaint, &status,
                              NULL);
    return status == 0;
}

SUITE("probe")
{
    tcase_add_test(tests, size_limit_stops_the_recording);
    tcase_add_test(tests, ulimit_stops_the_recording);
    if (can_mount()) {
        tcase_add_test(tests, full_disk_stops_the_recording);
        tcase_add_test(tests, disk_too_full_for_any_trace_is_named);
    } else {
        fputs("probe: skipping the full disk; it needs user namespaces\n", stderr);
    }
    tcase_add_test(tests, full_trace_still_says_where_a_rank_is);
    tcase_add_test(tests, memory_stays_small);
    tcase_add_test(tests, unknown_mpi_is_refused_and_left_alone);
    tcase_add_test(tests, every_call_has_its_own_callers);
}
