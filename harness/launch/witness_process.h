/* The witness of a rank that no watchdog on its host looks after. */
#ifndef H5CLINIC_LAUNCH_WITNESS_PROCESS_H
#define H5CLINIC_LAUNCH_WITNESS_PROCESS_H

#include <stdint.h>

/* Leaves a process that is the witness of this one, until it is gone. That is no child of ours, and
 * holds none of our descriptors. It kills this process on reading `end_order`, unless that is 0. */
void witness_leave_beside(const char *folder, double patience, uint64_t end_order);

#endif
