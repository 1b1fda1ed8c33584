/* Remedies that only someone with a pipeline can follow. A caller that made the pipeline for the
 * user finds them in a message, and words them anew. */
#pragma once

#include <glib/gi18n.h>

#define PLAIT_REMEDY_WIRE_FAIL N_ ("Wire its Fail port to keep what failed.")
#define PLAIT_REMEDY_WIRE_OR_LOG                                                                   \
  N_ ("To go on past such records, wire its Fail port, or set ‘on_error’ to ‘log’.")
#define PLAIT_REMEDY_EXPLAIN N_ ("To see why rows miss, open the node or use “plait-cli explain”.")
#define PLAIT_REMEDY_HANDLE_ERRORS                                                                 \
  N_ ("To go on past such records, turn on Handle errors manually (on_error: route).")
#define PLAIT_REMEDY_RECORDS                                                                       \
  N_ ("Make them the rows, with the source’s “Records at” (records) setting or a split.")
#define PLAIT_REMEDY_KEY_FIELD                                                                     \
  N_ ("Make them the rows, with the source’s “Key field” (key_field) setting.")
