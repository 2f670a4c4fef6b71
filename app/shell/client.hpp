#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "editor/toolkit/input_queue.hpp"

namespace moonbeam::shell {

/// What runs in a window or in a page.
struct Client {
    ui::InputQueue& input;
    /// Time has passed. True if that changed what is shown.
    std::function<bool(double now, bool minimised)> update;
    std::function<void(double scale)> run_frame;
    std::function<double()> ui_scale;
    std::function<std::string()> title;
    std::function<void()> close_requested;
    std::function<void(const std::vector<std::filesystem::path>&)> files_dropped;
    std::function<bool()> finished;
    /// Whether `update` may soon have news even without input. May be empty.
    std::function<bool()> is_busy;
};

}  // namespace moonbeam::shell
