#include "ui/graph/frames.h"

#include "engine/pipeline/members.h"

/* No id holds this byte, since it is not UTF-8, and no note's key does. */
#define KEY_PREFIX '\376'

typedef struct
{
  char *key;
  GString *json;
} Frame;

struct _PlaitFrames
{
  GPtrArray *list;
  GHashTable *homes; /* A node's id to its frame. */
  char *foreign;     /* What the layout has in place of a list, if anything. */
};

static void
frame_free (gpointer data)
{
  Frame *frame = data;

  g_free (frame->key);
  g_string_free (frame->json, TRUE);
  g_free (frame);
}

static Frame *
append (PlaitFrames *frames, PlaitSpan json)
{
  Frame *frame = g_new (Frame, 1);

  frame->key = g_strdup_printf ("%c%u", KEY_PREFIX, frames->list->len);
  frame->json = g_string_new_len (json.data, (gssize) json.len);
  g_ptr_array_add (frames->list, frame);

  return frame;
}

/* Absent for an element that is no frame, which is kept as it is. */
static PlaitSpan
get_ids (const Frame *frame)
{
  PlaitSpan ids = plait_member_get (plait_span_of_string (frame->json), "nodes");

  return plait_json_kind (ids) == PLAIT_KIND_ARRAY ? ids : PLAIT_ABSENT;
}

static void
read_members (PlaitFrames *frames, Frame *frame)
{
  for (PlaitJsonIter ids = plait_json_iter (get_ids (frame)); plait_json_iter_next (&ids);)
    {
      g_autofree char *id = plait_json_dup_text (ids.value);

      if (id != NULL && !g_hash_table_contains (frames->homes, id))
        g_hash_table_insert (frames->homes, g_steal_pointer (&id), frame);
    }
}

PlaitSpan
plait_frames_get_list (const PlaitPipeline *pipeline)
{
  return plait_member_get (plait_pipeline_get_member (pipeline, "layout"), "frames");
}

PlaitFrames *
plait_frames_new (const PlaitPipeline *pipeline)
{
  PlaitFrames *frames = g_new0 (PlaitFrames, 1);
  PlaitSpan list = plait_frames_get_list (pipeline);

  frames->list = g_ptr_array_new_with_free_func (frame_free);
  frames->homes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (plait_json_kind (list) == PLAIT_KIND_ARRAY)
    for (PlaitJsonIter iter = plait_json_iter (list); plait_json_iter_next (&iter);)
      read_members (frames, append (frames, iter.value));
  else if (!plait_span_is_absent (list))
    frames->foreign = plait_span_dup (list);

  return frames;
}

void
plait_frames_free (PlaitFrames *frames)
{
  g_ptr_array_unref (frames->list);
  g_hash_table_unref (frames->homes);
  g_free (frames->foreign);
  g_free (frames);
}

gboolean
plait_frame_parse_key (const char *key, guint *index)
{
  if (key[0] != KEY_PREFIX)
    return FALSE;

  *index = (guint) g_ascii_strtoull (key + 1, NULL, 10);

  return TRUE;
}

static Frame *
look_up (const PlaitFrames *frames, const char *key)
{
  guint index = 0;

  return key != NULL && plait_frame_parse_key (key, &index) && index < frames->list->len
             ? g_ptr_array_index (frames->list, index)
             : NULL;
}

const char *
plait_frames_find (const PlaitFrames *frames, const char *id)
{
  const Frame *frame = g_hash_table_lookup (frames->homes, id);

  return frame != NULL ? frame->key : NULL;
}

PlaitSpan
plait_frames_get (const PlaitFrames *frames, const char *key)
{
  const Frame *frame = look_up (frames, key);

  return frame != NULL ? plait_span_of_string (frame->json) : PLAIT_ABSENT;
}

const char *
plait_frames_add (PlaitFrames *frames, PlaitSpan json)
{
  Frame *frame = append (frames, json);

  plait_member_set (frame->json, "nodes", PLAIT_SPAN ("[]"));

  return frame->key;
}

void
plait_frames_set_title (PlaitFrames *frames, const char *key, const char *title)
{
  Frame *frame = look_up (frames, key);

  if (frame != NULL)
    plait_member_set_text (frame->json, "title", title);
}

void
plait_frames_put (PlaitFrames *frames, const char *id, const char *key)
{
  g_hash_table_insert (frames->homes, g_strdup (id), look_up (frames, key));
}

/* A table from each frame that has any of @nodes to a list of their ids, which ends in NULL. */
static GHashTable *
list_members (const PlaitFrames *frames, const GPtrArray *nodes)
{
  GHashTable *members = g_hash_table_new_full (NULL, NULL, NULL,
                                               (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < nodes->len; i++)
    {
      char *id = ((const PlaitNode *) g_ptr_array_index (nodes, i))->id;
      Frame *frame = g_hash_table_lookup (frames->homes, id);

      if (frame == NULL)
        continue;

      if (!g_hash_table_contains (members, frame))
        g_hash_table_insert (members, frame, g_ptr_array_new_null_terminated (1, NULL, TRUE));
      g_ptr_array_add (g_hash_table_lookup (members, frame), id);
    }

  return members;
}

static void
write_frame (GString *out, const Frame *frame, const GPtrArray *ids)
{
  g_autoptr (GString) json = plait_members_copy (plait_span_of_string (frame->json));
  g_autoptr (GString) list = g_string_new (NULL);

  plait_build_texts (list, (const char *const *) ids->pdata);
  plait_member_set (json, "nodes", plait_span_of_string (list));
  plait_build_element (out, plait_span_of_string (json));
}

char *
plait_frames_build (const PlaitFrames *frames, const GPtrArray *nodes, GHashTable *removed)
{
  g_autoptr (GHashTable) members = list_members (frames, nodes);
  g_autoptr (GString) out = g_string_new ("[");

  for (guint i = 0; i < frames->list->len; i++)
    {
      const Frame *frame = g_ptr_array_index (frames->list, i);
      const GPtrArray *ids = g_hash_table_lookup (members, frame);

      if (plait_span_is_absent (get_ids (frame)))
        plait_build_element (out, plait_span_of_string (frame->json));
      else if (ids != NULL && !g_hash_table_contains (removed, frame->key))
        write_frame (out, frame, ids);
    }

  return g_str_equal (out->str, "[") ? g_strdup (frames->foreign)
                                     : g_strconcat (out->str, "]", NULL);
}
