/* What a node does with failed records, as a switch and a choice. */
#include "engine/pipeline/common-settings.h"
#include "ui/dialogs/editors.h"

typedef struct
{
  PlaitOnError when_off; /* What the switch goes back to. */
} Errors;

static PlaitOnError
get_mode (PlaitSettingRow *row)
{
  PlaitConfig config = plait_setting_row_get_config (row);

  return plait_config_get_choice (&config, plait_setting_row_get_setting (row)->name);
}

static void
set_mode (PlaitSettingRow *row, PlaitOnError mode)
{
  plait_setting_row_set_text (row, plait_setting_row_get_setting (row)->choices[mode].name);
}

static gboolean
is_automatic (PlaitSettingRow *row)
{
  return get_mode (row) != PLAIT_ON_ERROR_ROUTE;
}

static void
on_switched (PlaitSettingRow *row, GParamSpec *property, GtkSwitch *control)
{
  Errors *self = plait_setting_row_get_state (row);

  set_mode (row, gtk_switch_get_active (control) ? PLAIT_ON_ERROR_ROUTE : self->when_off);
}

static GtkWidget *
build_switch (PlaitSettingRow *row)
{
  Errors *self = plait_setting_row_get_state (row);

  self->when_off = PLAIT_ON_ERROR_STOP;
  return plait_setting_row_bind (row, gtk_switch_new (), "notify::active",
                                 G_CALLBACK (on_switched));
}

static void
update_switch (PlaitSettingRow *row)
{
  Errors *self = plait_setting_row_get_state (row);

  if (is_automatic (row))
    self->when_off = get_mode (row);
  gtk_switch_set_active (plait_setting_row_get_control (row), !is_automatic (row));
}

const PlaitEditor plait_manual_errors_editor = {
  .state_size = sizeof (Errors),
  .label = N_ ("Handle errors manually"),
  .help = N_ ("Gives the node a Fail stub, by which failed records leave."),
  .build = build_switch,
  .update = update_switch,
};

static void
on_selected (PlaitSettingRow *row, GParamSpec *property, GtkDropDown *control)
{
  set_mode (row, PLAIT_ON_ERROR_STOP + gtk_drop_down_get_selected (control));
}

static GtkWidget *
build_choice (PlaitSettingRow *row)
{
  const PlaitChoice *choices = plait_setting_row_get_setting (row)->choices;
  GtkWidget *control = plait_choice_drop_down_new (choices + PLAIT_ON_ERROR_STOP);

  return plait_setting_row_bind (row, control, "notify::selected", G_CALLBACK (on_selected));
}

static void
update_choice (PlaitSettingRow *row)
{
  PlaitOnError mode = get_mode (row);

  gtk_drop_down_set_selected (plait_setting_row_get_control (row), mode - PLAIT_ON_ERROR_STOP);
  plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN,
                              _ (plait_setting_row_get_setting (row)->choices[mode].help));
}

const PlaitEditor plait_other_errors_editor = {
  .applies = is_automatic,
  .build = build_choice,
  .update = update_choice,
};
