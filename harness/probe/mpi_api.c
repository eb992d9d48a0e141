#include "probe/mpi_api.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "probe/mpi.h"
#include "probe/recorder.h"
#include "probe/symbols.h"
#include "trace/process.h"

MpiApi mpi;
static _Atomic bool served;

/* MPICH's first line reads "MPICH Version:<tab>4.0.2". */
static void record_version(void)
{
    static char text[MPI_MAX_LIBRARY_VERSION_STRING];
    int length = 0;
    __typeof__(PMPI_Get_library_version) *get = symbol_wrapped("PMPI_Get_library_version");
    get(text, &length);
    char name[32];
    char number[32];
    char *version = recorder_header->mpi_version;
    if (sscanf(text, "%31s Version: %31s", name, number) == 2)
        snprintf(version, sizeof recorder_header->mpi_version, "%s %s", name, number);
    else
        snprintf(version, sizeof recorder_header->mpi_version, "%.*s", (int)strcspn(text, "\n"),
                 text);
}

static void load(void)
{
    /* MPICH's ABI has this function behind MPI_DUP_FN, and no other MPI exports it. */
    if (!symbol_in_use("MPIR_Dup_fn")) {
        recorder_stop("the program's MPI does not have MPICH's ABI, which is all the probe serves");
        return;
    }
#define LOAD(name) mpi.name = symbol_wrapped("PMPI_" #name);
    MPI_QUERIES(LOAD)
#undef LOAD
    record_version();
    served = true;
}

bool mpi_is_served(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!served)
        pthread_once(&once, load);
    return served;
}

unsigned count_own_threads(void)
{
    ProcessStatus self = {0};
    process_status(getpid(), &self);
    return self.threads;
}
