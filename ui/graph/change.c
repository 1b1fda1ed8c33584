#include "ui/graph/change.h"

#include <glib/gi18n.h>

#include "engine/pipeline/input-names.h"
#include "engine/pipeline/members.h"
#include "engine/record/build.h"
#include "ui/graph/sticky.h"

#define POSITION_FORMAT "[%d,%d]"

struct _PlaitChange
{
  PlaitPipeline *base;
  GPtrArray *nodes;
  GHashTable *places;    /* Id to the node's place in @nodes. */
  GHashTable *removed;   /* Keys. What they name stays in the lists until the change is finished. */
  GHashTable *positions; /* Id to JSON, for the nodes that were moved. */
  GHashTable *numbers;   /* The stem of an id to the last number that was given to it. */
  GPtrArray *stickies;   /* Each as JSON. */
  PlaitFrames *frames;
};

static GHashTable *
table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static void
append_node (PlaitChange *change, PlaitNode *node)
{
  g_hash_table_insert (change->places, g_strdup (node->id), GUINT_TO_POINTER (change->nodes->len));

  g_ptr_array_add (change->nodes, node);
}

PlaitChange *
plait_change_new (PlaitPipeline *pipeline)
{
  PlaitChange *change = g_new0 (PlaitChange, 1);
  PlaitJsonIter stickies = plait_json_iter (plait_stickies_get (pipeline));

  change->base = plait_pipeline_ref (pipeline);
  change->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  change->places = table_new (NULL);
  change->removed = table_new (NULL);
  change->positions = table_new (g_free);
  change->numbers = table_new (NULL);
  change->stickies = g_ptr_array_new_with_free_func (g_free);
  change->frames = plait_frames_new (pipeline);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    append_node (change, plait_node_ref (plait_pipeline_get_node (pipeline, i)));

  while (plait_json_iter_next (&stickies))
    g_ptr_array_add (change->stickies, plait_span_dup (stickies.value));

  return change;
}

void
plait_change_free (PlaitChange *change)
{
  plait_pipeline_unref (change->base);
  g_ptr_array_unref (change->nodes);
  g_hash_table_unref (change->places);
  g_hash_table_unref (change->removed);
  g_hash_table_unref (change->positions);
  g_hash_table_unref (change->numbers);
  g_ptr_array_unref (change->stickies);
  plait_frames_free (change->frames);
  g_free (change);
}

PlaitPipeline *
plait_change_get_base (PlaitChange *change)
{
  return change->base;
}

PlaitFrames *
plait_change_get_frames (PlaitChange *change)
{
  return change->frames;
}

static PlaitNode **
find_node_slot (PlaitChange *change, const char *id)
{
  gpointer place = NULL;

  if (!g_hash_table_lookup_extended (change->places, id, NULL, &place))
    return NULL;

  return (PlaitNode **) &change->nodes->pdata[GPOINTER_TO_UINT (place)];
}

PlaitNode *
plait_change_find_node (PlaitChange *change, const char *id)
{
  PlaitNode **slot = find_node_slot (change, id);

  return slot != NULL ? *slot : NULL;
}

