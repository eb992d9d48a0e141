/* A restore that pads the checkpoint to complete rounds, so that all ranks can read alike. */
#include "support/case.h"
#include "support/restart.h"

static void restore(void)
{
    case_fault_needs(restart_shortfall() > 0, "the last round is complete, so nothing has to grow");
    restart_restore(H5F_ACC_RDWR, read_share);
}

int main(int argc, char **argv)
{
    static const CaseStep steps[] = {
        {"checkpoint", restart_checkpoint_growable}, {"restore", restore}, {0}};
    return case_main(argc, argv, steps, restart_verify_grown);
}
