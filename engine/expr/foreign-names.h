/* What people who know Excel or SQL call things. Private to this folder. */
#pragma once

#include <glib.h>

/* Returns sentences that say how to do what the function @name does there, for the caller to free;
 * or NULL. @name may be in any letter case. */
char *plait_foreign_name_advise (const char *name);
