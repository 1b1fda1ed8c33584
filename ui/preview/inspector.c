#include "ui/preview/inspector.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/detail.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/preview/profile-box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define MAX_FIELDS 1000

typedef struct
{
  PlaitListing *listing;
  guint64 line;
  guint column;
} Subject;

struct _PlaitInspector
{
  AdwBin parent_instance;

  Subject subject;
  GCancellable *working;

  GtkStack *pages;
  GtkLabel *heading;
  GtkTextView *record;
  GtkTextTag *dim_tag;
  GtkLabel *column_name;
  GtkBox *profile;
};

G_DEFINE_FINAL_TYPE (PlaitInspector, plait_inspector, ADW_TYPE_BIN)

static void
free_subject (gpointer subject)
{
  plait_listing_unref (((Subject *) subject)->listing);
  g_free (subject);
}

static void
append (GtkTextBuffer *buffer, const char *text, const char *tag, const char *other_tag)
{
  GtkTextIter end;

  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert_with_tags_by_name (buffer, &end, text, -1, tag, other_tag, NULL);
}

static void
append_field (GtkTextBuffer *buffer, const PlaitDetailField *field)
{
  const char *word = plait_blank_get_word (field->kind, field->text);
  g_autofree char *name = plait_message_shorten (plait_span_of_text (field->name),
                                                 PLAIT_EXCERPT_CHARACTERS);
  gboolean nested = field->kind == PLAIT_KIND_ARRAY || field->kind == PLAIT_KIND_OBJECT;

  append (buffer, name, "name", "dim");
  append (buffer, "\n", "name", NULL);
  if (word != NULL)
    append (buffer, word, "blank", "dim");
  else
    append (buffer, field->text, nested ? "json" : NULL, NULL);
  append (buffer, "\n", NULL, NULL);
}

static gpointer
make_detail (gpointer input, GCancellable *cancellable, GError **error)
{
  const Subject *subject = input;

  return plait_detail_new (subject->listing, subject->line, error);
}

static void
append_detail (PlaitInspector *self, GtkTextBuffer *buffer, const PlaitDetail *detail)
{
  g_autofree char *heading = plait_count_format (_ ("Row %s"), detail->number);

  gtk_label_set_text (self->heading, heading);

  for (guint i = 0; i < MIN (detail->fields->len, MAX_FIELDS); i++)
    append_field (buffer, &g_array_index (detail->fields, PlaitDetailField, i));
  if (detail->fields->len > MAX_FIELDS)
    append (buffer, _ ("The other fields are in the table and in the JSON view."), "blank", "dim");
}

static void
on_detail (gpointer owner, gpointer result, const GError *error)
{
  PlaitInspector *self = owner;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->record);
  g_autoptr (PlaitDetail) detail = result;

  gtk_text_buffer_set_text (buffer, detail != NULL ? "" : error->message, -1);
  if (detail != NULL)
    append_detail (self, buffer, detail);
  plait_text_view_measure (self->record);
}

static gpointer
make_profile (gpointer input, GCancellable *cancellable, GError **error)
{
  const Subject *subject = input;

  return plait_profile_new (subject->listing, subject->column, cancellable, error);
}

static void
say_in_profile (PlaitInspector *self, const char *text)
{
  plait_box_empty (self->profile);
  gtk_box_append (self->profile, plait_paragraph_new (text, "dim-label"));
}

static void
on_profile (gpointer owner, gpointer result, const GError *error)
{
  PlaitInspector *self = owner;
  g_autoptr (PlaitProfile) profile = result;

  if (profile != NULL)
    plait_profile_box_fill (self->profile, profile);
  else
    say_in_profile (self, error->message);
}

static void
start (PlaitInspector *self, const PlaitBackgroundTaskType *type)
{
  plait_listing_ref (self->subject.listing);
  plait_background_task_start (&self->working, type, g_memdup2 (&self->subject, sizeof (Subject)),
                               self);
}

static void
start_profile (PlaitInspector *self)
{
  static const PlaitBackgroundTaskType profiling = { make_profile, on_profile, free_subject,
                                                     (GDestroyNotify) plait_profile_free };
  const PlaitListing *listing = self->subject.listing;
  g_autofree char *name = NULL;

  gtk_label_set_text (self->heading, _ ("Profile"));
  if (listing->lines != NULL || plait_listing_get_n_columns (listing) == 0)
    {
      gtk_label_set_text (self->column_name, "");
      say_in_profile (self, _ ("Select a cell of the table to see what its column holds."));
      return;
    }

  name = plait_message_shorten (
      plait_span_of_text (plait_column_list_get (listing->columns, self->subject.column)->name),
      PLAIT_EXCERPT_CHARACTERS);
  gtk_label_set_text (self->column_name, name);
  say_in_profile (self, _ ("Counting…"));

  /* Part of a column would give counts that look final and are not. */
  if (listing->caught_up && listing->records->state == PLAIT_RESULT_READY)
    start (self, &profiling);
}

static gboolean
shows_record (PlaitInspector *self)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), "record") == 0;
}

static void
refresh (PlaitInspector *self)
{
  static const PlaitBackgroundTaskType detailing = { make_detail, on_detail, free_subject,
                                                     (GDestroyNotify) plait_detail_free };

  plait_background_task_stop (&self->working);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || self->subject.listing == NULL ||
      plait_listing_get_n_lines (self->subject.listing) == 0)
    return;

  if (shows_record (self))
    start (self, &detailing);
  else
    start_profile (self);
}

void
plait_inspector_show (PlaitInspector *self, PlaitListing *listing, guint64 line, guint column)
{
  PlaitListing *before = self->subject.listing;
  gboolean moved = shows_record (self) ? line != self->subject.line
                                       : column != self->subject.column;

  self->subject = (Subject){ listing != NULL ? plait_listing_ref (listing) : NULL, line, column };
  if (moved || listing != before)
    refresh (self);
  plait_discard_pointer (&before, plait_listing_unref);
}

void
plait_inspector_open (PlaitInspector *self, const char *page)
{
  gtk_stack_set_visible_child_name (self->pages, page);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
plait_inspector_dispose (GObject *object)
{
  PlaitInspector *self = PLAIT_INSPECTOR (object);

  plait_background_task_stop (&self->working);
  g_clear_pointer (&self->subject.listing, plait_listing_unref);

  G_OBJECT_CLASS (plait_inspector_parent_class)->dispose (object);
}

static void
plait_inspector_class_init (PlaitInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_inspector_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/preview/inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitInspector, pages);
  gtk_widget_class_bind_template_child (widget_class, PlaitInspector, heading);
  gtk_widget_class_bind_template_child (widget_class, PlaitInspector, record);
  gtk_widget_class_bind_template_child (widget_class, PlaitInspector, dim_tag);
  gtk_widget_class_bind_template_child (widget_class, PlaitInspector, column_name);
  gtk_widget_class_bind_template_child (widget_class, PlaitInspector, profile);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

/* Text tags take no colours from the style sheet. */
static void
follow_style (PlaitInspector *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  g_object_set (self->dim_tag, "foreground", dark ? "#c0bfbc" : "#5e5c64", NULL);
}

static void
plait_inspector_init (PlaitInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plait_buffer_forbid_hyphens (gtk_text_view_get_buffer (self->record));

  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
}
