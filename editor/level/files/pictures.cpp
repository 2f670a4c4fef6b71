#include "editor/level/files/pictures.hpp"

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/level/scenery.hpp"
#include "core/pictures/picture_codec.hpp"
#include "core/system/files.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"

namespace moonbeam::editor {
namespace {

PicturePath picture_at(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(file, error);
    return {(std::filesystem::weakly_canonical(whole.parent_path(), error) / whole.filename()).string()};
}

Object picture_object(const Tab& tab, const PicturePath& picture, Vec2 pixels, PictureRole role) {
    const Level& level = tab.level();
    const double fitting = std::min(level.size.x / pixels.x, level.size.y / pixels.y);
    const Vec2 size = pixels * (role == PictureRole::sketch ? fitting : std::min(1.0, fitting / 2));
    Object object{{}, Wall{}, BoxShape{tidy(size)}, level.size / 2};
    object.id = IdMaker(level.objects).make(role == PictureRole::sketch ? "sketch" : "picture");
    object.scenery = true;
    object.look.picture = picture;
    object.layer = tab.edited().active_layer();
    if (role == PictureRole::sketch) {
        object.look.shown = Shown::editor;
        object.look.opacity = 0.5;
        object.locked = true;  // It lies under every click.
    }
    return object;
}

void add_picture_object(LevelEditor& editor, const PicturePath& picture, PictureRole role) {
    run_task_on_level(
        editor.shell, *editor.tab(), "Reading the picture",
        [path = picture.path](const Level&) { return read_pictures(std::array{path}).at(path); },
        [&editor, picture, role](Tab& tab, const PictureFile& file) {
            if (!file.picture)
                return editor.shell.report("The picture cannot be used",
                                           picture.path + ": " + file.fault + ".");
            const Object object = picture_object(tab, picture, file.picture->size(), role);
            tab.edit("Add a picture", [&](Level& level) { level.objects.add(object); });
            tab.select_id(object.id);
            editor.brush.tool = Tool::select;
            if (role == PictureRole::sketch)
                editor.shell.notify(
                    "Players never see the sketch. It is locked, so that clicks pass through it.");
        });
}

// The folder is handed to others, so the copy holds the pixels alone. It has the picture's own name, or a
// numbered one if something else has that.
tl::expected<std::string, FileError> copy_picture(const Picture& picture, const std::filesystem::path& from,
                                                  const std::filesystem::path& folder, FileStep& step) {
    const std::string bytes = pixels_alone(picture);
    if (bytes.size() > max_picture_bytes)
        return tl::make_unexpected(FileError{
            fmt::format("its copy would be larger than the limit of {} MiB", max_picture_bytes >> 20U),
            0,
            {},
            from.string()});
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    std::filesystem::path to = folder / from.filename();
    for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(to, error)); ++number) {
        if (!std::filesystem::is_symlink(to, error) && read_file(to) == bytes) return picture_at(to).path;
        to.replace_filename(fmt::format("{}-{}{}", from.stem().string(), number, from.extension().string()));
    }
    return step.write(to, bytes).map([&] { return picture_at(to).path; });
}

using PictureCopies = std::map<std::string, std::string>;

tl::expected<PictureCopies, FileError> copy_outside_pictures(const Level& level,
                                                             const std::filesystem::path& file,
                                                             FileStep& step) {
    const std::filesystem::path folder = picture_file_of(file.string()).parent_path() / "art";
    PictureCopies copies;
    for (const auto& [path, read] : read_pictures(level)) {
        if (!read.picture || lies_beside(path, file)) continue;
        if (!lies_beside(folder.string(), file))
            return tl::make_unexpected(
                FileError{"it leads out of the level's folder", 0, {}, folder.string()});
        const auto copy = copy_picture(*read.picture, picture_file_of(path), folder, step);
        if (!copy) return tl::make_unexpected(copy.error());
        copies[path] = *copy;
    }
    return copies;
}

}  // namespace

