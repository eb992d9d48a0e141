#include "workers.h"

#include "support/case.h"
#include "support/durable.h"

/* A draft that HDF5 failed to complete must not replace a good file. */
static void publish(const Worker *worker)
{
    if (!case_hdf5_failed())
        durable_publish(worker->draft, worker->path);
}

void hand_over(const Worker *worker)
{
    hid_t file = H5Fcreate(worker->draft, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    hid_t settings = write_settings(file, worker);
    H5Dclose(settings);
    H5Fclose(file);
    publish(worker);
    notify(worker->rank);
}

/* Waits only for the name to reach this host. Any other failure is reported. */
hid_t take_over(const Worker *worker)
{
    wait_for(SCHEDULER);
    durable_await(worker->path);
    return H5Fopen(worker->path, H5F_ACC_RDONLY, H5P_DEFAULT);
}

/* Changes a copy, so that the published file is complete at every moment. */
void update(const Worker *worker, int first, int count)
{
    durable_copy(worker->path, worker->draft);
    hid_t file = H5Fopen(worker->draft, H5F_ACC_RDWR, H5P_DEFAULT);
    write_measurements(file, worker, first, count);
    H5Fclose(file);
    publish(worker);
}
