#include "scenes/builtin/sphere_theory.hpp"

#include "scenes/kit/ball.hpp"

namespace spinlab {
namespace {
using namespace kit;

std::pair<bool, std::string> unless_rolling(std::optional<double> roll_time) {
    return {!roll_time, i18n("The ball is not rolling when the run ends.")};
}

void add_bouncing(const ModelRun& run, std::vector<Prediction>& predictions) {
    const Settings& settings = run.settings();
    const double e = settings["restitution"];
    const double g = settings["g"] * cos_degrees(settings["tilt"]);
    const auto landing = run.time_of("land");
    predictions.push_back({i18n("Time until the bouncing ends"),
                           "t = \\sqrt{\\frac{2 * [h]}{[g_z]}} * \\frac{1 + [e]}{1 − [e]}",
                           {{"h", settings["height"]}, {"g_z", g}, {"e", e}},
                           "s",
                           landing ? std::sqrt(2 * settings["height"] / g) * (1 + e) / (1 - e) : 0,
                           landing,
                           first_failed({{e == 1, i18n("It bounces for ever.")},
                                         {!landing, i18n("It has not landed when the run ends.")}})});
}

void add_rolling_downhill(const ModelRun& run, std::optional<double> roll_time, std::vector<Prediction>& predictions) {
    const Ball ball(run.settings());
    const double sine = sin_degrees(run.settings()["tilt"]);
    predictions.push_back(
        {i18n("Acceleration when rolling"),
         "a_x = [g] * [sin α] * \\frac{[β]}{1 + [β]}",
         {{"g", ball.g}, {"sin α", sine}, {"β", ball.beta}},
         "m/s²",
         ball.g * sine * ball.beta / (1 + ball.beta),
         run.motion().at(run.end()).acceleration[Ball::vx],
         first_failed({{run.settings()["rolling_resistance"] > 0, i18n("There is rolling resistance.")},
                       unless_rolling(roll_time)})});
}

void add_stopping(const ModelRun& run, std::optional<double> roll_time, std::vector<Prediction>& predictions) {
    const Ball ball(run.settings());
    const double c = run.settings()["rolling_resistance"];
    const auto stop = run.time_of("stop");
    const State rolling = run.motion().state_at(roll_time.value_or(0));
    const double speed = Ball::velocity(rolling).norm();
    const double time = ball.g > 0 ? speed * (1 + ball.beta) / (c * ball.g * ball.beta) : 0;
    const std::string failed = first_failed({{run.settings()["tilt"] != 0, i18n("The floor is tilted.")},
                                             {!stop, i18n("It does not come to rest during the run.")}});
    predictions.push_back({i18n("Time from rolling to rest"),
                           "t = \\frac{[v] * (1 + [β])}{[c] * [g] * [β]}",
                           {{"v", speed}, {"β", ball.beta}, {"c", c}, {"g", ball.g}},
                           "s",
                           time,
                           stop.value_or(0) - roll_time.value_or(0),
                           failed});
    predictions.push_back({i18n("Distance from rolling to rest"),
                           "s = \\frac{[v] * [t]}{2}",
                           {{"v", speed}, {"t", time}},
                           "m",
                           speed * time / 2,
                           (run.motion().state_at(run.end()).q - rolling.q).norm(),
                           failed});
}

void add_skidding(const ModelRun& run, std::optional<double> roll_time, std::vector<Prediction>& predictions) {
    const Settings& settings = run.settings();
    const Ball ball(settings);
    const Snapshot first = run.motion().at(0);
    const Vector3 slip = Ball::slip(first);
    const Vector3 start = Ball::velocity(first);
    const Vector3 last = Ball::velocity(run.motion().state_at(run.end()));
    const std::string failed = first_failed({{settings["tilt"] != 0, i18n("The floor is tilted.")},
                                             {settings["rolling_resistance"] > 0, i18n("There is rolling resistance.")},
                                             unless_rolling(roll_time)});
    const Terms terms{{"u_0", slip.norm()},  {"μ", ball.mu},       {"g", ball.g},         {"β", ball.beta},
                      {"v_{0x}", start.x()}, {"u_{0x}", slip.x()}, {"v_{0y}", start.y()}, {"u_{0y}", slip.y()}};
    const double braking = ball.mu * ball.g * (1 + ball.beta);
    predictions.push_back({i18n("Time until it rolls"), "t = \\frac{[u_0]}{[μ] * [g] * (1 + [β])}", terms, "s",
                           braking > 0 ? slip.norm() / braking : 0, roll_time,
                           settings["height"] > 0 ? i18n("The ball is dropped.") : failed});
    predictions.push_back({i18n("Final velocity along x"), "v_x = [v_{0x}] − \\frac{[u_{0x}]}{1 + [β]}", terms, "m/s",
                           start.x() - slip.x() / (1 + ball.beta), last.x(), failed});
    predictions.push_back({i18n("Final velocity along y"), "v_y = [v_{0y}] − \\frac{[u_{0y}]}{1 + [β]}", terms, "m/s",
                           start.y() - slip.y() / (1 + ball.beta), last.y(), failed});
}

}  // namespace

std::vector<Prediction> sphere_theory(const ModelRun& run, std::optional<double> roll_time) {
    std::vector<Prediction> predictions;
    if (run.settings()["height"] > 0) add_bouncing(run, predictions);
    if (run.settings()["tilt"] != 0) add_rolling_downhill(run, roll_time, predictions);
    if (run.settings()["rolling_resistance"] > 0) add_stopping(run, roll_time, predictions);
    add_skidding(run, roll_time, predictions);
    return predictions;
}

}  // namespace spinlab
