/* The record of a frame that RenderDoc was asked for. Plain C, as the injected libraries include
 * it.
 *
 * LS_ENTRY_RENDERDOC: LS_RENDERDOC_FIELD_...; the path of the .rdc file. Its time is the frame's
 * end. The recorder turns all but captures into notices, and to those it adds a picture: its size,
 * and after the path's zero byte its rows from the top, with a byte each for red, green and blue.
 */
#pragma once

typedef enum
{
  LS_RENDERDOC_CAPTURED,
  LS_RENDERDOC_NOT_LOADED,
  LS_RENDERDOC_SILENT_ON_VULKAN,
  LS_RENDERDOC_SILENT_ON_OPENGL,
} LsRenderdocOutcome;

enum
{
  LS_RENDERDOC_FIELD_OUTCOME,
  LS_RENDERDOC_FIELD_FRAME,
  LS_RENDERDOC_FIELD_DURATION,
  LS_RENDERDOC_FIELD_WIDTH, /* these two are 0 without a picture */
  LS_RENDERDOC_FIELD_HEIGHT,
  LS_N_RENDERDOC_FIELDS,
};
