#include "editor/level/file_history.hpp"

namespace moonbeam::editor {

void FileHistory::follow(Tabs tabs) {
    for (FileStep& step : door_.take_steps()) {
        // As in a level's history, a new edit ends what could be redone.
        if (step.sort == FileStep::Sort::edit)
            std::erase_if(turns_, [&](const Turn& turn) { return entries_[turn.entry].is_undone; });
        entries_.push_back({std::move(step)});
        note_turn(entries_.size() - 1, tabs);
    }
}

FileHistory::Entry* FileHistory::follow_own_step(Tabs tabs) {
    const std::size_t known = entries_.size();
    follow(tabs);
    return entries_.size() > known ? &entries_.back() : nullptr;
}

void FileHistory::note_turn(std::size_t index, Tabs tabs) {
    pass_over(index);
    if (entries_[index].step.sort != FileStep::Sort::edit) return;
    Turn& turn = turns_.emplace_back(Turn{index});
    for (Tab* tab : tabs) turn.places[tab->number()] = tab->document().place();
}

void FileHistory::pass_over(std::size_t index) {
    std::erase_if(turns_, [&](const Turn& turn) { return turn.entry == index; });
}

std::optional<std::size_t> FileHistory::last_done() const {
    for (std::size_t index = entries_.size(); index-- > 0;) {
        if (!entries_[index].is_undone) return index;
    }
    return std::nullopt;
}

std::optional<std::size_t> FileHistory::next_to_undo(const Tab& tab) const {
    const auto found = std::find_if(turns_.rbegin(), turns_.rend(), [&](const auto& turn) {
        const auto place = turn.places.find(tab.number());
        return !entries_[turn.entry].is_undone && place != turn.places.end() &&
               place->second.after == tab.document().place().after;
    });
    return found != turns_.rend() ? std::optional(found->entry) : std::nullopt;
}

std::optional<std::size_t> FileHistory::next_to_redo(const Tab& tab) const {
    const auto found = std::find_if(turns_.rbegin(), turns_.rend(), [&](const auto& turn) {
        const auto place = turn.places.find(tab.number());
        return entries_[turn.entry].is_undone && place != turn.places.end() &&
               place->second == tab.document().place();
    });
    return found != turns_.rend() ? std::optional(found->entry) : std::nullopt;
}

FileStep::Result FileHistory::turn(std::size_t index, Tabs tabs) {
    Entry& entry = entries_.at(index);
    return entry.step.swap().map([&] {
        entry.is_undone = !entry.is_undone;
        for (Tab* tab : tabs) {
            const auto edit = entry.edits.find(tab->number());
            if (edit == entry.edits.end()) continue;
            // Under later edits it stays, and the level's own history can take it back.
            const Document& document = tab->document();
            if (entry.is_undone && document.place().after == edit->second)
                tab->go_to(document.position() - 1);
            if (!entry.is_undone && document.place().before == edit->second)
                tab->go_to(document.position() + 1);
        }
        note_turn(index, tabs);
    });
}

}  // namespace moonbeam::editor
