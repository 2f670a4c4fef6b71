#include "app/cli/console.hpp"

#include <fmt/core.h>

#include <iostream>

#include "core/io/text.hpp"
#include "core/system/file_names.hpp"
#include "core/system/process.hpp"

namespace moonbeam::cli {
namespace {

std::vector<std::pair<std::string, std::string>> names_of_folders;

// With these, a name can turn round or break the rest of its line, and so make it read as something else.
bool rearranges_a_line(char32_t character) {
    const bool marks_a_direction = character == 0x061C || character == 0x200E || character == 0x200F;
    const bool separates_or_overrides = character >= 0x2028 && character <= 0x202E;
    const bool isolates = character >= 0x2066 && character <= 0x2069;
    return marks_a_direction || separates_or_overrides || isolates;
}

// Shows them as JSON's escapes, which mean the same within JSON. `text` is UTF-8.
std::string in_its_order(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = take_character(text).value_or(0);
        if (rearranges_a_line(character)) {
            shown += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
        } else {
            shown += before.substr(0, before.size() - text.size());
        }
    }
    return shown;
}

void put_line(std::ostream& stream, std::string_view prefix, std::string_view line) {
    stream << prefix << in_its_order(printable(as_shown(line))) << '\n';
}

}  // namespace

void show_folder_as(std::string folder, std::string name) {
    names_of_folders.emplace_back(std::move(folder), std::move(name));
}

std::string as_shown(std::string_view text) {
    std::string shown(text);
    for (const auto& [folder, name] : names_of_folders) shown = with_folder_as(shown, folder, name);
    return shown;
}

void report_warning(std::string_view message) {
    put_line(std::cerr, "moonbeam: warning: ", message);
}

void report_warnings(std::span<const FileError> warnings) {
    for (const FileError& warning : warnings) report_warning(warning.message());
}

void print_out(std::string_view text) {
    std::cout << in_its_order(text);
}

void print_document(std::string_view text) {
    if (is_terminal(Stream::output)) return print_out(text);
    std::cout << text;
}

void print_line(std::string_view line) {
    put_line(std::cout, "", line);
}

void print_aside(std::string_view line) {
    put_line(std::cerr, "", line);
}

Status report_error(std::string_view message, Status status) {
    put_line(std::cerr, "moonbeam: ", message);
    return status;
}

Status report_error(const FileError& error) {
    return report_error(error.message());
}

}  // namespace moonbeam::cli
