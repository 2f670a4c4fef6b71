#include <future>

#include "core/system/background.hpp"
#include "core/system/process.hpp"

namespace moonbeam {
namespace {

std::future<void> start_thread(Work work) {
    try {
        return std::async(std::launch::async, [work = std::move(work)] {
            lower_this_threads_priority();
            const Supervision supervision(&work.signals->supervisor);
            while (work.step()) stop_if_asked();
        });
    } catch (const std::system_error& error) {
        std::promise<void> failed;
        failed.set_exception(
            std::make_exception_ptr(std::system_error(error.code(), "no thread could start")));
        return failed.get_future();
    }
}

class OnThread : public Background {
public:
    explicit OnThread(Work work) : thread_(start_thread(std::move(work))) {}

    bool has_ended(Grace grace) override { return thread_.wait_for(grace) == std::future_status::ready; }
    std::optional<std::string> failure() override {
        return failure_of([this] { thread_.get(); });
    }

private:
    std::future<void> thread_;
};

}  // namespace

std::unique_ptr<Background> start_in_background(Work work) {
    return std::make_unique<OnThread>(std::move(work));
}

}  // namespace moonbeam
