#include "ui/canvas/describe.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/document-status.h"
#include "ui/document/wording.h"

static const char *const state_labels[] = {
  [PLAIT_STATE_STALE] = N_ ("Not up to date"),  [PLAIT_STATE_RUNNING] = N_ ("Running"),
  [PLAIT_STATE_READY] = N_ ("Ready"),           [PLAIT_STATE_WARNING] = N_ ("Has a warning"),
  [PLAIT_STATE_PROBLEM] = N_ ("Has a problem"), [PLAIT_STATE_FAILED] = N_ ("Failed"),
};

/* A field's name reads better without the backticks that a path or an expression needs. */
static char *
unquote_names (const char *text)
{
  GString *plain = g_string_new (NULL);
  gboolean is_quoted = FALSE;

  for (const char *at = text; *at != '\0'; at++)
    if (*at != '`' || (!is_quoted && strchr (at + 1, '`') == NULL))
      g_string_append_c (plain, *at);
    else if (is_quoted && at[1] == '`')
      g_string_append_c (plain, *at++);
    else
      is_quoted = !is_quoted;

  return g_string_free (plain, FALSE);
}

char *
plait_describe_settings (const PlaitNode *node)
{
  g_autofree char *summary = NULL;

  if (node->type == NULL)
    summary = g_strdup_printf (_ ("Unknown type “%s”"), node->type_name);
  else if (node->bypass)
    summary = g_strdup (_ ("Bypassed"));
  else
    summary = node->type->summarise (&node->config);

  g_autofree char *plain = unquote_names (summary != NULL ? summary : "");

  return plait_message_shorten (plait_span_of_text (plain), PLAIT_EXCERPT_CHARACTERS);
}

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
add_node_lines (const PlaitCanvasModel *model, GString *text, const PlaitNode *node)
{
  PlaitNodeStatus status = plait_document_get_status (model->document, node->id);
  g_autofree char *summary = plait_describe_settings (node);
  g_autofree char *message = plait_node_label_message (node, status.message);
  g_autofree char *remark = plait_document_dup_remark (model->document, node->id);

  add_line (text, node->type != NULL ? _ (node->type->label) : NULL);
  add_line (text, summary);
  add_line (text, _ (state_labels[status.state]));
  add_line (text, remark);
  add_line (text, message);
}

char *
plait_describe_link (const PlaitLink *link)
{
  if (link->from == NULL)
    return g_strdup_printf (_ ("The missing node “%s” to %s (%s)"), link->wire->from_node,
                            link->to->card->text, link->to->label);

  /* Translators: a wire, from a node and its output to a node and its input. */
  return g_strdup_printf (_ ("%s (%s) to %s (%s)"), link->from->card->text, link->from->label,
                          link->to->card->text, link->to->label);
}

static void
add_link_lines (const PlaitCanvasModel *model, GString *text, const PlaitLink *link)
{
  g_autofree char *ends = plait_describe_link (link);
  guint64 count = 0;

  add_line (text, ends);
  if (plait_is_on_trace (model, link))
    add_line (text, _ ("The traced record goes this way"));
  if (plait_link_is_broken (link))
    add_line (text,
              _ ("One end of this wire is gone. Move or delete it, or change the setting back."));
  else if (plait_document_count_records (model->document, link->wire->from_node,
                                         link->wire->from_port, &count))
    {
      g_autofree char *records = plait_count_format (ngettext ("%s record", "%s records", count),
                                                     count);

      add_line (text, records);
    }
}

char *
plait_describe_node (const PlaitCanvasModel *model, const PlaitCard *card)
{
  GString *text = g_string_new (NULL);

  if (plait_is_on_trace (model, card))
    add_line (text, _ ("On the traced path"));
  add_node_lines (model, text, card->node);
  if (card->frame != NULL)
    {
      g_autofree char *frame = g_strdup_printf (_ ("In the frame “%s”"), card->frame->text);

      add_line (text, frame);
    }

  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    for (guint i = 0; i < card->links[side]->len; i++)
      add_link_lines (model, text, g_ptr_array_index (card->links[side], i));

  return g_string_free (text, FALSE);
}

char *
plait_describe_frame (const PlaitCard *frame)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < frame->members->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((const PlaitCard *) frame->members->pdata[i])->text);

  /* Translators: %s lists the names of nodes. */
  return g_strdup_printf (_ ("Frame round %s"), names->str);
}

char *
plait_describe_spot (const PlaitCanvasModel *model, PlaitSpot spot)
{
  GString *text = g_string_new (NULL);

  /* A chip may have had no room for it. */
  if (spot.card != NULL && model->overview != NULL)
    {
      g_autofree char *name = plait_message_shorten (plait_span_of_text (spot.card->text),
                                                     PLAIT_EXCERPT_CHARACTERS);

      add_line (text, name);
    }

  if (spot.card != NULL && spot.card->node != NULL)
    add_node_lines (model, text, spot.card->node);
  else if (spot.link != NULL)
    add_link_lines (model, text, spot.link);

  return g_string_free (text, FALSE);
}
