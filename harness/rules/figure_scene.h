/* Chooses what a figure of selections shows: which transfers, in which plane, round which element.
 */
#ifndef H5CLINIC_RULES_FIGURE_SCENE_H
#define H5CLINIC_RULES_FIGURE_SCENE_H

#include "model/model.h"
#include "rules/figure.h"
#include "rules/figure_grid.h"

typedef struct {
    /* As in Raised. An element with no other transfer lies in a gap. */
    const Transfer *transfer, *other_transfer;
    const int64_t *element;

    GPtrArray *transfers; /* by rank */
    unsigned others;      /* of the same kind, at other times */
    bool is_memory;       /* the fault is in the buffer's dataspace, which is shown instead */
    int64_t extent[TRACE_MAX_DIMS];
    Box whole; /* the extent and all that is selected */
    Grid grid;
} Scene;

/* Fills in the second half. `*work` is how many slabs and points may still be looked at. False if
 * there is nothing to draw, or too much. */
bool scene_set(Scene *scene, const Model *model, int64_t *work);

static inline const Space *scene_space(const Scene *scene, const Transfer *transfer)
{
    return scene->is_memory ? transfer->memory : &transfer->file;
}

static inline bool scene_is_of_gap(const Scene *scene)
{
    return scene->element && !scene->other_transfer && scene->transfer->is_write;
}

/* The slabs or points of a selection. */
int64_t count_pieces(const Space *space);

Figure *draw_selections(const Scene *scene);

#endif
