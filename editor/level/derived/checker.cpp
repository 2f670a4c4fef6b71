#include "editor/level/derived/checker.hpp"

#include "core/check/check.hpp"
#include "editor/level/derived/packing.hpp"
#include "editor/level/edits/solution_edits.hpp"

namespace moonbeam::editor {
namespace {

// An ordinary level is checked within this, so that its list of problems does not blink at each edit.
constexpr Grace quick_check{4};

void watch(Job<std::vector<Interruption>>::Link& link, const Level& level, bool solved) {
    link.publish(find_interruptions(solved ? solved_state(level) : level));
}

void play_after_edit(Job<std::variant<std::vector<Move>, std::string>>::Link& link,
                     const EditedLevel::EditToPlay& edit, const Level& level) {
    const std::optional<std::string> fault = fault_in_solution(level);
    if (!fault) return;
    if (auto mended = edit.changed_rights ? solution_for_new_rights(edit.before, level) : std::nullopt) {
        link.publish(std::move(*mended));
    } else if (!fault_in_solution(edit.before)) {
        link.publish(*fault);
    }
}

}  // namespace

bool Checker::update(const DerivedInputs& inputs) {
    bool news = check(inputs);
    news = watch_houses(inputs) || news;
    news = play_solution(inputs) || news;
    revision_ = inputs.edited.document().committed_revision();
    return news;
}

bool Checker::check(const DerivedInputs& inputs) {
    const Document& document = inputs.edited.document();
    const bool is_new = revision_ != document.committed_revision();
    if (is_new) {
        failure_.clear();
        checking_.start_portable([](auto& link, const Level& level) { link.publish(check_level(level)); },
                                 document.committed());
    }
    if (!poll_and_warn(checking_, inputs.warnings, "The level could not be checked",
                       is_new ? quick_check : Grace{}))
        return is_new;
    if (const std::optional<std::string>& why = checking_.failure())
        failure_ = {{Severity::error, {}, "the level could not be checked: " + *why}};
    return true;
}

bool Checker::watch_houses(const DerivedInputs& inputs) {
    const Document& document = inputs.edited.document();
    const Level& level = document.committed();
    const bool solved = inputs.edited.show_solved;
    shows_what_was_watched_ = !document.previewing() && !inputs.playhead.replay;
    if (revision_ != document.committed_revision() || watched_solved_ != solved) {
        watched_solved_ = solved;
        watching_.forget();
        // The solved state leaves out when the moves are made.
        const bool is_timed =
            solved && std::ranges::any_of(level.solution, [](const Move& move) { return move.tick > 0; });
        if (changes_by_itself(level) && !is_timed)
            watching_.start_portable([](auto& link, const auto&... given) { watch(link, given...); }, level,
                                     solved);
    }
    return poll_and_warn(watching_, inputs.warnings, "The houses could not be watched");
}

bool Checker::play_solution(const DerivedInputs& inputs) {
    const Document& document = inputs.edited.document();
    const bool is_new = revision_ != document.committed_revision();
    if (is_new) playing_.forget();
    if (const EditedLevel::EditToPlay* edit = is_new ? inputs.edited.edit_to_play() : nullptr)
        playing_.start_portable([](auto& link, const auto&... given) { play_after_edit(link, given...); },
                                *edit, document.committed());
    // A mended solution joins the last edit, which must not happen under the next one's preview.
    if (document.previewing() ||
        !poll_and_warn(playing_, inputs.warnings, "The stored solution could not be played",
                       is_new ? inputs.options.grace : Grace{}))
        return false;
    if (const auto& result = playing_.result()) {
        if (const auto* moves = std::get_if<std::vector<Move>>(&*result)) mended_solution_ = *moves;
        if (const auto* fault = std::get_if<std::string>(&*result))
            inputs.warnings.push_back(broken_solution_warning(*fault));
    }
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
