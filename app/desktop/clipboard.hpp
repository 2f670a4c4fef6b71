#pragma once

#include <string>

namespace moonbeam::desktop {

/// The system's clipboard. A text that is too large for it stays here, and a notice stands in for it there.
class SystemClipboard {
public:
    enum class Reach : std::uint8_t { all_programs, this_window };

    std::string read();
    Reach write(const std::string& text);

private:
    std::string kept_;
    std::string notice_;
};

}  // namespace moonbeam::desktop
