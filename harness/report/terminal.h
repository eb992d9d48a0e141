/* The report as people read it: compiler-style lines, and a table for the catalogue. */
#ifndef H5CLINIC_REPORT_TERMINAL_H
#define H5CLINIC_REPORT_TERMINAL_H

#include "report/run.h"

/* The run's findings, its notes and what was not checked. */
void render_diagnosis(GString *out, const Run *run);

/* The closing line for a user's program. */
void render_conclusion(GString *out, const Run *run);

void render_table(GString *out, const GPtrArray *runs);
void render_totals(GString *out, const GPtrArray *runs);

#endif
