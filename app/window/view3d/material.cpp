#include "app/window/view3d/material.hpp"

#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClipPlane>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace spinlab::view3d {
namespace {

using namespace Qt3DRender;

// rasterizer.cpp does the same as these shaders, and a test compares the two.
constexpr const char* vertex_shader = R"(#version 330 core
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

void main() {
    surface_position = vertexPosition;
    surface_normal = normal;
    surface_grid = grid;
    surface_colour = colour;

    vec4 clip = world_to_clip * vec4(vertexPosition, 1.0);
    float past_near_plane = clip.z + clip.w;
    // Each layer gets its own share of the depth range. That moves the near plane, so it is clipped explicitly.
    gl_ClipDistance[0] = past_near_plane;
    clip.z = in_front > 0.5 ? 0.125 * past_near_plane - clip.w : 0.5 * past_near_plane;
    gl_Position = clip;
}
)";

constexpr const char* fragment_shader = R"(#version 330 core
uniform vec3 eye;
uniform vec3 toward_light;
uniform float grid_width;
in vec3 surface_position;
in vec3 surface_normal;
in vec2 surface_grid;
in vec4 surface_colour;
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
    fragment = vec4(paint, surface_colour.a);
}
)";

void add_render_states(QRenderPass& pass) {
    auto* both_sides = new QCullFace;
    both_sides->setMode(QCullFace::NoCulling);
    pass.addRenderState(both_sides);

    auto* later_wins_ties = new QDepthTest;
    later_wins_ties->setDepthFunction(QDepthTest::LessOrEqual);
    pass.addRenderState(later_wins_ties);

    auto* near_plane = new QClipPlane;
    near_plane->setPlaneIndex(0);
    pass.addRenderState(near_plane);

    auto* keep_opaque = new QBlendEquationArguments;
    keep_opaque->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    keep_opaque->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    keep_opaque->setSourceAlpha(QBlendEquationArguments::Zero);
    keep_opaque->setDestinationAlpha(QBlendEquationArguments::One);
    pass.addRenderState(keep_opaque);
    pass.addRenderState(new QBlendEquation);
}

}  // namespace

QEffect* make_effect(Qt3DCore::QNode* parent) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(vertex_shader);
    program->setFragmentShaderCode(fragment_shader);

    auto* pass = new QRenderPass;
    pass->setShaderProgram(program);
    add_render_states(*pass);

    auto* technique = new QTechnique;
    QGraphicsApiFilter* api = technique->graphicsApiFilter();
    api->setApi(QGraphicsApiFilter::OpenGL);
    api->setProfile(QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(3);
    api->setMinorVersion(3);
    technique->addRenderPass(pass);

    auto* effect = new QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

}  // namespace spinlab::view3d
