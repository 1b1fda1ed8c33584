/* The settings that are picked, not typed: a flag, one choice, or several. */
#include <glib/gi18n.h>

#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"

#define CHOICES_WIDTH 340

static void
on_switched (PlaitSettingRow *row, GParamSpec *property, GtkSwitch *control)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  gboolean has_default = setting->default_json != NULL || setting->derive_default != NULL;

  if (gtk_switch_get_active (control))
    plait_setting_row_set (row, PLAIT_SPAN ("true"));
  else
    plait_setting_row_set (row, has_default ? PLAIT_SPAN ("false") : PLAIT_ABSENT);
}

static GtkWidget *
build_flag (PlaitSettingRow *row)
{
  return plait_setting_row_bind (row, gtk_switch_new (), "notify::active",
                                 G_CALLBACK (on_switched));
}

static void
update_flag (PlaitSettingRow *row)
{
  gtk_switch_set_active (plait_setting_row_get_control (row),
                         plait_span_equal (plait_setting_row_get_value (row), PLAIT_SPAN ("true")));
}

const PlaitEditor plait_flag_editor = {
  .build = build_flag,
  .update = update_flag,
};

typedef struct
{
  int n_extra_items; /* 1 while the first item stands for no choice. */
} Choice;

static void
on_choice_selected (PlaitSettingRow *row, GParamSpec *property, GtkDropDown *control)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  Choice *self = plait_setting_row_get_state (row);
  int choice = (int) gtk_drop_down_get_selected (control) - self->n_extra_items;

  plait_setting_row_set_text (row, choice >= 0 ? setting->choices[choice].name : NULL);
}

GtkWidget *
plait_choice_drop_down_new (const PlaitChoice *choices)
{
  GtkStringList *items = gtk_string_list_new (NULL);

  for (const PlaitChoice *choice = choices; choice->name != NULL; choice++)
    gtk_string_list_append (items, _ (choice->label));
  return plait_drop_down_new (items);
}

static GtkWidget *
build_choice (PlaitSettingRow *row)
{
  GtkWidget *control = plait_choice_drop_down_new (plait_setting_row_get_setting (row)->choices);

  return plait_setting_row_bind (row, control, "notify::selected", G_CALLBACK (on_choice_selected));
}

/* The item that stands for leaving the choice out, or NULL where there is no call for one. */
static const char *
name_extra_item (const PlaitSetting *setting, int choice)
{
  if (setting->default_json != NULL)
    return NULL;
  if ((setting->flags & PLAIT_SETTING_REQUIRED) != 0)
    return choice < 0 ? _ ("Choose…") : NULL;
  if (setting->derive_default != NULL)
    return _ ("Automatic");
  return setting->default_help != NULL ? _ (setting->default_help) : _ ("Not set");
}

static void
show_extra_item (Choice *self, GtkDropDown *control, const char *name)
{
  GListModel *items = gtk_drop_down_get_model (control);
  int n_wanted = name != NULL ? 1 : 0;

  if (n_wanted != self->n_extra_items)
    gtk_string_list_splice (GTK_STRING_LIST (items), 0, self->n_extra_items,
                            (const char *[]){ name, NULL });
  self->n_extra_items = n_wanted;
}

static void
update_choice (PlaitSettingRow *row)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  PlaitConfig config = plait_setting_row_get_config (row);
  int choice = plait_config_get_choice (&config, setting->name);
  gboolean is_left_out = setting->default_json == NULL &&
                         !plait_config_is_set (&config, setting->name);
  Choice *self = plait_setting_row_get_state (row);
  GtkDropDown *control = plait_setting_row_get_control (row);

  show_extra_item (self, control, name_extra_item (setting, choice));
  gtk_drop_down_set_selected (control, is_left_out ? 0 : (guint) (choice + self->n_extra_items));
  if (choice < 0 || plait_setting_row_get_scope (row).list != NULL)
    return;

  if (is_left_out)
    {
      g_autofree char *note = g_strdup_printf (_ ("At present: %s"),
                                               _ (setting->choices[choice].label));

      plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, note);
    }
  else if (setting->choices[choice].help != NULL)
    plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, _ (setting->choices[choice].help));
}

