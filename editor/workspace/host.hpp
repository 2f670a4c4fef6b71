#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "editor/workspace/folder_listing.hpp"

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

    /// Shows the browser's own dialog, copies in what is chosen there, and then calls `chosen`.
    std::function<void(Picking picking, const Endings& endings, std::function<void(const Files&)> chosen)>
        pick;
    std::function<void(const std::filesystem::path& file)> download;
    /// Downloads one archive of that name. The files keep their places within `folder`.
    std::function<tl::expected<void, FileError>(const std::string& name, const std::filesystem::path& folder,
                                                const Files& files)>
        download_zip;
    /// Gives the whole address.
    std::function<std::string(const std::string& fragment)> put_in_address;
    std::function<void()> show_licences;
};

}  // namespace moonbeam::editor
