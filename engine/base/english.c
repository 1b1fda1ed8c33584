#include "engine/base/english.h"

/* In the C locale, and only there, gettext passes over LANGUAGE too. */
#define UNTRANSLATED "C"

locale_t
plait_english_begin (gboolean wanted)
{
  return wanted ? uselocale (newlocale (LC_ALL_MASK, UNTRANSLATED, NULL)) : NULL;
}

void
plait_english_end (locale_t previous)
{
  if (previous != NULL)
    freelocale (uselocale (previous));
}

void
plait_english_use_everywhere (void)
{
  (void) setlocale (LC_MESSAGES, UNTRANSLATED);
  (void) setlocale (LC_NUMERIC, UNTRANSLATED);
}
