/* The functions of OpenGL, GLX and EGL that are wrapped. generator/opengl.py writes their tables,
 * and for each a wrapper that only calls ls_gl_begin(), the driver and ls_gl_end(). The tables hold
 * offsets and no pointers, so that a process without OpenGL never touches them. */
#pragma once

#include "app/record/inject/writer.h"

#define LS_GL_MAX_ARGUMENTS 6
#define LS_GL_N_SPACES 4
#define LS_GL_VALUE_BITS 16
#define LS_GL_ACTIVE_UNIT UINT64_MAX

typedef void (*LsGlPointer) (void);

/* Each comment lists the details that the wrapper passes after the recorded arguments. */
typedef enum
{
  LS_GL_PLAIN,
  LS_GL_WORK, /* it copies or clears, but not in the framebuffer */
  LS_GL_FILL, /* it does so in the framebuffer */
  LS_GL_DRAW,
  LS_GL_DISPATCH,
  LS_GL_CALL_LIST,
  LS_GL_BEGIN_PRIMITIVE,
  LS_GL_END_PRIMITIVE,
  LS_GL_BEGIN_LIST, /* its mode */
  LS_GL_END_LIST,
  LS_GL_FLUSH,
  LS_GL_MAY_FLUSH, /* whether it may, with these arguments */
  LS_GL_READ_PIXELS,
  LS_GL_BIND_FRAMEBUFFER,
  LS_GL_SWAP,         /* the drawable, the display */
  LS_GL_MAKE_CURRENT, /* the display, the context */
  LS_GL_CREATE_CONTEXT,
  LS_GL_DESTROY_CONTEXT, /* the display, the context or 0 for all of its contexts */
  LS_GL_GET_ADDRESS,     /* the name */
  LS_GL_PUSH_GROUP,      /* the text, its length or a negative number */
  LS_GL_POP_GROUP,
  LS_GL_MARK,           /* the text, its length */
  LS_GL_LABEL_OBJECT,   /* the text, its length, the object's type, the object */
  LS_GL_DELETE_OBJECTS, /* their space, their number, their array */
  LS_GL_FEEDBACK,       /* whether draws give their vertices back to the program from now on */
  LS_GL_GET_STATE,      /* some of LsGlStateKind, or none */
  LS_GL_SET_STATE,      /* likewise */
  LS_GL_BIND_TEXTURES,  /* or samplers: the first unit or LS_GL_ACTIVE_UNIT, the number of units */
  LS_GL_SWAP_INTERVAL, /* whether it concerns that, the drawable or 0, EGL's interval and display */
  LS_GL_DESTROY_SURFACE, /* the drawable */
  LS_GL_N_ROLES,
} LsGlRole;

/* What the program and the recorder could both want to change. */
typedef enum
{
  LS_GL_SCISSOR = 1 << 0,
  LS_GL_SCISSOR_ARRAY = 1 << 1,
  LS_GL_LODS = 1 << 2,    /* the range of mip levels that a texture or sampler allows */
  LS_GL_HANDLES = 1 << 3, /* of bindless textures, whose parameters cannot change */
  LS_GL_QUERIES = 1 << 4,
  LS_GL_OPEN_PRIMITIVE = 1 << 5, /* a glBegin() without its glEnd() */
} LsGlStateKind;

typedef struct
{
  uint32_t description; /* an offset in ls_gl_texts; as for LsCallType */
  uint8_t role;
  uint8_t n_arguments;
  uint8_t spaces[LS_GL_MAX_ARGUMENTS]; /* of an enumerant, its space's index plus one */
} LsGlFunction;

typedef struct
{
  LsCallType type;
  _Atomic LsGlPointer target; /* the driver's function; set once */
} LsGlState;

typedef struct
{
  uint32_t key;  /* its space's index, above the LS_GL_VALUE_BITS of its value */
  uint32_t name; /* an offset in ls_gl_texts */
} LsGlEnumerant;

/* A call in progress, on its wrapper's stack. */
typedef struct
{
  uint32_t index;
  LsGlRole role;
  const uint64_t *values;
  int64_t start_ns;
  uint64_t correlation;
  bool is_skipped;
} LsGlCall;

/* These three are in the order of the functions' names. */
extern const LsGlFunction ls_gl_functions[];
extern const LsGlPointer ls_gl_wrappers[];
extern LsGlState ls_gl_states[];
extern const uint32_t ls_gl_n_functions;

extern const LsGlEnumerant ls_gl_enumerants[]; /* by key */
extern const uint32_t ls_gl_n_enumerants;
extern const char ls_gl_enumerant_spaces[LS_GL_N_SPACES + 1];
extern const char ls_gl_texts[];

/* Returns the function to call. @caller is an address in the code that called the wrapper. */
LsGlPointer ls_gl_begin (LsGlCall *call, uint32_t index, const uint64_t *values, void *caller);

/* @result is the driver's where the role needs it, and else 1. Returns the one for the program. */
uintptr_t ls_gl_end (LsGlCall *call, uintptr_t result);

/* Its name, up to a space. */
static inline const char *
ls_gl_get_description (uint32_t index)
{
  return ls_gl_texts + ls_gl_functions[index].description;
}
