#include "app/web/player/player.hpp"

#include <utility>
#include "app/files/run_tables.hpp"
#include "app/presenter/panels/timeline.hpp"
#include "app/presenter/stills.hpp"
#include "app/web/player/controls.hpp"
#include "app/web/player/hands.hpp"
#include "app/web/player/snapshot.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::web {

Json Player::answer(const Json& commands) {
    bulk_.clear();
    visit_.keep_to_problem();
    Json reply = Json::object();
    for (const Json& command : commands) {
        try {
            if (command.at("do") == "download")
                reply["download"] = trajectory(command.at("semicolons"));
            else
                obey(command);
        } catch (const InputError& error) {
            reply["refusal"] = {{"command", command}, {"reason", error.what()}};
        }
        visit_.keep_to_problem();
    }

    presenter::Show show = visit_.show(run_of(visit_.settings));
    Showing now{{run_of(visit_.settings)}, visit_.view,    visit_.panel, visit_.axis,
                show.is_at_question,       figure_.is_held};
    for (const Settings& ghost : visit_.ghosts) show.ghosts.push_back(now.runs.emplace_back(run_of(ghost)));
    known_ = now.runs;
    if (std::exchange(is_resized_, false) || showing_ != now) tell_of_run(show, now, reply);
    showing_ = now;

    const double t = std::min(visit_.time, now.runs.front()->run->end());
    const Picture picture = now.runs.front()->clean_picture(t);
    reply["figure"] = figure_.draw(visit_, show, t, picture, bulk_);
    reply["panelNow"] = panels_.of_moment(show, t, picture);
    if (!visit_.is_playing || reply.contains("timeline")) reply["menu"] = menu_of(show, t);
    reply["positions"] = positions_of(visit_);
    reply["lessonBar"] = lesson_bar_of(visit_, [&](const Settings& settings) {
        const auto is_it = [&](const presenter::SharedRun& shown) { return shown->run->settings() == settings; };
        const auto known = std::ranges::find_if(known_, is_it);
        return known == known_.end() ? other_runs_(settings) : *known;
    });
    reply["snapshot"] = snapshot_of(visit_);
    return reply;
}

void Player::tell_of_run(const presenter::Show& show, const Showing& now, Json& reply) {
    const bool is_same_scene = showing_ && &showing_->runs.front()->run->scene() == &visit_.settings.scene();
    if (!is_same_scene) reply["controls"] = controls_of(visit_, *now.runs.front());
    figure_.set_subject(show, is_same_scene && showing_->view == now.view && show.results());
    reply["blows"] = blows_of(show, presenter::timeline_band(timeline_size_, timeline_theme));
    reply["timeline"] = drawing_of(timeline_of(show, timeline_size_, timeline_theme), timeline_size_, bulk_);
    reply["results"] = results_of(visit_, show);
    reply["panel"] = panels_.of_run(visit_, show, is_same_scene && figure_.is_held, panel_width_, bulk_);
}

void Player::obey(const Json& command) {
    if (change_settings(visit_, command) || figure_.steer(visit_, command)) return;
    const std::string verb = command.at("do");
    if (verb == "take") {
        take(visit_, command.at("entries"));
    } else if (verb == "forward") {
        visit_.make(visit_.progression().forward());
    } else if (verb == "back") {
        visit_.make(visit_.progression().back());
    } else if (verb == "commit") {
        visit_.commit(command.at("text"), [&](const Settings& settings) { return run_of(settings); });
    } else if (verb == "pin") {
        visit_.ghosts.push_back(visit_.settings);
        visit_.ghosts = presenter::newest_ghosts(visit_.ghosts);
    } else if (is_of_hands(verb)) {
        use_hands(visit_, visit_.show(run_of(visit_.settings)), command);
    } else if (verb == "hold") {
        figure_.is_held = command.at("down");
    } else if (verb == "resize") {
        resize(command);
    } else {
        keep_time(verb, command);
    }
}

// Time stands still until the run of the present settings has been found, and until a student has committed.
void Player::keep_time(const std::string& verb, const Json& command) {
    if (visit_.progression().awaits_guess) return;
    const auto is_present = [&](const presenter::SharedRun& run) { return run->run->settings() == visit_.settings; };
    const auto known = std::ranges::find_if(known_, is_present);
    const double end = known == known_.end() ? visit_.settings.duration : (*known)->run->end();
    if (verb == "play") {
        if (!visit_.is_playing && visit_.time >= end) visit_.time = 0;
        visit_.is_playing = !visit_.is_playing;
    } else if (verb == "seek") {
        visit_.is_playing = false;
        visit_.go_to(command.at("time"), end);
    } else if (verb == "tick" && visit_.is_playing) {
        visit_.go_to(visit_.time + command.at("seconds").get<double>(), end);
    }
}

void Player::resize(const Json& command) {
    const auto size = [&](const char* name) {
        const auto [width, height] = command.at(name).get<std::array<double, 2>>();
        return Vector2(std::max(width, 64.0), std::max(height, 30.0));
    };
    figure_.viewport.size = size("figure");
    figure_.viewport.has_solids = command.at("hasSolids");
    timeline_size_ = size("timeline");
    panel_width_ = command.at("panelWidth");
    is_resized_ = true;
}

presenter::SharedRun Player::run_of(const Settings& settings) {
    const presenter::Outlook outlook = presenter::Outlook::of(visit_.view);
    std::shared_ptr<const Run> motion;
    for (const presenter::SharedRun& known : known_) {
        if (known->run->settings() != settings) continue;
        if (known->outlook == outlook) return known;
        motion = known->run;
    }
    return known_.emplace_back(std::make_shared<const presenter::ShownRun>(motion ? motion : run(settings), outlook));
}

Json Player::trajectory(bool has_semicolons) {
    const presenter::SharedRun shown = visit_.show(run_of(visit_.settings)).results();
    if (!shown) return nullptr;
    std::string text;
    write_trajectory(*shown->run, RowTimes(shown->run->end(), default_interval),
                     has_semicolons ? Dialect::semicolon : Dialect::comma,
                     [&](std::string_view bytes) { text += bytes; });
    return {{"name", std::string(shown->run->scene().name) + ".csv"}, {"bytes", bulk_.add<char>(text)}};
}

}  // namespace spinlab::web
