/* Changes the fields of each record, step by step.
 *
 *   {"type": "transform", "config": {"steps": [
 *     {"op": "set", "field": "total", "value": "price * quantity"},
 *     {"op": "remove", "fields": ["price", "quantity"]}]}}
 */
#include "engine/nodes/shape/transform/transform.h"

#include "engine/formats/tabular/cell-settings.h"
#include "engine/inspect/page.h"
#include "engine/nodes/common/item-list.h"

static char *describe_step (const PlaitConfig *step);

static const PlaitSetting settings[] = {
  {
      .name = "steps",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_IN_TURN,
      .label = N_ ("Steps"),
      .help = N_ ("They are applied to each record in this order."),
      .items = plait_transform_step_settings,
      .describe_item = describe_step,
  },
  { .name = NULL },
};

/* These give NULL for a step that is not filled in yet. */

static char *
summarise_each (const PlaitConfig *step, const char *fields)
{
  if (!plait_config_is_set (step, "value"))
    return NULL;

  /* Translators: %s lists fields. */
  return fields != NULL ? g_strdup_printf (_ ("Change %s"), fields)
                        : g_strdup (_ ("Change every field"));
}

static char *
summarise_change (const PlaitConfig *step, int op, const char *fields)
{
  int kind = plait_config_get_choice (step, "kind");

  switch (op)
    {
    case PLAIT_TRANSFORM_KEEP:
      return g_strdup_printf (_ ("Keep %s"), fields);
    case PLAIT_TRANSFORM_MOVE:
      return g_strdup_printf (_ ("Move %s"), fields);
    case PLAIT_TRANSFORM_TRIM:
      return g_strdup_printf (_ ("Trim %s"), fields);
    case PLAIT_TRANSFORM_CHANGE_CASE:
      return g_strdup_printf (_ ("Change the case of %s"), fields);
    case PLAIT_TRANSFORM_REPLACE:
      return g_strdup_printf (_ ("Replace in %s"), fields);
    case PLAIT_TRANSFORM_CHANGE_KIND:
      if (kind < 0)
        return NULL;
      /* Translators: some fields and the kind that they are given, as in "amount as Number". */
      return g_strdup_printf (_ ("%s as %s"), fields, _ (plait_column_kinds[kind].label));
    default:
      return g_strdup_printf (_ ("Remove %s"), fields);
    }
}

static char *
summarise_step (const PlaitConfig *step)
{
  g_autofree char *field = plait_config_dup_text (step, "field");
  g_autofree char *name = plait_config_dup_text (step, "name");
  g_autofree char *fields = plait_config_join_texts (step, "fields");
  g_autofree char *names = plait_config_join_texts (step, "names");
  int op = plait_config_get_choice (step, "op");

  if (op == PLAIT_TRANSFORM_EACH)
    return summarise_each (step, fields);
  if (fields != NULL)
    return summarise_change (step, op, fields);
  if (field == NULL)
    return NULL;
  if (op == PLAIT_TRANSFORM_SPLIT_TEXT)
    return names != NULL ? g_strdup_printf (_ ("Split %s into %s"), field, names) : NULL;
  if (op == PLAIT_TRANSFORM_RENAME)
    return name != NULL ? g_strdup_printf (_ ("Rename %s to %s"), field, name) : NULL;
  return g_strdup_printf (op == PLAIT_TRANSFORM_SET ? _ ("Set %s") : _ ("Flatten %s"), field);
}

/* A dialog has room for more than a card does. It lists the values of the other steps. */
static char *
describe_step (const PlaitConfig *step)
{
  g_autofree char *field = plait_config_dup_text (step, "field");
  g_autofree char *fields = plait_config_join_texts (step, "fields");
  g_autofree char *value = plait_config_dup_text (step, "value");
  g_autofree char *names = plait_config_join_texts (step, "names");
  g_autofree char *separator = plait_cell_spell (plait_config_get (step, "separator"));
  g_autofree char *old = plait_cell_spell (plait_config_get (step, "old"));
  g_autofree char *new = plait_cell_spell (plait_config_get (step, "new"));
  int op = plait_config_get_choice (step, "op");

  if (op == PLAIT_TRANSFORM_REPLACE && fields != NULL)
    /* Translators: two texts, and one or more fields. */
    return g_strdup_printf (_ ("Replace “%s” with “%s” in %s"), old, new, fields);
  if (op == PLAIT_TRANSFORM_MOVE || op == PLAIT_TRANSFORM_CHANGE_CASE)
    return NULL;
  if (value != NULL && (field != NULL || op == PLAIT_TRANSFORM_EACH))
    /* Translators: one or more fields, and an expression. */
    return g_strdup_printf (_ ("Set %s to %s"),
                            field != NULL    ? field
                            : fields != NULL ? fields
                                             : _ ("every field"),
                            value);
  if (field != NULL && names != NULL)
    /* Translators: a field, a separator and a list of new fields. */
    return g_strdup_printf (_ ("Split %s at “%s” into %s"), field, separator, names);
  return summarise_step (step);
}

