/* Runs commands as a user would, in the scratch folder. The tests are started from the top of the
 * source tree. A command sees $H5CLINIC, $SCENARIOS and $SOURCE. */
#ifndef H5CLINIC_TESTS_SHELL_H
#define H5CLINIC_TESTS_SHELL_H

#include <jansson.h>

#include "tests/suites.h"

/* The texts are interned. */
typedef struct {
    int status; /* or 128 plus the signal */
    const char *out, *err;
} Outcome;

G_GNUC_PRINTF(1, 2) Outcome shell(const char *format, ...);
const char *scenarios_program(void);

#define ASSERT_STATUS(outcome, expected)                                                           \
    ck_assert_msg((outcome).status == (expected), "status %d, not %d: %.1500s%.1500s",             \
                  (outcome).status, expected, (outcome).out, (outcome).err)

/* The nth run in h5clinic-report/report.json. It lasts as long as the test. */
json_t *reported_run(size_t index);

static inline const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

#endif
