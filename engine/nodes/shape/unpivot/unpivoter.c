#include "engine/nodes/shape/unpivot/unpivoter.h"

#include "engine/record/build.h"

/* A field within another, and where it stood in the record. */
typedef struct
{
  PlaitTreeItem *item;
  const PlaitPath *path;
  PlaitSpan value;
} Inner;

PlaitUnpivoter *
plait_unpivoter_new (const PlaitUnpivotPlan *plan)
{
  PlaitUnpivoter *unpivoter = g_new (PlaitUnpivoter, 1);

  *unpivoter = (PlaitUnpivoter){
    .slicer = plait_slicer_new (),
    .unpivoted = g_array_new (FALSE, FALSE, sizeof (guint)),
    .head = g_string_new (NULL),
    .middle = g_string_new (NULL),
    .plan = plan,
    .staying = g_array_new (FALSE, FALSE, sizeof (guint)),
    .name_field = g_string_new (NULL),
    .tree = plait_tree_new (),
    .flat = g_string_new (NULL),
  };
  return unpivoter;
}

void
plait_unpivoter_free (PlaitUnpivoter *unpivoter)
{
  plait_slicer_free (unpivoter->slicer);
  g_array_unref (unpivoter->unpivoted);
  g_string_free (unpivoter->head, TRUE);
  g_string_free (unpivoter->middle, TRUE);
  g_array_unref (unpivoter->staying);
  g_string_free (unpivoter->name_field, TRUE);
  plait_tree_free (unpivoter->tree);
  g_string_free (unpivoter->flat, TRUE);
  g_free (unpivoter);
}

static int
compare_last_first (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const Inner *) b)->value.data, ((const Inner *) a)->value.data);
}

/* Returns @object with the inner fields that are unpivoted moved out, each under its whole path and
 * after the field that held it. */
static PlaitSpan
flatten (PlaitUnpivoter *unpivoter, PlaitSpan object)
{
  g_autoptr (GArray) inners = g_array_new (FALSE, FALSE, sizeof (Inner));
  PlaitTree *tree = unpivoter->tree;

  plait_tree_set_record (tree, object);
  for (guint i = 0; i < unpivoter->plan->paths->len; i++)
    {
      const PlaitPath *path = unpivoter->plan->paths->pdata[i];
      PlaitTreeItem *item = plait_tree_find (tree, path);

      if (item != NULL && plait_tree_item_get_parent (item) != plait_tree_get_root (tree))
        g_array_append_val (inners, ((Inner){ item, path, plait_tree_get_value (tree, item) }));
    }

  g_array_sort (inners, compare_last_first);
  for (guint i = 0; i < inners->len; i++)
    {
      const Inner *inner = &g_array_index (inners, Inner, i);
      PlaitTreeItem *holder = inner->item;

      if (i > 0 && inner[-1].item == inner->item)
        continue;

      while (plait_tree_item_get_parent (holder) != plait_tree_get_root (tree))
        holder = plait_tree_item_get_parent (holder);
      plait_tree_remove (tree, inner->item);
      plait_tree_add (tree, plait_tree_get_root (tree), holder,
                      plait_span_of_text (inner->path->whole_name), inner->value);
    }

  plait_tree_append (tree, g_string_truncate (unpivoter->flat, 0));
  return plait_span_of_string (unpivoter->flat);
}

