/* The settings that are typed on one line: texts, numbers, files and commands. What does not read
 * as its kind is stored as text, so that the check names it and nothing typed is lost. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/formats/format.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"
#include "engine/record/scan.h"
#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/notices.h"

static GtkEditable *
get_entry (PlaitSettingRow *row)
{
  GtkWidget *control = plait_setting_row_get_control (row);

  return GTK_EDITABLE (GTK_IS_ENTRY (control) ? control : gtk_widget_get_first_child (control));
}

static GtkWidget *
build_entry (PlaitSettingRow *row, GCallback on_changed)
{
  GtkWidget *entry = plait_entry_new (plait_setting_row_get_name (row));

  plait_setting_row_connect (row, entry, "changed", on_changed);
  return entry;
}

void
plait_text_editor_show (PlaitSettingRow *row, PlaitSpan value)
{
  plait_entry_show_value (get_entry (row), value);
}

void
plait_text_editor_update (PlaitSettingRow *row)
{
  g_autofree char *text = plait_setting_row_describe_default (row);

  gtk_entry_set_placeholder_text (GTK_ENTRY (get_entry (row)), text);

  /* The entry looks empty. */
  if (plait_span_equal (plait_setting_row_get_given (row), PLAIT_SPAN ("\" \"")))
    plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, _ ("This is one space."));
}

static void
on_text_changed (PlaitSettingRow *row, GtkEditable *entry)
{
  plait_setting_row_set_text (row, gtk_editable_get_text (entry));
}

GtkWidget *
plait_text_editor_build (PlaitSettingRow *row)
{
  return build_entry (row, G_CALLBACK (on_text_changed));
}

const PlaitEditor plait_text_editor = {
  .build = plait_text_editor_build,
  .show = plait_text_editor_show,
  .update = plait_text_editor_update,
};

static void
on_number_changed (PlaitSettingRow *row, GtkEditable *entry)
{
  g_autofree char *json = plait_entry_dup_number (entry);

  plait_setting_row_set (row, plait_span_of_text (json));
}

static GtkWidget *
build_number (PlaitSettingRow *row)
{
  GtkWidget *entry = build_entry (row, G_CALLBACK (on_number_changed));

  gtk_entry_set_input_purpose (GTK_ENTRY (entry), GTK_INPUT_PURPOSE_NUMBER);
  return entry;
}

const PlaitEditor plait_number_editor = {
  .build = build_number,
  .show = plait_text_editor_show,
  .update = plait_text_editor_update,
};

/* It also reads ".8" and "0,8", and the "0." that is typed on the way to a fraction. */
static void
on_fraction_changed (PlaitSettingRow *row, GtkEditable *entry)
{
  g_autofree char *typed = g_strdelimit (g_strdup (gtk_editable_get_text (entry)), ",", '.');
  g_autofree char *whole = g_strconcat (*g_strstrip (typed) == '.' ? "0" : "", typed,
                                        g_str_has_suffix (typed, ".") ? "0" : "", NULL);
  g_autofree char *json = plait_scan_document (plait_span_of_text (whole), NULL);

  if (plait_json_kind (plait_span_of_text (json)) == PLAIT_KIND_NUMBER)
    plait_setting_row_set (row, plait_span_of_text (json));
  else
    on_text_changed (row, entry);
}

static void
on_clear_fraction (PlaitSettingRow *row)
{
  gtk_editable_set_text (get_entry (row), "");
}

static GtkWidget *
build_fraction (PlaitSettingRow *row)
{
  GtkWidget *entry = build_entry (row, G_CALLBACK (on_fraction_changed));

  gtk_entry_set_input_purpose (GTK_ENTRY (entry), GTK_INPUT_PURPOSE_NUMBER);
  plait_setting_row_connect (row, entry, "icon-release", G_CALLBACK (on_clear_fraction));
  return entry;
}

static void
update_fraction (PlaitSettingRow *row)
{
  GtkEntry *entry = GTK_ENTRY (get_entry (row));
  gboolean is_given = !plait_span_is_absent (plait_setting_row_get_given (row));

  plait_text_editor_update (row);
  gtk_entry_set_icon_from_icon_name (entry, GTK_ENTRY_ICON_SECONDARY,
                                     is_given ? "edit-clear-symbolic" : NULL);
  if (is_given)
    gtk_entry_set_icon_tooltip_text (entry, GTK_ENTRY_ICON_SECONDARY, _ ("Reset"));
}

