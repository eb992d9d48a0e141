/* h5clinic explain: a rule's explanation, a case's README, or both if they share the name. */
#include <string.h>

#include "catalogue/catalogue.h"
#include "cli/cli.h"
#include "rules/rules.h"

enum { LINE_WIDTH = 78 };

static void print_paragraph(const char *heading, const char *text)
{
    printf("\n%s\n ", heading);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t column = 1;
    for (char **word = words; *word; word++) {
        if (column + 1 + strlen(*word) > LINE_WIDTH) {
            fputs("\n ", stdout);
            column = 1;
        }
        column += (size_t)printf(" %s", *word);
    }
    putchar('\n');
}

static void explain_rule(const Rule *rule)
{
    printf("%s: %s\n", rule->name, rule->summary);
    print_paragraph("Problem", rule->problem);
    print_paragraph("Fix", rule->fix);
    print_paragraph("Exceptions", rule->exceptions);
}

static char *read_readme(const char *name)
{
    g_autoptr(Catalogue) catalogue = catalogue_open(NULL, NULL);
    g_autofree char *path =
        catalogue ? g_build_filename(catalogue->sources, name, "README.md", NULL) : NULL;
    char *text = NULL;
    if (path && !strpbrk(name, "/."))
        g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

Status command_explain(char ***arguments, GError **error)
{
    Usage usage = {"RULE_OR_CASE", "Explain a rule or a case.", false,
                   (GOptionEntry[]){G_OPTION_ENTRY_NULL}, NULL};
    if (!parse_options(&usage, arguments, error))
        return STATUS_USAGE;
    if (g_strv_length(*arguments) != 1)
        return USAGE_ERROR(error, "one name is needed; h5clinic list shows them all");
    const Rule *rule = rule_named((*arguments)[0]);
    g_autofree char *readme = read_readme((*arguments)[0]);
    if (!rule && !readme)
        return USAGE_ERROR(error,
                           "there is no rule or case named '%s'; h5clinic list shows them all",
                           (*arguments)[0]);
    if (rule)
        explain_rule(rule);
    if (readme)
        printf("%s%s", rule ? "\nThe case of the same name:\n\n" : "", readme);
    return STATUS_OK;
}
