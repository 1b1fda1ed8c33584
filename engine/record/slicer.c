#include "engine/record/slicer.h"

#include "engine/record/json.h"
#include "engine/record/shortcuts.h"

/* A shortcut wants room for a block's worth of members beyond those that there are. */
#define SPARE_ROOM 64

static void
make_room (PlaitSlicer *slicer, guint n_members)
{
  if (n_members + SPARE_ROOM <= slicer->room)
    return;

  slicer->room = 2 * n_members + SPARE_ROOM;
  slicer->ends = g_renew (const char *, slicer->ends, slicer->room);
  slicer->name_ends = g_renew (gsize, slicer->name_ends, slicer->room);
}

PlaitSlicer *
plait_slicer_new (void)
{
  PlaitSlicer *slicer = g_new0 (PlaitSlicer, 1);

  slicer->names = g_string_new (NULL);
  make_room (slicer, 0);
  return slicer;
}

void
plait_slicer_free (PlaitSlicer *slicer)
{
  if (slicer == NULL)
    return;

  g_string_free (slicer->names, TRUE);
  g_free (slicer->ends);
  g_free (slicer->name_ends);
  g_free (slicer);
}

static guint
find_ends (PlaitSlicer *slicer, PlaitSpan object)
{
  guint count = plait_shortcuts != NULL
                    ? plait_shortcuts->split (object, slicer->ends, slicer->room)
                    : 0;

  if (count > 0)
    return count;

  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter); count++)
    {
      make_room (slicer, count);
      slicer->ends[count] = plait_span_end (iter.value);
    }

  return count;
}

/* A name has its quotes, so a member that starts with it has just that name. */
static gboolean
has_kept_names (const PlaitSlicer *slicer)
{
  const char *kept = slicer->names->str;

  for (guint i = 0; i < slicer->n_members; i++)
    {
      PlaitSpan name = plait_slicer_get_name (slicer, i);

      if (name.len > plait_slicer_get_member (slicer, i).len ||
          !plait_span_equal (name, (PlaitSpan){ kept, name.len }))
        return FALSE;
      kept += name.len;
    }

  return TRUE;
}

static void
keep_names (PlaitSlicer *slicer)
{
  g_string_truncate (slicer->names, 0);
  for (guint i = 0; i < slicer->n_members; i++)
    {
      plait_append (slicer->names, plait_json_name_of_member (plait_slicer_get_member (slicer, i)));
      slicer->name_ends[i] = slicer->names->len;
    }
}

void
plait_slicer_split (PlaitSlicer *slicer, PlaitSpan object)
{
  guint n_before = slicer->n_members;

  slicer->start = object.data;
  slicer->n_members = find_ends (slicer, object);
  slicer->has_same_names = slicer->n_members == n_before && has_kept_names (slicer);
  if (!slicer->has_same_names)
    keep_names (slicer);
}
