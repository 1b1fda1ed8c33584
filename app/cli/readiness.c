#include "app/cli/readiness.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/console.h"
#include "engine/base/message.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/resource.h"

static char *
describe_risk (const PlaitResource *risk)
{
  g_autofree char *subject = plait_message_escape (plait_span_of_text (risk->risk));
  g_autofree char *message = g_strdup_printf (_ (risk->type->risk_refusal), subject);
  PlaitProblem problem = { .node = risk->node->id, .message = message };

  return plait_problem_describe (&problem);
}

GPtrArray *
plait_readiness_list_obstacles (const PlaitPipeline *pipeline, const PlaitOverrides *overrides)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  g_autoptr (GPtrArray) risks = plait_pipeline_list_risks (pipeline);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < problems->len; i++)
    g_ptr_array_add (
        lines, plait_overrides_describe (overrides, pipeline, g_ptr_array_index (problems, i)));
  for (guint i = 0; i < risks->len; i++)
    if (!plait_overrides_allow (overrides, pipeline, g_ptr_array_index (risks, i)))
      g_ptr_array_add (lines, describe_risk (g_ptr_array_index (risks, i)));
  return lines;
}

static gboolean
report_obstacles (const GPtrArray *lines)
{
  if (lines->len == 0)
    return TRUE;

  plait_console_error (ngettext ("Nothing was run, because the pipeline has %u problem.",
                                 "Nothing was run, because the pipeline has %u problems.",
                                 lines->len),
                       lines->len);
  for (guint i = 0; i < lines->len; i++)
    plait_console_say ("  %s", (const char *) g_ptr_array_index (lines, i));
  return FALSE;
}

gboolean
plait_readiness_check_run (const PlaitPipeline *pipeline, const PlaitOverrides *overrides)
{
  g_autoptr (GPtrArray) lines = plait_readiness_list_obstacles (pipeline, overrides);

  if (!overrides->is_from_flags)
    return report_obstacles (lines);

  for (guint i = 0; i < lines->len; i++)
    plait_console_error ("%s", (const char *) g_ptr_array_index (lines, i));
  return lines->len == 0;
}

static void
add_with_holders (GHashTable *ids, const char *id)
{
  for (char *name = g_strdup (id); name != NULL; name = plait_id_dup_holder (name))
    g_hash_table_add (ids, name);
}

/* The ids of the nodes that it needs, and of the sub-pipelines that those are in. */
static GHashTable *
list_needed (const PlaitPipeline *flat, const char *id, const char *port)
{
  g_autoptr (PlaitWire) maker = plait_pipeline_find_maker (flat, id, port != NULL ? port : "");
  g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (flat, maker->from_node);
  GHashTable *needed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  add_with_holders (needed, id);
  for (guint i = 0; i < upstream->len; i++)
    add_with_holders (needed, ((const PlaitNode *) upstream->pdata[i])->id);
  return needed;
}

gboolean
plait_readiness_check_preview (const PlaitPipeline *pipeline,
                               const char *id,
                               const char *port,
                               PlaitExcuseFunc excuse)
{
  const PlaitPipeline *flat = plait_pipeline_get_flat (pipeline);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  g_autoptr (GHashTable) needed = list_needed (flat, id, port);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = g_ptr_array_index (problems, i);

      if (excuse != NULL && excuse (problem, plait_pipeline_find_node (flat, id)))
        continue;
      if (problem->node == NULL)
        plait_console_warn ("%s", problem->message);
      else if (g_hash_table_contains (needed, problem->node))
        g_ptr_array_add (lines, plait_problem_describe (problem));
    }

  return report_obstacles (lines);
}

gboolean
plait_readiness_check_port (const PlaitPipeline *pipeline, const char *id, const char *port)
{
  g_autofree char *fault = plait_pipeline_check_output (pipeline, id, port);

  if (fault != NULL)
    plait_console_error ("%s", fault);
  return fault == NULL;
}

/* @path may be NULL, and "-" is standard output. */
static gboolean
has_identity (const char *path, const char *identity)
{
  if (path == NULL)
    return FALSE;

  g_autofree char *absolute = plait_file_name_make_absolute (path);
  g_autofree char *own = g_str_equal (path, "-") ? plait_stream_identify (STDOUT_FILENO)
                                                 : plait_file_identify (absolute);

  return own != NULL && g_strcmp0 (own, identity) == 0;
}

static gboolean
touches (const PlaitResource *resource, const char *identity)
{
  if (resource->type->list_identities == NULL || identity == NULL)
    return FALSE;

  g_auto (GStrv) identities = resource->type->list_identities (resource->address);

  return g_strv_contains ((const char *const *) identities, identity);
}

/* Whether the file is the pipeline's own or one of its nodes'. With @previewed, only what is read
 * for that node counts. */
static gboolean
is_in_use (const PlaitPipeline *pipeline, const char *previewed, const char *identity)
{
  g_autoptr (GPtrArray) resources = plait_pipeline_list_resources (
      pipeline, previewed != NULL ? PLAIT_RESOURCE_READ : PLAIT_RESOURCE_ANY);
  g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (plait_pipeline_get_flat (pipeline),
                                                              previewed);

  for (guint i = 0; i < resources->len; i++)
    {
      const PlaitResource *resource = g_ptr_array_index (resources, i);

      if (touches (resource, identity) &&
          (resource->node->is_summary || g_ptr_array_find (upstream, resource->node, NULL)))
        return TRUE;
    }

  return has_identity (plait_pipeline_get_file (pipeline), identity);
}

gboolean
plait_readiness_check_redirection (const PlaitPipeline *pipeline, const char *previewed)
{
  g_autofree char *identity = plait_stream_identify (STDOUT_FILENO);

  if (identity == NULL || !is_in_use (pipeline, previewed, identity))
    return TRUE;

  plait_console_error (_ ("Standard output is redirected to a file that this run also uses. "
                          "Redirect it to another file."));
  return FALSE;
}

/* Returns an errno, or 0. The file is written last of all, when it is too late to refuse. */
static int
find_write_fault (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return EISDIR;
  return access (g_file_test (path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) == 0 ? 0 : errno;
}

static gboolean
may_be_named_by_run (const PlaitPipeline *pipeline, const char *path)
{
  g_autoptr (GPtrArray) outputs = plait_pipeline_list_outputs (pipeline);

  for (guint i = 0; i < outputs->len; i++)
    if (plait_output_path_may_name (outputs->pdata[i], path))
      return TRUE;

  return FALSE;
}

gboolean
plait_readiness_check_extra_file (const PlaitPipeline *pipeline,
                                  const char *flag,
                                  const char *path,
                                  const char *other)
{
  if (path == NULL)
    return TRUE;
  if (g_str_equal (path, "-") || g_str_equal (path, "/dev/stdout"))
    return plait_readiness_check_redirection (pipeline, NULL);

  g_autofree char *absolute = plait_file_name_make_absolute (path);
  g_autofree char *identity = plait_file_identify (absolute);

  if (is_in_use (pipeline, NULL, identity) || has_identity (other, identity) ||
      may_be_named_by_run (pipeline, absolute))
    {
      plait_console_error (
          _ ("%s would overwrite “%s”, which this run also uses. Name another file."), flag, path);
      return FALSE;
    }

  int fault = find_write_fault (absolute);

  if (fault != 0)
    plait_console_error (_ ("%s cannot write “%s”: %s. Name another file."), flag, path,
                         g_strerror (fault));
  return fault == 0;
}
