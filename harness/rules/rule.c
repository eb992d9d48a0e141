#include "rules/rule.h"

const Location *locate(Diagnosis *diagnosis, const Call *call)
{
    return sources_locate(diagnosis->sources, &diagnosis->model->ranks[call->rank],
                          call_site(call));
}

const Location *locate_selection(Diagnosis *diagnosis, const Transfer *transfer,
                                 const Selection *link)
{
    Call call = selecting_call(transfer, link);
    return locate(diagnosis, &call);
}

Raised *raise_new(Diagnosis *diagnosis, Severity severity, const Location *location)
{
    Model *model = diagnosis->model;
    Raised *raised = MODEL_NEW(model, Raised);
    raised->finding = finding_new(diagnosis->rule->name, severity, *location);
    raised->rule = diagnosis->rule;
    raised->spans = model_allocate(model, (size_t)model->size * sizeof(Span));
    g_ptr_array_add(diagnosis->raised, raised);
    return raised;
}

/* A compiler may copy one call to several addresses, so with -g the line is the place. */
Key line_key(Diagnosis *diagnosis, const Call *call)
{
    const Location *location = locate(diagnosis, call);
    return (Key){{location->file ? (Word)location->file : (Word)location,
                  (Word)location->line << 16 | call->id}};
}

Raised *raise_at(Diagnosis *diagnosis, Severity severity, const Call *call)
{
    Key key = line_key(diagnosis, call);
    Word apart = (Word)g_hash_table_lookup(diagnosis->model->kept_apart, call->record);
    key.parts[2] = (Word)diagnosis->rule;
    key.parts[3] = severity | apart << 8;
    Raised *raised = key_table_get(diagnosis->by_place, key);
    if (!raised) {
        raised = raise_new(diagnosis, severity, locate(diagnosis, call));
        raised->effect = call_effect(call);
        key_table_set(diagnosis->by_place, key, raised);
    }
    raised->calls++;
    involve(raised, call->rank, span_at(diagnosis, call));
    return raised;
}

Finding *raise_at_transfer(Diagnosis *diagnosis, Severity severity, const Transfer *transfer)
{
    Raised *raised = raise_at(diagnosis, severity, transfer->call);
    if (raised->transfer)
        return NULL;
    raised->transfer = transfer;
    raised->file = transfer->dataset->file;
    finding_about(raised->finding, transfer->dataset->file, transfer->dataset->path);
    return raised->finding;
}

void involve(Raised *raised, int rank, Span span)
{
    Span *known = &raised->spans[rank];
    if (known->to == 0)
        ranks_add(raised->finding->ranks, rank);
    if (known->to == 0 || span.to < known->to)
        *known = span;
}

Span span_at(const Diagnosis *diagnosis, const Call *call)
{
    size_t offset = trace_offset(diagnosis->model->ranks[call->rank].trace, call->record);
    return (Span){offset, offset};
}

Span span_at_end(void)
{
    return (Span){SIZE_MAX, SIZE_MAX};
}

bool has_found_error(const Diagnosis *diagnosis)
{
    for (unsigned i = 0; i < diagnosis->raised->len; i++)
        if (((const Raised *)diagnosis->raised->pdata[i])->finding->severity == SEVERITY_ERROR)
            return true;
    return false;
}

void not_checked(Diagnosis *diagnosis, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_ptr_array_find_with_equal_func(diagnosis->not_checked, sentence, g_str_equal, NULL))
        g_free(sentence);
    else
        g_ptr_array_add(diagnosis->not_checked, sentence);
}
