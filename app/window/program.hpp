#pragma once

namespace spinlab::window {

/// Reads the command line, and opens the window or takes its screenshot. Gives the exit status.
[[nodiscard]] int run_program(int argc, char** argv, const char* version);

}  // namespace spinlab::window
