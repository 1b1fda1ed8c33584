#include "ui/preview/answer-buttons.h"

#include "engine/base/message.h"
#include "engine/inspect/answer-finder.h"
#include "ui/widgets/controls.h"

#define MAX_LABEL_CHARACTERS 44
#define MAX_LINE_CHARACTERS 72
#define PADDING_CHARACTERS 5
#define SAMPLE_CHARACTERS 30

/* The sample stands under the label. */
static GtkWidget *
content_new (const char *label, const char *sample)
{
  GtkWidget *line = g_object_new (GTK_TYPE_LABEL, "label", sample, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", SAMPLE_CHARACTERS + 2 * PADDING_CHARACTERS,
                                  NULL);

  gtk_widget_add_css_class (line, "answer-sample");
  return plait_vbox_new (0, gtk_label_new (label), line, NULL);
}

static GtkWidget *
button_new (const char *id, const PlaitAnswer *answer)
{
  g_autofree char *text = plait_message_to_text (answer->label);
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (text), MAX_LABEL_CHARACTERS);
  g_autofree char *whole = g_strjoin (": ", text, answer->sample, NULL);
  g_autofree char *changes = plait_answer_dup_changes (answer, id);
  GtkWidget *button = answer->sample != NULL
                          ? g_object_new (GTK_TYPE_BUTTON, "child",
                                          content_new (shown, answer->sample), NULL)
                          : gtk_button_new_with_label (shown);
  GtkActionable *actionable = GTK_ACTIONABLE (button);

  if (!g_str_equal (shown, whole))
    gtk_widget_set_tooltip_text (button, whole);
  plait_name_control (button, whole);

  if (answer->port != NULL)
    gtk_actionable_set_action_target (actionable, "(ss)", id, answer->port);
  else
    gtk_actionable_set_action_target (actionable, "s", changes);
  gtk_actionable_set_action_name (actionable,
                                  answer->port != NULL ? PLAIT_KEEP_ACTION : PLAIT_ANSWER_ACTION);
  if (answer->port != NULL)
    g_object_bind_property (button, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
  return button;
}

static glong
estimate_width (const PlaitAnswer *answer)
{
  glong sample = answer->sample != NULL
                     ? MIN (g_utf8_strlen (answer->sample, -1), SAMPLE_CHARACTERS)
                     : 0;

  return MAX (MIN (g_utf8_strlen (answer->label, -1), MAX_LABEL_CHARACTERS), sample) +
         PADDING_CHARACTERS;
}

/* All of them if they fit on one line, or else two, or else one. */
static guint
count_columns (const GPtrArray *answers)
{
  glong total = 0;
  glong widest = 0;

  for (guint i = 0; i < answers->len; i++)
    {
      total += estimate_width (answers->pdata[i]);
      widest = MAX (widest, estimate_width (answers->pdata[i]));
    }

  if (total <= MAX_LINE_CHARACTERS)
    return MAX (answers->len, 1);
  return 2 * widest <= MAX_LINE_CHARACTERS ? 2 : 1;
}

GtkWidget *
plait_answer_buttons_new (const char *id, const GPtrArray *answers)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, "halign",
                                  GTK_ALIGN_START, NULL);
  guint n_columns = count_columns (answers);

  gtk_widget_add_css_class (grid, "answers");
  for (guint i = 0; i < answers->len; i++)
    gtk_grid_attach (GTK_GRID (grid), button_new (id, answers->pdata[i]), (int) (i % n_columns),
                     (int) (i / n_columns), 1, 1);
  return grid;
}
