/* Types nest, so these functions recurse, as deep as the program's own type does. */
/* NOLINTBEGIN(misc-no-recursion) */
#include "probe/hdf5_types.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "trace/digest.h"

enum { NULL_TERMINATED = 0 }; /* H5T_str_t */

uint32_t bytes_digest(const void *bytes, size_t count)
{
    return (uint32_t)digest_bytes(bytes, count);
}

static uint32_t mix_number(uint32_t digest, Word number)
{
    return (uint32_t)digest_word(digest_word(digest, UINT64_MAX), number);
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
    uint32_t digest = bytes_digest(name, name ? strlen(name) : 0);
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

/* Closes `type`. */
static bool part_is_variable(Hid type)
{
    bool is_variable = type_is_variable(type);
    h5.H5Tclose(type);
    return is_variable;
}

bool type_is_variable(Hid type)
{
    int class = h5.H5Tget_class(type);
    for (int member = class == COMPOUND ? h5.H5Tget_nmembers(type) : 0; member-- > 0;)
        if (part_is_variable(h5.H5Tget_member_type(type, (unsigned)member)))
            return true;
    return class == SEQUENCE || (class == STRING && h5.H5Tis_variable_str(type) > 0) ||
           (class == ARRAY && part_is_variable(h5.H5Tget_super(type)));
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

static void normalise_compound(Hid type, unsigned char *values, size_t count, size_t stride)
{
    blank(values, count, stride, 0, next_member_offset(type, 0));
    for (int member = h5.H5Tget_nmembers(type); member-- > 0;) {
        Hid member_type = h5.H5Tget_member_type(type, (unsigned)member);
        size_t offset = h5.H5Tget_member_offset(type, (unsigned)member);
        size_t end = offset + h5.H5Tget_size(member_type);
        type_normalise(member_type, values + offset, count, stride);
        blank(values, count, stride, end, next_member_offset(type, end));
        h5.H5Tclose(member_type);
    }
}

static void normalise_array(Hid type, unsigned char *values, size_t count, size_t stride)
{
    Hid element = h5.H5Tget_super(type);
    size_t size = h5.H5Tget_size(element);
    for (size_t offset = 0; offset < h5.H5Tget_size(type); offset += size)
        type_normalise(element, values + offset, count, stride);
    h5.H5Tclose(element);
}

/* A packed compound may leave a pointer unaligned. */
static void digest_variable_string(unsigned char *value)
{
    const char *text = NULL;
    memcpy(&text, value, sizeof text);
    memcpy(value, &(Word){bytes_digest(text, text ? strlen(text) : 0)}, sizeof text);
}

static void normalise_string(Hid type, unsigned char *values, size_t count, size_t stride)
{
    size_t size = h5.H5Tget_size(type);
    bool is_variable = h5.H5Tis_variable_str(type) > 0;
    bool is_terminated = h5.H5Tget_strpad(type) == NULL_TERMINATED;
    for (unsigned char *value = values; value < values + count * stride; value += stride) {
        if (is_variable)
            digest_variable_string(value);
        else if (is_terminated)
            blank(value, 1, 0, strnlen((char *)value, size), size);
    }
}

static void normalise_sequence(Hid type, unsigned char *values, size_t count, size_t stride)
{
    Hid element = h5.H5Tget_super(type);
    for (unsigned char *value = values; value < values + count * stride; value += stride) {
        Word sequence[2]; /* hvl_t: a length and a pointer */
        memcpy(sequence, value, sizeof sequence);
        sequence[1] = values_digest(element, (const void *)sequence[1], sequence[0]);
        memcpy(value, sequence, sizeof sequence);
    }
    h5.H5Tclose(element);
}

void type_normalise(Hid type, unsigned char *values, size_t count, size_t stride)
{
    int class = h5.H5Tget_class(type);
    if (class == COMPOUND)
        normalise_compound(type, values, count, stride);
    else if (class == ARRAY)
        normalise_array(type, values, count, stride);
    else if (class == STRING)
        normalise_string(type, values, count, stride);
    else if (class == SEQUENCE)
        normalise_sequence(type, values, count, stride);
    else if (class == REFERENCE && h5.H5Tget_size(type) > sizeof(Word)) /* more than an address */
        blank(values, count, stride, 0, h5.H5Tget_size(type));
    else if (class == FLOAT && h5.H5Tget_order(type) != BIG_ENDIAN_ORDER) /* x87's long double */
        blank(values, count, stride, (h5.H5Tget_precision(type) + CHAR_BIT - 1) / CHAR_BIT,
              h5.H5Tget_size(type));
}

uint32_t values_digest(Hid type, const void *values, size_t count)
{
    size_t size = h5.H5Tget_size(type);
    unsigned char *copy = values && count > 0 ? malloc(count * size) : NULL;
    if (!copy)
        return 0;
    type_normalise(type, memcpy(copy, values, count * size), count, size);
    uint32_t digest = bytes_digest(copy, count * size);
    free(copy);
    return digest;
}
/* NOLINTEND(misc-no-recursion) */