void collect_pictures(LevelEditor& editor) {
    if (editor.tab()->file.path.empty())
        return save_tab(editor, *editor.tab(), [&editor] { collect_pictures(editor); });
    const auto copy_all = [file = editor.tab()->file.path, door = editor.shell.door](const Level& level) {
        return door.change("Collect the pictures", FileStep::Sort::output,
                           [&](FileStep& step) { return copy_outside_pictures(level, file, step); });
    };
    run_task_on_level(
        editor.shell, *editor.tab(), "Copying the pictures", copy_all,
        [&editor](Tab& tab, const tl::expected<PictureCopies, FileError>& copies) {
            if (!copies) return editor.shell.report("The pictures were not copied", copies.error().message());
            if (copies->empty()) return editor.shell.notify("There is no picture to collect.");
            tab.edit("Collect the pictures", [&](Level& level) {
                change_pictures(level, [&](std::string& path) {
                    if (copies->contains(path)) path = copies->at(path);
                });
            });
            editor.shell.notify("Copied " + count_of(copies->size(), "picture") +
                                " into \"art\" beside the level, without a photo's place or author.");
        });
}

void browse_for_picture(LevelEditor& editor, std::function<void(const PicturePath&)> chosen) {
    const auto take = [&editor, chosen = std::move(chosen)](const std::filesystem::path& file) {
        editor.picture_folder = file.parent_path();
        chosen(picture_at(file));
    };
    editor.shell.ask_for_file(
        {FileRequest::Purpose::open,
         "Choose a PNG or JPEG picture",
         editor.picture_folder.empty() ? editor.shell.likely_folder() : editor.picture_folder,
         {},
         take,
         {".png", ".jpg", ".jpeg"}});
}

void use_picture(LevelEditor& editor, const PicturePath& picture, PictureRole role) {
    Tab* tab = editor.tab();
    if (tab == nullptr) return;
    switch (role) {
        case PictureRole::backdrop:
            return tab->edit("Set the backdrop", [&](Level& level) { level.backdrop = picture; });
        case PictureRole::skin:
            return tab->edit_objects("Set picture", Indices(tab->selected()), false,
                                     [&](Object& object) { object.look.picture = picture; });
        case PictureRole::scenery:
        case PictureRole::sketch: return add_picture_object(editor, picture, role);
    }
}

void ask_what_picture_is_for(LevelEditor& editor, const std::filesystem::path& file) {
    const auto as = [&](PictureRole role) {
        return [&editor, picture = picture_at(file), role] { use_picture(editor, picture, role); };
    };
    Prompt prompt{"What is the picture for?",
                  printable(file.filename().string()) +
                      " can be scenery, the backdrop, a sketch to trace that players never see, or the skin "
                      "of what is selected.",
                  {{"Scenery", as(PictureRole::scenery)},
                   {"Backdrop", as(PictureRole::backdrop)},
                   {"Sketch", as(PictureRole::sketch)}}};
    if (!editor.tab()->selected().empty()) prompt.choices.push_back({"Skin", as(PictureRole::skin)});
    prompt.choices.push_back({"Cancel", {}});
    editor.shell.ask(std::move(prompt));
}

std::vector<PicturePaths> pictures_wanted(const LevelEditor& editor) {
    std::vector<PicturePaths> paths;
    const auto add = [&](const Level& level) {
        if (PicturePaths own = picture_paths_in(level); !own.empty()) paths.push_back(std::move(own));
    };
    if (editor.tab() != nullptr) add(editor.tab()->document().committed());
    for (Tab* tab : editor.tabs()) {
        if (tab != editor.tab()) add(tab->document().committed());
    }
    if (!editor.pack) return paths;
    Level shared;
    shared.prefabs.assign(editor.pack->prefabs().begin(), editor.pack->prefabs().end());
    add(shared);
    for (const PackEntry& entry : editor.pack->entries()) {
        if (entry.level) add(*entry.level);
    }
    return paths;
}

}  // namespace moonbeam::editor
