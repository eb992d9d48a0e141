/* Hash tables whose keys are a few words. */
#ifndef H5CLINIC_MODEL_KEY_H
#define H5CLINIC_MODEL_KEY_H

#include "trace/reader.h"

typedef struct {
    Word parts[4];
} Key;

GHashTable *key_table_new(GDestroyNotify free_value);

static inline void *key_table_get(GHashTable *table, Key key)
{
    return g_hash_table_lookup(table, &key);
}

static inline void key_table_set(GHashTable *table, Key key, void *value)
{
    g_hash_table_insert(table, g_memdup2(&key, sizeof key), value);
}

/* The array stored under `key`, made if need be. The table's values are GPtrArrays. */
GPtrArray *key_table_bucket(GHashTable *table, Key key);

#endif
