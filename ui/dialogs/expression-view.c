#include "ui/dialogs/expression-view.h"

#include <adwaita.h>

#include "engine/expr/vocabulary.h"
#include "ui/dialogs/completion-list.h"
#include "ui/widgets/controls.h"

#define N_SYNTAX_KINDS (PLAIT_SYNTAX_OPERATOR + 1)

struct _PlaitExpressionView
{
  GtkTextView parent_instance;

  PlaitGetRows get_rows;
  gpointer data;

  GtkTextTag *tags[N_SYNTAX_KINDS];
  GtkTextTag *error_tag;
  PlaitCompletionList *completions;
};

G_DEFINE_FINAL_TYPE (PlaitExpressionView, plait_expression_view, GTK_TYPE_TEXT_VIEW)

/* For light and for dark. Operators keep the colour of plain text. */
static const char *const colours[N_SYNTAX_KINDS][2] = {
  [PLAIT_SYNTAX_KEYWORD] = { "#b33f00", "#ffa348" },
  [PLAIT_SYNTAX_FUNCTION] = { "#813d9c", "#dc8add" },
  [PLAIT_SYNTAX_FIELD] = { "#1a5fb4", "#99c1f1" },
  [PLAIT_SYNTAX_TEXT] = { "#17754a", "#8ff0a4" },
  [PLAIT_SYNTAX_NUMBER] = { "#0f7482", "#76dbe4" },
};

static GtkTextBuffer *
get_buffer (PlaitExpressionView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static void
update_colours (PlaitExpressionView *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  for (guint i = 0; i < N_SYNTAX_KINDS; i++)
    g_object_set (self->tags[i], "foreground", colours[i][is_dark ? 1 : 0], NULL);
}

static void
highlight (PlaitExpressionView *self, GtkTextBuffer *buffer)
{
  g_autofree char *text = plait_text_buffer_dup_text (buffer);
  g_autoptr (GArray) ranges = plait_expression_highlight (text);
  GtkTextIter start;
  GtkTextIter end;
  guint reached = 0;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  for (guint i = 0; i < N_SYNTAX_KINDS; i++)
    gtk_text_buffer_remove_tag (buffer, self->tags[i], &start, &end);

  gtk_text_buffer_get_start_iter (buffer, &end);
  for (guint i = 0; i < ranges->len; i++)
    {
      const PlaitSyntaxRange *range = &g_array_index (ranges, PlaitSyntaxRange, i);

      gtk_text_iter_forward_chars (&end,
                                   (int) g_utf8_strlen (text + reached, range->start - reached));
      start = end;
      gtk_text_iter_forward_chars (
          &end, (int) g_utf8_strlen (text + range->start, range->end - range->start));
      gtk_text_buffer_apply_tag (buffer, self->tags[range->kind], &start, &end);
      reached = range->end;
    }
}

void
plait_expression_view_mark_error (PlaitExpressionView *self, guint column)
{
  GtkTextBuffer *buffer = get_buffer (self);
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag (buffer, self->error_tag, &start, &end);
  if (column == 0)
    return;

  /* What is missing at the end is marked on the last character. */
  gtk_text_buffer_get_iter_at_offset (buffer, &start, (int) column - 1);
  if (gtk_text_iter_is_end (&start))
    gtk_text_iter_backward_char (&start);

  end = start;
  if (gtk_text_iter_inside_word (&end))
    gtk_text_iter_forward_word_end (&end);
  else
    gtk_text_iter_forward_char (&end);
  gtk_text_buffer_apply_tag (buffer, self->error_tag, &start, &end);
}

/* Returns the word before the cursor, for the caller to free, or NULL where none can stand. */
static char *
dup_word (PlaitExpressionView *self, GtkTextIter *start, GtkTextIter *cursor)
{
  GtkTextBuffer *buffer = get_buffer (self);
  g_autofree char *typed = NULL;
  gssize offset;

  gtk_text_buffer_get_start_iter (buffer, start);
  gtk_text_buffer_get_iter_at_mark (buffer, cursor, gtk_text_buffer_get_insert (buffer));
  typed = gtk_text_iter_get_text (start, cursor);
  offset = plait_completion_find_word (typed);
  if (offset < 0)
    return NULL;

  gtk_text_iter_forward_chars (start, (int) g_utf8_strlen (typed, offset));
  return g_strdup (typed + offset);
}

static void
hide_completions (PlaitExpressionView *self)
{
  if (self->completions != NULL)
    gtk_widget_set_visible (GTK_WIDGET (self->completions), FALSE);
}

/* A complete word gets completions only when they are asked for. */
static gboolean
is_complete (const char *word, const GPtrArray *completions)
{
  g_autoptr (GArray) ranges = plait_expression_highlight (word);

  for (guint i = 0; i < completions->len; i++)
    if (g_str_equal (((PlaitCompletion *) g_ptr_array_index (completions, i))->text, word))
      return TRUE;

  return ranges->len == 0 ||
         g_array_index (ranges, PlaitSyntaxRange, 0).kind == PLAIT_SYNTAX_KEYWORD;
}

static GPtrArray *
list_completions (PlaitExpressionView *self, const char *word, const GtkTextIter *word_start)
{
  PlaitExpressionRows rows = self->get_rows (self->data);
  g_autofree char *before = NULL;
  GtkTextIter start;

  gtk_text_buffer_get_start_iter (get_buffer (self), &start);
  before = gtk_text_iter_get_text (&start, word_start);
  plait_expression_rows_enter_loops (&rows, before);
  return plait_completions_list (word, &rows);
}

static void
offer_completions (PlaitExpressionView *self, gboolean was_asked)
{
  GtkTextIter start;
  GtkTextIter cursor;
  g_autofree char *word = dup_word (self, &start, &cursor);
  g_autoptr (GPtrArray) completions = NULL;
  GdkRectangle place;

  if (word != NULL && (word[0] != '\0' || was_asked))
    completions = list_completions (self, word, &start);

  if (completions == NULL || completions->len == 0 ||
      (!was_asked && is_complete (word, completions)))
    {
      hide_completions (self);
      return;
    }

  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &start, &place);
  gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, place.x,
                                         place.y, &place.x, &place.y);
  plait_completion_list_offer (self->completions, completions, &place);
}