char *
plait_change_make_id (PlaitChange *change, const char *name)
{
  g_autofree char *stem = g_str_to_ascii (name, "C");
  guint last;
  char *id;

  g_strcanon (stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
  last = GPOINTER_TO_UINT (g_hash_table_lookup (change->numbers, stem));

  for (last++;; last++)
    {
      id = last == 1 ? g_strdup (stem) : g_strdup_printf ("%s_%u", stem, last);
      if (*id != '\0' && !g_hash_table_contains (change->places, id))
        break;

      g_free (id);
    }

  g_hash_table_insert (change->numbers, g_steal_pointer (&stem), GUINT_TO_POINTER (last));

  return id;
}

static gboolean
has_title (PlaitChange *change, const char *title)
{
  for (guint i = 0; i < change->nodes->len; i++)
    {
      const PlaitNode *node = g_ptr_array_index (change->nodes, i);

      if (g_str_equal (plait_node_get_title (node), title))
        return TRUE;
    }

  return FALSE;
}

static char *
number_title (PlaitChange *change, const char *name, gboolean is_word)
{
  char *title = g_strdup (name);

  for (guint number = 2; has_title (change, title); number++)
    {
      g_free (title);
      /* Translators: a node type and a number that tells its nodes apart, as in "Source 2". */
      title = g_strdup_printf (is_word ? _ ("%s %u") : "%s_%u", name, number);
    }

  return title;
}

char *
plait_change_make_label (PlaitChange *change, const char *name)
{
  return number_title (change, name, TRUE);
}

char *
plait_change_make_name (PlaitChange *change, const char *name)
{
  return number_title (change, name, FALSE);
}

void
plait_change_take_node (PlaitChange *change, PlaitNode *node)
{
  PlaitNode **slot = find_node_slot (change, node->id);

  if (slot != NULL)
    plait_node_replace (slot, node);
  else
    append_node (change, node);
}

char *
plait_change_add_sticky (PlaitChange *change, PlaitSpan sticky)
{
  g_ptr_array_add (change->stickies, plait_span_dup (sticky));

  return plait_sticky_make_key (change->stickies->len - 1);
}

/* Returns FALSE if @key is not that of a note. */
static gboolean
set_sticky_member (PlaitChange *change, const char *key, const char *name, const char *json)
{
  guint index = 0;
  GString *sticky;

  if (!plait_sticky_parse_key (key, &index) || index >= change->stickies->len)
    return FALSE;

  sticky = plait_members_copy (plait_span_of_text (change->stickies->pdata[index]));
  plait_member_set (sticky, name, plait_span_of_text (json));
  g_free (change->stickies->pdata[index]);
  change->stickies->pdata[index] = g_string_free (sticky, FALSE);

  return TRUE;
}

void
plait_change_set_sticky_text (PlaitChange *change, const char *key, const char *text)
{
  g_autofree char *json = plait_build_quote (text);

  set_sticky_member (change, key, "text", json);
}

void
plait_change_place (PlaitChange *change, const char *key, graphene_point_t position)
{
  g_autofree char *json = g_strdup_printf (POSITION_FORMAT, (int) position.x, (int) position.y);

  if (!set_sticky_member (change, key, "at", json))
    g_hash_table_insert (change->positions, g_strdup (key), g_steal_pointer (&json));
}

void
plait_change_remove (PlaitChange *change, const char *key)
{
  g_hash_table_add (change->removed, g_strdup (key));
}

static gboolean
find_wire (const PlaitNode *node, const PlaitWire *wire, guint *index)
{
  return g_ptr_array_find_with_equal_func (node->wires, wire, (GEqualFunc) plait_wire_equal, index);
}

void
plait_change_connect (PlaitChange *change, const char *id, const PlaitWire *wire)
{
  const PlaitNode *node = plait_change_find_node (change, id);

  if (node != NULL && !find_wire (node, wire, NULL))
    plait_change_take_node (
        change, plait_node_with_wire (node, wire->input, wire->from_node, wire->from_port));
}

void
plait_change_disconnect (PlaitChange *change, const char *id, const PlaitWire *wire)
{
  const PlaitNode *node = plait_change_find_node (change, id);
  guint index = 0;

  if (node != NULL && find_wire (node, wire, &index))
    plait_change_take_node (change, plait_node_without_wire (node, index));
}

static PlaitNode *
without_wires_from (PlaitNode *node, GHashTable *ids)
{
  PlaitNode *kept = plait_node_ref (node);

  for (guint i = node->wires->len; i > 0; i--)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i - 1);

      if (g_hash_table_contains (ids, wire->from_node))
        plait_node_replace (&kept, plait_node_without_wire (kept, i - 1));
    }

  return kept;
}

