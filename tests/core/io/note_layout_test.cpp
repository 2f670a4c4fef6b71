#include "core/io/note_layout.hpp"

#include <doctest/doctest.h>

namespace moonbeam::test {

TEST_CASE("a Chinese note wraps at half as many characters as a Latin one") {
    std::string line;
    for (int i = 0; i < 26; ++i) line += "光";
    CHECK(note_lines(line + "月") == std::vector<std::string>{line, "月"});
    CHECK(note_lines(std::string(53, 'a')) == std::vector<std::string>{std::string(52, 'a'), "a"});
}

}  // namespace moonbeam::test
