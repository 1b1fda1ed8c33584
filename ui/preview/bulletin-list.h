/* A list of messages, as on the Problems and Run Log pages. Activating one that is about a node
 * activates "preview.reveal" with the node's id, or "preview.reveal-row" with the id, tab and row.
 */
#pragma once

#include <adwaita.h>

#include "ui/preview/status.h"

#define PLAIT_TYPE_BULLETIN_LIST (plait_bulletin_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitBulletinList, plait_bulletin_list, PLAIT, BULLETIN_LIST, AdwBin)

typedef enum
{
  PLAIT_BULLETIN_PLAIN,
  PLAIT_BULLETIN_SUCCESS,
  PLAIT_BULLETIN_WARNING,
  PLAIT_BULLETIN_ERROR,
} PlaitBulletinTone;

/* Any of the texts may be NULL. */
typedef struct
{
  PlaitBulletinTone tone;
  gboolean indented; /* It says more about the bulletin above. */
  const char *node;
  const char *title;
  const char *text;
  const char *record; /* JSON, shown below the text. */
  const char *aside;  /* Shown dim at the end of the line. */
  const char *tab;    /* The tab of its node that has the row it is about. */
  guint64 row;        /* From 0. */
} PlaitBulletin;

/* An array for plait_bulletins_add(), which copies @bulletin. */
GPtrArray *plait_bulletins_new (void);
void plait_bulletins_add (GPtrArray *bulletins, const PlaitBulletin *bulletin);

/* For a list with little width: each title goes above its text. Call it before any are shown. */
void plait_bulletin_list_set_narrow (PlaitBulletinList *self);

/* Rows that have not changed stay as they are. With no @bulletins, it shows @if_empty. */
void plait_bulletin_list_show (PlaitBulletinList *self,
                               const GPtrArray *bulletins,
                               const PlaitStatusText *if_empty);
