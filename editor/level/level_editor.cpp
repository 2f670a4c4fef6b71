#include "editor/level/level_editor.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <utility>

#include "core/level/count_of.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/publish/published_pictures.hpp"
#include "editor/level/autosave.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/derived/gallery.hpp"
#include "editor/level/derived/picture_shelf.hpp"
#include "editor/level/file_history.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/files/pictures.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/level/plays/playtesting.hpp"

namespace moonbeam::editor {
namespace {

std::string line_about(const Draft& draft) {
    const std::string name = draft.level.name.empty() ? "Untitled" : draft.level.name;
    const std::tm* time = draft.written_at ? std::localtime(&*draft.written_at) : nullptr;
    return fmt::format("{} ({}{})", draft.origin.empty() ? name : draft.origin.string(),
                       count_of(draft.level.objects.size(), "object"),
                       time != nullptr ? fmt::format(", {:%Y-%m-%d at %H:%M:%S}", *time) : "");
}

}  // namespace

struct LevelEditor::Services {
    Autosave autosave;
    Advisor advisor;
    Gallery gallery;
    PlayReview plays;
    FileHistory file_history;
    PictureShelf shelf;
};

LevelEditor::LevelEditor(Shell& its_shell)
    : shell(its_shell),
      services_(new Services{.autosave = Autosave(shell.host.folders.state / "recovery"),
                             .file_history = FileHistory(shell.door)}) {}

LevelEditor::~LevelEditor() = default;

Advisor& LevelEditor::advisor() {
    return services_->advisor;
}
const Advisor& LevelEditor::advisor() const {
    return services_->advisor;
}
Gallery& LevelEditor::gallery() {
    return services_->gallery;
}
const Gallery& LevelEditor::gallery() const {
    return services_->gallery;
}
PlayReview& LevelEditor::plays() {
    return services_->plays;
}
const PlayReview& LevelEditor::plays() const {
    return services_->plays;
}
FileHistory& LevelEditor::file_history() {
    return services_->file_history;
}
const FileHistory& LevelEditor::file_history() const {
    return services_->file_history;
}
const Pictures& LevelEditor::pictures() const {
    return services_->shelf.pictures();
}

void LevelEditor::update() {
    if (const GamePage* game = running_game(shell); game != nullptr && game->is_over) {
        end_pack_run(*this);
        has_news_ = true;
    }
    has_news_ |= warn_of_autosave(services_->autosave.update(tabs(), shell.now(), shell.grace));
    const bool shows_pack = pack && bottom_panel == BottomPanel::pack;
    has_news_ |= advisor().update(tab() != nullptr ? &tab()->edited() : nullptr,
                                  shows_pack ? pack->entries() : std::span<const PackEntry>());
    if (tab() != nullptr && tab()->playtest) {
        if (const auto& moves = tab()->playtest->session().winning_moves())
            advisor().suspect(tab()->edited(), *moves);
    }
    has_news_ |= follow_plays(*this);
    has_news_ |= gallery().update();
}

void LevelEditor::watch_files() {
    services_->shelf.look_at(pictures_wanted(*this), {});
    has_news_ |= pack && shell.modals.empty() && pack->refresh();
    for (Tab* each : tabs()) has_news_ |= follow_disk(shell, *each);
}

void LevelEditor::catch_up() {
    file_history().follow(tabs());
    if (Tab* shown = tab()) {
        has_news_ |= shown->canvas.update(
            {shell.settings.show_ghosts, bottom_panel == BottomPanel::bodies, shell.grace});
        has_news_ |= shown->playtest && shown->playtest->update(shell.grace, shown->edited().warnings);
    }
    if (pack && pack->update(shell.grace, advisor().warnings)) {
        has_news_ = true;
        services_->shelf.look_at(pictures_wanted(*this), {});
    }
    follow_pictures();
}

bool LevelEditor::take_news() {
    show_warnings();
    const std::array<double, 3> progress = progress_to_show();
    has_news_ |= std::exchange(progress_shown_, progress) != progress;
    return std::exchange(has_news_, false);
}

bool LevelEditor::is_busy() const {
    return (bottom_panel == BottomPanel::plays && plays().is_busy()) ||
           services_->shelf.is_reading_new_ones() || (pack && pack->is_busy());
}

void LevelEditor::offer_recovery() {
    const Recovery::Abandoned found = services_->autosave.recovery().claim_abandoned();
    if (found.drafts.empty() && found.unreadable.empty())
        return services_->autosave.recovery().release_abandoned();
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
        if (warn_of_autosave(services_->autosave.keep_all_now(tabs())))
            return services_->autosave.recovery().release_abandoned();
        services_->autosave.recovery().discard_abandoned(nullptr);
    };
    shell.ask({"Recover unsaved work?",
               text,
               {{"Recover", recover},
                {"Discard", [this] { discard_drafts(); }},
                {"Later", [this] { services_->autosave.recovery().release_abandoned(); }}}});
}

