#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

// What a program asks the system about itself.
namespace moonbeam {

/// The folder that holds the running program.
std::filesystem::path program_folder();

enum class Stream : std::uint8_t { output, error };
bool is_terminal(Stream stream);

/// Lets the threads that serve a window go first.
void lower_this_threads_priority();

/// Makes a file-size limit fail the one write, instead of ending the process with unsaved work in it.
void survive_file_size_limit();

/// While it lives, a request to end the process only makes `asked` true, so that it can wind up.
class EndRequests {
public:
    enum class From : std::uint8_t { keyboard, anywhere };

    explicit EndRequests(From from);
    EndRequests(const EndRequests&) = delete;
    EndRequests& operator=(const EndRequests&) = delete;
    ~EndRequests();

    /// It stays true afterwards.
    static bool asked();

private:
    using Handler = void (*)(int);

    std::vector<std::pair<int, Handler>> earlier_handlers_;
};

}  // namespace moonbeam
