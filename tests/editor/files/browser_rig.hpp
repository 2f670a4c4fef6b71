#pragma once

#include <map>
#include <set>

#include "core/io/compression/zip_file.hpp"
#include "core/system/files.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {

using NameSet = std::set<std::string>;

/// The browser is a stand-in that notes what is downloaded, and whose storage answers when it is told to.
struct InBrowserRig : EditorRig {
    explicit InBrowserRig(const Level& level = {}) : EditorRig(level) {
        shell.host.browser = editor::Browser{
            .folder = stored.path(),
            .pick = [this](auto, const auto&, const auto& chosen) { chosen(doorstep_with(to_pick)); },
            .download =
                [this](const std::filesystem::path& file) {
                    downloads[file.filename().string()] = read_file(file).value();
                },
            .download_bytes = [this](const std::string& name,
                                     std::string_view bytes) { downloads[name] = bytes; },
            .when_stored = [this](std::function<void()> then) { waiting.push_back(std::move(then)); },
            .storage_works = [this] { return storage_works; },
            .put_in_address =
                [this](const std::string& fragment) {
                    return address = "https://games.example/" + fragment;
                }};
    }

    std::filesystem::path doorstep_with(const std::vector<ZipEntry>& files) const {
        for (const ZipEntry& file : files) home.write("doorstep" / file.name, file.bytes);
        return home / "doorstep";
    }
    void drop(const std::vector<ZipEntry>& files) { take_dropped_files(editor, doorstep_with(files)); }
    void let_storage_answer() {
        for (const auto& then : std::exchange(waiting, {})) then();
    }
    NameSet names_in_download(const std::string& name) const {
        NameSet names;
        const auto entries = parse_zip(downloads.at(name), name).value();
        for (const ZipEntry& entry : entries) names.insert(entry.name.generic_string());
        return names;
    }
    std::string fragment_for(Linked::Purpose purpose) {
        copy_link(editor, purpose);
        return clipboard.substr(clipboard.find('#'));
    }

    Scratch stored;
    std::vector<ZipEntry> to_pick;
    std::map<std::string, std::string> downloads;
    std::vector<std::function<void()>> waiting;
    bool storage_works = true;
    std::string address;
};

}  // namespace moonbeam::test
