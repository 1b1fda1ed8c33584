/* The settings in a file that the node's type does not declare. They are kept until removed. */
#pragma once

#include <gtk/gtk.h>

#include "ui/dialogs/node-draft.h"

/* Returns a floating widget that lists them. It is visible only while there are any. */
GtkWidget *plait_unknown_settings_new (PlaitNodeDraft *draft);
