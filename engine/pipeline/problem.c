#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/check-private.h"
#include "engine/record/names.h"

#define MOST_SUGGESTIONS 100

PlaitProblem *
plait_problem_new (const char *node, char *message)
{
  PlaitProblem *problem = g_new0 (PlaitProblem, 1);

  problem->node = g_strdup (node);
  problem->message = message;
  return problem;
}

void
plait_problem_free (PlaitProblem *problem)
{
  g_free (problem->node);
  g_free (problem->setting);
  g_free (problem->message);
  g_free (problem->rival);
  g_clear_pointer (&problem->answers, g_ptr_array_unref);
  g_free (problem->clue);
  g_free (problem->place);
  g_free (problem->brief);
  g_free (problem);
}

char *
plait_problem_attribute (const PlaitProblem *problem, const char *name)
{
  return g_strdup_printf (_ ("Node “%s”: %s"), name, problem->message);
}

char *
plait_problem_describe (const PlaitProblem *problem)
{
  if (problem->node == NULL)
    return plait_message_to_text (problem->message);

  g_autofree char *node = plait_message_excerpt (plait_span_of_text (problem->node));
  g_autofree char *message = plait_problem_attribute (problem, node);

  return plait_message_to_text (message);
}

gboolean
plait_check_may_suggest (const PlaitNodeCheck *check)
{
  return check->problems->len < MOST_SUGGESTIONS;
}

void
plait_check_take_message (PlaitNodeCheck *check,
                          const char *setting,
                          const char *place,
                          char *message)
{
  PlaitProblem *problem = plait_problem_new (check->node != NULL ? check->node->id : NULL, message);

  problem->setting = g_strdup (setting);
  g_ptr_array_add (check->problems, problem);
  if (place == NULL)
    return;

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (place));

  /* Translators: the name of a setting or member, then whole sentences. */
  problem->message = g_strdup_printf (_ ("In ‘%s’: %s"), shown, message);
  plait_check_place_last (check, place, message);
}

void
plait_node_check_add (PlaitNodeCheck *check, const char *setting, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  plait_check_take_message (check, setting, NULL, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

const PlaitPipeline *
plait_node_check_get_pipeline (const PlaitNodeCheck *check)
{
  return check->pipeline;
}

PlaitProblem *
plait_check_get_last (const PlaitNodeCheck *check)
{
  return g_ptr_array_index (check->problems, check->problems->len - 1);
}

void
plait_check_place_last (PlaitNodeCheck *check, const char *place, char *brief)
{
  PlaitProblem *problem = plait_check_get_last (check);

  problem->place = g_strdup (place);
  problem->brief = brief;
}

void
plait_check_add_wrong_kind (PlaitNodeCheck *check,
                            const char *setting,
                            const char *place,
                            PlaitSpan value,
                            const char *wanted)
{
  g_autofree char *shown_place = plait_message_excerpt (plait_span_of_text (place));
  g_autofree char *shown_value = plait_message_excerpt (value);

  /* Translators: a setting's name, its value, and a phrase such as "true or false". */
  g_autofree char *in_file = g_strdup_printf (_ ("‘%s’ cannot be %s. It takes %s."), shown_place,
                                              shown_value, wanted);
  g_autofree char *brief = g_strdup_printf (_ ("This cannot be %s. It takes %s."), shown_value,
                                            wanted);

  /* Brackets and choices' names are for someone who writes the file. */
  gboolean is_plain = strpbrk (brief, "[{_") == NULL;
  g_autofree char *other_brief =
      strpbrk (shown_value, "[{") != NULL
          ? g_strdup (_ ("This holds a value of the wrong kind. Set it again."))
          : g_strdup_printf (_ ("This cannot be %s. Set it again."), shown_value);
  g_autofree char *in_editor = g_strdup_printf (_ ("In ‘%s’: %s"), shown_place, other_brief);

  plait_check_take_message (check, setting, NULL,
                            plait_message_either (in_file, is_plain ? in_file : in_editor));
  plait_check_place_last (check, place,
                          plait_message_either (brief, is_plain ? brief : other_brief));
}

void
plait_check_member_names (PlaitNodeCheck *check,
                          const char *setting,
                          const char *place,
                          PlaitSpan object,
                          PlaitNameKind kind,
                          const char *const *known)
{
  g_autoptr (PlaitNames) seen = plait_names_new ();

  for (PlaitJsonIter iter = plait_json_iter (object);
       iter.has_names && plait_json_iter_next (&iter);)
    {
      g_autofree char *name = plait_json_dup_text (iter.name);
      g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));
      const char *holder = setting == NULL && kind == PLAIT_NAME_OF_SETTING ? name : setting;
      GStrv offered = plait_check_may_suggest (check) ? (GStrv) known : NULL;
      guint count = plait_names_get_count (seen);

      if (plait_names_add (seen, plait_span_of_text (name)) < count)
        plait_check_take_message (check, holder, place,
                                  g_strdup_printf (_ ("“%s” is given twice. Remove one."), shown));
      else if (known != NULL && !g_strv_contains (known, name))
        plait_check_take_message (check, holder, place,
                                  plait_describe_unknown_name (kind, name, offered));
    }
}
