#include "ui/join/row-filter.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/preview/port-tabs.h"
#include "ui/widgets/controls.h"

typedef struct
{
  PlaitPreview *preview;
  PlaitPortRecords *records;
  guint side;
  PlaitRowFate fate;
} Filtering;

char *
plait_row_filter_name (guint side, PlaitRowFate fate)
{
  return g_strdup_printf ("rows:%u:%u", side, fate);
}

static gboolean
parse_name (const char *tab, Filtering *filtering)
{
  for (filtering->side = 0; filtering->side < PLAIT_N_SIDES; filtering->side++)
    for (filtering->fate = 0; filtering->fate < PLAIT_N_ROW_FATES; filtering->fate++)
      {
        g_autofree char *name = plait_row_filter_name (filtering->side, filtering->fate);

        if (g_strcmp0 (name, tab) == 0)
          return TRUE;
      }

  return FALSE;
}

char *
plait_row_filter_describe (const PlaitExplanation *explanation, guint side, PlaitRowFate fate)
{
  guint64 count = plait_join_side_count (&explanation->forecast.sides[side], fate);
  g_autofree char *number = plait_count_to_text (count);
  const char *const formats[PLAIT_N_ROW_FATES] = {
    /* Translators: the second %s is A or B. */
    ngettext ("%s matched row of %s", "%s matched rows of %s", count),
    ngettext ("%s unmatched row of %s", "%s unmatched rows of %s", count),
    explanation->match == PLAIT_MATCH_EXACT
        ? ngettext ("%s row of %s with a blank key", "%s rows of %s with a blank key", count)
        : ngettext ("%s row of %s with a blank value", "%s rows of %s with a blank value", count),
  };

  return g_strdup_printf (formats[fate], number, side == PLAIT_A ? "A" : "B");
}

static gpointer
filter_rows (gpointer input, GCancellable *cancellable, GError **error)
{
  const Filtering *filtering = input;
  PlaitSpool *rows = filtering->records->spools->pdata[0];

  if (!plait_match_filter_rows (filtering->preview, filtering->records->node->id, filtering->side,
                                filtering->fate, rows, cancellable, error))
    return NULL;
  return plait_port_records_with_records (filtering->records, rows, PLAIT_RESULT_READY, NULL);
}

static void
on_filtered (gpointer owner, gpointer records, const GError *error)
{
  PlaitRowFilter *self = owner;
  g_autoptr (PlaitPortRecords) pending = self->records;

  self->records = records != NULL
                      ? records
                      : plait_port_records_with_records (pending, pending->spools->pdata[0],
                                                         PLAIT_RESULT_FAILED, error->message);
  g_signal_emit_by_name (self->adviser->panels, "changed");
}

static void
filtering_free (gpointer input)
{
  Filtering *filtering = input;

  plait_preview_unref (filtering->preview);
  plait_port_records_unref (filtering->records);
  g_free (filtering);
}

void
plait_row_filter_clear (PlaitRowFilter *self)
{
  plait_background_task_stop (&self->working);
  plait_discard_pointer (&self->records, plait_port_records_unref);
  plait_explanation_set (&self->explanation, NULL);
  g_clear_pointer (&self->tab, g_free);
}

static void
start_filtering (PlaitRowFilter *self, PlaitPortRecords *input, Filtering filtering)
{
  static const PlaitBackgroundTaskType task = { filter_rows, on_filtered, filtering_free,
                                                (GDestroyNotify) plait_port_records_unref };
  PlaitPreviewer *previewer = plait_panels_get_previewer (self->adviser->panels);
  g_autoptr (PlaitSpool) rows = plait_spool_new_cache (input->budget);
  g_autofree char *words = plait_row_filter_describe (self->explanation, filtering.side,
                                                      filtering.fate);
  g_autofree char *input_tab = plait_port_tab_name (TRUE, input->port->name);

  gtk_label_set_text (GTK_LABEL (self->label), words);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->clear), "s", input_tab);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->clear), "preview.tab");

  self->records = plait_port_records_with_records (input, rows, PLAIT_RESULT_PENDING, NULL);
  filtering.preview = plait_preview_ref (plait_previewer_get_preview (previewer));
  filtering.records = plait_port_records_ref (self->records);
  plait_background_task_start (&self->working, &task, g_memdup2 (&filtering, sizeof filtering),
                               self);
}

PlaitPortRecords *
plait_row_filter_follow (PlaitRowFilter *self, const GPtrArray *ports, const char *tab)
{
  PlaitExplanation *explanation = plait_adviser_get_forecast (self->adviser);
  Filtering filtering = { 0 };
  gboolean has_rows = explanation != NULL && parse_name (tab, &filtering) &&
                      plait_join_side_count (&explanation->forecast.sides[filtering.side],
                                             filtering.fate) > 0;

  if (!has_rows || explanation != self->explanation || !g_str_equal (tab, self->tab))
    plait_row_filter_clear (self);

  if (has_rows && self->records == NULL && !plait_adviser_is_behind (self->adviser))
    {
      plait_explanation_set (&self->explanation, explanation);
      self->tab = g_strdup (tab);
      start_filtering (self, ports->pdata[filtering.side], filtering);
    }

  gtk_widget_set_visible (self->strip, self->records != NULL);
  return self->records;
}

GtkWidget *
plait_row_filter_init (PlaitRowFilter *self, const PlaitAdviser *adviser)
{
  self->adviser = adviser;
  self->label = plait_line_new (NULL, NULL);
  gtk_widget_set_hexpand (self->label, TRUE);
  self->clear = plait_icon_button_new ("window-close-symbolic", _ ("Show All Rows"));
  self->strip = g_object_new (ADW_TYPE_BIN, "css-name", "rowfilter", "accessible-role",
                              GTK_ACCESSIBLE_ROLE_STATUS, "child",
                              plait_hbox_new (6, self->label, self->clear, NULL), NULL);

  return self->strip;
}
