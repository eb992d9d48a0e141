/* Each test file registers its own suite, so adding a file is all it takes. */
#ifndef H5CLINIC_TESTS_SUITES_H
#define H5CLINIC_TESTS_SUITES_H

#include <check.h>
#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Makes a suite with one test case, in which every test gets an empty scratch folder. */
TCase *suite_register(const char *name);

#define SUITE(name)                                                                                \
    static void add_tests(TCase *tests);                                                           \
    __attribute__((constructor)) static void register_suite(void)                                  \
    {                                                                                              \
        add_tests(suite_register(name));                                                           \
    }                                                                                              \
    static void add_tests(TCase *tests)

#define ADD_TABLE(tests, test, table) tcase_add_loop_test(tests, test, 0, G_N_ELEMENTS(table))

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg((text) && strstr(text, part), "'%s' is not in: %.2000s", part, text)

/* Interned paths in the scratch folder. scratch_write makes the folders that it needs. */
const char *scratch(const char *name);
const char *scratch_write(const char *name, const char *text);

#endif
