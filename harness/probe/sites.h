/* Call sites. The probe records addresses and the binaries that they lie in; the analysis turns
 * them into source lines. */
#ifndef H5CLINIC_PROBE_SITES_H
#define H5CLINIC_PROBE_SITES_H

#include <stdint.h>

void sites_start(void);

/* The innermost return address in the user's code. Unwinds only if `caller` is in a library. */
uint64_t site_of_call(const void *caller);

/* The same for the instruction that raised a signal. For use in its handler. */
uint64_t site_of_signal(void);

#endif
