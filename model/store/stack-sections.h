/* The sections that describe sampled code. */
#pragma once

#include "model/store/sections.h"

extern const LsSection ls_section_source_lines;
extern const LsSection ls_section_stacks;
extern const LsSection ls_section_program_modules;
