/* What every preloaded library needs: to export its wrappers, and to find symbols in whichever
 * libraries the program has loaded, also with RTLD_LOCAL. */
#ifndef H5CLINIC_PROBE_SYMBOLS_H
#define H5CLINIC_PROBE_SYMBOLS_H

#define EXPORTED __attribute__((visibility("default")))
#define NOT_INLINED __attribute__((noinline)) /* keeps rare work out of the hot wrappers */
#define SELDOM(condition) __builtin_expect(!!(condition), 0) /* and keeps their path straight */
#define PER_THREAD _Thread_local __attribute__((tls_model("initial-exec")))

/* The definition that our own wrapper of `name` hides. Ends the process if there is none, as the
 * dynamic linker would have done without the wrapper. */
void *symbol_wrapped(const char *name);

/* The definition that the program itself uses, or NULL. Right for variables too, which the linker
 * may have copied into the executable. */
void *symbol_in_use(const char *name);

/* Defines `variable` as the function that a hand-written wrapper hides, looked up once. */
#define DECLARE_WRAPPED(variable, function)                                                        \
    static __typeof__(function) *_Atomic(variable);                                                \
    if (!(variable))                                                                               \
    (variable) = symbol_wrapped(#function)

#endif
