/* A list of decisions on pairs, which may have thousands: their counts, which open to a list where
 * one can be reversed, removed or added. An item of that list is a decision's JSON. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/nodes/common/decision-list.h"
#include "engine/pipeline/members.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/list-button.h"
#include "ui/dialogs/list-popover.h"
#include "ui/dialogs/value-line.h"
#include "ui/widgets/controls.h"

#define DECISION_KEY "plait-decision"

typedef struct
{
  GtkWidget *entries[2];
  GtkWidget *accept;
  GtkWidget *reject;
} Decisions;

static const char *const sides[] = { "a", "b" };

static gboolean
is_acceptance (PlaitSpan decision)
{
  return !plait_span_equal (plait_member_get (decision, "match"), PLAIT_SPAN ("false"));
}

static char *
describe_side (PlaitSpan decision, guint side)
{
  return plait_value_line_format (plait_member_get (decision, sides[side]), PLAIT_LINE_OF_VALUES);
}

static char *
describe (const char *decision)
{
  g_autofree char *a = describe_side (plait_span_of_text (decision), 0);
  g_autofree char *b = describe_side (plait_span_of_text (decision), 1);

  /* Translators: the values of two rows. */
  return g_strdup_printf (C_ ("pair", "%s and %s"), a, b);
}

/* Gives the pair of @decision a @verdict, in place of any that it has. */
static void
decide (PlaitSettingRow *row, PlaitSpan decision, PlaitVerdict verdict)
{
  g_autoptr (GString) list = plait_decision_list_dup_with (
      plait_setting_row_get_given (row), plait_member_get (decision, "a"),
      plait_member_get (decision, "b"), verdict);

  plait_setting_row_set (row, list->len > 0 ? plait_span_of_string (list) : PLAIT_ABSENT);
}

static PlaitSpan
get_decision (GtkWidget *button)
{
  return plait_span_of_text (
      g_object_get_data (G_OBJECT (gtk_widget_get_parent (button)), DECISION_KEY));
}

static void
on_reverse (PlaitSettingRow *row, GtkWidget *button)
{
  PlaitSpan decision = get_decision (button);

  decide (row, decision, is_acceptance (decision) ? PLAIT_REJECTED : PLAIT_ACCEPTED);
}

static void
on_remove (PlaitSettingRow *row, GtkWidget *button)
{
  decide (row, get_decision (button), PLAIT_UNDECIDED);
}

static GtkWidget *
make_verdict_button (gboolean accepts, const char *pair)
{
  g_autofree char *name = g_strdup_printf (accepts ? _ ("Accepted: %s") : _ ("Rejected: %s"), pair);
  GtkWidget *button = g_object_new (
      GTK_TYPE_BUTTON, "child", gtk_label_new (accepts ? _ ("Accepted") : _ ("Rejected")),
      "tooltip-text", accepts ? _ ("Reject Instead") : _ ("Accept Instead"), "valign",
      GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (button, "standing");
  gtk_widget_add_css_class (button, accepts ? "accepted" : "rejected");
  plait_name_control (button, name);
  return button;
}

static GtkWidget *
make_row (gpointer row, const char *item)
{
  PlaitSpan decision = plait_span_of_text (item);
  g_autofree char *a = describe_side (decision, 0);
  g_autofree char *b = describe_side (decision, 1);
  g_autofree char *pair = describe (item);
  g_autofree char *removal = g_strdup_printf (_ ("Remove %s"), pair);
  GtkWidget *values = plait_vbox_new (0, plait_filling_line_new (a, NULL),
                                      plait_filling_line_new (b, NULL), NULL);
  GtkWidget *reverse = make_verdict_button (is_acceptance (decision), pair);
  GtkWidget *remove = plait_icon_button_new ("user-trash-symbolic", _ ("Remove"));
  GtkWidget *line = plait_hbox_new (6, values, reverse, remove, NULL);

  gtk_widget_set_tooltip_text (values, pair);
  plait_name_control (remove, removal);
  g_object_set_data_full (G_OBJECT (line), DECISION_KEY, g_strdup (item), g_free);
  plait_setting_row_connect (row, reverse, "clicked", G_CALLBACK (on_reverse));
  plait_setting_row_connect (row, remove, "clicked", G_CALLBACK (on_remove));
  return line;
}

/* The latest come first. */
static void
list_decisions (PlaitSettingRow *row)
{
  PlaitSpan given = plait_setting_row_get_given (row);
  gsize left = plait_json_count (given);
  g_auto (GStrv) items = g_new0 (char *, left + 1);

  for (PlaitJsonIter iter = plait_json_iter (given); plait_json_iter_next (&iter);)
    items[--left] = plait_span_dup (iter.value);
  plait_list_popover_set_items (plait_list_button_get_popover (plait_setting_row_get_control (row)),
                                (const char *const *) items);
}

/* Returns the pair that is typed as an object, or NULL if a side of it is missing. */
static GString *
read_typed_pair (Decisions *self)
{
  g_autoptr (GString) pair = g_string_new ("{}");

  for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
    {
      g_autofree char *values = plait_value_line_parse (
          gtk_editable_get_text (GTK_EDITABLE (self->entries[side])), PLAIT_LINE_OF_VALUES);

      if (values == NULL)
        return NULL;
      plait_member_set (pair, sides[side], plait_span_of_text (values));
    }

  return g_steal_pointer (&pair);
}

static void
on_typed (PlaitSettingRow *row)
{
  Decisions *self = plait_setting_row_get_state (row);
  g_autoptr (GString) pair = read_typed_pair (self);

  gtk_widget_set_sensitive (self->accept, pair != NULL);
  gtk_widget_set_sensitive (self->reject, pair != NULL);
}

/* @control is one of the two buttons, or an entry in which Enter was pressed. */
static void
on_add (PlaitSettingRow *row, GtkWidget *control)
{
  Decisions *self = plait_setting_row_get_state (row);
  g_autoptr (GString) decision = read_typed_pair (self);

  if (decision == NULL)
    return;

  decide (row, plait_span_of_string (decision),
          control == self->reject ? PLAIT_REJECTED : PLAIT_ACCEPTED);

  gtk_widget_grab_focus (self->entries[0]);
  for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
    gtk_editable_set_text (GTK_EDITABLE (self->entries[side]), "");
}

static GtkWidget *
build_add_button (PlaitSettingRow *row, const char *label, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (label), "sensitive",
                                    FALSE, NULL);

  plait_name_control (button, name);
  plait_setting_row_connect (row, button, "clicked", G_CALLBACK (on_add));
  return button;
}

