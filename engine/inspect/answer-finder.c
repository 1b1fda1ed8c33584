#include "engine/inspect/answer-private.h"

#include <glib/gi18n.h>

#include "engine/pipeline/members.h"

PlaitAnswer *
plait_answer_finder_add (PlaitAnswerFinder *self,
                         const char *label,
                         const PlaitNode *target,
                         const char *name,
                         PlaitSpan value)
{
  g_autoptr (GString) settings = g_string_new ("{}");

  plait_member_set (settings, name, value);
  if (target == self->node)
    return plait_answers_add (&self->answers, label, settings->str);

  PlaitAnswer *answer = plait_answers_add (&self->answers, label, "{}");
  GString *others = g_string_new ("{}");

  plait_member_set (others, target->id, plait_span_of_string (settings));
  answer->others = g_string_free (others, FALSE);
  return answer;
}

static gboolean
has_free_output (const PlaitAnswerFinder *self, const char *port)
{
  for (guint i = 0; i < plait_pipeline_get_n_nodes (self->pipeline); i++)
    {
      const GPtrArray *wires = plait_pipeline_get_node (self->pipeline, i)->wires;

      for (guint j = 0; j < wires->len; j++)
        {
          const PlaitWire *wire = wires->pdata[j];

          if (g_str_equal (wire->from_node, self->node->id) && g_str_equal (wire->from_port, port))
            return FALSE;
        }
    }

  return plait_ports_find (self->node->ports.outputs, port) >= 0;
}

/* The first Fail port that has records, or may get some, and no wire. */
static void
offer_to_keep_failures (PlaitAnswerFinder *self)
{
  const GPtrArray *outputs = self->node->ports.outputs;
  PlaitResult *result = plait_preview_get_result (self->preview, self->node->id);

  for (guint i = 0; i < outputs->len; i++)
    {
      const PlaitPort *port = outputs->pdata[i];

      gboolean is_empty =
          result != NULL && plait_result_get_state (result) == PLAIT_RESULT_READY &&
          plait_spool_get_n_records (plait_result_get_records (result, port->name)) == 0;

      if (port->role == PLAIT_PORT_FAIL && !is_empty && has_free_output (self, port->name))
        {
          plait_answers_add (&self->answers, _ ("Write Failed Records to a File"), "{}")->port =
              g_strdup (port->name);
          return;
        }
    }
}

static void
add_for_remedy (PlaitAnswerFinder *self, PlaitRemedy remedy)
{
  if (remedy == PLAIT_REMEDY_WIRE_FAIL || remedy == PLAIT_REMEDY_WIRE_OR_LOG)
    offer_to_keep_failures (self);
  if (remedy == PLAIT_REMEDY_WIRE_OR_LOG)
    plait_answers_add (&self->answers, _ ("Warn and Go On"), "{\"on_error\":\"log\"}");
  if (remedy == PLAIT_REMEDY_HANDLE_ERRORS)
    plait_answers_add (&self->answers, _ ("Set Failed Records Aside"), "{\"on_error\":\"route\"}");
}

char *
plait_answer_dup_changes (const PlaitAnswer *answer, const char *id)
{
  GString *changes = plait_members_copy (plait_span_of_text (answer->others));

  if (plait_json_has_members (plait_span_of_text (answer->settings)))
    plait_member_set (changes, id, plait_span_of_text (answer->settings));
  return g_string_free (changes, FALSE);
}

static gboolean
changes_node (const PlaitNode *node, PlaitSpan settings)
{
  for (PlaitJsonIter iter = plait_json_iter (settings); plait_json_iter_next (&iter);)
    {
      g_autofree char *name = plait_json_dup_text (iter.name);
      PlaitSpan present = plait_member_get (node->config.json, name);

      if (!plait_span_equal (iter.value,
                             plait_span_is_absent (present) ? PLAIT_SPAN ("null") : present))
        return TRUE;
    }

  return FALSE;
}

static gboolean
has_effect (const PlaitAnswerFinder *self, const PlaitAnswer *answer)
{
  g_autofree char *changes = plait_answer_dup_changes (answer, self->node->id);

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (changes));
       plait_json_iter_next (&iter);)
    {
      g_autofree char *id = plait_json_dup_text (iter.name);
      const PlaitNode *node = plait_pipeline_find_node (self->pipeline, id);

      if (node != NULL && changes_node (node, iter.value))
        return TRUE;
    }

  return answer->port != NULL && has_free_output (self, answer->port);
}

GPtrArray *
plait_problem_find_answers (const PlaitProblem *problem, PlaitPreview *preview)
{
  PlaitAnswerFinder self = { .preview = preview, .pipeline = plait_preview_get_pipeline (preview) };

  self.node = problem->node != NULL ? plait_pipeline_find_node (self.pipeline, problem->node)
                                    : NULL;
  if (self.node == NULL || self.node->type == NULL)
    return NULL;

  self.answers = plait_answers_copy (problem->answers);
  if (problem->clue != NULL)
    {
      g_auto (PlaitClue) clue = plait_clue_read (problem->clue);

      if (clue.kind <= PLAIT_CLUE_VALUE)
        plait_answer_finder_add_for_value (&self, &clue);
      else
        plait_answer_finder_add_for_field (&self, &clue);
    }
  for (guint i = 0; i < problem->remedies.count; i++)
    add_for_remedy (&self, problem->remedies.list[i]);

  for (guint i = self.answers != NULL ? self.answers->len : 0; i-- > 0;)
    if (!has_effect (&self, self.answers->pdata[i]))
      g_ptr_array_remove_index (self.answers, i);
  if (self.answers != NULL && self.answers->len == 0)
    g_clear_pointer (&self.answers, g_ptr_array_unref);
  return self.answers;
}
