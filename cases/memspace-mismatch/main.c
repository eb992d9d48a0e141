/* A restore in which the ranks' shares of the checkpoint differ in length. */
#include "support/case.h"
#include "support/restart.h"

static void restore(void)
{
    case_fault_needs(case_rank_count() > 1 && restart_shortfall() > 0,
                     "all ranks have shares of the same length");
    restart_restore(H5F_ACC_RDONLY, read_share);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"checkpoint", restart_checkpoint}, {"restore", restore}, {0}};
    return case_main(argc, argv, steps, restart_verify);
}
