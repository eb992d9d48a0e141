/* A selection's elements as stretches of consecutive offsets, counted row by row within a frame.
 *
 * A regular selection is never expanded: any of its stretches is computed on demand. Others are
 * evaluated once into a sorted list.
 */
#ifndef H5CLINIC_MODEL_STRETCHES_H
#define H5CLINIC_MODEL_STRETCHES_H

#include "model/selection.h"

typedef struct {
    Word offset, length;
    Word position; /* of its first element in the order in which HDF5 transfers the selection */
} Stretch;

typedef struct {
    Word count;
    GArray *list; /* of Stretch; NULL for a regular selection */

    /* A regular selection. Dimensions after `last` are whole, and so lie inside each stretch. */
    const Box *frame;
    Stripe *stripes;
    size_t last;
    Word row_length; /* elements in one step along `last` */
} Stretches;

/* `frame` holds the space's hull, and outlives the result. NULL if the selection is too intricate
 * to evaluate, or the frame has 2^63 elements or more. */
Stretches *stretches_new(const Space *space, const Box *frame);
void stretches_free(Stretches *stretches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stretches, stretches_free)

/* In order of offset. Only a point that was selected twice makes stretches overlap. */
Stretch stretches_at(const Stretches *stretches, Word index);

void frame_coordinates(const Box *frame, Word offset, int64_t *coordinates);

/* The exact number of selected elements and, if there are any, their bounds. */
bool space_measure(const Space *space, Word *count, Box *bounds);

#endif
