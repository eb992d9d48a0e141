#include "probe/hdf5_api.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "probe/recorder.h"
#include "probe/symbols.h"

Hdf5Api h5;
static _Atomic bool ready;
static int (*get_handler1)(void **, void **);
static int (*set_handler1)(void *, void *);

static void *require(const char *name)
{
    void *symbol = symbol_in_use(name);
    if (!symbol) {
        char reason[128];
        snprintf(reason, sizeof reason, "this HDF5 library has no %s", name);
        recorder_stop(reason);
    }
    return symbol;
}

static void record_exiting(void)
{
    RECORD_FACT(FACT_EXITING, {0});
}

static void load_hdf5(void)
{
    recorder_set_flag(TRACE_SAW_HDF5);
#define LOAD(result, name, parameters) h5.name = require(#name);
    HDF5_QUERIES(LOAD)
#undef LOAD
#define LOAD(result, name, parameters) h5.name = symbol_in_use(#name);
    PARALLEL_QUERIES(LOAD)
#undef LOAD
    get_handler1 = symbol_in_use("H5Eget_auto1");
    set_handler1 = symbol_in_use("H5Eset_auto1");
    h5.native_double = require("H5T_NATIVE_DOUBLE_g");
    if (!recorder_is_on())
        return;

    unsigned major = 0;
    unsigned minor = 0;
    unsigned release = 0;
    h5.H5get_libversion(&major, &minor, &release);
    atexit(record_exiting); /* HDF5 has now set its own handler, so ours runs first */
    snprintf(recorder_header->hdf5_version, sizeof recorder_header->hdf5_version, "%u.%u.%u", major,
             minor, release);
    if (major == 1 && minor < 10)
        recorder_stop("HDF5 before 1.10 is not supported");
    ready = recorder_is_on();
}

bool hdf5_api_ready(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (SELDOM(!ready))
        pthread_once(&once, load_hdf5);
    return ready;
}

/* A handler set with H5Eset_auto1 makes H5Eget_auto2 fail, so each has its own accessors. Builds
 * without the deprecated API have no version 1 to meet. */
static Hush get_handler(void)
{
    Hush hush = {.is_version2 = true};
    h5.H5Eauto_is_v2(H5_DEFAULT, &hush.is_version2);
    if (hush.is_version2)
        h5.H5Eget_auto2(H5_DEFAULT, &hush.handler, &hush.data);
    else
        get_handler1(&hush.handler, &hush.data);
    return hush;
}

static void set_handler(const Hush *hush)
{
    if (hush->is_version2)
        h5.H5Eset_auto2(H5_DEFAULT, hush->handler, hush->data);
    else
        set_handler1(hush->handler, hush->data);
}

Hush hdf5_hush(void)
{
    Hush hush = get_handler();
    set_handler(&(Hush){.is_version2 = hush.is_version2});
    return hush;
}

void hdf5_unhush(const Hush *hush)
{
    h5.H5Eclear2(H5_DEFAULT);
    set_handler(hush);
}

bool hdf5_prints_errors(void)
{
    return get_handler().handler;
}
