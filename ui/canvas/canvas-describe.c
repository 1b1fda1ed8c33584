/* The canvas in words, for tooltips and screen readers. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/mentions.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/card-view.h"

static const char *const state_labels[] = {
  [PLAIT_STATE_STALE] = N_ ("Not up to date"),  [PLAIT_STATE_RUNNING] = N_ ("Running"),
  [PLAIT_STATE_READY] = N_ ("Ready"),           [PLAIT_STATE_WARNING] = N_ ("Has a warning"),
  [PLAIT_STATE_PROBLEM] = N_ ("Has a problem"), [PLAIT_STATE_FAILED] = N_ ("Failed"),
};

static void
add_line (GString *text, const char *line)
{
  if (line == NULL || *line == '\0')
    return;

  if (text->len > 0)
    g_string_append_c (text, '\n');

  g_string_append (text, line);
}

static void
add_node_lines (GString *text, const PlaitNode *node, PlaitNodeStatus status)
{
  g_autofree char *summary = plait_node_dup_summary (node);
  g_autofree char *message = plait_node_label_message (node, status.message);

  add_line (text, node->type != NULL ? _ (node->type->label) : NULL);
  add_line (text, summary);
  add_line (text, _ (state_labels[status.state]));
  add_line (text, message);
}

char *
plait_stubs_describe (const PlaitStub *from, const PlaitStub *to)
{
  /* Translators: a wire, from a node and its output to a node and its input. */
  return g_strdup_printf (_ ("%s (%s) to %s (%s)"), plait_node_get_title (from->card->node),
                          from->label, plait_node_get_title (to->card->node), to->label);
}

char *
plait_link_describe (const PlaitLink *link)
{
  if (link->from == NULL)
    return g_strdup_printf (_ ("The missing node “%s” to %s (%s)"), link->wire->from_node,
                            plait_node_get_title (link->to->card->node), link->to->label);

  return plait_stubs_describe (link->from, link->to);
}

static void
add_link_lines (PlaitCanvas *self, GString *text, const PlaitLink *link)
{
  g_autofree char *ends = plait_link_describe (link);
  guint64 count = 0;

  add_line (text, ends);
  if (plait_canvas_is_on_trace (self, link))
    add_line (text, _ ("The traced record goes this way"));
  if (plait_link_is_broken (link))
    add_line (text,
              _ ("One end of this wire is gone. Move or delete it, or change the setting back."));
  else if (plait_document_count_records (self->document, link->wire->from_node,
                                         link->wire->from_port, &count))
    {
      g_autofree char *records = plait_count_format (ngettext ("%s record", "%s records", count),
                                                     count);

      add_line (text, records);
    }
}

static void
describe_node (PlaitCanvas *self, const PlaitCard *card)
{
  PlaitNodeStatus status = plait_document_get_status (self->document, card->key);
  g_autoptr (GString) text = g_string_new (NULL);

  if (plait_canvas_is_on_trace (self, card))
    add_line (text, _ ("On the traced path"));
  add_node_lines (text, card->node, status);
  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    for (guint i = 0; i < card->links[side]->len; i++)
      add_link_lines (self, text, g_ptr_array_index (card->links[side], i));

  plait_card_view_set_state (PLAIT_CARD_VIEW (plait_canvas_get_view (self, card)), status.state,
                             text->str);
}

void
plait_canvas_describe_cards (PlaitCanvas *self)
{
  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);

      if (card->node != NULL)
        describe_node (self, card);
    }

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
plait_canvas_query_tooltip (GtkWidget *widget,
                            int x,
                            int y,
                            gboolean by_keyboard,
                            GtkTooltip *tooltip)
{
  PlaitCanvas *self = PLAIT_CANVAS (widget);
  const PlaitCard *card = self->hovered.card;
  g_autoptr (GString) text = g_string_new (NULL);

  if (self->drag.mode != PLAIT_DRAG_NONE)
    return FALSE;

  if (card != NULL && card->node != NULL)
    add_node_lines (text, card->node, plait_document_get_status (self->document, card->key));
  else if (self->hovered.link != NULL)
    add_link_lines (self, text, self->hovered.link);

  gtk_tooltip_set_text (tooltip, text->str);

  return text->len > 0;
}