static gboolean
have_same_wires (const PlaitNode *a, const PlaitNode *b)
{
  gboolean same = a->wires->len == b->wires->len;

  for (guint i = 0; same && i < a->wires->len; i++)
    same = plait_wire_equal (g_ptr_array_index (a->wires, i), g_ptr_array_index (b->wires, i));
  return same;
}

/* A node that was only rewired has its inputs' names brought up to date. */
static PlaitNode *
finish_node (PlaitChange *change, PlaitNode *node)
{
  const PlaitNode *before = plait_pipeline_find_node (change->base, node->id);
  g_autoptr (PlaitNode) rewired = without_wires_from (node, change->removed);

  if (before == NULL || have_same_wires (before, rewired) ||
      !plait_span_equal (before->config.json, rewired->config.json))
    return g_steal_pointer (&rewired);
  return plait_node_with_input_names_kept (rewired, before);
}

/* A node whose id was taken when the file was read has a stand-in, until that id is removed. */
static PlaitNode *
with_freed_id (PlaitNode *node, GHashTable *removed, GHashTable *given)
{
  g_autofree char *written = plait_node_dup_written_id (node);

  if (written != NULL && g_hash_table_contains (removed, written) &&
      g_hash_table_add (given, g_strdup (written)))
    return plait_node_with_stand_in_id (node, written);
  return plait_node_ref (node);
}

static GPtrArray *
list_kept_nodes (PlaitChange *change)
{
  GPtrArray *kept = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);
  g_autoptr (GHashTable) given = table_new (NULL);

  for (guint i = 0; i < change->nodes->len; i++)
    {
      PlaitNode *node = g_ptr_array_index (change->nodes, i);
      g_autoptr (PlaitNode) finished = NULL;

      if (g_hash_table_contains (change->removed, node->id))
        continue;

      finished = finish_node (change, node);
      g_ptr_array_add (kept, with_freed_id (finished, change->removed, given));
    }

  return kept;
}

static char *
build_positions (PlaitChange *change, const GPtrArray *nodes)
{
  GString *out = g_string_new ("{");

  for (guint i = 0; i < nodes->len; i++)
    {
      char *id = ((PlaitNode *) g_ptr_array_index (nodes, i))->id;
      const char *moved = g_hash_table_lookup (change->positions, id);
      int x = 0;
      int y = 0;

      if (moved == NULL && !plait_pipeline_get_position (change->base, id, &x, &y))
        continue;

      plait_build_name (out, id);
      if (moved != NULL)
        g_string_append (out, moved);
      else
        g_string_append_printf (out, POSITION_FORMAT, x, y);
    }

  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

/* NULL if there are none. */
static char *
build_stickies (PlaitChange *change)
{
  g_autoptr (GString) out = g_string_new ("[");

  for (guint i = 0; i < change->stickies->len; i++)
    {
      g_autofree char *key = plait_sticky_make_key (i);

      if (!g_hash_table_contains (change->removed, key))
        plait_build_element (out, plait_span_of_text (g_ptr_array_index (change->stickies, i)));
    }

  if (g_str_equal (out->str, "["))
    return NULL;
  return g_strconcat (out->str, "]", NULL);
}

PlaitPipeline *
plait_change_finish (PlaitChange *change)
{
  g_autoptr (GPtrArray) nodes = list_kept_nodes (change);
  g_autoptr (PlaitPipeline) rewired = plait_pipeline_with_nodes (change->base, nodes);
  g_autofree char *positions = build_positions (change, nodes);
  g_autofree char *stickies = build_stickies (change);
  g_autofree char *frames = plait_frames_build (change->frames, nodes, change->removed);
  g_autoptr (GString) layout = plait_members_copy (plait_pipeline_get_member (rewired, "layout"));

  plait_member_set (layout, "nodes", plait_span_of_text (positions));
  plait_member_set (layout, "notes", plait_span_of_text (stickies));
  plait_member_set (layout, "frames", plait_span_of_text (frames));

  return plait_pipeline_with_member (rewired, "layout", plait_span_of_string (layout));
}
