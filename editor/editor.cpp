#include "editor/editor.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <utility>

#include "core/io/text.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/publish/published_pictures.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_sharing.hpp"
#include "editor/level/files/pictures.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/level/plays/playtesting.hpp"
#include "editor/opening.hpp"
#include "editor/shell/settings_file.hpp"

namespace moonbeam::editor {
namespace {

constexpr double watch_interval = 1;

std::string line_about(const Draft& draft) {
    const std::string name = draft.level.name.empty() ? "Untitled" : draft.level.name;
    const std::tm* time = draft.written_at ? std::localtime(&*draft.written_at) : nullptr;
    return fmt::format("{} ({}{})", draft.origin.empty() ? name : draft.origin.string(),
                       count_of(draft.level.objects.size(), "object"),
                       time != nullptr ? fmt::format(", {:%Y-%m-%d at %H:%M:%S}", *time) : "");
}

}  // namespace

Editor::Editor(UserFolders user_folders, Clipboard system_clipboard)
    : folders(std::move(user_folders)),
      clipboard(std::move(system_clipboard)),
      autosave_(folders.state / "recovery") {
    const LoadedSettings loaded = load_settings(folders.settings_file());
    stored_settings_ = settings = loaded.settings;
    if (loaded.damage) warn("Using default settings where needed. " + loaded.damage->message());
}

void Editor::start(std::span<const std::filesystem::path> files) {
    const bool shows_a_link = current_ != nullptr || shows_lab_ || pack_run;
    if (files.empty() && !shows_a_link && settings.recent_files.empty())
        open_sample(*this, sample_levels().front());
    open_files(*this, files);
    offer_recovery();
}

void Editor::offer_recovery() {
    const Recovery::Abandoned found = autosave_.recovery().claim_abandoned();
    if (found.drafts.empty() && found.unreadable.empty()) return autosave_.recovery().release_abandoned();
    std::string text = "Moonbeam was closed with unsaved work:\n";
    std::set<std::filesystem::path> origins;
    for (const Draft& draft : found.drafts) {
        text += "\n• " + line_about(draft);
        if (!draft.origin.empty() && !origins.insert(draft.origin).second) text += ", to be opened as a copy";
    }
    for (const FileError& error : found.unreadable)
        text += "\n• Cannot be read, and will be set aside: " + error.message();
    const auto recover = [this, drafts = found.drafts] {
        for (const Draft& draft : drafts) open_draft(*this, draft);
        // The old drafts go only once the new ones are safe.
        if (warn_of(autosave_.keep_all_now(tabs_))) return autosave_.recovery().release_abandoned();
        autosave_.recovery().discard_abandoned(nullptr);
    };
    ask({"Recover unsaved work?",
         text,
         {{"Recover", recover},
          {"Discard", [this] { discard_drafts(); }},
          {"Later", [this] { autosave_.recovery().release_abandoned(); }}}});
}

void Editor::discard_drafts() {
    static_cast<void>(
        file_history.door.change("Discard unsaved work", FileStep::Sort::output, [&](FileStep& step) {
            autosave_.recovery().discard_abandoned(&step);
            step.after_undo = [this] { offer_recovery(); };
            return FileStep::Result{};
        }));
    notify("Discarded. Edit > Undo the last change to files brings it back.");
}

// The text is confirmed in an editor of its own, so that nothing changes here before the designer says so.
void Editor::note_typing(const std::function<void(Editor&)>& confirm) {
    for (const std::shared_ptr<Tab>& each : tabs_) {
        if (std::exchange(each->with_typed_text, std::nullopt)) ++each->typed_revision;
    }
    if (!confirm || current_ == nullptr) return;
    Editor rehearsal(folders, clipboard);
    rehearsal.tabs_made_ = current_->number() - 1;
    Tab& twin = rehearsal.add_tab(current_->document().committed());
    twin.file.path = current_->file.path;
    twin.edited().select(current_->selected());
    twin.edited().selected_vertex = current_->edited().selected_vertex;
    twin.edited().show_solved = current_->edited().show_solved;
    if (current_->edited().open_copy()) twin.edited().open_copy(*current_->edited().open_copy());
    confirm(rehearsal);
    if (twin.document().steps().empty()) return;
    current_->with_typed_text = twin.document().committed();
    ++current_->typed_revision;
}

bool Editor::update(double now, bool minimised) {
    const double elapsed = now - std::exchange(now_, now);
    if (pack_run && minimised) pack_run->screens.pause();
    bool changed = false;
    if (notice && now >= notice->until) {
        notice.reset();
        changed = true;
    }
    changed = warn_of(autosave_.update(tabs_, now, grace)) || changed;
    if (now >= next_watch_) {
        next_watch_ = now + watch_interval;
        store_settings();
        shelf_.look_at(pictures_wanted(*this), {});
        changed = (pack && !blocked() && pack->refresh()) || changed;
        for (const std::shared_ptr<Tab>& each : tabs_) changed = follow_disk(*this, *each) || changed;
    }
    changed = follow_background_work() || changed;
    if (capture_ != nullptr) changed = capture_->update(now, grace) || changed;
    apply([&] { changed = (!minimised && advance_clocks(elapsed)) || changed; });
    changed = show_warnings() || changed;
    const std::array<double, 3> progress = progress_to_show();
    changed = std::exchange(progress_shown_, progress) != progress || !tasks_.empty() || changed;
    return std::exchange(has_news_, false) || changed;
}

void Editor::apply(const std::function<void()>& change) {
    change();
    file_history.follow(tabs_);
    const DerivedOptions options{settings.show_ghosts, bottom_panel == BottomPanel::bodies, grace};
    if (current_ != nullptr && current_->canvas.update(options)) has_news_ = true;
    if (current_ != nullptr && current_->playtest &&
        current_->playtest->update(grace, current_->edited().warnings))
        has_news_ = true;
    if (pack && pack->update(grace, advisor.warnings)) {
        has_news_ = true;
        shelf_.look_at(pictures_wanted(*this), {});
    }
    follow_pictures();
}

void Editor::follow_pictures() {
    shelf_.take_result();
    if (current_ == nullptr) return;
    const std::filesystem::path& file = current_->file.path;
    const std::filesystem::path pack_file = is_in_pack(*this) ? pack->path() : std::filesystem::path();
    // Which pictures are outside depends on where the tab is saved, and on its pack.
    const std::uint64_t tab_in_place = std::hash<std::string>{}(
        fmt::format("{}\n{}\n{}", current_->number(), file.string(), pack_file.string()));
    const auto state = [&] {
        return std::array{tab_in_place, current_->document().committed_revision(), shelf_.revision()};
    };
    if (pictures_followed_for_ == state()) return;
    shelf_.look_at(pictures_wanted(*this), grace);
    const Level& level = current_->document().committed();
    current_->picture_problems = picture_problems(level, pictures(), file);
    if (!file.empty()) {
        for (const OutsidePicture& picture : outside_pictures(level, {.file = file}, pack_file))
            current_->picture_problems.push_back(picture.warning());
    }
    pictures_followed_for_ = state();
    has_news_ = true;
}

std::optional<Level> Editor::prefab_in_hand() const {
    // The level and the pack may each have a prefab of that name, so the id comes first.
    for (const auto find : {find_version_of, find_counterpart}) {
        for (const std::span<const Prefab> prefabs : {std::span<const Prefab>(current_->level().prefabs),
                                                      pack ? pack->prefabs() : std::span<const Prefab>()}) {
            if (const Prefab* found = find(prefabs, {.name = brush.prefab, .id = brush.prefab_id}))
                return level_of_one_copy(prefabs, found->name);
        }
    }
    return std::nullopt;
}

bool Editor::is_busy() const {
    if (!tasks_.empty() || (bottom_panel == BottomPanel::plays && plays.is_busy()) ||
        shelf_.is_reading_new_ones() || (pack && pack->is_busy()) ||
        (capture_ != nullptr && capture_->is_busy()))
        return true;
    return current_ != nullptr &&
           (current_->canvas.derived().is_busy() || (current_->playtest && current_->playtest->is_busy()));
}

void Editor::follow_tasks() {
    // The designer is waiting for a task anyway, and a dialog that only flashes up would be a nuisance.
    while (const std::optional<Tasks::Ended> ended = tasks_.update(4 * grace)) {
        has_news_ = true;
        if (ended->sequel) {
            ended->sequel();
        } else {
            report(ended->title + " failed", "The cause: " + ended->failure + ".");
        }
    }
}

std::array<double, 3> Editor::progress_to_show() const {
    constexpr double steps = 50;
    if (current_ == nullptr) return {};
    const double solving = settings.show_solver ? advisor.progress_for(current_->edited()).value_or(0) : 0;
    return {std::round(steps * solving),
            std::round(steps * current_->canvas.derived().shown().seeking().value_or(0)),
            std::round(steps * current_->canvas.derived().checker().progress().value_or(0))};
}

bool Editor::follow_background_work() {
    follow_tasks();
    const bool shows_pack = pack && bottom_panel == BottomPanel::pack;
    const bool changed = advisor.update(current_ != nullptr ? &current_->edited() : nullptr,
                                        shows_pack ? pack->entries() : std::span<const PackEntry>());
    if (current_ != nullptr && current_->playtest) {
        if (const auto& moves = current_->playtest->session().winning_moves())
            advisor.suspect(current_->edited(), *moves);
    }
    const bool has_report = follow_plays(*this);
    return gallery.update() || has_report || changed;
}

bool Editor::show_warnings() {
    // During a gesture the status bar shows its hint, and a warning could pass unseen.
    if (current_ != nullptr && current_->gesture) return false;
    std::vector<std::string> all = std::exchange(advisor.warnings, {});
    if (current_ != nullptr) {
        all.insert(all.begin(), current_->edited().warnings.begin(), current_->edited().warnings.end());
        current_->edited().warnings.clear();
    }
    if (all.empty()) return false;
    warn(fmt::format("{}", fmt::join(all, " ")));
    return true;
}

bool Editor::advance_clocks(double seconds) {
    if (pack_run && pack_run->is_over) {
        end_pack_run(*this);
        return true;
    }
    if (pack_run) return prompts.empty() && pack_run->screens.advance(seconds);
    if (shows_lab_ && !blocked()) return lab.advance(seconds);
    if (capture_ != nullptr && !blocked()) return capture_->advance(seconds);
    if (current_ == nullptr || blocked()) return false;
    if (current_->playtest) return current_->playtest->advance(seconds);
    Playhead& playhead = current_->canvas.playhead;
    if (!playhead.running) return false;
    // A timeline that is too heavy for real time runs as fast as it can be worked out.
    if (current_->canvas.derived().is_seeking()) return false;
    playhead.tick = std::min(playhead.tick + timeline_clock_.ticks_in(seconds, playhead.speed),
                             current_->canvas.timeline_end());
    playhead.running =
        playhead.running && current_->has_timeline() && playhead.tick < current_->canvas.timeline_end();
    return true;
}

bool Editor::warn_of(const Autosave::Failure& failure) {
    if (failure) warn("Autosave failed. " + *failure);
    return failure.has_value();
}

void Editor::store_settings() {
    if (settings == stored_settings_) return;
    stored_settings_ = settings;
    if (const auto saved = save_settings(settings, folders.settings_file()); !saved)
        warn(saved.error().message());
}

void Editor::store_everything() {
    warn_of(autosave_.keep_all_now(tabs_));
    store_settings();
}

Tab* Editor::find_tab(std::uint64_t number) const {
    const auto found = std::ranges::find(tabs_, number, &Tab::number);
    return found == tabs_.end() ? nullptr : found->get();
}

void Editor::show_tab(Tab* tab) {
    if (current_ != nullptr && current_ != tab) {
        cancel_form(*this);
        current_->finish_gesture();
        // It would seem to be about the other level.
        if (notice && notice->is_warning) notice.reset();
    }
    current_ = tab;
    shows_lab_ = false;
    capture_ = nullptr;
}

void Editor::show_lab() {
    show_tab(nullptr);
    shows_lab_ = true;
}

void Editor::show_capture(CaptureViewer* viewer) {
    show_tab(nullptr);
    capture_ = viewer;
}

void Editor::add_capture(std::unique_ptr<OpenCapture> source) {
    show_capture(captures_.emplace_back(std::make_shared<CaptureViewer>(std::move(source))).get());
    capture_->update(now_, grace);
}

void Editor::close_capture(const CaptureViewer* viewer) {
    const bool was_shown = viewer == capture_;
    std::erase_if(captures_,
                  [&](const std::shared_ptr<CaptureViewer>& open) { return open.get() == viewer; });
    if (!was_shown) return;
    if (!captures_.empty()) return show_capture(captures_.back().get());
    show_tab(tabs_.empty() ? nullptr : tabs_.back().get());
}

Tab& Editor::add_tab(Level level) {
    show_tab(tabs_.emplace_back(std::make_shared<Tab>(std::move(level), ++tabs_made_)).get());
    return *current_;
}

void Editor::remove_tab(const Tab& tab) {
    autosave_.forget(tab.number());
    const bool was_current = &tab == current_;
    const auto next = tabs_.erase(std::ranges::find(tabs_, &tab, &std::shared_ptr<Tab>::get));
    if (was_current) current_ = tabs_.empty() ? nullptr : (next == tabs_.end() ? tabs_.back() : *next).get();
}

void Editor::ask(Prompt prompt) {
    cancel_form(*this);
    if (current_ != nullptr) current_->finish_gesture();
    prompts.push_back(std::move(prompt));
}

void Editor::answer(std::size_t choice) {
    const std::function<void()> chosen = std::move(prompts.front().choices.at(choice).chosen);
    prompts.pop_front();
    if (chosen) chosen();
}

std::optional<Handle> Editor::handle_under(const Pointer& at) const {
    const std::optional<Handle> handle = at.keys.alt ? std::nullopt : handle_at(current_->canvas, at.at);
    // With a drawing tool, a press on an end starts the next shape there.
    const bool usable = brush.tool == Tool::select ||
                        (facts_of_tool(brush.tool).places && handle && handle->role == Handle::Role::turn);
    return usable ? handle : std::nullopt;
}

const Leg* Editor::focused_leg() const {
    if (current_ == nullptr || bottom_panel != BottomPanel::light || !current_->canvas.focused_leg)
        return nullptr;
    const std::vector<Leg>& legs = current_->canvas.shown().trace.legs;
    return *current_->canvas.focused_leg < legs.size() ? &legs[*current_->canvas.focused_leg] : nullptr;
}

std::string Editor::window_title() const {
    std::string title = "Moonbeam";
    if (!prompts.empty()) return prompts.front().title + " - " + title;
    if (pack_run) return pack_run->screens.title();
    if (shows_lab_) {
        const std::string score = lab.shows_own() ? "" : lab.scene().score();
        return fmt::format("Lab: {}{}{} - {}", lab.page().title, score.empty() ? "" : " - ", score, title);
    }
    if (capture_ != nullptr)
        return fmt::format("{}{} - {}", printable(capture_->source().name()),
                           capture_->has_frame() ? fmt::format(" - frame {}", capture_->frame().number) : "",
                           title);
    if (current_ == nullptr) return title;
    if (current_->playtest)
        title = (current_->playtest->session().game().won_at() ? "Won - " : "Playtest - ") + title;
    return fmt::format("{}{} - {}", printable(current_->title()), current_->document().unsaved() ? "*" : "",
                       title);
}

}  // namespace moonbeam::editor
