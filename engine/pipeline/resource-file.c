/* Files as resources: those that are read, which may be a glob, and those that are written. */
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/io/glob.h"
#include "engine/io/input.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"

static char *
identify (const struct stat *status)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status->st_dev,
                          (guint64) status->st_ino);
}

char *
plait_file_identify (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return plait_file_name_resolve (path);
  return S_ISCHR (status.st_mode) ? NULL : identify (&status);
}

char *
plait_stream_identify (int fd)
{
  struct stat status;

  return fstat (fd, &status) == 0 && S_ISREG (status.st_mode) ? identify (&status) : NULL;
}

char *
plait_pipe_identify (const char *path)
{
  struct stat status;
  int result = g_str_equal (path, "-") ? fstat (STDIN_FILENO, &status) : stat (path, &status);

  return result == 0 && S_ISFIFO (status.st_mode) ? identify (&status) : NULL;
}

/* Takes over @identity, which may be NULL. */
static GStrv
list_one (char *identity)
{
  char *list[] = { identity, NULL };

  return g_memdup2 (list, sizeof list);
}

static char *
dup_path (const PlaitPipeline *pipeline, const PlaitConfig *config, const char *name)
{
  g_autofree char *text = plait_config_dup_text (config, name);

  return text != NULL ? plait_pipeline_resolve_path (pipeline, text, NULL) : NULL;
}

static GStrv
identify_inputs (const char *address)
{
  if (g_str_equal (address, "-"))
    return list_one (plait_stream_identify (STDIN_FILENO));

  g_auto (GStrv) files = plait_glob_list_visible (address);
  GStrv identities = g_new0 (char *, g_strv_length (files) + 1);

  for (guint i = 0, count = 0; files[i] != NULL; i++)
    {
      identities[count] = plait_file_identify (files[i]);
      count += identities[count] != NULL;
    }

  return identities;
}

static void
append_stamp (const char *address, GString *stamp)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) files = plait_glob_expand (address, &error);
  struct stat file;

  if (error != NULL)
    g_string_append (stamp, error->message);

  for (guint i = 0; files != NULL && files[i] != NULL; i++)
    if (stat (files[i], &file) == 0)
      g_string_append_printf (stamp, "%s%c%llu %lld %lld.%ld\n", files[i], '\0',
                              (unsigned long long) file.st_ino, (long long) file.st_size,
                              (long long) file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
}

static const char *
refuse_preview (const char *address)
{
  g_auto (GStrv) files = plait_glob_expand (address, NULL);
  guint64 size;

  for (guint i = 0; files != NULL && files[i] != NULL; i++)
    if (plait_input_is_live (files[i], &size))
      return _ ("A preview would use up the source’s pipe, so it needs a run.");
  return NULL;
}

const PlaitResourceType plait_input_file_resource = {
  .flags = PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_READ,
  .dup_address = dup_path,
  .list_identities = identify_inputs,
  .append_stamp = append_stamp,
  .refuse_preview = refuse_preview,
};

static GStrv
identify_pipeline (const char *address)
{
  return list_one (g_path_is_absolute (address) ? plait_file_identify (address) : NULL);
}

/* It needs no stamp, since a preview goes by the nodes that were read from it. */
const PlaitResourceType plait_pipeline_file_resource = {
  .flags = PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_READ | PLAIT_RESOURCE_PIPELINE,
  .dup_address = dup_path,
  .list_identities = identify_pipeline,
};

static char *
dup_output_path (const PlaitPipeline *pipeline, const PlaitConfig *config, const char *name)
{
  g_autofree char *text = plait_config_dup_text (config, name);

  return g_strcmp0 (text, "/dev/stdout") == 0 ? g_strdup ("-") : dup_path (pipeline, config, name);
}

static GStrv
identify_output (const char *address)
{
  return list_one (g_str_equal (address, "-") ? plait_stream_identify (STDOUT_FILENO)
                                              : plait_file_identify (address));
}

/* @ends are the two parts of a name round its place for a value. */
static gboolean
has_ends (const char *name, GStrv ends)
{
  return g_str_has_prefix (name, ends[0]) && g_str_has_suffix (name + strlen (ends[0]), ends[1]);
}

gboolean
plait_output_path_may_name (const char *path, const char *file)
{
  g_autofree char *folder = plait_file_name_dup_folder (path);
  g_autofree char *file_folder = plait_file_name_dup_folder (file);
  g_autofree char *pattern = g_path_get_basename (path);
  g_autofree char *name = g_path_get_basename (file);
  g_auto (GStrv) ends = g_strsplit (pattern, PLAIT_VALUE_PLACE, 2);

  return g_strv_length (ends) == 2 && g_str_equal (folder, file_folder) && has_ends (name, ends);
}

gboolean
plait_output_path_is_taken (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *pattern = g_path_get_basename (path);
  g_auto (GStrv) ends = g_strsplit (pattern, PLAIT_VALUE_PLACE, 2);
  g_autoptr (GDir) names = g_strv_length (ends) == 2 ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (names != NULL && (name = g_dir_read_name (names)) != NULL)
    if (has_ends (name, ends))
      return TRUE;

  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

/* Writing is a risk outside the pipeline's folder, or to a hidden path in it, once links are
 * followed. */
static char *
dup_write_risk (const PlaitPipeline *pipeline, const PlaitPipeline *home, const char *address)
{
  if (g_str_equal (address, "-"))
    return NULL;

  g_autofree char *folder = plait_file_name_resolve (plait_pipeline_get_folder (pipeline));
  g_autofree char *path = plait_file_name_resolve (address);
  const char *inside = plait_file_name_inside (path, folder);

  if (inside != NULL && inside[0] != '.' && strstr (inside, "/.") == NULL)
    return NULL;
  return g_steal_pointer (&path);
}

const PlaitResourceType plait_output_file_resource = {
  .flags = PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_WRITTEN,
  .dup_address = dup_output_path,
  .list_identities = identify_output,
  .dup_risk = dup_write_risk,
  .risk_verb = "write",
  .risk_title = N_ ("“%s” writes to a hidden path or another folder"),
  .risk_refusal = N_ ("It would write “%s”, which is hidden or outside the pipeline’s folder. Add "
                      "--trust to allow that."),
};
