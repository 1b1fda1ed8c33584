#include "ui/document/consent.h"

#include "ui/document/state.h"

#define REPLACE_VERB "replace"

struct _PlaitConsent
{
  GHashTable *tokens; /* Each a hash of one thing that is allowed. */
};

static char *
make_token (const char *verb, const char *subject)
{
  g_autofree char *text = g_strconcat (verb, " ", subject, NULL);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
}

static char *
make_risk_token (const PlaitResource *risk)
{
  return make_token (risk->type->risk_verb, risk->risk);
}

/* Takes @token over. */
static gboolean
allows (PlaitConsent *consent, char *token)
{
  g_autofree char *owned = token;

  return g_hash_table_contains (consent->tokens, owned);
}

PlaitConsent *
plait_consent_new (void)
{
  PlaitConsent *consent = g_new0 (PlaitConsent, 1);

  consent->tokens = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return consent;
}

void
plait_consent_free (PlaitConsent *consent)
{
  g_hash_table_unref (consent->tokens);
  g_free (consent);
}

GPtrArray *
plait_consent_list_risks (PlaitConsent *consent, const PlaitPipeline *pipeline)
{
  GPtrArray *risks = plait_pipeline_list_risks (pipeline);

  for (guint i = risks->len; i > 0; i--)
    if (allows (consent, make_risk_token (g_ptr_array_index (risks, i - 1))))
      g_ptr_array_remove_index (risks, i - 1);

  return risks;
}

GPtrArray *
plait_consent_list_replaced (PlaitConsent *consent, const PlaitPipeline *pipeline)
{
  GPtrArray *paths = plait_pipeline_list_outputs (pipeline);

  for (guint i = paths->len; i > 0; i--)
    {
      const char *path = g_ptr_array_index (paths, i - 1);

      if (!plait_output_path_is_taken (path) || allows (consent, make_token (REPLACE_VERB, path)))
        g_ptr_array_remove_index (paths, i - 1);
    }

  return paths;
}

void
plait_consent_allow_risks (PlaitConsent *consent, const GPtrArray *risks)
{
  for (guint i = 0; i < risks->len; i++)
    g_hash_table_add (consent->tokens, make_risk_token (g_ptr_array_index (risks, i)));
}

void
plait_consent_allow_replacing (PlaitConsent *consent, const GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    g_hash_table_add (consent->tokens, make_token (REPLACE_VERB, g_ptr_array_index (paths, i)));
}

/* To choose a sub-pipeline, or to set a parameter, is not to have seen the command that follows. */
static gboolean
was_entered (const PlaitPipeline *before, const PlaitResource *risk)
{
  const PlaitNode *old = plait_pipeline_find_node (before, risk->node->id);

  if (risk->node->home != NULL)
    return FALSE;
  return old == NULL || (risk->type->flags & PLAIT_RESOURCE_STARTED) == 0 ||
         !plait_span_equal (plait_config_get (&old->config, risk->setting),
                            plait_config_get (&risk->node->config, risk->setting));
}

void
plait_consent_vouch (PlaitConsent *consent, const PlaitPipeline *before, const PlaitPipeline *after)
{
  g_autoptr (PlaitConsent) inherited = plait_consent_new ();
  g_autoptr (GPtrArray) old_risks = plait_pipeline_list_risks (before);
  g_autoptr (GPtrArray) new_risks = NULL;

  plait_consent_allow_risks (inherited, old_risks);
  new_risks = plait_consent_list_risks (inherited, after);
  for (guint i = new_risks->len; i > 0; i--)
    if (!was_entered (before, new_risks->pdata[i - 1]))
      g_ptr_array_remove_index (new_risks, i - 1);
  plait_consent_allow_risks (consent, new_risks);
}

static char *
get_store_path (const char *pipeline_path)
{
  g_autofree char *name = make_token ("pipeline", pipeline_path);

  return plait_state_path ("consent", name);
}

void
plait_consent_load (PlaitConsent *consent, const char *path)
{
  g_autofree char *store = get_store_path (path);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (!g_file_get_contents (store, &text, NULL, NULL))
    return;

  lines = g_strsplit (text, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    g_hash_table_add (consent->tokens, g_strdup (lines[i]));
}

void
plait_consent_store (PlaitConsent *consent, const char *path, const PlaitPipeline *pipeline)
{
  g_autoptr (PlaitConsent) needed = plait_consent_new ();
  g_autoptr (GPtrArray) risks = plait_pipeline_list_risks (pipeline);
  g_autoptr (GPtrArray) outputs = plait_pipeline_list_outputs (pipeline);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *store = get_store_path (path);
  GHashTableIter iter;
  gpointer token = NULL;

  plait_consent_allow_risks (needed, risks);
  plait_consent_allow_replacing (needed, outputs);

  g_hash_table_iter_init (&iter, needed->tokens);
  while (g_hash_table_iter_next (&iter, &token, NULL))
    if (g_hash_table_contains (consent->tokens, token))
      g_string_append_printf (text, "%s\n", (char *) token);

  plait_state_write (store, text->str);
}
