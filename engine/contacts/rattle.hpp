#pragma once

// Changes of contact that follow each other quickly are a rattle. One that ends by itself is followed to its end, be it
// a bouncing ball or the blocks that count π. In a crowd it never does, since each blow starts others.

#include <map>

namespace spinlab {

/// One pair's impact.
struct Knock {
    int pair = 0;
    double speed = 0;
    double typical_speed = 1;
    double restitution = 0;
};

class Rattle {
public:
    /// This share of the typical time has passed.
    void wait(double share);
    /// A change without an impact, while this many contacts touch.
    void note(std::size_t contacts);
    /// `is_first` of the blows in its instant.
    void note(std::size_t contacts, const Knock& knock, bool is_first);
    /// So many changes are expected, and do not count.
    void allow(int changes, std::size_t contacts);
    void absorb(const Rattle& other);

    /// Following each change has become hopeless.
    [[nodiscard]] bool is_crowd() const;
    /// Contacts that hand a rattle to each other close once their hops are too low for a gap to show. This is the share
    /// of the typical speed below which they do, and 0 for a lone bounce.
    [[nodiscard]] double least_rebound(const Knock& knock) const;
    [[nodiscard]] bool is_long() const;
    /// Whether it is long, and this pair does not merely bounce by itself.
    [[nodiscard]] bool is_handed_on_by(int pair) const;

private:
    struct LastKnock {
        double speed = 0;
        bool is_lone = false;
    };

    [[nodiscard]] bool follows_its_own_rebound(const Knock& knock) const;

    int changes_ = 0;
    /// Of the changes that gave no sign of an end, less what time has paid for.
    double effort_ = 0;
    /// The next change is then the parting that the knock has caused.
    bool has_just_knocked_ = false;
    /// By pair.
    std::map<int, LastKnock> series_;
};

}  // namespace spinlab
