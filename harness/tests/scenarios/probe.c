/* Programs that try the probe itself. test_probe.c runs them. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "tests/scenarios/scenario.h"

/* Several MiB of trace. */
static void make_many_calls(void)
{
    hid_t space = line(1);
    for (int i = 0; i < 500000; i++)
        H5Sselect_all(space);
    H5Sclose(space);
}

SCENARIO(many_calls_then_a_file, .outcome = NULL)
{
    make_many_calls();
    hid_t file = shared_file();
    write_part(dataset(file, "x", RANKS), (hsize_t)rank, 1, collective);
    close_all(file);
    puts("finished");
}

SCENARIO(many_calls_under_ulimit, .outcome = NULL)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
    many_calls_then_a_file();
}

static herr_t die(hid_t stack, void *unused)
{
    (void)stack, (void)unused;
    return raise(SIGKILL);
}

SCENARIO(many_calls_then_killed, .outcome = NULL)
{
    make_many_calls();
    H5Eset_auto2(H5E_DEFAULT, die, NULL);
    printf("%d\n", __LINE__ + 2);
    fflush(stdout);
    H5Fopen("missing.h5", H5F_ACC_RDONLY, DEF);
}

static long peak_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* Prints by how many MiB the process grew. HDF5 refuses the selection before it copies anything. */
SCENARIO(long_run_and_large_record, .outcome = NULL)
{
    enum { POINTS = 4 << 20 };
    hsize_t *points = malloc(POINTS * sizeof *points);
    if (!points)
        abort();
    memset(points, 1, POINTS * sizeof *points);
    long before = peak_kib();
    for (int i = 0; i < 8; i++)
        make_many_calls();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    H5Sselect_elements(line(1), H5S_SELECT_XOR, POINTS, points);
    printf("%ld\n", (peak_kib() - before) / 1024);
    free(points);
}

/* Each letter of a route names the next function. `a` and `b` have equal frames, so only return
 * addresses tell their stacks apart, and the frame of `c` varies in size. */
/* NOLINTBEGIN(misc-no-recursion) */
static void a(const char *route);
static void b(const char *route);
static void c(const char *route);
static void (*const steps[])(const char *) = {a, b, c};
static hid_t walked;

#define GO_ON(route)                                                                               \
    ((route)[0] ? steps[(route)[0] - 'a']((route) + 1) : (void)H5Sselect_none(walked))

static void a(const char *route)
{
    GO_ON(route);
}

static void b(const char *route)
{
    GO_ON(route);
}

static void c(const char *route)
{
    char copy[strlen(route) * 16 + 1];
    memcpy(copy, route, strlen(route) + 1);
    GO_ON(copy);
}
/* NOLINTEND(misc-no-recursion) */

/* Prints the route of each H5Sselect_none. */
SCENARIO(random_routes, .outcome = NULL)
{
    unsigned seed = 1;
    walked = line(1);
    for (int i = 0; i < 3000; i++) {
        char route[8] = "";
        for (int length = 1 + rand_r(&seed) % 6; length-- > 0;)
            route[length] = (char)('a' + rand_r(&seed) % 3);
        puts(route);
        GO_ON(route);
    }
}
