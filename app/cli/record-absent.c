/* Stands in for record.c in a build without the recorder. */
#include <glib/gi18n.h>

#include "app/cli/record.h"
#include "app/record/absence.h"
#include "model/base/messages.h"

LsExit
ls_run_record (char **arguments)
{
  ls_print_message (NULL, _ (LS_RECORDER_ABSENCE));
  return LS_EXIT_FAILED;
}
