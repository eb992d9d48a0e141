/* Watches a job's live traces for a deadlock.
 *
 * Ending a healthy job destroys its work, so it takes three things: no rank has entered or left a
 * call for a while; each has had the processor in that time, or is asleep, and has no second thread
 * that may call MPI; and the model proves that no rank's wait can be satisfied. Ranks on other
 * hosts cannot be confirmed, and their traces may be stale, so such a job is never ended.
 */
#ifndef H5CLINIC_LAUNCH_WATCHDOG_H
#define H5CLINIC_LAUNCH_WATCHDOG_H

#include <stdbool.h>

typedef struct Watchdog Watchdog;

/* `patience` is how many seconds the ranks must stand still. */
Watchdog *watchdog_new(const char *trace_folder, int ranks, double patience);
void watchdog_free(Watchdog *watchdog);

/* Call this a few times a second. Returns true once a deadlock is proven. */
bool watchdog_look(Watchdog *watchdog, double now);

double watchdog_quiet_seconds(const Watchdog *watchdog, double now);

#endif
