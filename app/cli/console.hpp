#pragma once

#include "app/cli/commands.hpp"
#include "core/io/file_error.hpp"

// Standard output and standard error.
namespace moonbeam::cli {

void print_out(std::string_view text);
/// One line for a person to read. Control characters in a level's text do not reach the terminal.
void print_line(std::string_view line);
Status report_error(std::string_view message, Status status = Status::bad_input);
void report_warning(std::string_view message);

}  // namespace moonbeam::cli
