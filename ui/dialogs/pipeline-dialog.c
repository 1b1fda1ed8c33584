/* The pipeline's title, description, capacity, parameters and schemas. A member is rewritten only
 * once its control is edited, so what a file had wrong is kept until then. */
#include <glib/gi18n.h>

#include "engine/inspect/field-schema.h"
#include "engine/inspect/schemas.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/mentions.h"
#include "engine/record/build.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/frame.h"
#include "ui/dialogs/member-list.h"
#include "ui/dialogs/schema-import.h"
#include "ui/document/wording.h"
#include "ui/widgets/controls.h"

#define MAX_FIELDS_NAMED 8

#define PLAIT_TYPE_PIPELINE_DIALOG (plait_pipeline_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPipelineDialog, plait_pipeline_dialog, PLAIT, PIPELINE_DIALOG, AdwWindow)

struct _PlaitPipelineDialog
{
  AdwWindow parent_instance;

  PlaitDocument *document;
  PlaitPipeline *edited;    /* Its nodes still use the schemas' original names. */
  GHashTable *old_problems; /* Those that the nodes had at the start, in words. */

  GtkEditable *title;
  GtkTextBuffer *description;
  GtkEditable *capacity;
  PlaitMemberList *params;
  PlaitMemberList *schemas;
  AdwPreferencesGroup *schemas_group;
  GtkLabel *notices;
};

G_DEFINE_FINAL_TYPE (PlaitPipelineDialog, plait_pipeline_dialog, ADW_TYPE_WINDOW)

static char *
describe_schema (PlaitSpan schema)
{
  g_autoptr (PlaitFields) fields = plait_fields_new ();
  GString *names = g_string_new (NULL);
  const GPtrArray *top = fields->root->children;

  plait_fields_add_schema (fields, schema);
  for (guint i = 0; i < MIN (top->len, MAX_FIELDS_NAMED); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((PlaitField *) g_ptr_array_index (top, i))->name);

  if (top->len == 0)
    g_string_append (names, _ ("No fields"));
  else if (top->len > MAX_FIELDS_NAMED)
    g_string_append (names, "…");
  return g_string_free (names, FALSE);
}

static const PlaitMemberWords param_words = {
  .name = N_ ("Name of parameter %u"),
  .value = N_ ("Value of parameter %u"),
  .remove = N_ ("Remove parameter %u"),
};

static const PlaitMemberWords schema_words = {
  .name = N_ ("Name of schema %u"),
  .remove = N_ ("Remove schema %u"),
  .describe = describe_schema,
};

static PlaitPipeline *
compose (PlaitPipelineDialog *self)
{
  g_autofree char *renames = plait_member_list_dup_renames (self->schemas);

  return plait_pipeline_with_schemas_renamed (self->edited, plait_span_of_text (renames));
}

static char *
word_problem (const PlaitPipeline *pipeline, const PlaitProblem *problem)
{
  const PlaitPipeline *flat = plait_pipeline_get_flat (pipeline);
  g_autofree char *message = plait_problem_mention (problem, flat);

  return plait_node_label_message (
      problem->node != NULL ? plait_pipeline_find_node (flat, problem->node) : NULL, message);
}

/* The pipeline's own problems, and those that the edits would give its nodes. */
static void
list_problems (PlaitPipelineDialog *self, GPtrArray *sentences)
{
  g_autoptr (PlaitPipeline) pipeline = compose (self);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *sentence = word_problem (pipeline, g_ptr_array_index (problems, i));

      if (!g_hash_table_contains (self->old_problems, sentence))
        g_ptr_array_add (sentences, g_steal_pointer (&sentence));
    }
}

static void
check (PlaitPipelineDialog *self)
{
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_with_free_func (g_free);
  char *faults[] = { plait_member_list_check (self->params),
                     plait_member_list_check (self->schemas) };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    if (faults[i] != NULL)
      g_ptr_array_add (sentences, faults[i]);

  /* Members without names of their own could not be saved. */
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.apply", sentences->len == 0);
  if (sentences->len == 0)
    list_problems (self, sentences);
  plait_show_notices (self->notices, sentences);
}

static void
set_member (PlaitPipelineDialog *self, const char *name, const char *json)
{
  g_autoptr (PlaitPipeline) earlier = self->edited;

  self->edited = plait_pipeline_with_member (earlier, name, plait_span_of_text (json));
  check (self);
}

static void
set_text_member (PlaitPipelineDialog *self, const char *name, const char *text)
{
  g_autofree char *json = text[0] != '\0' ? plait_build_quote (text) : NULL;

  set_member (self, name, json);
}

static void
on_title_changed (PlaitPipelineDialog *self)
{
  set_text_member (self, "title", gtk_editable_get_text (self->title));
}

static void
on_description_changed (PlaitPipelineDialog *self)
{
  g_autofree char *text = plait_text_buffer_dup_text (self->description);

  set_text_member (self, "description", text);
}

static void
on_capacity_changed (PlaitPipelineDialog *self)
{
  g_autofree char *json = plait_entry_dup_number (self->capacity);

  set_member (self, "capacity", json);
}

static void
on_members_changed (PlaitPipelineDialog *self, PlaitMemberList *list)
{
  g_autofree char *json = plait_member_list_dup_object (list);

  set_member (self, list == self->params ? "params" : "schemas", json);
}

