#include "launch/leftovers.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "trace/process.h"
#include "trace/reader.h"

#define ADOPTER_VARIABLE "H5CLINIC_ADOPTER"

static bool contains(const GArray *pids, int pid)
{
    for (unsigned i = 0; pids && i < pids->len; i++)
        if (g_array_index(pids, int, i) == pid)
            return true;
    return false;
}

static bool has_in_environment(int pid, const char *setting)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/environ", pid);
    g_autofree char *variables = NULL;
    size_t size = 0;
    return g_file_get_contents(path, &variables, &size, NULL) &&
           memmem(variables, size, setting, strlen(setting) + 1);
}

static bool was_started_by_job(int pid)
{
    g_autofree char *mark = g_strdup_printf(ADOPTER_VARIABLE "=%d", getpid());
    return has_in_environment(pid, mark);
}

/* 0 after the last. */
static int next_process(GDir *processes)
{
    for (const char *name; processes && (name = g_dir_read_name(processes));)
        if (g_ascii_isdigit(name[0]))
            return (int)strtol(name, NULL, 10);
    return 0;
}

/* The children that we had before the job, as from a script that ends in `exec h5clinic`, leave
 * their orphans to us too. Only the environment tells those from the job's. */
static bool is_spared(const GArray *spared, int pid, const ProcessStatus *status)
{
    return contains(spared, pid) ||
           (spared && spared->len > 0 && status->state != 'Z' && !was_started_by_job(pid));
}

static GArray *list_children(const GArray *spared)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (int pid; (pid = next_process(processes));) {
        ProcessStatus status;
        if (process_status(pid, &status) && status.parent == getpid() &&
            !is_spared(spared, pid, &status))
            g_array_append_val(children, pid);
    }
    return children;
}

GArray *leftovers_start_adopting(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autofree char *self = g_strdup_printf("%d", getpid());
    g_setenv(ADOPTER_VARIABLE, self, TRUE);
    /* A look through /proc takes long on a login node, and mostly there is nobody to find. */
    siginfo_t child;
    bool has_children = waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
    return has_children ? list_children(NULL) : g_array_new(FALSE, FALSE, sizeof(int));
}

/* A child's pid cannot be reused until we reap it, so no stranger is hit. Each round's deaths make
 * the next generation our children. */
void leftovers_end_processes(const GArray *spared)
{
    for (bool killed_any = true; killed_any;) {
        g_autoptr(GArray) children = list_children(spared);
        for (unsigned i = children->len; i-- > 0;)
            if (kill(g_array_index(children, int, i), SIGKILL) != 0)
                g_array_remove_index(children, i);
        for (unsigned i = 0; i < children->len; i++)
            waitpid(g_array_index(children, int, i), NULL, 0);
        killed_any = children->len > 0;
    }
}

bool leftovers_kill_marked(const char *setting)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    bool killed_any = false;
    for (int pid; (pid = next_process(processes));)
        killed_any |= has_in_environment(pid, setting) && kill(pid, SIGKILL) == 0;
    return killed_any;
}

/* System V identifiers are reused, so the segment must still be the one that this process made. */
static void remove_segment(int id, int creator)
{
    struct shmid_ds segment;
    if (shmctl(id, IPC_STAT, &segment) == 0 && segment.shm_cpid == creator)
        shmctl(id, IPC_RMID, NULL);
}

void leftovers_remove_shared_memory_of(const Trace *trace)
{
    size_t cursor = 0;
    Event event;
    while (cursor < trace->header.shared_memory_end &&
           trace_next(trace, &cursor, &event) == TRACE_EVENT) {
        if (event.heading.call != CALL_FACT_SHARED_MEMORY)
            continue;
        if (event_word(&event, SLOT_MODE) == SHARED_FILE)
            unlink(event_text(&event, SLOT_NAME));
        else if (event_word(&event, SLOT_MODE) == SHARED_POSIX)
            shm_unlink(event_text(&event, SLOT_NAME));
        else
            remove_segment((int)event_word(&event, SLOT_ID), trace->header.pid);
    }
}

void leftovers_remove_shared_memory(const char *trace_folder)
{
    g_autoptr(GPtrArray) traces = trace_open_folder(trace_folder, NULL);
    for (unsigned i = 0; traces && i < traces->len; i++) {
        const Trace *trace = traces->pdata[i];
        if (presence_of(&trace->header) == PROCESS_GONE)
            leftovers_remove_shared_memory_of(trace);
    }
}

/* Nothing can be removed from a folder that is read-only. */
static int open_up(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)place;
    if (kind == FTW_D && !(status->st_mode & S_IWUSR))
        chmod(path, S_IRWXU);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void leftovers_remove_folder(const char *folder)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(folder, open_up, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
