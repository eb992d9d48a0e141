/* All the rules, and running them on a model. */
#ifndef H5CLINIC_RULES_RULES_H
#define H5CLINIC_RULES_RULES_H

#include "rules/rule.h"

extern const Rule *const all_rules[]; /* ends with NULL */

const Rule *rule_named(const char *name);

/* Appends the findings, root causes first, and a sentence for each thing that was not checked. */
void diagnose(Model *model, GPtrArray *findings, GPtrArray *unchecked);

#endif
