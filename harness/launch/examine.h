/* From a job's trace folder to a Run: the one path that cases and users' programs both take. */
#ifndef H5CLINIC_LAUNCH_EXAMINE_H
#define H5CLINIC_LAUNCH_EXAMINE_H

#include "launch/job.h"
#include "report/run.h"

/* Adds the job's findings to `run`, and returns its symptom. `result` is NULL if h5clinic did not
 * run the job, or it is still running; `ranks` is 0 if their number is not known. */
Symptom examine_job(Run *run, const char *trace_folder, int ranks, const JobResult *result);

#endif
