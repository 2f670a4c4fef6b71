// A worker's side of a job. app/browser/worker.js carries the messages.

#include <emscripten.h>

#include "core/system/background.hpp"

// clang-format off
EM_JS(void, worker_send_result, (const char* bytes, std::size_t size), { sendResult(HEAPU8.slice(bytes, bytes + size)); });
EM_JS(void, worker_send_progress, (double share), { sendProgress(share); });
EM_JS(void, worker_send_end, (const char* failure), { sendEnd(UTF8ToString(failure)); });
EM_JS(bool, worker_is_terminated, (), { return isTerminated(); });
// clang-format on

namespace moonbeam {

extern "C" EMSCRIPTEN_KEEPALIVE void run_job(PackedWork::Run run, const char* inputs, std::size_t size) {
    // Asking takes about a millisecond.
    constexpr double milliseconds_between_questions = 50;
    StopSignals signals;
    double next_question = emscripten_get_now() + milliseconds_between_questions;
    signals.listen = [&] {
        if (emscripten_get_now() < next_question) return;
        worker_send_progress(signals.supervisor.progress);
        if (worker_is_terminated()) signals.cancelled = signals.forgotten = true;
        next_question = emscripten_get_now() + milliseconds_between_questions;
    };
    const Supervision supervision(&signals.supervisor);
    const std::optional<std::string> failure = failure_of([&] {
        run({inputs, size}, signals,
            [](std::string_view result) { worker_send_result(result.data(), result.size()); });
    });
    worker_send_end(failure.value_or("").c_str());
}

}  // namespace moonbeam
