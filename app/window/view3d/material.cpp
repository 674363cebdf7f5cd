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
#include <algorithm>
#include <array>

#include "app/files/embedded_file.hpp"

namespace spinlab::view3d {
namespace {

using namespace Qt3DRender;

QByteArray shader(std::string_view name) {
    constexpr auto files = std::to_array<EmbeddedFile>({
#include "shaders.inc"
    });
    return "#version 330 core\n" +
           QByteArrayView(std::ranges::find(files, name, &EmbeddedFile::name)->text).toByteArray();
}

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
    program->setVertexShaderCode(shader("vertex"));
    program->setFragmentShaderCode(shader("fragment"));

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
