#include "launch/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define MOUNT_TABLE "/proc/self/mounts"

/* From nfs(5), mount.lustre(8) and mount.cifs(8). */
#define LOCAL_LOCK_OPTIONS "nolock|localflock|local_lock=(all|flock)"
#define TELLING_OPTIONS                                                                            \
    "(no|local)?f?lock|local_lock=.*|(no)?(ac|cto|brl)|ac(reg|dir)(min|max)=.*|actimeo=.*|"        \
    "(lookup)?cache=.*|vers=.*|a?sync|soft|hard|(usr|grp|prj)?quota"

static bool holds(const char *mount_point, const char *folder)
{
    size_t length = g_str_equal(mount_point, "/") ? 0 : strlen(mount_point);
    return strncmp(folder, mount_point, length) == 0 && strchr("/", folder[length]);
}

/* Those of the comma-separated options that match; NULL if none does. */
static const char *options_matching(const char *options, const char *pattern)
{
    g_autofree char *whole = g_strconcat("^(", pattern, ")$", NULL);
    g_autoptr(GString) kept = g_string_new(NULL);
    g_auto(GStrv) all = g_strsplit(options, ",", -1);
    for (char **option = all; *option; option++)
        if (g_regex_match_simple(whole, *option, G_REGEX_RAW, 0))
            g_string_append_printf(kept, "%s%s", kept->len > 0 ? "," : "", *option);
    return kept->len > 0 ? g_intern_string(kept->str) : NULL;
}

/* A later mount hides the earlier ones that it covers, so the last that holds the folder counts.
 * The root alone may be listed after what is mounted on it. */
FileSystem file_system_in_table(const char *table, const char *folder, Locks locks)
{
    FileSystem found = {.folder = g_intern_string(folder), .type = "unknown", .locks = locks};
    FILE *mounts = setmntent(table, "r");
    size_t depth = 0;
    for (const struct mntent *mount; mounts && (mount = getmntent(mounts));) {
        if (!holds(mount->mnt_dir, folder) || (g_str_equal(mount->mnt_dir, "/") && depth > 1))
            continue;
        depth = strlen(mount->mnt_dir);
        found.type = g_intern_string(mount->mnt_type);
        found.options = options_matching(mount->mnt_opts, TELLING_OPTIONS);
    }
    if (mounts)
        endmntent(mounts);
    /* The kernel grants a FUSE file system's locks itself unless that asks to, and does not tell.
     */
    if (locks == LOCKS_WORK && g_str_has_prefix(found.type, "fuse"))
        found.locks = LOCKS_UNTESTED;
    if (locks == LOCKS_WORK && found.options && options_matching(found.options, LOCAL_LOCK_OPTIONS))
        found.locks = LOCKS_LOCAL;
    return found;
}

FileSystem file_system_of(const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    return real ? file_system_in_table(MOUNT_TABLE, real, LOCKS_UNTESTED) : (FileSystem){0};
}

/* Takes the lock that HDF5 takes, through two descriptors. The second must be kept out. */
static Locks test_locks(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "lock-test", NULL);
    int first = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (first < 0)
        return LOCKS_UNTESTED;
    int second = open(path, O_RDWR | O_CLOEXEC);
    Locks locks = flock(first, LOCK_EX | LOCK_NB) != 0    ? LOCKS_REFUSED
                  : second < 0                            ? LOCKS_UNTESTED
                  : flock(second, LOCK_EX | LOCK_NB) == 0 ? LOCKS_LOCAL
                                                          : LOCKS_WORK;
    if (second >= 0)
        close(second);
    close(first);
    unlink(path);
    return locks;
}

char *file_system_make_folder(const char *workdir, FileSystem *described, GError **error)
{
    g_autofree char *parent = realpath(workdir, NULL);
    g_autofree char *folder = parent ? g_build_filename(parent, "h5clinic-XXXXXX", NULL) : NULL;
    if (!folder || !g_mkdtemp(folder)) {
        g_set_error(
            error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
            "cannot write in %s: %s; choose another folder with --workdir (WORKDIR= for make)",
            workdir, g_strerror(errno));
        return NULL;
    }
    if (!described->type)
        *described = file_system_in_table(MOUNT_TABLE, parent, test_locks(folder));
    return g_steal_pointer(&folder);
}

bool file_system_is_full(const char *folder)
{
    enum { LEAST_ROOM = 1 << 17 };
    struct statvfs system;
    return statvfs(folder, &system) == 0 && system.f_blocks > 0 &&
           system.f_bavail * system.f_frsize < LEAST_ROOM;
}
