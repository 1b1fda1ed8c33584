#include "ui/window/gallery.h"

#include <glib/gi18n.h>

#include "ui/document/examples.h"

static void
on_row_activated (GtkWidget *row, const char *name)
{
  g_autoptr (GtkWindow) gallery = g_object_ref (GTK_WINDOW (gtk_widget_get_root (row)));
  GtkWindow *parent = gtk_window_get_transient_for (gallery);

  gtk_window_close (gallery);
  gtk_widget_activate_action (GTK_WIDGET (parent), "win.open-example", "s", name);
}

static GtkWidget *
row_new (const PlaitExample *example)
{
  g_autofree char *title = g_markup_escape_text (example->title, -1);
  g_autofree char *subtitle = g_markup_escape_text (example->description, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "activatable", TRUE, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                           "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                           NULL));
  g_signal_connect (row, "activated", G_CALLBACK (on_row_activated),
                    (gpointer) g_intern_string (example->name));

  return row;
}

void
plait_show_gallery (GtkWindow *parent)
{
  g_autoptr (GPtrArray) examples = plait_examples_list ();
  AdwPreferencesWindow *gallery = g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title",
                                                _ ("Examples"), "transient-for", parent, "modal",
                                                TRUE, "destroy-with-parent", TRUE, NULL);
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, NULL);
  AdwPreferencesGroup *jobs = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Whole Jobs"),
                                            NULL);
  AdwPreferencesGroup *methods = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title",
                                               _ ("Merge Methods"), NULL);

  for (guint i = 0; i < examples->len; i++)
    {
      const PlaitExample *example = g_ptr_array_index (examples, i);

      adw_preferences_group_add (example->is_method ? methods : jobs, row_new (example));
    }

  adw_preferences_page_add (page, jobs);
  adw_preferences_page_add (page, methods);
  adw_preferences_window_add (gallery, page);
  gtk_window_present (GTK_WINDOW (gallery));
}
