/* The HDF5 queries that the probe makes, found in whichever HDF5 the program loaded.
 *
 * Each is local, so it never communicates, and each has had the same name and binary interface from
 * 1.10 to 2.x. A query clears the error stack, so it may run only before a call, which would clear
 * the stack itself, or after one that succeeded.
 */
#ifndef H5CLINIC_PROBE_HDF5_API_H
#define H5CLINIC_PROBE_HDF5_API_H

#include <stdbool.h>
#include <stddef.h>

#include "probe/call.h"

typedef int64_t Hid;

enum { H5_DEFAULT = 0, H5_LAST_SPECIAL_SPACE = 2 }; /* H5S_ALL, H5S_BLOCK, H5S_PLIST */
enum { H5_ID_DATATYPE = 3, H5_ID_DATASPACE = 4, H5_ID_DATASET = 5 };

typedef struct { /* H5E_error2_t */
    Hid class_id, major, minor;
    unsigned line;
    const char *function, *file, *description;
} H5Error;

#define HDF5_QUERIES(X)                                                                            \
    X(int, H5get_libversion, (unsigned *, unsigned *, unsigned *))                                 \
    X(int, H5Eauto_is_v2, (Hid, unsigned *))                                                       \
    X(int, H5Eget_auto2, (Hid, void **, void **))                                                  \
    X(int, H5Eset_auto2, (Hid, void *, void *))                                                    \
    X(Hid, H5Eget_current_stack, (void))                                                           \
    X(int, H5Eset_current_stack, (Hid))                                                            \
    X(int, H5Eclear2, (Hid))                                                                       \
    X(int, H5Ewalk2, (Hid, int, int (*)(unsigned, const H5Error *, void *), void *))               \
    X(int, H5Iget_type, (Hid))                                                                     \
    X(Hid, H5Dget_space, (Hid))                                                                    \
    X(Hid, H5Dget_type, (Hid))                                                                     \
    X(Hid, H5Dget_create_plist, (Hid))                                                             \
    X(int, H5Dget_chunk_storage_size, (Hid, const Word *, Word *))                                 \
    X(Hid, H5Aget_space, (Hid))                                                                    \
    X(int, H5Dgather, (Hid, const void *, Hid, size_t, void *, void *, void *))                    \
    X(int, H5Sclose, (Hid))                                                                        \
    X(int, H5Sget_simple_extent_dims, (Hid, Word *, Word *))                                       \
    X(int, H5Sget_simple_extent_type, (Hid))                                                       \
    X(int64_t, H5Sget_simple_extent_npoints, (Hid))                                                \
    X(int, H5Sget_select_type, (Hid))                                                              \
    X(int64_t, H5Sget_select_npoints, (Hid))                                                       \
    X(int, H5Tget_class, (Hid))                                                                    \
    X(size_t, H5Tget_size, (Hid))                                                                  \
    X(int, H5Tget_sign, (Hid))                                                                     \
    X(int, H5Tget_order, (Hid))                                                                    \
    X(int, H5Tis_variable_str, (Hid))                                                              \
    X(int, H5Tget_strpad, (Hid))                                                                   \
    X(size_t, H5Tget_precision, (Hid))                                                             \
    X(Hid, H5Tget_super, (Hid))                                                                    \
    X(int, H5Tget_nmembers, (Hid))                                                                 \
    X(char *, H5Tget_member_name, (Hid, unsigned))                                                 \
    X(size_t, H5Tget_member_offset, (Hid, unsigned))                                               \
    X(Hid, H5Tget_member_type, (Hid, unsigned))                                                    \
    X(int, H5Tget_member_value, (Hid, unsigned, void *))                                           \
    X(int, H5Tclose, (Hid))                                                                        \
    X(int, H5free_memory, (void *))                                                                \
    X(int, H5Pclose, (Hid))                                                                        \
    X(int, H5Pget_alloc_time, (Hid, int *))                                                        \
    X(int, H5Pget_alignment, (Hid, Word *, Word *))                                                \
    X(int, H5Pget_meta_block_size, (Hid, Word *))                                                  \
    X(int, H5Pget_libver_bounds, (Hid, int *, int *))                                              \
    X(int, H5Pget_layout, (Hid))                                                                   \
    X(int, H5Pget_chunk, (Hid, int, Word *))                                                       \
    X(int, H5Pget_nfilters, (Hid))                                                                 \
    X(int, H5Pget_filter2,                                                                         \
      (Hid, unsigned, unsigned *, size_t *, unsigned *, size_t, char *, unsigned *))               \
    X(int, H5Pfill_value_defined, (Hid, int *))                                                    \
    X(int, H5Pget_fill_value, (Hid, Hid, void *))                                                  \
    X(int, H5Pget_fclose_degree, (Hid, int *))                                                     \
    X(int, H5Pget_fapl_core, (Hid, size_t *, unsigned *))

/* NULL in a serial build. An hbool_t is a bool or an unsigned, so zero it first. */
#define PARALLEL_QUERIES(X)                                                                        \
    X(int, H5Pget_dxpl_mpio, (Hid, int *))                                                         \
    X(int, H5Pget_mpio_no_collective_cause, (Hid, uint32_t *, uint32_t *))                         \
    X(int, H5Pget_all_coll_metadata_ops, (Hid, unsigned *))                                        \
    X(int, H5Pget_coll_metadata_write, (Hid, unsigned *))

typedef struct {
#define DECLARE(result, name, parameters) result(*name) parameters; /* NOLINT(*-parentheses) */
    HDF5_QUERIES(DECLARE)
    PARALLEL_QUERIES(DECLARE)
#undef DECLARE
    const Hid *native_double;
} Hdf5Api;

extern Hdf5Api h5;

/* Fills in `h5` at the first call. If the library lacks a query, recording stops. */
bool hdf5_api_ready(void);

/* The program's error handler, set aside while we make queries that may fail. */
typedef struct {
    unsigned is_version2;
    void *handler, *data;
} Hush;

Hush hdf5_hush(void);
void hdf5_unhush(const Hush *hush);

bool hdf5_prints_errors(void);

#endif
