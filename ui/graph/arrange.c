#include "ui/graph/arrange.h"

#include "ui/graph/slots.h"

static PlaitSlot *
follow (PlaitSlot *slots, const PlaitLink *link, PlaitCardSide side)
{
  const PlaitCard *card = plait_link_follow (link, side);

  return card != NULL && slots[card->index].card != NULL ? &slots[card->index] : NULL;
}

/* Puts each node one column past the last that feeds it. Those in a cycle stay where that leaves
 * them. */
static void
assign_columns (PlaitSlot *slots, const PlaitScene *scene)
{
  GQueue ready = G_QUEUE_INIT;
  PlaitSlot *slot;

  for (const PlaitLink *link = scene->links; link->to != NULL; link++)
    if (follow (slots, link, PLAIT_CARD_SIDE_INPUT) != NULL)
      slots[link->to->card->index].waiting++;

  for (guint i = 0; i < scene->n_cards; i++)
    if (slots[i].card != NULL && slots[i].waiting == 0)
      g_queue_push_tail (&ready, &slots[i]);

  while ((slot = g_queue_pop_head (&ready)) != NULL)
    for (guint i = 0; i < slot->card->links[PLAIT_CARD_SIDE_OUTPUT]->len; i++)
      {
        const PlaitLink *link = g_ptr_array_index (slot->card->links[PLAIT_CARD_SIDE_OUTPUT], i);
        PlaitSlot *next = follow (slots, link, PLAIT_CARD_SIDE_OUTPUT);

        if (next == NULL)
          continue;

        next->column = MAX (next->column, slot->column + 1);
        if (--next->waiting == 0)
          g_queue_push_tail (&ready, next);
      }
}

/* Moves a node that nothing feeds up to the first that it feeds, so that no wire is longer than it
 * need be. */
static void
pull_forward (PlaitSlot *slots, PlaitSlot *slot)
{
  const GPtrArray *links = slot->card->links[PLAIT_CARD_SIDE_OUTPUT];
  guint first = G_MAXUINT;

  for (guint i = 0; i < links->len; i++)
    {
      const PlaitSlot *next = follow (slots, g_ptr_array_index (links, i), PLAIT_CARD_SIDE_OUTPUT);

      if (next != NULL)
        first = MIN (first, next->column);
    }

  if (slot->card->links[PLAIT_CARD_SIDE_INPUT]->len == 0 && first != G_MAXUINT && first > 0)
    slot->column = first - 1;
}

/* A list of columns, each a list of slots. */
static GPtrArray *
list_columns (PlaitSlot *slots, const PlaitScene *scene)
{
  GPtrArray *columns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  assign_columns (slots, scene);
  for (guint i = 0; i < scene->n_cards; i++)
    {
      if (slots[i].card == NULL)
        continue;

      pull_forward (slots, &slots[i]);
      while (columns->len <= slots[i].column)
        g_ptr_array_add (columns, g_ptr_array_new ());

      g_ptr_array_add (g_ptr_array_index (columns, slots[i].column), &slots[i]);
    }

  return columns;
}

/* Where its wires on @side would run level on average, or else where it is. */
static float
find_level (PlaitSlot *slots, const PlaitSlot *slot, PlaitCardSide side)
{
  const GPtrArray *links = slot->card->links[side];
  float sum = 0;
  guint count = 0;

  for (guint i = 0; i < links->len; i++)
    {
      const PlaitLink *link = g_ptr_array_index (links, i);
      const PlaitSlot *other = follow (slots, link, side);
      float drop;

      if (other == NULL || !other->settled)
        continue;

      drop = ((float) link->from->row - (float) link->to->row) * PLAIT_STUB_PITCH;
      sum += other->y + (side == PLAIT_CARD_SIDE_INPUT ? drop : -drop);
      count++;
    }

  return count > 0 ? sum / (float) count : slot->y;
}

