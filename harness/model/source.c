#include "model/source.h"

#include <stdio.h>
#include <string.h>

#include "model/frames.h"
#include "model/key.h"

enum { MAX_CALLERS = 8, MAX_SITES = 128 };

struct Sources {
    Symbolizer *symbolizer;
    GHashTable *locations; /* (rank, site) -> Location */
    GHashTable *places;    /* (file or binary, line, function, caller) -> Location */
};

Sources *sources_new(void)
{
    Sources *sources = g_new(Sources, 1);
    *sources = (Sources){symbolizer_new(), key_table_new(NULL), key_table_new(NULL)};
    return sources;
}

void sources_free(Sources *sources)
{
    symbolizer_free(sources->symbolizer);
    g_hash_table_unref(sources->locations);
    g_hash_table_unref(sources->places);
    g_free(sources);
}

const Location *location_intern(Location location)
{
    static GHashTable *all;
    if (!all)
        all = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strdup_printf(
        "%p %d %p %p %p %p", (void *)location.file, location.line, (void *)location.function,
        (void *)location.text, (void *)location.binary, (void *)location.caller);
    Location *kept = g_hash_table_lookup(all, key);
    if (!kept) {
        kept = g_memdup2(&location, sizeof location);
        g_hash_table_insert(all, g_steal_pointer(&key), kept);
    }
    return kept;
}

static const char *read_line(const char *path, int number)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return NULL;
    g_autofree char *line = NULL;
    size_t size = 0;
    while (number > 0 && getline(&line, &size, file) >= 0)
        number--;
    fclose(file);
    return number == 0 && line ? g_intern_string(g_strchomp(line)) : NULL;
}

static const char *shorten(const char *path)
{
    g_autofree char *folder = g_get_current_dir();
    size_t length = strlen(folder);
    bool is_below = path && g_str_has_prefix(path, folder) && path[length] == '/';
    return g_intern_string(is_below ? path + length + 1 : path);
}

static const Location *locate_frame(Sources *sources, const Frame *frame, const Location *caller)
{
    Key key = {{(Word)(frame->path ? frame->path : frame->binary), (Word)frame->line,
                (Word)frame->function, (Word)caller}};
    const Location *location = key_table_get(sources->places, key);
    if (!location) {
        location = location_intern(
            (Location){.file = shorten(frame->path),
                       .line = frame->line,
                       .function = frame->function,
                       .text = frame->path ? read_line(frame->path, frame->line) : NULL,
                       .binary = shorten(frame->binary ? frame->binary : frame->path),
                       .caller = caller});
        key_table_set(sources->places, key, (void *)location);
    }
    return location;
}

static void add_address(Sources *sources, const Rank *rank, Word site, GArray *frames)
{
    for (unsigned i = 0; i < rank->modules->len; i++) {
        const Module *module = &g_array_index(rank->modules, Module, i);
        if (site > module->low && site <= module->high) {
            /* The call, not the instruction after it. */
            symbolize(sources->symbolizer, module, site - 1 - module->bias, frames);
            return;
        }
    }
}

/* A stack's sites go next in the list, and a script's line is a frame. */
static void add_record(const Rank *rank, GArray *sites, unsigned position, GArray *frames)
{
    size_t offset = g_array_index(sites, Word, position) & ~SITE_IS_RECORD;
    Event event;
    if (offset % sizeof(Word) != 0 || trace_next(rank->trace, &offset, &event) != TRACE_EVENT)
        return;
    if (event.heading.call == CALL_FACT_STACK) {
        Numbers stack = event_numbers(&event, SLOT_NUMBERS);
        g_array_insert_vals(sites, position + 1, stack.at, (unsigned)MIN(stack.count, MAX_SITES));
    } else if (event.heading.call == CALL_FACT_SCRIPT_LINE) {
        Frame frame = {.path = g_intern_string(event_text(&event, SLOT_NAME)),
                       .line = (int)event_word(&event, SLOT_MODE),
                       .function = g_intern_string(event_text(&event, SLOT_OTHER_NAME))};
        g_array_append_val(frames, frame);
    }
}

const Location *sources_locate_frames(Sources *sources, GArray *frames)
{
    static const Location nowhere = {0};
    frames_keep_users(frames);
    const Location *location = NULL;
    for (unsigned i = MIN(frames->len, 1 + MAX_CALLERS); i-- > 0;)
        location = locate_frame(sources, &g_array_index(frames, Frame, i), location);
    return location ? location : &nowhere;
}

struct Dwfl_Module *sources_binary(Sources *sources, const Module *module)
{
    return symbolizer_binary(sources->symbolizer, module);
}

static const Location *locate_site(Sources *sources, const Rank *rank, Word site)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Word));
    g_array_append_val(sites, site);
    for (unsigned i = 0; i < MIN(sites->len, MAX_SITES); i++) {
        if (g_array_index(sites, Word, i) & SITE_IS_RECORD)
            add_record(rank, sites, i, frames);
        else
            add_address(sources, rank, g_array_index(sites, Word, i), frames);
    }
    return sources_locate_frames(sources, frames);
}

const Location *sources_locate(Sources *sources, const Rank *rank, uint64_t site)
{
    Key key = {{(Word)rank, site}};
    const Location *location = key_table_get(sources->locations, key);
    if (!location) {
        location = locate_site(sources, rank, site);
        key_table_set(sources->locations, key, (void *)location);
    }
    return location;
}
