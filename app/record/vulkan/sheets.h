/* The queries of per-draw detail. They are lent to command buffers in sheets, which are made when
 * they are first needed. A draw takes one slot of a sheet for each view. As with timestamps, the
 * host reads them once their job is over, and on lavapipe the queue copies them for it. */
#pragma once

#include "app/record/inject/steering.h"
#include "app/record/vulkan/counters.h"
#include "app/record/vulkan/tick-buffer.h"

#define LS_VK_SHEET_SLOTS 64

/* Each allows other pipeline statistics. */
typedef enum
{
  LS_VK_DRAW_VERTICES,
  LS_VK_DRAW_MESHES,
  LS_VK_DRAW_DISPATCH,
  LS_VK_N_COUNTED_KINDS,
  LS_VK_DRAW_RAYS = LS_VK_N_COUNTED_KINDS,
  LS_VK_N_DRAW_KINDS,
} LsVkDrawKind;

typedef struct
{
  uint64_t correlation;
  uint64_t pipeline;
  const char *command;
  uint8_t kind;
  uint8_t n_views;
  uint8_t gaps[LS_N_DRAW_PARTS]; /* LS_VK_NO_GAP for what is measured */
} LsVkDraw;

struct _LsVkSheet
{
  LsVkTimer *timer;
  uint32_t number;
  VkQueryPool timestamps;
  VkQueryPool statistics[LS_VK_N_COUNTED_KINDS];
  LsVkTickBuffer copies;
  LsVkSheet *next; /* among those of its borrower */
  LsVkDraw draws[LS_VK_SHEET_SLOTS];

  /* Under the timer's lock. */
  uint32_t n_holders; /* its borrower, and the stamps that wait for it */
  uint32_t run;       /* counts its submissions, each of which overwrites the last */
  bool has_counters;
};

/* These need the timer's lock. */

/* NULL if all are in use. Counters are lent with it if they are wanted and there are any. */
LsVkSheet *ls_vk_sheet_take (LsVkTimer *timer, bool wants_counters);
/* Takes a list, which may be empty. */
void ls_vk_sheets_give_back (LsVkSheet *sheets);
bool ls_vk_sheets_have_counters_in_use (const LsVkTimer *timer);
/* Before commands that use it are submitted. */
void ls_vk_sheet_prepare (LsVkSheet *self, bool is_reset_by_host);

/* These record commands. */

void ls_vk_sheet_reset (const LsVkSheet *self, VkCommandBuffer commands);
void ls_vk_sheet_begin_draw (const LsVkSheet *self, VkCommandBuffer commands, uint32_t slot);
void ls_vk_sheet_end_draw (const LsVkSheet *self, VkCommandBuffer commands, uint32_t slot);
/* For lavapipe. */
void ls_vk_sheet_copy_draws (const LsVkMark *mark, VkCommandBuffer commands);

/* Fills in a draw's ticks and counts, among the @fields of its record. FALSE without ticks. */
bool ls_vk_sheet_read_draw (const LsVkSheet *self, uint32_t slot, uint64_t *fields);

static inline uint32_t
ls_vk_sheet_get_counter_query (const LsVkSheet *self, uint32_t slot)
{
  return self->number * LS_VK_SHEET_SLOTS + slot;
}

void ls_vk_sheets_free (LsVkTimer *timer);
