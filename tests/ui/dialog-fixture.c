#include "tests/ui/dialog-fixture.h"

#include <adwaita.h>

#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/members.h"
#include "tests/support/model.h"

#define SOURCE                                                                                     \
  "{'id':'s','type':'source','config':{'text':'{\\'staff\\':[{\\'id\\':7}],\\'n\\':2}'}}"

static GtkWindow *
find_window_over (gpointer parent)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWindow *found = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (gtk_window_get_transient_for (window) == parent)
        found = window;
    }

  return found;
}

void
watch_dialog (Fixture *fixture)
{
  g_set_weak_pointer (&fixture->dialog, GTK_WIDGET (find_window_over (fixture->parent)));
  g_assert_nonnull (fixture->dialog);
}

void
load (Fixture *fixture, const char *members, const char *nodes)
{
  g_autofree char *text = g_strdup_printf ("{'plait':1,%s'nodes':[" SOURCE ",%s]}", members, nodes);
  g_autofree char *json = plait_model_json (text);
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_text (
      plait_node_types (), plait_span_of_text (json), g_get_tmp_dir (), NULL);

  fixture->parent = GTK_WINDOW (gtk_window_new ());
  fixture->document = plait_document_new_for_pipeline (pipeline);
}

void
open_node (Fixture *fixture, const char *nodes)
{
  load (fixture, "", nodes);
  plait_show_node_dialog (fixture->parent, fixture->document, "n");
  watch_dialog (fixture);
}

gboolean
end_dialog (Fixture *fixture, const char *action)
{
  g_assert_true (gtk_widget_activate_action (fixture->dialog, action, NULL));

  GtkWindow *alert = fixture->dialog != NULL ? find_window_over (fixture->dialog) : NULL;
  gboolean asks = alert != NULL;

  if (asks)
    {
      adw_message_dialog_response (ADW_MESSAGE_DIALOG (alert), "discard");
      gtk_window_destroy (alert);
    }

  while (fixture->dialog != NULL)
    g_main_context_iteration (NULL, TRUE);
  return asks;
}

/* The document goes only once the dialog's draft has. */
void
fixture_clear (Fixture *fixture)
{
  PlaitDocument *document = fixture->document;

  gtk_window_destroy (fixture->parent);
  g_object_add_weak_pointer (G_OBJECT (document), (gpointer *) &fixture->document);
  g_object_unref (document);
  while (fixture->document != NULL)
    g_main_context_iteration (NULL, TRUE);
}

gboolean
is_named (GtkWidget *widget, const char *name)
{
  g_autofree char *other = NULL;

  if (GTK_IS_LABEL (widget) ||
      !gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL))
    return FALSE;

  other = gtk_test_accessible_check_property (GTK_ACCESSIBLE (widget),
                                              GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  return other == NULL;
}

gboolean
says (GtkWidget *widget, const char *text)
{
  return GTK_IS_LABEL (widget) && strstr (gtk_label_get_text (GTK_LABEL (widget)), text) != NULL;
}

gpointer
search (GtkWidget *widget, gboolean (*matches) (GtkWidget *, const char *), const char *text)
{
  GtkWidget *found = matches (widget, text) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      found = search (child, matches, text);
  return found;
}

gpointer
find (Fixture *fixture, const char *name)
{
  GtkWidget *control = search (fixture->dialog, is_named, name);

  if (control == NULL)
    g_error ("No control is named “%s”", name);
  return control;
}

void
click (Fixture *fixture, const char *name)
{
  g_signal_emit_by_name (find (fixture, name), "clicked");
}

void
await_text (Fixture *fixture, const char *text)
{
  while (search (fixture->dialog, says, text) == NULL)
    g_main_context_iteration (NULL, TRUE);
}

PlaitNode *
get_node (Fixture *fixture, const char *id)
{
  return plait_pipeline_find_node (plait_document_get_pipeline (fixture->document), id);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* Settings are in the order in which they were set, which may depend on when the fields arrive. */
static char *
sort_settings (PlaitSpan config)
{
  g_auto (GStrv) names = plait_members_dup_names (config);
  GString *sorted = plait_members_copy (PLAIT_ABSENT);

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (guint i = 0; names[i] != NULL; i++)
    plait_member_set (sorted, names[i], plait_member_get (config, names[i]));

  return g_string_free (sorted, FALSE);
}

void
apply_and_expect (Fixture *fixture, const char *config)
{
  g_autofree char *json = plait_model_json (config);
  g_autofree char *expected = sort_settings (plait_span_of_text (json));
  g_autofree char *actual = NULL;

  end_dialog (fixture, "dialog.apply");
  actual = sort_settings (get_node (fixture, "n")->config.json);
  g_assert_cmpstr (actual, ==, expected);
}
