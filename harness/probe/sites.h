/* Call sites. The probe records each distinct stack of the user's frames once, as addresses and
 * script lines, and every call refers to its own; the analysis turns addresses into source lines.
 */
#ifndef H5CLINIC_PROBE_SITES_H
#define H5CLINIC_PROBE_SITES_H

#include <stdbool.h>

#include "trace/format.h"

/* Where a wrapper will return to. */
typedef struct {
    Word address;
    Word stack; /* the caller's stack pointer */
} Caller;

#define CALLER ((Caller){(Word)__builtin_return_address(0), (Word)__builtin_dwarf_cfa()})

/* 0 if none of the user's code is on the stack. */
Word site_of_call(Caller caller);

/* For a forked child, whose one thread remembers sites in its parent's trace. */
void sites_forget(void);

/* The same as site_of_call for the instruction that raised a signal. For use in its handler, which
 * cannot ask an interpreter for its line: under one, the site is that of the call in progress. If
 * the signal interrupted the probe itself, nothing may be recorded, and the site has one frame. */
Word site_of_signal(Word open_call_site, bool may_record);

#endif
