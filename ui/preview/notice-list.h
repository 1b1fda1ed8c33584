/* A list of messages, as on the Problems and Run Log pages. Activating one that is about a node
 * activates "preview.reveal" with the node's id, or "preview.reveal-row" with the id, tab and row.
 */
#pragma once

#include <adwaita.h>

#include "ui/preview/status.h"

#define PLAIT_TYPE_NOTICE_LIST (plait_notice_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitNoticeList, plait_notice_list, PLAIT, NOTICE_LIST, AdwBin)

typedef enum
{
  PLAIT_NOTICE_PLAIN,
  PLAIT_NOTICE_SUCCESS,
  PLAIT_NOTICE_WARNING,
  PLAIT_NOTICE_ERROR,
} PlaitNoticeTone;

/* Any of the texts may be NULL. */
typedef struct
{
  PlaitNoticeTone tone;
  gboolean indented; /* It says more about the notice above. */
  const char *node;
  const char *title;
  const char *text;
  const char *record; /* JSON, shown below the text. */
  const char *aside;  /* Shown dim at the end of the line. */
  const char *tab;    /* The tab of its node that has the row it is about. */
  guint64 row;        /* From 0. */
} PlaitNotice;

/* An array for plait_notices_add(), which copies @notice. */
GPtrArray *plait_notices_new (void);
void plait_notices_add (GPtrArray *notices, const PlaitNotice *notice);

/* For a list with little width: each title goes above its text. Call it before any are shown. */
void plait_notice_list_set_narrow (PlaitNoticeList *self);

/* Rows that have not changed stay as they are. With no @notices, it shows @if_empty. */
void plait_notice_list_show (PlaitNoticeList *self,
                             const GPtrArray *notices,
                             const PlaitStatusText *if_empty);
