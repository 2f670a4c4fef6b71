#pragma once

#include <algorithm>
#include <any>
#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <vector>

namespace moonbeam::editor {

/// A question that must be answered before work goes on.
struct Prompt {
    struct Choice {
        std::string label;
        std::function<void()> chosen;  ///< May be empty.
    };

    /// More to show under the text. The panels of whoever asks know how to draw it.
    struct Details {
        virtual ~Details() = default;
    };

    std::string title;
    std::string text;
    std::vector<Choice> choices;       ///< Esc picks the last.
    std::size_t preferred = 0;         ///< The one that Enter picks.
    std::shared_ptr<Details> details;  ///< Mostly null.
};

struct FileRequest {
    enum class Purpose : std::uint8_t {
        open,           ///< One file of a certain kind.
        open_anything,  ///< What it is decides what becomes of it.
        open_file_or_folder,
        open_stored,  ///< In a browser, one of the files that it keeps.
        save
    };

    Purpose purpose = Purpose::open;
    std::string title;
    std::filesystem::path folder;
    std::string name;
    std::function<void(const std::filesystem::path&)> chosen;
    std::vector<std::string> endings{".json"};  ///< The first is added to a name that has none of them.
    /// What a browser does with a file that is saved.
    std::string_view fate_in_browser = "It will be downloaded.";
    /// In a browser, the folder into which the file should come from the disk.
    std::optional<std::filesystem::path> folder_to_fill;
};

/// Work that the designer has asked for and waits on, such as an import.
struct Task {
    /// What to do with its result, on the window's thread.
    using Sequel = std::function<void()>;

    std::string title;
    std::function<Sequel()> work;
};

enum class Dialog : std::uint8_t { command_palette, help, settings };

/// All that holds up the page in view. Only the first one shows, and it has the keyboard.
class Modals {
public:
    /// The most urgent comes first. Prompts and tasks wait in line, and any other replaces one of its rank.
    enum class Rank : std::uint8_t {
        prompt,
        task,
        file_request,
        form,  ///< It previews on the page in view, so it ends when that is interrupted.
        dialog
    };

    template <class Modal>
    void add(Rank rank, Modal modal) {
        if (rank > Rank::task) drop(rank);
        const auto place =
            std::ranges::find_if(queue_, [&](const Entry& entry) { return entry.rank > rank; });
        queue_.insert(place, {rank, std::move(modal)});
    }

    bool empty() const { return queue_.empty(); }
    /// Null unless the one that shows is of this type.
    template <class Modal>
    const Modal* shown() const {
        return empty() ? nullptr : std::any_cast<Modal>(&queue_.front().modal);
    }
    /// The first of this type, or null.
    template <class Modal>
    const Modal* find() const {
        return find_in<const Modal>(queue_);
    }
    template <class Modal>
    Modal* find() {
        return find_in<Modal>(queue_);
    }

    /// Removes the first of this type.
    template <class Modal>
    std::optional<Modal> take() {
        const Modal* first = find<Modal>();
        if (first == nullptr) return std::nullopt;
        std::optional<Modal> taken = *first;
        drop_if<Modal>([&](const Modal& modal) { return &modal == first; });
        return taken;
    }
    template <class Modal, class Test>
    void drop_if(const Test& test) {
        queue_.remove_if([&](const Entry& entry) {
            const auto* modal = std::any_cast<Modal>(&entry.modal);
            return modal != nullptr && test(*modal);
        });
    }
    void drop(Rank rank) {
        queue_.remove_if([&](const Entry& entry) { return entry.rank == rank; });
    }

private:
    struct Entry {
        Rank rank;
        std::any modal;  ///< Each product brings types of its own.
    };

    template <class Modal>
    static Modal* find_in(auto& queue) {
        for (auto& entry : queue) {
            if (auto* modal = std::any_cast<std::remove_const_t<Modal>>(&entry.modal)) return modal;
        }
        return nullptr;
    }

    std::list<Entry> queue_;
};

}  // namespace moonbeam::editor
