#include "app/window/program.hpp"

int main(int argc, char** argv) { return spinlab::window::run_program(argc, argv, SPINLAB_VERSION); }
