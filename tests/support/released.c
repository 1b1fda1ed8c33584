#include "tests/support/released.h"

#include "engine/pipeline/members.h"
#include "engine/record/scan.h"

static void
copy (const char *top, const char *name, const PlaitSandbox *sandbox)
{
  g_autofree char *path = g_build_filename (top, name, NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autofree char *bytes = NULL;
  gsize length;

  if (folder == NULL)
    {
      g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
      plait_sandbox_write_bytes (sandbox, name, (PlaitSpan){ bytes, length });
      return;
    }

  for (const char *entry; (entry = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (name, entry, NULL);

      copy (top, inner, sandbox);
    }
}

void
plait_released_copy (const char *folder, const PlaitSandbox *sandbox)
{
  g_autofree char *top = g_build_filename (PLAIT_RELEASED, folder, NULL);

  copy (top, ".", sandbox);
}

char *
plait_released_read (const char *name)
{
  g_autofree char *path = g_build_filename (PLAIT_RELEASED, name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
assert_kept (const char *place, PlaitSpan then, PlaitSpan now)
{
  PlaitKind kind = plait_json_kind (then);
  gboolean is_kept = plait_json_kind (now) == kind;
  gsize index = 0;

  if (kind == PLAIT_KIND_ARRAY)
    is_kept = is_kept && plait_json_count (now) == plait_json_count (then);
  else if (kind != PLAIT_KIND_OBJECT)
    is_kept = is_kept && plait_span_equal (then, now);
  if (!is_kept)
    g_error ("%s was lost or changed", place);

  for (PlaitJsonIter iter = plait_json_iter (then); plait_json_iter_next (&iter); index++)
    {
      g_autofree char *step = iter.has_names ? plait_json_dup_text (iter.name)
                                             : g_strdup_printf ("%" G_GSIZE_FORMAT, index);
      g_autofree char *inner = g_strjoin (".", place, step, NULL);

      assert_kept (inner, iter.value,
                   iter.has_names ? plait_member_get (now, step) : plait_json_element (now, index));
    }
}

void
plait_assert_nothing_lost (const char *then, const char *now)
{
  g_autofree char *old_json = plait_scan_document (plait_span_of_text (then), NULL);
  g_autofree char *new_json = plait_scan_document (plait_span_of_text (now), NULL);

  g_assert_nonnull (old_json);
  g_assert_nonnull (new_json);
  assert_kept ("pipeline", plait_span_of_text (old_json), plait_span_of_text (new_json));
}
