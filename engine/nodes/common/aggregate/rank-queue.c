#include "engine/nodes/common/aggregate/rank-queue.h"

#include "engine/base/span.h"

/* What a tree's node and an array take, with the allocator's share. */
#define BYTES_PER_RANK 192

typedef struct
{
  guint64 rank;
  GArray *numbers;
  guint n_popped;
} Line;

struct _PlaitRankQueue
{
  GTree *lines; /* Each is its own key. */
  guint64 count;
};

static int
compare_lines (gconstpointer a, gconstpointer b, gpointer data)
{
  return PLAIT_COMPARE (((const Line *) a)->rank, ((const Line *) b)->rank);
}

static void
line_free (gpointer line)
{
  g_array_unref (((Line *) line)->numbers);
  g_free (line);
}

PlaitRankQueue *
plait_rank_queue_new (void)
{
  PlaitRankQueue *queue = g_new0 (PlaitRankQueue, 1);

  queue->lines = g_tree_new_full (compare_lines, NULL, line_free, NULL);
  return queue;
}

void
plait_rank_queue_free (PlaitRankQueue *queue)
{
  g_tree_unref (queue->lines);
  g_free (queue);
}

void
plait_rank_queue_push (PlaitRankQueue *queue, guint64 rank, guint number)
{
  Line *line = g_tree_lookup (queue->lines, &(Line){ .rank = rank });

  if (line == NULL)
    {
      line = g_new (Line, 1);
      *line = (Line){ rank, g_array_new (FALSE, FALSE, sizeof number), 0 };
      g_tree_insert (queue->lines, line, line);
    }

  g_array_append_val (line->numbers, number);
  queue->count++;
}

guint64
plait_rank_queue_get_least (const PlaitRankQueue *queue)
{
  GTreeNode *first = g_tree_node_first (queue->lines);

  return first != NULL ? ((const Line *) g_tree_node_key (first))->rank : G_MAXUINT64;
}

guint
plait_rank_queue_pop (PlaitRankQueue *queue)
{
  Line *line = g_tree_node_key (g_tree_node_first (queue->lines));
  guint number = g_array_index (line->numbers, guint, line->n_popped++);

  if (line->n_popped == line->numbers->len)
    g_tree_remove (queue->lines, line);
  queue->count--;
  return number;
}

void
plait_rank_queue_empty (PlaitRankQueue *queue)
{
  g_tree_remove_all (queue->lines);
  queue->count = 0;
}

guint64
plait_rank_queue_get_size (const PlaitRankQueue *queue)
{
  return (guint64) g_tree_nnodes (queue->lines) * BYTES_PER_RANK + queue->count * sizeof (guint);
}
