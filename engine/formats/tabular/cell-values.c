#include "engine/formats/tabular/cell-values.h"

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/record/clue.h"
#include "engine/record/date.h"
#include "engine/record/key-rules.h"
#include "engine/record/kind-change.h"
#include "engine/record/spelled-number.h"
#include "engine/record/tree.h"

#define NEAREST_NAMES 5

/* A record of column numbers, in which a path finds its column as it would find a value. */
static char *
make_index (const PlaitHeader *header)
{
  GString *index = g_string_new ("{");

  for (guint i = 0; i < header->n_columns; i++)
    {
      plait_build_comma (index);
      plait_build_text (index, plait_names_get (header->names, header->columns[i].name));
      g_string_append_printf (index, ":%u", i);
    }

  return g_string_free (g_string_append_c (index, '}'), FALSE);
}

/* Without names, a column is called by its number. */
static gboolean
has_names (const PlaitHeader *header)
{
  return plait_table_settings_have_names (header->settings);
}

static PlaitHeaderColumn *
find_column (PlaitHeader *header, PlaitTree *index, const char *name)
{
  g_autofree char *quoted = plait_path_quote_name (name);
  g_autoptr (PlaitPath) as_it_stands = plait_path_parse (quoted, NULL);
  g_autoptr (PlaitPath) as_a_path = plait_path_parse (name, NULL);
  PlaitSpan found = as_it_stands != NULL ? plait_tree_read (index, as_it_stands) : PLAIT_ABSENT;

  if (plait_span_is_absent (found) && as_a_path != NULL)
    found = plait_tree_read (index, as_a_path);
  return !plait_span_is_absent (found) ? &header->columns[g_ascii_strtoull (found.data, NULL, 10)]
                                       : NULL;
}

static char *
describe_missing_column (const PlaitHeader *header, const PlaitColumnRule *rule)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (rule->name));
  g_auto (GStrv) names = plait_names_dup_list (header->names);

  if (!has_names (header))
    return g_strdup_printf (
        _ ("Without a header there is no column “%s”. List ‘%s’ by position, from 0."), shown,
        rule->setting);

  g_auto (GStrv) nearest = plait_suggest_nearest (rule->name, (const char *const *) names,
                                                  NEAREST_NAMES);
  g_autofree char *list = plait_message_list ((const char *const *) nearest);
  return g_strdup_printf (_ ("There is no column “%s”. Correct ‘%s’; the nearest are %s."), shown,
                          rule->setting, list);
}

static void
widen_to_rules (PlaitHeader *header, const GArray *rules)
{
  guint64 position;

  for (guint i = 0; i < rules->len; i++)
    if (g_ascii_string_to_unsigned (g_array_index (rules, PlaitColumnRule, i).name, 10, 0,
                                    PLAIT_MAX_COLUMNS - 1, &position, NULL))
      plait_header_widen (header, (guint) position + 1);
}

gboolean
plait_header_apply_rules (PlaitHeader *header, PlaitReader *reader, guint64 line, GError **error)
{
  const GArray *rules = header->settings->cells.rules;
  g_autoptr (PlaitTree) tree = plait_tree_new ();

  if (!has_names (header))
    widen_to_rules (header, rules);

  g_autofree char *index = make_index (header);
  plait_tree_set_record (tree, plait_span_of_text (index));
  for (guint i = 0; i < rules->len; i++)
    {
      const PlaitColumnRule *rule = &g_array_index (rules, PlaitColumnRule, i);
      PlaitHeaderColumn *column = find_column (header, tree, rule->name);

      if (column != NULL && (column->rule == NULL || plait_column_rules_agree (column->rule, rule)))
        {
          column->rule = rule;
          continue;
        }

      g_autofree char *cause = column != NULL ? plait_column_rule_describe_clash (rule)
                                              : describe_missing_column (header, rule);
      if (column != NULL || !reader->request.is_one_of_many)
        {
          plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, line, "%s", cause);
          return FALSE;
        }
      plait_reader_warn (reader, line, "%s", cause);
    }

  return TRUE;
}

