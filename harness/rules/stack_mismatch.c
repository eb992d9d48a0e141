#include <string.h>

#include "model/libraries.h"
#include "rules/rule.h"
#include "rules/whereabouts.h"

static const Span FROM_THE_START = {1, 1};

/* Where the harm begins: the first file that the rank writes, or else its first call. */
static const Location *first_use(Diagnosis *diagnosis, int number)
{
    const GPtrArray *files = diagnosis->model->files;
    for (unsigned i = 0; i < files->len; i++) {
        const OpenFile *file = files->pdata[i];
        if (file->open->rank == number && file->mode & FILE_WRITABLE)
            return locate(diagnosis, file->open);
    }
    const Rank *rank = &diagnosis->model->ranks[number];
    size_t cursor = 0;
    Event event;
    while (trace_next(rank->trace, &cursor, &event) == TRACE_EVENT)
        if (call_is_hdf5(event.heading.call) || call_is_mpi(event.heading.call))
            return sources_locate(diagnosis->sources, rank, event.heading.site);
    return sources_locate(diagnosis->sources, rank, 0);
}

static Raised *raise_on(Diagnosis *diagnosis, int rank)
{
    Raised *raised = raise_new(diagnosis, SEVERITY_ERROR, first_use(diagnosis, rank));
    involve(raised, rank, FROM_THE_START);
    return raised;
}

static bool is_open_mpi(const char *name)
{
    return g_str_has_prefix(name, "Open MPI");
}

static void advise_on_launcher(Finding *finding, const TraceHeader *header)
{
    finding_fix(finding, "start the program with the mpiexec of that MPI, or give srun --mpi=%s",
                is_open_mpi(header->mpi_version) ? "pmix" : "pmi2");
}

static void check_split_job(Diagnosis *diagnosis)
{
    const Model *model = diagnosis->model;
    const Trace *trace = model->size == 1 ? model->ranks[0].trace : NULL;
    if (!trace || trace->header.size != 1 || trace->header.launcher_size <= 1)
        return;
    int count = trace->header.launcher_size;
    Finding *finding = raise_on(diagnosis, 0)->finding;
    finding_say(finding,
                "the launcher started %d processes, but each is rank 0 of a job of its own: the "
                "launcher does not speak to the program's MPI, %s",
                count, trace->header.mpi_version);
    advise_on_launcher(finding, &trace->header);
    not_checked(diagnosis, "the other %d one-rank job%s", count - 1, plural((unsigned)count - 1));
}

/* MPICH 5 gives up under Open MPI's launcher, where MPICH 4 starts N jobs. */
static void check_refused_launcher(Diagnosis *diagnosis)
{
    Raised *raised = NULL;
    for (int i = 0; i < diagnosis->model->size; i++) {
        const Rank *rank = &diagnosis->model->ranks[i];
        const TraceHeader *header = rank_ended_in_init(rank) ? &rank->trace->header : NULL;
        if (!header || !is_open_mpi(header->launcher) || is_open_mpi(header->mpi_version))
            continue;
        if (raised) {
            involve(raised, i, FROM_THE_START);
            continue;
        }
        raised = raise_on(diagnosis, i);
        finding_say(raised->finding,
                    "%s fails: the launcher is Open MPI's, but the program's MPI is %s",
                    call_name(rank->open_call), header->mpi_version);
        advise_on_launcher(raised->finding, header);
    }
}

/* The pattern's plain start rules out most of a large job's many modules at little cost. */
static bool is_named(const char *path, const GRegex *name)
{
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    const char *pattern = g_regex_get_pattern(name);
    return strncmp(base, pattern, strcspn(pattern, "(")) == 0 && g_regex_match(name, base, 0, NULL);
}

/* Finds two libraries of one kind. Paths are interned and real, so links to one file are equal. */
static bool find_pair(const Rank *rank, const GRegex *name, const char *pair[2])
{
    pair[0] = NULL;
    for (unsigned i = 0; i < rank->modules->len; i++) {
        const char *path = g_array_index(rank->modules, Module, i).path;
        if (path == pair[0] || !is_named(path, name))
            continue;
        pair[pair[0] != NULL] = path;
        if (pair[0] != path)
            return true;
    }
    return false;
}

static void check_libraries(Diagnosis *diagnosis, const char *kind, const char *pattern)
{
    g_autoptr(GRegex) name = g_regex_new(pattern, G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL);
    Raised *raised = NULL;
    for (int i = 0; i < diagnosis->model->size; i++) {
        const char *pair[2];
        if (!find_pair(&diagnosis->model->ranks[i], name, pair))
            continue;
        if (raised) {
            involve(raised, i, FROM_THE_START);
            continue;
        }
        raised = raise_on(diagnosis, i);
        finding_say(raised->finding, "two %s libraries are loaded: %s and %s", kind, pair[0],
                    pair[1]);
        finding_fix(raised->finding,
                    "build the program and all its libraries against one %s; ldd shows which of "
                    "them brings in the other",
                    kind);
    }
}

static void check(Diagnosis *diagnosis)
{
    check_libraries(diagnosis, "MPI", MPI_LIBRARY_PATTERN);
    check_libraries(diagnosis, "HDF5", HDF5_LIBRARY_PATTERN);
    check_split_job(diagnosis);
    check_refused_launcher(diagnosis);
}

const Rule stack_mismatch = {
    .name = "stack-mismatch",
    .role = ROLE_SETUP,
    .check = check,
    .summary = "Two MPI or HDF5 libraries are loaded, or the launcher belongs to another MPI",
    .problem =
        "A launcher tells its processes who they are in a way that only its own MPI understands. "
        "Under another, MPI_Init succeeds and every process is rank 0 of 1, so all of them create "
        "the same file and write the same part. With two copies of a library in one process, a "
        "call may reach the copy that did not make its identifiers or communicators.",
    .fix = "Load one set of modules, rebuild, and use the mpiexec that lies beside that mpicc. "
           "Give srun the plugin of your MPI: --mpi=pmi2 for MPICH, --mpi=pmix for Open MPI.",
    .exceptions =
        "Bindings and add-ons, such as libmpifort and libhdf5_hl, are no second library. Python "
        "wheels that each bring their own HDF5 work as long as they share no file or identifier; "
        "suppress the rule if you have made sure of that.",
};
