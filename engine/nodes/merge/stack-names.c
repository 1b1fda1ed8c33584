#include "engine/nodes/merge/stack-names.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/pipeline/input-names.h"

/* Some of the names of the sets, by their numbers. */
typedef struct
{
  const PlaitNames *names;
  guint first;
  guint end;
} Range;

static gboolean
has_any (const PlaitSurvey *input, Range range)
{
  for (guint i = range.first; i < range.end; i++)
    if (plait_names_find (input->names, plait_names_get (range.names, i)) != PLAIT_NO_NAME)
      return TRUE;
  return FALSE;
}

static gboolean
is_anywhere (const GPtrArray *inputs, Range range)
{
  for (guint i = 0; i < inputs->len; i++)
    if (has_any (inputs->pdata[i], range))
      return TRUE;
  return FALSE;
}

/* The first input that has rows but none of the names, or -1. An input that is wholly empty may be
 * the one that a name is for, and then no other is suspect. */
static int
find_lacking (const GPtrArray *inputs, Range set)
{
  int lacking = -1;

  for (guint i = inputs->len; i-- > 0;)
    {
      const PlaitSurvey *input = inputs->pdata[i];

      if (plait_names_get_count (input->names) == 0)
        return -1;
      if (input->has_objects && !has_any (input, set))
        lacking = (int) i;
    }

  return lacking;
}

static gboolean
refuse (PlaitStage *stage, int input, Range set, const char *name, GError **error)
{
  g_auto (GStrv) input_names = plait_node_dup_input_names (plait_stage_get_node (stage));
  g_autofree char *title = plait_message_excerpt (plait_span_of_text (input_names[input]));
  g_autofree char *head = plait_message_excerpt (plait_names_get (set.names, set.first));

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("No input has the column “%s”, and the rows of “%s” would be blank in “%s”. If it was renamed, add its new name to ‘same_columns’. If it is gone, take it out of there."),
      name, title, head);
}

static gboolean
check_set (PlaitStage *stage, const GPtrArray *inputs, Range set, GError **error)
{
  gboolean is_used = is_anywhere (inputs, set);
  int lacking = is_used ? find_lacking (inputs, set) : -1;

  /* Backwards, since the first name may be one that only the result has. */
  for (guint i = set.end; i-- > set.first;)
    {
      if (is_anywhere (inputs, (Range){ set.names, i, i + 1 }))
        continue;

      g_autofree char *name = plait_message_excerpt (plait_names_get (set.names, i));

      if (lacking >= 0)
        return refuse (stage, lacking, set, name, error);
      if (i > set.first || !is_used)
        plait_stage_warn (stage, _ ("No input has the column “%s”, which is in ‘same_columns’."),
                          name);
    }

  return TRUE;
}

gboolean
plait_stack_check_names (PlaitStage *stage,
                         const PlaitSameNames *sets,
                         const GPtrArray *inputs,
                         GError **error)
{
  for (Range set = { sets->names, 0, 0 }; set.first < sets->heads->len; set.first = set.end)
    {
      while (set.end < sets->heads->len && g_array_index (sets->heads, guint, set.end) == set.first)
        set.end++;
      if (!check_set (stage, inputs, set, error))
        return FALSE;
    }

  return TRUE;
}

void
plait_stack_warn_of_rivals (PlaitStage *stage, const PlaitSameNames *sets, const PlaitNames *united)
{
  for (guint i = 0; i < plait_names_get_count (united); i++)
    {
      PlaitSpan name = plait_names_get (united, i);
      PlaitSpan head = plait_same_names_get_head (sets, name);

      if (plait_span_equal (name, head))
        continue;

      g_autofree char *one = plait_message_excerpt (head);
      g_autofree char *other = plait_message_excerpt (name);

      plait_stage_warn (
          stage,
          _ ("Some rows have different values in “%s” and “%s”, so the second stays a column of its own for those. If they are not the same, change ‘same_columns’."),
          one, other);
    }
}

void
plait_stack_check_sets (const PlaitNode *node, PlaitNodeCheck *found)
{
  PlaitJsonIter set = plait_json_iter (plait_config_get (&node->config, "same_columns"));
  g_autoptr (PlaitNames) seen = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  while (plait_json_iter_next (&set))
    for (PlaitJsonIter iter = plait_json_iter (set.value); plait_json_iter_next (&iter);)
      {
        PlaitSpan name = plait_json_text (iter.value, scratch);
        guint n_seen = plait_names_get_count (seen);

        if (plait_names_add (seen, name) == n_seen)
          continue;

        g_autofree char *shown = plait_message_excerpt (name);

        plait_node_check_add (
            found, "same_columns",
            _ ("‘same_columns’ has “%s” twice. List all the names of a column together, once each."),
            shown);
        return;
      }
}
