/* The check as a whole, and the members of the file and of each node. */

#include "engine/pipeline/check.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/check-private.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/pipeline-private.h"

static void
check_kind (PlaitNodeCheck *check, const char *place, PlaitSpan value, PlaitKind kind)
{
  static const char *const phrases[] = {
    [PLAIT_KIND_BOOLEAN] = N_ ("true or false"),
    [PLAIT_KIND_TEXT] = N_ ("text"),
    [PLAIT_KIND_OBJECT] = N_ ("an object"),
  };

  if (!plait_span_is_absent (value) && plait_json_kind (value) != kind)
    plait_check_add_wrong_kind (check, NULL, place, value, _ (phrases[kind]));
}

static void
check_member_kind (PlaitNodeCheck *check, PlaitSpan object, const char *name, PlaitKind kind)
{
  check_kind (check, name, plait_member_get (object, name), kind);
}

/* A top-level object whose members are the user's to name, and are all of one kind. */
static void
check_table (PlaitNodeCheck *check, const char *name, PlaitKind kind)
{
  PlaitSpan table = plait_pipeline_get_member (check->pipeline, name);

  check_kind (check, name, table, PLAIT_KIND_OBJECT);
  plait_check_member_names (check, NULL, name, table, PLAIT_NAME_OF_MEMBER, NULL);
  for (PlaitJsonIter iter = plait_json_iter (table);
       iter.has_names && plait_json_iter_next (&iter);)
    {
      g_autofree char *entry = plait_json_dup_text (iter.name);
      g_autofree char *place = g_strjoin (".", name, entry, NULL);

      check_kind (check, place, iter.value, kind);
    }
}

static void
check_pipeline_members (PlaitNodeCheck *check)
{
  static const PlaitSetting count = { .kind = PLAIT_SETTING_COUNT, .minimum = 1 };
  PlaitSpan members = plait_span_of_text (check->pipeline->members->json);
  PlaitSpan version = plait_member_get (members, "plait");
  PlaitSpan capacity = plait_member_get (members, "capacity");

  if (!plait_setting_accepts (&count, version))
    plait_node_check_add (check, NULL,
                          _ ("The file does not give its format version. Start it "
                             "with \"plait\": %d."),
                          PLAIT_FORMAT_VERSION);
  if (plait_member_exists (members, "nodes"))
    plait_node_check_add (
        check, NULL,
        _ ("“nodes” is not a list, or is given twice. Put all the nodes in one list."));
  if (!plait_span_is_absent (capacity) && !plait_setting_accepts (&count, capacity))
    {
      g_autofree char *wanted = plait_setting_describe_values (&count);

      plait_check_add_wrong_kind (check, NULL, "capacity", capacity, wanted);
    }

  plait_check_member_names (check, NULL, NULL, members, PLAIT_NAME_OF_MEMBER,
                            plait_pipeline_member_names);
  check_member_kind (check, members, "title", PLAIT_KIND_TEXT);
  check_member_kind (check, members, "description", PLAIT_KIND_TEXT);
  check_member_kind (check, members, "layout", PLAIT_KIND_OBJECT);
  check_table (check, "params", PLAIT_KIND_TEXT);
  check_table (check, "schemas", PLAIT_KIND_OBJECT);
}

/* Counts how many nodes the file gives each id. */
static GHashTable *
count_ids (const PlaitPipeline *pipeline)
{
  GHashTable *counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      char *id = plait_node_dup_written_id (plait_pipeline_get_node (pipeline, i));

      if (id != NULL)
        g_hash_table_replace (
            counts, id, GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, id)) + 1));
    }

  return counts;
}

static void
check_id (PlaitNodeCheck *check, GHashTable *id_counts)
{
  g_autofree char *id = plait_node_dup_written_id (check->node);
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (id));

  if (id == NULL || *id == '\0')
    plait_node_check_add (
        check, NULL, _ ("It has no “id”. Give it one: a text of letters, digits, “_” and “-”."));
  else if (!plait_id_is_sound (id))
    plait_node_check_add (check, NULL,
                          _ ("An “id” may hold only letters, digits, “_” and “-”. Change it."));
  else if (GPOINTER_TO_UINT (g_hash_table_lookup (id_counts, id)) > 1)
    plait_node_check_add (check, NULL, _ ("More than one node has the id “%s”. Give each its own."),
                          shown);
}