/* The fields that @steps work on, each once. */
static char *
list_fields (const GArray *steps)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < steps->len; i++)
    {
      const PlaitConfig *step = &g_array_index (steps, PlaitConfig, i);
      g_autofree char *field = plait_config_dup_text (step, "field");
      g_auto (GStrv) several = plait_config_dup_texts (step, "fields");
      char *one[] = { field, NULL };

      for (char **name = field != NULL ? one : several; *name != NULL; name++)
        if (g_hash_table_add (seen, g_strdup (*name)))
          g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", *name);
    }

  return g_string_free (list, FALSE);
}

static char *
summarise (const PlaitConfig *config)
{
  g_autoptr (GArray) steps = plait_config_dup_items (config, "steps");

  if (steps->len == 0)
    return g_strdup (_ ("No steps yet"));

  char *summary = steps->len == 1 ? summarise_step (&g_array_index (steps, PlaitConfig, 0)) : NULL;

  if (summary != NULL)
    return summary;

  g_autofree char *fields = list_fields (steps);

  if (*fields != '\0')
    /* Translators: %s lists the fields that the steps work on. */
    return g_strdup_printf (ngettext ("%u step: %s", "%u steps: %s", steps->len), steps->len,
                            fields);
  return g_strdup_printf (ngettext ("%u step", "%u steps", steps->len), steps->len);
}

static const PlaitNodeUse uses[] = {
  {
      .label = N_ ("Rename a Field"),
      .help = N_ ("give a column another name"),
      .keywords = N_ ("rename column, header"),
      .settings = "{\"steps\":[{\"op\":\"rename\"}]}",
  },
  {
      .label = N_ ("Remove Fields"),
      .help = N_ ("take columns away"),
      .keywords = N_ ("remove columns, delete columns, drop"),
      .settings = "{\"steps\":[{\"op\":\"remove\"}]}",
  },
  {
      .label = N_ ("Keep Only Some Fields"),
      .help = N_ ("choose columns and their order"),
      .keywords = N_ ("choose columns, select columns, reorder columns"),
      .settings = "{\"steps\":[{\"op\":\"keep\"}]}",
  },
  {
      .label = N_ ("Split Text into Fields"),
      .help = N_ ("cut a column at a separator"),
      .keywords = N_ ("split column by delimiter, text to columns"),
      .settings = "{\"steps\":[{\"op\":\"split_text\"}]}",
  },
  {
      .label = N_ ("Trim Spaces"),
      .help = N_ ("tidy the ends of texts"),
      .keywords = N_ ("trim, clean, strip, whitespace"),
      .settings = "{\"steps\":[{\"op\":\"trim\"}]}",
  },
  {
      .label = N_ ("Read Text as Dates"),
      .help = N_ ("change the kind of a column"),
      .keywords = N_ ("date, date format, parse date, datevalue"),
      .settings = "{\"steps\":[{\"op\":\"change_kind\",\"kind\":\"date\"}]}",
  },
  {
      .label = N_ ("Find and Replace"),
      .help = N_ ("put one text in place of another"),
      .keywords = N_ ("replace values, substitute"),
      .settings = "{\"steps\":[{\"op\":\"replace\"}]}",
  },
  { .label = NULL },
};

const PlaitNodeType plait_transform_type = {
  .name = "transform",
  .label = N_ ("Transform"),
  .help = N_ ("Compute and rename fields"),
  .description = N_ (
      "Changes each record by a list of steps, in order. A step on a field that a record lacks "
      "does nothing, except that “Set a field” adds the field. Where a new name is in use "
      "already, the newcomer gets a number, as in name_2, with a warning. In a table that holds "
      "for the whole column; in JSON, for each record that has both."),
  .keywords = N_ (
      "custom column, add column, formula, calculate, if, year, month, reorder columns, change case, upper case, change type"),
  .icon = "plait-transform-symbolic",
  .uses = uses,
  .category = PLAIT_CATEGORY_CLEAN,
  .settings = settings,
  .summarise = summarise,
  .behaviour = &plait_transform_behaviour,
};
