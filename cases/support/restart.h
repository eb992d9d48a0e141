/*
 * The scenario of the restart cases: checkpoint an array on some ranks, restore it on others.
 *
 * The array has `blocks` blocks, the last of `last_block` elements (see share.h). Each restoring
 * rank saves what it read to a plain file, so that the verify step can check it.
 */
#ifndef CASES_SUPPORT_RESTART_H
#define CASES_SUPPORT_RESTART_H

#include "support/share.h"

#include <stdbool.h>

/* What the variants of a restart case define. `values` has room for a block in every round. */
typedef void ShareReader(hid_t dataset, hid_t transfer, const Share *share, long long *values);
ShareReader read_share;

/* The elements that the last round lacks when `np` ranks restore. */
size_t restart_shortfall(void);

void restart_checkpoint(void);

/* The same, in a chunked dataset that H5Dset_extent can grow. */
void restart_checkpoint_growable(void);

/* Opens the checkpoint with the H5Fopen `flags` and has `reader` fetch this rank's share. */
void restart_restore(unsigned flags, ShareReader *reader);

/* Checks what each rank restored, and that the checkpoint is as it was written. */
bool restart_verify(void);

/* The same, for a checkpoint that the restore grew to complete rounds. */
bool restart_verify_grown(void);

#endif
