/* A list of messages, as on the Problems and Run Log pages. Activating one that is about a node
 * activates "preview.reveal" with the node's id, or "preview.reveal-row" with the id, tab and row.
 */
#pragma once

#include <adwaita.h>

#include "ui/preview/status.h"

#define PLAIT_TYPE_ENTRY_LIST (plait_entry_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitEntryList, plait_entry_list, PLAIT, ENTRY_LIST, AdwBin)

typedef enum
{
  PLAIT_ENTRY_PLAIN,
  PLAIT_ENTRY_SUCCESS,
  PLAIT_ENTRY_WARNING,
  PLAIT_ENTRY_ERROR,
} PlaitEntryTone;

/* Any of the texts may be NULL. */
typedef struct
{
  PlaitEntryTone tone;
  gboolean indented; /* It says more about the entry above. */
  const char *node;
  const char *title;
  const char *text;
  const char *record; /* JSON, shown below the text. */
  const char *aside;  /* Shown dim at the end of the line. */
  const char *tab;    /* The tab of its node that has the row it is about. */
  guint64 row;        /* From 0. */
} PlaitEntry;

/* An array for plait_entries_add(), which copies @entry. */
GPtrArray *plait_entries_new (void);
void plait_entries_add (GPtrArray *entries, const PlaitEntry *entry);

/* For a list with little width: each title goes above its text. Call it before any are shown. */
void plait_entry_list_set_narrow (PlaitEntryList *self);

/* Rows that have not changed stay as they are. With no @entries, it shows @if_empty. */
void plait_entry_list_show (PlaitEntryList *self,
                            const GPtrArray *entries,
                            const PlaitStatusText *if_empty);
