/* Converts between trees of fields and JSON Schemas. A schema describes one record, and is compact
 * JSON here. The caller frees those that are returned. */
#pragma once

#include "engine/inspect/fields.h"

/* Adds the fields that @schema describes. A schema of an array of objects is taken to describe a
 * whole file, so its objects are the records. No "$ref" that leads outside it is followed.
 * It must have passed the scanner, whose limit on nesting keeps json-glib within its stack. */
void plait_fields_add_schema (PlaitFields *fields, PlaitSpan schema);

/* Names and kinds only: no value from the data goes into it. */
char *plait_fields_dup_schema (const PlaitFields *fields);
