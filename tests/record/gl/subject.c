/* Scenes with a planted bottleneck, or with known counts.
 * usage: subject egl|es|glx SCENE [FRAMES] */
#include "subject.h"

#include <string.h>

#define MAX_SOURCE_BYTES 1024
#define N_LAYERS 48
#define SMALL_PX 8
#define COSTLY_BODY                                                                                \
  "colour = vec4 (at, 0, 1); for (int i = 0; i < 150; i++) colour = sin (3.0 * colour.yzwx + "     \
  "at.x);"
#define PLAIN_BODY "colour = vec4 (at, 1, 0.25);"

Canvas canvas;
bool is_es;
static long n_frames = N_SWAPS;

static void
add_shader (GLuint program, GLenum stage, const char *head, const char *body)
{
  GLuint shader = glCreateShader (stage);
  char source[MAX_SOURCE_BYTES];

  snprintf (source, sizeof source, "#version %s\nprecision highp float; %s void main () { %s }",
            is_es ? "310 es" : "430", head, body);
  glShaderSource (shader, 1, &(const char *){ source }, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
}

static GLuint
link_program (GLuint program, const char *name)
{
  glLinkProgram (program);
  glObjectLabel (GL_PROGRAM, program, -1, name);
  glUseProgram (program);
  EXPECT (glGetError () == GL_NO_ERROR);
  return program;
}

GLuint
make_program (const char *name, const char *body)
{
  GLuint program = glCreateProgram ();

  add_shader (
      program, GL_VERTEX_SHADER, "out vec2 at;",
      "at = vec2 (gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4 (2.0 * at - 1.0, 0, 1);");
  add_shader (program, GL_FRAGMENT_SHADER, "in vec2 at; out vec4 colour; uniform sampler2D image;",
              body);
  glTransformFeedbackVaryings (program, 1, &(const char *){ "at" }, GL_INTERLEAVED_ATTRIBS);
  return link_program (program, name);
}

GLuint
make_counter (void)
{
  GLuint program = glCreateProgram ();
  GLuint buffer;

  glGenBuffers (1, &buffer);
  glBindBufferBase (GL_SHADER_STORAGE_BUFFER, 0, buffer);
  glBufferData (GL_SHADER_STORAGE_BUFFER, sizeof (GLuint), &(GLuint){ 0 }, GL_DYNAMIC_READ);
  add_shader (program, GL_COMPUTE_SHADER,
              "layout (local_size_x = 4) in; layout (std430) buffer Sum { uint n_runs; };",
              "atomicAdd (n_runs, 1u);");
  return link_program (program, "Counter");
}

void
draw_quad (void)
{
  glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
}

static void
draw_squares (GLuint program, int size_px, int count)
{
  glUseProgram (program);
  glViewport (0, 0, size_px, size_px);
  for (int i = 0; i < count; i++)
    draw_quad ();
}

/* A pbuffer's swap waits for nothing, so this keeps the GPU from falling ever further behind. */
static void
end_frame (void)
{
  if (canvas.window == 0)
    glFinish ();
  canvas_swap (&canvas);
}

static void
play_one_draw (void)
{
  GLuint plain = make_program ("Plain", PLAIN_BODY);
  GLuint costly = make_program ("Costly", COSTLY_BODY);

  for (long i = 0; i < n_frames; i++)
    {
      glClear (GL_COLOR_BUFFER_BIT);
      draw_squares (plain, SMALL_PX, N_CHEAP_DRAWS / 2);
      draw_squares (costly, CANVAS_PX, 1);
      draw_squares (plain, SMALL_PX, N_CHEAP_DRAWS / 2);
      end_frame ();
    }
}

static void
play_fill (void)
{
  GLuint plain = make_program ("Plain", PLAIN_BODY);

  glEnable (GL_BLEND);
  glBlendFunc (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (long i = 0; i < n_frames; i++)
    {
      glClear (GL_COLOR_BUFFER_BIT);
      draw_squares (plain, CANVAS_PX, N_LAYERS);
      end_frame ();
    }
}

/* The frames vary, so that no rate looks like a cap, but not with the load of the machine. */
static void
play_cpu (void)
{
  GLuint plain = make_program ("Plain", PLAIN_BODY);

  for (long i = 0; i < n_frames; i++)
    {
      think (CLOCK_MONOTONIC, THINKING_NS + THINKING_NS / 8 * (i % 3));
      glClear (GL_COLOR_BUFFER_BIT);
      draw_squares (plain, SMALL_PX, 2);
      end_frame ();
    }
}

static void
play_crowd (void)
{
  draw_squares (make_program ("Plain", PLAIN_BODY), 1, N_CROWDED_DRAWS);
  end_frame ();
}

static GLuint
make_framebuffer (void)
{
  GLuint framebuffer, texture;

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexStorage2D (GL_TEXTURE_2D, 2, GL_RGBA8, 2 * SHADOW_PX, 2 * SHADOW_PX);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
  glObjectLabel (GL_FRAMEBUFFER, framebuffer, -1, "Shadow map");
  glBindTexture (GL_TEXTURE_2D, 0);
  return framebuffer;
}

static GLuint
count_own_draw (GLenum target, GLuint query, GLsizei n_vertices)
{
  GLuint count = 0;

  glBeginQuery (target, query);
  glDrawArrays (GL_TRIANGLE_STRIP, 0, n_vertices);
  glEndQuery (target);
  glGetQueryObjectuiv (query, GL_QUERY_RESULT, &count);
  return count;
}

static void
mark_fragments (GLuint program)
{
  char text[sizeof "4294967295"];

  draw_squares (program, SHADOW_PX, 0);
  snprintf (text, sizeof text, "%u", count_own_draw (GL_FRAGMENT_SHADER_INVOCATIONS, 2, 4));
  glDebugMessageInsert (GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 0, GL_DEBUG_SEVERITY_LOW,
                        -1, text);
}

static void
draw_in_old_ways (void)
{
  glUseProgram (0);
  glNewList (1, GL_COMPILE);
  glRectf (-1, -1, 1, 1);
  glEndList ();
  glCallList (1);
  glBegin (GL_POINTS);
  glVertex2f (0, 0);
  glEnd ();
}

static void
play_counts (void)
{
  GLuint plain = make_program ("Plain", PLAIN_BODY);
  GLuint counter = make_counter ();
  GLuint framebuffer = make_framebuffer ();

  if (!is_es)
    mark_fragments (plain);
  for (long i = 0; i < n_frames; i++)
    {
      glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Shadows");
      glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
      glClear (GL_COLOR_BUFFER_BIT);
      draw_squares (plain, SHADOW_PX, 1);
      glPopDebugGroup ();
      glBindFramebuffer (GL_FRAMEBUFFER, 0);
      glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, 4, 3);
      glUseProgram (counter);
      glDispatchCompute (5, 1, 1);
      glUseProgram (plain);
      if (!is_es)
        {
          EXPECT (count_own_draw (GL_VERTICES_SUBMITTED, 1, 3) == 3);
          draw_in_old_ways ();
        }
      end_frame ();
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*play) (void);
  } scenes[] = {
    { "counts", play_counts },
    { "cpu", play_cpu },
    { "crowd", play_crowd },
    { "fill", play_fill },
    { "from-start", play_from_start },
    { "legacy", play_legacy },
    { "no-draws", play_no_draws },
    { "one-draw", play_one_draw },
    { "tiny-scissor", play_tiny_scissor },
    { "tiny-textures", play_tiny_textures },
  };

  for (size_t i = 0; argc >= 3 && i < sizeof scenes / sizeof *scenes; i++)
    if (strcmp (argv[2], scenes[i].name) == 0)
      {
        n_frames = argc > 3 ? strtol (argv[3], NULL, 10) : n_frames;
        is_es = strcmp (argv[1], "es") == 0;
        canvas_load (argv[1], "linked");
        canvas = canvas_open ();
        scenes[i].play ();
        EXPECT (glGetError () == GL_NO_ERROR);
        canvas_close (&canvas);
        return EXIT_SUCCESS;
      }
  fputs ("usage: subject egl|es|glx SCENE [FRAMES]\n", stderr);
  return EXIT_FAILURE;
}
