/* Removes what a job leaves behind. */
#ifndef H5CLINIC_LAUNCH_LEFTOVERS_H
#define H5CLINIC_LAUNCH_LEFTOVERS_H

#include "trace/reader.h"

/* Call before starting a job. From then on its orphans become our children, so none can slip away.
 * Returns the children that we already had, which are not the job's. */
GArray *leftovers_start_adopting(void);

/* Kills and reaps all our descendants but those and theirs. */
void leftovers_end_processes(const GArray *spared);

/* Kills every process that was started with this NAME=VALUE, and says whether there was any. */
bool leftovers_kill_marked(const char *setting);

/* Removes the shared memory that the traces say the job's MPI made on this host. */
void leftovers_remove_shared_memory(const char *trace_folder);

/* The same for one rank of this host, which is gone. */
void leftovers_remove_shared_memory_of(const Trace *trace);

/* Removes a folder that we made, with all in it. Follows no link and crosses no mount. */
void leftovers_remove_folder(const char *folder);

#endif
