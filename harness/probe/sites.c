/* Unwinding costs microseconds, so it is done once for each stack. It shows where each return
 * address is kept, and the memo then leads a later call from one such slot to the next: the same
 * return address at the same depth has the same frame, and so the next slot is in the same place.
 * A helper that is called from somewhere new has another address in its slot, and is unwound anew.
 */
#include "probe/sites.h"

#include <string.h>
#include <unwind.h>

#include "probe/memo.h"
#include "probe/modules.h"
#include "probe/python.h"
#include "probe/recorder.h"

enum { MAX_FRAMES = 96, MAX_USERS_FRAMES = 40, MAX_SCRIPT_FRAMES = 12 };

/* In the memo, a step of a walk gives the next slot or, with these bits, the site. */
#define END_OF_WALK (UINT64_C(1) << 62)
#define ENDS_IN_INTERPRETER (UINT64_C(1) << 61)

typedef struct {
    Word start; /* frames below this stack pointer are the probe's own */
    bool may_scan;
    bool ends_in_interpreter;
    Word last_stack;
    size_t count, users_count;
    const Word *slots[MAX_FRAMES]; /* NULL where the return address was not found */
    Word users[MAX_USERS_FRAMES];
} Stack;

enum { KEPT_WALK_BITS = 4, KEPT_WALKS = 1 << KEPT_WALK_BITS, KEPT_STEPS = 10 };

typedef struct {
    const Word *slot;
    Word address;
} WalkStep;

typedef struct {
    Caller caller;
    Word end;
    size_t count;
    WalkStep steps[KEPT_STEPS];
} Walk;

static PER_THREAD Walk walks[KEPT_WALKS];

/* The return address is the top word of the frame that it leaves on x86-64, and lower on AArch64.
 */
static const Word *find_slot(Word address, Word low, Word high)
{
    for (const Word *slot = (const Word *)high - 1; (Word)slot >= low; slot--)
        if (*slot == address)
            return slot;
    return NULL;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data)
{
    Stack *stack = data;
    int was_interrupted = 0;
    Word address = _Unwind_GetIPInfo(frame, &was_interrupted);
    Word top = _Unwind_GetCFA(frame);
    if (stack->count == 0 && top < stack->start)
        return _URC_NO_REASON;
    if (!address)
        return _URC_END_OF_STACK;
    bool has_slot = stack->start && stack->count > 0 && !was_interrupted;
    stack->slots[stack->count++] = has_slot ? find_slot(address, stack->last_stack, top) : NULL;
    stack->last_stack = top;

    CodeKind kind = module_kind(address, stack->may_scan);
    /* A site is a return address, which lies just after its instruction. */
    if (kind == CODE_USERS)
        stack->users[stack->users_count++] = address + (was_interrupted != 0);
    stack->ends_in_interpreter = kind == CODE_INTERPRETER;
    bool has_left_main = kind == CODE_C_LIBRARY && stack->users_count > 0;
    stack->count -= has_left_main; /* who calls main at that depth need not be checked again */
    bool is_whole = stack->ends_in_interpreter || has_left_main;
    bool is_full = stack->count == MAX_FRAMES || stack->users_count == MAX_USERS_FRAMES;
    return is_whole || is_full ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static Word record_stack(const Word *sites, size_t count)
{
    if (count <= 1)
        return count ? sites[0] : 0;
    return RECORD_PLACE(FACT_STACK, {count * sizeof *sites, sites});
}

static Word record_stack_once(const Word *sites, size_t count)
{
    Word digest = digest_word(0, MEMO_STACK);
    for (size_t i = 0; i < count; i++)
        digest = digest_word(digest, sites[i]);
    Word site = memo_get(digest);
    if (!site && (site = record_stack(sites, count)))
        memo_put(digest, site);
    return site;
}

static void remember_walk(Word digest, const Stack *stack, Word end)
{
    for (size_t i = 1; i < stack->count; i++) {
        if (!stack->slots[i])
            return;
        memo_put(digest, (Word)stack->slots[i]);
        digest = digest_word(digest, *stack->slots[i]);
    }
    memo_put(digest, end);
}

NOT_INLINED static Word unwind(Caller caller, Word digest)
{
    Stack stack = {.start = caller.stack, .may_scan = true};
    _Unwind_Backtrace(add_frame, &stack);
    Word end = END_OF_WALK | record_stack_once(stack.users, stack.users_count) |
               (stack.ends_in_interpreter ? ENDS_IN_INTERPRETER : 0);
    remember_walk(digest, &stack, end);
    return end;
}

NOT_INLINED static Word continue_in_script(Word native_site)
{
    Word sites[1 + MAX_SCRIPT_FRAMES] = {native_site};
    size_t count = native_site != 0;
    count += python_sites(sites + count, MAX_SCRIPT_FRAMES);
    return record_stack_once(sites, count);
}

/* Each step through the memo waits for the one before. The steps of a walk that is kept do not. */
static bool is_same_walk(const Walk *walk, Caller caller)
{
    if (walk->caller.address != caller.address || walk->caller.stack != caller.stack)
        return false;
    for (size_t i = 0; i < walk->count; i++)
        if (*walk->steps[i].slot != walk->steps[i].address)
            return false;
    return true;
}

/* Keeps the walk in `walk`, if it is short and the memo knows all of it. */
NOT_INLINED static Word walk_memo(Walk *walk, Caller caller)
{
    Word first = memo_digest(MEMO_WALK, caller.address, caller.stack);
    Word next = 0;
    size_t count = 0;
    for (Word digest = first; (next = memo_get(digest)) && !(next & END_OF_WALK); count++) {
        const Word *slot = (const Word *)next;
        walk->steps[count % KEPT_STEPS] = (WalkStep){slot, *slot};
        digest = digest_word(digest, *slot);
    }
    walk->caller = next && count <= KEPT_STEPS ? caller : (Caller){0};
    walk->count = count;
    return walk->end = next ? next : unwind(caller, first);
}

Word site_of_call(Caller caller)
{
    Walk *walk = &walks[(caller.address ^ caller.address >> KEPT_WALK_BITS) % KEPT_WALKS];
    Word end = SELDOM(!is_same_walk(walk, caller)) ? walk_memo(walk, caller) : walk->end;
    Word site = end & ~(END_OF_WALK | ENDS_IN_INTERPRETER);
    return SELDOM(end & ENDS_IN_INTERPRETER) ? continue_in_script(site) : site;
}

void sites_forget(void)
{
    memset(walks, 0, sizeof walks);
}

Word site_of_signal(Word open_call_site, bool may_record)
{
    Stack stack = {0};
    _Unwind_Backtrace(add_frame, &stack);
    if (stack.users_count == 0)
        return open_call_site;
    return record_stack(stack.users, may_record ? stack.users_count : 1);
}
