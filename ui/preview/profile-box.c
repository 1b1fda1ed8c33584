#include "ui/preview/profile-box.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

static GtkWidget *
new_pair (const char *name, const char *value)
{
  GtkWidget *left = plait_line_new (name, NULL);
  GtkWidget *pair = plait_hbox_new (12, left, plait_line_new (value, "numeric"), NULL);

  gtk_widget_set_hexpand (left, TRUE);
  gtk_widget_add_css_class (pair, "profile-figure");

  return pair;
}

static void
add_text (GtkBox *box, const char *name, const char *value)
{
  if (value != NULL)
    gtk_box_append (box, new_pair (name, value));
}

static void
add_count (GtkBox *box, const char *name, guint64 count)
{
  g_autofree char *text = plait_count_to_text (count);

  add_text (box, name, text);
}

/* The bar lies behind the figures. */
static void
add_share (GtkBox *box, const char *name, guint64 count, guint64 all)
{
  g_autofree char *text = plait_count_to_text (count);
  GtkWidget *overlay;
  GtkWidget *pair;
  GtkWidget *bar;

  if (count == 0)
    return;

  bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction", (double) count / (double) all, NULL);
  gtk_widget_add_css_class (bar, "profile-share");
  plait_name_control (bar, name);

  pair = new_pair (name, text);
  overlay = g_object_new (GTK_TYPE_OVERLAY, "child", bar, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), pair);
  gtk_overlay_set_measure_overlay (GTK_OVERLAY (overlay), pair, TRUE);
  gtk_box_append (box, overlay);
}

static void
add_heading (GtkBox *box, const char *text)
{
  GtkWidget *heading = plait_line_new (text, "caption-heading");

  gtk_widget_add_css_class (heading, "profile-heading");
  gtk_box_append (box, heading);
}

void
plait_profile_box_fill (GtkBox *box, const PlaitProfile *profile)
{
  plait_box_empty (box);

  add_count (box, _ ("Rows"), profile->rows);
  add_count (box, _ ("Different values"), profile->distinct);
  add_text (box, _ ("Least"), profile->least);
  add_text (box, _ ("Greatest"), profile->greatest);

  add_heading (box, _ ("Kinds"));
  for (int kind = PLAIT_N_KINDS - 1; kind > PLAIT_KIND_NULL; kind--)
    add_share (box, plait_kind_get_label (kind), profile->kinds[kind], profile->rows);
  add_share (box, plait_blank_get_word (PLAIT_KIND_TEXT, ""), profile->empty, profile->rows);
  for (int kind = PLAIT_KIND_NULL; kind >= PLAIT_KIND_ABSENT; kind--)
    add_share (box, plait_blank_get_word (kind, ""), profile->kinds[kind], profile->rows);

  if (profile->n_common > 0)
    add_heading (box, _ ("Most Common"));
  for (guint i = 0; i < profile->n_common; i++)
    add_share (box, profile->common[i].text, profile->common[i].count, profile->rows);
}
