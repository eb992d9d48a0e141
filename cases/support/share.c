#include "support/share.h"

Share share_of(hsize_t array_length, int rank, int rank_count)
{
    Share share = {
        .array_length = array_length,
        .start = (hsize_t)rank * BLOCK_LENGTH,
        .stride = (hsize_t)rank_count * BLOCK_LENGTH,
        .block = BLOCK_LENGTH,
    };
    share.rounds = (array_length + share.stride - 1) / share.stride;
    share.whole_blocks = array_length / share.stride;
    if (array_length % share.stride >= share.start + BLOCK_LENGTH)
        share.whole_blocks++;
    share.tail_start = share.start + share.whole_blocks * share.stride;
    share.tail_length = share.tail_start < array_length ? array_length - share.tail_start : 0;
    share.length = share.whole_blocks * BLOCK_LENGTH + share.tail_length;
    return share;
}

hsize_t share_index(const Share *share, hsize_t position)
{
    return share->start + position / BLOCK_LENGTH * share->stride + position % BLOCK_LENGTH;
}

hsize_t share_padded_length(const Share *share)
{
    return share->rounds * share->stride;
}

void share_select(hid_t space, const Share *share)
{
    H5Sselect_hyperslab(space, H5S_SELECT_SET, &share->start, &share->stride, &share->whole_blocks,
                        &share->block);
    if (share->tail_length > 0)
        H5Sselect_hyperslab(space, H5S_SELECT_OR, &share->tail_start, NULL, &share->tail_length,
                            NULL);
}
