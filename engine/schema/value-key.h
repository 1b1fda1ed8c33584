/* Values as JSON Schema compares them. Private to this folder. */
#pragma once

#include "engine/record/json.h"

/* Appends bytes that are equal exactly when the values are: numbers by value, texts by their
 * characters, and objects whatever their order. Unlike a join's keys, no two kinds are ever equal.
 * @outer gave @value, or is NULL. */
void plait_value_key_append (GString *key, const PlaitJsonIter *outer, PlaitSpan value);
