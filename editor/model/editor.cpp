#include "editor/model/editor.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/io/text.hpp"
#include "editor/model/storage/file_commands.hpp"
#include "editor/model/storage/pack_commands.hpp"

namespace moonbeam::editor {
namespace {

constexpr double watch_interval = 1;

// Writing a draft takes longer for a large level, so it is done less often.
double draft_interval(const Level& level) {
    return 1 + static_cast<double>(level.objects.size()) / 5000;
}

}  // namespace

Editor::Editor(UserFolders user_folders, Clipboard system_clipboard)
    : folders(std::move(user_folders)),
      clipboard(std::move(system_clipboard)),
      recovery_(folders.state / "recovery") {
    const LoadedSettings loaded = load_settings(folders.settings_file());
    stored_settings_ = settings = loaded.settings;
    if (loaded.damage) warn("Using default settings where needed. " + loaded.damage->message());
}

void Editor::start(std::span<const std::filesystem::path> files) {
    if (files.empty() && settings.recent_files.empty()) open_sample(*this, sample_levels().front());
    for (const std::filesystem::path& file : files) open_file(*this, file);
    offer_recovery();
}

void Editor::offer_recovery() {
    const Recovery::Abandoned found = recovery_.claim_abandoned();
    if (found.drafts.empty() && found.unreadable.empty()) return recovery_.release_abandoned();
    std::string text = "Moonbeam was closed with unsaved work:\n";
    for (const Draft& draft : found.drafts) {
        const std::string name = draft.level.name.empty() ? "Untitled" : draft.level.name;
        text += fmt::format("\n• {} ({})", draft.origin.empty() ? name : draft.origin.string(),
                            count_of(draft.level.objects.size(), "object"));
    }
    for (const FileError& error : found.unreadable)
        text += "\n• Cannot be read, and will be set aside: " + error.message();
    const auto recover = [this, drafts = found.drafts] {
        for (const Draft& draft : drafts) open_draft(*this, draft);
        // The old drafts go only once the new ones are safe.
        keep_drafts(true) ? recovery_.discard_abandoned() : recovery_.release_abandoned();
    };
    ask({"Recover unsaved work?",
         text,
         {{"Recover", recover},
          {"Discard", [this] { recovery_.discard_abandoned(); }},
          {"Later", [this] { recovery_.release_abandoned(); }}}});
}

bool Editor::update(double now, bool minimised) {
    const double elapsed = now - std::exchange(now_, now);
    bool changed = !minimised && advance_clocks(elapsed);
    if (notice && now >= notice->until) {
        notice.reset();
        changed = true;
    }
    changed = follow_background_work() || changed;
    changed = show_warnings() || changed;
    changed = !keep_drafts(false) || changed;
    if (now >= next_watch_) {
        next_watch_ = now + watch_interval;
        store_settings();
        changed = (pack && !blocked() && pack->refresh()) || changed;
        for (const std::shared_ptr<Tab>& each : tabs_) changed = follow_disk(*this, *each) || changed;
    }
    return changed;
}

bool Editor::follow_background_work() {
    bool changed = advisor.update(current_, pack && bottom_panel == BottomPanel::pack ? &*pack : nullptr);
    changed = (current_ != nullptr && current_->poll()) || changed;
    if (surprise.poll()) {
        if (surprise.failure()) warn(fmt::format("No puzzle was made: {}.", *surprise.failure()));
        changed = true;
    }
    // It waits for a quiet moment, so that no tab opens under a drag.
    if (surprise.result() && !blocked() && (current_ == nullptr || !current_->gesture)) {
        open_sample(*this, *surprise.result());
        current_->mark_saved(false);
        surprise.forget();
        changed = true;
    }
    const double progress = current_ != nullptr && settings.show_solver
                                ? std::round(advisor.progress_for(*current_).value_or(0) * 20)
                                : 0;
    return std::exchange(progress_shown_, progress) != progress || changed;
}

bool Editor::show_warnings() {
    // During a gesture the status bar shows its hint, and a warning could pass unseen.
    if (current_ != nullptr && current_->gesture) return false;
    std::vector<std::string> all = std::exchange(advisor.warnings, {});
    if (current_ != nullptr) {
        all.insert(all.begin(), current_->warnings.begin(), current_->warnings.end());
        current_->warnings.clear();
    }
    if (all.empty()) return false;
    warn(fmt::format("{}", fmt::join(all, " ")));
    return true;
}

bool Editor::advance_clocks(double seconds) {
    if (shows_lab_ && !blocked()) return lab.advance(seconds);
    if (current_ == nullptr || blocked()) return false;
    if (current_->playtest) {
        const bool animating = current_->playtest->animating();
        current_->playtest->advance(seconds);
        return animating || current_->playtest->game().deadline();
    }
    if (!current_->timeline_running) return false;
    current_->tick = std::min(current_->tick + timeline_clock_.ticks_in(seconds / current_->slowdown),
                              current_->timeline_end());
    current_->timeline_running = current_->has_timeline() && current_->tick < current_->timeline_end();
    return true;
}

bool Editor::keep_drafts(bool at_once) {
    bool all_kept = true;
    for (const std::shared_ptr<Tab>& each : tabs_) {
        const Document& document = each->document();
        if (!document.unsaved()) {
            if (drafts_.erase(each->number()) > 0) recovery_.forget(each->number());
            continue;
        }
        KeptDraft& draft = drafts_[each->number()];
        if (draft.revision == document.committed_revision() || (!at_once && now_ < draft.not_before))
            continue;
        const auto kept =
            recovery_.keep(each->number(), {document.committed(), each->file.path, each->file.content_hash});
        constexpr double retry_after = 30;
        draft = {kept ? document.committed_revision() : 0,
                 now_ + (kept ? draft_interval(document.committed()) : retry_after)};
        if (!kept) warn("Autosave failed. " + kept.error().message());
        all_kept = all_kept && kept;
    }
    return all_kept;
}

void Editor::store_settings() {
    if (settings == stored_settings_) return;
    stored_settings_ = settings;
    if (const auto saved = save_settings(settings, folders.settings_file()); !saved)
        warn(saved.error().message());
}

void Editor::store_everything() {
    keep_drafts(true);
    store_settings();
}

Tab* Editor::find_tab(std::uint64_t number) const {
    const auto found = std::ranges::find(tabs_, number, &Tab::number);
    return found == tabs_.end() ? nullptr : found->get();
}

void Editor::show_tab(Tab* tab) {
    if (current_ != nullptr && current_ != tab) current_->finish_gesture();
    current_ = tab;
    shows_lab_ = false;
}

void Editor::show_lab() {
    show_tab(nullptr);
    shows_lab_ = true;
}

Tab& Editor::add_tab(Level level) {
    show_tab(tabs_.emplace_back(std::make_shared<Tab>(std::move(level), ++tabs_made_)).get());
    return *current_;
}

void Editor::remove_tab(const Tab& tab) {
    drafts_.erase(tab.number());
    recovery_.forget(tab.number());
    const bool was_current = &tab == current_;
    const auto next = tabs_.erase(std::ranges::find(tabs_, &tab, &std::shared_ptr<Tab>::get));
    if (was_current) current_ = tabs_.empty() ? nullptr : (next == tabs_.end() ? tabs_.back() : *next).get();
}

void Editor::ask(Prompt prompt) {
    if (current_ != nullptr) current_->finish_gesture();
    prompts.push_back(std::move(prompt));
}

void Editor::answer(std::size_t choice) {
    const std::function<void()> chosen = std::move(prompts.front().choices.at(choice).chosen);
    prompts.pop_front();
    if (chosen) chosen();
}

std::optional<Handle> Editor::handle_under(const Pointer& at) const {
    const std::optional<Handle> handle = at.keys.alt ? std::nullopt : handle_at(*current_, at.at);
    // With a drawing tool, a press on an end starts the next shape there.
    const bool usable = brush.tool == Tool::select ||
                        (brush.tool != Tool::route && handle && handle->role == Handle::Role::turn);
    return usable ? handle : std::nullopt;
}

const Leg* Editor::focused_leg() const {
    if (current_ == nullptr || bottom_panel != BottomPanel::light || !current_->focused_leg) return nullptr;
    const std::vector<Leg>& legs = current_->shown().trace.legs;
    return *current_->focused_leg < legs.size() ? &legs[*current_->focused_leg] : nullptr;
}

std::string Editor::window_title() const {
    std::string title = "Moonbeam";
    if (!prompts.empty()) return prompts.front().title + " - " + title;
    if (shows_lab_)
        return fmt::format("Lab: {}{}{} - {}", lab.page().title, lab.scene().score().empty() ? "" : " - ",
                           lab.scene().score(), title);
    if (current_ == nullptr) return title;
    if (current_->playtest) title = (current_->playtest->game().won_at() ? "Won - " : "Playtest - ") + title;
    return fmt::format("{}{} - {}", printable(current_->title()), current_->document().unsaved() ? "*" : "",
                       title);
}

}  // namespace moonbeam::editor
