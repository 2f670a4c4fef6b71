#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>

#include "core/play/session/input.hpp"
#include "core/system/background.hpp"

namespace moonbeam::editor {

class Shell;

/// In the order of the tab bar.
enum class PageKind : std::uint8_t { home, lab, level, capture, game };

/// At which a page's timeline can run.
inline constexpr std::array timeline_speeds{1.0 / 16, 1.0 / 4, 1.0, 2.0, 4.0, 8.0, 16.0};

/// What fills the window. A class that derives from it names its kind in `page_kind`.
class Page : public std::enable_shared_from_this<Page> {
public:
    explicit Page(PageKind of_kind) : kind(of_kind) {}
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    virtual ~Page() = default;

    /// On its tab.
    virtual std::string title() const = 0;
    /// What goes before the program's name.
    virtual std::string window_title() const { return {}; }
    virtual std::filesystem::path path() const { return {}; }
    virtual bool is_unsaved() const { return false; }

    // The rest is for the page in view. Those that give a bool say whether there is anything new to draw.
    /// Takes in its background work.
    virtual bool update(double /*now*/, Grace /*grace*/) { return false; }
    /// Runs its clock, which stands still behind a dialog.
    virtual bool advance(double /*seconds*/) { return false; }
    /// For a key that no action has taken.
    virtual void take_spare_key(Shell& /*shell*/, const Chord& /*chord*/) {}
    /// Whether background work is under way whose end should show at once.
    virtual bool is_busy() const { return false; }

    virtual bool has_gesture() const { return false; }
    /// Keeps what can be kept of a gesture, and drops any preview.
    virtual void finish_gesture() {}
    /// `confirm` would take in the text that is being typed into a field. It is empty once that has ended.
    virtual void note_typing(const Shell& /*shell*/, const std::function<void(Shell&)>& /*confirm*/) {}

    const PageKind kind;
    std::function<void()> ask_to_close;  ///< Empty for a page that always stays open.
};

}  // namespace moonbeam::editor
