#include "core/system/files.hpp"

#include <doctest/doctest.h>

#include <fstream>

#include "core/io/level_file.hpp"
#include "core/io/text.hpp"
#include "core/system/folder_lock.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

#ifndef _WIN32
#include "tests/support/process.hpp"
#endif

namespace moonbeam::test {

namespace fs = std::filesystem;

TEST_CASE("a file of any name is written and replaced and listed byte for byte") {
    const Scratch scratch;
    const std::string name = "Луна 月 é 🌙.json";
    const fs::path path = scratch / "関卡 ß" / name;
    fs::create_directory(path.parent_path());
    // Line ends and a Ctrl+Z, which Windows treats specially in text.
    const std::string bytes("one\r\ntwo\n\x1a\0end", 14);
    REQUIRE(write_file(path, "old"));
    REQUIRE(write_file(path, bytes));
    REQUIRE(append_to_file(path, "\n"));
    CHECK(read_file(path).value() == bytes + "\n");
    CHECK(scratch.read(path) == bytes + "\n");
    REQUIRE(std::distance(fs::directory_iterator(path.parent_path()), fs::directory_iterator()) == 1);
    CHECK(fs::directory_iterator(path.parent_path())->path().filename().u16string() == u"Луна 月 é 🌙.json");
    CHECK(mentions(read_file(scratch / name).error().message(), name));
}

TEST_CASE("a file that is being read can grow") {
    const Scratch scratch;
    const fs::path path = scratch.write("level.json", "old");
    tl::expected<FileStream, FileError> stream = FileStream::open(path);
    REQUIRE(append_to_file(path, "er"));
    std::string read(10, ' ');
    read.resize(stream->read(read).value());
    CHECK(read == "older");
}

TEST_CASE("a folder has one holder of its lock at a time and can be removed meanwhile") {
    const Scratch scratch;
    const fs::path folder = scratch.write("drafts/1.json", "").parent_path();
    FolderLock first = try_to_lock_folder(folder);
    REQUIRE(first);
    CHECK_FALSE(try_to_lock_folder(folder / ".." / "drafts"));
    CHECK(try_to_lock_folder(scratch.path()));
    first.reset();
    const FolderLock second = wait_to_lock_folder(folder);
    CHECK_FALSE(try_to_lock_folder(folder));
    CHECK(fs::remove_all(folder) == 2);
    CHECK_FALSE(try_to_lock_folder(folder));
}

TEST_CASE("a title becomes a name that every system takes") {
    CHECK(as_file_name("Act 1: why?/\\\t<é>") == "Act 1- why-----é-");
}

#ifdef _WIN32

TEST_CASE("a save that another program blocks leaves the old file whole and nothing else") {
    const Scratch scratch;
    const fs::path path = scratch.write("level.json", "old");
    const std::ifstream holder(path);
    CHECK_FALSE(save_level(corner_puzzle(), path));
    CHECK(scratch.read("level.json") == "old");
    CHECK(std::distance(fs::directory_iterator(scratch.path()), fs::directory_iterator()) == 1);
}

TEST_CASE("a name with a colon is refused and not hidden inside another file") {
    const Scratch scratch;
    CHECK_FALSE(write_file(scratch.path() / "Act 1: dawn.json", "text"));
    CHECK(fs::is_empty(scratch.path()));
}

#else

TEST_CASE("a save keeps the permissions and writes through a link") {
    const Scratch scratch;
    const fs::perms unusual = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(scratch.write("real/level.json", "old"), unusual);
    fs::create_symlink("real/level.json", scratch / "link.json");
    REQUIRE(save_level(corner_puzzle(), scratch / "link.json"));
    CHECK(fs::is_symlink(scratch / "link.json"));
    CHECK(fs::status(scratch / "real/level.json").permissions() == unusual);
    CHECK(scratch.read("real/level.json") == level_text(corner_puzzle()));
}

TEST_CASE("a save that fails part-way leaves the old file whole and nothing else") {
    const Scratch scratch;
    const fs::path path = scratch.write("level.json", "old");
    const auto saved = [&] {
        const FileSizeLimit limit(100);
        return save_level(corner_puzzle(), path);
    }();
    REQUIRE_FALSE(saved);
    CHECK(saved.error().message() == path.string() + ": cannot write the file: File too large");
    CHECK(scratch.read("level.json") == "old");
    CHECK(std::distance(fs::directory_iterator(scratch.path()), fs::directory_iterator()) == 1);
}

#endif

}  // namespace moonbeam::test
