/* The best keys for a join, as a list of buttons. It hides itself when there are none. Each
 * activates "advice.keys" with its place among the explanation's suggestions, as a guint32. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"

#define PLAIT_TYPE_KEY_SUGGESTIONS (plait_key_suggestions_get_type ())
G_DECLARE_FINAL_TYPE (PlaitKeySuggestions, plait_key_suggestions, PLAIT, KEY_SUGGESTIONS, GtkBox)

/* A NULL @explanation hides it. */
void plait_key_suggestions_show (PlaitKeySuggestions *self, const PlaitExplanation *explanation);
