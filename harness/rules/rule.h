/* What a rule is, and how it raises findings. Each rule has one file, with its explanation. */
#ifndef H5CLINIC_RULES_RULE_H
#define H5CLINIC_RULES_RULE_H

#include "model/key.h"
#include "rules/finding.h"

/* Decides which findings fold under which; see causes.c. */
typedef enum {
    ROLE_ALONE,      /* neither derails a program nor follows from that */
    ROLE_SETUP,      /* from here on, anything may fail */
    ROLE_MISTAKE,    /* makes a call fail */
    ROLE_CORRUPTION, /* misuses memory, which may fail its call, or crash its rank later */
    ROLE_DIVERGENCE, /* the ranks part ways */
    ROLE_FAILURE,    /* a call failed */
    ROLE_ENDING,     /* the job hung or crashed */
    ROLE_DAMAGE,     /* what that left behind */
} Role;

typedef struct Diagnosis Diagnosis;

typedef struct {
    const char *name;
    Role role;
    void (*check)(Diagnosis *diagnosis);
    const char *summary;
    const char *problem;
    const char *fix;
    const char *exceptions;
} Rule;

/* Where in one rank's trace a finding lies: somewhere from `from` to `to`. Zero if it does not. */
typedef struct {
    size_t from, to;
} Span;

/* A finding, with what is needed to merge its repeats and to relate it to the others. */
typedef struct Raised {
    Finding *finding;
    const Rule *rule;
    Span *spans; /* for each rank */
    unsigned calls;
    Effect effect;        /* of its first call */
    const OpenFile *file; /* of a divergence, a transfer or a failure */
    bool is_knock_on;     /* of a kind that any earlier trouble on its rank explains */
    struct Raised *cause;

    /* What the message describes, for its figure. Each may be NULL. */
    const Transfer *transfer, *other_transfer;
    const int64_t *element; /* the coordinates of one that is at fault */
    const struct Divergence *divergence;
} Raised;

struct Diagnosis {
    Model *model;
    Sources *sources;
    bool is_deadlocked;
    const Rule *rule; /* the one being checked */
    GPtrArray *raised;
    GHashTable *by_place;
    GPtrArray *not_checked; /* sentences */

    /* Worked out by the first of the rules that share them. */
    GArray *divergences, *selection_faults;
    GPtrArray *dataset_uses;
    Space counted_space;
    Word counted_elements;
};

const Location *locate(Diagnosis *diagnosis, const Call *call);
const Location *locate_selection(Diagnosis *diagnosis, const Transfer *transfer,
                                 const Selection *link);

/* Equal for the calls of one function on one line. The last two parts are free. */
Key line_key(Diagnosis *diagnosis, const Call *call);

/* Whether two calls are made on one line, through the same callers. */
static inline bool on_one_line(Diagnosis *diagnosis, const Call *a, const Call *b)
{
    const Location *ours = locate(diagnosis, a);
    const Location *theirs = locate(diagnosis, b);
    return ours == theirs || (locations_share_line(ours, theirs) && ours->caller == theirs->caller);
}

/* Raises the current rule's finding at a call. A rule has one finding for each line and severity,
 * into which repeats merge; `message` is NULL in one that is new and still to be filled in. */
Raised *raise_at(Diagnosis *diagnosis, Severity severity, const Call *call);

/* The same at a transfer, and about its dataset. Returns the finding if it is new, or else NULL. */
Finding *raise_at_transfer(Diagnosis *diagnosis, Severity severity, const Transfer *transfer);

/* The same for a finding that merges with nothing, and has no ranks yet. */
Raised *raise_new(Diagnosis *diagnosis, Severity severity, const Location *location);

/* Adds a rank to a finding. */
void involve(Raised *raised, int rank, Span span);
Span span_at(const Diagnosis *diagnosis, const Call *call);
Span span_at_end(void);

/* Whether a rule that was checked earlier has found an error. */
bool has_found_error(const Diagnosis *diagnosis);

G_GNUC_PRINTF(2, 3) void not_checked(Diagnosis *diagnosis, const char *format, ...);

#endif
