/* The benchmark's measurements of a saved capture. Each prints its lines. */
#pragma once

#include "model/store/capture.h"

/* From opening the file to its finished picture, beside the same for @small_path. */
void ls_benchmark_first_picture (const char *cli, const char *path, const char *small_path);

void ls_benchmark_painting (const LsCapture *capture);
void ls_benchmark_hotspots (const LsCapture *capture);

/* A filtered scan to its end, and how soon one ends that has gone stale. */
void ls_benchmark_scan (LsCapture *capture);