/* Stacks a column as near to its levels as it can be without overlapping. */
static void
settle (PlaitSlot *slots, GPtrArray *column, PlaitCardSide side)
{
  float free_from = -G_MAXFLOAT;
  float pushed = 0;

  for (guint i = 0; i < column->len; i++)
    {
      PlaitSlot *slot = g_ptr_array_index (column, i);

      slot->y = find_level (slots, slot, side);
    }

  plait_slots_sort_from_top (column);
  for (guint i = 0; i < column->len; i++)
    {
      PlaitSlot *slot = g_ptr_array_index (column, i);
      float y = MAX (slot->y, free_from);

      pushed += y - slot->y;
      slot->y = y;
      slot->settled = TRUE;
      free_from = y + (float) plait_snap (slot->card->bounds.size.height + PLAIT_ROW_GAP);
    }

  for (guint i = 0; i < column->len; i++)
    ((PlaitSlot *) g_ptr_array_index (column, i))->y -= pushed / (float) column->len;
}

/* Lays out the nodes, or only those without a place, with their top left corner at @corner. */
static void
arrange (PlaitChange *change, const PlaitScene *scene, gboolean all, graphene_point_t corner)
{
  g_autofree PlaitSlot *slots = g_new0 (PlaitSlot, scene->n_cards);
  g_autoptr (GPtrArray) columns = NULL;

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && (all || !card->placed))
      slots[card->index].card = card;

  /* The pass backwards puts A above B, and the second pass forwards follows that order. */
  columns = list_columns (slots, scene);
  for (guint i = 0; i < columns->len; i++)
    settle (slots, g_ptr_array_index (columns, i), PLAIT_CARD_SIDE_INPUT);
  for (guint i = columns->len; i > 0; i--)
    settle (slots, g_ptr_array_index (columns, i - 1), PLAIT_CARD_SIDE_OUTPUT);
  for (guint i = 0; i < columns->len; i++)
    settle (slots, g_ptr_array_index (columns, i), PLAIT_CARD_SIDE_INPUT);

  plait_slots_gather (slots, scene);
  plait_slots_fold (slots, scene);

  for (guint i = 0; i < scene->n_cards; i++)
    if (slots[i].card != NULL)
      plait_change_place (change, slots[i].card->key,
                          GRAPHENE_POINT_INIT (corner.x + slots[i].column * PLAIT_COLUMN_PITCH,
                                               plait_snap (corner.y + slots[i].y)));
}

void
plait_arrange_all (PlaitChange *change, const PlaitScene *scene)
{
  float left = 0;

  arrange (change, scene, TRUE, GRAPHENE_POINT_INIT (0, 0));

  /* The notes come first in a scene. */
  for (const PlaitCard *card = scene->cards; card->key != NULL && plait_card_is_note (card); card++)
    {
      int top = plait_snap (-card->bounds.size.height - PLAIT_ROW_GAP);

      plait_change_place (change, card->key, GRAPHENE_POINT_INIT (left, top));
      left += PLAIT_STICKY_WIDTH + PLAIT_GRID_STEP;
    }
}

PlaitPipeline *
plait_arrange_unplaced (PlaitPipeline *pipeline)
{
  g_autoptr (PlaitScene) scene = plait_scene_new (pipeline);
  g_autoptr (PlaitChange) change = NULL;
  graphene_rect_t taken = GRAPHENE_RECT_INIT (0, -PLAIT_ROW_GAP, 0, 0);
  guint n_placed = 0;

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->placed)
      graphene_rect_union (n_placed++ == 0 ? &card->bounds : &taken, plait_card_get_extent (card),
                           &taken);

  if (n_placed == scene->n_cards)
    return plait_pipeline_ref (pipeline);

  change = plait_change_new (pipeline);
  arrange (change, scene, FALSE,
           GRAPHENE_POINT_INIT (plait_snap (taken.origin.x),
                                taken.origin.y + taken.size.height + PLAIT_ROW_GAP));

  return plait_change_finish (change);
}
