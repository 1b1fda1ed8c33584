#include "engine/base/error.h"

GQuark
plait_error_quark (void)
{
  return g_quark_from_static_string ("plait-error-quark");
}
