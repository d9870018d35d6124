/* The memory that the recorder shares with every process that it records. A thread owns one page at
 * a time and appends records to it, so writers never wait for each other or for the reader, and a
 * crash leaves only whole records. All fields have 32 bits, as a 32-bit program may take part. */
#pragma once

#include <stdatomic.h>

#include "model/base/experiment-ids.h"
#include "model/import/recording/records.h"

/* Holds the path to open. */
#define LS_RING_VARIABLE "LANESCOPE_RING"
#define LS_RING_MAGIC 0x4c535231U
#define LS_RING_PAGES 320
#define LS_RING_PAGE_BYTES 16384
#define LS_RING_TYPES 2048
#define LS_RING_DESCRIPTION_BYTES 252
#define LS_MAX_FRAME_RANGES 8
#define LS_CACHE_LINE_BYTES 64

typedef enum
{
  LS_WANTS_CALLS = 1 << 0,
  LS_WANTS_GPU = 1 << 1,
  LS_WANTS_STEERING = 1 << 2, /* an experiment or per-draw detail may be asked for */
} LsWants;

/* Frames count from 1, and each present ends one. Both ends belong to the range; zeros are none. */
typedef struct
{
  uint32_t first;
  uint32_t last;
} LsFrameRange;

/* What the recorder asks of the programs. They look at the end of each frame. */
typedef struct
{
  _Atomic uint32_t experiment;        /* an LsExperiment */
  _Atomic uint32_t n_detail_requests; /* each is for the next frames */
  _Atomic uint32_t n_requested_frames;
  LsFrameRange detail_frames[LS_MAX_FRAME_RANGES];    /* fixed before the program starts */
  LsFrameRange renderdoc_frames[LS_MAX_FRAME_RANGES]; /* likewise, as is the next */
  uint32_t uses_renderdoc;
  _Atomic uint32_t n_renderdoc_requests; /* each is for the next frame */
} LsRingOrders;

/* Of a page or a type. */
typedef enum
{
  LS_SLOT_FREE,
  LS_SLOT_CLAIMED,
  LS_SLOT_READY,
  LS_SLOT_CLOSED, /* a page that its thread is done with */
} LsSlotState;

typedef struct
{
  _Alignas(LS_CACHE_LINE_BYTES) _Atomic uint32_t state;
  _Atomic uint32_t used_bytes;
  _Atomic uint32_t sequence; /* orders the pages of a thread */
  _Atomic uint32_t pid;
} LsRingPage;

/* A table by hash, apart from the pages so that no name is ever dropped. */
typedef struct
{
  _Atomic uint32_t state;
  char description[LS_RING_DESCRIPTION_BYTES];
} LsRingType;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): what is written often lies apart */
typedef struct
{
  uint32_t magic;
  _Atomic uint32_t wants; /* LsWants; 0 once the recording is over */
  LsRingOrders orders;

  _Alignas(LS_CACHE_LINE_BYTES) _Atomic uint32_t next_sequence;
  _Atomic int32_t n_free_pages;
  _Atomic uint32_t n_dropped;
  _Atomic uint32_t last_correlation;

  LsRingPage pages[LS_RING_PAGES];
  LsRingType types[LS_RING_TYPES]; /* a type's id is its index plus one */
  _Alignas(LS_CACHE_LINE_BYTES) unsigned char content[LS_RING_PAGES][LS_RING_PAGE_BYTES];
} LsRing;

/* A program that uses both APIs maps the ring twice, and the libraries need room too. */
_Static_assert(sizeof (LsRing) < 5800000, "the ring must leave the program its address space");
