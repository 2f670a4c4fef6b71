// Runs the library's snippets as the docs print them. Those of the recorders are in tests/engines.

#include <fstream>
#include <iostream>
#include <moonbeam/collision.hpp>
#include <sstream>
#include <string>

namespace {

// Whether a comment of the snippet states this result.
bool states(const std::string& snippet, const std::string& result) {
    std::ostringstream code;
    code << std::ifstream(MOONBEAM_SNIPPETS "/" + snippet).rdbuf();
    if (code.str().find("// " + result + "\n") != std::string::npos) return true;
    std::cerr << snippet << " gives " << result << ", but says:\n" << code.str();
    return false;
}

bool capsule_on_a_floor() {
    using namespace moonbeam;
#include "collision-1.inc"
    std::ostringstream result;
    result << "depth " << hit.depth << ", normal (" << hit.normal.x << ", " << hit.normal.y << ")";
    return states("collision-1.inc", result.str());
}

}  // namespace

int main() {
    return capsule_on_a_floor() ? 0 : 1;
}
