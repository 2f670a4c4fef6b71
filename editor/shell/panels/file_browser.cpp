#include <imgui.h>

#include "core/system/user_folders.hpp"
#include "editor/shell/panels/dialogs.hpp"
#include "editor/toolkit/glyphs.hpp"

namespace moonbeam::ui {
namespace {

namespace fs = std::filesystem;

constexpr const char* outside_the_browser = "That lies outside the files in this browser.";

bool is_kept_by_browser(const fs::path& path) {
    const std::string inside = (home_folder() / "").string();
    return path.string().starts_with(inside) && path.string() != inside;
}

const editor::FileRequest& request_in(const Frame& frame) {
    return *frame.shell.modals.find<editor::FileRequest>();
}

class FileBrowser {
public:
    void draw(Frame& frame);

private:
    void enter(const std::filesystem::path& folder);
    void submit(Frame& frame);
    void draw_entries(Frame& frame);
    void draw_places(Frame& frame);
    void draw_name_field(const char* id, const char* hint, std::string& name);
    void draw_file_name(Frame& frame);
    void draw_folder_name(Frame& frame, std::string& name);
    void make_folder(const std::string& name);
    void ask_to_delete(Frame& frame);

    std::filesystem::path folder_;
    editor::Endings endings_;
    std::vector<editor::FolderEntry> entries_;
    std::string name_;
    std::optional<std::string> new_folder_;  ///< Its name so far, while that is asked for.
    std::string error_;
    int last_drawn_ = -2;
    bool wants_keyboard_ = false;
};

void FileBrowser::enter(const fs::path& folder) {
    // What lies outside a browser's folder is not kept.
    if (is_in_browser && folder != home_folder() && !is_kept_by_browser(folder)) return;
    auto listing = editor::list_folder(folder, endings_);
    error_ = listing ? "" : folder.string() + ": " + listing.error();
    wants_keyboard_ = true;
    if (!listing) return;
    new_folder_.reset();
    folder_ = folder.has_filename() ? folder : folder.parent_path();
    entries_ = std::move(*listing);
}

void FileBrowser::make_folder(const std::string& name) {
    wants_keyboard_ = true;
    const fs::path folder = editor::resolve_typed_path(folder_, name);
    std::error_code error;
    if (name.find_first_not_of(' ') == std::string::npos) {
        error_ = "The folder needs a name.";
    } else if (is_in_browser && !is_kept_by_browser(folder)) {
        error_ = outside_the_browser;
    } else if (fs::create_directories(folder, error); error) {
        error_ = folder.string() + ": " + error.message();
    } else {
        enter(folder);
    }
}

// Only a browser's files need this, because no other program can reach them.
void FileBrowser::ask_to_delete(Frame& frame) {
    const fs::path path = name_.empty() ? folder_ : editor::resolve_typed_path(folder_, name_);
    std::error_code error;
    if (!fs::exists(path, error) || !is_kept_by_browser(path)) {
        error_ = "Choose a file or go into a folder, then press Delete.";
        return;
    }
    frame.later([path](Shell& shell) {
        const auto remove = [&shell, path] {
            const auto removed = shell.door.change("Delete", editor::FileStep::Sort::output,
                                                   [&](editor::FileStep& step) { return step.remove(path); });
            if (!removed) shell.report("Nothing was deleted", removed.error().message());
        };
        shell.ask({"Delete it from this browser?",
                   path.string() + " can be brought back only until you leave this page, with Edit > Undo "
                                   "the last change to files. Copies on your disk stay as they are.",
                   {{"Delete", remove}, {"Cancel", {}}},
                   1});
    });
}

void FileBrowser::draw_places(Frame& frame) {
    using Purpose = editor::FileRequest::Purpose;
    const auto button = [](const std::string& label) {
        const bool pressed = ImGui::Button(label.c_str());
        ImGui::SameLine();
        return pressed;
    };
    if (button("Up")) enter(folder_.parent_path());
    if (button("Home")) enter(home_folder());
    for (const fs::path& drive : drives()) {
        if (button(drive.root_name().string())) enter(drive);
    }
    const Purpose purpose = request_in(frame).purpose;
    if (purpose == Purpose::save && button("New folder")) {
        new_folder_ = "";
        error_.clear();
        wants_keyboard_ = true;
    }
    if (purpose == Purpose::open_stored && button("Delete…")) ask_to_delete(frame);
    if (purpose == Purpose::open_stored && button("From my disk…"))
        frame.later([folder = folder_](Shell& shell) {
            if (auto* request = shell.modals.find<editor::FileRequest>()) request->folder_to_fill = folder;
        });
    text(is_in_browser ? "Files in this browser" + folder_.string().substr(home_folder().string().size())
                       : folder_.string(),
         theme::text_dim);
}

void FileBrowser::submit(Frame& frame) {
    wants_keyboard_ = true;
    using Purpose = editor::FileRequest::Purpose;
    const Purpose purpose = request_in(frame).purpose;
    if (name_.empty() && purpose != Purpose::open_file_or_folder) {
        error_ = purpose == Purpose::save ? "The file needs a name." : "Choose a file, or type its name.";
        return;
    }
    fs::path path = editor::resolve_typed_path(folder_, name_);
    std::error_code error;
    if (!name_.empty() && fs::is_directory(path, error)) {
        name_ = request_in(frame).name;
        return enter(path);
    }
    if (!fs::exists(path, error)) path = editor::with_ending(path, endings_);
    if (is_in_browser && !is_kept_by_browser(path)) {
        error_ = outside_the_browser;
        return;
    }
    const bool opening = purpose != Purpose::save;
    if (!fs::exists(opening ? path : path.parent_path(), error)) {
        error_ = opening ? "There is no file " + path.string()
                         : "There is no folder " + path.parent_path().string();
        return;
    }
    frame.later([path](Shell& shell) {
        if (const auto request = shell.modals.take<editor::FileRequest>()) request->chosen(path);
    });
}

void FileBrowser::draw_entries(Frame& frame) {
    std::optional<editor::FolderEntry> clicked;
    bool twice = false;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(bar_color));
    if (ImGui::BeginChild("entries", {0, -px(100)}, false, ImGuiWindowFlags_AlwaysUseWindowPadding)) {
        if (entries_.empty()) text("There is nothing of that kind here.", theme::text_dim);
        visible_rows(entries_.size(), ImGui::GetTextLineHeightWithSpacing(), {}, [&](std::size_t i) {
            const editor::FolderEntry& entry = entries_[i];
            row(static_cast<int>(i), entry.is_folder ? entry.name + "/" : entry.name, entry.name == name_,
                entry.is_folder ? theme::accent : theme::text);
            const bool double_click = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            // The second half of a double click must not act on what the first half put under the pointer.
            if (!ImGui::IsItemClicked() || (double_click && entry.name != name_)) return;
            clicked = entry;
            twice = double_click;
        });
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (!clicked) return;
    if (clicked->is_folder) return enter(clicked->path);
    new_folder_.reset();
    name_ = clicked->name;
    if (twice) submit(frame);
}

void FileBrowser::draw_name_field(const char* id, const char* hint, std::string& name) {
    glyphs().want(name);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::IsAnyMouseDown() && std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint(id, hint, &name, ImGuiInputTextFlags_AutoSelectAll);
}

void FileBrowser::draw_folder_name(Frame& frame, std::string& name) {
    ImGui::AlignTextToFramePadding();
    text("New folder");
    ImGui::SameLine();
    draw_name_field("##folder", "Its name", name);
    text(error_, theme::warning);
    const std::optional<std::size_t> button =
        dialog_buttons(frame, std::array<std::string, 2>{"Make the folder", "Back"});
    if (button == 0 || frame.pressed(Key::enter)) make_folder(name);
    if (button != 1) return;
    new_folder_.reset();
    error_.clear();
    wants_keyboard_ = true;
}

void FileBrowser::draw_file_name(Frame& frame) {
    const editor::FileRequest& request = request_in(frame);
    const bool saving = request.purpose == editor::FileRequest::Purpose::save;
    draw_name_field("##name", is_in_browser ? "A name" : "A name, or a whole path", name_);
    if (is_in_browser && saving && error_.empty()) {
        text(frame.shell.host.browser->storage_works()
                 ? request.fate_in_browser
                 : "This browser cannot keep files now, so only a download will last.",
             theme::text_dim);
    } else {
        text(error_, theme::warning);
    }
    const bool takes_folder =
        name_.empty() && request.purpose == editor::FileRequest::Purpose::open_file_or_folder;
    const std::optional<std::size_t> button =
        dialog_buttons(frame, std::array<std::string, 2>{saving         ? "Save"
                                                         : takes_folder ? "Open all"
                                                                        : "Open",
                                                         "Cancel"});
    if (button == 0 || frame.pressed(Key::enter)) submit(frame);
    if (button == 1) frame.later([](Shell& shell) { shell.modals.take<editor::FileRequest>(); });
}

void FileBrowser::draw(Frame& frame) {
    const editor::FileRequest& request = request_in(frame);
    if (std::exchange(last_drawn_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) {
        name_ = request.name;
        new_folder_.reset();
        endings_ = request.endings;
        enter(home_folder());
        enter(request.folder);
    }
    if (!begin_dialog(request.title, {640, 500})) return;
    draw_places(frame);
    draw_entries(frame);
    if (new_folder_) {
        draw_folder_name(frame, *new_folder_);
    } else {
        draw_file_name(frame);
    }
    ImGui::EndPopup();
}

}  // namespace

std::function<void(Frame&)> make_file_browser() {
    return [panel = FileBrowser()](Frame& frame) mutable { panel.draw(frame); };
}

}  // namespace moonbeam::ui
