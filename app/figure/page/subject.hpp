// What a figure is to show. Whatever is in here is drawn, so what is concealed must not be.
#pragma once

#include <memory>
#include "scenes/picture.hpp"

namespace spinlab::figure {

/// One line of the legend.
struct LegendKey {
    enum class Mark : std::uint8_t { none, line, dashes, thin_line, dots };

    std::string text;
    Mark mark = Mark::none;
    Colour colour = Colour::black;
};

struct Sample {
    double t = 0;
    /// Its `arrows` are all that the whole shows, with the loads among them.
    Picture picture;
};

/// Another run, behind the one on show.
struct Ghost {
    std::shared_ptr<const Stage> stage;
    Colour colour = Colour::grey;
};

/// What is the same all through a run.
struct Subject {
    /// With more bodies, only the chosen one's arrows are labelled.
    static constexpr std::size_t most_labelled_bodies = 6;

    Stage stage;
    /// In order, from the start to the end.
    std::vector<Sample> samples;
    std::vector<Ghost> ghosts;
    /// The bodies at the strobe's times.
    std::vector<Shape> flashes;
    /// Measured places.
    std::vector<Vector3> markers;
    std::vector<LegendKey> keys;
    /// Among the pictures' `bodies`.
    std::optional<std::size_t> chosen;
    /// The bodies that stand apart, as far as there is room for them.
    std::vector<std::size_t> apart;
    bool has_equations = true;
    /// Forces have their values, and arrows their scales.
    bool has_values = true;
    bool has_ruler = true;
    bool has_heading = true;
    bool has_legend = true;
    bool is_oblique = false;
    /// A notice that stays for the whole run, so that the action must keep clear of it.
    std::string warnings;
};

struct Readout {
    std::string label;
    std::string value;
};

/// What is on show at one time.
struct Moment : Sample {
    /// One for each of the subject's.
    std::vector<Picture> ghosts;
    std::string clock;
    /// What the only contact is doing. It has a mark all through a run in which it may have a text.
    LegendKey state;
    std::vector<Readout> readouts;
    /// Shown in a box, if there is any.
    std::string notice;
    /// A few faint words in a corner.
    std::string hint;
};

}  // namespace spinlab::figure
