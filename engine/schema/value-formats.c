#include "engine/schema/value-formats.h"

#include <arpa/inet.h>
#include <glib/gi18n.h>

#include "engine/record/iso-time.h"
#include "engine/record/number.h"

#define MINUTES_IN_A_DAY (24 * 60)

#define DAY "\\d{4}-\\d\\d-\\d\\d"
#define CLOCK "\\d\\d:\\d\\d:\\d\\d(\\.\\d++)?([Zz]|[+-]\\d\\d:\\d\\d)"
#define DURATION                                                                                   \
  "P(?=.)(\\d++W|(\\d++Y)?(\\d++M)?(\\d++D)?(T(?=.)(\\d++H)?(\\d++M)?(\\d++([.,]\\d++)?S)?)?)"

/* Each of these takes the characters to allow besides ASCII's. */
#define ASCII ""
#define ANY_SCRIPT "\\p{L}\\p{M}\\p{N}"
#define LABEL(more) "(?!-)[a-zA-Z0-9" more "-]{1,63}+(?<!-)"
#define HOST(more) "(?=.{1,253}$)" LABEL (more) "(\\." LABEL (more) ")*+"
#define ATOM(more) "[\\w" more "!#$%&'*+/=?^`{|}~-]++"
#define MAILBOX(more) "(" ATOM (more) "(\\." ATOM (more) ")*+|\"([ !#-\\[\\]-~]|\\\\[ -~])*+\")"
#define EMAIL(more) MAILBOX (more) "@((?=.*\\.)" HOST (more) "|\\[(IPv6:)?[0-9a-fA-F:.]++\\])"
#define LINK(more) "([\\w" more ".~:/?#\\[\\]@!$&'()*+,;=-]++|%[0-9a-fA-F]{2})*+"
#define NOT_ASCII "\\u00a1-\\ud7ff\\ue000-\U0010ffff"

#define SCHEME "[a-zA-Z][a-zA-Z0-9+.-]*+:"
#define POINTER "(/([^~/]++|~[01])*+)*+"
#define BASE64 "[a-zA-Z0-9+/]"

struct _PlaitValueFormat
{
  const char *name;
  PlaitKind kind; /* Absent for one that only annotates. */
  const char *description;
  const char *pattern;                  /* For the whole text, or NULL. */
  gboolean (*accepts) (PlaitSpan text); /* For one that the pattern took, or NULL. */
};

static gboolean
is_day (PlaitSpan text)
{
  return plait_iso_take_day (&text, &(PlaitIsoTime){ 0 });
}

static gboolean
is_clock (PlaitSpan text)
{
  PlaitIsoTime time = { 0 };
  int offset;

  if (!plait_iso_take_clock (&text, 2, &time) || time.hours > 23 ||
      !plait_iso_take_offset (&text, &offset))
    return FALSE;

  /* A leap second ends a day in UTC. */
  return time.seconds < 60 || (time.hours * 60 + time.minutes + 1 - offset) % MINUTES_IN_A_DAY == 0;
}

static gboolean
is_day_and_clock (PlaitSpan text)
{
  return is_day (text) &&
         is_clock (plait_span_between (text.data + strlen ("2026-04-03T"), plait_span_end (text)));
}

static gboolean
is_address (PlaitSpan text)
{
  g_autofree char *address = plait_span_dup (text);
  struct in6_addr bytes;

  return inet_pton (strchr (address, ':') != NULL ? AF_INET6 : AF_INET, address, &bytes) == 1;
}

static gboolean
is_link (PlaitSpan text)
{
  g_autofree char *link = plait_span_dup (text);

  return g_uri_split (link, G_URI_FLAGS_ENCODED | G_URI_FLAGS_NON_DNS, NULL, NULL, NULL, NULL, NULL,
                      NULL, NULL, NULL);
}

static gboolean
is_regex (PlaitSpan text)
{
  PlaitRegex *regex = plait_regex_new_ecmascript (text, NULL);
  gboolean compiles = regex != NULL;

  g_clear_pointer (&regex, plait_regex_free);
  return compiles;
}

static gboolean
fills_quartets (PlaitSpan text)
{
  return text.len % 4 == 0;
}

static gboolean
fits_64_bits (PlaitSpan text)
{
  gint64 value;

  return plait_number_parse_integer (text, &value);
}

static gboolean
fits_32_bits (PlaitSpan text)
{
  gint64 value;

  return plait_number_parse_integer (text, &value) && value >= G_MININT32 && value <= G_MAXINT32;
}

