#include "editor/shell/shell.hpp"

#include <utility>

namespace moonbeam::editor {
namespace {

class HomePage : public Page {
public:
    HomePage() : Page(PageKind::home) {}

    std::string title() const override { return "Home"; }
};

}  // namespace

Shell::Shell(Host its_host) : host(std::move(its_host)) {
    page_ = pages_.emplace_back(std::make_shared<HomePage>()).get();
    const LoadedSettings loaded = load_settings(host.folders.settings_file());
    stored_settings_ = settings = loaded.settings;
    if (loaded.damage) warn("Using default settings where needed. " + loaded.damage->message());
}

bool Shell::update(double now) {
    now_ = now;
    bool news = notice && now >= notice->until;
    if (news) notice.reset();
    news = follow_tasks() || news;
    return page_->update(now, grace) || modals.find<Task>() != nullptr || news;
}

bool Shell::advance(double seconds) {
    if (game) return modals.find<Prompt>() == nullptr && game->advance(seconds);
    return modals.empty() && page_->advance(seconds);
}

std::string Shell::window_title() const {
    const auto* prompt = modals.find<Prompt>();
    if (game && prompt == nullptr) return game->title();
    const std::string subject = prompt != nullptr ? prompt->title : page_->window_title();
    return subject.empty() ? "Moonbeam" : subject + " - Moonbeam";
}

void Shell::store_settings() {
    if (settings == stored_settings_) return;
    stored_settings_ = settings;
    if (const auto saved = save_settings(settings, host.folders.settings_file()); !saved)
        warn(saved.error().message());
}

void Shell::add(std::shared_ptr<Page> page) {
    const auto place =
        std::ranges::find_if(pages_, [&](const auto& open) { return open->kind > page->kind; });
    pages_.insert(place, std::move(page));
}

void Shell::interrupt_page() {
    modals.drop(Modals::Rank::form);
    page_->finish_gesture();
}

void Shell::show(Page& page) {
    if (page_ == &page) return;
    interrupt_page();
    // It would seem to be about the other level.
    if (page_->kind == PageKind::level && notice && notice->is_warning) notice.reset();
    page_ = &page;
}

void Shell::close(Page& page) {
    // A copy, since it may remove the page that holds it.
    if (const std::function<void()> ask = page.ask_to_close) ask();
}

// The next page of its kind takes its place, or else the last one before it that could be closed too.
void Shell::remove(const Page& page) {
    const auto place = std::ranges::find(pages_, &page, &std::shared_ptr<Page>::get);
    if (page_ == &page) {
        const bool has_next = place + 1 != pages_.end() && place[1]->kind == page.kind;
        page_ = (has_next ? place[1] : place[-1]->ask_to_close ? place[-1] : pages_.front()).get();
    }
    pages_.erase(place);
}

void Shell::ask(Prompt prompt) {
    interrupt_page();
    modals.add(Modals::Rank::prompt, std::move(prompt));
}

void Shell::answer(std::size_t choice) {
    const Prompt prompt = modals.take<Prompt>().value();
    if (prompt.choices.at(choice).chosen) prompt.choices[choice].chosen();
}

void Shell::add_task(Task task) {
    page_->finish_gesture();
    if (modals.find<Task>() == nullptr) tasks_began_ = std::chrono::steady_clock::now();
    modals.add(Modals::Rank::task, std::move(task));
    follow_tasks();
}

bool Shell::follow_tasks() {
    bool has_ended = false;
    while (const Task* task = modals.find<Task>()) {
        const bool starts = !task_job_.running();
        if (starts) task_job_.start([work = task->work](auto& link) { link.publish(work()); });
        // The designer is waiting for a task anyway, and a dialog that only flashes up would be a nuisance.
        task_job_.poll(starts ? 4 * grace : Grace{});
        if (task_job_.running()) break;
        has_ended = true;
        const std::string title = modals.take<Task>()->title;
        const std::optional<Task::Sequel> sequel = task_job_.result();
        const std::string failure = task_job_.failure().value_or("");
        task_job_.forget();
        if (sequel) {
            (*sequel)();
        } else {
            report(title + " failed", "The cause: " + failure + ".");
        }
    }
    return has_ended;
}

void Shell::cancel_tasks() {
    task_job_.forget();
    modals.drop(Modals::Rank::task);
}

void Shell::perform(const Action& action) {
    if (!action.enabled()) return;
    if (!action.keeps_gesture && page_->has_gesture()) page_->finish_gesture();
    if (action.enabled()) action.run();
}

void Shell::press(const Chord& chord) {
    for (const Action& action : actions.all()) {
        if (std::ranges::count(action.chords, chord) > 0 && action.enabled()) return perform(action);
    }
    page_->take_spare_key(*this, chord);
}

std::filesystem::path Shell::likely_folder() const {
    if (page_->kind == PageKind::level && !page_->path().empty()) return page_->path().parent_path();
    std::error_code error;
    for (const std::filesystem::path recent : settings.recent_files) {
        if (std::filesystem::is_directory(recent.parent_path(), error)) return recent.parent_path();
    }
    return first_folder();
}

void Shell::remember_recent(const std::filesystem::path& path) {
    constexpr std::size_t most_recent_files = 10;
    std::vector<std::string>& recent = settings.recent_files;
    std::erase(recent, path.string());
    recent.insert(recent.begin(), path.string());
    if (recent.size() > most_recent_files) recent.resize(most_recent_files);
}

}  // namespace moonbeam::editor
