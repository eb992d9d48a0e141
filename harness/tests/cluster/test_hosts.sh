# shellcheck shell=bash
# Jobs across hosts under MPICH's launcher. Ranks 0 and 2 run on node1, and rank 1 on node2.

hydra() {
    echo "mpiexec.mpich -launcher ssh -launcher-exec '$HERE/on' -hosts ${1:-node1,node2}"
}

# run_gives STATUS SCENARIO [OPTION...]
run_gives() {
    gives "$1" "$H5CLINIC" run -n 3 --launcher "$(hydra)" "${@:3}" -- "$SCENARIOS" "$2"
}

# start_recording FOLDER SCENARIO [HOSTS]: sets JOB to the launcher's pid.
start_recording() {
    mpiexec.mpich -launcher ssh -launcher-exec "$HERE/on" -hosts "${3:-node1,node2}" -n 3 \
        "$H5CLINIC" record --trace "$1" -- "$SCENARIOS" "$2" </dev/null &
    JOB=$!
    await test -s pid.0 -a -s pid.1 -a -s pid.2
}

kill_ranks() {
    on node1 kill -KILL "$(<pid.0)" "$(<pid.2)" || true
    on node2 kill -KILL "$(<pid.1)" || true
    wait "$JOB" || true
}

rank_0_is_stopped() {
    on node1 grep -q stopped "/proc/$(<pid.0)/status"
}

test_hosts_a_correct_job_passes() {
    run_gives 0 slow_rank_before_a_collective_write --out "$WORK/cached/$TEST"
    does_not_say 'not checked'
}

test_hosts_a_fault_is_found_on_its_line() {
    run_gives 1 barrier_in_place_of_the_open --out "$WORK/cached/$TEST"
    says 'having proven a deadlock'
    says 'collectives.c:'
    says '[collective-skipped]'
}

test_hosts_a_deadlock_is_proven_with_ranks_on_the_head_too() {
    gives 1 "$H5CLINIC" run -n 3 --launcher "$(hydra head,node1,node2)" --out "$WORK/cached/$TEST" \
        -- "$SCENARIOS" lone_threads_deadlock
    says 'having proven a deadlock'
}

test_hosts_waits_that_are_no_deadlock_are_not_ended() {
    local scenario
    for scenario in all_ranks_in_one_long_call helper_thread_sends_late \
        polling_rank_gives_up_and_goes_on; do
        run_gives 0 "$scenario" --out "$WORK/cached/$TEST"
    done
}

only_shared_memory_of_mpi_is_gone() {
    local rank_0
    read -r rank_0 _ <pids
    on node1 test -e "/dev/shm/h5clinic-test-user-$rank_0" -a ! -e "/dev/shm/h5clinic-test-mpi-$rank_0"
}

# These ranks ignore SIGTERM.
test_hosts_ending_a_job_leaves_no_rank() {
    run_gives 1 litter_and_deadlock
    says 'having proven a deadlock'
    ranks_are_gone
    await only_shared_memory_of_mpi_is_gone
}

# start_run SCENARIO [OPTION...]: sets RUN to h5clinic's pid.
start_run() {
    "$H5CLINIC" run -n 3 --launcher "$(hydra)" "${@:2}" -- "$SCENARIOS" "$1" </dev/null \
        >"$WORK/said" 2>&1 &
    RUN=$!
}

run_ends_with() {
    local status=0
    await test ! -e "/proc/$RUN"
    wait "$RUN" || status=$?
    cat "$WORK/said"
    [[ $status == "$1" ]] || fail "status $status, not $1"
}

# h5clinic is held until the ranks ignore SIGTERM, however long they take to start.
test_hosts_a_timeout_leaves_no_rank() {
    start_run litter_and_sleep --timeout 5
    await pgrep --parent "$RUN" mpiexec
    kill -STOP "$RUN"
    await test -s pids
    kill -CONT "$RUN"
    run_ends_with 1
    ranks_are_gone
}

# The scenario's rank 0 starts a daemon in a session of its own, which is no rank. One that has yet
# to leave the rank's session dies with the rank.
ranks_are_gone() {
    local daemon
    read -r _ daemon <pids
    on node1 kill -KILL "$daemon" || true
    await nothing_is_left
}

parent_of() {
    on "$1" ps -o ppid= -p "$2" | tr -d ' '
}

# Hydra's proxies are the ranks' parents. Stopping them stands in for hosts too busy to run them.
stop_proxies() {
    await test -s pid.0 -a -s pid.1 -a -s pid.2
    PROXIES=("$(parent_of node1 "$(<pid.0)")" "$(parent_of node2 "$(<pid.1)")")
    signal_proxies -STOP
}

