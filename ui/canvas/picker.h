/* A popover in which one of a list of choices is found by typing. It emits "picked" with the data
 * of the choice that is made. */
#pragma once

#include <gtk/gtk.h>

#include "ui/graph/offers.h"

#define PLAIT_TYPE_PICKER (plait_picker_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPicker, plait_picker, PLAIT, PICKER, GtkPopover)

/* Empties it for a new question. */
void plait_picker_reset (PlaitPicker *self, const char *title);

/* It shows the icon of @type. That and @subtitle may be NULL. @data is borrowed. */
void plait_picker_add (PlaitPicker *self,
                       const PlaitNodeType *type,
                       const char *title,
                       const char *subtitle,
                       gconstpointer data);

/* A choice whose data is the static @offer, and which its keywords find too. */
void plait_picker_add_offer (PlaitPicker *self, const PlaitOffer *offer);
