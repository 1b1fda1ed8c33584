#include "ui/preview/answer-buttons.h"

#include "engine/base/message.h"
#include "ui/widgets/controls.h"

#define MAX_LABEL_CHARACTERS 44
#define MAX_LINE_CHARACTERS 72
#define PADDING_CHARACTERS 5

static GtkWidget *
button_new (const char *id, const PlaitAnswer *answer)
{
  g_autofree char *text = plait_message_to_text (answer->label);
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (text), MAX_LABEL_CHARACTERS);
  GtkWidget *button = gtk_button_new_with_label (shown);

  if (!g_str_equal (shown, text))
    gtk_widget_set_tooltip_text (button, text);
  plait_name_control (button, text);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(ss)", id, answer->settings);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), PLAIT_ANSWER_ACTION);
  return button;
}

static gboolean
fit_on_one_line (const GPtrArray *answers)
{
  glong length = 0;

  for (guint i = 0; i < answers->len; i++)
    length += g_utf8_strlen (((const PlaitAnswer *) answers->pdata[i])->label, -1) +
              PADDING_CHARACTERS;
  return length <= MAX_LINE_CHARACTERS;
}

GtkWidget *
plait_answer_buttons_new (const char *id, const GPtrArray *answers)
{
  GtkWidget *box = gtk_box_new (
      fit_on_one_line (answers) ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, 6);

  gtk_widget_set_halign (box, GTK_ALIGN_START);
  for (guint i = 0; i < answers->len; i++)
    gtk_box_append (GTK_BOX (box), button_new (id, answers->pdata[i]));
  return box;
}
