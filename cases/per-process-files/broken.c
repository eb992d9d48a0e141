#include "workers.h"

void hand_over(const Worker *worker)
{
    hid_t file = H5Fcreate(worker->path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    hid_t settings = write_settings(file, worker);
    H5Fclose(file); /* expect: file-still-open */
    notify(worker->rank);

    /* These two messages stand for bad luck: the real close falls between the worker's tries. */
    wait_for(worker->rank);
    H5Dclose(settings);
    notify(worker->rank);
}

/* Tries again whatever went wrong, and so hides the scheduler's mistake. */
hid_t take_over(const Worker *worker)
{
    wait_for(SCHEDULER);
    hid_t file = H5I_INVALID_HID;
    H5E_BEGIN_TRY
    file = H5Fopen(worker->path, H5F_ACC_RDONLY, H5P_DEFAULT);
    H5E_END_TRY
    notify(SCHEDULER);
    wait_for(SCHEDULER);
    return file >= 0 ? file : H5Fopen(worker->path, H5F_ACC_RDONLY, H5P_DEFAULT);
}

/* Rewrites the only copy of the earlier measurements' index. */
void update(const Worker *worker, int first, int count)
{
    hid_t file = H5Fopen(worker->path, H5F_ACC_RDWR, H5P_DEFAULT); /* expect: interrupted-update */
    write_measurements(file, worker, first, count);
    H5Fclose(file);
}
