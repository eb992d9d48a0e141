/* Text that is put together in a call's own memory. What does not fit is left out. */
#ifndef H5CLINIC_PROBE_TEXT_H
#define H5CLINIC_PROBE_TEXT_H

#include <stdarg.h>
#include <stdio.h>

#include "probe/call.h"

typedef struct {
    char *start;
    size_t length, size;
} Text;

__attribute__((format(printf, 2, 3))) static inline void add_text(Text *text, const char *format,
                                                                  ...)
{
    if (!text->start || text->length >= text->size)
        return;
    va_list arguments;
    va_start(arguments, format);
    text->length +=
        (size_t)vsnprintf(text->start + text->length, text->size - text->length, format, arguments);
    va_end(arguments);
}

static inline Value finish_text(const Text *text)
{
    return text_value(text->length ? text->start : NULL);
}

#endif
