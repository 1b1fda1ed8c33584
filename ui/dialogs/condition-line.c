#include "ui/dialogs/condition-line.h"

#include <glib/gi18n.h>

#include "engine/inspect/condition-edits.h"
#include "ui/dialogs/condition-fields.h"
#include "ui/dialogs/list-button.h"
#include "ui/dialogs/value-picker.h"
#include "ui/widgets/controls.h"

#define MAX_SUMMARY_BYTES 200

enum
{
  FIELD,
  FIRST_VALUE,
  SECOND_VALUE,
  OTHER_FIELD,
  N_ENTRIES,
};

struct _PlaitConditionLine
{
  GtkBox parent_instance;

  PlaitSettingRow *row;
  PlaitConditionRow *condition;
  PlaitFieldTraits traits;
  GArray *offered;     /* The PlaitComparisons in the drop-down list. */
  gboolean is_showing; /* The controls are being set, and so must not edit the row. */

  GtkWidget *entries[N_ENTRIES]; /* Each is in a box with its arrow. */
  GtkWidget *comparison;
  PlaitListButton *list;
  GtkBox *subject;
  GtkBox *operands;
  GtkWidget *joiner;
  GtkWidget *uses_field;
  GtkWidget *remove;
};

G_DEFINE_FINAL_TYPE (PlaitConditionLine, plait_condition_line, GTK_TYPE_BOX)

static guint changed_signal;
static guint removed_signal;

static void
offer_comparisons (PlaitConditionLine *self)
{
  GListModel *labels = gtk_drop_down_get_model (GTK_DROP_DOWN (self->comparison));
  const PlaitComparison *suited = plait_comparisons_for (self->traits.holds);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean has_own = FALSE;

  g_array_set_size (self->offered, 0);
  for (; *suited != PLAIT_N_COMPARISONS; suited++)
    {
      has_own |= *suited == self->condition->comparison;
      g_array_append_vals (self->offered, suited, 1);
    }
  if (!has_own)
    g_array_append_val (self->offered, self->condition->comparison);

  for (guint i = 0; i < self->offered->len; i++)
    g_ptr_array_add (texts,
                     (gpointer) plait_comparison_get_label (
                         g_array_index (self->offered, PlaitComparison, i), self->traits.holds));

  self->is_showing = TRUE;
  gtk_string_list_splice (GTK_STRING_LIST (labels), 0, g_list_model_get_n_items (labels),
                          (const char *const *) texts->pdata);
  for (guint i = 0; i < self->offered->len; i++)
    if (g_array_index (self->offered, PlaitComparison, i) == self->condition->comparison)
      gtk_drop_down_set_selected (GTK_DROP_DOWN (self->comparison), i);
  self->is_showing = FALSE;
}

void
plait_condition_line_update (PlaitConditionLine *self)
{
  PlaitHolds before = self->traits.holds;

  self->traits = plait_condition_get_traits (self->row, self->condition->field);
  if (self->offered->len == 0 || self->traits.holds != before)
    offer_comparisons (self);
}

static void
show_entry (PlaitConditionLine *self, guint which, const char *text, gboolean is_visible)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entries[which]), text != NULL ? text : "");
  gtk_widget_set_visible (gtk_widget_get_parent (self->entries[which]), is_visible);
}

static void
show_operands (PlaitConditionLine *self)
{
  PlaitComparisonTakes takes = plait_comparison_takes (self->condition->comparison);
  PlaitSpan values = plait_span_of_text (self->condition->values);
  gboolean has_one = takes == PLAIT_TAKES_ONE;
  gboolean has_two = takes == PLAIT_TAKES_TWO;
  gboolean uses_field = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->uses_field));
  g_autofree char *first = plait_condition_row_spell_value (self->condition, 0);
  g_autofree char *second = plait_condition_row_spell_value (self->condition, 1);
  g_autoptr (GString) summary = g_string_new (NULL);

  for (PlaitJsonIter iter = plait_json_iter (values);
       summary->len < MAX_SUMMARY_BYTES && plait_json_iter_next (&iter);)
    {
      g_autofree char *text = plait_value_picker_spell (iter.value);

      g_string_append_printf (summary, "%s%s", summary->len > 0 ? ", " : "", text);
    }

  self->is_showing = TRUE;
  show_entry (self, FIRST_VALUE, first, has_two || (has_one && !uses_field));
  show_entry (self, SECOND_VALUE, second, has_two);
  show_entry (self, OTHER_FIELD, self->condition->other_field, has_one && uses_field);
  self->is_showing = FALSE;

  plait_list_button_set_summary (self->list, summary->len > 0 ? summary->str : _ ("Choose…"));
  gtk_widget_set_visible (GTK_WIDGET (self->list), takes == PLAIT_TAKES_LIST);
  gtk_widget_set_visible (self->joiner, has_two);
  gtk_widget_set_visible (self->uses_field, has_one);
  gtk_widget_set_visible (GTK_WIDGET (self->operands), takes != PLAIT_TAKES_NOTHING);
}

