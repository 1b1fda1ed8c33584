#include "engine/record/column-type.h"

#include "engine/record/build.h"

/* A type is spelled as four characters and its format, as in "n,;~0.00": the kind, the decimal
 * mark, the separator and whether it is rounded, quoted or both. The kind is a capital where there
 * is stray text. */
#define KIND_LETTERS "-utndb"
#define ONLY_STRAY_TEXT 'X'
#define NO_MARK '-'
#define MIXED_MARKS '?'
#define ROUNDED '~'
#define QUOTED 'q'
#define ROUNDED_AND_QUOTED 'Q'
#define HEAD_LENGTH 4

/* Excel's own limit. It bounds what a file can make us intern. */
#define MAX_FORMAT_LENGTH 255

static gboolean
is_only_stray_text (PlaitColumnType type)
{
  return type.kind == PLAIT_COLUMN_UNKNOWN && type.has_stray_text;
}

static char
spell_flags (PlaitColumnType type)
{
  if (type.is_quoted)
    return type.is_rounded ? ROUNDED_AND_QUOTED : QUOTED;
  return type.is_rounded ? ROUNDED : NO_MARK;
}

void
plait_column_type_append (PlaitColumnType type, GString *out)
{
  gboolean has_format = type.format != NULL && g_utf8_strlen (type.format, -1) <= MAX_FORMAT_LENGTH;
  char kind = is_only_stray_text (type) ? ONLY_STRAY_TEXT : KIND_LETTERS[type.kind];
  char mark = type.decimal_mark != 0 ? type.decimal_mark : NO_MARK;
  g_autofree char *text =
      g_strdup_printf ("%c%c%c%c%s", type.has_stray_text ? g_ascii_toupper (kind) : kind,
                       type.is_mixed ? MIXED_MARKS : mark,
                       type.separator == ',' || type.separator == ';' ? type.separator : NO_MARK,
                       spell_flags (type), has_format ? type.format : "");

  plait_build_text (out, plait_span_of_text (text));
}

PlaitColumnType
plait_column_type_parse (PlaitSpan leaf)
{
  if (plait_json_kind (leaf) != PLAIT_KIND_TEXT || leaf.len < HEAD_LENGTH + 2)
    return PLAIT_UNKNOWN_TYPE;

  const char *head = leaf.data + 1;
  const char *letters = KIND_LETTERS;
  const char *letter = strchr (letters,
                               head[0] != ONLY_STRAY_TEXT ? g_ascii_tolower (head[0]) : '-');
  g_autofree char *text = leaf.len > HEAD_LENGTH + 2 ? plait_json_dup_text (leaf) : NULL;

  g_return_val_if_fail (letter != NULL, PLAIT_UNKNOWN_TYPE);
  return (PlaitColumnType){
    .kind = (PlaitColumnKind) (letter - letters),
    .has_stray_text = g_ascii_isupper (head[0]),
    .is_rounded = head[3] == ROUNDED || head[3] == ROUNDED_AND_QUOTED,
    .is_quoted = head[3] == QUOTED || head[3] == ROUNDED_AND_QUOTED,
    .format = text != NULL ? g_intern_string (text + HEAD_LENGTH) : NULL,
    .decimal_mark = head[1] == '.' || head[1] == ',' ? head[1] : '\0',
    .separator = head[2] != NO_MARK ? head[2] : '\0',
    .is_mixed = head[1] == MIXED_MARKS,
  };
}

PlaitColumnType
plait_column_type_of_edited (PlaitColumnType type)
{
  if (plait_column_type_is_parsed (type))
    return PLAIT_UNKNOWN_TYPE;

  return (PlaitColumnType){
    .kind = type.kind == PLAIT_COLUMN_TEXT ? PLAIT_COLUMN_TEXT : PLAIT_COLUMN_UNKNOWN,
    .decimal_mark = type.decimal_mark,
    .separator = type.separator,
    .is_mixed = type.is_mixed,
  };
}

