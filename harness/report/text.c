#include "report/text.h"

#include <stdbool.h>

char *printable(const char *text)
{
    GString *out = g_string_new(NULL);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        bool is_fine = g_unichar_validate(character) && g_unichar_isprint(character);
        if (is_fine) {
            g_string_append_unichar(out, character);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*text++);
        }
    }
    return g_string_free(out, FALSE);
}

void append_printable(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = printable(raw);
    g_string_append(out, safe);
}