signal_proxies() {
    on node1 kill "$1" "${PROXIES[0]}"
    on node2 kill "$1" "${PROXIES[1]}"
}

no_rank_runs() {
    ! pgrep -f "^$SCENARIOS " >/dev/null
}

test_hosts_witnesses_end_the_ranks_when_the_launcher_cannot() {
    start_run compute_until_told --out "$WORK/cached/$TEST"
    stop_proxies
    kill -TERM "$RUN"
    run_ends_with 143
    await no_rank_runs
    signal_proxies -KILL
}

test_hosts_witnesses_end_the_ranks_when_the_launcher_has_died() {
    start_run compute_until_told --out "$WORK/cached/$TEST"
    stop_proxies
    kill -KILL "$(pgrep --parent "$RUN" mpiexec)"
    run_ends_with 1
    await no_rank_runs
    signal_proxies -KILL
}

test_hosts_a_slow_launcher_ends_the_ranks_when_the_witnesses_cannot() {
    start_run compute_until_told --out "$WORK/local/$TEST"
    stop_proxies
    kill -TERM "$RUN"
    run_ends_with 143
    signal_proxies -CONT
}

no_wrapper_runs() {
    ! pgrep -f '^(sh -c .*)?sleep 300$' >/dev/null
}

test_hosts_witnesses_end_a_wrapper_that_has_outlived_its_rank() {
    "$H5CLINIC" run -n 3 --launcher "$(hydra)" -- sh -c \
        "echo \$PPID >proxy.\$PMI_RANK; '$SCENARIOS' write_without_timestamps; touch past.\$PMI_RANK; sleep 300" \
        </dev/null >"$WORK/said" 2>&1 &
    RUN=$!
    await test -e past.0 -a -e past.1 -a -e past.2
    sleep 1 # for the witnesses to see that their ranks are gone
    PROXIES=("$(<proxy.0)" "$(<proxy.1)")
    signal_proxies -STOP
    kill -TERM "$RUN"
    run_ends_with 143
    await no_wrapper_runs
    signal_proxies -KILL
}

# The ranks outlive their proxies, and mpiexec waits for them.
test_hosts_a_job_whose_proxies_have_died_can_be_ended() {
    start_run compute_until_told
    stop_proxies
    signal_proxies -KILL
    await says 'no deadlock is proven, so the job goes on'
    kill -TERM "$RUN"
    run_ends_with 143
}

# Its ranks are on the job's hosts and on h5clinic's, and its witnesses read the same order.
test_hosts_the_order_spares_a_job_that_is_only_recorded() {
    start_run compute_until_told
    await test -s pid.0 -a -s pid.1 -a -s pid.2
    mkdir other
    cd other || return
    start_recording ../h5clinic-report/trace compute_until_told head,node1,node2
    kill -TERM "$RUN"
    run_ends_with 143
    touch go
    wait "$JOB"
}

# The witnesses are held until a stranger leads a process group under the pid of rank 1.
test_hosts_the_order_spares_a_process_with_a_ranks_pid() {
    local pid
    start_run compute_until_told
    await test -s pid.0 -a -s pid.1 -a -s pid.2
    pid=$(<pid.1)
    signal_witnesses -STOP
    kill -TERM "$RUN"
    run_ends_with 143
    await on node2 test ! -e "/proc/$pid"
    on node2 bash -c "echo $((pid - 1)) >/proc/sys/kernel/ns_last_pid; setsid sleep 100 &"
    await on node2 grep -qx sleep "/proc/$pid/comm"
    signal_witnesses -CONT
    await nothing_is_left
    on node2 grep -q sleeping "/proc/$pid/status"
    on node2 kill "$pid"
}

# A host may still see the folder as the earlier job left it.
test_hosts_the_order_to_end_one_job_spares_the_next() {
    local question=h5clinic-report/trace/witness-question
    run_gives 1 barrier_in_place_of_the_open
    cp "$question" order
    start_run compute_until_told
    await test -s pid.0 -a -s pid.1 -a -s pid.2
    dd if=order of="$question" conv=notrunc
    await witnesses_repeat order
    touch go
    run_ends_with 0
}

words_of() {
    od --address-radix n --format x8 --output-duplicates "$@"
}

witnesses_repeat() {
    [[ $(words_of h5clinic-report/trace/witness-[0-9]* | grep -o -- "$(words_of "$1")" | wc -l) == 3 ]]
}

test_hosts_killing_h5clinic_leaves_no_rank() {
    start_run compute_until_told
    await test -s pid.0 -a -s pid.1 -a -s pid.2
    kill -KILL "$RUN"
}

analysis_finds_the_hang() {
    gives 1 "$H5CLINIC" analyze "$1" && says '[collective-skipped]' && says 'did not finish'
}

