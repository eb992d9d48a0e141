#include "support/durable.h"

#include "support/case.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { AWAIT_TRIES = 600, AWAIT_PAUSE_MICROSECONDS = 100000 };

static void require(bool succeeded, const char *action, const char *path)
{
    if (!succeeded)
        case_abort("cannot %s %s: %s", action, path, strerror(errno));
}

static FILE *open_stream(const char *path, const char *mode)
{
    FILE *stream = fopen(path, mode);
    require(stream != NULL, "open", path);
    return stream;
}

static void sync_path(const char *path)
{
    int descriptor = open(path, O_RDONLY);
    require(descriptor >= 0 && fsync(descriptor) == 0, "sync", path);
    close(descriptor);
}

void durable_copy(const char *from, const char *to)
{
    FILE *source = open_stream(from, "rb");
    FILE *target = open_stream(to, "wb");
    char bytes[BUFSIZ];
    while (!feof(source)) {
        size_t count = fread(bytes, 1, sizeof bytes, source);
        require(!ferror(source), "read", from);
        require(fwrite(bytes, 1, count, target) == count, "write", to);
    }
    require(fclose(target) == 0, "write", to);
    fclose(source);
}

void durable_publish(const char *draft, const char *path)
{
    sync_path(draft);
    require(rename(draft, path) == 0, "publish", path);
    sync_path(".");
}

void durable_await(const char *path)
{
    for (int tries = 1; access(path, R_OK) != 0; tries++) {
        bool transient = errno == ENOENT || errno == ESTALE;
        require(transient && tries < AWAIT_TRIES, "reach", path);
        usleep(AWAIT_PAUSE_MICROSECONDS);
    }
}

void durable_append(const char *path, int number)
{
    FILE *stream = open_stream(path, "a");
    require(fprintf(stream, "%d\n", number) > 0 && fclose(stream) == 0, "append to", path);
    sync_path(path);
    sync_path(".");
}
