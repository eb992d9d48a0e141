/*
 * Every rank holds elements / NP values, and the last one also holds the remainder. The output code
 * knows only of the quotient.
 */
#include "support/case.h"
#include "support/field.h"

static void save(void)
{
    field_save_in_dataset(slab_with_remainder_last(field_length()), H5P_DEFAULT, write_slab);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"save", save}, {0}};
    return case_main(argc, argv, steps, field_verify);
}
