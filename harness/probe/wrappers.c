/* The exported functions, which hide those of HDF5 and MPI.
 *
 * The probe is compiled as one unit. So the wrapper of a call that inner loops make can hold a copy
 * of the whole path, in which the compiler has worked out that call's row of the table.
 */
#include "probe/wrapper.h"

#define IS_HOT(form)                                                                               \
    ((form) == CALL_H5Dwrite || (form) == CALL_H5Dread || (form) == CALL_H5Sselect_hyperslab)

#define WRAP(function, form)                                                                       \
    __attribute__((flatten))                                                                       \
    DEFINE_WRAPPER(function, form, (WordFunction)symbol_wrapped(#function),                        \
                   __builtin_choose_expr(IS_HOT(form), intercept_in_place, intercept))

#include "probe/wrapped.def"

/* The program may have been linked with a later release, which knows more calls. */
Word h5clinic_intercept(unsigned form, WordFunction real, Word args[CALL_MAX_ARGS], Caller caller)
{
    unsigned id = form & ~WITH_LARGE_COUNTS;
    bool is_known = id < CALL_LIMIT && call_table[id].name;
    return is_known ? intercept(form, real, args, caller) : call_forward(real, args);
}
