#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

// What a program asks the system about itself.
namespace moonbeam {

/// Call this first. It prepares the standard streams, and gives the arguments in UTF-8, the program's name
/// first.
std::vector<std::string> start_process(int argc, const char* const* argv);

// Windows opens a console for a program that is started by a double click, and closes it when the program
// ends. Elsewhere these two do nothing.
/// Closes that console, once there is a window.
void leave_own_console();
/// Shows the message in a box if nobody could read it on standard error.
void show_error_without_console(const std::string& message);

/// The folder that holds the running program.
std::filesystem::path program_folder();

enum class Stream : std::uint8_t { output, error };
bool is_terminal(Stream stream);

/// Lets the threads that serve a window go first.
void lower_this_threads_priority();

}  // namespace moonbeam
