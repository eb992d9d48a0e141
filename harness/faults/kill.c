/*
 * A preloaded library that kills its process in place of the Nth write to a folder.
 *
 * HDF5's serial driver and ROMIO both write with pwrite, so the count of those calls names every
 * state in which a dying process can leave a file, and names it the same way on each run. Writes
 * before the Nth reach the page cache: this models a process that dies, not a host losing power.
 */
#undef _FILE_OFFSET_BITS /* It would rename pwrite to pwrite64, and both are defined here. */

#include "faults/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "probe/symbols.h"

static atomic_ullong writes_seen;

/* Returns the file's name relative to `folder`, pointing into `path`; NULL if it is elsewhere. */
static const char *name_inside(const char *folder, int descriptor, char path[PATH_MAX])
{
    char link[64];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t path_length = readlink(link, path, PATH_MAX - 1);
    if (path_length < 0)
        return NULL;
    path[path_length] = '\0';

    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || path[length] != '/')
        return NULL;
    return path + length + 1;
}

static void log_kill(unsigned long long write_number, const char *name)
{
    const char *path = getenv(FAULT_LOG_VARIABLE);
    int descriptor = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    if (descriptor < 0)
        return;
    dprintf(descriptor, "killed at write %llu, to %s\n", write_number, name);
    close(descriptor);
}

static void die_if_due(int descriptor)
{
    const char *folder = getenv(FAULT_FOLDER_VARIABLE);
    const char *fatal_write = getenv(FAULT_KILL_VARIABLE);
    if (!folder || !fatal_write)
        return;

    char path[PATH_MAX];
    const char *name = name_inside(folder, descriptor, path);
    if (!name)
        return;

    unsigned long long write_number = atomic_fetch_add(&writes_seen, 1) + 1;
    if (write_number == strtoull(fatal_write, NULL, 10)) {
        log_kill(write_number, name);
        raise(SIGKILL);
    }
}

static ssize_t counted_pwrite(int descriptor, const void *bytes, size_t count, off64_t offset)
{
    int saved_errno = errno;
    die_if_due(descriptor);
    DECLARE_WRAPPED(real, pwrite64);
    errno = saved_errno;
    return real(descriptor, bytes, count, offset);
}

EXPORTED ssize_t pwrite(int descriptor, const void *bytes, size_t count, off_t offset)
{
    return counted_pwrite(descriptor, bytes, count, offset);
}

EXPORTED ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset)
{
    return counted_pwrite(descriptor, bytes, count, offset);
}
