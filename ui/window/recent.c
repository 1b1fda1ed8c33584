#include "ui/window/recent.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

#define APP_NAME "Plait"
#define MAX_ITEMS 10

char *
plait_path_dup_short (const char *path)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *relative = g_file_get_relative_path (home, file);
  g_autofree char *from_home = g_build_filename ("~", relative, NULL);

  return g_filename_display_name (relative != NULL || g_file_equal (home, file) ? from_home : path);
}

void
plait_recent_add (const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  GtkRecentData data = {
    .mime_type = "application/x-plait+json",
    .app_name = APP_NAME,
    .app_exec = "plait %f",
  };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

static void
fill (GMenu *menu)
{
  g_autolist (GtkRecentInfo)
      items = gtk_recent_manager_get_items (gtk_recent_manager_get_default ());
  guint count = 0;

  g_menu_remove_all (menu);
  items = g_list_sort (items, compare_newest_first);
  for (GList *link = items; link != NULL && count < MAX_ITEMS; link = link->next)
    if (gtk_recent_info_has_application (link->data, APP_NAME) &&
        gtk_recent_info_exists (link->data))
      {
        const char *uri = gtk_recent_info_get_uri (link->data);
        g_autofree char *path = g_filename_from_uri (uri, NULL, NULL);
        g_autofree char *shown = plait_path_dup_short (path);

        plait_menu_append_plain (menu, shown, "win.open-uri", uri);
        count++;
      }

  /* No such action exists, so it is greyed out. */
  if (count == 0)
    g_menu_append (menu, _ ("No Recent Pipelines"), "win.none");
}

GMenuModel *
plait_recent_menu_new (void)
{
  GMenu *menu = g_menu_new ();

  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (fill), menu,
                           G_CONNECT_SWAPPED);
  fill (menu);

  return G_MENU_MODEL (menu);
}
