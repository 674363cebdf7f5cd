// See vertex.glsl.
uniform vec3 eye;
uniform vec3 toward_light;
uniform float grid_width;
in vec3 surface_position;
in vec3 surface_normal;
in vec2 surface_grid;
in vec4 surface_colour;
in float past_near_plane;
out vec4 fragment;

float grid_cover() {
    vec2 cells_per_pixel = max(fwidth(surface_grid), 1e-9);
    vec2 pixels_from_line = abs(fract(surface_grid + 0.5) - 0.5) / cells_per_pixel;
    vec2 cover = clamp(0.5 * grid_width + 0.5 - pixels_from_line, 0.0, min(grid_width, 1.0));
    // Crowded lines would shimmer, and a constant coordinate has no lines even if it is a whole number.
    cover *= smoothstep(3.0, 9.0, 1.0 / (cells_per_pixel * max(grid_width, 1.0)));
    cover *= step(1e-5, cells_per_pixel);
    return max(cover.x, cover.y);
}

vec3 lit(vec3 paint, vec3 facet) {
    vec3 toward_eye = normalize(eye - surface_position);
    // The facet tells which side is seen. The smooth normal would flip along a silhouette.
    float side = dot(facet, toward_eye) * dot(facet, surface_normal) < 0.0 ? -1.0 : 1.0;
    vec3 outward = side * normalize(surface_normal);
    float diffuse = max(dot(outward, toward_light), 0.0);
    float highlight = pow(max(dot(reflect(-toward_light, outward), toward_eye), 0.0), 32.0);
    return paint * (0.6 + 0.4 * diffuse) + 0.2 * highlight * diffuse;
}

void main() {
    // Grid lines are darker than a light floor, and lighter than a dark one.
    vec3 paint = surface_colour.rgb * (1.0 + (surface_colour.g < 0.3 ? 0.7 : -0.22) * grid_cover());
    vec3 facet = cross(dFdx(surface_position), dFdy(surface_position));
    if (dot(surface_normal, surface_normal) > 1e-6) paint = lit(paint, facet);
#ifdef GL_ES
    if (past_near_plane < 0.0) discard;
#endif
    fragment = vec4(paint, surface_colour.a);
}
