#include "core/capture/bodies_recorder.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "editor/captures/capture_actions.hpp"
#include "editor/editor.hpp"
#include "editor/lab/lab.hpp"
#include "editor/level/commands/level_actions.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/level/files/file_changes.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"

// Puts the menus together, with the actions that belong to no one product.
namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// Gives the last tick that it holds.
tl::expected<Tick, FileError> save_run(Timeline timeline, Tick end, const fs::path& path) {
    BodiesRecorder recorder;
    Tick tick = 0;
    for (; tick <= end && !recorder.is_full(); ++tick) {
        timeline.seek(tick);
        recorder.record(timeline.game());
        report_progress(static_cast<double>(tick) / static_cast<double>(end));
    }
    return write_file(path, capture_text(std::move(recorder).finish())).map([&] { return tick - 1; });
}

// Runs the level in view as far as its timeline has been, and opens the file that it saves.
void save_bodies_as_capture(LevelEditor& editor, Tab& tab) {
    constexpr Tick least_ticks = 10 * ticks_per_second;
    const Timeline timeline = *tab.canvas.derived().shown().timeline();
    const Tick end = std::max<Tick>(least_ticks, std::ssize(timeline.samples()) - 1);
    const auto save = [&editor, timeline, end](const fs::path& path) {
        editor.shell.run_task(
            "Saving the capture",
            editor.shell.door.writing("Save the bodies", path,
                                      [timeline, end, path] { return save_run(timeline, end, path); }),
            [&editor, path](const tl::expected<Tick, FileError>& saved) {
                if (!saved) return editor.shell.report("The capture was not saved", saved.error().message());
                open_capture(editor.shell, path);
                if (editor.shell.host.browser) editor.shell.host.browser->download(path);
                editor.shell.notify(
                    fmt::format("Saved ticks 0 to {} as {}", *saved, path.filename().string()));
            });
    };
    editor.shell.ask_for_file({FileRequest::Purpose::save,
                               "Save the bodies as a capture",
                               editor.shell.likely_folder(),
                               "bodies.jsonl",
                               [&editor, save](const fs::path& typed) {
                                   const fs::path path = with_ending(typed, {".jsonl"});
                                   ask_before_replacing(editor, path, [save, path] { save(path); });
                               },
                               {".jsonl"}});
}

void browse_stored_files(LevelEditor& editor) {
    browse_and_open(editor);
    FileRequest& request = *editor.shell.modals.find<FileRequest>();
    request.purpose = FileRequest::Purpose::open_stored;
    request.title = "Files in this browser";
    request.endings.insert(request.endings.end(), {".png", ".jpg", ".jpeg"});
}

auto opens(Dialog dialog) {
    return [dialog](Shell& shell) { shell.modals.add(Modals::Rank::dialog, dialog); };
}

void add_browser_actions(LevelActions& table) {
    const auto copies = [](Linked::Purpose purpose) {
        return [purpose](LevelEditor& editor) { copy_link(editor, purpose); };
    };
    table.add(ActionId::other, "Open a folder…",
              "Open a pack with its levels and pictures, a map with its tilesets, or many playtest files", {},
              always, pick_folder_to_open);
    table.add(ActionId::other, "Files in this browser…",
              "Open or delete what was saved here, or opened here before", {ctrl_shift('O')}, always,
              browse_stored_files);
    table.add(
        ActionId::download_pack, "Download the pack",
        "One zip file with the open pack, its levels and their pictures", {},
        [](const LevelEditor& editor) { return editor.pack != nullptr; }, download_pack);
    table.add(ActionId::offer_undownloaded, "Not downloaded yet…",
              "List the levels and packs of which only this browser has the latest version", {}, always,
              offer_undownloaded);
    table.group(Menu::file, "Copy link");
    table.add(ActionId::other, "Copy link to play", "An address that holds this level, and starts the game",
              {}, has_tab, copies(Linked::Purpose::play));
    table.add(ActionId::other, "Copy link to edit",
              "An address that holds this level, and opens it in the editor", {}, has_tab,
              copies(Linked::Purpose::edit));
    table.add(
        ActionId::copy_lab_link, "Copy link to this case",
        "An address that opens the Lab on its present shapes, or on the pair that is picked in a capture", {},
        [](const Shell& shell) {
            return shell.page().kind == PageKind::lab || shell.actions.of(ActionId::pair_to_lab).enabled();
        },
        copies(Linked::Purpose::lab));
}

void add_file_menu(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::file);
    add_new_level_actions(table);
    table.add(open, "Open…",
              "Open a level, a pack, a playtest file, a replay or a capture, or import a map or a scene",
              {ctrl('O')}, always, browse_and_open);
    table.add(other, "Home", "Show the samples and the recent files", {}, always,
              [](Shell& shell) { shell.show_home(); });
    if (is_in_browser) add_browser_actions(table);
    add_file_actions(table);
    table.group(Menu::file);
    table.add(other, "Settings…", "UI scale, grid size and snapping", {ctrl(',')}, always,
              opens(Dialog::settings));
    table.group(Menu::file);
    table.add(
        other, "Close tab", "Close this level or capture", {ctrl('W')},
        [](const Shell& shell) { return shell.page().ask_to_close != nullptr; },
        [](Shell& shell) { Shell::close(shell.page()); });
    if (!is_in_browser) table.add(other, "Quit", "Close Moonbeam", {ctrl('Q')}, always, quit);
}

void add_help_actions(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::help);
    table.add(command_palette, "Command palette", "Find any command by its name",
              {ctrl_shift('P'), ctrl('K')}, always, opens(Dialog::command_palette));
    table.add(help, "Keys and mouse", "List every command and its shortcut", {plain(Key::f1)}, always,
              opens(Dialog::help));

    if (is_in_browser) {
        table.add(other, "Licences", "The notices of the libraries and fonts in this page", {}, always,
                  [](Shell& shell) { shell.host.browser->show_licences(); });
    }
}

}  // namespace

void add_menus(LevelEditor& levels) {
    Shell& shell = levels.shell;
    LevelActions table(shell, levels);
    for (const auto add : {add_file_menu, add_help_actions, add_edit_actions, add_structure_actions,
                           add_tool_actions, add_arrange_actions, add_shape_actions, add_play_actions,
                           add_step_actions, add_puzzle_actions, add_view_actions})
        add(table);

    // The three products take turns in the rest of the Debug menu.
    table.add(ActionId::lab, "Collision Lab", "See why two things hit, or did not", {}, always,
              [](Shell& shown) { shown.show(lab_in(shown)); });
    add_scene_report_action(table);
    CaptureActions of_captures(shell, shell);
    table.group(Menu::debug);
    add_open_capture_action(of_captures);
    table.add(
        ActionId::save_bodies, "Save as capture…",
        "Save the bodies as a capture, for as long as they have run or at least ten seconds", {},
        [](const Tab& tab) {
            return editing(tab) && tab.canvas.shown().has_bodies &&
                   tab.canvas.derived().shown().timeline() != nullptr;
        },
        save_bodies_as_capture);
    add_capture_actions(of_captures);
}

}  // namespace moonbeam::editor
