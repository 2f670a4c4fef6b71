#include "core/system/file_names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

namespace moonbeam {
namespace {

namespace fs = std::filesystem;

constexpr int form_of_accents = UTF8PROC_DECOMPOSE;
constexpr int accents_and_case = form_of_accents | UTF8PROC_CASEFOLD;

// A name that is not UTF-8 stays as it is.
std::string normal_name(const fs::path& name, int options) {
    const std::string text = name.string();
    utf8proc_uint8_t* mapped = nullptr;
    utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                 static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    return mapped != nullptr ? reinterpret_cast<const char*>(mapped) : text;
}

std::optional<fs::path> near_name_in(const fs::path& folder, const fs::path& name) {
    std::vector<fs::path> names;
    std::error_code error;
    for (fs::directory_iterator next(folder.empty() ? "." : folder, error);
         !error && next != fs::directory_iterator(); next.increment(error))
        names.push_back(next->path().filename());
    for (const int ignored : {accents_and_case, form_of_accents}) {
        const std::string wanted = normal_name(name, ignored);
        std::erase_if(names, [&](const fs::path& other) { return normal_name(other, ignored) != wanted; });
        if (names.size() == 1) return names.front();
    }
    return std::nullopt;
}

}  // namespace

bool is_litter(const fs::path& inside) {
    const fs::path folders = inside.parent_path();
    const auto is_a_tools = [](const fs::path& name) {
        return is_hidden_name(name.string()) || name == "__MACOSX";
    };
    const std::string name = inside.filename().string();
    return std::any_of(folders.begin(), folders.end(), is_a_tools) || name.starts_with("._") ||
           (is_hidden_name(name) && !inside.has_extension());
}

std::string near_key(const fs::path& path) {
    return normal_name(path, accents_and_case);
}

fs::path near_file(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return path;
    fs::path found = path.root_path();
    for (const fs::path& name : path.relative_path()) {
        const std::optional<fs::path> match =
            fs::exists(found / name, error) ? name : near_name_in(found, name);
        if (!match) return path;
        found /= *match;
    }
    return found;
}

std::string with_folder_as(std::string_view text, std::string_view folder, std::string_view name) {
    constexpr std::string_view before_a_path = " \n\"'(";
    std::string changed;
    std::size_t copied = 0;
    for (std::size_t at = text.find(folder); at != std::string_view::npos;
         at = text.find(folder, at + folder.size())) {
        if (at > 0 && before_a_path.find(text[at - 1]) == std::string_view::npos) continue;
        changed.append(text.substr(copied, at - copied)).append(name);
        copied = at + folder.size();
    }
    return changed.append(text.substr(copied));
}

}  // namespace moonbeam
