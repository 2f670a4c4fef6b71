#include <exception>

#include "app/cli/console.hpp"
#include "core/system/process.hpp"

int main(int argc, char** argv) {
    using moonbeam::cli::report_error;
    try {
        return static_cast<int>(moonbeam::cli::run_command_line(moonbeam::start_process(argc, argv)));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(report_error("out of memory"));
    } catch (const std::exception& error) {
        return static_cast<int>(report_error(error.what()));
    }
}
