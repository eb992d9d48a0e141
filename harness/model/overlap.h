/* Finds the elements that writes by different ranks have in common, without comparing all pairs. */
#ifndef H5CLINIC_MODEL_OVERLAP_H
#define H5CLINIC_MODEL_OVERLAP_H

#include "model/model.h"

typedef struct {
    const Transfer *writes[2];
    Word positions[2]; /* of the first common element, in each write's own order */
    const Box *frame;
    Word offset, length;
    Word fresh; /* how many of them no accepted overlap has covered before */
} Overlap;

bool write_lands_before(Model *model, const Transfer *a, const Transfer *b);

/* Returns whether it accepts the overlap. */
typedef bool OverlapVisitor(const Overlap *overlap, void *data);

/* `writes` are Transfers on one dataset, whose file selections are known and have the same number
 * of dimensions. Overlaps between ordered writes may be left out. Returns false if it gave up at
 * its limit of work. */
bool visit_overlaps(Model *model, const GPtrArray *writes, OverlapVisitor *visit, void *data);

#endif
