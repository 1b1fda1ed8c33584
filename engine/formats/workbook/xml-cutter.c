#include "engine/formats/workbook/xml-cutter.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/formats/workbook/xml-bounds.h"
#include "engine/formats/workbook/xml-text.h"

/* A frame is parsed again with each piece. */
#define MAX_FRAME_BYTES (64 << 10)

/* The outline is parsed as it comes, which is slow. */
#define OUTLINE_STEP_BYTES ((gsize) 64 << 10)

typedef enum
{
  BEFORE_LIST,
  IN_LIST,
  AFTER_LIST,
  AT_END,
} Stage;

struct _PlaitXmlCutter
{
  PlaitArchive *archive;
  char *path;
  PlaitSpan list_name;
  PlaitXmlPart *outline; /* NULL once it is rewound. */
  char *root_tag;
  PlaitXmlFrame frame;

  PlaitXmlText *text;
  Stage stage;
  GString *buffer;
  gsize n_used; /* Bytes at the start of the buffer that are dealt with. */
};

gboolean
plait_xml_cutter_rewind (PlaitXmlCutter *cutter, GError **error)
{
  g_clear_pointer (&cutter->outline, plait_xml_part_free);
  g_clear_pointer (&cutter->text, plait_xml_text_free);
  cutter->text = plait_xml_text_open (cutter->archive, cutter->path);
  cutter->stage = BEFORE_LIST;
  cutter->n_used = cutter->buffer->len;
  return cutter->text != NULL || plait_archive_set_damaged (error);
}

PlaitXmlCutter *
plait_xml_cutter_open (PlaitArchive *archive,
                       const char *path,
                       const char *list_name,
                       const PlaitXmlHandler *outline,
                       gpointer data,
                       GError **error)
{
  g_autoptr (PlaitXmlCutter) cutter = g_new0 (PlaitXmlCutter, 1);

  cutter->archive = archive;
  cutter->path = g_strdup (path);
  cutter->list_name = plait_span_of_text (list_name);
  cutter->buffer = g_string_new (NULL);
  if (!plait_archive_check_growth (archive, path, error) ||
      !plait_xml_cutter_rewind (cutter, error))
    return NULL;

  cutter->outline = plait_xml_part_new (outline, data);
  return g_steal_pointer (&cutter);
}

void
plait_xml_cutter_free (PlaitXmlCutter *cutter)
{
  g_clear_pointer (&cutter->outline, plait_xml_part_free);
  g_clear_pointer (&cutter->text, plait_xml_text_free);
  g_string_free (cutter->buffer, TRUE);
  g_free (cutter->frame.opening);
  g_free (cutter->frame.closing);
  g_free (cutter->frame.prefix);
  g_free (cutter->root_tag);
  g_free (cutter->path);
  g_free (cutter);
}

const PlaitXmlFrame *
plait_xml_cutter_get_frame (const PlaitXmlCutter *cutter)
{
  return &cutter->frame;
}

gboolean
plait_xml_frame_parse (const PlaitXmlFrame *frame,
                       PlaitSpan items,
                       const PlaitXmlHandler *handler,
                       gpointer data)
{
  PlaitSpan texts[] = { plait_span_of_text (frame->opening), items,
                        plait_span_of_text (frame->closing) };

  return plait_xml_parse (texts, G_N_ELEMENTS (texts), handler, data);
}

static PlaitSpan
get_unused (const PlaitXmlCutter *cutter)
{
  return (PlaitSpan){ cutter->buffer->str + cutter->n_used, cutter->buffer->len - cutter->n_used };
}

static const char *
find_bracket (const char *at, const char *end)
{
  return at < end && *at == '<' ? at : memchr (at, '<', (gsize) (end - at));
}

static gboolean
pass_to_outline (PlaitXmlCutter *cutter, const char *end)
{
  PlaitSpan text = plait_span_between (get_unused (cutter).data, end);

  cutter->n_used += text.len;
  return cutter->outline == NULL || plait_xml_part_feed (cutter->outline, text);
}

static PlaitSpan
strip_prefix (PlaitSpan name)
{
  const char *colon = memchr (name.data, ':', name.len);

  return colon != NULL ? plait_span_between (colon + 1, plait_span_end (name)) : name;
}

