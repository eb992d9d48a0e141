/* Puts root causes first, and turns their consequences into notes under them. */
#ifndef H5CLINIC_RULES_FOLD_H
#define H5CLINIC_RULES_FOLD_H

#include "rules/rule.h"

/* Moves the findings of `raised` to `findings`, or frees them. */
void fold_findings(GPtrArray *raised, GPtrArray *findings);

#endif
