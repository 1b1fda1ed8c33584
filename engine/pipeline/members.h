/* Shorthands for the objects of a pipeline file, whose members have plain names. */
#pragma once

#include "engine/record/build.h"

PlaitSpan plait_member_get (PlaitSpan object, const char *name);
gboolean plait_member_exists (PlaitSpan object, const char *name);

/* NULL unless the member is a text. The caller frees it. */
char *plait_member_dup_text (PlaitSpan object, const char *name);

/* The names of an object's members, for the caller to free. */
GStrv plait_members_dup_names (PlaitSpan object);

/* Returns a copy of @object to edit and free: an empty one if it is no object. */
GString *plait_members_copy (PlaitSpan object);

/* These change @object in place. An absent @value or a NULL @text removes the member. */
void plait_member_set (GString *object, const char *name, PlaitSpan value);
void plait_member_set_text (GString *object, const char *name, const char *text);

/* For many look-ups in a large object: a table that points into it, for the caller to unref. */
GHashTable *plait_members_index (PlaitSpan object);
PlaitSpan plait_member_look_up (GHashTable *index, const char *name);
