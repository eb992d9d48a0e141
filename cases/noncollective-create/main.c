/* Each rank stores the name of its host in a dataset of its own, in one shared file. */
#include "hosts.h"

#include "support/case.h"
#include "support/parallel.h"
#include "support/readback.h"

#include <stdio.h>
#include <string.h>

#define PATH "hosts.h5"

Name dataset_name(int rank)
{
    Name name = {{0}};
    snprintf(name.text, sizeof name.text, "host_%d", rank);
    return name;
}

/* Made up, since real host names would not tell the ranks of one machine apart. */
static Name host_name(int rank)
{
    Name name = {{0}};
    snprintf(name.text, sizeof name.text, "node%04d", rank);
    return name;
}

static hid_t name_type(void)
{
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, sizeof(Name));
    return type;
}

static void save(void)
{
    Name host = host_name(case_rank());
    hid_t file = parallel_create(PATH);
    hid_t type = name_type();
    hid_t space = H5Screate(H5S_SCALAR);
    save_host(file, type, space, host.text);
    H5Sclose(space);
    H5Tclose(type);
    H5Fclose(file);
}

static bool holds_host(hid_t file, hid_t type, int rank)
{
    Name stored;
    return read_dataset(file, dataset_name(rank).text, type, 1, stored.text) &&
           strncmp(stored.text, host_name(rank).text, sizeof stored.text) == 0;
}

static bool verify(void)
{
    size_t rank_count = case_parameter("np");
    size_t wrong = 0;
    hid_t file = H5Fopen(PATH, H5F_ACC_RDONLY, H5P_DEFAULT);
    hid_t type = name_type();
    for (size_t rank = 0; rank < rank_count; rank++)
        wrong += !holds_host(file, type, (int)rank);
    H5Tclose(type);
    H5Fclose(file);
    return report_wrong(PATH, wrong, rank_count, "host names");
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"save", save}, {0}};
    return case_main(argc, argv, steps, verify);
}
