#include "launch/testimony.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "trace/digest.h"

uint64_t trace_digest(const Trace *trace)
{
    size_t end = MAX(MIN(trace->size, trace->header.used), sizeof(TraceHeader));
    return digest_bytes((const TraceHeader *)trace->words + 1, end - sizeof(TraceHeader)) | 1;
}

/* Network file systems promise fresh data only from one host's close to another's open, so no
 * descriptor is kept. */
static bool read_whole(const char *path, void *data, size_t size)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_whole = read(file, data, size) == (ssize_t)size;
    close(file);
    return is_whole;
}

static bool write_whole(const char *path, int flags, const void *data, size_t size)
{
    int file = open(path, O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC | flags, 0600);
    if (file < 0)
        return false;
    bool is_whole = write(file, data, size) == (ssize_t)size;
    return close(file) == 0 && is_whole;
}

static unsigned hash_process(const void *key)
{
    const TraceHeader *header = key;
    return (unsigned)header->pid ^ g_str_hash(header->machine);
}

static gboolean is_same_process(const void *first, const void *second)
{
    const TraceHeader *a = first;
    const TraceHeader *b = second;
    return a->pid == b->pid && a->start_ticks == b->start_ticks &&
           g_str_equal(a->machine, b->machine);
}

GHashTable *testimonies_read(const char *folder)
{
    GHashTable *testimonies = g_hash_table_new_full(hash_process, is_same_process, g_free, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        Testimony testimony;
        if (!g_str_has_prefix(name, TESTIMONY_PREFIX) ||
            !read_whole(path, &testimony, sizeof testimony) ||
            testimony.header.version != TRACE_VERSION)
            continue;
        testimony.header.machine[TRACE_MACHINE_BYTES - 1] = '\0';
        g_hash_table_add(testimonies, g_memdup2(&testimony, sizeof testimony));
    }
    return testimonies;
}

void testimony_write(const Testimony *testimony, const char *path)
{
    write_whole(path, 0, testimony, sizeof *testimony);
}

/* GLib's own generator would give the forked workers of a catalogue equal numbers. */
static uint64_t random_number(void)
{
    g_autoptr(GRand) random = g_rand_new();
    return (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
}

static bool post(const char *folder, uint64_t number)
{
    g_autofree char *path = g_build_filename(folder, QUESTION_NAME, NULL);
    return write_whole(path, O_CREAT, &number, sizeof number);
}

uint64_t question_ask(const char *folder)
{
    uint64_t question = random_number() | 1;
    return post(folder, question) ? question : 0;
}

uint64_t question_read(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, QUESTION_NAME, NULL);
    uint64_t question = 0;
    return read_whole(path, &question, sizeof question) ? question : 0;
}

/* Questions are odd, and 0 stands for none. */
uint64_t end_order_new(void)
{
    return random_number() << 2 | 2;
}

void end_order_give(const char *folder, uint64_t order)
{
    post(folder, order);
}

double witness_interval(int ranks)
{
    static const double SHORTEST = 0.1;
    static const double REQUESTS_A_SECOND = 200;
    static const double LONGEST = 60;
    return CLAMP(ranks / REQUESTS_A_SECOND, SHORTEST, LONGEST);
}

double witness_answer_limit(int ranks)
{
    static const double FILE_SYSTEM_DELAY = 2;
    return 2 * witness_interval(ranks) + FILE_SYSTEM_DELAY;
}
