/* How the editor in a row reads and writes its setting in the draft. */
#include <glib/gi18n.h>

#include "engine/inspect/page.h"
#include "engine/record/build.h"
#include "ui/dialogs/setting-row-private.h"

PlaitConfig
plait_setting_row_get_config (PlaitSettingRow *self)
{
  return plait_node_draft_get_config (self->draft, self->scope);
}

PlaitSpan
plait_setting_row_get_given (PlaitSettingRow *self)
{
  return plait_node_draft_get (self->draft, self->scope, self->setting->name);
}

PlaitSpan
plait_setting_row_get_value (PlaitSettingRow *self)
{
  PlaitConfig config = plait_setting_row_get_config (self);

  return plait_config_get (&config, self->setting->name);
}

static char *
join_elements (PlaitSpan array)
{
  GString *list = g_string_new (NULL);

  for (PlaitJsonIter iter = plait_json_iter (array); plait_json_iter_next (&iter);)
    {
      g_autofree char *text = plait_json_dup_text (iter.value);

      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", text);
    }

  return g_string_free (list, FALSE);
}

char *
plait_setting_row_describe_default (PlaitSettingRow *self)
{
  const PlaitSetting *setting = self->setting;
  PlaitConfig config = plait_setting_row_get_config (self);
  PlaitSpan value = plait_span_of_text (setting->default_json);

  if (plait_span_equal (plait_setting_row_get_given (self), PLAIT_SPAN ("\"\"")))
    return NULL;

  if (setting->derive_default != NULL)
    value = setting->derive_default (&config);
  if (plait_json_count (value) > 0)
    return join_elements (value);
  if (!plait_json_is_blank (value) && plait_json_kind (value) != PLAIT_KIND_ARRAY)
    return plait_cell_spell (value);
  return setting->default_help != NULL ? g_strdup (_ (setting->default_help)) : NULL;
}

PlaitPipeline *
plait_setting_row_get_pipeline (PlaitSettingRow *self)
{
  return plait_node_draft_get_pipeline (self->draft);
}

PlaitFields *
plait_setting_row_get_fields (PlaitSettingRow *self)
{
  return plait_node_draft_get_fields_for (self->draft, self->scope, self->setting);
}

void
plait_setting_row_set (PlaitSettingRow *self, PlaitSpan json)
{
  if (self->is_refreshing)
    return;

  if (self->setting->derive_default == NULL &&
      plait_span_equal (json, plait_span_of_text (self->setting->default_json)))
    json = PLAIT_ABSENT;

  g_free (self->shown);
  self->shown = plait_span_dup (json);
  plait_node_draft_set (self->draft, self->scope, self->setting->name, json);
}

void
plait_setting_row_set_text (PlaitSettingRow *self, const char *text)
{
  gboolean may_be_empty = (self->setting->flags & PLAIT_SETTING_MAY_BE_EMPTY) != 0;
  g_autofree char *json = NULL;

  if (text != NULL && (text[0] != '\0' || may_be_empty))
    json = plait_build_quote (text);
  plait_setting_row_set (self, plait_span_of_text (json));
}

void
plait_setting_row_set_texts (PlaitSettingRow *self, const char *const *texts)
{
  g_autoptr (GString) json = g_string_new (NULL);

  plait_build_texts (json, texts);
  plait_setting_row_set (self, texts[0] != NULL ? plait_span_of_string (json) : PLAIT_ABSENT);
}
