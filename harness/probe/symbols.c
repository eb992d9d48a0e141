#include "probe/symbols.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    int remaining;
    const char *path;
} LibraryQuery;

static int find_nth_library(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    LibraryQuery *query = data;
    query->path = library->dlpi_name;
    return query->remaining-- == 0;
}

/* The linker marks the two ends of this library's code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char _etext[] __attribute__((visibility("hidden")));

static bool is_ours(const void *symbol)
{
    return (uintptr_t)symbol >= (uintptr_t)__ehdr_start && (uintptr_t)symbol < (uintptr_t)_etext;
}

/* dlopen must not run inside dl_iterate_phdr, which holds a loader lock, so each library is found
 * by its position. The library that has the symbol stays open, to keep the address valid. */
static void *search_private_libraries(const char *name)
{
    for (int position = 1;; position++) {
        LibraryQuery query = {.remaining = position};
        if (!dl_iterate_phdr(find_nth_library, &query))
            return NULL;
        void *library = dlopen(query.path, RTLD_LAZY | RTLD_NOLOAD);
        if (!library)
            continue;
        void *symbol = dlsym(library, name);
        if (symbol && !is_ours(symbol))
            return symbol;
        dlclose(library);
    }
}

NOT_INLINED void *symbol_wrapped(const char *name)
{
    int error = errno;
    void *symbol = dlsym(RTLD_NEXT, name);
    if (!symbol)
        symbol = search_private_libraries(name);
    errno = error;
    if (!symbol) {
        fprintf(stderr, "h5clinic: the program calls %s, but no loaded library has it\n", name);
        _exit(127);
    }
    return symbol;
}

NOT_INLINED void *symbol_in_use(const char *name)
{
    void *symbol = dlsym(RTLD_DEFAULT, name);
    return symbol && !is_ours(symbol) ? symbol : search_private_libraries(name);
}
