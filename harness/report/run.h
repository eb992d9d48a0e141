/* The outcome of running one program, or one variant of a case. Reports are lists of these. */
#ifndef H5CLINIC_REPORT_RUN_H
#define H5CLINIC_REPORT_RUN_H

#include "rules/finding.h"

/* What was seen to happen, without the rules. */
typedef enum {
    SYMPTOM_OK,
    SYMPTOM_HANG,
    SYMPTOM_CRASH,
    SYMPTOM_ERROR,
    SYMPTOM_WRONG_DATA,
    SYMPTOM_COUNT
} Symptom;

typedef enum { VERDICT_PASS, VERDICT_FAIL, VERDICT_SKIP } Verdict;

/* The names and versions are interned. */
typedef struct {
    const char *case_name, *variant; /* both NULL for a user's program */
    const char *program;             /* for a user's program */
    const char *folder;              /* where its output and traces are kept */
    const char *hdf5, *mpi;
    int ranks;
    double seconds;
    Symptom symptom;
    GPtrArray *findings;
    GPtrArray *not_checked; /* of sentences, like `notes` */
    GPtrArray *notes;
    char *blind_spot;    /* why the findings cannot be taken as complete; or NULL */
    char *memory_errors; /* the log in which Valgrind reported some; or NULL */
    Verdict verdict;
    char *reason; /* for a verdict other than pass */
} Run;

Run *run_new(int ranks);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
GPtrArray *runs_new(void);

G_GNUC_PRINTF(3, 4) void run_conclude(Run *run, Verdict verdict, const char *format, ...);
G_GNUC_PRINTF(2, 3) void run_note(Run *run, const char *format, ...);
unsigned runs_count(const GPtrArray *runs, Verdict verdict);

const char *symptom_name(Symptom symptom);
const char *verdict_name(Verdict verdict);

#endif
