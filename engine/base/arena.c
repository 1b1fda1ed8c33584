#include "engine/base/arena.h"

#define BLOCK_BYTES ((gsize) 32 << 10)

void
plait_arena_clear (PlaitArena *arena)
{
  g_slist_free_full (arena->others, g_free);
  g_free (arena->first);
}

void
plait_arena_empty (PlaitArena *arena)
{
  if (G_UNLIKELY (arena->others != NULL))
    g_slist_free_full (arena->others, g_free);

  *arena = (PlaitArena){
    .next = arena->first,
    .room = arena->first != NULL ? BLOCK_BYTES : 0,
    .first = arena->first,
  };
}

void
plait_arena_grow (PlaitArena *arena, gsize size)
{
  arena->room = MAX (size, BLOCK_BYTES);
  arena->next = g_malloc (arena->room);
  arena->size += arena->room;

  if (arena->first == NULL && arena->room == BLOCK_BYTES)
    arena->first = arena->next;
  else
    arena->others = g_slist_prepend (arena->others, arena->next);
}