static GtkWidget *
build_form (PlaitSettingRow *row, Decisions *self)
{
  GtkWidget *remark = plait_filling_line_new (_ ("Put commas between a row’s values"), "dim-label");

  for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
    {
      const char *label = _ (plait_setting_row_get_setting (row)->items[side].label);

      self->entries[side] = plait_entry_new (label);
      g_object_set (self->entries[side], "placeholder-text", label, "activates-default", FALSE,
                    NULL);
      plait_setting_row_connect (row, self->entries[side], "changed", G_CALLBACK (on_typed));
      plait_setting_row_connect (row, self->entries[side], "activate", G_CALLBACK (on_add));
    }

  self->reject = build_add_button (row, _ ("Reject"), _ ("Reject the Typed Pair"));
  self->accept = build_add_button (row, _ ("Accept"), _ ("Accept the Typed Pair"));
  return plait_vbox_new (6, plait_hbox_new (6, self->entries[0], self->entries[1], NULL),
                         plait_hbox_new (6, remark, self->reject, self->accept, NULL), NULL);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  static const PlaitListPopoverType type = {
    .search_name = N_ ("Search decisions"),
    .search_hint = N_ ("Search decisions"),
    .width = 460,
    .make_row = make_row,
    .describe = describe,
  };
  PlaitListPopover *popover = plait_list_popover_new (&type, row);

  plait_list_popover_add_footer (popover, build_form (row, plait_setting_row_get_state (row)));
  plait_setting_row_connect (row, popover, "needs-items", G_CALLBACK (list_decisions));
  return GTK_WIDGET (plait_list_button_new (plait_setting_row_get_name (row), popover));
}

static char *
summarise (PlaitSpan decisions)
{
  guint64 counts[2] = { 0, 0 };

  for (PlaitJsonIter iter = plait_json_iter (decisions); plait_json_iter_next (&iter);)
    counts[is_acceptance (iter.value) ? 0 : 1]++;

  /* Translators: pairs, as in "12 accepted, 3 rejected". */
  g_autofree char *accepted =
      plait_count_format (ngettext ("%s accepted", "%s accepted", counts[0]), counts[0]);
  g_autofree char *rejected =
      plait_count_format (ngettext ("%s rejected", "%s rejected", counts[1]), counts[1]);

  if (counts[0] == 0)
    return g_strdup (counts[1] == 0 ? _ ("None") : rejected);
  return g_strjoin (", ", accepted, counts[1] > 0 ? rejected : NULL, NULL);
}

static void
update (PlaitSettingRow *row)
{
  PlaitListButton *button = plait_setting_row_get_control (row);
  g_autofree char *summary = summarise (plait_setting_row_get_given (row));

  plait_list_button_set_summary (button, summary);
  if (gtk_widget_get_visible (plait_list_button_get_popover (button)))
    list_decisions (row);
}

const PlaitEditor plait_decisions_editor = {
  .state_size = sizeof (Decisions),
  .build = build,
  .update = update,
};
