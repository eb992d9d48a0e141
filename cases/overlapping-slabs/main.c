/*
 * The ranks write an N x 3 matrix whose rows are scattered among them, as the nodes of a
 * partitioned mesh are. Each rank also holds copies of some of the next rank's rows.
 */
#include "rows.h"

#include "support/case.h"
#include "support/parallel.h"
#include "support/readback.h"

#include <stdint.h>
#include <stdlib.h>

#define PATH "mesh.h5"
#define MATRIX "coordinates"

/* Fewer rows than SLOW_* are selected too quickly to be worth a finding. */
enum { QUICK_ROWS_PER_RANK = 1100, SLOW_ROWS_PER_RANK = 500, SLOW_ROWS = 2000 };

static size_t row_count(void)
{
    size_t rows = case_parameter("rows");
    return rows > 0 ? rows : QUICK_ROWS_PER_RANK * case_parameter("np");
}

/* A Fisher-Yates shuffle on a fixed sequence, so that all ranks and all runs agree on it. */
static hsize_t *shuffled_rows(size_t count)
{
    hsize_t *order = case_allocate(count, sizeof *order);
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        size_t other = (state >> 32) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

/* Each rank owns a stretch of the shuffled rows, and copies those that follow it. */
static Rows local_rows(size_t total, size_t rank, size_t rank_count)
{
    size_t first = total * rank / rank_count;
    size_t owned = total * (rank + 1) / rank_count - first;
    size_t copies = (owned * case_parameter("overlap_percent") + 99) / 100;
    Rows rows = {.owned = owned, .held = owned + copies < total ? owned + copies : total};
    rows.global = case_allocate(rows.held, sizeof *rows.global);
    rows.values = case_allocate(rows.held * COLUMNS, sizeof *rows.values);

    hsize_t *order = shuffled_rows(total);
    for (size_t row = 0; row < rows.held; row++) {
        size_t position = first + row;
        rows.global[row] = order[position < total ? position : position - total];
        for (size_t column = 0; column < COLUMNS; column++)
            rows.values[row * COLUMNS + column] =
                numbered_value(rows.global[row] * COLUMNS + column);
    }
    free(order);
    return rows;
}

static void write_matrix(size_t total, const Rows *rows)
{
    hid_t file = parallel_create(PATH);
    hid_t space = H5Screate_simple(2, (hsize_t[]){total, COLUMNS}, NULL);
    hid_t dataset =
        H5Dcreate2(file, MATRIX, H5T_NATIVE_LLONG, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    hid_t transfer = collective_transfer();
    write_rows(dataset, space, transfer, rows);
    H5Pclose(transfer);
    H5Dclose(dataset);
    H5Sclose(space);
    H5Fclose(file);
}

static void save(void)
{
    size_t total = row_count();
    size_t rank_count = (size_t)case_rank_count();
    case_fault_needs(total >= SLOW_ROWS && total / rank_count >= SLOW_ROWS_PER_RANK,
                     "a slow selection takes 2000 rows in all, and 500 on each rank");
    Rows rows = local_rows(total, (size_t)case_rank(), rank_count);
    write_matrix(total, &rows);
    free(rows.values);
    free(rows.global);
}

static bool verify(void)
{
    return verify_numbered(PATH, MATRIX, row_count() * COLUMNS, 0);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"save", save}, {0}};
    return case_main(argc, argv, steps, verify);
}
