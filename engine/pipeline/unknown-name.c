#include "engine/pipeline/unknown-name.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/suggest.h"

#define MOST_LISTED 16

static const struct
{
  const char *cause;
  const char *remedy; /* For when there is no name to offer. */
} wording[] = {
  [PLAIT_NAME_OF_MEMBER] = { N_ ("There is no member “%s”."), N_ ("Remove it.") },
  [PLAIT_NAME_OF_TYPE] = { N_ ("There is no node type “%s”."),
                           N_ ("“plait-cli nodes” lists the types.") },
  [PLAIT_NAME_OF_NODE] = { N_ ("There is no node “%s”."), N_ ("Give the id of a node.") },
  [PLAIT_NAME_OF_SETTING] = { N_ ("There is no setting “%s”."),
                              N_ ("“plait-cli nodes” lists each type’s settings.") },
  [PLAIT_NAME_OF_INPUT] = { N_ ("There is no input “%s”."), N_ ("Remove the wire.") },
  [PLAIT_NAME_OF_OUTPUT] = { N_ ("There is no output “%s”."), N_ ("Use another port or node.") },
  [PLAIT_NAME_OF_PARAM] = { N_ ("There is no parameter “%s”."),
                            N_ ("Add it to the pipeline’s “params”.") },
  [PLAIT_NAME_OF_SCHEMA] = { N_ ("There is no schema “%s”."),
                             N_ ("Add it to the pipeline’s “schemas”.") },
  [PLAIT_NAME_OF_CHOICE] = { N_ ("“%s” is not one of the choices."),
                             N_ ("“plait-cli nodes” lists the choices.") },
  [PLAIT_NAME_OF_COMMAND] = { N_ ("There is no command “%s”."),
                              N_ ("“plait-cli --help” lists the commands.") },
};

/* Where the editor has other means. */
static const char *const editor_remedies[G_N_ELEMENTS (wording)] = {
  [PLAIT_NAME_OF_TYPE] = N_ ("Replace it with a node from the palette."),
  [PLAIT_NAME_OF_SETTING] = N_ ("Remove it in the node’s settings."),
  [PLAIT_NAME_OF_PARAM] = N_ ("Add it in the pipeline’s settings."),
  [PLAIT_NAME_OF_SCHEMA] = N_ ("Add it in the pipeline’s settings."),
  [PLAIT_NAME_OF_CHOICE] = N_ ("Choose another."),
};

static char *
describe_remedy (PlaitNameKind kind, const char *name, GStrv known)
{
  const char *const *names = (const char *const *) known;
  guint count = known != NULL ? g_strv_length (known) : 0;
  const char *close = count > 0 ? plait_suggest_name (name, names) : NULL;
  g_autofree char *offer = NULL;

  if (close != NULL)
    {
      offer = plait_message_excerpt (plait_span_of_text (close));
      return g_strdup_printf (_ ("Did you mean “%s”?"), offer);
    }

  if (count == 0 || count > MOST_LISTED)
    return g_strdup (_ (wording[kind].remedy));

  offer = plait_message_list (names);
  return g_strdup_printf (ngettext ("There is only %s.", "Use one of %s.", count), offer);
}

char *
plait_describe_unknown_name (PlaitNameKind kind, const char *name, GStrv known)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));
  g_autofree char *cause = g_strdup_printf (_ (wording[kind].cause), shown);
  g_autofree char *remedy = describe_remedy (kind, name, known);

  /* Parameters and schemas have names that the user gave, which the editor shows too. */
  gboolean lists_own_names = (kind == PLAIT_NAME_OF_PARAM || kind == PLAIT_NAME_OF_SCHEMA) &&
                             known != NULL && known[0] != NULL;
  g_autofree char *advice = editor_remedies[kind] == NULL || lists_own_names
                                ? g_strdup (remedy)
                                : plait_message_either (remedy, _ (editor_remedies[kind]));

  return g_strjoin (" ", cause, advice, NULL);
}
