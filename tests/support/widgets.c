#include "tests/support/widgets.h"

#include "ui/document/settings.h"

/* GLib's own isolation would also hide the system's icons, and it leaks. */
PlaitSandbox *
plait_test_home_new (void)
{
  PlaitSandbox *home = plait_sandbox_new ();

  g_setenv ("XDG_DATA_HOME", home->path, TRUE);
  g_setenv ("XDG_STATE_HOME", home->path, TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_assert_true (plait_settings_load_schema (PLAIT_SCHEMA_FOLDER, NULL));

  return home;
}

GtkWidget *
plait_test_window_new (GtkWidget *content, int width, int height)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  GtkWidget *window = adw_window_new ();

  gtk_css_provider_load_from_resource (style, "/org/plait/Plait/style.css");
  gtk_style_context_add_provider_for_display (gtk_widget_get_display (window),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  gtk_window_set_default_size (GTK_WINDOW (window), width, height);
  adw_window_set_content (ADW_WINDOW (window), content);
  gtk_window_present (GTK_WINDOW (window));

  return window;
}

gpointer
plait_find_widget (gpointer root, GType type)
{
  gpointer found = G_TYPE_CHECK_INSTANCE_TYPE (root, type) ? root : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = plait_find_widget (child, type);

  return found;
}

static void
append_labels (GString *out, GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    return;

  if (GTK_IS_LABEL (widget))
    g_string_append_printf (out, "%s|", gtk_label_get_text (GTK_LABEL (widget)));

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    append_labels (out, child);
}

gboolean
plait_widget_says (gpointer root, const char *text)
{
  g_autoptr (GString) labels = g_string_new ("|");

  append_labels (labels, root);
  return strstr (labels->str, text) != NULL;
}

static void
note_notification (GObject *object, GParamSpec *property, GPtrArray *names)
{
  g_ptr_array_add (names, (gpointer) property->name);
}

void
plait_watch_notifications (gpointer object)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_object_set_data_full (object, "notified", names, (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect (object, "notify", G_CALLBACK (note_notification), names);
}

void
plait_assert_notified (gpointer object, const char *expected)
{
  GPtrArray *names = g_object_get_data (object, "notified");
  g_autofree char *notified = g_strjoinv (" ", (GStrv) names->pdata);

  g_assert_cmpstr (notified, ==, expected);
  g_ptr_array_set_size (names, 0);
}

#ifdef __SANITIZE_ADDRESS__
/* GLib leaks its first table of quarks on purpose once a program outgrows it, as the editor does.
 * It makes the table while it is loaded, in a stack too short to suppress, so this holds on to it.
 */
#define QUARK_TABLE_BYTES (2048 * sizeof (char *))

static const volatile void *volatile first_quark_table;

void __sanitizer_malloc_hook (const volatile void *block, size_t size);

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  if (size == QUARK_TABLE_BYTES && first_quark_table == NULL)
    first_quark_table = block;
}
#endif
