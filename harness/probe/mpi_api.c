#include "probe/mpi_api.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "probe/mpi.h"
#include "probe/recorder.h"
#include "probe/symbols.h"

MpiApi mpi;
static _Atomic bool served;

/* MPICH's first line reads "MPICH Version:<tab>4.0.2", and Open MPI's "Open MPI v5.0.8, package".
 */
static void record_version(void)
{
    static char text[MPI_LONGEST_VERSION];
    int length = 0;
    mpi.Get_library_version(text, &length);
    char name[32];
    char number[32];
    char *version = recorder_header->mpi_version;
    size_t size = sizeof recorder_header->mpi_version;
    if (sscanf(text, "%31s Version: %31s", name, number) == 2)
        snprintf(version, size, "%s %s", name, number);
    else if (sscanf(text, "Open MPI v%31[^,]", number) == 1)
        snprintf(version, size, "Open MPI %s", number);
    else
        snprintf(version, size, "%.*s", (int)strcspn(text, "\n"), text);
}

static void load_mpi(void)
{
    bool has_all = true;
#define LOAD(name, parameters) has_all &= (mpi.name = symbol_in_use("PMPI_" #name)) != NULL;
    MPI_QUERIES(LOAD)
#undef LOAD
    if (mpi.Get_library_version)
        record_version();
    served = has_all && mpi_abi_choose(mpi.Comm_rank);
    if (!served)
        recorder_stop("the program's MPI has neither MPICH's ABI nor Open MPI's; build it with an "
                      "MPI that has one of them");
}

bool mpi_is_served(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!served)
        pthread_once(&once, load_mpi);
    return served;
}
