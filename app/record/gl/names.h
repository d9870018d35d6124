/* Tells the recorder the names of enumerants and of the program's objects. */
#pragma once

#include "app/record/gl/functions.h"

/* Names @value if this process has not done so yet. @space is an index. */
void ls_gl_name_enumerant (uint32_t space, uint64_t value);

/* @type is an enumerant such as GL_TEXTURE. */
void ls_gl_name_object (uint32_t type, uint32_t object, const char *text, size_t text_bytes);

/* Their numbers may be given to other objects now. @space is a letter. */
void ls_gl_forget_objects (char space, const uint32_t *objects, int32_t count);
