#include "core/system/temporary_files.hpp"

#include <fmt/core.h>

#include <string_view>

namespace moonbeam::native {
namespace {

constexpr std::string_view temporary_start = ".moonbeam-";
constexpr std::string_view temporary_ending = ".tmp";

bool is_temporary_name(std::string_view name) {
    return name.starts_with(temporary_start) && name.ends_with(temporary_ending) &&
           name.find_first_not_of("0123456789-", temporary_start.size()) ==
               name.size() - temporary_ending.size();
}

}  // namespace

std::filesystem::path temporary_name(std::int64_t process, unsigned number) {
    return fmt::format("{}{}-{}{}", temporary_start, process, number, temporary_ending);
}

void remove_abandoned_temporaries(const std::filesystem::path& folder) {
    std::error_code error;
    for (std::filesystem::directory_iterator next(folder / ".", error);
         !error && next != std::filesystem::directory_iterator(); next.increment(error)) {
        const std::filesystem::path name = next->path().filename();
        // Windows allows names that have no UTF-8, so only a likely one is read as text.
        if (name.extension() == temporary_ending && is_temporary_name(name.string()))
            remove_unless_held(folder / name);
    }
}

}  // namespace moonbeam::native
