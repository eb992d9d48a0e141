/* The shape of every wrapper, whether it is preloaded or linked into the program. */
#ifndef H5CLINIC_PROBE_WRAPPER_H
#define H5CLINIC_PROBE_WRAPPER_H

#include "probe/intercept.h"

/* `find` gives the real function, at the first call. */
#define DEFINE_WRAPPER(function, form, find, handler)                                              \
    EXPORTED Word function(WORD_PARAMETERS);                                                       \
    Word function(WORD_PARAMETERS)                                                                 \
    {                                                                                              \
        static _Atomic WordFunction real;                                                          \
        Word args[CALL_MAX_ARGS] = {a, b, c, d, e, f, g, h, i, j, k, l, m};                        \
        if (SELDOM(!real))                                                                         \
            real = (find);                                                                         \
        return handler(form, real, args, CALLER);                                                  \
    }

/* Where linked wrappers enter the preloaded probe. Programs outlive a release of h5clinic, so a
 * change to these parameters needs a new name. */
EXPORTED __typeof__(intercept) h5clinic_intercept;

#endif
