#include "model/blocks.h"

#include "model/builder.h"
#include "model/variables.h"
#include "trace/buffers.h"

struct Blocks {
    const Model *model;
    Variables *variables;
    const Rank *rank;
    unsigned next_fact;
    GHashTable *threads; /* of that rank: number -> Told */
};

/* What stands for one thread. */
typedef struct {
    const BlockFact *ways[BLOCK_WAYS];
    const BlockFact *frame;
} Told;

void on_buffer_bounds(Builder *builder, const Event *event)
{
    Numbers numbers = event_numbers(event, SLOT_NUMBERS);
    Word mode = (Word)event_word(event, SLOT_MODE);
    if (numbers.count != BLOCK_NUMBERS || mode > BLOCK_IS_FRAME)
        return;
    Rank *rank = builder->rank;
    if (!rank->blocks)
        rank->blocks = model_array(builder->model, sizeof(BlockFact));
    BlockFact fact = {event->record, (unsigned)mode, trace_veil(numbers.at[BLOCK_START]),
                      numbers.at[BLOCK_SIZE], numbers.at[BLOCK_RETURN]};
    g_array_append_val(rank->blocks, fact);
}

Blocks *blocks_new(const Model *model, Sources *sources)
{
    Blocks *blocks = g_new(Blocks, 1);
    *blocks = (Blocks){.model = model,
                       .variables = variables_new(sources),
                       .threads = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return blocks;
}

void blocks_free(Blocks *blocks)
{
    variables_free(blocks->variables);
    g_hash_table_unref(blocks->threads);
    g_free(blocks);
}

static Told *told_to(Blocks *blocks, const Record *record)
{
    Told *told =
        g_hash_table_lookup(blocks->threads, GUINT_TO_POINTER(record_heading(record)->thread));
    if (!told) {
        told = g_new0(Told, 1);
        g_hash_table_insert(blocks->threads, GUINT_TO_POINTER(record_heading(record)->thread),
                            told);
    }
    return told;
}

static void read_facts_before(Blocks *blocks, const Call *call)
{
    const Rank *rank = &blocks->model->ranks[call->rank];
    if (rank != blocks->rank) {
        blocks->rank = rank;
        blocks->next_fact = 0;
        g_hash_table_remove_all(blocks->threads);
    }
    for (; rank->blocks && blocks->next_fact < rank->blocks->len; blocks->next_fact++) {
        const BlockFact *fact = &g_array_index(rank->blocks, BlockFact, blocks->next_fact);
        if (fact->record > call->record)
            break;
        Told *told = told_to(blocks, fact->record);
        *(fact->mode == BLOCK_IS_FRAME ? &told->frame : &told->ways[fact->mode]) = fact;
    }
}

/* The call that a frame was told for need not be among the transfers, if its dataset is unknown. */
static bool is_next_call(const Rank *rank, const Record *fact, const Record *call)
{
    size_t offset = trace_offset(rank->trace, fact);
    Event event;
    while (trace_next(rank->trace, &offset, &event) == TRACE_EVENT)
        if (event.heading.thread == record_heading(fact)->thread &&
            call_is_hdf5(event.heading.call))
            return event.record == call;
    return false;
}

static Block block_of_fact(const BlockFact *fact, BlockKind kind, Word address)
{
    Block block = fact ? (Block){kind, fact->start, fact->size, NULL} : (Block){0};
    return block_holds(&block, address) ? block : (Block){0};
}

Block blocks_next(Blocks *blocks, const Transfer *transfer)
{
    read_facts_before(blocks, transfer->call);
    Told *told = told_to(blocks, transfer->call->record);
    if (told->frame && !is_next_call(blocks->rank, told->frame->record, transfer->call->record))
        told->frame = NULL;
    Block block = block_of_fact(told->frame, BLOCK_FRAME, transfer->buffer);
    if (block.kind)
        return variables_narrow_frame(blocks->variables, blocks->rank, &block,
                                      told->frame->return_address, transfer->buffer);
    for (unsigned way = 0; way < BLOCK_WAYS && !block.kind; way++)
        block = block_of_fact(told->ways[way], BLOCK_HEAP, transfer->buffer);
    return block.kind ? block
                      : variables_find_static(blocks->variables, blocks->rank, transfer->buffer);
}
