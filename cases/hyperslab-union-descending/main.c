/* An array of complex numbers, stored as pairs, is dealt to the ranks one number at a time. */
#include "parts.h"

#include "support/case.h"
#include "support/field.h"
#include "support/readback.h"

static hsize_t round_length(void)
{
    return 2 * case_parameter("np");
}

static hsize_t array_length(void)
{
    return case_parameter("numbers") * round_length();
}

static void select_own(hid_t space)
{
    select_parts(space, 2 * (hsize_t)case_rank(), round_length(), case_parameter("numbers"));
}

static void save(void)
{
    field_save_selected(array_length(), select_own);
}

static bool verify(void)
{
    return verify_numbered(RESULTS, FIELD, array_length(), 0);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"save", save}, {0}};
    return case_main(argc, argv, steps, verify);
}
