/* What the files of a setting's row share. */
#pragma once

#include "ui/dialogs/setting-row.h"

struct _PlaitSettingRow
{
  GtkBox parent_instance;

  PlaitNodeDraft *draft;
  PlaitScope scope;
  const PlaitSetting *setting;
  const PlaitEditor *editor;
  gpointer state;
  char *name;

  GtkWidget *control; /* NULL until the setting first applies. */
  GtkWidget *footer;
  GtkWidget *caption;
  GtkWidget *reset; /* NULL unless the value from the file is of the wrong kind. */

  char *shown; /* The value that the control stands for, as JSON; NULL for none. */
  gboolean is_refreshing;
  gboolean has_problem;
  char *note;
  PlaitNoteKind note_kind;
};
