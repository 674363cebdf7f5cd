#include "app/presenter/pivots.hpp"

#include "app/presenter/body_points.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {

std::vector<Pivot> pivots_of(const Picture& picture) {
    std::vector<Pivot> pivots;
    pivots.reserve(picture.pivots.size() + 2);
    for (const Label& own : picture.pivots) pivots.push_back({own.text, own.at, own.at});
    if (pivots.empty()) pivots.push_back({i18n("the origin")});
    if (const RigidBody all = centre_of_all(picture); all.mass > 0)
        pivots.push_back({i18n("the centre of mass"), all.centre, all.drawn_as * all.centre});
    return pivots;
}

Pivot pivot_of(const Picture& start, const Picture& now, std::size_t index) {
    return index < std::max<std::size_t>(start.pivots.size(), 1) ? pivots_of(start)[index] : pivots_of(now).back();
}

}  // namespace spinlab::presenter
