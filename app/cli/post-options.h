/* What the commands that print a post share. */
#pragma once

#include "app/cli/command.h"
#include "model/post/post.h"

extern const GOptionEntry ls_post_entries[];

gboolean ls_request_check_post (const LsRequest *self, GError **error);
/* Whether a post is asked for, and not JSON or CSV. */
gboolean ls_request_wants_post (const LsRequest *self);
LsPostStyle ls_request_get_post_style (const LsRequest *self);
/* Of the input at @index. */
LsPostSubject ls_request_get_post_subject (const LsRequest *self, guint index,
                                           const LsScope *scope);
/* Says on standard error what was removed. Prints nothing if the filter had to be given up. */
gboolean ls_request_print_post (const LsRequest *self, const LsPost *post, GError **error);
