/* JSON Schemas of draft 2020-12 or draft-07, compiled once and then checked against any number of
 * records on any threads. The keywords of both drafts are read in any schema. */
#pragma once

#include "engine/base/span.h"

/* Immutable, except that it notes what to warn of. */
typedef struct _PlaitSchema PlaitSchema;

/* Scratch space for checking; each thread needs its own. */
typedef struct _PlaitSchemaChecker PlaitSchemaChecker;

/* A problem or a warning. */
typedef struct
{
  char *place;   /* Where in the schema, as "#/properties/id". It is ready for a message. */
  char *message; /* Whole sentences. */
} PlaitSchemaRemark;

/* @json is compact, and must outlive the result. If anything in it cannot be checked, the result is
 * NULL. @problems, unless it is NULL, gets an array of PlaitSchemaRemark for the caller to unref.
 */
PlaitSchema *plait_schema_compile (PlaitSpan json, GPtrArray **problems);
void plait_schema_free (PlaitSchema *schema);

/* Call after the last record. Returns a PlaitSchemaRemark for each keyword that checked less than
 * its author is likely to think, for the caller to unref. */
GPtrArray *plait_schema_list_warnings (const PlaitSchema *schema);

/* It gives up, with any result, once the thread's current cancellable is cancelled. */
PlaitSchemaChecker *plait_schema_checker_new (const PlaitSchema *schema);
void plait_schema_checker_free (PlaitSchemaChecker *checker);

/* A record that cannot be judged within the limits is not accepted. */
gboolean plait_schema_checker_accepts (PlaitSchemaChecker *checker, PlaitSpan record);

/* For the @record that it has just refused: appends a sentence for each breach to @message, each
 * followed by a space. Returns whether text stood where a number or a boolean was wanted. */
gboolean
plait_schema_checker_explain (PlaitSchemaChecker *checker, PlaitSpan record, GString *message);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSchema, plait_schema_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSchemaChecker, plait_schema_checker_free)
