#include "core/system/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

// After windows.h, which it needs.
#include <shellapi.h>

#include <array>
#include <cstdlib>
#include <span>

namespace moonbeam {

std::vector<std::string> start_process(int /*argc*/, const char* const* /*argv*/) {
    // The same bytes as on other systems, also when a PNG file goes down a pipe.
    for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(::_fileno(stream), O_BINARY);
    static const UINT earlier_code_page = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { ::SetConsoleOutputCP(earlier_code_page); });

    // Those that main gets have lost whatever the user's code page lacks.
    int count = 0;
    wchar_t** wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (const wchar_t* argument : std::span(wide, static_cast<std::size_t>(count)))
        arguments.push_back(std::filesystem::path(argument).string());
    ::LocalFree(static_cast<HLOCAL>(wide));
    return arguments;
}

void leave_own_console() {
    std::array<DWORD, 2> users{};
    if (::GetConsoleProcessList(users.data(), users.size()) == 1) ::FreeConsole();
}

void show_error_without_console(const std::string& message) {
    const bool is_heard = ::GetFileType(::GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
    std::array<DWORD, 2> users{};
    if (!is_heard || ::GetConsoleProcessList(users.data(), users.size()) == 1)
        ::MessageBoxW(nullptr, std::filesystem::path(message).c_str(), L"Moonbeam", MB_OK | MB_ICONERROR);
}

std::filesystem::path program_folder() {
    constexpr DWORD longest_path = 32'768;
    std::wstring path(longest_path, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), longest_path));
    return std::filesystem::path(path).parent_path();
}

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return ::GetConsoleMode(::GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE),
                            &mode) != 0;
}

void lower_this_threads_priority() {
    ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

}  // namespace moonbeam
