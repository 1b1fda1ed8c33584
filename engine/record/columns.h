/* What a wire knows of its fields before any record arrives, as from a table's header.
 * Columns are immutable and reference-counted. NULL means that nothing is known. */
#pragma once

#include "engine/base/span.h"
#include "engine/record/names.h"
#include "engine/record/path.h"
#include "engine/record/types.h"

typedef struct
{
  /* A record that has every known field, each null or again such an object:
   * {"id":null,"customer":{"name":null}}. A node finds its own by treating it as a record. */
  PlaitSpan model;

  /* What the fields hold, which may be known even where their names are not. */
  PlaitTypes types;

  /* Every record is an object that has no field beyond the model's, and holds an object only
   * where the model does. A table can then be written before its last record is seen. */
  gboolean complete;

  /* The fields were known before the first record and no more will come, so a result may depend on
   * them. It is TRUE for complete columns. The maker of others may set it before sharing them. */
  gboolean settled;

  /* The model has the fields in the order of the tables' headers, even those that the first record
   * lacks. It is set in the same way as @settled. */
  gboolean ordered;

  /* NULL, or the names that stand beside one which differs in letter case alone, in one table. The
   * two are different columns, even in a row that lacks one. Whoever makes columns adds these
   * before sharing them, and no more come after the first record. */
  PlaitNames *case_variants;
} PlaitColumns;

/* Copies @model. Its fields have no types yet. */
PlaitColumns *plait_columns_new (PlaitSpan model, gboolean complete);

/* Makes columns of just the fields that the shape of @types lists, which it copies. */
PlaitColumns *plait_columns_new_flat (PlaitTypes types, gboolean complete);

/* Makes columns that know no field, but only @types, which it copies. */
PlaitColumns *plait_columns_new_of_types (PlaitTypes types);

/* The same for the elements of the array at @path, or for NULL of records that are arrays. Returns
 * NULL if @columns is. */
PlaitColumns *plait_columns_new_for_elements (const PlaitColumns *columns, const PlaitPath *path);

/* Copies @types. Whoever makes columns may call it before sharing them. */
void plait_columns_set_types (PlaitColumns *columns, PlaitTypes types);

static inline PlaitTypes
plait_columns_get_types (const PlaitColumns *columns)
{
  return columns != NULL ? columns->types : PLAIT_UNKNOWN_TYPES;
}

/* @columns, which may be NULL, must outlive the result. */
static inline PlaitTypeIndex *
plait_columns_index_types (const PlaitColumns *columns)
{
  return plait_type_index_new (plait_columns_get_types (columns));
}

/* FALSE for NULL, and for columns that know only types. */
static inline gboolean
plait_columns_know_fields (const PlaitColumns *columns)
{
  return columns != NULL && (columns->settled || plait_json_has_members (columns->model));
}

/* Both take NULL too. */
PlaitColumns *plait_columns_ref (PlaitColumns *columns);
void plait_columns_unref (PlaitColumns *columns);

/* Returns a new reference to the columns of a wire that carries both @a's and @b's records. */
PlaitColumns *plait_columns_union (const PlaitColumns *a, const PlaitColumns *b);

/* The type of the field at @path; unknown if @columns is NULL. It is too slow for each record. */
PlaitColumnType plait_columns_get_type (const PlaitColumns *columns, const PlaitPath *path);

/* Adds the case variants of @from, which may be NULL. */
void plait_columns_inherit_case_variants (PlaitColumns *columns, const PlaitColumns *from);

/* Adds those that the objects @a and @b make when they stand side by side. */
void plait_columns_add_case_variants (PlaitColumns *columns, PlaitSpan a, PlaitSpan b);

/* Makes each of @paths exact that names a case variant. @columns may be NULL. */
void plait_columns_fit_paths (const PlaitColumns *columns, const GPtrArray *paths);

/* Whether any field of @model is an object. */
gboolean plait_model_is_nested (PlaitSpan model);

/* Whether they are complete, and no record holds an object. FALSE for NULL. */
static inline gboolean
plait_columns_are_flat (const PlaitColumns *columns)
{
  return columns != NULL && columns->complete && !plait_model_is_nested (columns->model);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitColumns, plait_columns_unref)
