/* Tells which rows repeat a key: all of each key's but the first, the last, or a stretch of them.
 * Rows are numbered from 0 as they are added.
 *
 * Unless the last is kept, rows are judged as they come for as long as the keys fit in memory. The
 * others are judged only once all have been added and it has been settled. */
#pragma once

#include "engine/run/stage.h"

typedef enum
{
  PLAIT_KEEP_FIRST,
  PLAIT_KEEP_LAST,
  PLAIT_KEEP_STRETCH,
} PlaitKeep;

/* The @count rows that follow the first @skip. */
typedef struct
{
  guint64 skip;
  guint64 count;
} PlaitStretch;

static inline gboolean
plait_stretch_holds (PlaitStretch stretch, guint64 row)
{
  return row >= stretch.skip && row - stretch.skip < stretch.count;
}

typedef struct
{
  guint64 row;
  guint64 kept_row; /* The one whose key it repeats. */
} PlaitRepeat;

typedef struct _PlaitRepeats PlaitRepeats;

PlaitRepeats *plait_repeats_new (PlaitStage *stage, PlaitKeep keep);
PlaitRepeats *plait_repeats_new_for_stretch (PlaitStage *stage, PlaitStretch stretch);
void plait_repeats_free (PlaitRepeats *repeats);

/* A row whose key is absent never repeats. */
gboolean
plait_repeats_add (PlaitRepeats *repeats, const PlaitSpan *keys, guint count, GError **error);

/* Whether the rows that were added last have been judged. Once FALSE, it stays so. */
gboolean plait_repeats_keeps_up (const PlaitRepeats *repeats);

/* A step, for once all have been added. */
PlaitStep plait_repeats_settle (PlaitRepeats *repeats, PlaitStage *stage, GError **error);

/* For a row that was judged by the last call to add, or by settling. */
gboolean plait_repeats_is_repeat (const PlaitRepeats *repeats, guint64 row);

/* Where the first is kept: the earliest repeat among the rows judged so far, or NULL. */
const PlaitRepeat *plait_repeats_get_earliest (const PlaitRepeats *repeats);
