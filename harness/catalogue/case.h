/* A case as its folder describes it: case.ini, and the findings marked in broken.c. */
#ifndef H5CLINIC_CATALOGUE_CASE_H
#define H5CLINIC_CATALOGUE_CASE_H

#include "report/run.h"

#define CASE_ERROR g_quark_from_static_string("h5clinic-case")

/* The texts are interned. */
typedef struct {
    const char *name;
    int64_t value, minimum, maximum;
} Parameter;

/* The numbers are as written: an integer, a parameter's name, or "np". */
typedef struct {
    const char *name;
    const char *ranks, *kill_rank, *kill_at_write;
} CaseStep;

typedef struct {
    const char *rule;
    int line;
} Mark;

typedef struct {
    const char *name;
    const char *folder;
    const char *summary;
    const char *tags;
    unsigned symptoms; /* a bit for each Symptom that the broken variant may show */
    int min_ranks;
    GArray *parameters, *steps, *marks;
} Case;

Case *case_load(const char *folder, GError **error);
void case_free(Case *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Case, case_free)

Parameter *case_parameter(const Case *c, const char *name);
bool parameter_set(Parameter *parameter, const char *text, GError **error);

/* The value of one of a step's numbers. */
int64_t case_number(const Case *c, const char *text, int np);

#endif
