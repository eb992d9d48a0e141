/* The state of reading one rank's records in order, shared by the build_*.c files.
 *
 * A call's record already holds its result, so it is applied at once. The MPI calls inside it, and
 * then its facts, come later and fill in what it left open.
 */
#ifndef H5CLINIC_MODEL_BUILDER_H
#define H5CLINIC_MODEL_BUILDER_H

#include "model/key.h"
#include "model/model.h"

typedef enum { HANDLE_FILE, HANDLE_OBJECT, HANDLE_SPACE, HANDLE_PLIST } HandleKind;

/* What an open hid_t stands for. */
typedef struct {
    HandleKind kind;
    unsigned references;
    OpenFile *file;
    const char *path;
    Dataset *dataset;
    const Call *opened;
    GList link; /* in file->handles */
    Space space;
    bool is_collective; /* of a transfer property list */
} Handle;

/* What one rank has done with a group of ranks, on whichever communicator. */
typedef struct GroupView {
    const Group *group;
    int member;
    unsigned barriers; /* blocking calls that none left before all had come */
    unsigned orphans;  /* communicators with no known parent */
} GroupView;

typedef struct {
    Comm *comm;
    GroupView *group_view;
    unsigned meetings;
} CommView;

/* The meeting that is making a communicator or an MPI_File. Empty if we do not follow it. */
typedef struct {
    const Meeting *meeting;
    GroupView *group_view;
} Birth;

/* The call that a thread is in, or has just left, and what later records may add to. */
typedef struct {
    Call call;
    Call *kept; /* its lasting copy, once something refers to it */
    OpenFile *opening;
    const Argument *open_arguments;
    Transfer *transfer; /* one for each of the call's datasets; those of unknown ones are empty */
    size_t transfer_count;
    OpenFile *changed;     /* the file in whose sequence the call is the latest */
    OpenFile *looked_into; /* by a lookup that is not in its file's sequence */
    Dataset *space_source;
    Failure *failure;
    Birth comm_birth, file_birth;
    GPtrArray *awaited; /* the operations of the latest wait, by request; NULL where unknown */
    Numbers awaited_requests;
} Thread;

typedef struct {
    Model *model;

    /* Shared by all ranks. */
    GHashTable *groups;    /* member triples -> Group */
    GHashTable *comms;     /* (parent meeting, group, number) -> Comm */
    GHashTable *sequences; /* (group, the opens or NULL, position) -> Sequence */

    /* Of the rank being read. */
    int number;
    Rank *rank;
    GHashTable *handles;     /* hid_t -> Handle */
    GHashTable *comm_views;  /* MPI handle -> CommView */
    GHashTable *group_views; /* Group -> GroupView */
    GHashTable *requests;    /* MPI handle -> Operation */
    GHashTable *unrecovered; /* (file, name) -> the Failures to open or create it */
    GHashTable *threads;     /* number -> Thread */
    Thread *thread;
    uint32_t thread_number;
    const Space *memory_space; /* of the latest transfer */
    GroupView *world;          /* NULL before MPI_Init */
    bool hdf5_came_first;
    Event finalize;
    Call *finalize_call; /* NULL before MPI_Finalize */
} Builder;

typedef void Handler(Builder *builder, const Event *event);

#define AS_KEY(word) ((void *)(uintptr_t)(word))

static inline bool event_succeeded(const Event *event)
{
    return event->record->state == RECORD_SUCCEEDED;
}

/* build.c */
const Call *builder_call(Builder *builder);

/* build_handles.c */
Handle *handle_find(const Builder *builder, int64_t id);
Handle *handle_open(Builder *builder, int64_t id, HandleKind kind, OpenFile *file);
void handles_close_all(Builder *builder);
Handler on_retain, on_close, on_close_library;

/* build_finalize.c */
Handler on_use_mpio, on_finalize, on_finalizing, on_exiting;

/* build_files.c */
void file_learn_group(Builder *builder, GroupView *view);
Handler on_open_file, on_file_identity, on_alias_file, on_flush, on_set_atomicity;

/* build_objects.c */
const Handle *object_location(const Builder *builder, const Event *event);
const char *object_path(Builder *builder, const Event *event);
const char *path_below(Builder *builder, const Handle *location, const char *name);
Handle *object_open(Builder *builder, const Event *event);
Handler on_open_object, on_commit_type, on_unlink;

/* build_collectives.c */
Sequence *sequence_of(Builder *builder, const Group *group, const Sequence *opens,
                      unsigned position);
unsigned sequence_append(Builder *builder, const OpenFile *file, const char *object,
                         const Argument *arguments);
void note_collective_call(Builder *builder, const Event *event);
void note_lookup(Builder *builder, const Event *event);
void note_inner_meeting(Builder *builder, const GroupView *view);
Handler on_attribute_value;

/* build_arguments.c */
const Argument *arguments_of(Builder *builder, const Event *event);
const DatasetStorage *storage_of(const Event *event);
const FileAccess *access_of(const Event *event);

/* build_failures.c */
void note_outcome(Builder *builder, const Event *event);
void assume_recovery(Builder *builder); /* in the part of a trace that is missing */
Handler on_error_text;

/* build_datasets.c */
void dataset_learn_extent(Builder *builder, Dataset *dataset, Numbers dims);
Handler on_open_dataset, on_dataset_extent, on_dataset_storage, on_unchecked;

/* build_transfers.c */
Handle *property_list_of(Builder *builder, int64_t id);
void transfer_update_phase(const Builder *builder);
Handler on_transfer, on_sample, on_buffer_bounds, on_fallback, on_transfer_mode, on_copy_plist;

/* build_spaces.c */
Space space_of(const Builder *builder, int64_t id);
Handler on_new_space, on_change_space, on_space_extent, on_select, on_combine;

/* build_comms.c */
CommView *comm_view_of(Builder *builder, const Event *event);
Handler on_comm_members, on_free_comm;

/* build_operations.c */
Handler on_meet, on_message, on_start, on_wait, on_completed, on_free_request, on_unmodelled;

/* matching.c */
void match_messages(Model *model);

#endif