void LevelEditor::discard_drafts() {
    static_cast<void>(shell.door.change("Discard unsaved work", FileStep::Sort::output, [&](FileStep& step) {
        services_->autosave.recovery().discard_abandoned(&step);
        step.after_undo = [this] { offer_recovery(); };
        return FileStep::Result{};
    }));
    shell.notify("Discarded. Edit > Undo the last change to files brings it back.");
}

void LevelEditor::write_drafts() {
    warn_of_autosave(services_->autosave.keep_all_now(tabs()));
}

bool LevelEditor::warn_of_autosave(const std::optional<std::string>& failure) {
    if (failure) shell.warn("Autosave failed. " + *failure);
    return failure.has_value();
}

Tab& LevelEditor::add_tab(Level level) {
    const auto added = std::make_shared<Tab>(std::move(level), ++tabs_made_);
    added->ask_to_close = [this, &closing = *added] { close_tab(*this, closing); };
    shell.add(added);
    shell.show(*added);
    return *added;
}

void LevelEditor::remove_tab(const Tab& tab) {
    services_->autosave.forget(tab.number());
    shell.remove(tab);
}

void LevelEditor::show_warnings() {
    // During a gesture the status bar shows its hint, and a warning could pass unseen.
    if (shell.page().has_gesture()) return;
    std::vector<std::string> all;
    if (tab() != nullptr) all = std::exchange(tab()->edited().warnings, {});
    std::ranges::copy(std::exchange(advisor().warnings, {}), std::back_inserter(all));
    if (all.empty()) return;
    shell.warn(fmt::format("{}", fmt::join(all, " ")));
    has_news_ = true;
}

void LevelEditor::follow_pictures() {
    services_->shelf.take_result();
    if (tab() == nullptr) return;
    const std::filesystem::path& file = tab()->file.path;
    const std::filesystem::path pack_file = is_in_pack(*this) ? pack->path() : std::filesystem::path();
    // Which pictures are outside depends on where the tab is saved, and on its pack.
    const std::uint64_t tab_in_place = std::hash<std::string>{}(
        fmt::format("{}\n{}\n{}", tab()->number(), file.string(), pack_file.string()));
    const auto state = [&] {
        return std::array{tab_in_place, tab()->document().committed_revision(), services_->shelf.revision()};
    };
    if (pictures_followed_for_ == state()) return;
    services_->shelf.look_at(pictures_wanted(*this), shell.grace);
    const Level& level = tab()->document().committed();
    tab()->picture_problems = picture_problems(level, pictures(), file);
    if (!file.empty()) {
        for (const OutsidePicture& picture : outside_pictures(level, {.file = file}, pack_file))
            tab()->picture_problems.push_back(picture.warning());
    }
    pictures_followed_for_ = state();
    has_news_ = true;
}

std::array<double, 3> LevelEditor::progress_to_show() const {
    constexpr double steps = 50;
    if (tab() == nullptr) return {};
    const double solving =
        shell.settings.show_solver ? advisor().progress_for(tab()->edited()).value_or(0) : 0;
    return {std::round(steps * solving),
            std::round(steps * tab()->canvas.derived().shown().seeking().value_or(0)),
            std::round(steps * tab()->canvas.derived().checker().progress().value_or(0))};
}

const Leg* LevelEditor::focused_leg() const {
    if (tab() == nullptr || bottom_panel != BottomPanel::light || !tab()->canvas.focused_leg) return nullptr;
    const std::vector<Leg>& legs = tab()->canvas.shown().trace.legs;
    return *tab()->canvas.focused_leg < legs.size() ? &legs[*tab()->canvas.focused_leg] : nullptr;
}

}  // namespace moonbeam::editor
