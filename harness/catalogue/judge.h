/* Gives a run its verdict. This is the only code that knows both a case and its findings. */
#ifndef H5CLINIC_CATALOGUE_JUDGE_H
#define H5CLINIC_CATALOGUE_JUDGE_H

#include "catalogue/case.h"

/* Passes on a listed symptom, with exactly the marked findings on the marked lines. */
void judge_broken(Run *run, const Case *c);

/* Passes on right data and no finding at all. */
void judge_fixed(Run *run);

/* Passes if the program succeeded with no error finding. */
void judge_program(Run *run);

#endif
