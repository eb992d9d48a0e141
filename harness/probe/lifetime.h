/* Starts the recording at a process's first HDF5 or MPI call, and notes how the process ends. A
 * process that makes no such call, like a shell script around the program, leaves no trace. */
#ifndef H5CLINIC_PROBE_LIFETIME_H
#define H5CLINIC_PROBE_LIFETIME_H

void lifetime_start_once(void);

#endif
