/* Numbers that wait to leave: the lowest rank first, and within a rank as they came. */
#pragma once

#include <glib.h>

typedef struct _PlaitRankQueue PlaitRankQueue;

PlaitRankQueue *plait_rank_queue_new (void);
void plait_rank_queue_free (PlaitRankQueue *queue);

void plait_rank_queue_push (PlaitRankQueue *queue, guint64 rank, guint number);

/* G_MAXUINT64 if it is empty, and nothing may then be popped. */
guint64 plait_rank_queue_get_least (const PlaitRankQueue *queue);
guint plait_rank_queue_pop (PlaitRankQueue *queue);

void plait_rank_queue_empty (PlaitRankQueue *queue);

/* About how much memory it takes. */
guint64 plait_rank_queue_get_size (const PlaitRankQueue *queue);
