#include "probe/hdf5_describe.h"

#include <inttypes.h>

#include "probe/hdf5_types.h"
#include "probe/text.h"

enum { TYPE_TEXT_BYTES = 80 };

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
    add_text(&text, "%zu-byte %s%s%s", h5.H5Tget_size(type),
             is_number && h5.H5Tget_order(type) == BIG_ENDIAN_ORDER ? "big-endian " : "",
             class == INTEGER && h5.H5Tget_sign(type) == 0 ? "unsigned " : "",
             NAME_IN(classes, class));
    if (!is_number && class != STRING)
        add_text(&text, " (digest %08" PRIx32 ")", type_digest(type));
    return finish_text(&text);
}
