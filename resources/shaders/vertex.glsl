// The window and the web page each put their own version line before this. rasterizer.cpp does the same as the two
// shaders, and a test compares them.
uniform mat4 world_to_clip;
in vec3 vertexPosition;
in vec3 normal;
in vec2 grid;
in vec4 colour;
in float in_front;
out vec3 surface_position;
out vec3 surface_normal;
out vec2 surface_grid;
out vec4 surface_colour;
out float past_near_plane;

void main() {
    surface_position = vertexPosition;
    surface_normal = normal;
    surface_grid = grid;
    surface_colour = colour;

    vec4 clip = world_to_clip * vec4(vertexPosition, 1.0);
    past_near_plane = clip.z + clip.w;
    // Each layer gets its own share of the depth range. That moves the near plane, so it is clipped explicitly.
#ifndef GL_ES
    gl_ClipDistance[0] = past_near_plane;
#endif
    clip.z = in_front > 0.5 ? 0.125 * past_near_plane - clip.w : 0.5 * past_near_plane;
    gl_Position = clip;
}
