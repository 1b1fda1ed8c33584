/* Says that a name is not known, and what it may have been meant to be. */
#pragma once

#include <glib.h>

typedef enum
{
  PLAIT_NAME_OF_MEMBER,
  PLAIT_NAME_OF_TYPE,
  PLAIT_NAME_OF_NODE,
  PLAIT_NAME_OF_SETTING,
  PLAIT_NAME_OF_INPUT,
  PLAIT_NAME_OF_OUTPUT,
  PLAIT_NAME_OF_PARAM,
  PLAIT_NAME_OF_SCHEMA,
  PLAIT_NAME_OF_CHOICE,
  PLAIT_NAME_OF_COMMAND,
} PlaitNameKind;

/* Returns sentences, which the caller frees. They offer the one of the @known names that is close,
 * or else all of them if they are few. @known may be NULL. */
char *plait_describe_unknown_name (PlaitNameKind kind, const char *name, GStrv known);
