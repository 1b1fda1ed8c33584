/* A set of byte strings, such as field names or encoded keys, numbered from 0 in the order that
 * they were first added. It keeps its own copies. Many threads may read one that none changes. */
#pragma once

#include "engine/base/span.h"

#define PLAIT_NO_NAME G_MAXUINT

/* A caller that adds keys without bound must spill before it has this many. */
#define PLAIT_MAX_NAMES (1 << 30)

typedef struct _PlaitNames PlaitNames;

PlaitNames *plait_names_new (void);
void plait_names_free (PlaitNames *names);

guint plait_names_get_count (const PlaitNames *names);

/* Its peak memory, which it reaches while it grows. */
guint64 plait_names_get_size (const PlaitNames *names);

/* Also NUL-terminated. Valid until the next name is added. */
PlaitSpan plait_names_get (const PlaitNames *names, guint number);

/* Both return the name's number; finding gives PLAIT_NO_NAME for one that is not there. */
guint plait_names_add (PlaitNames *names, PlaitSpan name);
guint plait_names_find (const PlaitNames *names, PlaitSpan name);

/* The same for many at once, which hides the wait for memory in a large set.
 * An absent name gives PLAIT_NO_NAME. */
void plait_names_add_many (PlaitNames *names, const PlaitSpan *many, guint count, guint *numbers);
void
plait_names_find_many (const PlaitNames *names, const PlaitSpan *many, guint count, guint *numbers);

/* Adds the first free one of @stem, @stem+@glue+2, @stem+@glue+3…, and returns its number. */
guint plait_names_add_unique (PlaitNames *names, PlaitSpan stem, const char *glue);

/* The same for a stem that repeats: it tries only numbers after @last, and updates @last. */
guint plait_names_add_numbered (PlaitNames *names, PlaitSpan stem, const char *glue, guint *last);

/* Adds the plain names of an object's members. @scratch is overwritten. */
void plait_names_add_members (PlaitNames *names, PlaitSpan object, GString *scratch);

/* Returns the names as a list that the caller frees. */
GStrv plait_names_dup_list (const PlaitNames *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitNames, plait_names_free)
