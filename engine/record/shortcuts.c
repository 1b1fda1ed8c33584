#include "engine/record/shortcuts.h"

#ifdef __x86_64__
#include "engine/record/avx2/avx2.h"
#endif

const PlaitShortcuts *plait_shortcuts;

__attribute__ ((constructor)) static void
choose_shortcuts (void)
{
#ifdef __x86_64__
  static const PlaitShortcuts avx2 = { plait_avx2_scan, plait_avx2_find_member, plait_avx2_split };

  __builtin_cpu_init ();
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi") &&
      __builtin_cpu_supports ("pclmul") && g_getenv ("PLAIT_DEBUG_PORTABLE") == NULL)
    plait_shortcuts = &avx2;
#endif
}