static void
list_words (PlaitExpressionView *self)
{
  GtkTextIter start;
  GtkTextIter cursor;
  g_autofree char *word = dup_word (self, &start, &cursor);

  offer_completions (self, TRUE);
  if (word == NULL || word[0] == '\0' || gtk_widget_get_visible (GTK_WIDGET (self->completions)))
    return;

  /* No completion extends this word, as with "and", so offer what may follow it. */
  gtk_text_buffer_insert_at_cursor (get_buffer (self), " ", 1);
  offer_completions (self, TRUE);
}

static GtkTextIter
get_cursor (PlaitExpressionView *self)
{
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &cursor,
                                    gtk_text_buffer_get_insert (get_buffer (self)));
  return cursor;
}

GPtrArray *
plait_expression_view_list_completions (PlaitExpressionView *self, const char *word)
{
  GtkTextIter cursor = get_cursor (self);

  return list_completions (self, word, &cursor);
}

void
plait_expression_view_insert (PlaitExpressionView *self, const char *piece)
{
  GtkTextBuffer *buffer = get_buffer (self);
  GtkTextIter start;

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete_selection (buffer, FALSE, TRUE);
  gtk_text_buffer_get_start_iter (buffer, &start);

  GtkTextIter cursor = get_cursor (self);
  g_autofree char *typed = gtk_text_iter_get_text (&start, &cursor);
  int steps = 0;
  g_autofree char *text = plait_completion_fit (typed, piece,
                                                gtk_text_iter_get_char (&cursor) == ')', &steps);

  gtk_text_buffer_insert (buffer, &cursor, text, -1);
  gtk_text_iter_forward_chars (&cursor, steps);
  gtk_text_buffer_place_cursor (buffer, &cursor);
  gtk_text_buffer_end_user_action (buffer);
}

