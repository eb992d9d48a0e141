/* The ranks' samples alternate in one array. Each rank writes those that it planned or took. */
#include "samples.h"

#include "support/case.h"
#include "support/field.h"
#include "support/readback.h"

static hsize_t taken(void)
{
    return case_parameter("planned") + case_parameter("extra");
}

static hsize_t array_length(void)
{
    return case_parameter("np") * taken();
}

static void select_own(hid_t space)
{
    select_samples(space, (hsize_t)case_rank(), (hsize_t)case_rank_count(),
                   case_parameter("planned"), taken());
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
