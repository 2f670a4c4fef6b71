#include "core/system/calendar.hpp"

#include <fmt/chrono.h>

namespace moonbeam {

std::string todays_date() {
    constexpr int first_year = 1900;
    const std::tm today = fmt::localtime(std::time(nullptr));
    return fmt::format("{}-{:02}-{:02}", first_year + today.tm_year, today.tm_mon + 1, today.tm_mday);
}

}  // namespace moonbeam
