#include "app/cli/console.hpp"

#include <iostream>

#include "core/io/text.hpp"
#include "core/system/file_names.hpp"

namespace moonbeam::cli {
namespace {

std::vector<std::pair<std::string, std::string>> names_of_folders;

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
    std::cerr << "moonbeam: warning: " << printable(as_shown(message)) << '\n';
}

void print_out(std::string_view text) {
    std::cout << text;
}

void print_line(std::string_view line) {
    std::cout << printable(as_shown(line)) << '\n';
}

Status report_error(std::string_view message, Status status) {
    std::cerr << "moonbeam: " << printable(as_shown(message)) << '\n';
    return status;
}

}  // namespace moonbeam::cli
