/* Answers for a value that could not be read. They change how its source reads it. */
#include "engine/inspect/answer-private.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/source-columns.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/members.h"
#include "engine/record/date.h"
#include "engine/record/key-rules.h"
#include "engine/record/spelled-number.h"

#define MAX_VALUE_CHARACTERS 20

static gboolean
has_column (PlaitPreview *preview, const PlaitNode *source, const PlaitPath *field)
{
  PlaitResult *result = plait_preview_get_result (preview, source->id);
  const PlaitColumns *columns = result != NULL ? plait_result_get_columns (result, "success")
                                               : NULL;

  return columns != NULL && field != NULL &&
         !plait_span_is_absent (plait_path_read (field, columns->model));
}

/* The node itself if it reads a table, or else the only table upstream that has the column. */
static const PlaitNode *
find_source (const PlaitAnswerFinder *self, const PlaitPath *field)
{
  g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (self->pipeline, self->node->id);
  const PlaitNode *found = NULL;

  for (guint i = 0; i < upstream->len; i++)
    {
      const PlaitNode *node = upstream->pdata[i];

      if (node->wires->len > 0 ||
          plait_config_find (&node->config, PLAIT_COLUMNS_SETTING) == NULL ||
          (node != self->node && !has_column (self->preview, node, field)))
        continue;
      if (found != NULL)
        return NULL;
      found = node;
    }

  return found;
}

static void
set_sample (PlaitAnswer *answer, const char *value, const char *reading)
{
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (value),
                                                  PLAIT_EXCERPT_CHARACTERS);

  answer->sample = g_strdup_printf ("%s → %s", shown, reading);
}

static void
offer_mark (PlaitAnswerFinder *self, const PlaitNode *source, const char *value, char mark)
{
  PlaitColumnType type = { PLAIT_COLUMN_UNTYPED, .decimal_mark = mark };
  g_autoptr (GString) number = g_string_new (NULL);
  const char json[] = { '"', mark, '"' };

  if (plait_spelled_amount_read (plait_span_of_text (value), &type, number) !=
      PLAIT_SPELLS_ONE_NUMBER)
    return;

  /* Without its last zeros, 1.200 cannot be taken for a thousand again. */
  while (strchr (number->str, '.') != NULL && strpbrk (number->str, "eE") == NULL &&
         strchr ("0.", number->str[number->len - 1]) != NULL)
    g_string_truncate (number, number->len - 1);

  set_sample (plait_answer_finder_add (self,
                                       mark == '.' ? _ ("Decimal Point") : _ ("Decimal Comma"),
                                       source, "decimal_mark", (PlaitSpan){ json, sizeof json }),
              value, number->str);
}

/* A format that reads @value, in which the day and the month stand in that order; or NULL. */
static char *
find_date_format (const char *value, gboolean is_day_first, PlaitDate *date)
{
  static const char *const times[] = { "", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p" };
  const char *mark = strpbrk (value, "/.-");
  const char *last = mark != NULL ? strchr (mark + 1, *mark) : NULL;

  for (guint i = 0; last != NULL && i < G_N_ELEMENTS (times); i++)
    {
      g_autofree char *format = g_strdup_printf (
          "%s%c%s%c%s%s", is_day_first ? "%d" : "%m", *mark, is_day_first ? "%m" : "%d", *mark,
          strspn (last + 1, G_CSET_DIGITS) > 2 ? "%Y" : "%y", times[i]);

      if (plait_date_read_with_format (value, format, date) == PLAIT_DATE_READ)
        return g_steal_pointer (&format);
    }

  return NULL;
}

static void
offer_date_order (PlaitAnswerFinder *self,
                  const PlaitNode *source,
                  const char *column,
                  GStrv values,
                  gboolean is_day_first)
{
  /* Of two dates that go against each other, the first has the day first. */
  const char *value = values[values[1] != NULL && !is_day_first];
  g_autofree char *trimmed = plait_span_dup (plait_text_trim (plait_span_of_text (value)));
  PlaitDate date;
  g_autofree char *format = find_date_format (trimmed, is_day_first, &date);

  if (format == NULL)
    return;

  g_autoptr (PlaitNode) changed = plait_source_with_date_format (source, column, format);
  g_autoptr (GDateTime) day = g_date_time_new_utc (date.year, date.month, date.day, 0, 0, 0);
  /* Translators: a date with its month in words. xgettext:no-c-format */
  g_autofree char *reading = g_date_time_format (day, _ ("%-d %B %Y"));

  set_sample (plait_answer_finder_add (self, is_day_first ? _ ("Day First") : _ ("Month First"),
                                       source, PLAIT_COLUMNS_SETTING,
                                       plait_config_get (&changed->config, PLAIT_COLUMNS_SETTING)),
              trimmed, reading);
}

static void
offer_null (PlaitAnswerFinder *self, const PlaitNode *source, const char *value)
{
  g_auto (GStrv) present = plait_config_dup_texts (&source->config, "null_values");
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (value), MAX_VALUE_CHARACTERS);
  g_autofree char *label = g_strdup_printf (_ ("Read “%s” as No Value"), shown);
  g_autofree char *json = plait_build_quote (value);
  g_autoptr (GString) list = g_string_new ("[");

  /* With a digit in it, it is likelier to be a value that is written in another way. */
  if (strpbrk (value, G_CSET_DIGITS) != NULL ||
      g_strv_contains ((const char *const *) present, value))
    return;

  plait_build_contents (list, plait_config_get (&source->config, "null_values"));
  plait_build_element (list, plait_span_of_text (json));

  PlaitAnswer *answer = plait_answer_finder_add (
      self, label, source, "null_values", plait_span_of_string (g_string_append_c (list, ']')));

  /* "NA" may be a gap among amounts, and Namibia among countries. */
  answer->sample = g_strdup (_ ("In every column of its source"));
}

/* Any other kind that the column has been given stands. */
static gboolean
may_be_date (const PlaitNode *source, const char *column)
{
  PlaitSpan item = plait_source_find_column (source, column);

  return plait_span_is_absent (item) ||
         plait_span_equal (plait_member_get (item, "kind"), PLAIT_SPAN ("\"date\""));
}

void
plait_answer_finder_add_for_value (PlaitAnswerFinder *self, const PlaitClue *clue)
{
  g_autoptr (PlaitPath) field = plait_path_parse (clue->field, NULL);
  const PlaitNode *source = find_source (self, field);

  if (source == NULL)
    return;

  const char *column = source != self->node ? field->whole_name : clue->field;

  if (clue->kind == PLAIT_CLUE_NUMBER)
    {
      offer_mark (self, source, clue->texts[0], '.');
      offer_mark (self, source, clue->texts[0], ',');
    }
  else if (clue->kind == PLAIT_CLUE_DATE && may_be_date (source, column))
    {
      offer_date_order (self, source, column, clue->texts, TRUE);
      offer_date_order (self, source, column, clue->texts, FALSE);
    }
  offer_null (self, source, clue->texts[0]);
}