PlaitColumnType
plait_header_get_type (const PlaitHeader *header, guint column)
{
  const PlaitHeaderColumn *known = column < header->n_columns ? &header->columns[column] : NULL;
  PlaitColumnType type = header->found;

  type.decimal_mark = header->settings->cells.decimal_mark;
  if (known != NULL && (known->found_kind != PLAIT_COLUMN_UNKNOWN || known->found_text))
    {
      type.kind = known->found_kind;
      type.format = known->found_format;
      type.has_stray_text = known->found_text;
    }

  if (known != NULL && known->rule != NULL)
    {
      type.format = known->rule->kind == type.kind ? type.format : NULL;
      type.kind = known->rule->kind;
      type.has_stray_text = FALSE;
    }
  return type;
}

gboolean
plait_header_is_null (const PlaitHeader *header, PlaitSpan text)
{
  for (char **value = header->settings->cells.null_values; *value != NULL; value++)
    if (plait_span_equal (text, plait_span_of_text (*value)))
      return TRUE;

  return FALSE;
}

static PlaitNumberSpelling
append_number (const PlaitHeader *header, guint column, PlaitSpan text, GString *out)
{
  PlaitColumnType type = plait_header_get_type (header, column);

  return plait_spelled_amount_read (text, &type, out);
}

static void
note_date_order (const PlaitColumnRule *rule, const PlaitDate *date, PlaitSpan text)
{
  char **example = (char **) &rule->examples[date->order == PLAIT_DATE_MONTH_FIRST];

  if (date->order == PLAIT_DATE_ANY_ORDER || date->is_dotted ||
      g_atomic_pointer_get (example) != NULL)
    return;

  char *shown = plait_message_excerpt (text);

  if (!g_atomic_pointer_compare_and_exchange (example, NULL, shown))
    g_free (shown);
}

gboolean
plait_cell_settings_check_dates (const PlaitCellSettings *settings,
                                 const PlaitReader *reader,
                                 GError **error)
{
  for (guint i = 0; i < settings->rules->len; i++)
    {
      PlaitColumnRule *rule = &g_array_index (settings->rules, PlaitColumnRule, i);
      const char *day_first = g_atomic_pointer_get (&rule->examples[0]);
      const char *month_first = g_atomic_pointer_get (&rule->examples[1]);

      if (day_first == NULL || month_first == NULL)
        continue;

      g_autofree char *name = plait_message_excerpt (plait_span_of_text (rule->name));

      plait_reader_set_error (
          reader, error, PLAIT_ERROR_DATA, 0,
          _ ("In column “%s”, “%s” has the day first, but “%s” has the month first. Give the column "
             "a ‘format’ in ‘columns’, such as %s, and the dates that go against it fail."),
          name, day_first, month_first, "%d/%m/%Y");
      plait_error_take_clue (error,
                             plait_clue_new (PLAIT_CLUE_DATE, NULL, rule->name,
                                             (const char *[]){ day_first, month_first, NULL }));
      return FALSE;
    }

  return TRUE;
}

static PlaitDateReading
append_date (PlaitSpan text, const PlaitColumnRule *rule, GString *out)
{
  const char *format = rule->date_format;

  if (plait_span_holds_nul (text))
    return PLAIT_DATE_UNREADABLE;

  g_autofree char *string = plait_span_dup (plait_text_trim (text));
  PlaitDate date;
  PlaitDateReading reading = format != NULL ? plait_date_read_with_format (string, format, &date)
                                            : plait_date_read (string, &date);

  /* The other dotted dates of such a column would be taken the wrong way round. */
  if (reading == PLAIT_DATE_READ && date.is_dotted && date.order == PLAIT_DATE_MONTH_FIRST)
    return PLAIT_DATE_AMBIGUOUS;

  if (reading == PLAIT_DATE_READ)
    {
      if (format == NULL)
        note_date_order (rule, &date, text);
      plait_date_append (&date, g_string_append_c (out, '"'));
      g_string_append_c (out, '"');
    }
  return reading;
}

static PlaitColumnKind
get_kind (PlaitCellType type)
{
  static const PlaitColumnKind kinds[] = {
    [PLAIT_CELL_TYPE_TEXT] = PLAIT_COLUMN_TEXT,
    [PLAIT_CELL_TYPE_NUMBER] = PLAIT_COLUMN_NUMBER,
    [PLAIT_CELL_TYPE_DATE] = PLAIT_COLUMN_DATE,
    [PLAIT_CELL_TYPE_BOOLEAN] = PLAIT_COLUMN_BOOLEAN,
  };

  return kinds[type];
}

