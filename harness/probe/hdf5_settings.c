#include "probe/hdf5_settings.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "probe/hdf5_api.h"
#include "probe/text.h"

/* A file's list is its root group's too. */
typedef enum { OF_FILE, OF_GROUP, OF_DATASET, LIST_KINDS } ListKind;
enum { FILES = 1 << OF_FILE, GROUPS = FILES | 1 << OF_GROUP, DATASETS = 1 << OF_DATASET };

enum { MOST_NUMBERS = 3, SETTINGS_TEXT_BYTES = 400 };

/* Each number is an integer of some width, and so fills the low end of a word. */
typedef int Getter(Hid list, Word *first, Word *second, Word *third);

static struct {
    const char *getter_name;
    unsigned kinds;
    int numbers;
    Getter *get; /* NULL if this HDF5 has none */
} settings[] = {
    {"H5Pget_userblock", FILES, 1, NULL},
    {"H5Pget_sizes", FILES, 2, NULL},
    {"H5Pget_sym_k", FILES, 2, NULL},
    {"H5Pget_istore_k", FILES, 1, NULL},
    {"H5Pget_shared_mesg_nindexes", FILES, 1, NULL},
    {"H5Pget_file_space_strategy", FILES, 3, NULL},
    {"H5Pget_file_space_page_size", FILES, 1, NULL},
    {"H5Pget_link_creation_order", GROUPS, 1, NULL},
    {"H5Pget_link_phase_change", GROUPS, 2, NULL},
    {"H5Pget_est_link_info", GROUPS, 2, NULL},
    {"H5Pget_local_heap_size_hint", GROUPS, 1, NULL},
    {"H5Pget_attr_creation_order", GROUPS | DATASETS, 1, NULL},
    {"H5Pget_attr_phase_change", GROUPS | DATASETS, 2, NULL},
    {"H5Pget_obj_track_times", GROUPS | DATASETS, 1, NULL},
    {"H5Pget_fill_time", DATASETS, 1, NULL},
    {"H5Pget_dset_no_attrs_hint", DATASETS, 1, NULL},
};
enum { SETTINGS = sizeof settings / sizeof *settings };

/* They vary with the version. */
static Word default_numbers[LIST_KINDS][SETTINGS][MOST_NUMBERS];

static bool read_setting(size_t setting, ListKind kind, Hid list, Word numbers[MOST_NUMBERS])
{
    return settings[setting].kinds & 1U << kind && settings[setting].get &&
           settings[setting].get(list, &numbers[0], &numbers[1], &numbers[2]) >= 0;
}

static void learn_defaults(void)
{
    static const char *const lists[] = {"H5P_LST_FILE_CREATE_ID_g", "H5P_LST_GROUP_CREATE_ID_g",
                                        "H5P_LST_DATASET_CREATE_ID_g"};
    for (size_t i = 0; i < SETTINGS; i++)
        settings[i].get = symbol_in_use(settings[i].getter_name);
    for (ListKind kind = 0; kind < LIST_KINDS; kind++) {
        const Hid *list = symbol_in_use(lists[kind]);
        for (size_t i = 0; i < SETTINGS; i++)
            if (!list || !read_setting(i, kind, *list, default_numbers[kind][i]))
                settings[i].kinds &= ~(1U << kind);
    }
}

static void add_setting(Text *text, size_t setting, const Word *numbers)
{
    add_text(text, "%sH5Pset%s", text->length ? ", " : "",
             settings[setting].getter_name + strlen("H5Pget"));
    for (int i = 0; i < settings[setting].numbers; i++)
        add_text(text, "%s%" PRIu64, i > 0 ? ", " : "(", numbers[i]);
    add_text(text, ")");
}

NOT_INLINED Value settings_value(Call *creation)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    ListKind kind = call_has_arg(creation->id, ARG_DCPL)   ? OF_DATASET
                    : call_has_arg(creation->id, ARG_FAPL) ? OF_FILE
                                                           : OF_GROUP;
    Hid list = (Hid)call_arg(creation, kind == OF_DATASET ? ARG_DCPL : ARG_GCPL);
    if (list == H5_DEFAULT)
        return text_value(NULL);
    Text text = {.start = call_borrow(creation, SETTINGS_TEXT_BYTES), .size = SETTINGS_TEXT_BYTES};
    Hush hush = hdf5_hush();
    pthread_once(&once, learn_defaults);
    for (size_t i = 0; i < SETTINGS; i++) {
        Word numbers[MOST_NUMBERS] = {0};
        if (read_setting(i, kind, list, numbers) &&
            memcmp(numbers, default_numbers[kind][i], sizeof numbers) != 0)
            add_setting(&text, i, numbers);
    }
    hdf5_unhush(&hush);
    return finish_text(&text);
}
