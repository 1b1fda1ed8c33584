/* The inside of a lookup and of its matches, shared by the files of this folder alone. */
#pragma once

#include "engine/nodes/common/lookup/matches.h"
#include "engine/nodes/common/lookup/row-index.h"
#include "engine/run/partitions.h"
#include "engine/store/tape-set.h"

struct _PlaitLookup
{
  const PlaitWorkspace *workspace;
  PlaitLookupMode mode;
  guint64 n_rows;
  guint64 n_answered; /* Asking rows that have been given their matches. */
  PlaitMarks marks;

  /* In memory. */
  PlaitRowIndex *index; /* NULL once it has spilled. */
  PlaitClaim claim;
  GArray *batch_starts; /* The number of the first row of each of the index's batches. */
  guint8 *n_asks;       /* For each group: 0, 1 or more. */
  guint *first_unused;  /* For each group; NULL until rows pair off. */
  guint next_group;     /* The one that is to ask next, where its own rows do. */

  /* Spilled. */
  PlaitSpool *rows;
  PlaitPartitions *partitions; /* The rows, and then the asks, which have no value. */
  guint64 n_asked;
  PlaitTapeSet *answers; /* Numbered as the asks were. An ask that matched nothing has none. */
  PlaitMerger *merger;
  PlaitSpillFile *large_groups;
  GHashTable *first_unused_filed; /* From where each large group starts to that row's place. */
  GMutex lock;                    /* For the next, while parts are worked. */
  guint64 first_repeat;
};

/* An answer is a byte of these flags, and then its rows as entries, or else a PlaitExtent. */
enum
{
  PLAIT_ANSWER_IS_FILED = 1 << 0,
  PLAIT_ANSWER_HAS_SEVERAL = 1 << 1,
  PLAIT_ANSWER_IS_SECOND = 1 << 2, /* Exactly one row asked for this key before. */
};

/* Where entries stand, one after another. */
typedef struct
{
  guint64 start;
  guint64 end;
} PlaitExtent;

typedef struct
{
  PlaitExtent rows; /* In the matches' bytes, or in the file of large groups. Empty for none. */
  guint flags;
} PlaitRowAnswer;

struct _PlaitMatches
{
  PlaitLookup *lookup;
  guint count;

  /* In memory, for each row: its group or PLAIT_NO_NAME, and its first match or PLAIT_NO_ROW. */
  guint *groups;
  guint *firsts;

  /* Spilled. */
  PlaitRowAnswer *answers;
  GString *bytes;
};

/* answers.c. A PlaitPartFunc, which adds a tape to the answers. */
PlaitPartOutcome plait_lookup_answer_part (gpointer lookup, const PlaitTape *part, GError **error);