static void
on_edited (PlaitExpressionView *self)
{
  if (gtk_widget_is_focus (GTK_WIDGET (self)))
    offer_completions (self, FALSE);
}

static void
on_completed (PlaitExpressionView *self, const char *text)
{
  GtkTextBuffer *buffer = get_buffer (self);
  GtkTextIter start;
  GtkTextIter cursor;
  g_autofree char *word = dup_word (self, &start, &cursor);

  if (word == NULL)
    return;

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &cursor);
  gtk_text_buffer_insert (buffer, &start, text, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static gboolean
on_key_pressed (PlaitExpressionView *self, guint key, guint code, GdkModifierType state)
{
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();

  if (modifiers == 0 && plait_completion_list_handle_key (self->completions, key))
    return TRUE;

  if (key == GDK_KEY_space && modifiers == GDK_CONTROL_MASK)
    list_words (self);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && modifiers == 0)
    gtk_widget_activate_default (GTK_WIDGET (self));
  else
    return FALSE;

  return TRUE;
}

static gboolean
measure_again (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_resize (widget);
  return G_SOURCE_REMOVE;
}

static void
plait_expression_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (plait_expression_view_parent_class)
      ->size_allocate (widget, width, height, baseline);
  gtk_popover_present (GTK_POPOVER (PLAIT_EXPRESSION_VIEW (widget)->completions));

  /* A text view learns how its lines wrap only now, when it is too late to ask for more room. */
  if (gtk_adjustment_get_upper (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (widget))) > height)
    gtk_widget_add_tick_callback (widget, measure_again, NULL, NULL);
}

static void
plait_expression_view_dispose (GObject *object)
{
  PlaitExpressionView *self = PLAIT_EXPRESSION_VIEW (object);

  if (self->completions != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->completions)));

  G_OBJECT_CLASS (plait_expression_view_parent_class)->dispose (object);
}

static void
plait_expression_view_class_init (PlaitExpressionViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plait_expression_view_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = plait_expression_view_size_allocate;
}

static void
add_controllers (PlaitExpressionView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (hide_completions), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

static void
plait_expression_view_init (PlaitExpressionView *self)
{
  GtkTextBuffer *buffer = get_buffer (self);

  gtk_widget_add_css_class (GTK_WIDGET (self), "text-area");
  g_object_set (self, "monospace", TRUE, "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                "top-margin", 8, "bottom-margin", 8, "left-margin", 9, "right-margin", 9, NULL);

  for (guint i = 0; i < N_SYNTAX_KINDS; i++)
    self->tags[i] = gtk_text_buffer_create_tag (buffer, NULL, NULL);
  self->error_tag = gtk_text_buffer_create_tag (buffer, NULL, "underline", PANGO_UNDERLINE_ERROR,
                                                "background", "rgba(237,51,59,0.25)", NULL);
  update_colours (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_colours), self, G_CONNECT_SWAPPED);

  self->completions = g_object_new (PLAIT_TYPE_COMPLETION_LIST, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->completions), GTK_WIDGET (self));
  g_signal_connect_swapped (self->completions, "completed", G_CALLBACK (on_completed), self);
  g_signal_connect (self, "move-cursor", G_CALLBACK (hide_completions), NULL);

  g_signal_connect_object (buffer, "changed", G_CALLBACK (highlight), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "end-user-action", G_CALLBACK (on_edited), self,
                           G_CONNECT_SWAPPED);
  add_controllers (self);
}

GtkWidget *
plait_expression_view_new (PlaitGetRows get_rows, gpointer data)
{
  PlaitExpressionView *self = g_object_new (PLAIT_TYPE_EXPRESSION_VIEW, NULL);

  self->get_rows = get_rows;
  self->data = data;
  return GTK_WIDGET (self);
}
