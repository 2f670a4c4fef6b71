#include "core/system/job.hpp"

#include "core/system/process.hpp"

namespace moonbeam {

std::future<void> start_in_background(std::function<void()> work) {
    try {
        return std::async(std::launch::async, [work = std::move(work)] {
            lower_this_threads_priority();
            work();
        });
    } catch (const std::system_error& error) {
        std::promise<void> failed;
        failed.set_exception(
            std::make_exception_ptr(std::system_error(error.code(), "no thread could start")));
        return failed.get_future();
    }
}

std::optional<std::string> failure_of(std::future<void> ended) {
    try {
        ended.get();
        return std::nullopt;
    } catch (const Stopped&) {
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "an unknown error";
    }
}

}  // namespace moonbeam