const PlaitEditor plait_fraction_editor = {
  .build = build_fraction,
  .show = plait_text_editor_show,
  .update = update_fraction,
};

static void
on_file_chosen (GtkWidget *owner, const char *const *paths)
{
  PlaitSettingRow *row = PLAIT_SETTING_ROW (owner);
  g_autofree char *spelled = NULL;

  if (paths == NULL ||
      !plait_check_file_name (owner, plait_setting_row_get_pipeline (row), paths[0]))
    return;

  spelled = plait_pipeline_spell_path (plait_setting_row_get_pipeline (row), paths[0]);
  plait_entry_take_pick (GTK_WIDGET (get_entry (row)), spelled);
}

static void
on_choose_file (PlaitSettingRow *row)
{
  const char *text = gtk_editable_get_text (get_entry (row));
  const PlaitNode *node = plait_node_draft_get_node (plait_setting_row_get_draft (row));
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  g_autofree char *stem = g_strconcat (node->id, setting->extension, NULL);

  plait_choose_file_like (GTK_WIDGET (row), plait_setting_row_get_pipeline (row), text,
                          setting->kind, stem, on_file_chosen);
}

static GtkWidget *
build_file (PlaitSettingRow *row)
{
  GtkWidget *box = plait_linked_box_new (plait_text_editor_build (row));
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("C_hoose…"));

  plait_setting_row_connect (row, button, "clicked", G_CALLBACK (on_choose_file));
  gtk_box_append (GTK_BOX (box), button);
  return box;
}

const PlaitEditor plait_file_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .build = build_file,
  .show = plait_text_editor_show,
  .update = plait_text_editor_update,
};

static void
on_command_changed (PlaitSettingRow *row, GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);
  g_auto (GStrv) words = NULL;

  if (g_shell_parse_argv (text, NULL, &words, NULL))
    plait_setting_row_set_texts (row, (const char *const *) words);
  else
    plait_setting_row_set_text (row, text);
}

static GtkWidget *
build_command (PlaitSettingRow *row)
{
  GtkWidget *entry = build_entry (row, G_CALLBACK (on_command_changed));

  gtk_widget_add_css_class (entry, "monospace");
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), _ ("A program and its arguments"));
  return entry;
}

static void
show_command (PlaitSettingRow *row, PlaitSpan value)
{
  PlaitConfig config = plait_setting_row_get_config (row);
  g_auto (GStrv) words = plait_config_dup_texts (&config,
                                                 plait_setting_row_get_setting (row)->name);
  g_autofree char *text = plait_command_quote ((const char *const *) words);

  if (words[0] != NULL)
    gtk_editable_set_text (get_entry (row), text);
  else
    plait_text_editor_show (row, value);
}

/* Says how the line was split, since no shell will see it. */
static void
update_command (PlaitSettingRow *row)
{
  PlaitConfig config = plait_setting_row_get_config (row);
  g_auto (GStrv) words = plait_pipeline_dup_command (plait_setting_row_get_pipeline (row), &config,
                                                     plait_setting_row_get_setting (row)->name);
  g_autoptr (GError) error = NULL;
  g_autofree char *arguments = NULL;
  g_autofree char *note = NULL;

  if (!g_shell_parse_argv (gtk_editable_get_text (get_entry (row)), NULL, NULL, &error) &&
      error->code == G_SHELL_ERROR_BAD_QUOTING)
    plait_setting_row_set_note (row, PLAIT_NOTE_PROBLEM,
                                _ ("A quote is not closed, or the line ends in a backslash."));

  if (g_strv_length (words) < 2)
    return;

  arguments = plait_message_list ((const char *const *) words + 1);
  note = g_strdup_printf (_ ("Starts “%s” with %s. No shell is used."), words[0], arguments);
  plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, note);
}

const PlaitEditor plait_command_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .build = build_command,
  .show = show_command,
  .update = update_command,
};
