#include "engine/base/remedies.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"

static const char *const pipeline_sentences[PLAIT_N_REMEDIES] = {
  [PLAIT_REMEDY_WIRE_FAIL] = N_ ("Wire its Fail port to keep what failed."),
  [PLAIT_REMEDY_WIRE_OR_LOG] =
      N_ ("To go on past such records, wire its Fail port, or set ‘on_error’ to ‘log’."),
  [PLAIT_REMEDY_HANDLE_ERRORS] =
      N_ ("To go on past such records, turn on Handle errors manually (on_error: route)."),
  [PLAIT_REMEDY_RECORDS] =
      N_ ("Make them the rows, with the source’s “Records at” (records) setting or a split."),
  [PLAIT_REMEDY_KEY_FIELD] =
      N_ ("Make them the rows, with the source’s “Key field” (key_field) setting."),
  [PLAIT_REMEDY_EXPLAIN] = N_ ("To see why rows miss, open the node or use “plait-cli explain”."),
};

/* Where the editor words them otherwise. */
static const char *const editor_sentences[PLAIT_N_REMEDIES] = {
  [PLAIT_REMEDY_HANDLE_ERRORS] = N_ ("To go on past such records, let them leave by a Fail port."),
  [PLAIT_REMEDY_RECORDS] = N_ ("Make them the rows, with the source’s ‘records’ or a split."),
  [PLAIT_REMEDY_KEY_FIELD] = N_ ("Make them the rows, with the source’s ‘key_field’."),
  [PLAIT_REMEDY_EXPLAIN] = N_ ("To see why rows miss, open the node."),
};

static void
append_sentence (GString *text, const char *sentence)
{
  g_string_append_printf (text, g_str_has_suffix (text->str, "\n") ? "%s" : " %s", sentence);
}

void
plait_remedies_add (PlaitRemedies *remedies, PlaitRemedy remedy, char **message)
{
  g_return_if_fail (remedies->count < PLAIT_MAX_REMEDIES);

  if (remedy == PLAIT_REMEDY_NONE)
    return;

  g_autofree char *before = *message;
  const char *in_file = _ (pipeline_sentences[remedy]);
  g_autofree char *sentence = editor_sentences[remedy] != NULL
                                  ? plait_message_either (in_file, _ (editor_sentences[remedy]))
                                  : g_strdup (in_file);
  GString *text = g_string_new (before);

  append_sentence (text, sentence);
  remedies->list[remedies->count++] = remedy;
  remedies->text_length += text->len - strlen (before);
  *message = g_string_free (text, FALSE);
}

char *
plait_remedies_reword (const PlaitRemedies *remedies,
                       const char *message,
                       const char *const *sentences)
{
  GString *text = g_string_new_len (message, (gssize) (strlen (message) - remedies->text_length));

  for (guint i = 0; i < remedies->count; i++)
    append_sentence (text, _ (sentences[remedies->list[i]]));
  return g_string_free (text, FALSE);
}
