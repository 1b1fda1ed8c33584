#include "ui/dialogs/run-dialog.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"
#include "ui/dialogs/frame.h"
#include "ui/dialogs/run-rows.h"
#include "ui/document/wording.h"
#include "ui/widgets/controls.h"

#define PLAIT_TYPE_RUN_DIALOG (plait_run_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlaitRunDialog, plait_run_dialog, PLAIT, RUN_DIALOG, AdwWindow)

struct _PlaitRunDialog
{
  AdwWindow parent_instance;

  GtkWidget *form;
  AdwPreferencesGroup *params;
  AdwPreferencesGroup *inputs;
  AdwPreferencesGroup *outputs;
  AdwPreferencesGroup *written_group;
  GtkListBox *written;
  GtkLabel *notices;

  PlaitPipeline *pipeline;
  GPtrArray *values;
  GPtrArray *rows; /* One for each value. */
  PlaitValuesGiven given;
};

G_DEFINE_FINAL_TYPE (PlaitRunDialog, plait_run_dialog, ADW_TYPE_WINDOW)

static void
show_outputs (PlaitRunDialog *self, const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) paths = plait_pipeline_list_outputs (pipeline);
  g_autofree char *summary = NULL;
  GtkListBoxRow *row;
  guint n_existing = 0;

  while ((row = gtk_list_box_get_row_at_index (self->written, 0)) != NULL)
    gtk_list_box_remove (self->written, GTK_WIDGET (row));

  for (guint i = 0; i < paths->len; i++)
    {
      gboolean exists = plait_output_path_is_taken (paths->pdata[i]);

      n_existing += exists;
      gtk_list_box_append (
          self->written,
          plait_output_row_new (paths->pdata[i], plait_pipeline_get_folder (pipeline), exists));
    }

  summary = plait_count_format (
      ngettext ("%s of these exists already", "%s of these exist already", n_existing), n_existing);
  adw_preferences_group_set_description (self->written_group, paths->len == 0 ? _ ("No file")
                                                              : n_existing == 0
                                                                  ? _ ("Nothing is replaced")
                                                                  : summary);
  gtk_widget_set_visible (GTK_WIDGET (self->written), paths->len > 0);
}

static char *
word_problem (const PlaitPipeline *pipeline, const PlaitProblem *problem, gboolean with_title)
{
  const PlaitNode *node = problem->node != NULL
                              ? plait_pipeline_find_node (plait_pipeline_get_flat (pipeline),
                                                          problem->node)
                              : NULL;
  g_autofree char *text = plait_node_label_message (node, problem->message);

  return node != NULL && with_title ? g_strjoin (": ", plait_node_get_title (node), text, NULL)
                                    : g_steal_pointer (&text);
}

/* What is wrong with @value, for the caller to free, or NULL. Its problems leave @problems. */
static char *
take_fault (const PlaitRunValue *value, const PlaitPipeline *pipeline, GPtrArray *problems)
{
  char *fault = NULL;

  for (guint i = problems->len; i-- > 0;)
    {
      const PlaitProblem *problem = problems->pdata[i];
      const char *setting = plait_run_value_find_setting (value, pipeline, problem->node);

      if (setting != NULL && g_strcmp0 (problem->setting, setting) == 0)
        {
          g_free (fault);
          fault = word_problem (pipeline, problem, FALSE);
          g_ptr_array_remove_index (problems, i);
        }
    }

  if (fault != NULL || !plait_run_value_lacks_file (value, pipeline))
    return fault;

  g_autofree char *name =
      plait_pipeline_fill_in (pipeline, value->given != NULL ? value->given : value->own, NULL);

  return g_strdup_printf (_ ("There is no file “%s”."), name);
}

static void
update (PlaitRunDialog *self)
{
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_with_run_values (self->pipeline,
                                                                       self->values);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_with_free_func (g_free);
  gboolean can_run = problems->len == 0;
  gboolean is_changed = FALSE;

  for (guint i = 0; i < self->values->len; i++)
    {
      const PlaitRunValue *value = self->values->pdata[i];
      g_autofree char *fault = take_fault (value, pipeline, problems);

      plait_value_row_set_fault (self->rows->pdata[i], fault);
      can_run &= fault == NULL;
      is_changed |= value->given != NULL;
    }

  for (guint i = 0; i < problems->len; i++)
    g_ptr_array_add (sentences, word_problem (pipeline, problems->pdata[i], TRUE));

  plait_show_notices (self->notices, sentences);
  show_outputs (self, pipeline);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.apply", can_run);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.reset", is_changed);
}

