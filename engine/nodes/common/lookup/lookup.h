/* Holds the rows of an input, numbered from 0, so that other rows can look up ("ask for") those
 * with the same key. The joins, compare and a columns merge all use it.
 *
 * Add every row. If it has spilled by then, it can only answer all lookups at once, so give it the
 * key of each row that will ask. Resolve it. Then take matches for the asking rows, in order. */
#pragma once

#include "engine/run/stage.h"
#include "engine/store/marks.h"

#define PLAIT_NO_NUMBER G_MAXUINT64

/* Which rows of a key it gives. */
typedef enum
{
  PLAIT_LOOKUP_ALL,
  PLAIT_LOOKUP_FIRST, /* With these two, it marks all the rows of a key that is asked for. */
  PLAIT_LOOKUP_LAST,
  PLAIT_LOOKUP_GROUPS, /* It groups its own rows: a key's first row matches all of that key. */
} PlaitLookupMode;

/* What is known of a row that it holds. */
typedef enum
{
  PLAIT_MARK_NONE = 0,
  PLAIT_MARK_MATCHED = 1, /* It is the partner of some row. */
  PLAIT_MARK_KEYLESS = 2, /* Its key was absent, so it is never given. */
  PLAIT_MARK_USED = 3,    /* It is a partner, and in the output. */
} PlaitMark;

typedef struct _PlaitLookup PlaitLookup;

PlaitLookup *plait_lookup_new (PlaitStage *stage, PlaitLookupMode mode);
void plait_lookup_free (PlaitLookup *lookup);

/* There is a key for each row. It takes its own reference to @rows. */
gboolean
plait_lookup_add (PlaitLookup *lookup, PlaitBatch *rows, const PlaitSpan *keys, GError **error);

guint64 plait_lookup_get_n_rows (const PlaitLookup *lookup);
gboolean plait_lookup_has_spilled (const PlaitLookup *lookup);

/* Only if it has spilled. A row with an absent key gets no match. */
gboolean plait_lookup_ask (PlaitLookup *lookup, const PlaitSpan *keys, guint count, GError **error);

/* A step. The functions below may be called once it is done. */
PlaitStep plait_lookup_resolve (PlaitLookup *lookup, PlaitStage *stage, GError **error);

/* Goes back, so that the next matches to be taken are those of the first asking row. */
void plait_lookup_rewind (PlaitLookup *lookup);

/* The first row that has the key of an earlier one, or PLAIT_NO_NUMBER. */
guint64 plait_lookup_get_first_repeat (const PlaitLookup *lookup);

/* A PlaitMark for each row. They belong to @lookup. */
PlaitMarks *plait_lookup_get_marks (PlaitLookup *lookup);

/* Returns a new reference to some of its rows, the first of which is number @first. */
PlaitBatch *plait_lookup_read_rows (PlaitLookup *lookup, guint64 first, GError **error);
