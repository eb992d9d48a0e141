/* Decides which findings are consequences of which. A wrong "as a result" hides a fault of its own,
 * so a finding that merely comes later stays apart. */
#ifndef H5CLINIC_RULES_CAUSES_H
#define H5CLINIC_RULES_CAUSES_H

#include "rules/rule.h"

/* Sets `cause` in each consequence. `raised` is in order of occurrence. */
void assign_causes(const GPtrArray *raised);

#endif
