/* A key, or a row's compared values, with what tells it from another marked. */
#pragma once

#include <gtk/gtk.h>

/* Returns a floating label. Both are spelled as an explanation spells keys; @other may be NULL.
 * @style is a style class, or NULL. */
GtkWidget *plait_key_label_new (const char *key, const char *other, const char *style);
