#pragma once

#include "core/system/job.hpp"
#include "editor/shell/actions.hpp"
#include "editor/shell/file_door.hpp"
#include "editor/shell/host.hpp"
#include "editor/shell/modals.hpp"
#include "editor/shell/page.hpp"
#include "editor/shell/settings.hpp"

namespace moonbeam::editor {

/// A line for the status bar that goes away by itself.
struct Notice {
    std::string text;
    bool is_warning = false;
    double until = 0;
};

/// How long a frame waits for each piece of background work, so that cheap results show at once.
inline constexpr Grace usual_grace{8};

/// What the level editor, the Lab and captures share: the pages, all that is modal, and the actions. It knows
/// none of the three.
class Shell {
public:
    using Change = std::function<void(Shell&)>;

    explicit Shell(Host its_host);

    /// Takes in background work. True if there is anything new to draw.
    bool update(double now);
    /// The same for running the clock of the game or of the page in view.
    bool advance(double seconds);
    bool is_busy() const { return modals.find<Task>() != nullptr || page_->is_busy(); }
    std::string window_title() const;
    void store_settings();

    /// In the order of the tab bar.
    const std::vector<std::shared_ptr<Page>>& pages() const { return pages_; }
    template <class Kind>
    std::vector<Kind*> all() const {
        std::vector<Kind*> found;
        for (const std::shared_ptr<Page>& page : pages_) {
            if (page->kind == Kind::page_kind) found.push_back(static_cast<Kind*>(page.get()));
        }
        return found;
    }
    Page& page() const { return *page_; }
    /// Null unless the page in view is of this kind.
    template <class Kind>
    Kind* shown() const {
        return page_->kind == Kind::page_kind ? static_cast<Kind*>(page_) : nullptr;
    }
    /// It does not show yet.
    void add(std::shared_ptr<Page> page);
    void show(Page& page);
    void show_home() { show(*pages_.front()); }
    /// It may ask first.
    static void close(Page& page);
    /// Without asking.
    void remove(const Page& page);

    void ask(Prompt prompt);
    void answer(std::size_t choice);
    void report(std::string title, std::string text) {
        ask({std::move(title), std::move(text), {{"OK", {}}}});
    }
    void ask_for_file(FileRequest request) { modals.add(Modals::Rank::file_request, std::move(request)); }
    void notify(std::string text) { notice = {std::move(text), false, now_ + 4}; }
    void warn(std::string text) { notice = {std::move(text), true, now_ + 8}; }

    /// Runs `work` in the background behind a dialog that can cancel it, and gives its result to `then`. It
    /// must own what it reads.
    template <class Work, class Then>
    void run_task(std::string title, Work work, Then then) {
        add_task({std::move(title), [work = std::move(work), then = std::move(then)]() -> Task::Sequel {
                      return [then, result = work()] { then(result); };
                  }});
    }
    void cancel_tasks();
    /// From 0 to 1. It stays at 0 for work that cannot tell.
    double task_progress() const { return task_job_.progress(); }
    /// When there was last no task.
    std::chrono::steady_clock::time_point tasks_began() const { return tasks_began_; }

    /// Does nothing if the action is not enabled.
    void perform(const Action& action);
    /// Performs the first enabled action with this chord.
    void press(const Chord& chord);

    /// Where a file dialog should start.
    std::filesystem::path likely_folder() const;
    void remember_recent(const std::filesystem::path& path);
    double now() const { return now_; }

    Host host;
    Settings settings;
    Actions actions;
    Modals modals;
    std::optional<Notice> notice;
    const FileDoor door{};
    /// While there is one, it covers the page in view, and has the whole window.
    std::unique_ptr<Page> game;
    /// Opens each file in the product that it is for.
    std::function<void(std::span<const std::filesystem::path>)> open_files;
    Grace grace = usual_grace;
    bool finished = false;

private:
    void interrupt_page();
    void add_task(Task task);
    /// True if one has ended.
    bool follow_tasks();

    std::vector<std::shared_ptr<Page>> pages_;
    Page* page_ = nullptr;

    Job<Task::Sequel> task_job_;
    std::chrono::steady_clock::time_point tasks_began_;
    Settings stored_settings_;
    double now_ = 0;
};

}  // namespace moonbeam::editor
