#include "support/restart.h"

#include "support/case.h"
#include "support/parallel.h"
#include "support/readback.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECKPOINT "checkpoint.h5"
#define STATE "state"

enum { CHUNK_LENGTH = 8192 };

static size_t array_length(void)
{
    return (case_parameter("blocks") - 1) * BLOCK_LENGTH + case_parameter("last_block");
}

static Share own_share(void)
{
    return share_of(array_length(), case_rank(), case_rank_count());
}

size_t restart_shortfall(void)
{
    Share share = share_of(array_length(), 0, (int)case_parameter("np"));
    return share_padded_length(&share) - share.array_length;
}

static void write_share(hid_t dataset, const Share *share)
{
    long long *values = case_allocate(share->length, sizeof *values);
    for (hsize_t i = 0; i < share->length; i++)
        values[i] = numbered_value(share_index(share, i));

    hid_t file_space = H5Dget_space(dataset);
    share_select(file_space, share);
    hid_t memory_space = H5Screate_simple(1, &share->length, NULL);
    hid_t transfer = collective_transfer();
    H5Dwrite(dataset, H5T_NATIVE_LLONG, memory_space, file_space, transfer, values);
    H5Pclose(transfer);
    H5Sclose(memory_space);
    H5Sclose(file_space);
    free(values);
}

static void write_checkpoint(hid_t creation, const hsize_t *max_length)
{
    Share share = own_share();
    hid_t file = parallel_create(CHECKPOINT);
    hid_t space = H5Screate_simple(1, &share.array_length, max_length);
    hid_t dataset =
        H5Dcreate2(file, STATE, H5T_NATIVE_LLONG, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    write_share(dataset, &share);
    H5Dclose(dataset);
    H5Sclose(space);
    H5Fclose(file);
}

void restart_checkpoint(void)
{
    write_checkpoint(H5P_DEFAULT, NULL);
}

void restart_checkpoint_growable(void)
{
    const hsize_t chunk = CHUNK_LENGTH;
    const hsize_t unlimited = H5S_UNLIMITED;
    const long long padding = 0;
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(creation, 1, &chunk);
    H5Pset_fill_value(creation, H5T_NATIVE_LLONG, &padding);
    write_checkpoint(creation, &unlimited);
    H5Pclose(creation);
}

static FILE *open_restored(int rank, const char *mode)
{
    char path[32];
    snprintf(path, sizeof path, "restored_%d.bin", rank);
    return fopen(path, mode);
}

static void save_restored(const long long *values, size_t count)
{
    FILE *stream = open_restored(case_rank(), "wb");
    if (!stream || fwrite(values, sizeof *values, count, stream) != count || fclose(stream) != 0)
        case_abort("cannot save what rank %d restored: %s", case_rank(), strerror(errno));
}

void restart_restore(unsigned flags, ShareReader *reader)
{
    Share share = own_share();
    long long *values = case_allocate(share.rounds * share.block, sizeof *values);
    hid_t file = parallel_open(CHECKPOINT, flags);
    hid_t dataset = H5Dopen2(file, STATE, H5P_DEFAULT);
    hid_t transfer = collective_transfer();
    reader(dataset, transfer, &share, values);
    H5Pclose(transfer);
    H5Dclose(dataset);
    H5Fclose(file);
    save_restored(values, share.length);
    free(values);
}

/* Deals the blocks afresh, without share.h, so that a slip there cannot vouch for itself. */
static size_t count_restored(size_t length, size_t rank, size_t rank_count)
{
    FILE *stream = open_restored((int)rank, "rb");
    if (!stream)
        return 0;
    size_t right = 0;
    for (size_t start = rank * BLOCK_LENGTH; start < length; start += rank_count * BLOCK_LENGTH) {
        long long block[BLOCK_LENGTH];
        size_t count = fread(block, sizeof *block, BLOCK_LENGTH, stream);
        for (size_t i = 0; i < count && start + i < length; i++)
            right += block[i] == numbered_value(start + i);
    }
    fclose(stream);
    return right;
}

static bool verify_with_padding(size_t padding)
{
    size_t length = array_length();
    size_t rank_count = case_parameter("np");
    size_t right = 0;
    for (size_t rank = 0; rank < rank_count; rank++)
        right += count_restored(length, rank, rank_count);
    bool restored = report_wrong("restore", length - right, length, "values");
    return verify_numbered(CHECKPOINT, STATE, length, padding) && restored;
}

bool restart_verify(void)
{
    return verify_with_padding(0);
}

bool restart_verify_grown(void)
{
    return verify_with_padding(restart_shortfall());
}
