/* What the blobs and modes of HDF5's records hold: property lists, parts and samples. */
#ifndef H5CLINIC_TRACE_PROPERTIES_H
#define H5CLINIC_TRACE_PROPERTIES_H

#include "trace/format.h"

typedef enum { LAYOUT_COMPACT, LAYOUT_CONTIGUOUS, LAYOUT_CHUNKED, LAYOUT_VIRTUAL } Layout;

/* H5D_alloc_time_t */
typedef enum { ALLOCATE_DEFAULT, ALLOCATE_EARLY, ALLOCATE_LATE, ALLOCATE_INCREMENTALLY } Allocation;

typedef enum { FILL_NOT_SET, FILL_NUMBER, FILL_OTHER } Fill;

enum { TRACE_MAX_FILTERS = 32 }; /* H5Z_MAX_NFILTERS */

/* How a dataset is stored. */
typedef struct {
    uint8_t layout, allocation, fill;
    uint8_t is_variable; /* its elements hold variable-length strings or sequences */
    uint8_t chunk_dims, filters;
    uint8_t lacks_first_chunk,
        lacks_last_chunk; /* asked only of opened data; see late-allocation */
    Word element_size;
    double fill_value;
    Word numbers[]; /* the chunk's shape; then each filter's identifier and first parameter */
} DatasetStorage;

static inline uint64_t storage_bytes(const DatasetStorage *storage)
{
    return sizeof *storage + (storage->chunk_dims + 2U * storage->filters) * sizeof(Word);
}

/* The file access properties that change what a rank writes, or when it communicates. */
typedef struct {
    Word alignment, alignment_threshold, metadata_block;
    int16_t oldest_format, newest_format; /* H5F_libver_t */
    uint8_t collective_reads, collective_writes;
    uint8_t closes_objects; /* H5F_CLOSE_STRONG */
    uint8_t is_in_memory;   /* the core driver, with no file behind it */
} FileAccess;

/* ARG_MODE in FACT_FILE. */
enum { FILE_IS_MISSING = -1, FILE_EXISTS };

/* The numbers of FACT_SAMPLE: which of the call's datasets, how many elements came before these and
 * how many they are, and their digest or 0. With a digest, the elements may be left out. */
enum { SAMPLE_PART, SAMPLE_FIRST, SAMPLE_ELEMENTS, SAMPLE_DIGEST, SAMPLE_NUMBERS };

/* The numbers that ARG_PARTS stores for each dataset of a multi-dataset transfer. */
enum { PART_DATASET, PART_ELEMENT_SIZE, PART_MEMORY_SPACE, PART_SPACE, PART_BUFFER, PART_NUMBERS };

#endif
