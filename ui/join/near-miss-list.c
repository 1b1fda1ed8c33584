#include "ui/join/near-miss-list.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/explain/difference.h"
#include "engine/explain/wording.h"
#include "ui/join/key-label.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define COUNT_CHARACTERS 7

static GtkWidget *
make_line (GtkWidget *key, GtkWidget *nearest, const char *count)
{
  GtkWidget *keys = plait_hbox_new (12, key, nearest, NULL);
  GtkWidget *rows = g_object_new (GTK_TYPE_LABEL, "label", count, "xalign", 1.0, "width-chars",
                                  COUNT_CHARACTERS, NULL);

  g_object_set (keys, "homogeneous", TRUE, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (rows, "dim-label");
  gtk_widget_add_css_class (rows, "numeric");
  return plait_hbox_new (12, keys, rows, NULL);
}

static char *
speak (const PlaitNearMiss *miss)
{
  g_autofree char *key = plait_key_quote (miss->key);
  g_autofree char *nearest = miss->nearest != NULL ? plait_key_quote (miss->nearest) : NULL;
  g_autofree char *rows = plait_count_format (ngettext ("%s row", "%s rows", miss->rows),
                                              miss->rows);

  /* Translators: a key, then as "2 rows", then another key. */
  if (nearest != NULL)
    return g_strdup_printf (_ ("%s, in %s, is nearest to %s"), key, rows, nearest);
  return g_strdup_printf (_ ("%s, in %s, is like no other key"), key, rows);
}

static GtkWidget *
make_row (const PlaitNearMiss *miss)
{
  g_autofree char *count = plait_count_to_text (miss->rows);
  g_autofree char *spoken = speak (miss);
  GtkWidget *nearest = miss->nearest != NULL
                           ? plait_key_label_new (miss->nearest, miss->key, "monospace")
                           : plait_line_new (_ ("Nothing like it"), "dim-label");
  GtkWidget *line = make_line (plait_key_label_new (miss->key, miss->nearest, "monospace"), nearest,
                               count);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "activatable", FALSE, NULL);

  plait_name_control (row, spoken);
  return row;
}

/* A's keys that have a nearest one are the review's. */
static gboolean
is_listed (const PlaitNearMiss *miss, guint side)
{
  return miss->side == side && (side == PLAIT_B || miss->nearest == NULL);
}

static gboolean
lists_any (const GArray *misses, guint side)
{
  for (guint i = 0; i < misses->len; i++)
    if (is_listed (&g_array_index (misses, PlaitNearMiss, i), side))
      return TRUE;
  return FALSE;
}

static void
add_side (GtkBox *content, const GArray *misses, guint side)
{
  const char *title = side == PLAIT_A ? _ ("Only in A") : _ ("Only in B");
  const char *other = side == PLAIT_A ? _ ("Nearest in B") : _ ("Nearest in A");
  GtkWidget *heading = make_line (plait_line_new (title, "heading"),
                                  plait_line_new (other, "heading"), _ ("Rows"));
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  for (guint i = 0; i < misses->len; i++)
    if (is_listed (&g_array_index (misses, PlaitNearMiss, i), side))
      gtk_list_box_append (GTK_LIST_BOX (list),
                           make_row (&g_array_index (misses, PlaitNearMiss, i)));

  plait_name_control (list, title);
  gtk_widget_add_css_class (heading, "columns");
  gtk_box_append (content, heading);
  gtk_box_append (content, list);
}

GtkWidget *
plait_near_miss_list_new (const PlaitExplanation *explanation)
{
  g_autofree char *sample = plait_explanation_describe_miss_sample (explanation);
  g_autofree char *in_all = plait_forecast_describe_unmatched_keys (&explanation->forecast);
  g_autofree char *remark = g_strjoin (" ", in_all, sample, NULL);
  GtkBox *content = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  if (sample != NULL)
    gtk_box_append (content, plait_remark_new (remark));
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (lists_any (explanation->near_misses, side))
      add_side (content, explanation->near_misses, side);

  return GTK_WIDGET (content);
}
