/* Memcheck's reports as findings, and the probe beside other allocators. */
#include "tests/system/shell.h"

static const struct {
    const char *severity, *rule, *object, *words;
} expected[] = {
    {"error", "memory-error", "shared.h5:/freed", "H5Dwrite of /freed on rank 0"},
    {"error", "buffer-overrun", "shared.h5:/short", "40 bytes, but its heap block ends after 32"},
    {"error", "memory-error", NULL, "rank 0 writes to memory"},
    {"warning", "memory-error", "shared.h5:/unset", "never set"},
    {"warning", "memory-error", NULL, "never freed"},
};

START_TEST(each_memory_error_is_one_finding_on_its_line)
{
    Outcome outcome = shell("\"$H5CLINIC\" run -n 1 --valgrind -- \"$SCENARIOS\" memory_errors");
    ASSERT_STATUS(outcome, 1);
    const json_t *findings = json_object_get(reported_run(0), "findings");
    ck_assert_msg(json_array_size(findings) == G_N_ELEMENTS(expected), "%.3000s", outcome.err);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        const json_t *finding = json_array_get(findings, i);
        ck_assert_str_eq(text_at(finding, "severity"), expected[i].severity);
        ck_assert_str_eq(text_at(finding, "rule"), expected[i].rule);
        ck_assert_pstr_eq(text_at(finding, "object"), expected[i].object);
        ASSERT_CONTAINS(text_at(finding, "message"), expected[i].words);
        const json_t *location = json_object_get(finding, "location");
        ASSERT_STATUS(shell("sed -n %dp '%s' | grep -q 'expect: %s'",
                            (int)json_integer_value(json_object_get(location, "line")),
                            text_at(location, "file"), expected[i].rule),
                      0);
    }
    ASSERT_CONTAINS(outcome.err, "inside a block of size 40 free'd");
}
END_TEST

START_TEST(address_sanitizer_still_sees_the_heap)
{
    scratch_write("stale.c", "#include <stdlib.h>\n"
                             "int main(void) { char *p = malloc(1); free(p); return *p; }\n");
    ASSERT_STATUS(shell("cc -w -g -fsanitize=address stale.c -o stale"), 0);
    Outcome outcome = shell("\"$H5CLINIC\" record --trace traces -- ./stale");
    ASSERT_CONTAINS(outcome.err, "AddressSanitizer: heap-use-after-free");
}
END_TEST

START_TEST(a_valgrind_that_cannot_start_is_named_and_fails_no_case)
{
    scratch_write("bin/valgrind", "#!/bin/sh\nexit 1\n");
    Outcome outcome = shell("chmod +x bin/*; PATH=$PWD/bin:$PATH; \"$H5CLINIC\" check -n 2 "
                            "pointer-after-realloc && \"$H5CLINIC\" run --valgrind -- true");
    ASSERT_CONTAINS(outcome.out, "1 passed, 0 failed, 1 skipped");
    ASSERT_CONTAINS(outcome.err, "valgrind cannot start here");
    ASSERT_STATUS(outcome, 2);
}
END_TEST

SUITE("memory")
{
    tcase_add_test(tests, a_valgrind_that_cannot_start_is_named_and_fails_no_case);
    tcase_add_test(tests, each_memory_error_is_one_finding_on_its_line);
    tcase_add_test(tests, address_sanitizer_still_sees_the_heap);
}
