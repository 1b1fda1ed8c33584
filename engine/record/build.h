/* Writes compact JSON at the end of a GString. No span given here may point into that string. */
#pragma once

#include "engine/record/json.h"

/* Appends the plain UTF-8 @text as JSON text, quotes and all. */
void plait_build_text (GString *out, PlaitSpan text);

/* Appends an array of the plain @texts, which end in NULL. */
void plait_build_texts (GString *out, const char *const *texts);

/* Returns @text as JSON text, for the caller to free. */
char *plait_build_quote (const char *text);

/* Appends a comma, unless @out has just opened an object or array. */
static inline void
plait_build_comma (GString *out)
{
  char last = out->str[out->len - 1];

  if (last != '{' && last != '[')
    g_string_append_c (out, ',');
}

/* Adds to the array that is open in @out. */
static inline void
plait_build_element (GString *out, PlaitSpan value)
{
  plait_build_comma (out);
  plait_append (out, value);
}

/* Adds to the object that is open in @out. @name is JSON, as an iterator gives it. */
static inline void
plait_build_member (GString *out, PlaitSpan name, PlaitSpan value)
{
  plait_build_element (out, name);
  g_string_append_c (out, ':');
  plait_append (out, value);
}

/* Adds all that @container holds to the object or array that is open in @out. */
static inline void
plait_build_contents (GString *out, PlaitSpan container)
{
  if (container.len > 2)
    plait_build_element (out, plait_json_inside (container));
}

/* Both start a member with a plain @name; the caller appends its value. */
void plait_build_name (GString *out, const char *name);
void plait_build_name_span (GString *out, PlaitSpan name);

/* Starts a member with a plain @name, and opens its value with @bracket: '{' or '['. */
void plait_build_open_member (GString *out, const char *name, char bracket);

/* Whole members with a plain @name. A NULL @text adds nothing. */
void plait_build_text_member (GString *out, const char *name, const char *text);
void plait_build_message_member (GString *out, const char *name, const char *message);
void plait_build_count_member (GString *out, const char *name, guint64 count);

/* Appends @whole with @part, which points into it, replaced. */
void plait_build_replaced (GString *out, PlaitSpan whole, PlaitSpan part, PlaitSpan replacement);

/* Appends @object with the plain @name set to @value where it stands, or else last.
 * An absent @value removes the member. */
void plait_build_with_member (GString *out, PlaitSpan object, PlaitSpan name, PlaitSpan value);

/* Appends the two merged: objects member by member at every depth, and otherwise @b. */
void plait_build_merged (GString *out, PlaitSpan a, PlaitSpan b);

/* Appends @value indented by two spaces a level, as if it stood @depth levels deep.
 * The result is for people: it is no longer compact. */
void plait_build_pretty (GString *out, PlaitSpan value, guint depth);
