/* Defines the ref and unref functions of a type that g_atomic_rc_box_new0() allocates. */
#pragma once

#include <glib.h>

/* @clear frees what the last reference's struct holds, but not the struct. */
#define PLAIT_DEFINE_REF_COUNTING(Type, prefix, clear)                                             \
  Type *prefix##_ref (Type *self)                                                                  \
  {                                                                                                \
    return g_atomic_rc_box_acquire (self);                                                         \
  }                                                                                                \
  void prefix##_unref (Type *self)                                                                 \
  {                                                                                                \
    g_atomic_rc_box_release_full (self, clear);                                                    \
  }
