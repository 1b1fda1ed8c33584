/* A clue is a JSON array of texts: its kind, setting and field, and then the rest. */
#include "engine/record/clue.h"

#include "engine/record/build.h"

#define MAX_VALUE_BYTES 64

static void
add_text (GString *list, const char *text)
{
  plait_build_text (g_string_append_c (list, ','), plait_span_of_text (text));
}

char *
plait_clue_new (PlaitClueKind kind,
                const char *setting,
                const char *field,
                const char *const *texts)
{
  GString *list = g_string_new ("[\"");

  g_string_append_c (g_string_append_c (list, (char) ('0' + kind)), '"');
  add_text (list, setting != NULL ? setting : "");
  add_text (list, field);
  for (; *texts != NULL; texts++)
    add_text (list, *texts);
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

char *
plait_clue_new_for_value (PlaitClueKind kind, const char *field, PlaitSpan text)
{
  if (field == NULL || text.len > MAX_VALUE_BYTES ||
      !g_utf8_validate_len (text.data, text.len, NULL))
    return NULL;

  g_autofree char *value = plait_span_dup (text);

  return plait_clue_new (kind, NULL, field, (const char *[]){ value, NULL });
}

static char *
take_text (PlaitJsonIter *iter)
{
  return plait_json_iter_next (iter) ? plait_json_dup_text (iter->value) : NULL;
}

PlaitClue
plait_clue_read (const char *text)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (text));
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  g_autofree char *kind = take_text (&iter);
  g_autofree char *setting = take_text (&iter);
  PlaitClue clue = { .kind = (PlaitClueKind) (kind[0] - '0'), .field = take_text (&iter) };

  for (char *next; (next = take_text (&iter)) != NULL; g_free (next))
    g_strv_builder_add (texts, next);
  clue.setting = setting[0] != '\0' ? g_steal_pointer (&setting) : NULL;
  clue.texts = g_strv_builder_end (texts);
  return clue;
}

void
plait_clue_clear (PlaitClue *clue)
{
  g_free (clue->setting);
  g_free (clue->field);
  g_strfreev (clue->texts);
}
