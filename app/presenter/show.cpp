#include "app/presenter/show.hpp"

#include <algorithm>
#include <set>
#include "app/figure/panes/framing.hpp"
#include "app/figure/text/markup.hpp"
#include "app/presenter/aids.hpp"
#include "app/presenter/concealment.hpp"
#include "app/presenter/instruments.hpp"
#include "app/presenter/readouts.hpp"
#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::presenter {
namespace {

using figure::LegendKey;
using figure::Subject;

double strobe_interval(const Run& run) { return figure::round_step(std::max(run.end(), 1e-9) / 16); }

/// Those that can be seen on a track, or on a rope that takes the colour of its contact.
std::set<Regime> regimes_drawn(const ShownRun& shown) {
    std::set<Regime> regimes;
    for (const auto& track : shown.stage.tracks) {
        std::map<Regime, double> lengths;
        double whole = 0;
        for (std::size_t i = 1; i < track.size(); ++i) {
            const double length = (track[i].at - track[i - 1].at).norm();
            lengths[track[i - 1].regime] += length;
            whole += length;
        }
        for (const auto& [regime, length] : lengths) {
            if (length > 0.003 * whole) regimes.insert(regime);
        }
    }
    for (const Picture& picture : shown.samples) {
        for (const Line& line : picture.lines) {
            if (line.colour == colour_of(Regime::slipping)) regimes.insert(Regime::slipping);
            if (line.colour == colour_of(Regime::rolling) && !shown.contacts.empty())
                regimes.insert(shown.contacts.front().holds_as);
        }
    }
    regimes.erase(Regime::free);
    return regimes;
}

/// The chosen one comes first, since the last may find no room. Of a crowd it stands alone.
std::vector<std::size_t> bodies_apart(const Picture& first, std::optional<std::size_t> chosen) {
    std::vector<std::size_t> bodies;
    for (std::size_t body = 0; body < first.bodies.size(); ++body) {
        if (is_drawn(first, body)) bodies.push_back(body);
    }
    const bool is_crowd = bodies.size() > Subject::most_labelled_bodies;
    std::stable_partition(bodies.begin(), bodies.end(), [&](std::size_t body) { return first.bodies[body].mass > 0; });
    std::stable_partition(bodies.begin(), bodies.end(), [&](std::size_t body) { return body == chosen; });
    if (is_crowd) bodies.resize(chosen ? 1 : 3);
    return bodies;
}

std::string lines_of(const std::vector<std::string>& sentences) {
    std::string lines;
    for (const std::string& sentence : sentences) lines += (lines.empty() ? "" : "\n") + sentence;
    return lines;
}

}  // namespace

double Show::time_span() const { return results() ? shown_->run->end() : shown_->run->settings().duration; }

std::optional<std::size_t> Show::chosen_body() const {
    return body_named(shown_->samples.front(), options.inspection.body);
}

std::vector<std::string> Show::plotted() const {
    return results() ? shown_->plotted_for(options.plotted, options.inspection.body) : options.plotted;
}

Ride Show::ride_in(const Picture& picture) const {
    return {options.apart ? Inspection() : options.inspection, shown_->samples.front(), picture};
}

const std::vector<std::string>& Show::headline() const {
    return results() ? shown_->headline : shown_->run->scene().headline;
}

std::vector<Shape> Show::flashes() const {
    const double interval = strobe_interval(*shown_->run);
    std::vector<Shape> shapes;
    for (int i = 0; results() && options.strobe && i * interval <= shown_->run->end(); ++i) {
        Picture picture = shown_->run->picture(i * interval, shown_->outlook.viewpoint);
        ride_in(picture).carry(picture);
        std::ranges::move(picture.shapes, std::back_inserter(shapes));
    }
    return shapes;
}

Diagram Show::diagram() const {
    const Picture& first = shown_->samples.front();
    std::optional<std::size_t> chosen = chosen_body();
    if (chosen && !is_drawn(first, *chosen)) chosen.reset();
    return {options.free_body || (chosen && results()),
            options.apart && !first.bodies.empty(),
            chosen,
            panel,
            &first,
            options.inspection.pivot,
            as_mechanism(shown_->run->scene()) && first.bodies.size() > 1 &&
                (is_at_question || (use != Use::lecture && !options.free_body))};
}

bool Show::is_left_out(std::size_t body) const {
    const std::vector<RigidBody>& bodies = shown_->samples.front().bodies;
    if (panel != Panel::data || !measured || measured->series.empty()) return false;
    if (shown_->run->column_ends().size() != bodies.size()) return false;
    return std::ranges::none_of(measured->series, [&](const Series& series) {
        const std::string& part = shown_->columns.at(series.column).part;
        return part.empty() || part == bodies.at(body).name;
    });
}

Picture Show::presented(Picture picture) const {
    const auto is_of_other_lane = [&](const Shape& shape) { return shape.body && is_left_out(*shape.body); };
    if (std::erase_if(picture.shapes, is_of_other_lane) > 0) picture.board.clear();
    const Ride ride = ride_in(picture);
    if (!ride.is_room()) add_room(shown_->stage, picture);
    if (hides_outcome()) conceal(picture);
    if (is_at_question || (options.concealed && !options.free_body && !options.apart)) remove_forces(picture);
    diagram().apply_to(picture);
    if (!options.apart) Aids(*shown_, options.inspection).add_to(picture, ride, is_at_question);
    add_instruments(options.inspection, shown_->samples.front(), picture);
    ride.carry(picture);
    if (use != Use::exam && !hides_settings) return picture;
    for (Label& label : picture.labels) label.text.resize(std::min(label.text.find(" = "), label.text.size()));
    for (Arrow& arrow : picture.arrows) arrow.note.clear();
    picture.gauges.clear();
    picture.board.clear();
    return picture;
}

