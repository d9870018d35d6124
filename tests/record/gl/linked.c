#include "functions.h"

#define SET_FIELD(name) .name = (name),

const Functions linked_functions = { EGL_FUNCTIONS (SET_FIELD) GLX_FUNCTIONS (SET_FIELD)
                                         GL_FUNCTIONS (SET_FIELD) };
