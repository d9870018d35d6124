#pragma once

#include "model/import/kernel/kernel.h"
#include "model/import/perfetto/packet.h"

/* The events of one processor. */
typedef struct
{
  const LsPerfettoPacket *packet;
  LsKernel *kernel;
  guint cpu;
  guint32 clock;
  guint64 shift_ns; /* from the kernel's timestamps to that clock */
  LsKernelMemo *switch_memo;
  LsKernelMemo *waking_memo;
} LsPerfettoBundle;

/* What a processor runs. The compact form leaves out the thread that a switch leaves. */
typedef struct
{
  LsIdKey key;
  gboolean is_known;
  gint64 tid;
} LsPerfettoCore;

/* Fills in the time, processor and offset of @event, and hands it on. */
void ls_perfetto_bundle_add_event (const LsPerfettoBundle *self, guint64 timestamp,
                                   LsKernelEvent *event);
void ls_perfetto_bundle_add_compact (const LsPerfettoBundle *self, LsPerfettoCore *core,
                                     LsReader compact);
