#include "core/system/file_names.hpp"

#include <doctest/doctest.h>

#include "core/io/text.hpp"
#include "core/system/files.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a file is found whatever the case of its letters and the form of its accents") {
    const Scratch folder;
    folder.write("Art/HO\u0308HLE.png", "cave");
    CHECK(read_file(near_file(folder / "art/höhle.PNG")) == "cave");
    CHECK(read_file(near_file(folder / "art/../art/höhle.png")) == "cave");
    CHECK(near_file(folder / "art/hohle.png") == folder / "art/hohle.png");
}

TEST_CASE("of two files whose names are near the nearer is taken or neither") {
    const Scratch folder;
    folder.write("tu\u0308r", "small");
    folder.write("TU\u0308R", "capital");
    if (folder.read("tu\u0308r") != "small") return;  // This system takes the two for one file.
    CHECK(read_file(near_file(folder / "tür")) == "small");
    CHECK(near_file(folder / "Tür") == folder / "Tür");
}

TEST_CASE("a name that starts with dots does not hide a level") {
    const Scratch folder;
    const auto level = folder.write("...and then.json", "");
    folder.write(".hidden.json", "");
    std::vector<FileError> errors;
    CHECK(files_under(folder.path(), errors) == std::vector{level});
    CHECK(as_file_name("...and then") == "and then");
    CHECK(as_file_name("..") == "Untitled");
    for (const char* name : {"...and then/a.json", "a/.5 moons.json"}) CHECK_FALSE(is_litter(name));
    for (const char* name : {"a/.DS_Store", "._a.json", ".git/a.json", "__MACOSX/a.json"})
        CHECK(is_litter(name));
}

TEST_CASE("a folder is renamed only where a path starts with it") {
    CHECK(with_folder_as("/browser/a: \"/browser/my/browser/b\" is not /browsers", "/browser/", "") ==
          "a: \"my/browser/b\" is not /browsers");
}

}  // namespace
}  // namespace moonbeam::test