static void
add_rows (PlaitRunDialog *self, PlaitRunValueKind kind, AdwPreferencesGroup *group)
{
  GtkWidget *card = plait_card_new ();

  adw_preferences_group_add (group, card);
  for (guint i = 0; i < self->values->len; i++)
    if (((PlaitRunValue *) self->values->pdata[i])->kind == kind)
      {
        GtkWidget *row = self->rows->pdata[i] = plait_value_row_new (self->values->pdata[i],
                                                                     self->pipeline);

        g_signal_connect_object (plait_value_row_get_entry (row), "changed", G_CALLBACK (update),
                                 self, G_CONNECT_SWAPPED);
        gtk_box_append (GTK_BOX (card), row);
        gtk_widget_set_visible (GTK_WIDGET (group), TRUE);
      }
}

static void
reset (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitRunDialog *self = PLAIT_RUN_DIALOG (widget);

  plait_focus_first (self->form);
  for (guint i = 0; i < self->values->len; i++)
    {
      const PlaitRunValue *value = self->values->pdata[i];

      if (value->given != NULL)
        gtk_editable_set_text (plait_value_row_get_entry (self->rows->pdata[i]), value->own);
    }
}

/* It closes first, since the run may have questions of its own. */
static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitRunDialog *self = PLAIT_RUN_DIALOG (widget);
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  g_autoptr (GPtrArray) values = g_ptr_array_ref (self->values);
  PlaitValuesGiven given = self->given;

  gtk_window_destroy (GTK_WINDOW (self));
  given (parent, values);
}

static void
plait_run_dialog_finalize (GObject *object)
{
  PlaitRunDialog *self = PLAIT_RUN_DIALOG (object);

  plait_pipeline_unref (self->pipeline);
  g_ptr_array_unref (self->values);
  g_ptr_array_unref (self->rows);

  G_OBJECT_CLASS (plait_run_dialog_parent_class)->finalize (object);
}

static void
plait_run_dialog_class_init (PlaitRunDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_run_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/run-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitRunDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PlaitRunDialog, params);
  gtk_widget_class_bind_template_child (widget_class, PlaitRunDialog, inputs);
  gtk_widget_class_bind_template_child (widget_class, PlaitRunDialog, outputs);
  gtk_widget_class_bind_template_child (widget_class, PlaitRunDialog, written_group);
  gtk_widget_class_bind_template_child (widget_class, PlaitRunDialog, written);
  gtk_widget_class_install_action (widget_class, "dialog.reset", NULL, reset);
  plait_dialog_class_install_apply (widget_class, apply);
}

static void
plait_run_dialog_init (PlaitRunDialog *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  self->notices = plait_add_notices (adw_window_get_content (ADW_WINDOW (self)));
  plait_dialog_add_header_bar (ADW_WINDOW (self));
  gtk_button_set_label (GTK_BUTTON (gtk_window_get_default_widget (GTK_WINDOW (self))), _ ("_Run"));
}

void
plait_show_run_dialog (GtkWindow *parent,
                       PlaitPipeline *pipeline,
                       const GPtrArray *earlier,
                       PlaitValuesGiven given)
{
  PlaitRunDialog *self = g_object_new (PLAIT_TYPE_RUN_DIALOG, NULL);

  self->pipeline = plait_pipeline_ref (pipeline);
  self->values = plait_run_values_list (pipeline, earlier);
  self->given = given;

  g_ptr_array_set_size (self->rows, (int) self->values->len);
  add_rows (self, PLAIT_RUN_VALUE_PARAM, self->params);
  add_rows (self, PLAIT_RUN_VALUE_INPUT, self->inputs);
  add_rows (self, PLAIT_RUN_VALUE_OUTPUT, self->outputs);
  update (self);

  plait_present_dialog (GTK_WINDOW (self), parent);
  plait_focus_first (self->form);
}
