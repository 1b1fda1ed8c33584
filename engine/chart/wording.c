#include "engine/chart/wording.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"

char *
plait_chart_word_periods (const char *name, const PlaitPeriod *period)
{
  /* Translators: the title of an axis of dates, as in "ordered, per week". */
  return g_strdup_printf (_ ("%s, per %s"), name, plait_period_get_word (period));
}

char *
plait_chart_word_bin (const PlaitBins *bins, guint bin, gboolean is_whole)
{
  g_autofree char *start = plait_bins_dup_edge_text (bins, bin);
  g_autofree char *end = plait_bins_dup_edge_text (bins, bin + 1);

  if (is_whole && bins->step == 1 && bins->exponent == 0)
    return g_steal_pointer (&start);

  /* Translators: a range of numbers, which holds the first but not the second. */
  return g_strdup_printf (_ ("%s to under %s"), start, end);
}

char *
plait_chart_word_rough_time (double time, const PlaitPeriod *grain)
{
  g_autofree char *text = plait_period_dup_text (grain, plait_period_find (grain, time), FALSE);

  /* Translators: %s is a date. */
  return g_strdup_printf (_ ("around %s"), text);
}

static gboolean
has_single_rows (const PlaitChart *chart)
{
  for (guint i = 0; i < chart->marks->len; i++)
    if (plait_chart_get_mark (chart, i)->rows > 1)
      return FALSE;
  return TRUE;
}

/* Whether @name starts as @format does, in any case. */
static gboolean
is_worded_as (const char *name, const char *format)
{
  g_autofree char *start = g_strdup_printf (format, "");

  return g_ascii_strncasecmp (name, start, strlen (start)) == 0;
}

static char *
word_measure (const PlaitChart *chart)
{
  const char *y = chart->names[PLAIT_CHART_Y];

  if (y == NULL)
    return g_strdup (C_ ("chart axis", "Rows"));
  if (plait_chart_spec_takes_columns (chart->spec))
    return g_strdup (_ (plait_chart_ops[chart->spec->op].label));

  /* A group's result is drawn as it is, which is no "Mean of mean of". */
  if (chart->spec->kind == PLAIT_CHART_SCATTER ||
      (has_single_rows (chart) &&
       (is_worded_as (y, _ ("Sum of %s")) || is_worded_as (y, _ ("Mean of %s")))))
    return g_strdup (y);
  return g_strdup_printf (chart->spec->op == PLAIT_CHART_SUM ? _ ("Sum of %s") : _ ("Mean of %s"),
                          y);
}

/* Takes over @usual. */
static char *
prefer (const char *given, char *usual)
{
  if (given == NULL)
    return usual;

  g_free (usual);
  return plait_message_shorten (plait_span_of_text (given), PLAIT_EXCERPT_CHARACTERS);
}

void
plait_chart_set_titles (PlaitChart *chart)
{
  const PlaitChartSpec *spec = chart->spec;
  const char *x = chart->names[PLAIT_CHART_X];

  chart->x.title = prefer (spec->x_title, chart->x.title != NULL ? chart->x.title : g_strdup (x));
  chart->y.title = prefer (spec->y_title, word_measure (chart));

  /* Translators: the title of a chart, as in "Sum of amount by region". */
  chart->title = prefer (spec->title,
                         g_strdup_printf (C_ ("chart title", "%s by %s"), chart->y.title,
                                          spec->x_title != NULL ? chart->x.title : x));
}

static char *
word_rows (guint64 rows)
{
  return plait_count_format (ngettext ("%s row", "%s rows", rows), rows);
}

char *
plait_chart_describe (const PlaitChart *chart)
{
  g_autofree char *rows = word_rows (chart->rows);

  /* Translators: as in "Bar chart: Sum of amount by region (120 rows)". */
  return g_strdup_printf (_ ("%s: %s (%s)"), _ (plait_chart_kinds[chart->spec->kind].label),
                          chart->title, rows);
}

