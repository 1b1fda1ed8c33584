#include "ui/join/key-label.h"

#include "engine/explain/difference.h"
#include "ui/widgets/controls.h"

/* Translucent, so that it suits light and dark; underlined, so that it needs no colour. */
#define MARK "<span background='#f5c211' bgalpha='35%' underline='single'>"

/* Without a least width, GTK tries laying a text out a few letters to a line, which is slow. */
#define MIN_CHARACTERS 10

GtkWidget *
plait_key_label_new (const char *key, const char *other, const char *style)
{
  static const PlaitKeyMarks marks = { MARK, "</span>", .is_markup = TRUE };
  g_autofree char *marked = plait_key_mark (key, other, &marks);
  g_autofree char *markup = g_strconcat ("<span insert_hyphens='false'>", marked, "</span>", NULL);
  GtkWidget *label = plait_paragraph_new (NULL, style);

  gtk_label_set_markup (GTK_LABEL (label), markup);
  g_object_set (label, "width-chars", MIN_CHARACTERS, "max-width-chars", MIN_CHARACTERS, "hexpand",
                TRUE, NULL);
  return label;
}
