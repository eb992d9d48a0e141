/* Turns a call site into a place in the user's source, with the frames that led there. */
#ifndef H5CLINIC_MODEL_SOURCE_H
#define H5CLINIC_MODEL_SOURCE_H

#include "model/model.h"

/* The texts are interned for the life of the process, so locations are plain values. */
typedef struct Location {
    const char *file; /* relative to our folder where it lies below it; NULL without -g */
    int line;
    const char *function;          /* or NULL */
    const char *text;              /* of the line; NULL if the file cannot be read */
    const char *binary;            /* NULL if the site is unknown */
    const struct Location *caller; /* the user's frame that called this one, or NULL */
} Location;

/* The one lasting copy of a location whose texts and caller are interned. */
const Location *location_intern(Location location);

/* Whoever their callers are. False if either line is unknown. */
static inline bool locations_share_line(const Location *a, const Location *b)
{
    return a->file && a->file == b->file && a->line == b->line;
}

typedef struct Sources Sources;

Sources *sources_new(void);
void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

/* The innermost frame in the user's code. Equal stacks give the same pointer, on any rank. */
const Location *sources_locate(Sources *sources, const Rank *rank, uint64_t site);

/* The same from a stack of Frames, innermost first, which it shortens to the user's. */
const Location *sources_locate_frames(Sources *sources, GArray *frames);

struct Dwfl_Module *sources_binary(Sources *sources, const Module *module); /* or NULL */

#endif
