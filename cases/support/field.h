/*
 * The scenario of most cases: the ranks save one array, a slab each, as FIELD in the file RESULTS.
 * Its length is the parameter `elements`. A case picks how much of that its variants do.
 */
#ifndef CASES_SUPPORT_FIELD_H
#define CASES_SUPPORT_FIELD_H

#include "support/slab.h"

#include <stdbool.h>

#define RESULTS "results.h5"
#define FIELD "field"

/* The variants define one of these: they are given the new file, or the new dataset in it. */
typedef void FileWriter(hid_t file, const Slab *slab);
typedef void SlabWriter(hid_t set, hid_t xfer, const Slab *slab);
FileWriter write_file;
SlabWriter write_slab;

hsize_t field_length(void);

/* Creates the file on all ranks, calls `writer`, closes the file and frees the slab. */
void field_save_in_file(Slab slab, FileWriter *writer);

/* The same, with the dataset created too, and a collective transfer property list. */
void field_save_in_dataset(Slab slab, hid_t creation, SlabWriter *writer);

/* Every rank holds the whole array, and collectively writes what `select` picks of it. */
void field_save_selected(hsize_t length, void (*select)(hid_t space));

/* Checks the dataset `name`, or FIELD. */
bool field_verify_named(const char *name);
bool field_verify(void);

#endif
