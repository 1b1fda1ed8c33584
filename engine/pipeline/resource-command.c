/* A program as a resource. Its address is the command, quoted for a shell. */
#include <glib/gi18n.h>

#include "engine/pipeline/file-names.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"

char *
plait_command_quote (const char *const *words)
{
  static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-./,:+@";
  g_auto (GStrv) quoted = g_strdupv ((GStrv) words);

  for (guint i = 0; words[i] != NULL; i++)
    if (words[i][0] == '\0' || words[i][strspn (words[i], plain)] != '\0')
      {
        g_free (quoted[i]);
        quoted[i] = g_shell_quote (words[i]);
      }

  return g_strjoinv (" ", quoted);
}

static char *
dup_address (const PlaitPipeline *pipeline, const PlaitConfig *config, const char *name)
{
  g_auto (GStrv) words = plait_pipeline_dup_command (pipeline, config, name);

  return words[0] != NULL ? plait_command_quote ((const char *const *) words) : NULL;
}

/* In another folder, the same words may start another program. */
static char *
dup_risk (const PlaitPipeline *pipeline, const PlaitPipeline *home, const char *address)
{
  g_autofree char *usual = plait_file_name_resolve (plait_pipeline_get_folder (pipeline));
  g_autofree char *folder = plait_file_name_resolve (plait_pipeline_get_folder (home));
  g_autofree char *move = plait_command_quote ((const char *[]){ "cd", folder, NULL });

  return g_str_equal (folder, usual) ? g_strdup (address) : g_strjoin (" && ", move, address, NULL);
}

const PlaitResourceType plait_command_resource = {
  .flags = PLAIT_RESOURCE_STARTED,
  .dup_address = dup_address,
  .dup_risk = dup_risk,
  .risk_verb = "start",
  .risk_title = N_ ("“%s” starts a program"),
  .risk_refusal = N_ ("It would start the program “%s”. Add --trust to allow that."),
};
