/* A list of messages, as on the Problems and Run Log pages. Activating one that is about a node
 * activates "preview.reveal" with the node's id, or "preview.reveal-row" with the id, tab and row.
 */
#pragma once

#include <adwaita.h>

#include "ui/preview/status.h"

#define PLAIT_TYPE_MESSAGE_LIST (plait_message_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitMessageList, plait_message_list, PLAIT, MESSAGE_LIST, AdwBin)

typedef enum
{
  PLAIT_MESSAGE_ROW_PLAIN,
  PLAIT_MESSAGE_ROW_SUCCESS,
  PLAIT_MESSAGE_ROW_WARNING,
  PLAIT_MESSAGE_ROW_ERROR,
} PlaitMessageRowTone;

/* Any of the texts may be NULL. */
typedef struct
{
  PlaitMessageRowTone tone;
  gboolean indented; /* It says more about the message above. */
  const char *node;
  const char *title;
  const char *text;
  const char *record;       /* As a line of text, shown below that. */
  const char *aside;        /* Shown dim at the end of the line. */
  const char *tab;          /* The tab of its node that has the row it is about. */
  guint64 row;              /* From 0. */
  const GPtrArray *answers; /* To the error of its node, or NULL. */
} PlaitMessageRow;

/* An array for plait_message_rows_add(), which copies @message. */
GPtrArray *plait_message_rows_new (void);
void plait_message_rows_add (GPtrArray *messages, const PlaitMessageRow *message);

/* For a list with little width: each title goes above its text. Call it before any are shown. */
void plait_message_list_set_narrow (PlaitMessageList *self);

/* Rows that have not changed stay as they are. With no @messages, it shows @if_empty. */
void plait_message_list_show (PlaitMessageList *self,
                              const GPtrArray *messages,
                              const PlaitStatusText *if_empty);