/* The index of the member that has @value, or holds it. */
static guint
find_member (const PlaitSlicer *slicer, PlaitSpan value)
{
  guint low = 0;

  for (guint high = slicer->n_members - 1; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (plait_span_end (plait_slicer_get_member (slicer, middle)) <= value.data)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

static void
sort_members (PlaitUnpivoter *unpivoter, PlaitSpan object)
{
  const PlaitUnpivotPlan *plan = unpivoter->plan;
  const GPtrArray *paths = plan->flat_paths != NULL ? plan->flat_paths : plan->paths;
  g_autofree gboolean *is_named = g_new0 (gboolean, unpivoter->slicer->n_members + 1);

  plait_tree_set_record (unpivoter->tree, object);
  for (guint i = 0; i < paths->len; i++)
    {
      const PlaitPath *path = paths->pdata[i];
      PlaitSpan value = plait_tree_read (unpivoter->tree, path);

      /* What would hold a kept field stays, so that it is not unpivoted where it is null. */
      if (plait_span_is_absent (value) && path->n_steps > 1)
        value = plait_json_member (object, path->steps[0].name);
      if (!plait_span_is_absent (value))
        is_named[find_member (unpivoter->slicer, value)] = TRUE;
    }

  g_array_set_size (unpivoter->staying, 0);
  g_array_set_size (unpivoter->unpivoted, 0);
  for (guint i = 0; i < unpivoter->slicer->n_members; i++)
    g_array_append_val (
        is_named[i] == plan->keeps_paths ? unpivoter->staying : unpivoter->unpivoted, i);
}

/* @name is JSON. */
static gboolean
has_in_any_case (PlaitUnpivoter *unpivoter, PlaitSpan name)
{
  PlaitPathStep step = { plait_json_text (name, unpivoter->head), -1 };

  return plait_tree_find_child (unpivoter->tree, plait_tree_get_root (unpivoter->tree), &step,
                                TRUE) != NULL;
}

/* Puts each of the plan's columns that the record lacks before the next one that it has. */
static void
add_missing_columns (PlaitUnpivoter *unpivoter)
{
  const PlaitNames *columns = unpivoter->plan->columns;
  guint n_columns = plait_names_get_count (columns);
  g_autoptr (GArray) members = unpivoter->unpivoted;
  g_autofree guint *numbers = g_new (guint, members->len + 1);
  g_autofree gboolean *is_there = g_new0 (gboolean, n_columns + 1);
  guint next = 0;

  for (guint i = 0; i < members->len; i++)
    {
      numbers[i] = plait_names_find (
          columns, plait_slicer_get_name (unpivoter->slicer, g_array_index (members, guint, i)));
      is_there[MIN (numbers[i], n_columns)] = TRUE;
    }

  numbers[members->len] = n_columns;
  unpivoter->unpivoted = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i <= members->len; i++)
    {
      for (; numbers[i] != PLAIT_NO_NAME && next < numbers[i]; next++)
        if (!is_there[next] && !has_in_any_case (unpivoter, plait_names_get (columns, next)))
          g_array_append_val (unpivoter->unpivoted, (guint){ unpivoter->slicer->n_members + next });
      if (i < members->len)
        g_array_append_val (unpivoter->unpivoted, g_array_index (members, guint, i));
    }
}

PlaitSpan
plait_unpivoter_get_name (const PlaitUnpivoter *unpivoter, guint index)
{
  guint member = g_array_index (unpivoter->unpivoted, guint, index);
  guint n_members = unpivoter->slicer->n_members;

  return member < n_members ? plait_slicer_get_name (unpivoter->slicer, member)
                            : plait_names_get (unpivoter->plan->columns, member - n_members);
}

PlaitSpan
plait_unpivoter_get_value (const PlaitUnpivoter *unpivoter, guint index)
{
  guint member = g_array_index (unpivoter->unpivoted, guint, index);

  return member < unpivoter->slicer->n_members ? plait_slicer_get_value (unpivoter->slicer, member)
                                               : PLAIT_SPAN ("null");
}

void
plait_unpivoter_add_staying (const PlaitUnpivoter *unpivoter, PlaitNames *names)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint i = 0; i < unpivoter->staying->len; i++)
    {
      guint member = g_array_index (unpivoter->staying, guint, i);

      plait_names_add (
          names, plait_json_text (plait_slicer_get_name (unpivoter->slicer, member), scratch));
    }
}

static PlaitSpan
add_unique (PlaitNames *used, const char *name)
{
  return plait_names_get (used, plait_names_add_unique (used, plait_span_of_text (name), "_"));
}

static void
name_new_fields (PlaitUnpivoter *unpivoter)
{
  const PlaitUnpivotPlan *plan = unpivoter->plan;
  g_autoptr (PlaitNames) used = plait_names_new ();

  for (guint i = 0; i < plait_names_get_count (plan->reserved); i++)
    plait_names_add (used, plait_names_get (plan->reserved, i));
  plait_unpivoter_add_staying (unpivoter, used);

  plait_build_text (g_string_truncate (unpivoter->name_field, 0),
                    add_unique (used, plan->name_field));
  plait_build_text (g_string_assign (unpivoter->middle, ","), add_unique (used, plan->value_field));
  g_string_append_c (unpivoter->middle, ':');
}

void
plait_unpivoter_cut (PlaitUnpivoter *unpivoter, PlaitSpan object)
{
  if (unpivoter->plan->flat_paths != NULL)
    object = flatten (unpivoter, object);

  plait_slicer_split (unpivoter->slicer, object);
  if (!unpivoter->slicer->has_same_names || unpivoter->middle->len == 0)
    {
      sort_members (unpivoter, object);
      add_missing_columns (unpivoter);
      name_new_fields (unpivoter);
      unpivoter->count = unpivoter->unpivoted->len;
    }

  g_string_append_c (g_string_truncate (unpivoter->head, 0), '{');
  for (guint i = 0; i < unpivoter->staying->len; i++)
    plait_build_element (
        unpivoter->head,
        plait_slicer_get_member (unpivoter->slicer, g_array_index (unpivoter->staying, guint, i)));
  plait_build_member (unpivoter->head, plait_span_of_string (unpivoter->name_field),
                      PLAIT_SPAN (""));
}
