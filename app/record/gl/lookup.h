/* Finds the driver's functions, and hands the program wrappers in their place. A wrapper has one
 * target for the life of the process, so it stands in only for that function or an equal one. */
#pragma once

#include "app/record/gl/functions.h"

/* The target that the loader would have bound @caller to without this library, or NULL. */
LsGlPointer ls_gl_resolve (uint32_t index, void *caller);

/* The driver's function of that name, or NULL. @name must be one that is wrapped. */
LsGlPointer ls_gl_resolve_name (const char *name);

/* What the program gets for @found, which the GetProcAddress at @getter gave for @name. */
LsGlPointer ls_gl_offer (const char *name, LsGlPointer found, uint32_t getter);
