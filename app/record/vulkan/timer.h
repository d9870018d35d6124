/* A device's timestamp queries. They are lent to command buffers in blocks, and written by marks.
 * When a command buffer is submitted, each of its marks becomes a stamp, which waits for its ticks.
 *
 * The host reads them without waiting, once a fence says that they are there or just before they
 * are overwritten. But lavapipe waits for the whole device in any such read, so there the queue
 * copies them to a buffer instead. */
#pragma once

#include "app/record/vulkan/names.h"
#include "model/import/recording/draw-records.h"

#define LS_VK_BLOCK_QUERIES 32
#define LS_VK_MAX_FAMILIES 16
#define LS_VK_MAX_SHEETS 512
#define LS_VK_NO_GAP LS_N_DRAW_GAPS

typedef struct _LsVkBlock LsVkBlock;
typedef struct _LsVkCounters LsVkCounters;
typedef struct _LsVkJob LsVkJob;
typedef struct _LsVkQueue LsVkQueue;
typedef struct _LsVkQueryPool LsVkQueryPool;
typedef struct _LsVkSheet LsVkSheet;

typedef enum
{
  LS_VK_MARK_BLOCK,      /* the commands reset and use this block */
  LS_VK_MARK_HOST_BLOCK, /* they use it, and the host must reset it before */
  LS_VK_MARK_SHEET,      /* these two say the same of a sheet */
  LS_VK_MARK_HOST_SHEET,
  LS_VK_MARK_DRAWS, /* some that follow each other in a sheet */
  LS_VK_MARK_JOB,
  LS_VK_MARK_PASS_BEGIN,
  LS_VK_MARK_PASS_END,
  LS_VK_MARK_LABEL_BEGIN,
  LS_VK_MARK_LABEL_END,
} LsVkMarkKind;

typedef struct
{
  LsVkBlock *block; /* NULL if no timestamp could be written */
  LsVkName *name;
  LsVkSheet *sheet;
  uint8_t kind;
  uint8_t query; /* in the block, or the first slot in the sheet */
  uint8_t end_slot;
  uint16_t width; /* of a pass */
  uint16_t height;
} LsVkMark;

typedef struct
{
  LsVkMark mark; /* loses its block once there is nothing more to read */
  const LsVkJob *job;
  uint64_t ticks;
  bool has_ticks;
  uint32_t frame; /* of draws */
  uint32_t run;   /* of their sheet */
} LsVkStamp;

struct _LsVkBlock
{
  VkQueryPool pool;
  uint32_t first;
  LsVkBlock *next; /* among the free ones, or those of its borrower */
  LsVkStamp *readers[LS_VK_BLOCK_QUERIES];
};

struct _LsVkTimer
{
  LsVkDevice *device;
  PFN_vkSetDeviceLoaderData adopt;
  uint64_t gpu_key;
  double period_ns;
  VkQueueFamilyProperties families[LS_VK_MAX_FAMILIES];
  uint32_t host_memory_types; /* a bit for each that is visible and coherent */
  bool is_lavapipe;
  bool can_calibrate;
  bool has_host_reset;

  /* For per-draw detail. */
  bool has_statistics;
  LsDrawGap shader_statistics_gap;
  _Atomic LsDrawGap counters_gap;
  LsVkCounters *counters; /* may be NULL */

  /* What the program has been seen to do. */
  _Atomic uint32_t max_views;
  _Atomic uint32_t max_pass_slots; /* what the draws of a pass would take in sheets */
  atomic_bool has_lost_query_pool;
  atomic_bool labels_passes;
  atomic_bool suspends_passes;

  /* For the rest, the blocks' readers, and the queues' jobs. Never held while the GPU is awaited.
   */
  pthread_mutex_t lock;
  LsVkQueryPool *pools;
  uint32_t n_pools;
  LsVkBlock *free_blocks;
  LsVkSheet *sheets[LS_VK_MAX_SHEETS];
  uint32_t n_sheets;
  LsVkQueue *queues;       /* those that have had jobs */
  _Atomic uint32_t n_jobs; /* that are not collected */
};

/* Before the device exists. NULL without memory. */
LsVkTimer *ls_vk_timer_new (LsVkDevice *device, const LsVkInstance *instance, VkPhysicalDevice gpu,
                            PFN_vkSetDeviceLoaderData adopt);
void ls_vk_timer_free (LsVkTimer *self);

bool ls_vk_timer_can_reset_in_commands (const LsVkTimer *self, uint32_t family);
bool ls_vk_timer_can_time (const LsVkTimer *self, uint32_t family);

/* The queries that one mark takes, where a timestamp takes @n_views. */
uint32_t ls_vk_timer_measure_mark (const LsVkTimer *self, uint32_t n_views);
void ls_vk_timer_write (const LsVkTimer *self, VkCommandBuffer commands, VkQueryPool pool,
                        uint32_t query, uint32_t n_views);
void ls_vk_timer_write_mark (const LsVkTimer *self, VkCommandBuffer commands, const LsVkMark *mark,
                             uint32_t n_views);

/* VK_NULL_HANDLE if the driver refuses. */
VkQueryPool ls_vk_timer_make_pool (const LsVkTimer *self, const VkQueryPoolCreateInfo *info);

/* The rest need the lock. */

/* NULL if all are in use. */
LsVkBlock *ls_vk_timer_take_block (LsVkTimer *self);
/* Takes a list, which may be empty. */
void ls_vk_timer_give_back (LsVkTimer *self, LsVkBlock *blocks);

/* Before commands that use @block are submitted, as part of @job if that is not NULL. */
void ls_vk_timer_prepare_block (LsVkTimer *self, LsVkBlock *block, const LsVkJob *job,
                                bool is_reset_by_host);
/* Reads the ticks if the host can and they are there, and never later. */
void ls_vk_timer_settle (LsVkTimer *self, LsVkStamp *stamp);