std::vector<LegendKey> Show::keys(const Additions& additions) const {
    using Mark = LegendKey::Mark;
    std::vector<LegendKey> all;
    for (const Regime regime : hides_outcome() ? std::set<Regime>() : regimes_drawn(*shown_)) {
        const Mark mark = regime == Regime::slipping   ? Mark::dashes
                          : regime == Regime::airborne ? Mark::thin_line
                                                       : Mark::line;
        all.push_back({word_for(regime).label, mark, colour_of(regime)});
    }
    for (std::size_t i = 0; const SharedRun& ghost : shown_ghosts())
        all.push_back(
            {ghost_label(ghost->run->settings(), shown_->run->settings()), Mark::thin_line, ghost_colour(i++)});
    if (rides()) all.push_back({ride_in(shown_->samples.front()).description()});
    const auto has_path = [&](Aid aid) { return options.inspection.aids.contains(aid) && !options.apart; };
    if (has_path(Aid::instant_centre))
        all.push_back({i18n("IC: instantaneous centre"), Mark::dashes, instant_centre_colour});
    if (has_path(Aid::centre_of_mass)) all.push_back({i18n("cm: centre of mass"), Mark::dashes, centre_of_mass_colour});
    if (!additions.markers.empty()) all.push_back({i18n("measured"), Mark::dots, Colour::orange});
    if (results() && options.strobe && use != Use::exam)
        all.push_back({i18n("a flash every %1 s", {brief(strobe_interval(*shown_->run))})});
    return all;
}

Subject Show::subject(const Additions& additions) const {
    const Diagram shows = diagram();
    Additions added = revealed(additions);
    if (rides()) added.markers.clear();
    Subject made{.stage = rides() ? ridden_stage(*shown_, options.inspection) : shown_->stage,
                 .flashes = added.flashes,
                 .markers = added.markers,
                 .keys = keys(added),
                 .chosen = shows.chosen,
                 .has_equations = !is_at_question,
                 .has_values = results() && use != Use::exam,
                 .has_ruler = use != Use::exam,
                 .has_heading = use == Use::lecture,
                 .is_oblique = is_oblique,
                 .warnings = lines_of(revealed(shown_->warnings))};
    for (std::size_t i = 0; i < (is_at_question ? 1 : shown_->samples.size()); ++i)
        made.samples.push_back({shown_->sample_times[i], presented(shown_->samples[i])});
    for (std::size_t lane = 0; lane < std::min(made.stage.tracks.size(), made.samples.front().picture.bodies.size());
         ++lane) {
        if (!is_left_out(lane)) continue;
        made.stage.tracks[lane].clear();
        made.stage.labels.clear();
    }
    if (hides_outcome())
        conceal(made.stage);
    else if (!options.apart)
        Aids(*shown_, options.inspection).add_paths(made.stage);
    if (is_at_question) frame_start_alone(made.stage, made.samples.front().picture, shown_->run->scene());
    if (shows.is_apart) made.apart = bodies_apart(shown_->samples.front(), shows.chosen);
    // The names of all lanes would crowd the diagram of one body, or the symbols of the bodies apart.
    if (shows.chosen || shows.is_apart) made.stage.labels.clear();

    for (const SharedRun& ghost : shown_ghosts()) {
        made.ghosts.push_back({{ghost, &ghost->stage}, ghost_colour(made.ghosts.size())});
        figure::add_extent(ghost->stage, made.stage.landmarks);
        for (const Picture& picture : ghost->samples) figure::add_extent(ghost->stage, picture, made.stage.landmarks);
    }
    return made;
}

figure::Moment Show::moment(double t) const { return moment(t, shown_->clean_picture(t)); }

figure::Moment Show::moment(double t, Picture picture) const {
    figure::Moment now;
    // The number of decimals must not tell how long a concealed run lasts.
    now.clock = clock_text(t, results() ? time_span() : std::min(time_span(), 1.0));
    if (const SharedRun run = results()) {
        now.state = state_at(*run, t, picture);
        now.readouts = readouts_at(*run, t);
        now.notice = lines_of(notices_at(*run, t, options.free_body || options.apart));
    }
    const std::vector<figure::Readout> measures =
        instrument_readouts(options.inspection, shown_->samples.front(), picture);
    now.readouts.insert(now.readouts.begin(), measures.begin(), measures.end());
    now.t = t;
    now.picture = presented(std::move(picture));
    for (const SharedRun& ghost : shown_ghosts())
        now.ghosts.push_back(ghost->run->picture(t, ghost->outlook.viewpoint));
    return now;
}

std::string spoken_summary(const std::string& title, const figure::Moment& moment) {
    std::vector<std::string> phrases{moment.clock, moment.notice, moment.state.text};
    for (const auto& [label, value] : moment.readouts) phrases.push_back(std::string(label).append(" ").append(value));
    phrases.insert(phrases.end(), moment.picture.board.begin(), moment.picture.board.end());
    std::string summary = title;
    for (const std::string& phrase : phrases) summary += phrase.empty() ? "" : ", " + figure::plain_text(phrase);
    return summary;
}

std::vector<SharedRun> Show::shown_ghosts() const {
    // Each would need a ride of its own.
    if (rides()) return {};
    std::vector<SharedRun> shown = ghosts;
    if (!results())
        std::erase_if(shown, [&](const SharedRun& ghost) { return ghost->run->settings() == shown_->run->settings(); });
    return shown;
}

}  // namespace spinlab::presenter
