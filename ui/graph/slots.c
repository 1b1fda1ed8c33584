#include "ui/graph/slots.h"

#include <math.h>

/* The width of the canvas in a new window, over its height. */
#define CANVAS_SHAPE 2.8F

/* In columns: a layout up to the first stays in one row, and rows are at least the second. */
#define MAX_UNFOLDED 8
#define MIN_ROW 5

/* It leaves lanes for the wires that lead back. */
#define FOLD_GAP 60

/* How much smaller the cards may be, to save one wire in each row from leading back. */
#define CUT_COST 0.05F

/* A frame with its nodes, or a node that is in none. */
typedef struct
{
  GPtrArray *slots;
  guint first; /* Columns. */
  guint last;
  float top;
  float bottom;
} Block;

typedef struct
{
  float top;
  float bottom;
  int n_wires;       /* That come into it, or pass it, from the columns before. */
  gboolean is_bound; /* A frame holds it to the column before. */
} Column;

static void
block_clear (gpointer data)
{
  g_ptr_array_unref (((Block *) data)->slots);
}

/* Takes over @slots. */
static void
add_block (GArray *blocks, GPtrArray *slots)
{
  Block block = { slots, G_MAXUINT, 0, G_MAXFLOAT, -G_MAXFLOAT };

  for (guint i = 0; i < slots->len; i++)
    {
      const PlaitSlot *slot = g_ptr_array_index (slots, i);
      gboolean is_framed = slot->card->frame != NULL;

      block.first = MIN (block.first, slot->column);
      block.last = MAX (block.last, slot->column);
      block.top = fminf (block.top, slot->y - (is_framed ? PLAIT_FRAME_HEADROOM : 0));
      block.bottom = fmaxf (block.bottom, slot->y + slot->card->bounds.size.height +
                                              (is_framed ? PLAIT_FRAME_PADDING : 0));
    }

  if (slots->len > 0)
    g_array_append_val (blocks, block);
  else
    block_clear (&block);
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  float first = (*(PlaitSlot *const *) a)->y;
  float second = (*(PlaitSlot *const *) b)->y;

  return (first > second) - (first < second);
}

void
plait_slots_sort_from_top (GPtrArray *slots)
{
  g_ptr_array_sort (slots, compare_slots);
}

/* Closes the gaps that other nodes left between @slots. */
static void
squeeze (GPtrArray *slots)
{
  float free_from = G_MAXFLOAT;
  float lift = 0;

  plait_slots_sort_from_top (slots);
  for (guint i = 0; i < slots->len; i++)
    {
      PlaitSlot *slot = g_ptr_array_index (slots, i);
      float end;

      lift += fmaxf (0, slot->y - lift - free_from);
      slot->y -= lift;
      end = slot->y + (float) plait_snap (slot->card->bounds.size.height + PLAIT_ROW_GAP);
      free_from = i > 0 ? fmaxf (free_from, end) : end;
    }
}

static GArray *
list_blocks (PlaitSlot *slots, const PlaitScene *scene, gboolean squeezes)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (Block));

  g_array_set_clear_func (blocks, block_clear);
  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      GPtrArray *own = g_ptr_array_new ();

      if (slots[card->index].card != NULL && card->frame == NULL)
        g_ptr_array_add (own, &slots[card->index]);

      for (guint i = 0; card->members != NULL && i < card->members->len; i++)
        {
          PlaitSlot *slot = &slots[((const PlaitCard *) card->members->pdata[i])->index];

          if (slot->card != NULL)
            g_ptr_array_add (own, slot);
        }

      if (squeezes)
        squeeze (own);
      add_block (blocks, own);
    }

  return blocks;
}

/* There are no more columns than cards. The caller frees the array. */
static Column *
columns_new (const PlaitScene *scene)
{
  Column *columns = g_new (Column, scene->n_cards + 1);

  for (guint i = 0; i <= scene->n_cards; i++)
    columns[i] = (Column){ .top = G_MAXFLOAT, .bottom = -G_MAXFLOAT };

  return columns;
}

static int
compare_blocks (gconstpointer a, gconstpointer b)
{
  float first = ((const Block *) a)->top;
  float second = ((const Block *) b)->top;

  return (first > second) - (first < second);
}

