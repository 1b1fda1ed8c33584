/* Reads a node's settings through their declarations, so that defaults and conditions hold
 * everywhere alike. A setting that does not apply, or holds the wrong kind of value, reads as if
 * it were not given. Each dup function returns what the caller frees. */
#pragma once

#include "engine/pipeline/setting.h"
#include "engine/record/path.h"

/* A view: it owns nothing. */
struct _PlaitConfig
{
  const PlaitSetting *settings;
  const PlaitSetting *common; /* Looked at after @settings; may be NULL. */
  PlaitSpan json;             /* The object that holds the values. */
  GHashTable *index;          /* NULL, or plait_members_index() of @json. */
};

/* The declaration of @name that applies, or NULL. */
const PlaitSetting *plait_config_find (const PlaitConfig *config, const char *name);

/* Whether that is @setting, since a name may be declared more than once. */
static inline gboolean
plait_config_uses (const PlaitConfig *config, const PlaitSetting *setting)
{
  return plait_config_find (config, setting->name) == setting;
}

/* The first declaration whose "when" holds, whatever its "with" and "without" say, or NULL. */
const PlaitSetting *plait_config_find_for_condition (const PlaitConfig *config, const char *name);

/* The value as JSON: as given, else the default, else absent. */
PlaitSpan plait_config_get (const PlaitConfig *config, const char *name);

/* Whether it applies and was given a value. */
gboolean plait_config_is_set (const PlaitConfig *config, const char *name);

gboolean plait_config_get_flag (const PlaitConfig *config, const char *name);
gint64 plait_config_get_count (const PlaitConfig *config, const char *name, gint64 if_absent);
double plait_config_get_number (const PlaitConfig *config, const char *name);

/* The index of the choice, or -1; and for a list of choices, a bit for each index. */
int plait_config_get_choice (const PlaitConfig *config, const char *name);
guint plait_config_get_choices (const PlaitConfig *config, const char *name);

/* NULL where there is no value. */
char *plait_config_dup_text (const PlaitConfig *config, const char *name);
PlaitPath *plait_config_dup_path (const PlaitConfig *config, const char *name);

/* Empty where there is no value: texts (of paths too), PlaitPaths, and PlaitConfig views. */
GStrv plait_config_dup_texts (const PlaitConfig *config, const char *name);
GPtrArray *plait_config_dup_paths (const PlaitConfig *config, const char *name);
GArray *plait_config_dup_items (const PlaitConfig *config, const char *name);

/* Every declaration in order, whether it applies or not. The caller frees the array. */
GPtrArray *plait_config_list_declared (const PlaitConfig *config);

/* The declared names, for the caller to free. Each stands where its declaration that applies does,
 * or else where its first does. */
GStrv plait_config_dup_names (const PlaitConfig *config);

/* The declaration of @name that applies, else the first there is, else NULL. */
const PlaitSetting *plait_config_find_declared (const PlaitConfig *config, const char *name);
