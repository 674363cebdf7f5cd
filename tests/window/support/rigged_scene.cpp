#include "tests/window/support/rigged_scene.hpp"

#include <gtest/gtest.h>

#include <QThreadPool>
#include <set>

#include "tests/support/runs.hpp"

namespace spinlab::test {

/// Answers as the scene's own run does.
class RiggedScene::Spy final : public kit::ModelRun {
public:
    Spy(RiggedScene& rig, std::unique_ptr<Run> own)
        : ModelRun(own->settings(), models_of(*own), {}), rig_(rig), own_(std::move(own)) {
        ++rig_.runs_made;
        ++rig_.runs_alive;
        note_long_call();
    }
    ~Spy() override {
        note_long_call();
        --rig_.runs_alive;
    }
    Spy(const Spy&) = delete;
    Spy& operator=(const Spy&) = delete;

    [[nodiscard]] Reading read(double t) const override { return at(t).read(t); }
    [[nodiscard]] Picture picture(double t, int viewpoint) const override { return at(t).picture(t, viewpoint); }
    [[nodiscard]] std::vector<Cell> outcomes() const override { return whole().outcomes(); }
    [[nodiscard]] std::vector<Prediction> theory() const override { return whole().theory(); }
    [[nodiscard]] Stage stage(int viewpoint) const override { return whole().stage(viewpoint); }

private:
    [[nodiscard]] static std::vector<std::shared_ptr<const Model>> models_of(const Run& run) {
        std::vector<std::shared_ptr<const Model>> models;
        for (const Trajectory& motion : motions_of(run)) models.push_back(motion.model);
        return models;
    }

    void note_long_call() const { rig_.long_calls += rig_.on_window_thread() ? 1 : 0; }

    [[nodiscard]] const Run& own() const {
        if (rig_.readings_fail && !rig_.on_window_thread()) throw std::bad_alloc();
        return *own_;
    }
    [[nodiscard]] const Run& whole() const {
        note_long_call();
        return own();
    }
    [[nodiscard]] const Run& at(double t) const {
        if (rig_.on_window_thread()) {
            times_.insert(t);
            rig_.times_read = std::max(rig_.times_read.load(), times_.size());
        }
        return own();
    }

    RiggedScene& rig_;
    std::unique_ptr<Run> own_;
    mutable std::set<double> times_;
};

// Programs see the catalogue as constant, but its scenes are not constant objects.
RiggedScene::RiggedScene(std::string_view name)
    : scene_(const_cast<Scene&>(settings_of(name).scene())), own_run_(scene_.run) {
    scene_.run = [this](const Settings& settings, const std::stop_token& stop) -> std::unique_ptr<Run> {
        if (settings.duration != duration) return own_run_(settings, stop);
        if (!on_window_thread()) {
            std::unique_lock lock(mutex_);
            if (!let_go_.wait_for(lock, stop, std::chrono::seconds(60), [&] { return !held_; }) &&
                !stop.stop_requested()) {
                ADD_FAILURE() << "the window waited for a run that was held";
                held_ = false;
            }
            if (runs_fail) throw std::bad_alloc();
        }
        return std::make_unique<Spy>(*this, own_run_(settings, stop));
    };
}

RiggedScene::~RiggedScene() {
    QThreadPool::globalInstance()->waitForDone();
    scene_.run = own_run_;
}

Settings RiggedScene::settings(std::string_view assignments) const {
    return settings_of(scene_.name, assignments, duration);
}

void RiggedScene::hold(bool held) {
    const std::scoped_lock lock(mutex_);
    held_ = held;
    let_go_.notify_all();
}

}  // namespace spinlab::test