static void
add_pair (GPtrArray *parts, const char *name, const char *value)
{
  /* Translators: a name and its value. */
  g_ptr_array_add (parts, g_strdup_printf (C_ ("chart value", "%s: %s"), name, value));
}

char *
plait_chart_describe_mark (const PlaitChart *chart, guint number, const char *separator)
{
  const PlaitMark *mark = plait_chart_get_mark (chart, number);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  add_pair (parts, chart->x.title, mark->x_text);
  if (chart->names[PLAIT_CHART_SERIES] != NULL)
    add_pair (parts, chart->names[PLAIT_CHART_SERIES], chart->series->pdata[mark->series]);
  add_pair (parts, chart->y.title, mark->y_text);
  if (chart->names[PLAIT_CHART_Y] != NULL && mark->rows > 1)
    g_ptr_array_add (parts, word_rows (mark->rows));

  g_ptr_array_add (parts, NULL);
  return g_strjoinv (separator, (char **) parts->pdata);
}

static const char *
word_unreadable (const PlaitLeftOut *left_out, PlaitScale scale)
{
  guint64 n = left_out->unreadable;

  if (scale == PLAIT_SCALE_TIME)
    return ngettext ("%s row is left out because its “%s” is not a date: “%s”.",
                     "%s rows are left out because their “%s” is not a date, such as “%s”.", n);
  if (left_out->could_be_two_numbers)
    return ngettext (
        "%s row is left out because its “%s” could be two numbers: “%s”. Set the source’s decimal mark.",
        "%s rows are left out because their “%s” could be two numbers, such as “%s”. Set the source’s decimal mark.",
        n);
  return ngettext ("%s row is left out because its “%s” is not a number: “%s”.",
                   "%s rows are left out because their “%s” is not a number, such as “%s”.", n);
}

char *
plait_chart_describe_unreadable (const PlaitChart *chart, PlaitChartRole role)
{
  const PlaitLeftOut *left_out = &chart->left_out[role];

  if (left_out->unreadable == 0)
    return NULL;

  g_autofree char *count = plait_count_to_text (left_out->unreadable);
  g_autofree char *name = plait_message_escape (plait_span_of_text (chart->names[role]));
  g_autofree char *example = plait_message_escape (plait_span_of_text (left_out->example));

  return g_strdup_printf (
      word_unreadable (left_out, role == PLAIT_CHART_X ? chart->x.scale : chart->y.scale), count,
      name, example);
}

static void
add_counted_note (GPtrArray *notes, const char *format, guint64 count, const char *name)
{
  g_autofree char *text = plait_count_to_text (count);

  if (count > 0)
    g_ptr_array_add (notes, g_strdup_printf (format, text, name));
}

GStrv
plait_chart_list_notes (const PlaitChart *chart)
{
  GPtrArray *notes = g_ptr_array_new ();

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      g_autofree char *unreadable = plait_chart_describe_unreadable (chart, role);
      guint64 blank = chart->left_out[role].blank;

      if (unreadable != NULL)
        g_ptr_array_add (notes, plait_message_to_text (unreadable));
      add_counted_note (notes,
                        ngettext ("%s row is left out because its “%s” is blank.",
                                  "%s rows are left out because their “%s” is blank.", blank),
                        blank, chart->names[role]);
    }

  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    add_counted_note (notes,
                      ngettext ("Other stands for %s more value of “%s”.",
                                "Other stands for %s more values of “%s”.", chart->others[role]),
                      chart->others[role], chart->names[role]);

  if (chart->merges_dots)
    g_ptr_array_add (
        notes,
        g_strdup (
            _ ("Rows that lie close together share a dot, which is stronger the more they are.")));
  if (chart->has_longer_period)
    g_ptr_array_add (
        notes, g_strdup (_ (
                   "The periods are longer than those chosen, of which there would be too many.")));

  g_ptr_array_add (notes, NULL);
  return (GStrv) g_ptr_array_free (notes, FALSE);
}