PlaitColumnType
plait_column_type_of_trimmed (PlaitColumnType type)
{
  PlaitColumnType trimmed = plait_column_type_of_edited (type);

  trimmed.kind = type.kind;
  trimmed.has_stray_text = type.has_stray_text;
  trimmed.is_rounded = type.is_rounded;
  trimmed.is_quoted = type.kind > PLAIT_COLUMN_TEXT;
  trimmed.format = type.format;
  return trimmed;
}

static PlaitColumnKind
merge_kinds (PlaitColumnKind a, PlaitColumnKind b)
{
  if (a == b)
    return a;

  /* To take declared text for a number would be wrong, and to refuse a number is only a stop. */
  if (a == PLAIT_COLUMN_TEXT || b == PLAIT_COLUMN_TEXT)
    return PLAIT_COLUMN_TEXT;
  if (a == PLAIT_COLUMN_UNKNOWN || b == PLAIT_COLUMN_UNKNOWN)
    return PLAIT_COLUMN_UNKNOWN;

  /* A writer judges such a column by all of its values. */
  return a == PLAIT_COLUMN_UNTYPED || b == PLAIT_COLUMN_UNTYPED ? PLAIT_COLUMN_UNTYPED
                                                                : PLAIT_COLUMN_UNKNOWN;
}

/* Whether 1.200 may be other than one and a fifth. */
static gboolean
may_group_by_point (PlaitColumnType type)
{
  return type.decimal_mark == ',' || plait_column_type_doubts (&type, '.');
}

/* Whether 1,200 is sure to be twelve hundred. */
static gboolean
groups_by_comma (PlaitColumnType type)
{
  return type.decimal_mark != ',' && !plait_column_type_doubts (&type, ',');
}

static PlaitColumnType
merge_spellings (PlaitColumnType a, PlaitColumnType b)
{
  if (plait_column_type_is_parsed (a) != plait_column_type_is_parsed (b))
    return plait_column_type_is_parsed (a) ? b : a;
  if (a.decimal_mark != 0 && a.decimal_mark == b.decimal_mark)
    return (PlaitColumnType){ .decimal_mark = a.decimal_mark };
  if (groups_by_comma (a) && groups_by_comma (b))
    return (PlaitColumnType){ .separator = ',' };
  if (!may_group_by_point (a) && !may_group_by_point (b))
    return PLAIT_UNKNOWN_TYPE;

  /* As between semicolons, both 1.200 and 1,200 are now in doubt. */
  return (PlaitColumnType){
    .separator = ';',
    .is_mixed = a.is_mixed || b.is_mixed || a.decimal_mark != b.decimal_mark,
  };
}

static PlaitColumnType
with_stray_text (PlaitColumnType type)
{
  type.has_stray_text = TRUE;
  return type;
}

PlaitColumnType
plait_column_type_merge (PlaitColumnType a, PlaitColumnType b)
{
  PlaitColumnType both = merge_spellings (a, b);

  /* One sheet may say "pending" all the way down, where another has dates. */
  if (is_only_stray_text (a) && b.kind > PLAIT_COLUMN_TEXT)
    a = with_stray_text (b);
  if (is_only_stray_text (b) && a.kind > PLAIT_COLUMN_TEXT)
    b = with_stray_text (a);

  both.kind = merge_kinds (a.kind, b.kind);
  both.has_stray_text = both.kind > PLAIT_COLUMN_TEXT
                            ? a.has_stray_text || b.has_stray_text
                            : is_only_stray_text (a) && is_only_stray_text (b);
  both.is_rounded = a.is_rounded && b.is_rounded;
  both.is_quoted = both.kind > PLAIT_COLUMN_TEXT && (a.is_quoted || b.is_quoted);
  both.format = a.kind == b.kind && g_strcmp0 (a.format, b.format) == 0 ? a.format : NULL;
  return both;
}
