# shellcheck shell=bash
# Jobs in an allocation of 3 tasks on 2 nodes.

# allocation_gives STATUS COMMAND...
allocation_gives() {
    gives "$1" salloc --quiet --nodes 2 --ntasks 3 "${@:2}"
}

test_slurm_run_takes_its_ranks_and_plugin_from_the_allocation() {
    allocation_gives 0 "$H5CLINIC" run --launcher srun -- "$SCENARIOS" \
        slow_rank_before_a_collective_write
    grep '"ranks": 3' h5clinic-report/report.json
}

test_slurm_run_needs_no_launcher() {
    allocation_gives 1 "$H5CLINIC" run -- "$SCENARIOS" barrier_in_place_of_the_open
    says '[collective-skipped]'
    grep '"ranks": 3' h5clinic-report/report.json
}

test_slurm_run_ends_a_deadlock() {
    allocation_gives 1 "$H5CLINIC" run --launcher srun -- "$SCENARIOS" barrier_in_place_of_the_open
    says 'having proven a deadlock'
    says '[collective-skipped]'
}

test_slurm_no_rank_waits_for_one_that_has_died() {
    allocation_gives 99 "$H5CLINIC" run --launcher srun -- sh -c \
        "[ \$SLURM_PROCID = 0 ] && exit 1; exec sleep 300"
    says 'task 0: Exited with exit code 1'
}

test_slurm_run_does_not_wait_for_another_step() {
    export -f await fail
    allocation_gives 0 bash -ec "
        srun sh -c 'touch busy; until [ -e go ]; do sleep 0.1; done' &
        await test -e busy
        '$H5CLINIC' run --launcher srun -- '$SCENARIOS' write_without_timestamps
        touch go
        wait \$!"
}

# The allocation outlasts the job, so it is not Slurm's clean-up that ends these ranks.
test_slurm_ranks_that_ignore_sigterm_are_ended() {
    export -f await fail job_processes nothing_is_left on ranks_are_gone
    HERE=$HERE allocation_gives 0 bash -c \
        "'$H5CLINIC' run --launcher srun -- '$SCENARIOS' litter_and_deadlock; ranks_are_gone"
    says 'having proven a deadlock'
}

# A batch script runs on node1, where slurmd and not h5clinic is the ancestor of ranks 0 and 1. srun
# has a helper that cancels the step if srun dies, so both are held before they are killed.
test_slurm_ranks_on_the_host_of_h5clinic_are_ended_when_srun_has_died() {
    local sruns
    sbatch --nodes 2 --ntasks 3 --wrap "
        '$H5CLINIC' run --launcher srun -- '$SCENARIOS' compute_until_told
        touch ended
        until [ -e checked ]; do sleep 0.1; done"
    trap 'touch checked' EXIT
    await test -s pid.0 -a -s pid.1 -a -s pid.2
    mapfile -t sruns < <(pgrep -f '^[^ ]*srun ')
    kill -STOP "${sruns[@]}"
    kill -KILL "${sruns[@]}"
    await test -e ended
    on node1 test ! -s "/proc/$(<pid.0)/exe" || fail 'rank 0 has outlived h5clinic'
    await no_rank_runs
}

test_slurm_node_local_traces_are_gathered() {
    mkdir traces
    allocation_gives 0 bash -ec "
        srun --mpi=pmi2 '$H5CLINIC' record --trace '$WORK/local/$TEST' -- '$SCENARIOS' write_without_timestamps
        srun --ntasks \$SLURM_JOB_NUM_NODES --ntasks-per-node 1 cp -r '$WORK/local/$TEST/.' traces"
    gives 0 "$H5CLINIC" analyze traces
    does_not_say 'partial'
}

test_slurm_one_rank_jobs_are_not_taken_for_one_job() {
    allocation_gives 1 "$H5CLINIC" run --launcher 'srun --mpi=none' -- "$SCENARIOS" \
        library_named_like_an_add_on_of_hdf5
    says 'the launcher started 3 processes'
    says '[stack-mismatch]'
    allocation_gives 0 srun "$H5CLINIC" record --trace traces -- "$SCENARIOS" \
        library_named_like_an_add_on_of_hdf5
    gives 1 "$H5CLINIC" analyze traces
    says '[stack-mismatch]'
}

# The temporary folder is node-local, and the cases' 4 ranks are more than the allocation has.
test_slurm_check_passes() {
    TMPDIR=$WORK/local allocation_gives 0 "$H5CLINIC" check --launcher srun \
        noncollective-create rank0-only-create selection-outside-extent foreign-launcher
    says '8 passed, 0 failed'
}

job_is() {
    [[ $(squeue --noheader --states all --jobs "$1" --format %T) == "$2" ]]
}

# Slurm counts limits in minutes, so the end is brought forward once the job hangs.
test_slurm_a_job_killed_at_its_time_limit_is_diagnosed() {
    local job
    job=$(sbatch --parsable --nodes 2 --ntasks 3 --time 1 --wrap \
        "srun --mpi=pmi2 '$H5CLINIC' record --trace '$WORK/cached/$TEST' -- '$SCENARIOS' hang_in_a_collective_write")
    await test -s pid.0 -a -s pid.1 -a -s pid.2
    scontrol update JobId="$job" EndTime=now+5
    await job_is "$job" TIMEOUT
    grep 'DUE TO TIME LIMIT' "slurm-$job.out"
    analysis_finds_the_hang "$WORK/cached/$TEST"
    does_not_say 'still running'
}
