#version 460

layout(location = 0) flat in uint level;
layout(location = 0) out float byte;

void main()
{
    byte = float(level + 1U) / 255.0;
}
