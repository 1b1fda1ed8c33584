/* A list of any length with a check button for each entry. Its owner holds the entries. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_TICK_LIST (plait_tick_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitTickList, plait_tick_list, PLAIT, TICK_LIST, AdwBin)

/* Its texts are borrowed. */
typedef struct
{
  const char *text;
  gboolean is_stand_in; /* The text is a word for a value that has none. */
  guint64 count;        /* 0 to show none. */
  gboolean is_ticked;
} PlaitTickEntry;

typedef struct
{
  PlaitTickEntry (*get) (gpointer owner, guint entry);
  void (*tick) (gpointer owner, guint entry, gboolean is_ticked);
} PlaitTickSource;

/* @source and @owner must outlive it. @name is its accessible name. */
void plait_tick_list_set_source (PlaitTickList *self,
                                 const PlaitTickSource *source,
                                 gpointer owner,
                                 const char *name);

/* For when there are other entries, and for when only their ticks have changed. */
void plait_tick_list_reset (PlaitTickList *self, guint n_entries);
void plait_tick_list_update (PlaitTickList *self);
