#pragma once

namespace spinlab::window {

/// Keeps the heap within reason under a limit such as `ulimit -v`. Call it before any thread is started.
void spare_address_space();

}  // namespace spinlab::window
