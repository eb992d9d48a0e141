/*
 * A 1-D array dealt to the ranks in blocks, round-robin, as cards are dealt to players.
 *
 * The last round may not reach every rank, and the last block may be short. With 37 elements on
 * 3 ranks, rank 0 holds 0-9 and 30-36, rank 1 holds 10-19 and rank 2 holds 20-29.
 */
#ifndef CASES_SUPPORT_SHARE_H
#define CASES_SUPPORT_SHARE_H

#include <hdf5.h>

enum { BLOCK_LENGTH = 10 };

typedef struct {
    hsize_t array_length;
    hsize_t start;        /* of this rank's first block */
    hsize_t stride;       /* the elements dealt in one round */
    hsize_t block;        /* BLOCK_LENGTH, in the type that HDF5 asks for */
    hsize_t rounds;       /* the same on all ranks: an incomplete last round counts */
    hsize_t whole_blocks; /* that this rank holds */
    hsize_t tail_start;   /* of the block after those */
    hsize_t tail_length;  /* 0 unless this rank holds the short last block */
    hsize_t length;       /* the elements that this rank holds */
} Share;

Share share_of(hsize_t array_length, int rank, int rank_count);

/* Where in the array the share's element number `position` lies. */
hsize_t share_index(const Share *share, hsize_t position);

/* The array's length, rounded up to complete rounds. */
hsize_t share_padded_length(const Share *share);

/* Selects exactly the share, which may be empty. */
void share_select(hid_t space, const Share *share);

#endif
