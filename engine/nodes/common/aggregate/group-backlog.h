/* The pieces of ranked groups that wait on disk, from which the lowest ranks can be taken while the
 * rest stay open. */
#pragma once

#include "engine/nodes/common/aggregate/group-pieces.h"

typedef struct _PlaitGroupBacklog PlaitGroupBacklog;

/* @workspace must outlive it. */
PlaitGroupBacklog *plait_group_backlog_new (const PlaitWorkspace *workspace);
void plait_group_backlog_free (PlaitGroupBacklog *backlog);

/* A PlaitPieceFunc for a backlog. */
gboolean plait_group_backlog_add (gpointer backlog,
                                  PlaitPieceKind kind,
                                  const PlaitEntry *piece,
                                  GError **error);

/* G_MAXUINT64 if it is empty. */
guint64 plait_group_backlog_get_least_rank (const PlaitGroupBacklog *backlog);

/* Gives the pieces that rank below @limit to @func, in the order added. It reads and writes all the
 * others, which takes a while. */
gboolean plait_group_backlog_take (PlaitGroupBacklog *backlog,
                                   guint64 limit,
                                   PlaitPieceFunc func,
                                   gpointer data,
                                   GError **error);
