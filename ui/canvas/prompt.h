/* A popover that asks for a node's name or a note's text. However it is closed, but for Escape, it
 * emits "answered" with the text, so that nothing typed is lost to a stray click. */
#pragma once

#include <gtk/gtk.h>

#define PLAIT_TYPE_PROMPT (plait_prompt_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPrompt, plait_prompt, PLAIT, PROMPT, GtkPopover)

/* These get it ready to pop up. */
void plait_prompt_ask_name (PlaitPrompt *self, const char *name);
void plait_prompt_ask_note (PlaitPrompt *self, const char *text);

/* Closes it without an answer. */
void plait_prompt_cancel (PlaitPrompt *self);
