/* Tells what the recorder is doing: to a program through a descriptor, or else to the user. */
#pragma once

#include "app/record/options.h"

/* Borrows @options. @status_fd is -1 for none. */
LsNewsFunc ls_record_news_listen (const LsRecordOptions *options, int status_fd);
