#version 450

layout (local_size_x = 8) in;
layout (binding = 1) buffer Proof { uint has_run; };

void
main ()
{
  has_run = 1;
}
