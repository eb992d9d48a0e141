#include "model/key.h"

#include <string.h>

static unsigned hash_key(const void *pointer)
{
    const Key *key = pointer;
    Word hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(key->parts); i++)
        hash = (hash + key->parts[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return (unsigned)(hash >> 32);
}

static gboolean keys_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

GHashTable *key_table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(hash_key, keys_equal, g_free, free_value);
}

GPtrArray *key_table_bucket(GHashTable *table, Key key)
{
    GPtrArray *bucket = key_table_get(table, key);
    if (!bucket) {
        bucket = g_ptr_array_new();
        key_table_set(table, key, bucket);
    }
    return bucket;
}
