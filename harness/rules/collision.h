/* Evidence that two opens of one file, which no message orders, really met. Ranks may take turns by
 * means that the trace does not show, such as a flag file, so a lack of order alone proves little.
 */
#ifndef H5CLINIC_RULES_COLLISION_H
#define H5CLINIC_RULES_COLLISION_H

#include "rules/rule.h"

/* The open failed, and the program was not just trying it. */
bool open_was_refused(const Model *model, const OpenFile *file);

/* One was refused; or both were held at one instant, by the clock of the host that they share. */
bool opens_collided(const Model *model, const OpenFile *a, const OpenFile *b);

/* Each of two ranks got the file for writing, by itself, while the other had it. */
bool write_side_by_side(Model *model, const OpenFile *first, const OpenFile *second);

bool opens_share_host(const Model *model, const OpenFile *a, const OpenFile *b);

#endif
