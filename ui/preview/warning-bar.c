#include "ui/preview/warning-bar.h"

#include "engine/base/message.h"
#include "engine/inspect/answer-finder.h"
#include "ui/document/wording.h"
#include "ui/preview/answer-buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

/* The tooltip has all of them. */
#define MAX_CHARACTERS 280

/* In a lower window the text is set smaller, to leave the table its rows. */
#define ROOMY_HEIGHT 700

struct _PlaitWarningBar
{
  AdwBin parent_instance;

  GtkLabel *label;
  AdwBin *buttons;
  GPtrArray *offered; /* The answers on show, or NULL. */
  char *asker;
};

G_DEFINE_FINAL_TYPE (PlaitWarningBar, plait_warning_bar, ADW_TYPE_BIN)

static const PlaitNodeReport *
find_ready_report (PlaitPreview *preview, const char *id)
{
  PlaitResult *result = preview != NULL && id != NULL ? plait_preview_get_result (preview, id)
                                                      : NULL;

  if (result == NULL || plait_result_get_state (result) != PLAIT_RESULT_READY)
    return NULL;

  return plait_result_get_report (result);
}

static char *
join_warnings (const PlaitNodeReport *report, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < report->warnings->len; i++)
    {
      const PlaitProblem *problem = report->warnings->pdata[i];
      g_autofree char *warning = plait_node_label_message (report->node, problem->message);

      g_string_append_printf (text, "%s%s", i > 0 ? separator : "", warning);
    }

  return g_string_free (text, FALSE);
}

/* Those of the first warning that has any. The buttons stay while they do, and keep the focus. */
static void
show_answers (PlaitWarningBar *self, PlaitPreview *preview, const PlaitNodeReport *report)
{
  g_autoptr (GPtrArray) answers = NULL;

  for (guint i = 0; answers == NULL && i < report->warnings->len; i++)
    answers = plait_problem_find_answers (report->warnings->pdata[i], preview);
  if (plait_answers_equal (answers, self->offered) &&
      g_strcmp0 (report->node->id, self->asker) == 0)
    return;

  g_free (self->asker);
  g_clear_pointer (&self->offered, g_ptr_array_unref);
  self->asker = g_strdup (report->node->id);
  self->offered = g_steal_pointer (&answers);
  adw_bin_set_child (self->buttons, self->offered != NULL
                                        ? plait_answer_buttons_new (self->asker, self->offered)
                                        : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->buttons), self->offered != NULL);

  /* One button has room beside the text. */
  gtk_orientable_set_orientation (
      GTK_ORIENTABLE (gtk_widget_get_parent (GTK_WIDGET (self->buttons))),
      self->offered != NULL && self->offered->len == 1 ? GTK_ORIENTATION_HORIZONTAL
                                                       : GTK_ORIENTATION_VERTICAL);
}

static gboolean
is_in_low_window (PlaitWarningBar *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  int height = root != NULL ? gtk_widget_get_height (GTK_WIDGET (root)) : 0;

  return height > 0 && height < ROOMY_HEIGHT;
}

void
plait_warning_bar_show (PlaitWarningBar *self, PlaitPreview *preview, const char *id)
{
  const PlaitNodeReport *report = find_ready_report (preview, id);
  g_autofree char *running_text = NULL;
  g_autofree char *shortened = NULL;
  g_autofree char *paragraphs = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), report != NULL && report->warnings->len > 0);
  if (report == NULL)
    return;

  running_text = join_warnings (report, " ");
  paragraphs = join_warnings (report, "\n\n");
  shortened = plait_message_shorten (plait_span_of_text (running_text), MAX_CHARACTERS);
  gtk_label_set_text (self->label, shortened);
  plait_set_style (GTK_WIDGET (self->label), "caption", is_in_low_window (self));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), paragraphs);
  show_answers (self, preview, report);
}

static void
plait_warning_bar_finalize (GObject *object)
{
  g_free (PLAIT_WARNING_BAR (object)->asker);
  g_clear_pointer (&PLAIT_WARNING_BAR (object)->offered, g_ptr_array_unref);

  G_OBJECT_CLASS (plait_warning_bar_parent_class)->finalize (object);
}

static void
plait_warning_bar_class_init (PlaitWarningBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_warning_bar_finalize;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "warningbar");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
plait_warning_bar_init (PlaitWarningBar *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  self->label = GTK_LABEL (plait_message_label_new (NULL));
  self->buttons = g_object_new (ADW_TYPE_BIN, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);

  gtk_widget_add_css_class (icon, "warning");
  plait_box_append_at_top (box, icon);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->label));

  /* The bin hides the label's baseline: see plait_box_append_at_top(). */
  GtkWidget *text = g_object_new (ADW_TYPE_BIN, "child", box, "hexpand", TRUE, "valign",
                                  GTK_ALIGN_CENTER, NULL);

  adw_bin_set_child (ADW_BIN (self), plait_vbox_new (6, text, self->buttons, NULL));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
