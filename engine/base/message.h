/* The text of messages. A message names its node's settings, their choices and its inputs as a
 * pipeline file spells them, in ‘single quotes’ in every language, so that a program can put in its
 * own names. Users' text is escaped on its way in, so it is never taken for such a name.
 * The caller frees each result. */
#pragma once

#include "engine/base/span.h"

/* For showing users' text. It spells out control characters and bytes that are not UTF-8, so that
 * none reaches a terminal. A text that is too long is cut, and ends in an ellipsis. */
char *plait_message_shorten (PlaitSpan text, gsize max_characters);

#define PLAIT_EXCERPT_CHARACTERS 120

/* The same for putting it in a message, whole or cut to a line or two. Whatever in it looks like a
 * ‘name’ gets an invisible guard. */
char *plait_message_escape (PlaitSpan text);
char *plait_message_excerpt (PlaitSpan text);

/* A part of a message that reads @in_file for someone who has the pipeline file, and @in_editor in
 * the editor. Neither may hold such a part itself. */
char *plait_message_either (const char *in_file, const char *in_editor);

/* @message with the editor's side of each such part. It is still a message. */
char *plait_message_for_editor (const char *message);

/* Returns what is to stand for @name and its quotes, or NULL to leave them. */
typedef char *(*PlaitRenameFunc) (const char *name, gpointer data);

/* These give @message as it is to be read or written out, without guards: with the file's
 * spellings, or with a program's own names. NULL gives NULL. */
char *plait_message_to_text (const char *message);
char *plait_message_rename (const char *message, PlaitRenameFunc rename, gpointer data);

/* Escapes each of the NULL-terminated @names, and lists them as “a”, “b”, “c”. */
char *plait_message_list (const char *const *names);

/* With the locale's thousands separators. */
char *plait_count_to_text (guint64 count);

/* Fills the one "%s" of @format with @count, written that way. */
char *plait_count_format (const char *format, guint64 count);
