#pragma once

#include <cstdint>
#include <vector>

namespace moonbeam {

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