static void
check_type (PlaitNodeCheck *check)
{
  g_auto (GStrv) names = plait_node_types_dup_names (plait_pipeline_get_types (check->pipeline));
  g_autofree char *list = plait_message_list ((const char *const *) names);
  const char *name = check->node->type_name;

  if (*name == '\0')
    plait_node_check_add (check, NULL, _ ("It has no “type”. Give it one of %s."), list);
  else
    plait_check_take_message (check, NULL, NULL,
                              plait_describe_unknown_name (PLAIT_NAME_OF_TYPE, name, names));
}

static void
check_conversion (PlaitNodeCheck *check)
{
  g_autoptr (GPtrArray) faults = g_ptr_array_new_with_free_func (g_free);

  g_free (check->node->type->convert (plait_span_of_text (check->node->unconverted), faults));
  for (guint i = 0; i < faults->len; i++)
    plait_node_check_add (check, NULL, "%s", (const char *) g_ptr_array_index (faults, i));
}

/* Its sample is not read, so that may be unfinished. */
static void
check_used_input (PlaitNodeCheck *check)
{
  g_autoptr (PlaitNode) conduit = plait_node_make_conduit (check->node, check->holder);
  PlaitNodeCheck own = *check;

  own.node = conduit;
  plait_check_settings (&own);
}

static void
check_node (PlaitNodeCheck *check, GHashTable *id_counts)
{
  const PlaitNode *node = check->node;
  PlaitSpan json = plait_span_of_text (node->json);

  if (plait_json_kind (json) != PLAIT_KIND_OBJECT)
    {
      plait_node_check_add (
          check, NULL, _ ("This is not a node. Write it as an object with an “id” and a “type”."));
      return;
    }

  check_id (check, id_counts);
  plait_check_member_names (check, NULL, NULL, json, PLAIT_NAME_OF_MEMBER, plait_node_member_names);
  check_member_kind (check, json, "label", PLAIT_KIND_TEXT);
  check_member_kind (check, json, "bypass", PLAIT_KIND_BOOLEAN);
  check_member_kind (check, json, "inputs", PLAIT_KIND_OBJECT);
  check_member_kind (check, json, "config", PLAIT_KIND_OBJECT);

  if (node->unconverted != NULL)
    check_conversion (check);
  else if (node->type == NULL)
    check_type (check);
  else if (check->holder != NULL && node->type->nesting == PLAIT_NESTING_INPUT)
    check_used_input (check);
  else
    plait_check_settings (check);
  plait_check_wires (check);
}

static void check_one_file (PlaitNodeCheck *check);

/* The problems of an inner file get the ids that a flat pipeline has. */
static void
check_inner_file (PlaitNodeCheck *check)
{
  const PlaitNode *holder = check->node;
  PlaitNodeCheck inner = { holder->inner->pipeline, NULL, check->problems, holder };
  g_autofree char *name = g_path_get_basename (holder->inner->path);
  g_autofree char *shown = plait_message_escape (plait_span_of_text (name));
  guint first = check->problems->len;

  check_one_file (&inner);
  for (guint i = first; i < check->problems->len; i++)
    {
      PlaitProblem *problem = check->problems->pdata[i];
      g_autofree char *id = problem->node;
      g_autofree char *message = id == NULL ? problem->message : NULL;

      problem->node = id != NULL ? g_strdup_printf ("%s%c%s", holder->id, PLAIT_ID_SEPARATOR, id)
                                 : g_strdup (holder->id);
      if (message != NULL)
        problem->message = g_strdup_printf (_ ("In “%s”: %s"), shown, message);
    }
}

static void
check_one_file (PlaitNodeCheck *check)
{
  g_autoptr (GHashTable) id_counts = count_ids (check->pipeline);

  check_pipeline_members (check);
  for (guint i = 0; i < plait_pipeline_get_n_nodes (check->pipeline); i++)
    {
      check->node = plait_pipeline_get_node (check->pipeline, i);
      check_node (check, id_counts);
      if (plait_node_is_expandable (check->node))
        check_inner_file (check);
    }
  plait_check_graph (check);
}

GPtrArray *
plait_pipeline_check (const PlaitPipeline *pipeline)
{
  GPtrArray *problems = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_problem_free);
  PlaitNodeCheck check = { .pipeline = pipeline, .problems = problems };

  check_one_file (&check);
  plait_check_files (&check);
  return problems;
}
