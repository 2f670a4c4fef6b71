#include "core/system/end_requests.hpp"

#include <atomic>
#include <csignal>

namespace moonbeam {
namespace {

#ifdef _WIN32
constexpr int terminal_closed = SIGBREAK;
#else
constexpr int terminal_closed = SIGHUP;
#endif

std::atomic<bool> asked_to_end = false;

}  // namespace

EndRequests::EndRequests(From from) {
    for (const int signal : {SIGINT, SIGTERM, terminal_closed}) {
        if (signal == SIGINT || from == From::anywhere)
            earlier_handlers_.emplace_back(signal, std::signal(signal, [](int) { asked_to_end = true; }));
    }
}

EndRequests::~EndRequests() {
    for (const auto& [signal, handler] : earlier_handlers_) std::signal(signal, handler);
}

bool EndRequests::asked() {
    return asked_to_end;
}

}  // namespace moonbeam
