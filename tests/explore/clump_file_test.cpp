#include "app/explore/grain/clump_file.hpp"

#include <gmock/gmock.h>

#include "scenes/language/input_error.hpp"
#include "tests/support/files.hpp"

namespace spinlab::test {
namespace {

grains::Clump clump_in(const std::string& text) {
    const TemporaryFolder folder;
    write_file(folder / "grain.csv", text);
    return read_clump(folder / "grain.csv");
}

TEST(ClumpFile, OpensAsPeopleSaveIt) {
    const grains::Clump expected{3, {{Vector3(1, -2, 3), 0.5}, {Vector3::Zero(), 2}}};
    for (const std::string text :
         {"x,y,z,radius\n1,-2,3,0.5\n0,0,0,2\n", "\xef\xbb\xbfMy grain;;;\r\n\r\nR;Z;Y;X\r\n0,5;3;-2;1\r\n\r\n2;0;0;0",
          "1 -2 3 .5\n0 0 0 2", "A grain\n1,-2,3,0.5\n0,0,0,2", "# r x y z\n0.5 1 -2 3\n2 0 0 0",
          "id\tx (mm)\ty [mm]\tz/mm\tRadius (mm)\tkind\n1\t1\t-2\t3\t0.5\tbump\n2\t0\t0\t0\t2\tcore"}) {
        EXPECT_EQ(clump_in(text), expected) << text;
    }
    const grains::Clump disc{2, {{Vector3(1, 2, 0), 3}}};
    EXPECT_EQ(clump_in("x,y,r\n1,2,3"), disc);
    EXPECT_EQ(clump_in("1,2,3"), disc);
}

TEST(ClumpFile, ReadsBackExactly) {
    const TemporaryFolder folder;
    for (const Dialect dialect : {Dialect::comma, Dialect::semicolon}) {
        for (const int dimension : {2, 3}) {
            const grains::Clump clump = grains::make_clump({.dimension = dimension, .bumps = 30, .random = true});
            OutputFile file(folder / "grain.csv");
            write_clump(clump, dialect, file);
            file.commit();
            EXPECT_EQ(read_clump(folder / "grain.csv"), clump);
        }
    }
}

TEST(ClumpFile, RefusalsNameTheFileAndLine) {
    std::string crowd = "x,y,r\n";
    for (std::size_t i = 0; i <= most_spheres; ++i) crowd += "0,0,1\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x,y,r\n0,0,1\n\n1,1,0", ", line 4: the radius must be positive"},
        {"x,y,z,r\n0,0,1", ", line 2: 'r' has no value"},
        {"x,y,r\n0,inf,1", ", line 2: 'y' must be a finite number"},
        {"x,y,r\n0,0,big", ", line 2: 'r' must be a finite number, not 'big'"},
        {"x,y,z\n0,0,1", ", line 1: there is no column radius"},
        {"x,X,y,r\n0,0,1,1", ", line 1: there are two columns for x"},
        {"x (m),y (m),r (mm)\n0,0,1", ", line 1: 'x (m)' and 'r (mm)' have different units"},
        {"0.5,1", ", line 1: with no header"},
        {"x;y;r\n0;0;1,125", ", line 2: '1,125' can be read in two ways"},
        {"x,y,z,radius\n", " has no rows"},
        {crowd, ", line 100002: a clump may have at most"}};
    for (const auto& one : cases) {
        EXPECT_THAT([&] { clump_in(one.first); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr("grain.csv" + one.second)));
    }
}

}  // namespace
}  // namespace spinlab::test
