#include "editor/derived/checker.hpp"

#include <fmt/core.h>

#include "core/check/check.hpp"
#include "editor/document/edits/kept_solution.hpp"

namespace moonbeam::editor {
namespace {

// An ordinary level is checked within this, so that its list of problems does not blink at each edit.
constexpr Grace quick_check{4};

}  // namespace

bool Checker::update(const Request& request) {
    bool news = check(request);
    news = watch_houses(request) || news;
    news = play_solution(request) || news;
    revision_ = request.edited.document().committed_revision();
    return news;
}

bool Checker::check(const Request& request) {
    const Document& document = request.edited.document();
    const bool is_new = revision_ != document.committed_revision();
    if (is_new) {
        failure_.clear();
        checking_.start([level = document.committed()](auto& link) { link.publish(check_level(level)); });
    }
    if (!checking_.poll(is_new ? quick_check : Grace{})) return is_new;
    if (const std::optional<std::string>& why = checking_.failure()) {
        failure_ = {{Severity::error, {}, "the level could not be checked: " + *why}};
        request.warnings.push_back(fmt::format("The level could not be checked: {}.", *why));
    }
    return true;
}

bool Checker::watch_houses(const Request& request) {
    const Document& document = request.edited.document();
    const Level& level = document.committed();
    const bool solved = request.edited.show_solved;
    shows_what_was_watched_ = !document.previewing() && !request.playhead.replay;
    if (revision_ != document.committed_revision() || watched_solved_ != solved) {
        watched_solved_ = solved;
        watching_.forget();
        // The solved state leaves out when the moves are made.
        const bool is_timed =
            solved && std::ranges::any_of(level.solution, [](const Move& move) { return move.tick > 0; });
        if (changes_by_itself(level) && !is_timed)
            watching_.start([level, solved](auto& link) {
                link.publish(find_interruptions(solved ? solved_state(level) : level,
                                                [&] { return link.cancelled(); }));
            });
    }
    if (!watching_.poll()) return false;
    if (watching_.failure())
        request.warnings.push_back(fmt::format("The houses could not be watched: {}.", *watching_.failure()));
    return true;
}

bool Checker::play_solution(const Request& request) {
    const Document& document = request.edited.document();
    const bool is_new = revision_ != document.committed_revision();
    if (is_new) playing_.forget();
    if (const Level* before = is_new ? request.edited.level_before_edit_to_play() : nullptr)
        playing_.start([before = *before, level = document.committed()](auto& link) {
            if (const auto fault = fault_in_solution(level); fault && !fault_in_solution(before))
                link.publish(*fault);
        });
    if (!playing_.poll(is_new ? request.wishes.grace : Grace{})) return false;
    if (playing_.result()) request.warnings.push_back(broken_solution_warning(*playing_.result()));
    if (playing_.failure())
        request.warnings.push_back(
            fmt::format("The stored solution could not be played: {}.", *playing_.failure()));
    playing_.forget();
    return true;
}

std::optional<double> Checker::progress() const {
    return checking_.running() ? std::optional(checking_.progress()) : std::nullopt;
}

const Interruption* Checker::interruption_of(std::size_t index) const {
    if (!shows_what_was_watched_ || !watching_.result()) return nullptr;
    const std::vector<Interruption>& all = *watching_.result();
    const auto found = std::ranges::find(all, index, &Interruption::house);
    return found != all.end() ? &*found : nullptr;
}

}  // namespace moonbeam::editor
