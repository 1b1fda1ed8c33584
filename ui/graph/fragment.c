#include "ui/graph/fragment.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/pipeline/input-names.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/save.h"
#include "engine/record/scan.h"
#include "ui/graph/arrange.h"
#include "ui/graph/framing.h"
#include "ui/graph/hit.h"
#include "ui/graph/names.h"

/* A member of a copied fragment's layout, which says where its relative paths start. */
#define FOLDER_MEMBER "copied_from"

/* Returns a new reference to @target, with the entries that only @source has in @member. */
static PlaitPipeline *
with_missing_entries (PlaitPipeline *target, const PlaitPipeline *source, const char *member)
{
  PlaitSpan own = plait_pipeline_get_member (target, member);
  PlaitJsonIter offered = plait_json_iter (plait_pipeline_get_member (source, member));
  g_autoptr (GString) entries = g_string_new ("{");
  g_autoptr (GString) scratch = g_string_new (NULL);
  gboolean gained = FALSE;

  if (plait_span_is_absent (own))
    own = PLAIT_SPAN ("{}");
  if (plait_json_kind (own) != PLAIT_KIND_OBJECT)
    return plait_pipeline_ref (target);

  plait_build_contents (entries, own);
  while (offered.has_names && plait_json_iter_next (&offered))
    if (plait_span_is_absent (plait_json_member (own, plait_json_text (offered.name, scratch))))
      {
        plait_build_member (entries, offered.name, offered.value);
        gained = TRUE;
      }

  g_string_append_c (entries, '}');

  return gained ? plait_pipeline_with_member (target, member, plait_span_of_string (entries))
                : plait_pipeline_ref (target);
}

/* Nodes refer to parameters and schemas by name. */
static PlaitPipeline *
with_shared_members (PlaitPipeline *target, const PlaitPipeline *source)
{
  g_autoptr (PlaitPipeline) with_params = with_missing_entries (target, source, "params");

  return with_missing_entries (with_params, source, "schemas");
}

/* Adds a frame like that of @card, which is among @frames, and returns its key. @ids, which may be
 * NULL, gives its nodes' new ids. */
static const char *
copy_frame (PlaitChange *change, const PlaitFrames *frames, const PlaitCard *card, GHashTable *ids)
{
  const char *key = plait_frames_add (plait_change_get_frames (change),
                                      plait_frames_get (frames, card->key));

  for (guint i = 0; i < card->members->len; i++)
    {
      const char *id = ((const PlaitCard *) card->members->pdata[i])->key;

      plait_frames_put (plait_change_get_frames (change),
                        ids != NULL ? g_hash_table_lookup (ids, id) : id, key);
    }

  return key;
}

PlaitPipeline *
plait_fragment_cut_out (const PlaitScene *scene, GHashTable *keys)
{
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (
      plait_pipeline_get_types (scene->pipeline), plait_pipeline_get_folder (scene->pipeline));
  g_autoptr (PlaitPipeline) base = with_shared_members (empty, scene->pipeline);
  g_autoptr (PlaitChange) change = plait_change_new (base);
  g_autoptr (PlaitFrames) frames = plait_frames_new (scene->pipeline);
  g_autoptr (GHashTable) all = plait_scene_add_members (scene, keys);

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      gboolean wanted = g_hash_table_contains (all, card->key);

      if (card->node == NULL)
        {
          if (wanted && card->members != NULL)
            copy_frame (change, frames, card, NULL);
          else if (wanted)
            g_free (plait_change_add_sticky (change, card->sticky));
          continue;
        }

      plait_change_take_node (change, plait_node_ref (card->node));
      plait_change_place (change, card->key, card->bounds.origin);
      if (!wanted)
        plait_change_remove (change, card->key);
    }

  return plait_change_finish (change);
}

char *
plait_fragment_to_text (const PlaitPipeline *fragment)
{
  g_autofree char *folder = g_filename_display_name (plait_pipeline_get_folder (fragment));
  g_autoptr (GString) layout = plait_members_copy (plait_pipeline_get_member (fragment, "layout"));
  g_autoptr (PlaitPipeline) marked = NULL;

  plait_member_set_text (layout, FOLDER_MEMBER, folder);
  marked = plait_pipeline_with_member (fragment, "layout", plait_span_of_string (layout));

  return plait_pipeline_to_text (marked, PLAIT_SAVE_WHOLE);
}

/* Returns @json as a whole pipeline, or NULL if it is no part of one. */
static char *
complete (const char *json, GError **error)
{
  PlaitSpan value = plait_span_of_text (json);
  gboolean is_list = plait_json_kind (value) == PLAIT_KIND_ARRAY;
  PlaitSpan first = is_list ? plait_json_element (value, 0) : value;

  if (plait_member_exists (value, "nodes"))
    return g_strdup (json);

  if (plait_member_exists (first, "type"))
    return g_strdup_printf (is_list ? "{\"plait\":1,\"nodes\":%s}" : "{\"plait\":1,\"nodes\":[%s]}",
                            json);

  g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_SYNTAX,
                       _ ("This JSON is neither a pipeline nor a node."));
  return NULL;
}

