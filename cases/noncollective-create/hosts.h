#ifndef CASES_NONCOLLECTIVE_CREATE_HOSTS_H
#define CASES_NONCOLLECTIVE_CREATE_HOSTS_H

#include <hdf5.h>

typedef struct {
    char text[32];
} Name;

Name dataset_name(int rank);

/* Defined by each variant: stores this rank's `host` in the dataset named after the rank. */
void save_host(hid_t file, hid_t type, hid_t space, const char *host);

#endif
