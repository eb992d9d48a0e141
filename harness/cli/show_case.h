/* The long form of a case's results. */
#ifndef H5CLINIC_CLI_SHOW_CASE_H
#define H5CLINIC_CLI_SHOW_CASE_H

#include "catalogue/case.h"

/* The verdict and its reason, what the data check said, and the diagnosis. */
void show_run(GString *out, const Run *run);

/* The difference between broken.c and fixed.c. */
void show_fix(GString *out, const Case *c);

#endif