static void
emit_changed (PlaitConditionLine *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
set_comparison (PlaitConditionLine *self, PlaitComparison comparison)
{
  plait_condition_row_set_comparison (self->condition, comparison, &self->traits);
  show_operands (self);
  emit_changed (self);
}

static void
on_comparison_selected (PlaitConditionLine *self)
{
  guint selected = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->comparison));

  if (!self->is_showing && selected < self->offered->len)
    set_comparison (self, g_array_index (self->offered, PlaitComparison, selected));
}

static void
read_entry (PlaitConditionLine *self, guint index)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entries[FIRST_VALUE + index]));
  g_autofree char *json = plait_condition_read_value (text, self->condition->comparison, index,
                                                      &self->traits);

  plait_condition_row_set_value (self->condition, index, json);
}

static void
set_field (PlaitConditionLine *self, const char *path)
{
  PlaitComparisonTakes takes = plait_comparison_takes (self->condition->comparison);

  g_free (self->condition->field);
  self->condition->field = g_strdup (path);
  plait_condition_line_update (self);

  /* What was typed may mean something else for this field. */
  if (takes == PLAIT_TAKES_ONE || takes == PLAIT_TAKES_TWO)
    read_entry (self, 0);
  if (takes == PLAIT_TAKES_TWO)
    read_entry (self, 1);
}

static void
on_typed (PlaitConditionLine *self, GtkWidget *entry)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));

  if (self->is_showing)
    return;

  if (entry == self->entries[FIELD])
    set_field (self, text);
  else if (entry == self->entries[OTHER_FIELD])
    {
      g_free (self->condition->other_field);
      self->condition->other_field = text[0] != '\0' ? g_strdup (text) : NULL;
    }
  else
    read_entry (self, entry == self->entries[SECOND_VALUE]);

  emit_changed (self);
}

static void
on_picked (PlaitConditionLine *self, const char *item, GtkWidget *popover)
{
  GtkWidget *entry = gtk_widget_get_prev_sibling (gtk_widget_get_parent (popover));
  gboolean is_field = entry == self->entries[FIELD] || entry == self->entries[OTHER_FIELD];
  gboolean is_equality = !is_field && plait_comparison_tests (self->condition->comparison) ==
                                          PLAIT_TESTS_EQUALITY;
  g_autofree char *text = is_field ? g_strdup (item)
                                   : plait_json_dup_text (plait_span_of_text (item));

  gtk_popover_popdown (GTK_POPOVER (popover));
  if (is_equality && plait_json_is_blank (plait_span_of_text (item)))
    {
      gtk_widget_grab_focus (self->comparison);
      set_comparison (self, self->condition->comparison == PLAIT_COMPARISON_IS
                                ? PLAIT_COMPARISON_BLANK
                                : PLAIT_COMPARISON_NOT_BLANK);
      offer_comparisons (self);
      return;
    }

  /* A value from the data is to equal just itself, whatever its text would be read as. */
  plait_entry_take_pick (entry, text);
  if (is_equality)
    {
      plait_condition_row_set_value (self->condition, 0, item);
      emit_changed (self);
    }
}

static void
on_ticked (PlaitConditionLine *self, const char *json)
{
  plait_condition_row_toggle_value (self->condition, json);
  show_operands (self);
  emit_changed (self);
}

static void
on_uses_field_toggled (PlaitConditionLine *self)
{
  if (self->is_showing)
    return;

  g_clear_pointer (&self->condition->values, g_free);
  g_clear_pointer (&self->condition->other_field, g_free);
  show_operands (self);
  emit_changed (self);
}

static void
on_remove (PlaitConditionLine *self)
{
  g_signal_emit (self, removed_signal, 0);
}

static void
ensure_picker (GtkMenuButton *button, gpointer data)
{
  PlaitConditionLine *self = data;
  GtkWidget *entry = gtk_widget_get_prev_sibling (GTK_WIDGET (button));

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  PlaitListPopover *picker = entry == self->entries[FIELD] || entry == self->entries[OTHER_FIELD]
                                 ? plait_condition_field_picker_new (self->row)
                                 : plait_value_picker_new (self->row, self->condition, FALSE);

  g_signal_connect_swapped (picker, "picked", G_CALLBACK (on_picked), self);
  gtk_menu_button_set_popover (button, GTK_WIDGET (picker));
}

/* @format has a %s for the setting's name, and a %u for the row's number. */
static char *
name_part (PlaitConditionLine *self, const char *format, guint number)
{
  return g_strdup_printf (format, plait_setting_row_get_name (self->row), number);
}

