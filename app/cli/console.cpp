#include "app/cli/console.hpp"

#include <iostream>

#include "core/io/text.hpp"

namespace moonbeam::cli {

void report_warning(std::string_view message) {
    std::cerr << "moonbeam: warning: " << printable(message) << '\n';
}

void print_out(std::string_view text) {
    std::cout << text;
}

void print_line(std::string_view line) {
    std::cout << printable(line) << '\n';
}

Status report_error(std::string_view message, Status status) {
    std::cerr << "moonbeam: " << printable(message) << '\n';
    return status;
}

}  // namespace moonbeam::cli