void
plait_slots_gather (PlaitSlot *slots, const PlaitScene *scene)
{
  g_autoptr (GArray) blocks = list_blocks (slots, scene, TRUE);
  g_autofree Column *columns = columns_new (scene);

  g_array_sort (blocks, compare_blocks);
  for (guint i = 0; i < blocks->len; i++)
    {
      const Block *block = &g_array_index (blocks, Block, i);
      float drop = 0;

      for (guint column = block->first; column <= block->last; column++)
        drop = fmaxf (drop, columns[column].bottom + 1.5F * PLAIT_GRID_STEP - block->top);
      for (guint column = block->first; column <= block->last; column++)
        columns[column].bottom = block->bottom + drop;
      for (guint j = 0; j < block->slots->len; j++)
        ((PlaitSlot *) g_ptr_array_index (block->slots, j))->y += drop;
    }
}

/* Fills in @columns, and returns how many are used. */
static guint
survey (PlaitSlot *slots, const PlaitScene *scene, Column *columns)
{
  g_autoptr (GArray) blocks = list_blocks (slots, scene, FALSE);
  guint count = 0;

  for (guint i = 0; i < blocks->len; i++)
    {
      const Block *block = &g_array_index (blocks, Block, i);

      count = MAX (count, block->last + 1);
      for (guint column = block->first; column <= block->last; column++)
        {
          columns[column].top = fminf (columns[column].top, block->top);
          columns[column].bottom = fmaxf (columns[column].bottom, block->bottom);
          columns[column].is_bound |= column > block->first && blocks->len > 1;
        }
    }

  for (const PlaitLink *link = scene->links; link->to != NULL; link++)
    {
      const PlaitSlot *from = link->from != NULL ? &slots[link->from->card->index] : NULL;
      const PlaitSlot *to = &slots[link->to->card->index];

      if (from != NULL && from->card != NULL && to->card != NULL && from->column < to->column)
        {
          columns[from->column + 1].n_wires++;
          columns[to->column + 1].n_wires--;
        }
    }

  for (guint column = 1; column < count; column++)
    columns[column].n_wires += columns[column - 1].n_wires;

  return count;
}

/* The first column of the next row: at most @length on, unless a frame is longer than that. */
static guint
find_cut (const Column *columns, guint count, guint start, guint length)
{
  guint cut = MIN (start + length, count);

  while (cut > start && columns[cut].is_bound)
    cut--;
  if (cut == start)
    for (cut++; columns[cut].is_bound;)
      cut++;

  return cut;
}

/* Where a column goes. */
typedef struct
{
  guint column;
  float drop;
} Move;

/* Fills in @moves for rows of @length, and returns how large a canvas they would need. */
static float
try_rows (const Column *columns, guint count, guint length, Move *moves)
{
  float height = 0;
  guint widest = 0;
  guint n_rows = 0;
  int n_wires = 0;

  for (guint start = 0, end = 0; start < count; start = end, n_rows++)
    {
      float top = G_MAXFLOAT;
      float bottom = -G_MAXFLOAT;

      end = find_cut (columns, count, start, length);
      for (guint i = start; i < end; i++)
        {
          top = fminf (top, columns[i].top);
          bottom = fmaxf (bottom, columns[i].bottom);
        }

      for (guint i = start; i < end; i++)
        moves[i] = (Move){ i - start, height - top };

      height += (float) plait_snap (fmaxf (bottom - top, 0) + FOLD_GAP);
      widest = MAX (widest, end - start);
      n_wires += columns[start].n_wires;
    }

  return fmaxf ((float) widest * PLAIT_COLUMN_PITCH, height * CANVAS_SHAPE) *
         (1 + CUT_COST * (float) n_wires / (float) MAX (n_rows, 1));
}

void
plait_slots_fold (PlaitSlot *slots, const PlaitScene *scene)
{
  g_autofree Column *columns = columns_new (scene);
  guint count = survey (slots, scene, columns);
  g_autofree Move *moves = g_new0 (Move, count + 1);
  float least = try_rows (columns, count, count, moves);
  guint best = count;

  for (guint length = MIN_ROW;
       count > MAX_UNFOLDED && length < count && (float) length * PLAIT_COLUMN_PITCH < least;
       length++)
    {
      float size = try_rows (columns, count, length, moves);

      if (size < least)
        {
          least = size;
          best = length;
        }
    }

  try_rows (columns, count, best, moves);
  for (guint i = 0; i < scene->n_cards; i++)
    if (slots[i].card != NULL)
      {
        slots[i].y += moves[slots[i].column].drop;
        slots[i].column = moves[slots[i].column].column;
      }
}
