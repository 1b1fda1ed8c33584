#include "ui/preview/row-filter.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/document/shared-budget.h"
#include "ui/preview/port-tabs.h"
#include "ui/widgets/controls.h"

struct _PlaitRowFilter
{
  AdwBin parent_instance;

  /* What @records has the rows of. */
  PlaitExplanation *explanation;
  char *tab;

  PlaitPortRecords *records; /* NULL while it is hidden. */
  GCancellable *working;

  GtkLabel *label;
  GtkActionable *clear;
};

typedef struct
{
  PlaitPreview *preview;
  PlaitPortRecords *records;
  guint side;
  PlaitRowFate fate;
} Filtering;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlaitRowFilter, plait_row_filter, ADW_TYPE_BIN)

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
plait_row_filter_describe (guint side, PlaitRowFate fate, guint64 count)
{
  g_autofree char *number = plait_count_to_text (count);
  const char *const formats[PLAIT_N_ROW_FATES] = {
    /* Translators: the second %s is A or B. */
    ngettext ("%s matched row of %s", "%s matched rows of %s", count),
    ngettext ("%s unmatched row of %s", "%s unmatched rows of %s", count),
    ngettext ("%s row of %s with a blank key", "%s rows of %s with a blank key", count),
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
  g_signal_emit (self, changed_signal, 0);
}

static void
filtering_free (gpointer input)
{
  Filtering *filtering = input;

  plait_preview_unref (filtering->preview);
  plait_port_records_unref (filtering->records);
  g_free (filtering);
}

static void
forget_rows (PlaitRowFilter *self)
{
  plait_background_task_stop (&self->working);
  plait_discard_pointer (&self->records, plait_port_records_unref);
  plait_explanation_set (&self->explanation, NULL);
  g_clear_pointer (&self->tab, g_free);
}

static void
start_filtering (PlaitRowFilter *self,
                 PlaitPreviewer *previewer,
                 PlaitPortRecords *input,
                 Filtering filtering)
{
  static const PlaitBackgroundTaskType task = { filter_rows, on_filtered, filtering_free,
                                                (GDestroyNotify) plait_port_records_unref };
  g_autoptr (PlaitSpool) rows = plait_spool_new_cache (plait_shared_budget_get ());
  guint64 count = plait_join_side_count (&self->explanation->forecast.sides[filtering.side],
                                         filtering.fate);
  g_autofree char *words = plait_row_filter_describe (filtering.side, filtering.fate, count);
  g_autofree char *input_tab = plait_port_tab_name (TRUE, input->port->name);

  gtk_label_set_text (self->label, words);
  gtk_actionable_set_action_target (self->clear, "s", input_tab);
  gtk_actionable_set_action_name (self->clear, "preview.tab");

  self->records = plait_port_records_with_records (input, rows, PLAIT_RESULT_PENDING, NULL);
  filtering.preview = plait_preview_ref (plait_previewer_get_preview (previewer));
  filtering.records = plait_port_records_ref (self->records);
  plait_background_task_start (&self->working, &task, g_memdup2 (&filtering, sizeof filtering),
                               self);
}

PlaitPortRecords *
plait_row_filter_follow (PlaitRowFilter *self,
                         PlaitAdviser *adviser,
                         const GPtrArray *ports,
                         const char *tab)
{
  PlaitExplanation *explanation = plait_adviser_get_explanation (adviser);
  Filtering filtering = { 0 };
  gboolean has_rows =
      explanation != NULL && explanation->has_forecast && parse_name (tab, &filtering) &&
      plait_join_side_count (&explanation->forecast.sides[filtering.side], filtering.fate) > 0;

  if (!has_rows || explanation != self->explanation || !g_str_equal (tab, self->tab))
    forget_rows (self);

  if (has_rows && self->records == NULL && !plait_adviser_is_behind (adviser))
    {
      plait_explanation_set (&self->explanation, explanation);
      self->tab = g_strdup (tab);
      start_filtering (self, plait_adviser_get_previewer (adviser), ports->pdata[filtering.side],
                       filtering);
    }

  gtk_widget_set_visible (GTK_WIDGET (self), self->records != NULL);
  return self->records;
}

static void
plait_row_filter_dispose (GObject *object)
{
  forget_rows (PLAIT_ROW_FILTER (object));

  G_OBJECT_CLASS (plait_row_filter_parent_class)->dispose (object);
}

static void
plait_row_filter_class_init (PlaitRowFilterClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plait_row_filter_dispose;

  changed_signal = g_signal_new ("changed", PLAIT_TYPE_ROW_FILTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "rowfilter");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
plait_row_filter_init (PlaitRowFilter *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *clear = plait_icon_button_new ("window-close-symbolic", _ ("Show All Rows"));

  self->label = GTK_LABEL (plait_line_new (NULL, NULL));
  self->clear = GTK_ACTIONABLE (clear);
  gtk_widget_set_hexpand (GTK_WIDGET (self->label), TRUE);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->label));
  gtk_box_append (GTK_BOX (box), clear);
  adw_bin_set_child (ADW_BIN (self), box);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