static PlaitPipeline *
load (const PlaitPipeline *target, PlaitSpan json, GError **error)
{
  const char *folder = plait_pipeline_get_folder (target);
  PlaitSpan layout = plait_member_get (json, "layout");
  g_autofree char *origin = plait_json_dup_text (plait_member_get (layout, FOLDER_MEMBER));
  gboolean has_origin = origin != NULL && g_path_is_absolute (origin);
  g_autoptr (PlaitPipeline) fragment = plait_pipeline_load_text (
      plait_pipeline_get_types (target), json, has_origin ? origin : folder, error);

  return fragment != NULL ? plait_pipeline_with_folder (fragment, folder) : NULL;
}

PlaitPipeline *
plait_fragment_read (const PlaitPipeline *target, const char *text, GError **error)
{
  g_autofree char *json = plait_scan_document (plait_span_of_text (text), error);
  g_autofree char *whole = json != NULL ? complete (json, error) : NULL;

  return whole != NULL ? load (target, plait_span_of_text (whole), error) : NULL;
}

static char *
make_copy_id (PlaitChange *change, const PlaitScene *target, const PlaitNode *node)
{
  if (plait_change_find_node (change, node->id) == NULL)
    return plait_change_make_id (change, node->id);

  g_autofree char *stem = plait_name_dup_original (node, node->id, target->cards_by_key);
  g_autofree char *id = plait_change_make_id (change, stem);

  /* A copy has a number even if the first of its kind is gone. */
  return g_str_equal (id, stem) ? plait_change_make_id (change, stem) : g_steal_pointer (&id);
}

/* Returns a new reference to @node under @id, with a title that is not among @titles yet. */
static PlaitNode *
name_copy (const PlaitNode *node, const char *id, GHashTable *titles)
{
  PlaitNode *copy = plait_node_with_id (node, id);

  if (g_hash_table_contains (titles, plait_node_get_title (copy)))
    {
      g_autofree char *stem = plait_name_dup_original (node, plait_node_get_title (node), titles);
      g_autofree char *label = NULL;

      g_hash_table_add (titles, g_strdup (stem));
      label = plait_name_make_unique (stem, titles);
      plait_node_replace (&copy, plait_node_with_label (copy, label));
    }

  g_hash_table_add (titles, g_strdup (plait_node_get_title (copy)));

  return copy;
}

/* Adds the nodes of @scene under free ids, and returns a table from each old id to the new. */
static GHashTable *
add_nodes (PlaitChange *change, const PlaitScene *target, const PlaitScene *scene)
{
  GHashTable *ids = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GHashTable) titles = plait_names_in_use (target->pipeline);

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      g_autoptr (PlaitNode) named = NULL;
      char *id;

      if (card->node == NULL)
        continue;

      named = plait_node_with_input_names_kept (card->node, card->node);
      id = make_copy_id (change, target, named);
      plait_change_take_node (change, name_copy (named, id, titles));
      g_hash_table_insert (ids, card->key, id);
    }

  return ids;
}

/* A wire from outside the fragment stays as it is, and so finds a node of the target's. */
static void
rewire (PlaitChange *change, const PlaitNode *node, GHashTable *ids)
{
  const char *id = g_hash_table_lookup (ids, node->id);

  for (guint i = 0; i < node->wires->len; i++)
    plait_change_disconnect (change, id, g_ptr_array_index (node->wires, i));

  for (guint i = 0; i < node->wires->len; i++)
    {
      PlaitWire wire = *(PlaitWire *) g_ptr_array_index (node->wires, i);

      if (g_hash_table_contains (ids, wire.from_node))
        wire.from_node = g_hash_table_lookup (ids, wire.from_node);

      plait_change_connect (change, id, &wire);
    }
}

PlaitPipeline *
plait_fragment_paste (const PlaitScene *target,
                      PlaitPipeline *fragment,
                      graphene_point_t corner,
                      GHashTable *keys)
{
  g_autoptr (PlaitPipeline) arranged = plait_arrange_unplaced (fragment);
  g_autoptr (PlaitScene) scene = plait_scene_new (arranged);
  g_autoptr (PlaitPipeline) base = with_shared_members (target->pipeline, fragment);
  g_autoptr (PlaitChange) change = plait_change_new (base);
  g_autoptr (GHashTable) ids = add_nodes (change, target, scene);
  g_autoptr (PlaitFrames) frames = plait_frames_new (arranged);
  graphene_rect_t bounds = plait_scene_get_bounds (scene);

  corner = plait_hit_free_place (target, corner, &bounds.size);
  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      graphene_point_t position = card->bounds.origin;
      char *key;

      if (card->node != NULL)
        {
          key = g_strdup (g_hash_table_lookup (ids, card->key));
          rewire (change, card->node, ids);
        }
      else if (card->members != NULL)
        key = g_strdup (copy_frame (change, frames, card, ids));
      else
        key = plait_change_add_sticky (change, card->sticky);

      position.x += corner.x - bounds.origin.x;
      position.y += (float) plait_snap (corner.y - bounds.origin.y);
      plait_change_place (change, key, position);
      g_hash_table_add (keys, key);
    }

  return plait_change_finish (change);
}
