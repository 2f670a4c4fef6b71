#include "tests/support/scratch.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace moonbeam::test {

Scratch::Scratch() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("moonbeam-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string Scratch::read(const std::filesystem::path& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return bytes.str();
}

}  // namespace moonbeam::test