test_hosts_a_hanging_job_is_diagnosed_from_the_head() {
    start_recording "$WORK/cached/$TEST" hang_in_a_collective_write
    await analysis_finds_the_hang "$WORK/cached/$TEST"
    says 'still running'
    kill_ranks
    analysis_finds_the_hang "$WORK/cached/$TEST"
    does_not_say 'still running'
}

# Each witness is a copy of `h5clinic record`, and this namespace holds no other job.
signal_witnesses() {
    local witnesses
    mapfile -t witnesses < <(pgrep -f "^$H5CLINIC record")
    ((${#witnesses[@]} == 3)) || fail "there are ${#witnesses[@]} witnesses"
    kill "$1" "${witnesses[@]}"
}

# As under a scheduler that tracks a job's processes in a cgroup.
test_hosts_a_witness_that_dies_with_its_rank_counts_only_if_it_was_warned() {
    start_recording warned hang_in_a_collective_write
    await analysis_finds_the_hang warned
    cp -r warned unwarned
    signal_witnesses -TERM
    sleep 2
    signal_witnesses -KILL
    kill_ranks
    analysis_finds_the_hang warned
    analysis_finds_no_hang unwarned
    says 'ranks 0-2 ran on another host and gave no sign'
}

gather() {
    mkdir -p gathered
    local node
    for node in "$@"; do
        on "$node" cp -r "$WORK/local/$TEST/." gathered
    done
}

test_hosts_node_local_traces_are_gathered() {
    start_recording "$WORK/local/$TEST" hang_in_a_collective_write
    sleep 5 # for the witnesses to see the ranks stand still
    kill_ranks
    await nothing_is_left
    gather node1
    analysis_finds_no_hang gathered
    says 'rank 1 is partial: it left no trace'
    gather node2
    analysis_finds_the_hang gathered
}

test_hosts_a_second_job_in_the_folder_is_told_apart() {
    touch go
    start_recording traces hang_in_a_collective_write
    kill_ranks
    rm pid.*
    start_recording traces compute_until_told
    wait "$JOB"
    gives 0 "$H5CLINIC" analyze traces
    says 'holds 2 jobs'
}

analysis_finds_no_hang() {
    timeout -k 5 60 "$H5CLINIC" analyze "$1" >"$WORK/said" || true
    cat "$WORK/said"
    says 'h5clinic: fail'
    does_not_say 'did not finish'
}

# The traces show a deadlock while rank 0 is stopped. Two stale views keep showing it afterwards:
# the frozen mount, and a folder of old traces beside the live testimonies.
test_hosts_a_stale_trace_is_never_taken_for_a_hang() {
    start_recording "$WORK/cached/$TEST" stop_in_a_send_then_stand_in_a_sum
    await rank_0_is_stopped
    analysis_finds_no_hang "$WORK/cached/$TEST"
    says 'rank 0 was last seen inside MPI_Send'
    analysis_finds_no_hang "$WORK/frozen/$TEST"
    mkdir mixed
    cp "$WORK/cached/$TEST"/*.trace mixed
    ln "$WORK/backing/$TEST"/witness-* mixed

    on node1 kill -CONT "$(<pid.0)"
    await test -e summing
    analysis_finds_no_hang "$WORK/frozen/$TEST"
    says 'rank 0 was last seen inside MPI_Send'
    says 'out of date'
    analysis_finds_no_hang mixed
    says 'has not all arrived'
    analysis_finds_no_hang "$WORK/cached/$TEST"
    says 'last seen inside MPI_Allreduce'
    touch go
    wait "$JOB"
    gives 0 "$H5CLINIC" analyze "$WORK/cached/$TEST"
}

# The pauses give a watchdog time to go wrong.
lead_through_send_and_sum() {
    await test -e stopping
    await rank_0_is_stopped
    sleep 3
    on node1 kill -CONT "$(<pid.0)"
    await test -e summing
    sleep 3
    touch go
}

test_hosts_the_watchdog_leaves_that_job_alone() {
    start_run stop_in_a_send_then_stand_in_a_sum --out "$WORK/cached/$TEST"
    lead_through_send_and_sum
    run_ends_with 0
}

# Its view never catches up, so it cannot call the job clean either.
test_hosts_the_watchdog_leaves_it_alone_on_the_frozen_mount() {
    start_run stop_in_a_send_then_stand_in_a_sum --out "$WORK/frozen/$TEST"
    lead_through_send_and_sum
    run_ends_with 99
    does_not_say 'having proven a deadlock'
}

test_hosts_a_folder_that_is_not_shared_is_named() {
    run_gives 99 each_rank_alone_on_its_own_communicator --out "$WORK/local/$TEST"
    says "node2 does not share $WORK/local/$TEST/trace"
}
