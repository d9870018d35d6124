#version 450

layout (push_constant) uniform Cost { int n_rounds; };
layout (binding = 0) uniform sampler2D levels;
layout (location = 0) in vec2 place;
layout (location = 0) out vec4 colour;

/* Red tells the mip level that was sampled, and blue keeps the work from being optimized away. */
void
main ()
{
  float noise = place.x;

  for (int i = 0; i < n_rounds; i++)
    noise = sin (3.0 * noise + place.y);
  colour = vec4 (texture (levels, place).rg, noise, 1.0);
}