static void
on_schema_imported (PlaitPipelineDialog *self, const char *path, const char *schema)
{
  g_autofree char *name = plait_schema_dup_free_name (self->edited, path);

  plait_member_list_add (self->schemas, name, plait_span_of_text (schema));
}

static void
add_parameter (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plait_member_list_add (PLAIT_PIPELINE_DIALOG (widget)->params, "", PLAIT_SPAN ("\"\""));
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitPipelineDialog *self = PLAIT_PIPELINE_DIALOG (widget);
  g_autoptr (PlaitPipeline) pipeline = compose (self);

  plait_document_edit_trusted (self->document, pipeline);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
plait_pipeline_dialog_close_request (GtkWindow *window)
{
  PlaitPipelineDialog *self = PLAIT_PIPELINE_DIALOG (window);
  gboolean has_edits = plait_document_differs_from (self->document, self->edited);

  if (has_edits)
    plait_dialog_ask_to_discard (window);
  return has_edits;
}

static void
plait_pipeline_dialog_finalize (GObject *object)
{
  PlaitPipelineDialog *self = PLAIT_PIPELINE_DIALOG (object);

  g_clear_object (&self->document);
  g_clear_pointer (&self->edited, plait_pipeline_unref);
  g_clear_pointer (&self->old_problems, g_hash_table_unref);

  G_OBJECT_CLASS (plait_pipeline_dialog_parent_class)->finalize (object);
}

static void
plait_pipeline_dialog_class_init (PlaitPipelineDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_pipeline_dialog_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = plait_pipeline_dialog_close_request;

  plait_dialog_class_install_apply (widget_class, apply);
  gtk_widget_class_install_action (widget_class, "dialog.add-parameter", NULL, add_parameter);

  g_type_ensure (PLAIT_TYPE_MEMBER_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/pipeline-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitPipelineDialog, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitPipelineDialog, description);
  gtk_widget_class_bind_template_child (widget_class, PlaitPipelineDialog, capacity);
  gtk_widget_class_bind_template_child (widget_class, PlaitPipelineDialog, params);
  gtk_widget_class_bind_template_child (widget_class, PlaitPipelineDialog, schemas);
  gtk_widget_class_bind_template_child (widget_class, PlaitPipelineDialog, schemas_group);
}

static void
plait_pipeline_dialog_init (PlaitPipelineDialog *self)
{
  self->old_problems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->notices = plait_add_notices (adw_window_get_content (ADW_WINDOW (self)));
  plait_dialog_add_header_bar (ADW_WINDOW (self));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->capacity), G_STRINGIFY (PLAIT_DEFAULT_CAPACITY));
}

static void
note_old_problems (PlaitPipelineDialog *self)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (self->edited);

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = g_ptr_array_index (problems, i);

      if (problem->node != NULL)
        g_hash_table_add (self->old_problems,
                          word_problem (plait_document_get_pipeline (self->document), problem));
    }
}

static void
show_members (PlaitPipelineDialog *self)
{
  plait_entry_show_value (self->title, plait_pipeline_get_member (self->edited, "title"));
  plait_text_buffer_show_value (self->description,
                                plait_pipeline_get_member (self->edited, "description"));
  plait_entry_show_value (self->capacity, plait_pipeline_get_member (self->edited, "capacity"));
  plait_member_list_show (self->params, &param_words,
                          plait_pipeline_get_member (self->edited, "params"));
  plait_member_list_show (self->schemas, &schema_words,
                          plait_pipeline_get_member (self->edited, "schemas"));
}

static void
follow (PlaitPipelineDialog *self, gpointer control, const char *signal, GCallback callback)
{
  g_signal_connect_object (control, signal, callback, self, G_CONNECT_SWAPPED);
}

void
plait_show_pipeline_dialog (GtkWindow *parent, PlaitDocument *document)
{
  PlaitPipelineDialog *self = g_object_new (PLAIT_TYPE_PIPELINE_DIALOG, NULL);
  GtkWidget *import;

  self->document = g_object_ref (document);
  self->edited = plait_pipeline_ref (plait_document_get_pipeline (document));
  g_signal_connect_object (document, "is-held", G_CALLBACK (gtk_widget_get_visible), self,
                           G_CONNECT_SWAPPED);
  note_old_problems (self);
  show_members (self);
  check (self);

  import = plait_schema_import_new (self->edited, _ ("Import Schema"));
  gtk_widget_set_valign (import, GTK_ALIGN_CENTER);
  adw_preferences_group_set_header_suffix (self->schemas_group, import);

  follow (self, self->title, "changed", G_CALLBACK (on_title_changed));
  follow (self, self->description, "changed", G_CALLBACK (on_description_changed));
  follow (self, self->capacity, "changed", G_CALLBACK (on_capacity_changed));
  follow (self, self->params, "changed", G_CALLBACK (on_members_changed));
  follow (self, self->schemas, "changed", G_CALLBACK (on_members_changed));
  follow (self, import, "imported", G_CALLBACK (on_schema_imported));

  plait_present_dialog (GTK_WINDOW (self), parent);
  gtk_widget_grab_focus (GTK_WIDGET (self->title));
}
