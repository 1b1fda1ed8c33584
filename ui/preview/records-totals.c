/* Sums up a records view's columns, for their headings and for the bar under the table. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/preview/records-private.h"

#define MAX_SUMS 4
#define NAME_CHARACTERS 24
#define GAP "\u2003"

static gpointer
summarise (gpointer listing, GCancellable *cancellable, GError **error)
{
  return plait_table_summary_new (listing, cancellable, error);
}

static void
on_summary (gpointer owner, gpointer summary, const GError *error)
{
  PlaitRecordsView *self = owner;

  if (summary == NULL)
    {
      plait_records_view_tell (self, error->message);
      return;
    }

  plait_grid_take_summary (self->grid, summary);
  plait_records_view_update_totals (self);
}

/* Part of a column would give totals that look final and are not. */
static void
follow_listing (PlaitRecordsView *self, PlaitListing *listing)
{
  static const PlaitBackgroundTaskType task = { summarise, on_summary,
                                                (GDestroyNotify) plait_listing_unref,
                                                (GDestroyNotify) plait_table_summary_unref };

  if (listing == self->summarised)
    return;

  plait_records_view_stop_totals (self);
  if (listing == NULL || listing->lines != NULL || !listing->caught_up ||
      listing->records->state != PLAIT_RESULT_READY)
    return;

  self->summarised = plait_listing_ref (listing);
  plait_background_task_start (&self->summarising, &task, plait_listing_ref (listing), self);
}

void
plait_records_view_stop_totals (PlaitRecordsView *self)
{
  plait_background_task_stop (&self->summarising);
  plait_discard_pointer (&self->summarised, plait_listing_unref);
}

static char *
describe_sums (PlaitRecordsView *self, const PlaitListing *listing, const GArray *chosen)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0, n_sums = 0; i < chosen->len && n_sums < MAX_SUMS; i++)
    {
      guint column = g_array_index (chosen, guint, i);
      const PlaitColumnSummary *summary = plait_grid_get_summary (self->grid, column);
      g_autofree char *name = NULL;

      if (summary == NULL || summary->sum == NULL)
        continue;

      name = plait_message_shorten (
          plait_span_of_text (plait_column_list_get (listing->columns, column)->name),
          NAME_CHARACTERS);
      g_string_append_printf (g_string_append (text, n_sums++ > 0 ? GAP : ""), _ ("Sum of %s: %s"),
                              name, summary->sum);
    }

  return g_string_free (text, FALSE);
}

static char *
describe_filling (PlaitRecordsView *self, const PlaitListing *listing, const GArray *chosen)
{
  guint first = g_array_index (chosen, guint, 0);
  const PlaitColumnSummary *summary = plait_grid_get_summary (self->grid, first);

  if (summary == NULL)
    return g_strdup (_ ("Counting…"));
  if (chosen->len > 1)
    return plait_count_format (ngettext ("%s column", "%s columns", chosen->len), chosen->len);
  return plait_column_summary_describe (summary, plait_column_list_get (listing->columns, first));
}

void
plait_records_view_update_totals (PlaitRecordsView *self)
{
  const PlaitPage *page = plait_grid_get_page (self->grid);
  const GArray *chosen = plait_grid_get_chosen (self->grid);
  g_autofree char *sums = NULL;
  g_autofree char *filling = NULL;

  follow_listing (self, page != NULL ? page->listing : NULL);
  gtk_widget_set_visible (self->totals_bar,
                          chosen->len > 0 || (page != NULL && page->listing->lines == NULL &&
                                              gtk_widget_get_visible (self->output_button)));
  if (page == NULL)
    return;

  sums = describe_sums (self, page->listing, chosen);
  filling = chosen->len > 0 ? describe_filling (self, page->listing, chosen)
                            : g_strdup (_ ("Click a heading to total or change its column"));
  gtk_label_set_text (self->sums, sums);
  gtk_widget_set_visible (GTK_WIDGET (self->sums), *sums != '\0');
  gtk_label_set_text (self->filling, filling);
}
