#include "engine/formats/tabular/cell-settings.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/record/build.h"

const PlaitChoice plait_decimal_marks[] = {
  { ".", N_ ("Point (1,234.50)"), NULL, NULL },
  { ",", N_ ("Comma (1.234,50)"), NULL, NULL },
  { .name = NULL },
};

const PlaitChoice plait_column_kinds[] = {
  { "text", N_ ("Text"), N_ ("Stays as it is, and never counts as a number or a date."), NULL },
  { "number", N_ ("Number"), N_ ("Keeps its digits. It may have a currency sign."), NULL },
  { "date", N_ ("Date"), N_ ("Takes the ISO 8601 form, such as 2026-04-03."), NULL },
  { "boolean", N_ ("True or false"), N_ ("From true or false, yes or no, 1 or 0."), NULL },
  { .name = NULL },
};

static const PlaitSetting column_settings[] = {
  {
      .name = "name",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Column"),
      .help = N_ ("The column’s name, or without names its position from 0."),
  },
  {
      .name = "kind",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Kind"),
      .help = N_ ("What its cells become."),
      .choices = plait_column_kinds,
  },
  {
      .name = "format",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Date format"),
      /* xgettext:no-c-format */
      .help = N_ ("How the dates are written, such as %d/%m/%Y."),
      .when = PLAIT_WHEN ("kind", "date"),
      .default_help = N_ ("Any that has one reading"),
  },
  { .name = NULL },
};

const PlaitSetting plait_cell_settings[] = {
  {
      .name = "columns",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_PER_FIELD,
      .label = N_ ("Column kinds"),
      .group = N_ ("Table"),
      .help = N_ ("Each says what a column holds. A record with something else there fails."),
      .items = column_settings,
  },
  {
      .name = "numbers",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Number columns"),
      .group = N_ ("Cells"),
      .help = N_ ("A short way to give columns the kind of number."),
  },
  {
      .name = "decimal_mark",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Decimal mark"),
      .group = N_ ("Table"),
      .help = N_ ("What stands before the decimals, wherever this table’s text is used as a "
                  "number."),
      .choices = plait_decimal_marks,
      .default_help = N_ ("Either, if there is no doubt"),
  },
  {
      .name = "null_values",
      .kind = PLAIT_SETTING_TEXTS,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Null values"),
      .group = N_ ("Cells"),
      .help = N_ ("Cell texts to read as null, such as NA."),
  },
  { .name = NULL },
};

static void
clear_rule (gpointer data)
{
  PlaitColumnRule *rule = data;

  g_free (rule->name);
  g_free (rule->date_format);
  g_free (rule->examples[0]);
  g_free (rule->examples[1]);
}

void
plait_cell_settings_init (PlaitCellSettings *settings, const PlaitConfig *config)
{
  g_autoptr (GPtrArray) numbers = plait_config_dup_paths (config, "numbers");
  g_autoptr (GArray) items = plait_config_dup_items (config, "columns");
  int decimal_mark = plait_config_get_choice (config, "decimal_mark");

  settings->decimal_mark = decimal_mark >= 0 ? plait_decimal_marks[decimal_mark].name[0] : '\0';
  settings->null_values = plait_config_dup_texts (config, "null_values");
  settings->rules = g_array_new (FALSE, FALSE, sizeof (PlaitColumnRule));
  g_array_set_clear_func (settings->rules, clear_rule);

  for (guint i = 0; i < numbers->len; i++)
    {
      const PlaitPath *path = numbers->pdata[i];
      PlaitColumnRule rule = { g_strdup (path->whole_name), PLAIT_COLUMN_NUMBER,
                               .setting = "numbers" };

      g_array_append_val (settings->rules, rule);
    }

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      int kind = plait_config_get_choice (item, "kind");

      if (kind < 0 || !plait_config_is_set (item, "name"))
        continue;

      PlaitColumnRule rule = { plait_config_dup_text (item, "name"),
                               (PlaitColumnKind) (PLAIT_COLUMN_TEXT + kind),
                               plait_config_dup_text (item, "format"), .setting = "columns" };

      g_array_append_val (settings->rules, rule);
    }
}

void
plait_cell_settings_clear (PlaitCellSettings *settings)
{
  g_array_unref (settings->rules);
  g_strfreev (settings->null_values);
}

void
plait_column_rule_append (const char *name,
                          PlaitColumnKind kind,
                          const char *date_format,
                          GString *list)
{
  plait_build_element (list, PLAIT_SPAN ("{"));
  plait_build_text_member (list, "name", name);
  plait_build_text_member (list, "kind", plait_column_kinds[kind - PLAIT_COLUMN_TEXT].name);
  plait_build_text_member (list, "format", date_format);
  g_string_append_c (list, '}');
}

gboolean
plait_column_rules_agree (const PlaitColumnRule *a, const PlaitColumnRule *b)
{
  return a->kind == b->kind && g_strcmp0 (a->date_format, b->date_format) == 0;
}

char *
plait_column_rule_describe_clash (const PlaitColumnRule *rule)
{
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (rule->name));

  return g_strdup_printf (_ ("The column “%s” is given two different kinds or formats. Name it "
                             "only once in ‘columns’ and ‘numbers’."),
                          name);
}

static void
check_date_format (const PlaitColumnRule *rule, PlaitNodeCheck *check)
{
  if (rule->date_format == NULL || strchr (rule->date_format, '%') != NULL)
    return;

  g_autofree char *format = plait_message_excerpt (plait_span_of_text (rule->date_format));

  plait_node_check_add (
      check, "columns",
      _ ("The date format “%s” in ‘columns’ has no codes, so no date fits it. Write it as in %s."),
      format, "%d/%m/%Y");
}

void
plait_cell_settings_check (const PlaitConfig *config, PlaitNodeCheck *check)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  PlaitCellSettings settings;

  if (plait_config_find (config, "null_values") == NULL)
    return;

  plait_cell_settings_init (&settings, config);
  for (guint i = 0; i < settings.rules->len; i++)
    {
      PlaitColumnRule *rule = &g_array_index (settings.rules, PlaitColumnRule, i);
      const PlaitColumnRule *earlier = g_hash_table_lookup (by_name, rule->name);

      if (earlier != NULL && !plait_column_rules_agree (earlier, rule))
        {
          g_autofree char *message = plait_column_rule_describe_clash (rule);

          plait_node_check_add (check, "columns", "%s", message);
        }
      check_date_format (rule, check);
      g_hash_table_insert (by_name, rule->name, rule);
    }
  plait_cell_settings_clear (&settings);
}
