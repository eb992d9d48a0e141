/*
 * The ranks tile a matrix with rectangles of different shapes. Each pair of ranks takes a band
 * that is one cell high and three wide, and an odd rank out takes a band to itself. A cell is
 * 4 x 2 elements times `scale`, so four ranks tile an 8 x 6 matrix:
 *
 *     0 0 0 0 1 1    rows 0-3
 *     2 2 3 3 3 3    rows 4-7
 */
#include "tiles.h"

#include "support/case.h"
#include "support/parallel.h"
#include "support/readback.h"

#include <stdlib.h>

#define PATH "tiles.h5"
#define MATRIX "matrix"

enum { CELL_ROWS = 4, CELL_COLUMNS = 2, CELLS_PER_BAND = 3 };

static size_t matrix_rows(void)
{
    size_t bands = (case_parameter("np") + 1) / 2;
    return bands * CELL_ROWS * case_parameter("scale");
}

static size_t matrix_columns(void)
{
    return case_parameter("scale") * CELL_COLUMNS * CELLS_PER_BAND;
}

static Tile tile_of(int rank, int rank_count)
{
    hsize_t height = CELL_ROWS * case_parameter("scale");
    hsize_t width = CELL_COLUMNS * case_parameter("scale");
    hsize_t band = (hsize_t)rank / 2;
    hsize_t split = band % 2 == 0 ? 2 : 1;
    bool is_left = rank % 2 == 0;
    hsize_t first_cell = is_left ? 0 : split;
    hsize_t end_cell = is_left && rank + 1 < rank_count ? split : CELLS_PER_BAND;
    return (Tile){
        .start = {band * height, first_cell * width},
        .shape = {height, (end_cell - first_cell) * width},
        .cell = {height, width},
    };
}

static long long *tile_values(const Tile *tile)
{
    size_t columns = matrix_columns();
    size_t count = tile->shape[0] * tile->shape[1];
    long long *values = case_allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        hsize_t row = tile->start[0] + i / tile->shape[1];
        hsize_t column = tile->start[1] + i % tile->shape[1];
        values[i] = numbered_value(row * columns + column);
    }
    return values;
}

static void write_tile(hid_t dataset, hid_t space, const Tile *tile)
{
    long long *values = tile_values(tile);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, tile->start, NULL, tile->shape, NULL);
    hid_t memory = H5Screate_simple(2, tile->shape, NULL);
    hid_t transfer = collective_transfer();
    H5Dwrite(dataset, H5T_NATIVE_LLONG, memory, space, transfer, values);
    H5Pclose(transfer);
    H5Sclose(memory);
    free(values);
}

static void save(void)
{
    Tile tile = tile_of(case_rank(), case_rank_count());
    hid_t file = parallel_create(PATH);
    hid_t space = H5Screate_simple(2, (hsize_t[]){matrix_rows(), matrix_columns()}, NULL);
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    hid_t dataset = create_matrix(file, MATRIX, space, creation, &tile);
    H5Pclose(creation);
    write_tile(dataset, space, &tile);
    H5Dclose(dataset);
    H5Sclose(space);
    H5Fclose(file);
}

static bool verify(void)
{
    return verify_numbered(PATH, MATRIX, matrix_rows() * matrix_columns(), 0);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"save", save}, {0}};
    return case_main(argc, argv, steps, verify);
}
