#include "core/system/user_folders.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ctime>

namespace moonbeam {
namespace {

// The XDG rules ignore a relative path.
std::filesystem::path folder_from(const char* variable, const std::filesystem::path& otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : otherwise;
}

}  // namespace

std::filesystem::path home_folder() {
    const passwd* user = ::getpwuid(::getuid());
    return folder_from("HOME", user != nullptr ? user->pw_dir : "/");
}

UserFolders UserFolders::from_environment() {
    const std::filesystem::path home = home_folder();
    return {folder_from("XDG_CONFIG_HOME", home / ".config") / "moonbeam",
            folder_from("XDG_STATE_HOME", home / ".local/state") / "moonbeam",
            folder_from("XDG_DATA_HOME", home / ".local/share") / "moonbeam", home / "Moonbeam playtests"};
}

std::string todays_date() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    ::localtime_r(&now, &local);
    std::array<char, sizeof "2026-03-14"> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d", &local)};
}

}  // namespace moonbeam
