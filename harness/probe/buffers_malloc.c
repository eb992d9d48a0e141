/* Stands before the allocator, to learn the sizes of heap blocks. Every call is passed on as it is.
 *
 * Blocks are remembered only if all of them are sure to come back through here: the allocator
 * behind us is the C library's, and nothing stands before our free. Others, AddressSanitizer's for
 * one, have more ways to release a block. Only the main thread adds blocks, so that threads which
 * allocate a lot do not contend for the table.
 */
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#include "probe/buffers_heap.h"
#include "probe/symbols.h"

#define ALLOCATOR(X)                                                                               \
    X(malloc)                                                                                      \
    X(calloc)                                                                                      \
    X(realloc) X(free) X(memalign) X(aligned_alloc) X(posix_memalign) X(malloc_usable_size)

static struct {
#define DECLARE(name) __typeof__(name) *name; /* NOLINT(*-parentheses) */
    ALLOCATOR(DECLARE)
#undef DECLARE
} allocator;

static bool is_found;

/* The first call comes before any second thread. An older dlsym calls calloc, and bears a NULL. */
NOT_INLINED static bool find_allocator(void)
{
    static bool is_finding;
    if (is_finding)
        return false;
    is_finding = true;
#define FIND(name) allocator.name = dlsym(RTLD_NEXT, #name);
    ALLOCATOR(FIND)
#undef FIND
    return is_found = true;
}

static inline bool is_ready(void)
{
    return is_found || find_allocator();
}

static bool share_a_binary(const void *one, const void *other)
{
    Dl_info a;
    Dl_info b;
    return dladdr(one, &a) && dladdr(other, &b) && a.dli_fbase == b.dli_fbase;
}

__attribute__((constructor)) static void start_remembering(void)
{
    heap_remembers = is_ready() &&
                     share_a_binary(allocator.malloc, dlsym(RTLD_NEXT, "gnu_get_libc_version")) &&
                     share_a_binary(dlsym(RTLD_DEFAULT, "free"), &allocator) &&
                     share_a_binary(dlsym(RTLD_DEFAULT, "realloc"), &allocator);
}

static inline void *remember_block(void *block, size_t size)
{
    heap_remember((Word)block, size);
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

/* Where nothing is remembered the call is a jump, which leaves no frame in a checker's stacks. */
EXPORTED void *malloc(size_t size)
{
    if (heap_remembers)
        return remember_block(allocator.malloc(size), size);
    return is_ready() ? allocator.malloc(size) : NULL;
}

EXPORTED void *calloc(size_t count, size_t size)
{
    if (heap_remembers)
        return remember_block(allocator.calloc(count, size), count * size);
    return is_ready() ? allocator.calloc(count, size) : NULL;
}

EXPORTED void *realloc(void *block, size_t size)
{
    heap_forget((Word)block);
    if (heap_remembers)
        return remember_block(allocator.realloc(block, size), size);
    return is_ready() ? allocator.realloc(block, size) : NULL;
}

EXPORTED void *memalign(size_t alignment, size_t size)
{
    if (heap_remembers)
        return remember_block(allocator.memalign(alignment, size), size);
    return is_ready() ? allocator.memalign(alignment, size) : NULL;
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size)
{
    if (heap_remembers)
        return remember_block(allocator.aligned_alloc(alignment, size), size);
    return is_ready() ? allocator.aligned_alloc(alignment, size) : NULL;
}

EXPORTED int posix_memalign(void **block, size_t alignment, size_t size)
{
    if (!heap_remembers)
        return is_ready() ? allocator.posix_memalign(block, alignment, size) : ENOMEM;
    int error = allocator.posix_memalign(block, alignment, size);
    if (!error)
        heap_remember((Word)*block, size);
    return error;
}

EXPORTED void free(void *block)
{
    heap_forget((Word)block);
    if (is_ready())
        allocator.free(block);
}

/* A program that asks may go on to use more than it requested. */
EXPORTED size_t malloc_usable_size(void *block)
{
    heap_forget((Word)block);
    return is_ready() ? allocator.malloc_usable_size(block) : 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
