/* Records a program and saves the capture. It takes over the process's signals and children, so the
 * window runs it in a process of its own. */
#pragma once

#include "app/record/options.h"

/* FALSE if there is no capture; @tell has then been told why. */
gboolean ls_record (const LsRecordOptions *options, LsNewsFunc tell);
