/* The order between calls on different ranks, which follows the flow of data and never clocks. */
#ifndef H5CLINIC_MODEL_ORDER_H
#define H5CLINIC_MODEL_ORDER_H

#include "model/model.h"

/* Whether the HDF5 call `a` had returned before `b` began, or before `b` returned, in every run. */
bool call_precedes(Model *model, const Call *a, const Call *b);
bool call_precedes_return(Model *model, const Call *a, const Call *b);

/* NULL if the order is complete. Otherwise names what may order ranks without our knowing, and then
 * "does not precede" proves nothing. */
const char *order_gap(Model *model);

#endif
