/* A pane is the records that are in just the same windows. Where windows overlap much, each key's
 * records are added up by pane first, so that it is the panes that go to every window. */
#include "engine/nodes/shape/group/window-rows.h"

/* One record may make many rows, so they are added this many at a time. */
#define ROWS_AT_ONCE 1024

#define MIN_OVERLAP_FOR_PANES 8

/* The start of a pane's key. */
typedef struct
{
  guint64 first;
  guint64 last;
} Pane;

struct _PlaitWindowRows
{
  PlaitGroups *groups;
  PlaitGroups *panes;   /* May be NULL. */
  gboolean minds_order; /* Of the records, so only one pane may be open. */
  Pane latest;
  GString *piece_key;

  /* Rows of the present batch that are yet to be added. */
  const PlaitKeyedBatch *keyed;
  PlaitOutput *output;
  PlaitGroupRows pending;
  GString *bytes; /* Of their keys. */
  PlaitSpan keys[ROWS_AT_ONCE];
  guint records[ROWS_AT_ONCE];
};

static gboolean
may_go_on (GError **error)
{
  return !g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error);
}

static gboolean
spread_pane (gpointer data, PlaitPieceKind kind, const PlaitEntry *piece, GError **error)
{
  PlaitWindowRows *rows = data;
  GString *key = g_string_set_size (rows->piece_key, PLAIT_RANK_BYTES);
  gboolean is_added = may_go_on (error);
  Pane pane;

  memcpy (&pane, piece->key.data, sizeof pane);
  plait_append (key,
                plait_span_between (piece->key.data + sizeof pane, plait_span_end (piece->key)));
  for (guint64 rank = pane.first; is_added && rank <= pane.last; rank++)
    {
      memcpy (key->str, &(guint64){ GUINT64_TO_BE (rank) }, PLAIT_RANK_BYTES);
      is_added = plait_groups_add_piece (
          rows->groups, &(PlaitEntry){ 0, plait_span_of_string (key), piece->value }, error);
    }

  return is_added;
}

static gboolean
has_op (const PlaitAggregates *aggregates, PlaitAggregateOp first, PlaitAggregateOp last)
{
  for (guint i = 0; i < aggregates->count; i++)
    if (aggregates->items[i].op >= first && aggregates->items[i].op <= last)
      return TRUE;
  return FALSE;
}

PlaitWindowRows *
plait_window_rows_new (PlaitStage *stage,
                       const PlaitGroupPlan *plan,
                       PlaitGroups *groups,
                       guint overlap)
{
  PlaitWindowRows *rows = g_new0 (PlaitWindowRows, 1);
  PlaitGroupPlan unranked = *plan;

  rows->groups = groups;
  rows->piece_key = g_string_new (NULL);
  rows->bytes = g_string_new (NULL);

  /* A trace, a distinct count and a median need each record itself. */
  if (overlap < MIN_OVERLAP_FOR_PANES || plait_stage_is_traced (stage) ||
      has_op (plan->aggregates, PLAIT_AGGREGATE_COUNT_DISTINCT, PLAIT_AGGREGATE_COUNT_DISTINCT) ||
      has_op (plan->aggregates, PLAIT_AGGREGATE_MEDIAN, PLAIT_AGGREGATE_MEDIAN))
    return rows;

  unranked.is_ranked = FALSE;
  rows->panes = plait_groups_new (stage, &unranked);
  rows->minds_order = has_op (plan->aggregates, PLAIT_AGGREGATE_MIN, PLAIT_AGGREGATE_COLLECT);
  plait_groups_pass_on (rows->panes, spread_pane, rows);
  return rows;
}

void
plait_window_rows_free (PlaitWindowRows *rows)
{
  g_clear_pointer (&rows->panes, plait_groups_free);
  g_string_free (rows->piece_key, TRUE);
  g_string_free (rows->bytes, TRUE);
  g_free (rows);
}

void
plait_window_rows_begin (PlaitWindowRows *rows,
                         const PlaitKeyedBatch *keyed,
                         const PlaitAggregateValues *values,
                         PlaitOutput *output)
{
  rows->keyed = keyed;
  rows->output = output;
  rows->pending = (PlaitGroupRows){ keyed->batch, keyed->first, values, .keys = rows->keys,
                                    .records = rows->records };
}

gboolean
plait_window_rows_end (PlaitWindowRows *rows, GError **error)
{
  const char *at = rows->bytes->str;

  for (guint i = 0; i < rows->pending.count; at += rows->keys[i++].len)
    rows->keys[i].data = at;

  gboolean is_added = may_go_on (error) &&
                      plait_groups_add (rows->panes != NULL ? rows->panes : rows->groups,
                                        &rows->pending, rows->output, error);

  rows->pending.count = 0;
  g_string_truncate (rows->bytes, 0);
  return is_added;
}

static gboolean
add_row (PlaitWindowRows *rows, gconstpointer start, gsize size, guint record, GError **error)
{
  PlaitSpan key = rows->keyed->keys->items[record];

  plait_append (rows->bytes, (PlaitSpan){ start, size });
  plait_append (rows->bytes, key);
  rows->keys[rows->pending.count].len = size + key.len;
  rows->records[rows->pending.count++] = record;
  return rows->pending.count < ROWS_AT_ONCE || plait_window_rows_end (rows, error);
}

gboolean
plait_window_rows_add (PlaitWindowRows *rows,
                       guint record,
                       guint64 first_rank,
                       guint64 last_rank,
                       GError **error)
{
  Pane pane = { first_rank, last_rank };
  gboolean is_added = TRUE;

  if (rows->panes == NULL)
    {
      for (guint64 rank = first_rank; is_added && rank <= last_rank; rank++)
        is_added = add_row (rows, &(guint64){ GUINT64_TO_BE (rank) }, PLAIT_RANK_BYTES, record,
                            error);
      return is_added;
    }

  if (rows->minds_order && (pane.first != rows->latest.first || pane.last != rows->latest.last))
    is_added = plait_window_rows_end (rows, error) && plait_window_rows_flush (rows, error);
  rows->latest = pane;
  return is_added && add_row (rows, &pane, sizeof pane, record, error);
}

gboolean
plait_window_rows_flush (PlaitWindowRows *rows, GError **error)
{
  return rows->panes == NULL || plait_groups_flush (rows->panes, error);
}
