#include "catalogue/catalogue.h"

#include <string.h>

#include "launch/layout.h"

Catalogue *catalogue_open(const char *folder, GError **error)
{
    Catalogue *catalogue = g_new0(Catalogue, 1);
    catalogue->folder = folder ? g_canonicalize_filename(folder, NULL) : layout_catalogue();
    g_autofree char *path = g_build_filename(catalogue->folder, "stack.ini", NULL);
    g_autoptr(GKeyFile) ini = g_key_file_new();
    g_key_file_load_from_file(ini, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *sources = g_key_file_get_value(ini, "stack", "cases", NULL);
    catalogue->launcher = g_key_file_get_value(ini, "stack", "launcher", NULL);
    catalogue->is_parallel = g_key_file_get_boolean(ini, "stack", "parallel", NULL);
    if (!sources || !catalogue->launcher) {
        g_set_error(error, CASE_ERROR, 0, "%s is missing or damaged; build the catalogue with make",
                    path);
        catalogue_free(catalogue);
        return NULL;
    }
    catalogue->sources = g_canonicalize_filename(sources, catalogue->folder);
    return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
    g_free(catalogue->folder);
    g_free(catalogue->sources);
    g_free(catalogue->launcher);
    g_free(catalogue);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static GList *list_names(const Catalogue *catalogue)
{
    GList *names = NULL;
    g_autoptr(GDir) entries = g_dir_open(catalogue->sources, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *ini = g_build_filename(catalogue->sources, name, "case.ini", NULL);
        if (g_file_test(ini, G_FILE_TEST_EXISTS))
            names = g_list_prepend(names, (void *)g_intern_string(name));
    }
    return g_list_sort(names, compare_names);
}

GPtrArray *catalogue_load(const Catalogue *catalogue, char **names, GError **error)
{
    g_autoptr(GList) all = list_names(catalogue);
    for (char **name = names; name && *name; name++) {
        if (!g_list_find_custom(all, *name, compare_names)) {
            g_set_error(error, CASE_ERROR, 0,
                        "there is no case named '%s'; h5clinic list shows them all", *name);
            return NULL;
        }
    }
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    for (const GList *name = all; name; name = name->next) {
        if (names && names[0] && !g_strv_contains((const char *const *)names, name->data))
            continue;
        g_autofree char *folder = g_build_filename(catalogue->sources, name->data, NULL);
        Case *c = case_load(folder, error);
        if (!c)
            return NULL;
        g_ptr_array_add(cases, c);
    }
    return g_steal_pointer(&cases);
}

bool cases_set_parameter(const GPtrArray *cases, const char *setting, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    bool is_used = false;
    for (unsigned i = 0; g_strv_length(parts) == 2 && i < cases->len; i++) {
        Parameter *parameter = case_parameter(cases->pdata[i], g_strstrip(parts[0]));
        if (parameter && !parameter_set(parameter, g_strstrip(parts[1]), error))
            return false;
        is_used |= parameter != NULL;
    }
    if (!is_used)
        g_set_error(error, CASE_ERROR, 0,
                    "'%s' sets no parameter of the chosen cases; write NAME=NUMBER, with a name "
                    "from h5clinic explain CASE",
                    setting);
    return is_used;
}
