#pragma once

#include <gtest/gtest.h>

#include "tests/support/files.hpp"

namespace spinlab::test {

class OverAnOldFile : public testing::Test {
protected:
    OverAnOldFile() { write_file(path, "old"); }

    TemporaryFolder folder;
    std::string path = folder / "run.csv";
};

}  // namespace spinlab::test