const PlaitEditor plait_choice_editor = {
  .state_size = sizeof (Choice),
  .build = build_choice,
  .update = update_choice,
};

typedef struct
{
  GtkWidget *checks; /* A box with a check button for each choice. */
  GtkWidget *summary;
} Choices;

static void
on_choices_toggled (PlaitSettingRow *row)
{
  const PlaitChoice *choice = plait_setting_row_get_setting (row)->choices;
  Choices *self = plait_setting_row_get_state (row);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (GtkWidget *check = gtk_widget_get_first_child (self->checks); check != NULL;
       check = gtk_widget_get_next_sibling (check), choice++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_ptr_array_add (names, (gpointer) choice->name);

  g_ptr_array_add (names, NULL);
  plait_setting_row_set_texts (row, (const char *const *) names->pdata);
}

static GtkWidget *
build_check (PlaitSettingRow *row, const PlaitChoice *choice)
{
  const char *help = choice->help != NULL ? _ (choice->help) : NULL;
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child",
                                   plait_explained_label_new (_ (choice->label), help), NULL);

  plait_name_control (check, _ (choice->label));
  plait_setting_row_connect (row, check, "toggled", G_CALLBACK (on_choices_toggled));
  return check;
}

static GtkWidget *
build_choices (PlaitSettingRow *row)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  GtkWidget *popover = gtk_popover_new ();
  Choices *self = plait_setting_row_get_state (row);
  GtkWidget *face;
  GtkWidget *button;

  self->checks = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (self->checks, "choice-checks");
  for (const PlaitChoice *choice = setting->choices; choice->name != NULL; choice++)
    gtk_box_append (GTK_BOX (self->checks), build_check (row, choice));
  gtk_popover_set_child (GTK_POPOVER (popover),
                         plait_popover_scroller_new (self->checks, CHOICES_WIDTH));

  self->summary = plait_filling_line_new (NULL, NULL);
  gtk_label_set_single_line_mode (GTK_LABEL (self->summary), FALSE);
  face = plait_hbox_new (6, self->summary, gtk_image_new_from_icon_name ("pan-down-symbolic"),
                         NULL);
  button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", face, "popover", popover, NULL);
  /* GTK centres what a menu button shows; this one is to look like a drop-down list. */
  gtk_widget_set_halign (gtk_widget_get_parent (face), GTK_ALIGN_FILL);
  plait_name_control (button, plait_setting_row_get_name (row));
  return button;
}

static void
update_choices (PlaitSettingRow *row)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  PlaitConfig config = plait_setting_row_get_config (row);
  guint chosen = plait_config_get_choices (&config, setting->name);
  g_autofree char *none = plait_setting_row_describe_default (row);
  g_autoptr (GString) summary = g_string_new (NULL);
  Choices *self = plait_setting_row_get_state (row);
  GtkWidget *check = gtk_widget_get_first_child (self->checks);

  for (guint i = 0; check != NULL; i++, check = gtk_widget_get_next_sibling (check))
    {
      gboolean is_chosen = (chosen & (1U << i)) != 0;

      gtk_check_button_set_active (GTK_CHECK_BUTTON (check), is_chosen);
      if (is_chosen)
        g_string_append_printf (summary, "%s%s", summary->len > 0 ? "\n" : "",
                                _ (setting->choices[i].label));
    }

  if (chosen == 0)
    g_string_assign (summary, none != NULL ? none : _ ("None"));
  gtk_label_set_text (GTK_LABEL (self->summary), summary->str);
}

const PlaitEditor plait_choices_editor = {
  .state_size = sizeof (Choices),
  .build = build_choices,
  .update = update_choices,
};
