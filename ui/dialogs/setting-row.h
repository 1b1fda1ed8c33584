/* One declared setting in a dialog: its label, an editor for its kind, and a line under them for
 * its help or its problem. It follows the draft, and is visible while its declaration applies. */
#pragma once

#include <adwaita.h>

#include "ui/dialogs/node-draft.h"

#define PLAIT_TYPE_SETTING_ROW (plait_setting_row_get_type ())
G_DECLARE_FINAL_TYPE (PlaitSettingRow, plait_setting_row, PLAIT, SETTING_ROW, GtkBox)

/* Of a control that stands beside its label. */
#define PLAIT_CONTROL_WIDTH 232

typedef enum
{
  PLAIT_LAYOUT_BESIDE,  /* The control stands beside the label. */
  PLAIT_LAYOUT_UNDER,   /* It takes the whole width, under the label. */
  PLAIT_LAYOUT_BARE,    /* The same without the label, for which its group's heading stands. */
  PLAIT_LAYOUT_SECTION, /* The whole width outside any card, with the label as a heading. */
} PlaitRowLayout;

/* How one kind of setting is edited. */
typedef struct
{
  PlaitRowLayout layout;
  gsize state_size; /* The state starts as zeros, and lasts as long as the row. */

  /* In place of the declaration's, marked with N_(); or NULL. */
  const char *label;
  const char *help;

  /* A further condition for showing the row. May be NULL. */
  gboolean (*applies) (PlaitSettingRow *row);

  /* Returns the control. */
  GtkWidget *(*build) (PlaitSettingRow *row);

  /* Shows a value that the control did not set itself, so typing is never disturbed. It may be
   * absent or of the wrong kind. May be NULL. */
  void (*show) (PlaitSettingRow *row, PlaitSpan value);

  /* Called after every change of the draft. May be NULL. */
  void (*update) (PlaitSettingRow *row);

  /* Whether what was typed cannot be read until the fields are known. May be NULL. */
  gboolean (*awaits_fields) (PlaitSettingRow *row);

  /* May be NULL. */
  void (*clear) (gpointer state);
} PlaitEditor;

typedef enum
{
  PLAIT_NOTE_PLAIN,   /* In place of the help, unless there is a problem. */
  PLAIT_NOTE_PROBLEM, /* In place of the check's own words too. */
} PlaitNoteKind;

GtkWidget *plait_setting_row_new (PlaitNodeDraft *draft,
                                  PlaitScope scope,
                                  const PlaitSetting *setting,
                                  const PlaitEditor *editor);

const PlaitSetting *plait_setting_row_get_setting (PlaitSettingRow *self);

gboolean plait_setting_row_has_problem (PlaitSettingRow *self);

/* Whether its value may still change, once the fields that are being searched for are found. */
gboolean plait_setting_row_is_unsettled (PlaitSettingRow *self);

/* The rest is for editors. Getters return what the row or its draft owns. */

PlaitNodeDraft *plait_setting_row_get_draft (PlaitSettingRow *self);
PlaitPipeline *plait_setting_row_get_pipeline (PlaitSettingRow *self);
PlaitScope plait_setting_row_get_scope (PlaitSettingRow *self);
PlaitConfig plait_setting_row_get_config (PlaitSettingRow *self);
gpointer plait_setting_row_get_state (PlaitSettingRow *self);

/* The widget that the editor's build function returned. */
gpointer plait_setting_row_get_control (PlaitSettingRow *self);

/* The setting's translated label, with the item's number if it is in a list. */
const char *plait_setting_row_get_name (PlaitSettingRow *self);

/* The value as given; and as the node reads it, which may be the default. */
PlaitSpan plait_setting_row_get_given (PlaitSettingRow *self);
PlaitSpan plait_setting_row_get_value (PlaitSettingRow *self);

/* What holds while the setting is not given, in words. It may be NULL; the caller frees it. */
char *plait_setting_row_describe_default (PlaitSettingRow *self);

/* The fields that the setting's paths are about, or NULL. */
PlaitFields *plait_setting_row_get_fields (PlaitSettingRow *self);

/* An absent @json, a NULL or empty @text, or the default takes the setting away. These do nothing
 * while the editor is showing or updating, so controls need not tell who changed them. */
void plait_setting_row_set (PlaitSettingRow *self, PlaitSpan json);
void plait_setting_row_set_text (PlaitSettingRow *self, const char *text);
void plait_setting_row_set_texts (PlaitSettingRow *self, const char *const *texts);

/* Updates it as a change of the draft would. */
void plait_setting_row_refresh (PlaitSettingRow *self);

/* Call from update; it holds until the next. */
void plait_setting_row_set_note (PlaitSettingRow *self, PlaitNoteKind kind, const char *text);

/* Call from build: a small button at the end of the line under the control. */
void plait_setting_row_add_action (PlaitSettingRow *self, GtkWidget *button);

/* Calls @callback with the row as its first argument, for as long as the row lives. */
void plait_setting_row_connect (PlaitSettingRow *self,
                                gpointer instance,
                                const char *signal,
                                GCallback callback);

/* The same, and gives @control the row's accessible name. Returns @control. */
GtkWidget *plait_setting_row_bind (PlaitSettingRow *self,
                                   GtkWidget *control,
                                   const char *signal,
                                   GCallback callback);
