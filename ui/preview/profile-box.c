#include "ui/preview/profile-box.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

/* Of the tallest bar, so that one row among thousands still shows. */
#define LEAST_BAR 0.03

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

static GtkWidget *
new_bin (const PlaitNumberProfile *numbers, guint bin, guint64 most)
{
  g_autofree char *from = plait_bins_dup_edge_text (&numbers->bins, bin);
  g_autofree char *to = plait_bins_dup_edge_text (&numbers->bins, bin + 1);
  g_autofree char *count = plait_count_to_text (numbers->counts[bin]);
  g_autofree char *name = g_strdup_printf (ngettext ("From %s to below %s: %s row",
                                                     "From %s to below %s: %s rows",
                                                     numbers->counts[bin]),
                                           from, to, count);
  double share = (double) numbers->counts[bin] / (double) most;
  GtkWidget *bar = g_object_new (
      GTK_TYPE_PROGRESS_BAR, "orientation", GTK_ORIENTATION_VERTICAL, "inverted", TRUE, "fraction",
      share > 0 ? MAX (share, LEAST_BAR) : 0, "hexpand", TRUE, "tooltip-text", name, NULL);

  plait_name_control (bar, name);
  return bar;
}

static void
add_histogram (GtkBox *box, const PlaitNumberProfile *numbers)
{
  g_autofree char *from = plait_bins_dup_edge_text (&numbers->bins, 0);
  g_autofree char *to = plait_bins_dup_edge_text (&numbers->bins, numbers->bins.count);
  GtkWidget *bars = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 1);
  GtkWidget *ends = new_pair (from, to);
  guint64 most = 1;

  for (guint i = 0; i < numbers->bins.count; i++)
    most = MAX (most, numbers->counts[i]);
  for (guint i = 0; i < numbers->bins.count; i++)
    gtk_box_append (GTK_BOX (bars), new_bin (numbers, i, most));

  gtk_widget_add_css_class (bars, "profile-histogram");
  gtk_widget_add_css_class (ends, "caption");
  gtk_box_append (box, bars);
  gtk_box_append (box, ends);
}

void
plait_profile_box_fill (GtkBox *box, const PlaitProfile *profile)
{
  plait_box_empty (box);

  add_text (box, _ ("Sum"), profile->numbers.sum);
  add_text (box, _ ("Mean"), profile->numbers.mean);
  add_text (box, _ ("Median"), profile->numbers.median);
  if (profile->numbers.counts != NULL)
    add_histogram (box, &profile->numbers);

  add_count (box, _ ("Rows"), profile->rows);
  if (profile->unreadable > 0)
    add_count (box, _ ("Unreadable values"), profile->unreadable);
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