gboolean
plait_header_append_cell (const PlaitHeader *header,
                          guint column,
                          PlaitCellType type,
                          PlaitSpan text,
                          GString *out)
{
  const PlaitColumnRule *rule = column < header->n_columns ? header->columns[column].rule : NULL;
  PlaitColumnKind kind = rule != NULL ? rule->kind : get_kind (type);

  if (plait_header_is_null (header, text) ||
      (kind != PLAIT_COLUMN_TEXT && plait_text_trim (text).len == 0))
    plait_append (out, PLAIT_SPAN ("null"));
  else if (kind == PLAIT_COLUMN_TEXT || (kind == PLAIT_COLUMN_DATE && kind == get_kind (type)))
    plait_build_text (out, text);
  else if (rule == NULL || kind == get_kind (type))
    plait_append (out, text);
  else if (kind == PLAIT_COLUMN_NUMBER)
    return append_number (header, column, text, out) == PLAIT_SPELLS_ONE_NUMBER;
  else if (kind == PLAIT_COLUMN_DATE)
    return append_date (text, rule, out) == PLAIT_DATE_READ;
  else
    return plait_spelled_boolean_append (text, out);
  return TRUE;
}

static char *
describe_bad_number (const PlaitHeader *header,
                     PlaitNumberSpelling spelling,
                     const char *value,
                     const char *name)
{
  char mark = header->settings->cells.decimal_mark;

  if (spelling == PLAIT_SPELLS_TWO_NUMBERS)
    return g_strdup_printf (
        _ ("“%s” in column “%s” could be two numbers. Set ‘decimal_mark’ to say which."), value,
        name);
  if (mark == '\0')
    return g_strdup_printf (
        _ ("“%s” in column “%s” is not a number with either ‘decimal_mark’. Correct it, or "
           "list it in ‘null_values’."),
        value, name);
  return g_strdup_printf (
      _ ("“%s” in column “%s” is not a number with the decimal mark “%c”. Correct it, set "
         "‘decimal_mark’, or list it in ‘null_values’."),
      value, name, mark);
}

static char *
describe_bad_date (const char *format,
                   PlaitDateReading reading,
                   const char *value,
                   const char *name)
{
  if (format == NULL)
    return g_strdup_printf (
        reading == PLAIT_DATE_AMBIGUOUS
            ? _ ("“%s” in column “%s” could be more than one date. Give the column a ‘format’ in "
                 "‘columns’, such as %s.")
            : _ ("“%s” in column “%s” cannot be read as a date. List it in ‘null_values’, or give "
                 "the column a ‘format’ in ‘columns’, such as %s."),
        value, name, "%d/%m/%Y");

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (format));

  return g_strdup_printf (
      reading == PLAIT_DATE_UNKNOWN_ZONE
          ? _ ("The time zone of “%s” in column “%s” does not say its offset. To leave the zone "
               "off, spell it out in the ‘format’ “%s” in ‘columns’.")
          : _ ("“%s” in column “%s” is not a date in the ‘format’ “%s”. Correct it or ‘columns’, "
               "or list it in ‘null_values’."),
      value, name, shown);
}

char *
plait_header_describe_bad_cell (const PlaitHeader *header, guint column, PlaitSpan text)
{
  const PlaitColumnRule *rule = header->columns[column].rule;
  g_autoptr (GString) unused = g_string_new (NULL);
  g_autofree char *value = plait_message_excerpt (text);
  g_autofree char *name =
      plait_message_excerpt (plait_names_get (header->names, header->columns[column].name));

  if (rule->kind == PLAIT_COLUMN_NUMBER)
    return describe_bad_number (header, append_number (header, column, text, unused), value, name);
  if (rule->kind == PLAIT_COLUMN_DATE)
    return describe_bad_date (rule->date_format, append_date (text, rule, unused), value, name);
  return g_strdup_printf (_ ("“%s” in column “%s” is none of true, false, yes, no, 1 and 0. "
                             "Correct it, or list it in ‘null_values’."),
                          value, name);
}

char *
plait_header_make_clue (const PlaitHeader *header, guint column, PlaitSpan text)
{
  const PlaitColumnRule *rule = header->columns[column].rule;
  PlaitClueKind kind = rule->kind == PLAIT_COLUMN_NUMBER ? PLAIT_CLUE_NUMBER : PLAIT_CLUE_VALUE;

  return plait_clue_new_for_value (rule->kind == PLAIT_COLUMN_DATE ? PLAIT_CLUE_DATE : kind,
                                   rule->name, text);
}