static GtkWidget *
build_entry (PlaitConditionLine *self, guint which, const char *format, guint number)
{
  g_autofree char *name = name_part (self, format, number);
  g_autofree char *picking = g_strdup_printf (_ ("Pick %s"), name);
  GtkWidget *entry = self->entries[which] = plait_entry_new (name);
  GtkWidget *box = plait_linked_box_new (entry);

  gtk_entry_set_placeholder_text (
      GTK_ENTRY (entry), which == FIELD || which == OTHER_FIELD ? _ ("Field") : _ ("Value"));
  gtk_menu_button_set_create_popup_func (
      GTK_MENU_BUTTON (plait_entry_add_menu_button (entry, picking)), ensure_picker, self, NULL);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  return box;
}

static void
build_controls (PlaitConditionLine *self, guint number)
{
  /* Translators: these name the controls in a row of a condition, as in "Only where, field 2". */
  g_autofree char *comparison = name_part (self, _ ("%s, comparison %u"), number);
  g_autofree char *values = name_part (self, _ ("%s, values %u"), number);
  g_autofree char *uses_field = name_part (self, _ ("%s, row %u compares fields"), number);
  g_autofree char *removal = name_part (self, _ ("%s, remove row %u"), number);
  PlaitListPopover *checklist = plait_value_picker_new (self->row, self->condition, TRUE);

  self->comparison = plait_drop_down_new (gtk_string_list_new (NULL));
  self->list = plait_list_button_new (values, checklist);
  gtk_widget_set_hexpand (GTK_WIDGET (self->list), TRUE);

  gtk_box_append (self->subject, build_entry (self, FIELD, _ ("%s, field %u"), number));
  gtk_box_append (self->subject, self->comparison);
  gtk_box_insert_child_after (self->operands,
                              build_entry (self, SECOND_VALUE, _ ("%s, upper value %u"), number),
                              self->joiner);
  gtk_box_prepend (self->operands,
                   build_entry (self, OTHER_FIELD, _ ("%s, other field %u"), number));
  gtk_box_prepend (self->operands, build_entry (self, FIRST_VALUE, _ ("%s, value %u"), number));
  gtk_box_prepend (self->operands, GTK_WIDGET (self->list));

  plait_name_control (self->comparison, comparison);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->uses_field),
                                 GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  plait_name_control (self->uses_field, uses_field);
  plait_name_control (self->remove, removal);
  gtk_widget_set_tooltip_text (self->remove, _ ("Remove"));
  g_signal_connect_swapped (self->comparison, "notify::selected",
                            G_CALLBACK (on_comparison_selected), self);
  g_signal_connect_swapped (checklist, "picked", G_CALLBACK (on_ticked), self);
}

GtkWidget *
plait_condition_line_new (PlaitSettingRow *row, PlaitConditionRow *condition, guint number)
{
  PlaitConditionLine *self = g_object_new (PLAIT_TYPE_CONDITION_LINE, NULL);
  gboolean has_both = (plait_setting_row_get_setting (row)->flags & PLAIT_SETTING_BOTH_INPUTS) != 0;

  self->row = row;
  self->condition = condition;
  build_controls (self, number);

  /* Over two inputs, a new row most often compares a field of each. */
  self->is_showing = TRUE;
  show_entry (self, FIELD, condition->field, TRUE);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->uses_field),
                                condition->other_field != NULL ||
                                    (has_both && condition->field == NULL));
  show_operands (self);
  plait_condition_line_update (self);
  return GTK_WIDGET (self);
}

static void
plait_condition_line_dispose (GObject *object)
{
  PLAIT_CONDITION_LINE (object)->is_showing = TRUE;

  G_OBJECT_CLASS (plait_condition_line_parent_class)->dispose (object);
}

static void
plait_condition_line_finalize (GObject *object)
{
  g_clear_pointer (&PLAIT_CONDITION_LINE (object)->offered, g_array_unref);

  G_OBJECT_CLASS (plait_condition_line_parent_class)->finalize (object);
}

static void
plait_condition_line_class_init (PlaitConditionLineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_condition_line_dispose;
  G_OBJECT_CLASS (klass)->finalize = plait_condition_line_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  removed_signal = g_signal_new ("removed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/condition-line.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitConditionLine, subject);
  gtk_widget_class_bind_template_child (widget_class, PlaitConditionLine, operands);
  gtk_widget_class_bind_template_child (widget_class, PlaitConditionLine, joiner);
  gtk_widget_class_bind_template_child (widget_class, PlaitConditionLine, uses_field);
  gtk_widget_class_bind_template_child (widget_class, PlaitConditionLine, remove);
  gtk_widget_class_bind_template_callback (widget_class, on_uses_field_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
}

static void
plait_condition_line_init (PlaitConditionLine *self)
{
  self->offered = g_array_new (FALSE, FALSE, sizeof (PlaitComparison));
  gtk_widget_init_template (GTK_WIDGET (self));
}
