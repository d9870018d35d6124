/* What the findings and summary commands share. */
#pragma once

#include "app/cli/command.h"
#include "app/cli/prose.h"
#include "model/analysis/findings/finding.h"

/* --mine and --slice. */
extern const GOptionEntry ls_inquiry_entries[];

LsInquiry *ls_request_new_inquiry (const LsRequest *request, const LsCapture *capture,
                                   GError **error);

/* As a table, or as paragraphs on standard output. */
void ls_findings_write (const GArray *findings, LsJsonWriter *json, LsOutputFormat format,
                        const char *key, guint64 limit);
void ls_findings_print (const GArray *findings, guint64 limit);
