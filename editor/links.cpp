#include <fmt/core.h>

#include "core/io/for_players.hpp"
#include "core/io/level_file.hpp"
#include "core/level/scenery.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/system/platform.hpp"
#include "editor/captures/picked_pair.hpp"
#include "editor/lab/lab.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/plays/playtesting.hpp"
#include "editor/opening.hpp"

namespace moonbeam::editor {
namespace {

// It looks as it does in its pack, which does not come along.
Level level_to_link(const LevelEditor& editor) {
    Level level = editor.tab()->document().committed();
    level.theme = within(level.theme, pack_theme(editor));
    return level;
}

GameHost host_for_link(Shell& shell) {
    return {.copy = shell.host.clipboard.write,
            .download = [&shell](const std::string& name, const std::string& text) {
                shell.host.browser->download_bytes(
                    fmt::format("{}-{}{}", name, todays_date(), sitting_file_ending), text);
            }};
}

tl::expected<std::string, std::string> case_in_view(const Shell& shell) {
    const auto* viewer = shell.shown<CaptureViewer>();
    if (viewer == nullptr) return lab_case_text(lab_in(shell));
    Lab lab;
    lab.study(lab_scene_of(*viewer));
    return lab_case_text(lab);
}

tl::expected<void, FileError> open_linked(LevelEditor& editor, const Linked& linked) {
    if (linked.purpose == Linked::Purpose::lab)
        return show_lab_case(lab_in(editor.shell), linked.text).map([&] {
            editor.shell.show(lab_in(editor.shell));
        });
    return parse_level(linked.text, {}).map([&](const LoadedLevel& loaded) {
        // A picture's path would let a stranger's link show, and export, a file of the reader's own.
        const Level level = without_pictures(loaded.level);
        if (linked.purpose == Linked::Purpose::play) {
            editor.shell.game =
                std::make_unique<GamePage>(playlist_of(level, {}), host_for_link(editor.shell));
        } else {
            open_sample(editor, level);
        }
    });
}

}  // namespace

void copy_link(LevelEditor& editor, Linked::Purpose purpose) {
    const bool is_lab = purpose == Linked::Purpose::lab;
    const Level level = is_lab ? Level{} : level_to_link(editor);
    const tl::expected<std::string, std::string> text =
        is_lab ? case_in_view(editor.shell)
               : level_text(purpose == Linked::Purpose::play ? for_players_without_pictures(level)
                                                             : without_comments(without_pictures(level)));
    const auto fragment = text.and_then([&](const std::string& held) {
        return link_fragment({purpose, held});
    });
    if (!fragment) {
        return editor.shell.report("No link was made",
                                   "The cause: " + fragment.error() + "." +
                                       (is_lab ? "" : " Save or export the level, and send that file."));
    }
    const std::string address = editor.shell.host.browser->put_in_address(*fragment);
    editor.shell.host.clipboard.write(address);
    std::string remarks;
    if (!pictures_in(level).empty()) remarks += " A link holds no pictures; an exported page does.";
    if (address.starts_with("file:"))
        remarks += " This page is a file on your disk, so the link works only on this computer.";
    if (remarks.empty()) return editor.shell.notify("Copied the link");
    editor.shell.warn("Copied the link." + remarks);
}

void open_link(LevelEditor& editor, std::string_view fragment) {
    if (fragment.size() <= 1) return;
    const tl::expected<Linked, std::string> linked = read_link_fragment(fragment);
    const auto opened = linked.and_then([&](const Linked& held) {
        return open_linked(editor, held).map_error([](const FileError& error) {
            return "what it holds is not valid: " + error.detail();
        });
    });
    if (!opened) editor.shell.report("The link cannot be opened", "The cause: " + opened.error() + ".");
}

}  // namespace moonbeam::editor
