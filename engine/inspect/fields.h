/* The tree of the fields that some records have, with their kinds and a few of their values.
 * It is reference-counted, and any thread may read it once nothing more is added. */
#pragma once

#include <gio/gio.h>

#include "engine/record/columns.h"
#include "engine/record/json.h"
#include "engine/store/spool.h"

/* How much of a stream is looked at. */
#define PLAIT_FIELDS_SAMPLE_BYTES ((gsize) 8 << 20)
#define PLAIT_FIELD_MAX_SAMPLES 3

/* A field belongs to its tree. One without a name is a row: the record itself, or the union of an
 * array's elements. The cells of a row that is an array are named 0, 1, ... */
typedef struct _PlaitField PlaitField;
struct _PlaitField
{
  PlaitField *parent;
  char *name;
  guint kinds; /* A bit for each PlaitKind that was met. */

  GPtrArray *children; /* In the order first seen. */
  PlaitField *element; /* The row that stands for an array's elements, or NULL. */

  char *samples[PLAIT_FIELD_MAX_SAMPLES + 1]; /* Different values as short texts; ends in NULL. */
  char *first_row;       /* A row's first value as JSON, unless that is very large. May be NULL. */
  PlaitColumns *columns; /* Of the root, for the types of its fields. May be NULL. */

  /*< private >*/
  guint depth;
  guint n_sampled;
  GHashTable *by_name;
};

typedef struct
{
  PlaitField *root;
  guint n_fields; /* Those that have a name. */
} PlaitFields;

PlaitFields *plait_fields_new (void);
PlaitFields *plait_fields_ref (PlaitFields *fields);
void plait_fields_unref (PlaitFields *fields);

void plait_fields_add_record (PlaitFields *fields, PlaitSpan record);

/* Adds the names alone, so they are offered even where no record has come. Takes NULL too. */
void plait_fields_add_columns (PlaitFields *fields, const PlaitColumns *columns);

/* Adds the records in the spool's first PLAIT_FIELDS_SAMPLE_BYTES. */
gboolean plait_fields_add_spool (PlaitFields *fields, PlaitSpool *spool, GError **error);

/* Each finds or makes a field under @parent. They give NULL once the tree is as large or as deep
 * as it may be, and what is past that is left out. */
PlaitField *plait_fields_ensure_child (PlaitFields *fields, PlaitField *parent, const char *name);
PlaitField *plait_fields_ensure_element (PlaitField *parent);

/* The child of exactly this name, or NULL. */
PlaitField *plait_field_get_child (const PlaitField *field, const char *name);

gboolean plait_field_has_kind (const PlaitField *field, PlaitKind kind);

/* For people: "text", or "number, null". The caller frees it. */
char *plait_field_describe_kinds (const PlaitField *field);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFields, plait_fields_unref)
