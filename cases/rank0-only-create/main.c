/* All ranks share a file, to which rank 0 adds a summary that it alone holds. */
#include "summary.h"

#include "support/case.h"
#include "support/parallel.h"
#include "support/readback.h"

#include <stdlib.h>

#define PATH "results.h5"
#define SUMMARY "summary"

static long long *summarize(hsize_t length)
{
    long long *values = case_allocate(length, sizeof *values);
    for (hsize_t i = 0; i < length; i++)
        values[i] = numbered_value(i);
    return values;
}

static void save(void)
{
    hsize_t length = case_parameter("elements");
    long long *values = case_rank() == 0 ? summarize(length) : NULL;
    hid_t file = parallel_create(PATH);
    hid_t space = H5Screate_simple(1, &length, NULL);
    save_summary(file, SUMMARY, space, values);
    H5Sclose(space);
    H5Fclose(file);
    free(values);
}

static bool verify(void)
{
    return verify_numbered(PATH, SUMMARY, case_parameter("elements"), 0);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"save", save}, {0}};
    return case_main(argc, argv, steps, verify);
}
