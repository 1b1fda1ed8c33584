/* Between trees of fields and JSON Schemas. A schema describes one record. Those given and
 * returned here are compact JSON, and the caller frees those that are returned. */
#pragma once

#include "engine/inspect/fields.h"

/* Adds the fields that @schema describes. A schema of an array of objects is taken to describe a
 * whole file, so its objects are the records. No "$ref" that leads outside it is followed. */
void plait_fields_add_schema (PlaitFields *fields, PlaitSpan schema);

/* Names and kinds only: no value from the data goes into it. */
char *plait_fields_dup_schema (const PlaitFields *fields);
