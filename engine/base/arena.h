/* Memory for many small objects that are all freed together. A zeroed arena is empty. */
#pragma once

#include <glib.h>

typedef struct
{
  gsize size; /* Of the blocks that it has made since it was last emptied. */

  /*< private >*/
  char *next;
  gsize room;
  char *first; /* The block that it keeps when it is emptied. */
  GSList *others;
} PlaitArena;

void plait_arena_clear (PlaitArena *arena);

/* Frees every object, but keeps one block for reuse. */
void plait_arena_empty (PlaitArena *arena);

/* Only for plait_arena_take(). */
void plait_arena_grow (PlaitArena *arena, gsize size);

/* The memory is aligned for pointers, and not zeroed. */
static inline gpointer
plait_arena_take (PlaitArena *arena, gsize size)
{
  size = (size + sizeof (gpointer) - 1) / sizeof (gpointer) * sizeof (gpointer);
  if (G_UNLIKELY (size > arena->room))
    plait_arena_grow (arena, size);

  arena->room -= size;
  arena->next += size;
  return arena->next - size;
}
