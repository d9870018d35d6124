#version 450

layout (location = 0) out vec2 place;

/* Every three vertices are a triangle that covers the target. */
void
main ()
{
  int corner = gl_VertexIndex % 3;

  place = vec2 (corner == 1 ? 2.0 : 0.0, corner == 2 ? 2.0 : 0.0);
  gl_Position = vec4 (2.0 * place - 1.0, 0.0, 1.0);
}
