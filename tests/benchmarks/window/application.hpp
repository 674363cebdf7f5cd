#pragma once

namespace spinlab::bench {

/// Starts Qt, if it has not been started yet.
void need_application();

}  // namespace spinlab::bench
