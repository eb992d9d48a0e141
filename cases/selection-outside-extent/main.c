/* A restore whose last round of blocks may run past the end of the checkpoint. */
#include "support/case.h"
#include "support/restart.h"

static void restore(void)
{
    case_fault_needs(restart_shortfall() > 0,
                     "the last round is complete, so no block passes the end");
    restart_restore(H5F_ACC_RDONLY, read_share);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {{"checkpoint", restart_checkpoint}, {"restore", restore}, {0}};
    return case_main(argc, argv, steps, restart_verify);
}
