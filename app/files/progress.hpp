#pragma once

#include <exception>
#include <functional>

namespace spinlab {

/// Told now and then what share of some long work is done. It may throw `Cancelled` to end that work.
using Progress = std::function<void(double share)>;

struct Cancelled : std::exception {};

}  // namespace spinlab
