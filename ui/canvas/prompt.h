/* A popover that asks for a node's name or a note's text. Unless Escape closes it, it emits
 * "answered" with the text, so that nothing typed is lost to a stray click. */
#pragma once

#include <gtk/gtk.h>

#define PLAIT_TYPE_PROMPT (plait_prompt_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPrompt, plait_prompt, PLAIT, PROMPT, GtkPopover)

/* Gets it ready to pop up, showing @text. */
void plait_prompt_ask (PlaitPrompt *self, const char *text, gboolean is_note);

/* Closes it without an answer. */
void plait_prompt_cancel (PlaitPrompt *self);
