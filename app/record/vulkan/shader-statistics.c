#include "app/record/vulkan/shader-statistics.h"

#include <stdlib.h>

#include "app/record/vulkan/names.h"
#include "model/import/recording/draw-records.h"

#define MAX_EXECUTABLES 16
#define MAX_SHADER_STATISTICS 64

/* Too large for the stack of a program's thread. */
typedef struct
{
  VkPipelineExecutablePropertiesKHR executables[MAX_EXECUTABLES];
  VkPipelineExecutableStatisticKHR statistics[MAX_SHADER_STATISTICS];
} Answers;

static double
convert_statistic (const VkPipelineExecutableStatisticKHR *statistic)
{
  switch (statistic->format)
    {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
      return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
      return (double) statistic->value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
      return (double) statistic->value.u64;
    default:
      return statistic->value.f64;
    }
}

/* Returns the number of statistics. */
static uint32_t
write_executable (const LsVkDevice *device, VkPipeline pipeline, uint32_t index, Answers *answers)
{
  const VkPipelineExecutableInfoKHR info = { VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL,
                                             pipeline, index };
  VkPipelineExecutableStatisticKHR *statistics = answers->statistics;
  uint32_t count = MAX_SHADER_STATISTICS;

  for (uint32_t i = 0; i < count; i++)
    statistics[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
  if (device->next.vkGetPipelineExecutableStatisticsKHR (device->handle, &info, &count, statistics)
      < VK_SUCCESS)
    return 0;
  for (uint32_t i = 0; i < count; i++)
    {
      const uint64_t fields[LS_N_STATISTIC_FIELDS] = {
        [LS_STATISTIC_FIELD_SHADER] = (uint64_t) pipeline,
        [LS_STATISTIC_FIELD_VALUE] = ls_inject_double (convert_statistic (&statistics[i])),
      };

      ls_vk_write_with_texts (LS_ENTRY_SHADER_STATISTIC, ls_inject_now (), fields,
                              LS_N_STATISTIC_FIELDS,
                              (LsVkTexts){ answers->executables[index].name, statistics[i].name,
                                           statistics[i].description });
    }
  return count;
}

bool
ls_vk_write_shader_statistics (const LsVkDevice *device, VkPipeline pipeline)
{
  const VkPipelineInfoKHR info = { VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, pipeline };
  Answers *answers = calloc (1, sizeof *answers);
  uint32_t count = MAX_EXECUTABLES;
  uint32_t n_written = 0;

  if (answers == NULL)
    return false;
  for (uint32_t i = 0; i < count; i++)
    answers->executables[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR;
  if (device->next.vkGetPipelineExecutablePropertiesKHR (device->handle, &info, &count,
                                                         answers->executables)
      >= VK_SUCCESS)
    for (uint32_t i = 0; i < count; i++)
      n_written += write_executable (device, pipeline, i, answers);
  free (answers);
  return n_written > 0;
}
