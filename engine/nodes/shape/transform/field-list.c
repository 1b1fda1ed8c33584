#include "engine/nodes/shape/transform/field-list.h"

/* Later items of an array come first, so that removing one does not renumber the next to go. */
static int
compare_removals (gconstpointer a, gconstpointer b)
{
  const PlaitPath *path_a = *(PlaitPath *const *) a;
  const PlaitPath *path_b = *(PlaitPath *const *) b;

  for (guint i = 0; i < MIN (path_a->n_steps, path_b->n_steps); i++)
    {
      const PlaitPathStep *step_a = &path_a->steps[i];
      const PlaitPathStep *step_b = &path_b->steps[i];

      if (step_a->index != step_b->index)
        return step_a->index > step_b->index ? -1 : 1;
      if (!plait_span_equal (step_a->name, step_b->name))
        return plait_span_compare (step_a->name, step_b->name);
    }

  return (int) path_b->n_steps - (int) path_a->n_steps;
}

/* Paths that are spelled differently, as `a` and a, get the same bytes. */
static PlaitSpan
identify (const PlaitPath *path, GString *scratch)
{
  g_string_truncate (scratch, 0);
  for (guint i = 0; i < path->n_steps; i++)
    plait_append (i > 0 ? g_string_append_c (scratch, '\0') : scratch, path->steps[i].name);
  return plait_span_of_string (scratch);
}

PlaitFieldList *
plait_field_list_new (const GPtrArray *paths)
{
  PlaitFieldList *list = g_new0 (PlaitFieldList, 1);
  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);
  gboolean is_flat = TRUE;

  list->paths = g_ptr_array_new ();
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitPath *path = g_ptr_array_index (paths, i);

      is_flat &= path->n_steps == 1;
      if (plait_names_add (names, identify (path, scratch)) == list->paths->len)
        g_ptr_array_add (list->paths, path);
    }

  list->removals = g_ptr_array_copy (list->paths, NULL, NULL);
  g_ptr_array_sort (list->removals, compare_removals);
  list->names = is_flat ? g_steal_pointer (&names) : NULL;
  return list;
}

void
plait_field_list_free (PlaitFieldList *list)
{
  g_clear_pointer (&list->names, plait_names_free);
  g_ptr_array_unref (list->removals);
  g_ptr_array_unref (list->paths);
  g_free (list);
}
