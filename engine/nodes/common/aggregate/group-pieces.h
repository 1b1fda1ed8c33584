/* A table of groups, saved as entries that can be added up again later. Every entry's key starts
 * with that of its group. */
#pragma once

#include "engine/nodes/common/aggregate/group-table.h"
#include "engine/store/entry.h"

/* Distinct values and medians cannot be worked out piece by piece, and one group may have more
 * values than memory holds. So these are saved apart, and their results come as last pieces. */
typedef enum
{
  PLAIT_PIECE_GROUP,    /* A group's serial and key, and its head and tallies. */
  PLAIT_PIECE_DISTINCT, /* The key has a slot and a value's key too; the number is where that is. */
  PLAIT_PIECE_MEDIAN,   /* As plait_medians_add() takes it. The key has a slot too. */
  PLAIT_N_PIECE_KINDS,
} PlaitPieceKind;

/* The number of a last piece, which has no head. */
#define PLAIT_LAST_PIECE G_MAXUINT64

typedef gboolean (*PlaitPieceFunc) (gpointer data,
                                    PlaitPieceKind kind,
                                    const PlaitEntry *piece,
                                    GError **error);

/* Gives all that @table holds to @func, the groups in their order. */
gboolean
plait_group_table_save (PlaitGroupTable *table, PlaitPieceFunc func, gpointer data, GError **error);

/* Returns the last piece for a tally's @result, whose key is a group's key and a slot, and whose
 * number is a count. It points into that key and into @bytes, which it overwrites. */
PlaitEntry plait_piece_of_result (const PlaitEntry *result, GString *bytes);

/* Adds a group's @piece, or a last one, to @table, and sets @group to its number there. */
gboolean plait_group_table_add_piece (PlaitGroupTable *table,
                                      const PlaitEntry *piece,
                                      guint *group,
                                      GError **error);
