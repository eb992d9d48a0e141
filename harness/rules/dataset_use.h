/* Gathers what the ranks did with each dataset, for the rules that compare their transfers. */
#ifndef H5CLINIC_RULES_DATASET_USE_H
#define H5CLINIC_RULES_DATASET_USE_H

#include "rules/rule.h"

enum { SMALL_WRITE_BYTES = 4096 };

/* One dataset, during one open of its file by one rank or by several together. */
typedef struct {
    const Dataset *dataset;    /* as the first of them saw it */
    GPtrArray *views;          /* of Dataset, for each of them */
    GPtrArray *writes, *reads; /* those that succeeded, by rank and in order */
    bool has_failure;
} DatasetUse;

const GPtrArray *dataset_uses(Diagnosis *diagnosis);

/* Sorts transfers of one dataset into lists whose selections can be compared with each other, and
 * says so if some cannot. */
GPtrArray *comparable_transfers(Diagnosis *diagnosis, GPtrArray *transfers);

/* Equal for file selections with equal hulls. 0 if it is empty or not known. */
Word region_digest(const Transfer *transfer);

/* 0 if that is not known. */
Word transfer_elements(Diagnosis *diagnosis, const Transfer *transfer);

static inline Word transfer_bytes(Diagnosis *diagnosis, const Transfer *transfer)
{
    return transfer_elements(diagnosis, transfer) * transfer->element_size;
}

static inline const char *dataset_name(const Dataset *dataset)
{
    return path_or(dataset->path, "a dataset");
}

/* "[3, 4]". */
char *describe_element(const Transfer *transfer, const int64_t *coordinates);

#endif
