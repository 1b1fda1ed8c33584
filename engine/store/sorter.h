/* Puts any number of entries in a merger's order: in memory while the budget allows, and past that
 * through tapes. It is for one thread. No key may be the start of another, and entries with the
 * same key must be added in order of number. */
#pragma once

#include "engine/store/entry.h"
#include "engine/store/workspace.h"

typedef struct _PlaitSorter PlaitSorter;

/* @entry is valid only during the call. */
typedef gboolean (*PlaitEntryFunc) (const PlaitEntry *entry, gpointer user_data, GError **error);

/* @workspace must outlive it. */
PlaitSorter *plait_sorter_new (const PlaitWorkspace *workspace);
void plait_sorter_free (PlaitSorter *sorter);

/* Copies @entry. */
gboolean plait_sorter_add (PlaitSorter *sorter, const PlaitEntry *entry, GError **error);

/* Once all have been added: gives each to @func in order, until that fails. */
gboolean
plait_sorter_drain (PlaitSorter *sorter, PlaitEntryFunc func, gpointer user_data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSorter, plait_sorter_free)
