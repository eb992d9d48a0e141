#include "probe/hdf5_describe.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "probe/hdf5_types.h"

enum { CHUNKED = 2, USER_FILL_VALUE = 2 };
enum { TYPE_TEXT_BYTES = 80, CREATION_TEXT_BYTES = 640 };

typedef struct {
    char *start;
    size_t length, size;
} Text;

__attribute__((format(printf, 2, 3))) static void append(Text *text, const char *format, ...)
{
    if (!text->start || text->length >= text->size)
        return;
    va_list arguments;
    va_start(arguments, format);
    text->length +=
        (size_t)vsnprintf(text->start + text->length, text->size - text->length, format, arguments);
    va_end(arguments);
}

static Value finish(const Text *text)
{
    return text_value(text->length ? text->start : NULL);
}

#define NAME_IN(names, index)                                                                      \
    ((size_t)(index) < sizeof(names) / sizeof *(names) ? (names)[index] : "other")

Value describe_type(Call *call, Hid type)
{
    static const char *const classes[] = {
        "integer",     "float",    "time",      "string", "bit field",
        "opaque type", "compound", "reference", "enum",   "variable-length sequence",
        "array"};
    if (h5.H5Iget_type(type) != H5_ID_DATATYPE)
        return text_value(NULL);
    int class = h5.H5Tget_class(type);
    if (class == STRING && h5.H5Tis_variable_str(type) > 0)
        return text_value("variable-length string");

    Text text = {.start = call_borrow(call, TYPE_TEXT_BYTES), .size = TYPE_TEXT_BYTES};
    bool is_number = class == INTEGER || class == FLOAT;
    append(&text, "%zu-byte %s%s%s", h5.H5Tget_size(type),
           is_number && h5.H5Tget_order(type) == BIG_ENDIAN_ORDER ? "big-endian " : "",
           class == INTEGER && h5.H5Tget_sign(type) == 0 ? "unsigned " : "",
           NAME_IN(classes, class));
    if (!is_number && class != STRING)
        append(&text, " (digest %08" PRIx32 ")", type_digest(type));
    return finish(&text);
}

static void append_chunks(Text *text, Hid dcpl)
{
    Word chunk[TRACE_MAX_DIMS];
    int dims = h5.H5Pget_chunk(dcpl, TRACE_MAX_DIMS, chunk);
    append(text, "chunk shape=");
    for (int i = 0; i < dims; i++)
        append(text, "%s%" PRIu64, i ? " x " : "", chunk[i]);
    append(text, "\n");
}

static void append_filters(Text *text, Hid dcpl)
{
    static const char *const names[] = {"none", "deflate", "shuffle",    "fletcher32",
                                        "szip", "nbit",    "scaleoffset"};
    int count = h5.H5Pget_nfilters(dcpl);
    append(text, "filter list=%s", count > 0 ? "" : "none");
    for (int i = 0; i < count; i++) {
        unsigned parameter = 0;
        size_t parameters = 1;
        int id = h5.H5Pget_filter2(dcpl, (unsigned)i, NULL, &parameters, &parameter, 0, NULL, NULL);
        append(text, "%s%s", i ? ", " : "", NAME_IN(names, id));
        if ((size_t)id >= sizeof names / sizeof *names)
            append(text, " filter %d", id);
        if (parameters > 0)
            append(text, " (%u)", parameter);
    }
    append(text, "\n");
}

static void append_fill_value(Text *text, Hid dcpl)
{
    int defined = 0;
    double value = 0;
    h5.H5Pfill_value_defined(dcpl, &defined);
    if (defined == USER_FILL_VALUE && h5.H5Pget_fill_value(dcpl, *h5.native_double, &value) >= 0)
        append(text, "fill value=%.17g\n", value);
    else
        append(text, "fill value=%s\n", defined == USER_FILL_VALUE ? "set" : "not set");
}

static void append_creation(Text *text, Hid dcpl)
{
    static const char *const layouts[] = {"compact", "contiguous", "chunked", "virtual"};
    int layout = h5.H5Pget_layout(dcpl);
    if (layout < 0)
        return;
    append(text, "layout=%s\n", NAME_IN(layouts, layout));
    if (layout == CHUNKED)
        append_chunks(text, dcpl);
    append_filters(text, dcpl);
    append_fill_value(text, dcpl);
}

Value describe_creation(Call *call, Hid dcpl)
{
    Text text = {.start = call_borrow(call, CREATION_TEXT_BYTES), .size = CREATION_TEXT_BYTES};
    Hush hush = hdf5_hush();
    append_creation(&text, dcpl == H5_DEFAULT ? *h5.default_dcpl : dcpl);
    hdf5_unhush(&hush);
    return finish(&text);
}
