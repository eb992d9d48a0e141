/* Starts one rank under the probe. The launcher runs `h5clinic record`, which does this, so the
 * launcher itself and its daemons never load our libraries. */
#ifndef H5CLINIC_LAUNCH_RANK_H
#define H5CLINIC_LAUNCH_RANK_H

#include <glib.h>
#include <stdbool.h>

#include "launch/injection.h"

typedef struct {
    char *trace_folder;
    gboolean valgrind;
    gboolean compare_all;
    gboolean yield;     /* other jobs share the cores, so waiting ranks give them up in any case */
    char *watched_from; /* the watchdog's machine, a comma and the job's end order; or NULL */
    Injection injection;
} Recording;

/* The `h5clinic record` command that sets this up, without the program. */
void recording_add_command(const Recording *recording, uint64_t end_order, GStrvBuilder *command);

/* Replaces this process with the program, which so keeps its pid, streams and exit status. Returns
 * only on failure. */
void rank_execute(const Recording *recording, char **program, GError **error);

/* Kills that job's ranks on this host, which have no witness beside them, and what they have
 * started. Returns whether there was any. */
bool ranks_kill_here(uint64_t end_order);

#endif