static const PlaitValueFormat formats[] = {
  { "date", PLAIT_KIND_TEXT, N_ ("a date such as 2026-04-03"), DAY, is_day },
  { "time", PLAIT_KIND_TEXT, N_ ("a time with its offset, such as 18:30:00Z"), CLOCK, is_clock },
  { "date-time", PLAIT_KIND_TEXT,
    N_ ("a date and time with its offset, such as 2026-04-03T18:30:00Z"), DAY "[Tt]" CLOCK,
    is_day_and_clock },
  { "duration", PLAIT_KIND_TEXT, N_ ("a duration such as P1DT12H"), DURATION, NULL },
  { "email", PLAIT_KIND_TEXT, N_ ("an email address"), EMAIL (ASCII), NULL },
  { "idn-email", PLAIT_KIND_TEXT, N_ ("an email address"), EMAIL (ANY_SCRIPT), NULL },
  { "hostname", PLAIT_KIND_TEXT, N_ ("a host name"), HOST (ASCII), NULL },
  { "idn-hostname", PLAIT_KIND_TEXT, N_ ("a host name"), HOST (ANY_SCRIPT), NULL },
  { "ipv4", PLAIT_KIND_TEXT, N_ ("an IPv4 address"), "[0-9.]++", is_address },
  { "ipv6", PLAIT_KIND_TEXT, N_ ("an IPv6 address"), "(?=.*:)[0-9a-fA-F:.]++", is_address },
  { "uri", PLAIT_KIND_TEXT, N_ ("a whole link, such as https://example.org/a"), SCHEME LINK (ASCII),
    is_link },
  { "iri", PLAIT_KIND_TEXT, N_ ("a whole link, such as https://example.org/a"),
    SCHEME LINK (NOT_ASCII), is_link },
  { "uri-reference", PLAIT_KIND_TEXT, N_ ("a link"), LINK (ASCII), is_link },
  { "iri-reference", PLAIT_KIND_TEXT, N_ ("a link"), LINK (NOT_ASCII), is_link },
  { "uuid", PLAIT_KIND_TEXT, N_ ("a UUID"), "(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", NULL },
  { "json-pointer", PLAIT_KIND_TEXT, N_ ("a JSON Pointer"), POINTER, NULL },
  { "relative-json-pointer", PLAIT_KIND_TEXT, N_ ("a relative JSON Pointer"),
    "(0|[1-9]\\d*+)(#|" POINTER ")", NULL },
  { "regex", PLAIT_KIND_TEXT, N_ ("a regular expression"), NULL, is_regex },

  /* OpenAPI's, which many schemas of exports have. */
  { "int32", PLAIT_KIND_NUMBER, N_ ("a whole number that fits in 32 bits"), NULL, fits_32_bits },
  { "int64", PLAIT_KIND_NUMBER, N_ ("a whole number that fits in 64 bits"), NULL, fits_64_bits },
  { "byte", PLAIT_KIND_TEXT, N_ ("text in Base64"), BASE64 "*+={0,2}", fills_quartets },
  { .name = "float" },
  { .name = "double" },
  { .name = "binary" },
  { .name = "password" },
};

const PlaitValueFormat *
plait_value_format_find (PlaitSpan name)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (plait_span_equal (name, plait_span_of_text (formats[i].name)))
      return &formats[i];
  return NULL;
}

GStrv
plait_value_formats_dup_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    g_strv_builder_add (names, formats[i].name);
  return g_strv_builder_end (names);
}

const char *
plait_value_format_describe (const PlaitValueFormat *format)
{
  return _ (format->description);
}

/* Each is compiled when it is first needed, and lasts as long as the program. */
static const PlaitRegex *
get_regex (const PlaitValueFormat *format)
{
  static PlaitRegex *regexes[G_N_ELEMENTS (formats)];
  PlaitRegex **regex = &regexes[format - formats];

  if (g_once_init_enter (regex))
    {
      g_autofree char *whole = g_strconcat ("^(?n:", format->pattern, ")$", NULL);

      g_once_init_leave (regex, plait_regex_new_ecmascript (plait_span_of_text (whole), NULL));
    }

  return *regex;
}

gboolean
plait_value_format_accepts (const PlaitValueFormat *format,
                            PlaitKind kind,
                            PlaitSpan text,
                            PlaitRegexMatcher *matcher)
{
  if (kind != format->kind)
    return TRUE;
  if (format->pattern != NULL && plait_span_is_absent (plait_regex_matcher_search (
                                     matcher, get_regex (format), text, PLAIT_ABSENT, NULL)))
    return FALSE;
  return format->accepts == NULL || format->accepts (text);
}
