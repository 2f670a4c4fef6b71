#pragma once

#include <span>

#include "app/cli/commands.hpp"
#include "core/system/file_error.hpp"

// Standard output and standard error.
namespace moonbeam::cli {

/// From now on, messages name what was unpacked into `folder` as lying in `name`, the zip file.
void show_folder_as(std::string folder, std::string name);
/// A path or a message, with those names.
std::string as_shown(std::string_view text);

/// JSON, or a piece of it. Characters that change the direction of text are written as escapes.
void print_out(std::string_view text);
/// A level or a pack. Unless a terminal shows it, it has the same bytes as its file would.
void print_document(std::string_view text);
/// One line for a person to read. Neither those nor control characters reach the terminal.
void print_line(std::string_view line);
/// The same on standard error.
void print_aside(std::string_view line);
Status report_error(std::string_view message, Status status = Status::bad_input);
Status report_error(const FileError& error);

void report_warning(std::string_view message);
void report_warnings(std::span<const FileError> warnings);

}  // namespace moonbeam::cli
