#include "engine/record/splitter.h"

#include "engine/record/json.h"
#include "engine/record/shortcuts.h"

/* A shortcut wants room for a block's worth of members beyond those that there are. */
#define SPARE_ROOM 64

static void
make_room (PlaitSplitter *splitter, guint n_members)
{
  if (n_members + SPARE_ROOM <= splitter->room)
    return;

  splitter->room = 2 * n_members + SPARE_ROOM;
  splitter->ends = g_renew (const char *, splitter->ends, splitter->room);
  splitter->name_ends = g_renew (gsize, splitter->name_ends, splitter->room);
}

PlaitSplitter *
plait_splitter_new (void)
{
  PlaitSplitter *splitter = g_new0 (PlaitSplitter, 1);

  splitter->names = g_string_new (NULL);
  make_room (splitter, 0);
  return splitter;
}

void
plait_splitter_free (PlaitSplitter *splitter)
{
  if (splitter == NULL)
    return;

  g_string_free (splitter->names, TRUE);
  g_free (splitter->ends);
  g_free (splitter->name_ends);
  g_free (splitter);
}

static guint
find_ends (PlaitSplitter *splitter, PlaitSpan object)
{
  guint count = plait_shortcuts != NULL
                    ? plait_shortcuts->split (object, splitter->ends, splitter->room)
                    : 0;

  if (count > 0)
    return count;

  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter); count++)
    {
      make_room (splitter, count);
      splitter->ends[count] = plait_span_end (iter.value);
    }

  return count;
}

/* A name has its quotes, so a member that starts with it has just that name. */
static gboolean
has_kept_names (const PlaitSplitter *splitter)
{
  const char *kept = splitter->names->str;

  for (guint i = 0; i < splitter->n_members; i++)
    {
      PlaitSpan name = plait_splitter_get_name (splitter, i);

      if (name.len > plait_splitter_get_member (splitter, i).len ||
          !plait_span_equal (name, (PlaitSpan){ kept, name.len }))
        return FALSE;
      kept += name.len;
    }

  return TRUE;
}

static void
keep_names (PlaitSplitter *splitter)
{
  g_string_truncate (splitter->names, 0);
  for (guint i = 0; i < splitter->n_members; i++)
    {
      plait_append (splitter->names,
                    plait_json_name_of_member (plait_splitter_get_member (splitter, i)));
      splitter->name_ends[i] = splitter->names->len;
    }
}

void
plait_splitter_split (PlaitSplitter *splitter, PlaitSpan object)
{
  guint n_before = splitter->n_members;

  splitter->start = object.data;
  splitter->n_members = find_ends (splitter, object);
  splitter->has_same_names = splitter->n_members == n_before && has_kept_names (splitter);
  if (!splitter->has_same_names)
    keep_names (splitter);
}
