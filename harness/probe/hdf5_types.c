/* Types nest, so these functions recurse, as deep as the program's own type does. */
/* NOLINTBEGIN(misc-no-recursion) */
#include "probe/hdf5_types.h"

#include <limits.h>
#include <string.h>

enum { NULL_TERMINATED = 0 }; /* H5T_str_t */

/* FNV-1a */
static uint32_t mix(uint32_t digest, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    return digest;
}

static uint32_t mix_number(uint32_t digest, Word number)
{
    return mix(digest, &number, sizeof number);
}

/* Closes `type`. */
static uint32_t mix_type(uint32_t digest, Hid type)
{
    digest = mix_number(digest, type_digest(type));
    h5.H5Tclose(type);
    return digest;
}

static uint32_t member_digest(Hid type, int class, unsigned member)
{
    char *name = h5.H5Tget_member_name(type, member);
    uint32_t digest = mix(1, name, name ? strlen(name) : 0);
    h5.H5free_memory(name);
    if (class == COMPOUND)
        return mix_type(mix_number(digest, h5.H5Tget_member_offset(type, member)),
                        h5.H5Tget_member_type(type, member));
    Word value = 0;
    if (h5.H5Tget_size(type) <= sizeof value)
        h5.H5Tget_member_value(type, member, &value);
    return mix_number(digest, value);
}

uint32_t type_digest(Hid type)
{
    int class = h5.H5Tget_class(type);
    uint32_t digest = mix_number(mix_number(1, (Word) class), h5.H5Tget_size(type));
    if (class == INTEGER)
        digest = mix_number(digest, (Word)h5.H5Tget_sign(type));
    if (class == INTEGER || class == FLOAT)
        digest = mix_number(digest, (Word)h5.H5Tget_order(type));
    if (class == ARRAY || class == SEQUENCE)
        digest = mix_type(digest, h5.H5Tget_super(type));
    int members = class == COMPOUND || class == ENUM ? h5.H5Tget_nmembers(type) : 0;
    for (int member = 0; member < members; member++)
        digest += member_digest(type, class, (unsigned)member);
    return digest;
}

static void blank(unsigned char *values, size_t count, size_t stride, size_t from, size_t to)
{
    for (size_t i = 0; from < to && i < count; i++)
        memset(values + i * stride + from, 0, to - from);
}

/* The first offset at or after `from` at which a member starts, or the type's size. */
static size_t next_member_offset(Hid type, size_t from)
{
    size_t next = h5.H5Tget_size(type);
    for (int member = h5.H5Tget_nmembers(type); member-- > 0;) {
        size_t offset = h5.H5Tget_member_offset(type, (unsigned)member);
        next = offset >= from && offset < next ? offset : next;
    }
    return next;
}

static bool blank_compound(Hid type, unsigned char *values, size_t count, size_t stride)
{
    bool is_plain = true;
    blank(values, count, stride, 0, next_member_offset(type, 0));
    for (int member = h5.H5Tget_nmembers(type); is_plain && member-- > 0;) {
        Hid member_type = h5.H5Tget_member_type(type, (unsigned)member);
        size_t offset = h5.H5Tget_member_offset(type, (unsigned)member);
        size_t end = offset + h5.H5Tget_size(member_type);
        is_plain = type_blank_padding(member_type, values + offset, count, stride);
        blank(values, count, stride, end, next_member_offset(type, end));
        h5.H5Tclose(member_type);
    }
    return is_plain;
}

static bool blank_array(Hid type, unsigned char *values, size_t count, size_t stride)
{
    Hid element = h5.H5Tget_super(type);
    size_t size = h5.H5Tget_size(element);
    bool is_plain = true;
    for (size_t offset = 0; is_plain && offset < h5.H5Tget_size(type); offset += size)
        is_plain = type_blank_padding(element, values + offset, count, stride);
    h5.H5Tclose(element);
    return is_plain;
}

static bool blank_string(Hid type, unsigned char *values, size_t count, size_t stride)
{
    if (h5.H5Tis_variable_str(type) > 0)
        return false;
    size_t size = h5.H5Tget_size(type);
    bool is_terminated = h5.H5Tget_strpad(type) == NULL_TERMINATED;
    for (unsigned char *text = values; is_terminated && text < values + count * stride;
         text += stride)
        blank(text, 1, 0, strnlen((char *)text, size), size);
    return true;
}

bool type_blank_padding(Hid type, unsigned char *values, size_t count, size_t stride)
{
    int class = h5.H5Tget_class(type);
    if (class == COMPOUND)
        return blank_compound(type, values, count, stride);
    if (class == ARRAY)
        return blank_array(type, values, count, stride);
    if (class == STRING)
        return blank_string(type, values, count, stride);
    if (class == FLOAT && h5.H5Tget_order(type) != BIG_ENDIAN_ORDER) /* x87's long double */
        blank(values, count, stride, (h5.H5Tget_precision(type) + CHAR_BIT - 1) / CHAR_BIT,
              h5.H5Tget_size(type));
    return class != SEQUENCE && class != REFERENCE;
}
/* NOLINTEND(misc-no-recursion) */
