#include "ui/dialogs/insert-popover.h"

#include <glib/gi18n.h>

#include "engine/record/number.h"
#include "ui/dialogs/list-popover.h"
#include "ui/widgets/controls.h"

#define INSERTER_KEY "plait-inserter"

static const struct
{
  const char *label;
  const char *piece;
  const char *name;
} keys[] = {
  { "+", "+", N_ ("Plus") },         { "−", "-", N_ ("Minus") },
  { "×", "*", N_ ("Times") },        { "÷", "/", N_ ("Divided By") },
  { "(", "(", N_ ("Open Bracket") }, { ")", ")", N_ ("Close Bracket") },
  { ",", ",", N_ ("Comma") },        { "=", "=", N_ ("Equals") },
  { "<", "<", N_ ("Less Than") },    { ">", ">", N_ ("Greater Than") },
};

/* It belongs to its popover. */
typedef struct
{
  PlaitExpressionView *view;
  PlaitListPopover *popover;
  GPtrArray *completions;
} Inserter;

static void
inserter_free (gpointer data)
{
  Inserter *self = data;

  g_clear_pointer (&self->completions, g_ptr_array_unref);
  g_free (self);
}

static GtkWidget *
make_row (gpointer owner, const char *text)
{
  Inserter *self = owner;

  for (guint i = 0; i < self->completions->len; i++)
    {
      const PlaitCompletion *completion = self->completions->pdata[i];

      if (g_str_equal (completion->text, text))
        {
          GtkWidget *line = plait_list_line_new (completion->label, completion->help);

          gtk_widget_set_tooltip_text (line, completion->help);
          return line;
        }
    }

  return plait_list_line_new (text, NULL);
}

static void
list_words (Inserter *self)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_clear_pointer (&self->completions, g_ptr_array_unref);
  self->completions = plait_expression_view_list_completions (
      self->view, plait_list_popover_get_search (self->popover));
  for (guint i = 0; i < self->completions->len; i++)
    g_ptr_array_add (texts, ((PlaitCompletion *) self->completions->pdata[i])->text);
  plait_list_popover_set_items (self->popover, (const char *const *) texts->pdata);
}

static void
on_picked (Inserter *self, const char *piece)
{
  plait_expression_view_insert (self->view, piece);
  plait_list_popover_reset_search (self->popover);
}

static void
on_key_clicked (Inserter *self, GtkWidget *button)
{
  on_picked (self, gtk_widget_get_name (button));
}

/* What names no field or function is a number or a text. */
static void
on_entered (Inserter *self, const char *typed)
{
  const char *first = plait_list_popover_get_found (self->popover, 0);
  g_autoptr (GString) piece = g_string_new (first != NULL ? first : typed);
  PlaitNumber number;

  if (*typed == '\0')
    {
      gtk_popover_popdown (GTK_POPOVER (self->popover));
      return;
    }

  if (plait_number_parse (plait_span_of_text (typed), &number))
    g_string_assign (piece, typed);
  else if (first == NULL)
    {
      g_string_replace (piece, "'", "''", 0);
      g_string_append_c (g_string_prepend_c (piece, '\''), '\'');
    }
  on_picked (self, piece->str);
}

static GtkWidget *
build_keypad (Inserter *self)
{
  GtkWidget *keypad = g_object_new (GTK_TYPE_BOX, "spacing", 4, "homogeneous", TRUE, NULL);

  gtk_widget_add_css_class (keypad, "keypad");
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      GtkWidget *key = g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (keys[i].label),
                                     "name", keys[i].piece, "tooltip-text", _ (keys[i].name), NULL);

      plait_name_control (key, _ (keys[i].name));
      g_signal_connect_swapped (key, "clicked", G_CALLBACK (on_key_clicked), self);
      gtk_box_append (GTK_BOX (keypad), key);
    }

  return keypad;
}

static void
ensure_popover (GtkMenuButton *button, gpointer view)
{
  static const PlaitListPopoverType type = {
    .search_name = N_ ("Search fields and functions"),
    .search_hint = N_ ("Search, or type a number or a text"),
    .width = 420,
    .picks = TRUE,
    .owner_searches = TRUE,
    .make_row = make_row,
  };

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  Inserter *self = g_new0 (Inserter, 1);

  self->view = view;
  self->popover = plait_list_popover_new (&type, self);
  g_object_set_data_full (G_OBJECT (self->popover), INSERTER_KEY, self, inserter_free);
  plait_list_popover_set_status (self->popover, _ ("Press Enter to insert this as a value."));
  plait_list_popover_add_footer (self->popover, build_keypad (self));

  g_signal_connect_swapped (self->popover, "needs-items", G_CALLBACK (list_words), self);
  g_signal_connect_swapped (self->popover, "picked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (self->popover, "entered", G_CALLBACK (on_entered), self);
  gtk_menu_button_set_popover (button, GTK_WIDGET (self->popover));
  g_signal_connect_object (self->popover, "closed", G_CALLBACK (gtk_widget_grab_focus), view,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

GtkWidget *
plait_insert_button_new (PlaitExpressionView *view)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", gtk_label_new (_ ("Insert…")),
                                    "has-frame", FALSE, NULL);

  /* It is no stop for the Tab key, since the keyboard has Ctrl+Space. */
  gtk_widget_set_focusable (gtk_widget_get_first_child (button), FALSE);
  gtk_widget_set_tooltip_text (button, _ ("List the Fields and Functions (Ctrl+Space)"));
  plait_name_control (button, _ ("Insert…"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), ensure_popover, view, NULL);
  return button;
}
