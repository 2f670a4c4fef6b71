#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "core/draw/display_list.hpp"
#include "core/system/user_folders.hpp"
#include "editor/shell/folder_listing.hpp"

// What the program around the editor does for it.
namespace moonbeam::editor {

struct Clipboard {
    /// Calls `then` with the text: on a desktop at once, and in a browser when the user allows it.
    std::function<void(std::function<void(const std::string&)> then)> read;
    std::function<void(const std::string&)> write;
};

/// In a browser, the editor's files are copies that the browser keeps. These are their ways in and out.
struct Browser {
    enum class Picking : std::uint8_t { files, folder };
    using Files = std::vector<std::filesystem::path>;

    std::filesystem::path folder;  ///< Holds them all.
    /// Shows the browser's own dialog, copies what is chosen there into a new folder, and calls `chosen`.
    std::function<void(Picking picking, const Endings& endings,
                       std::function<void(const std::filesystem::path& doorstep)> chosen)>
        pick;
    std::function<void(const std::filesystem::path& file)> download;
    std::function<void(const std::string& name, std::string_view bytes)> download_bytes;
    /// Calls `then` once the browser's storage has taken or refused all that has been written.
    std::function<void(std::function<void()> then)> when_stored;
    /// False while the storage is blocked, or has refused a file.
    std::function<bool()> storage_works;
    /// Gives the whole address.
    std::function<std::string(const std::string& fragment)> put_in_address;
    std::function<void()> show_licences;
    Files undownloaded;  ///< The levels and packs whose saved version is on no disk.
};

struct Host {
    UserFolders folders;
    Clipboard clipboard;
    std::optional<Browser> browser;  ///< Nothing on a desktop.
    /// Gives the bytes of a PNG file.
    std::function<std::string(const DisplayList& list, Vec2 size)> paint_png =
        [](const DisplayList& /*list*/, Vec2 /*size*/) { return std::string(); };
};

}  // namespace moonbeam::editor
