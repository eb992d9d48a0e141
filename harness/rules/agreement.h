/* Compares the collective calls of two ranks. */
#ifndef H5CLINIC_RULES_AGREEMENT_H
#define H5CLINIC_RULES_AGREEMENT_H

#include "model/model.h"

static inline bool is_close(const CollectiveCall *call)
{
    return call_effect(call->call) == EFFECT_CLOSE;
}

static inline bool is_transfer(const CollectiveCall *call)
{
    return call_is_transfer(call->call->id);
}

/* What two calls first differ in: "call", "name" or an argument's label. NULL if they agree. */
const char *collective_difference(const CollectiveCall *a, const CollectiveCall *b);
const char *collective_value(const CollectiveCall *call, const char *label);

/* "H5Dcreate2 for /grid". */
char *collective_text(const CollectiveCall *call);

#endif
