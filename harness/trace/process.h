/* Who a process is and what it is doing, from /proc. Needs only libc, because the probe uses it. */
#ifndef H5CLINIC_TRACE_PROCESS_H
#define H5CLINIC_TRACE_PROCESS_H

#include <stdbool.h>

#include "trace/format.h"

typedef struct {
    char state; /* as ps shows it: R, S, D, T, Z... */
    int parent;
    unsigned threads;
    uint64_t cpu_ticks;
    uint64_t start_ticks;
} ProcessStatus;

typedef enum { PROCESS_ALIVE, PROCESS_GONE, PROCESS_ELSEWHERE } Presence;

bool process_status(int pid, ProcessStatus *status);

/* Names this boot of this host and our pid namespace: the scope in which a pid has a meaning. */
void process_machine(char machine[TRACE_MACHINE_BYTES]);

/* The rank that our launcher gave us, and how many processes it started; or -1. */
int process_launcher_rank(void);
int process_launcher_size(void);

/* Whose variables those are: "Open MPI", "PMI" (hydra, or srun's pmi2), "Slurm", "PMIx" or "". */
const char *process_launcher_name(void);

/* The number that `h5clinic record` gave to all the processes of this job, or 0. */
#define PROCESS_JOB_VARIABLE "H5CLINIC_JOB"
uint64_t process_job(void);

/* Looks for the process that wrote a trace, and fills in `status` if it is alive. */
Presence process_of_trace(const TraceHeader *header, ProcessStatus *status);

static inline Presence presence_of(const TraceHeader *header)
{
    ProcessStatus status;
    return process_of_trace(header, &status);
}

#endif
