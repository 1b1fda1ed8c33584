/* A path names a value in a record: address.city, items.0.sku, `No.`. Once in use, a path is
 * immutable. */
#pragma once

#include "engine/record/json.h"

typedef struct
{
  PlaitSpan name; /* Plain text, and also NUL-terminated. */
  gssize index;   /* The name as an array index, or -1. */
} PlaitPathStep;

typedef struct
{
  char *text;        /* As it was typed, for messages. */
  char *whole_name;  /* The steps joined by dots, without backticks. */
  gboolean is_exact; /* It never falls back on another letter case. */
  guint n_steps;     /* At least one. */
  PlaitPathStep steps[];
} PlaitPath;

PlaitPath *plait_path_parse (const char *text, GError **error);
void plait_path_free (PlaitPath *path);

/* Makes the path of the one field @name, whatever that holds. */
PlaitPath *plait_path_new_for_name (const char *name);

/* Returns an array that owns the paths, without those that cannot be parsed. */
GPtrArray *plait_path_parse_all (GStrv texts);

/* Splits "country, city" at the commas outside backticks. The caller frees the result. */
GStrv plait_path_split_list (const char *text);

/* Spells one field name as a path, in backticks if it needs them. The caller frees it. */
char *plait_path_quote_name (const char *name);

/* Spells all of it so, step by step. The caller frees it. */
char *plait_path_dup_quoted (const PlaitPath *path);

/* Whether its dots are plainly punctuation, as in "No." and "Amt. due" without backticks. */
gboolean plait_path_is_one_name (const PlaitPath *path);

/* The name of its last step, or all of it if it is one name. */
const char *plait_path_get_last_name (const PlaitPath *path);

/* Finds the value. Failing that it tries the whole path as one name, and then any letter case.
 * The result is absent if there is none. */
PlaitSpan plait_path_read (const PlaitPath *path, PlaitSpan record);

/* The same, but letter case must match. */
PlaitSpan plait_path_read_exactly (const PlaitPath *path, PlaitSpan record);

/* Whether none of @paths looks within a field, which may hold an array of objects. */
gboolean plait_paths_are_flat (const GPtrArray *paths);

/* Whether any of @paths could find its value at or within a record's field of this plain @name. */
gboolean plait_paths_may_enter (const GPtrArray *paths, PlaitSpan name);

/* The object or array that directly holds @value, which points into @record. */
PlaitSpan plait_path_find_parent (PlaitSpan record, PlaitSpan value);

/* Appends an object for each step of @path from @first on, with @value innermost. */
void plait_path_append_nested (GString *out, const PlaitPath *path, guint first, PlaitSpan value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPath, plait_path_free)