static gboolean
make_frame (PlaitXmlCutter *cutter, PlaitSpan list_tag)
{
  PlaitSpan name = plait_xml_get_tag_name (list_tag.data);
  const char *root_tag = cutter->root_tag != NULL ? cutter->root_tag : "<root>";
  PlaitSpan root_name = plait_xml_get_tag_name (root_tag);

  if (strlen (root_tag) + list_tag.len > MAX_FRAME_BYTES)
    return FALSE;

  cutter->frame = (PlaitXmlFrame){
    .opening = g_strdup_printf ("%s%.*s", root_tag, (int) list_tag.len, list_tag.data),
    .closing = g_strdup_printf ("</%.*s></%.*s>", (int) name.len, name.data, (int) root_name.len,
                                root_name.data),
    .prefix = plait_span_dup (plait_span_between (name.data, strip_prefix (name).data)),
  };
  return TRUE;
}

static gboolean
find_list (PlaitXmlCutter *cutter)
{
  const char *at = get_unused (cutter).data;
  const char *end = plait_span_end (get_unused (cutter));

  while (cutter->stage == BEFORE_LIST)
    {
      const char *tag = find_bracket (at, end);

      at = tag != NULL ? plait_xml_skip_markup (tag, end) : NULL;
      if (at == NULL)
        return pass_to_outline (cutter, tag != NULL ? tag : end);

      PlaitSpan name = plait_xml_get_tag_name (tag);
      if (plait_span_equal (strip_prefix (name), cutter->list_name))
        cutter->stage = plait_xml_tag_is_empty (at) ? AFTER_LIST : IN_LIST;
      else if (name.len > 0 && cutter->root_tag == NULL)
        cutter->root_tag = plait_span_dup (plait_span_between (tag, at));

      if (cutter->stage == IN_LIST && cutter->frame.opening == NULL &&
          !make_frame (cutter, plait_span_between (tag, at)))
        return FALSE;
    }

  return pass_to_outline (cutter, at);
}

static PlaitXmlPiece
cut_items (PlaitXmlCutter *cutter)
{
  PlaitSpan unused = get_unused (cutter);
  PlaitXmlBounds bounds = { .end = plait_span_end (unused) };
  PlaitXmlPiece piece = { 0 };
  const char *at = unused.data;
  const char *tag;

  while ((tag = find_bracket (at, bounds.end)) != NULL)
    {
      at = tag;
      if (tag[1] == '/')
        {
          cutter->stage = AFTER_LIST;
          break;
        }

      const char *after = plait_xml_skip_element (&bounds, tag);
      if (after == NULL)
        break;
      piece.last_item = plait_span_between (tag, after);
      at = after;
    }

  piece.items = plait_span_between (unused.data, at);
  cutter->n_used += piece.items.len;
  return piece;
}

/* An unfinished item is gone through again with what follows it, so the steps double with it. */
static PlaitRead
read_more (PlaitXmlCutter *cutter, gsize size)
{
  g_string_erase (cutter->buffer, 0, (gssize) cutter->n_used);
  cutter->n_used = 0;
  if (cutter->stage != IN_LIST)
    size = MIN (size, OUTLINE_STEP_BYTES);
  return plait_xml_text_read (
      cutter->text,
      MAX (MAX (size, 1),
           MIN (cutter->buffer->len, PLAIT_MAX_RECORD_BYTES + 1 - cutter->buffer->len)),
      cutter->buffer);
}

static gboolean
finish (PlaitXmlCutter *cutter)
{
  gboolean is_whole = cutter->stage != IN_LIST &&
                      pass_to_outline (cutter, plait_span_end (get_unused (cutter)));

  cutter->stage = AT_END;
  return is_whole && (cutter->outline == NULL || plait_xml_part_end (cutter->outline));
}

static gboolean
advance (PlaitXmlCutter *cutter, gsize size, PlaitXmlPiece *piece)
{
  PlaitRead result = read_more (cutter, size);

  if (result != PLAIT_READ_SOME)
    return result == PLAIT_READ_END && finish (cutter);
  if (cutter->stage == AFTER_LIST)
    return pass_to_outline (cutter, plait_span_end (get_unused (cutter)));
  if (cutter->stage == BEFORE_LIST && !find_list (cutter))
    return FALSE;

  if (cutter->stage == IN_LIST)
    *piece = cut_items (cutter);
  return TRUE;
}

PlaitRead
plait_xml_cutter_next (PlaitXmlCutter *cutter, gsize size, PlaitXmlPiece *piece, GError **error)
{
  *piece = (PlaitXmlPiece){ 0 };
  if (cutter->stage == AT_END)
    return PLAIT_READ_END;

  if (get_unused (cutter).len > PLAIT_MAX_RECORD_BYTES)
    plait_set_error (error, PLAIT_ERROR_LIMIT,
                     _ ("A row is longer than the limit of 1 GiB for a record. "
                        "Move some of its cells to another sheet."));
  else if (advance (cutter, size, piece) || plait_archive_set_damaged (error))
    return PLAIT_READ_SOME;
  return PLAIT_READ_FAILED;
}
