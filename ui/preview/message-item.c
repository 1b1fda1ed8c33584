#include "ui/preview/message-item.h"

#include "engine/base/answers.h"

struct _PlaitMessageItem
{
  GObject parent_instance;

  PlaitMessageRow row; /* It owns the texts and the answers. */
};

G_DEFINE_FINAL_TYPE (PlaitMessageItem, plait_message_item, G_TYPE_OBJECT)

static const gsize text_offsets[] = {
  offsetof (PlaitMessageRow, node),  offsetof (PlaitMessageRow, title),
  offsetof (PlaitMessageRow, text),  offsetof (PlaitMessageRow, record),
  offsetof (PlaitMessageRow, aside), offsetof (PlaitMessageRow, tab),
};

static char **
get_text (PlaitMessageItem *self, guint index)
{
  return G_STRUCT_MEMBER_P (&self->row, text_offsets[index]);
}

PlaitMessageItem *
plait_message_item_new (const PlaitMessageRow *row)
{
  PlaitMessageItem *self = g_object_new (PLAIT_TYPE_MESSAGE_ITEM, NULL);

  self->row = *row;
  self->row.answers = row->answers != NULL ? plait_answers_copy (row->answers) : NULL;
  for (guint i = 0; i < G_N_ELEMENTS (text_offsets); i++)
    *get_text (self, i) = g_strdup (*get_text (self, i));
  return self;
}

const PlaitMessageRow *
plait_message_item_get_row (PlaitMessageItem *self)
{
  return &self->row;
}

gboolean
plait_message_item_equal (PlaitMessageItem *a, PlaitMessageItem *b)
{
  for (guint i = 0; i < G_N_ELEMENTS (text_offsets); i++)
    if (g_strcmp0 (*get_text (a, i), *get_text (b, i)) != 0)
      return FALSE;

  return a->row.tone == b->row.tone && a->row.indented == b->row.indented &&
         a->row.row == b->row.row && plait_answers_equal (a->row.answers, b->row.answers);
}

static void
plait_message_item_finalize (GObject *object)
{
  PlaitMessageItem *self = PLAIT_MESSAGE_ITEM (object);

  for (guint i = 0; i < G_N_ELEMENTS (text_offsets); i++)
    g_free (*get_text (self, i));
  if (self->row.answers != NULL)
    g_ptr_array_unref ((GPtrArray *) self->row.answers);

  G_OBJECT_CLASS (plait_message_item_parent_class)->finalize (object);
}

static void
plait_message_item_class_init (PlaitMessageItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_message_item_finalize;
}

static void
plait_message_item_init (PlaitMessageItem *self)
{
}
