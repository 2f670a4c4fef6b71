#include <csignal>
#include <exception>

#include "app/cli/console.hpp"

int main(int argc, char** argv) {
    using moonbeam::cli::report_error;
    // A file-size limit should fail the one save, not end the editor with the work in it.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(moonbeam::cli::run_command_line(argc, argv));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(report_error("out of memory"));
    } catch (const std::exception& error) {
        return static_cast<int>(report_error(error.what()));
    }
}
