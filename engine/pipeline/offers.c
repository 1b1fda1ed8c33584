#include "engine/pipeline/offers.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/members.h"

#define MAX_ANSWERS 4
#define MAX_NAME_CHARACTERS 30

void
plait_offer_to_read (GPtrArray **answers, const char *setting, const char *const *names)
{
  for (guint i = 0; i < MAX_ANSWERS && names[i] != NULL; i++)
    {
      g_autofree char *shown = plait_message_shorten (plait_span_of_text (names[i]),
                                                      MAX_NAME_CHARACTERS);
      g_autofree char *label = g_strdup_printf (_ ("Read “%s”"), shown);
      g_autoptr (GString) settings = g_string_new ("{}");

      plait_member_set_text (settings, setting, names[i]);
      plait_answers_add (answers, label, settings->str);
    }
}
