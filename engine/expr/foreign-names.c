#include "engine/expr/foreign-names.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *names; /* With a space between them. */
  const char *advice;
} Foreign;

/* Each has an expression that does the same. */
static const Foreign spellings[] = {
  { "iif", "if(condition, then, otherwise)" },
  { "ifs switch decode choose", "case(x = 1, 'one', x = 2, 'two', 'other')" },
  { "iferror ifna try_cast safe_cast safe_divide", "try(x, fallback)" },
  { "nvl ifnull isnull nz", "coalesce(x, fallback)" },
  { "nvl2", "if(x is not null, then, otherwise)" },
  { "isblank isempty", "is_blank(x)" },
  { "isnumber isnumeric", "is_number(x)" },
  { "isdate", "is_date(x)" },
  { "istext", "type(x) = 'text'" },
  { "typeof json_type json_typeof", "type(x)" },
  { "between", "x between 1 and 9" },
  { "value numbervalue to_number tonumber float", "number(x)" },
  { "int rounddown", "floor(x)" },
  { "trunc", "x - x % 1" },
  { "ceiling roundup", "ceil(x)" },
  { "mround", "round(x / step) * step" },
  { "mod", "x % y" },
  { "quotient div", "floor(x / y)" },
  { "pow", "power(x, 2)" },
  { "sign", "case(x > 0, 1, x < 0, -1, x = 0, 0)" },
  { "fixed dollar", "format_number(x, 2, '.', ',')" },
  { "len char_length character_length array_length cardinality size", "length(x)" },
  { "substr mid", "substring(x, from, count)" },
  { "lcase tolower", "lower(x)" },
  { "ucase toupper", "upper(x)" },
  { "proper initcap", "title(x)" },
  { "strip btrim", "trim(x)" },
  { "ltrim", "regex_replace(x, '^\\s+', '')" },
  { "rtrim", "regex_replace(x, '\\s+$', '')" },
  { "clean", "squeeze(x)" },
  { "concatenate", "concat(x, y)" },
  { "textjoin concat_ws array_to_string", "join([x, y], ', ')" },
  { "substitute", "replace(x, old, new)" },
  { "lpad", "pad_left(x, 8, '0')" },
  { "rpad", "pad_right(x, 8, ' ')" },
  { "rept repeat replicate", "pad_right('', count, '-')" },
  { "find search instr charindex position strpos locate", "index_of(x, part)" },
  { "textsplit string_split string_to_array", "split(x, ',')" },
  { "split_part textbefore", "split(x, ',').0" },
  { "textafter", "extract(x, ',(.*)')" },
  { "exact", "x = y" },
  { "like regexp_like regexp_matches regexp_contains regextest regexmatch",
    "regex_test(x, regex)" },
  { "regexp_substr regexp_extract regexextract", "extract(x, regex)" },
  { "regexp_extract_all", "extract_all(x, regex)" },
  { "regexp_replace regexreplace", "regex_replace(x, regex, new)" },
  { "sha2 hashbytes md5", "sha256(x)" },
  { "str string tostring", "text(x)" },
  { "json_extract json_value from_json", "parse_json(x).name" },
  { "now getdate curdate current_date current_timestamp sysdate", "today()" },
  { "datevalue to_date str_to_date strptime parse_date", "date(x, '%d/%m/%Y')" },
  { "date_format strftime", "format_date(x, '%d/%m/%Y')" },
  { "datedif datediff date_diff days", "days_between(from, to)" },
  { "timestampdiff", "seconds_between(from, to)" },
  { "edate", "add_months(x, count)" },
  { "eomonth last_day", "add_days(add_months(start_of(x, 'month'), 1), -1)" },
  { "date_trunc datetrunc", "start_of(x, 'month')" },
  { "dayofweek isodow", "weekday(x)" },
  { "dayofmonth", "day(x)" },
  { "quarter", "ceil(month(x) / 3)" },
  { "weeknum isoweeknum week", "number(format_date(x, '%V'))" },
  { "hour", "number(format_date(x, '%H'))" },
  { "minute", "number(format_date(x, '%M'))" },
  { "second", "number(format_date(x, '%S'))" },
  { "monthname", "format_date(x, '%B')" },
  { "dayname", "format_date(x, '%A')" },
  { "from_unixtime to_timestamp", "from_epoch(x)" },
  { "unix_timestamp epoch", "seconds_between('1970-01-01', x)" },
  { "convert_tz timezone", "to_zone(x, 'Europe/Oslo')" },
  { "sumproduct", "sum(map(items, it.qty * it.price))" },
};

/* These need a sentence. A name that is also one of ours is for a call with too many arguments. */
static const Foreign sentences[] = {
  { "text to_char format", N_ ("To format a value, use format_number() or format_date().") },
  { "cast convert", N_ ("To change a value’s kind, use number(), text() or date().") },
  { "dateadd date_add adddate date_sub", N_ ("To move a date, use add_days() or add_months().") },
  { "datepart date_part",
    N_ ("For a part of a date, use year(), month(), day() or format_date().") },
  { "date datefromparts make_date",
    N_ ("For a date from its parts, use date(concat(y, '-', m, '-', d)).") },
  { "sum", N_ ("To add up several values, put them in an array: sum([x, y]).") },
  { "min max", N_ ("To choose among several values, use least() or greatest().") },
  { "vlookup hlookup xlookup lookup index match xmatch",
    N_ ("To look values up in another table, use a Merge node with a left join.") },
  { "sumif sumifs countif countifs averageif averageifs minifs maxifs",
    N_ ("To total the records that meet a condition, use a Group node, and give the calculation that condition.") },
  { "count counta average avg mean median subtotal string_agg group_concat listagg array_agg",
    N_ ("To work down a column, use a Group node.") },
  { "row row_number rank dense_rank lag lead offset",
    N_ ("To number records, or to read their neighbours, use a Window node.") },
  { "unique", N_ ("For an array, use distinct(). For records, use a Remove Duplicates node.") },
  { "sort sortby", N_ ("To put records in order, use a Sort node.") },
};

static const char *
find_advice (const Foreign *list, guint count, const char *name)
{
  for (guint i = 0; i < count; i++)
    {
      g_auto (GStrv) names = g_strsplit (list[i].names, " ", -1);

      if (g_strv_contains ((const char *const *) names, name))
        return list[i].advice;
    }

  return NULL;
}

char *
plait_foreign_name_advise (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  const char *spelling = find_advice (spellings, G_N_ELEMENTS (spellings), lower);
  const char *sentence = find_advice (sentences, G_N_ELEMENTS (sentences), lower);

  if (spelling != NULL)
    return g_strdup_printf (_ ("Write it as %s."), spelling);
  return sentence != NULL ? g_strdup (_ (sentence)) : NULL;
}
