#include "probe/trace_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MIB = 1 << 20, FIRST_STEP = 1 << 16, LARGEST_STEP = MIB };
enum { DEFAULT_LIMIT_MIB = 2048, LARGEST_LIMIT_MIB = 1 << 20 };

uint64_t trace_file_size;
static uint64_t limit;
static uint64_t released;
static char *mapping;
static char trace_path[PATH_MAX];

/* Writing zeros is cheaper than fallocate, whose pages must then be cleared one by one. Growing a
 * file past `ulimit -f` raises SIGXFSZ, so that is checked first. The system call is made
 * directly, so that injected faults and other preloads do not take it for the program's. */
static int reserve(int file, uint64_t from, uint64_t to)
{
    static char zeros[64 << 10]; /* larger writes get larger pages, which measured slower */
    struct rlimit allowed;
    if (getrlimit(RLIMIT_FSIZE, &allowed) == 0 && to > allowed.rlim_cur)
        return EFBIG;
    while (from < to) {
        ssize_t written = syscall(SYS_pwrite64, file, zeros, MIN(to - from, sizeof zeros), from);
        if (written < 0 && errno != EINTR)
            return errno;
        from += (uint64_t)MAX(written, 0);
    }
    return 0;
}

/* tmpfs need not hear of a page's first store, so it can map many at a time, as for reading. */
static void map_ahead(int file, uint64_t bytes)
{
    struct statfs system;
    bool is_memory = fstatfs(file, &system) == 0 && system.f_type == TMPFS_MAGIC;
    madvise(mapping + trace_file_size, MIN(bytes, LARGEST_STEP),
            is_memory ? MADV_POPULATE_READ : MADV_POPULATE_WRITE);
}

/* Pages past the file's end stay closed. Whatever scans memory, as a leak check does, would take a
 * SIGBUS for each word of them. */
static int extend(int file, uint64_t size)
{
    uint64_t added = size - trace_file_size;
    int cause = reserve(file, trace_file_size, size);
    if (cause == 0 && mprotect(mapping + trace_file_size, added, PROT_READ | PROT_WRITE) != 0)
        cause = errno;
    if (cause != 0)
        return cause;
    map_ahead(file, added);
    trace_file_size = size;
    return 0;
}

static bool read_limit(void)
{
    const char *text = getenv(TRACE_LIMIT_VARIABLE);
    char *end = "";
    uint64_t mib = text && text[0] ? strtoull(text, &end, 10) : DEFAULT_LIMIT_MIB;
    limit = mib * MIB;
    if (!end[0] && mib >= 1 && mib <= LARGEST_LIMIT_MIB)
        return true;
    fprintf(stderr, "h5clinic: " TRACE_LIMIT_VARIABLE " must be a number of MiB from 1 to %d\n",
            LARGEST_LIMIT_MIB);
    errno = EINVAL;
    return false;
}

/* The file gets its suffix once it has a header, so a reader never meets half of one. */
TraceHeader *trace_file_create(const char *folder, const TraceHeader *header)
{
    char unfinished[PATH_MAX - sizeof TRACE_SUFFIX];
    snprintf(unfinished, sizeof unfinished, "%s/process-%d-XXXXXX", folder, getpid());
    int file = read_limit() ? mkostemp(unfinished, O_CLOEXEC) : -1;
    if (file < 0)
        return NULL;
    snprintf(trace_path, sizeof trace_path, "%s" TRACE_SUFFIX, unfinished);
    trace_file_size = released = 0;
    mapping = mmap(NULL, limit, PROT_NONE, MAP_SHARED, file, 0);
    int cause = mapping == MAP_FAILED ? errno : extend(file, FIRST_STEP);
    close(file);
    if (cause == 0) {
        memcpy(mapping, header, sizeof *header);
        if (rename(unfinished, trace_path) == 0)
            return (TraceHeader *)mapping;
        cause = errno;
    }
    unlink(unfinished);
    errno = cause;
    return NULL;
}

/* No descriptor is kept between steps: the program might close it and reuse its number. */
bool trace_file_grow(uint64_t end, char *reason, size_t reason_size)
{
    if (end > limit) {
        snprintf(reason, reason_size,
                 "the trace reached its limit of %" PRIu64
                 " MiB a rank, which " TRACE_LIMIT_VARIABLE " sets",
                 limit / MIB);
        return false;
    }
    uint64_t size = trace_file_size;
    while (size < end)
        size += MIN(size, LARGEST_STEP);
    int file = open(trace_path, O_RDWR | O_CLOEXEC);
    int cause = file < 0 ? errno : extend(file, size);
    if (file >= 0)
        close(file);
    if (cause != 0)
        snprintf(reason, reason_size, "the trace could not grow: %s", strerror(cause));
    return cause == 0;
}

void trace_file_release(uint64_t end)
{
    uint64_t whole_steps = end / LARGEST_STEP * LARGEST_STEP;
    /* A call that was open at the last release has brought a page of that back. */
    uint64_t start = released - MIN(released, LARGEST_STEP);
    if (whole_steps > released)
        madvise(mapping + start, whole_steps - start, MADV_DONTNEED);
    released = MAX(released, whole_steps);
}

void *trace_file_copy(void *place, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count; done += LARGEST_STEP) {
        trace_file_release((uint64_t)((char *)place + done - mapping));
        memcpy((char *)place + done, (const char *)bytes + done, MIN(count - done, LARGEST_STEP));
    }
    return place;
}
