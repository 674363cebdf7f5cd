#pragma once

#include "app/presenter/panels/energy.hpp"
#include "app/presenter/panels/momentum_table.hpp"
#include "app/presenter/panels/plots.hpp"
#include "app/web/player/reply.hpp"
#include "app/web/visit.hpp"

namespace spinlab::web {

/// What the open panel says. It keeps what takes readings from all over a run.
class Panels {
public:
    /// What holds all through the run. While a slider is `held`, the plots' axes only grow.
    [[nodiscard]] Json of_run(const Visit& visit, const presenter::Show& show, bool held, double width, Bulk& bulk);
    /// What changes with the time. `of_run` has been called for this show.
    [[nodiscard]] Json of_moment(const presenter::Show& show, double t, const Picture& now) const;

private:
    using Extent = std::pair<double, double>;

    void trace(const presenter::Show& show);
    [[nodiscard]] Json plots_of(const presenter::Show& show, bool held, Bulk& bulk);
    [[nodiscard]] Json energies_at(const presenter::Show& show, double t, const Picture& now) const;
    [[nodiscard]] Json momenta_at(const presenter::Show& show, const Picture& now) const;

    presenter::TracedRuns traces_;
    /// By the columns of each plot.
    std::map<std::vector<std::size_t>, Extent> extents_;
    std::size_t abscissa_ = 0;
    presenter::EnergyScale energy_;
    std::optional<presenter::MomentumTable> momentum_;
};

}  // namespace spinlab::web
