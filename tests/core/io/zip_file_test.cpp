#include "core/io/compression/zip_file.hpp"

#include <doctest/doctest.h>

#include <random>

#include "core/pictures/picture_files.hpp"
#include "core/system/files.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/zips.hpp"

namespace moonbeam::test {
namespace {

std::string zip_of(const std::vector<ZipEntry>& entries) {
    return zip_bytes(entries).value();
}

std::string zip_refusal(const std::string& bytes) {
    const auto parsed = parse_zip(bytes, "sent.zip");
    return parsed ? "" : parsed.error().message();
}

std::string zip_with_text_replaced(std::string bytes, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = bytes.find(from, at)) != std::string::npos; at += to.size())
        bytes.replace(at, from.size(), to);
    return bytes;
}

// `offset` counts from the start of the first file's record in the central directory.
std::string zip_with_field(std::string bytes, std::size_t offset, std::string_view value) {
    return bytes.replace(bytes.find("PK\1\2") + offset, value.size(), value);
}

TEST_CASE("a zip file gives back what was put in") {
    const std::vector<ZipEntry> entries{{"pack.json", "{}"},
                                        {"art/небо.png", std::string(200'000, '\0')},
                                        {"...and then.json", "1"},
                                        {".5 moons.json", "2"},
                                        {"empty", ""}};
    CHECK(parse_zip(zip_of(entries), {}).value() == entries);
}

TEST_CASE("a zip file's names without a mark are UTF-8 if they can be and else code page 437") {
    const auto names_in = [](const char* zip) {
        std::vector<std::string> names;
        const auto entries = parse_zip(read_file(foreign_zip(zip)).value(), zip).value();
        names.reserve(entries.size());
        for (const ZipEntry& entry : entries) names.push_back(entry.name.generic_string());
        return names;
    };
    CHECK(names_in("cp437.zip") ==
          std::vector<std::string>{"game/pack.json", "game/tür.json", "game/tör.json", "game/art/höhle.png"});
    CHECK(names_in("mac-nfd.zip") == std::vector<std::string>{"game/pack.json", "game/tu\u0308r.json",
                                                              "game/to\u0308r.json",
                                                              "game/art/ho\u0308hle.png"});
}

TEST_CASE("a pack from another system's zip file has its levels and its picture") {
    for (const std::string name : foreign_zip_names) {
        CAPTURE(name);
        const Scratch folder;
        const UnpackedZip zip = unpack_zip(foreign_zip(name), folder.path()).value();
        CHECK(zip.files.size() == 4);
        const Playlist list = load_playlist(zip.folder / "game/pack.json").value();
        CHECK(list.levels.at(0).value().name == "One");
        CHECK(list.levels.at(1).value().name == "Two");
        CHECK(std::filesystem::is_regular_file(picture_file_of(list.levels[1]->backdrop.path)));
    }
}

TEST_CASE("a game without an id is the same game wherever its zip file is unpacked") {
    const auto key_of_game = [](const std::filesystem::path& archive) {
        const Scratch folder;
        const std::filesystem::path pack =
            unpack_zip(archive, folder.path()).value().folder / "game/pack.json";
        return load_playlist(pack, archive).value().listings.at(0).key.game;
    };
    const auto first = key_of_game(foreign_zip("case.zip"));
    CHECK(key_of_game(foreign_zip("case.zip")) == first);
    const Scratch elsewhere;
    CHECK(key_of_game(elsewhere.write("case.zip", read_file(foreign_zip("case.zip")).value())) != first);
}

TEST_CASE("no name in a zip file leaves its folder") {
    const std::string plain = zip_of({{"a.json", ""}, {"12345678", "x"}});
    for (const std::string name : {"../x.txt", "a/../../", "a/../..b", "/tmp/x.y", "..\\x.txt", "C:\\x.txt",
                                   "C:/x.txt", ".. /x.tx", "\\\\h\\s\\xy"}) {
        CAPTURE(name);
        const Scratch folder;
        const auto archive = folder.write("in/sent.zip", zip_with_text_replaced(plain, "12345678", name));
        const auto unpacked = unpack_zip(archive, folder / "in");
        // A folder's own entry is passed over.
        if (!name.ends_with('/'))
            CHECK(mentions(unpacked.error().message(), "outside the zip file's own folder"));
        std::vector<FileError> errors;
        CHECK(files_under(folder.path(), errors).size() == (unpacked ? 2 : 1));
    }
    const Scratch folder;
    CHECK(unpack_zip(folder.write("...zip", plain), folder.path()).value().folder == folder / "Untitled");
}

TEST_CASE("a zip file that cannot be read whole is refused with the cause") {
    const std::string zip = zip_of({{"a.json", "first"}, {"b.json", "second"}});
    REQUIRE(zip_refusal(zip).empty());
    CHECK(zip_refusal(zip_with_text_replaced(zip, "b.json", "a.json")) ==
          "sent.zip: it holds two files named \"a.json\"");
    constexpr std::size_t flags = 8;
    constexpr std::size_t method = 10;
    constexpr std::size_t checksum = 16;
    constexpr std::size_t size = 24;
    CHECK(mentions(zip_refusal(zip_with_field(zip, flags, "\1")), "\"a.json\" needs a password"));
    CHECK(mentions(zip_refusal(zip_with_field(zip, method, "\x09")), "\"a.json\" is compressed in a way"));
    CHECK(mentions(zip_refusal(zip_with_field(zip, checksum, "oops")), "\"a.json\" is damaged"));
    CHECK(mentions(zip_refusal(zip_with_field(zip, size, "\2")), "\"a.json\" is damaged"));
    CHECK(mentions(zip_refusal(zip_with_field(zip, size, "\1\1\1\x10")), "limit of 256 MiB"));
    CHECK(mentions(zip_refusal(zip_of({{std::string(max_zip_name_bytes + 1, 'a'), ""}})),
                   "limit of 1000 bytes"));
    CHECK(mentions(zip_refusal(zip.substr(0, zip.size() / 2)), "cut short"));
    CHECK(mentions(zip_refusal(""), "no zip file"));

    std::vector<ZipEntry> many;
    while (many.size() <= max_zip_entries) many.push_back({std::to_string(many.size()), ""});
    CHECK(mentions(zip_refusal(zip_of(many)), "the limit is 10000"));
}

TEST_CASE("a changed byte in a zip file never gives other contents") {
    const std::string text(300, 'a');
    const std::string zip = zip_of({{"a.json", text}});
    std::mt19937 random(1);
    for (std::size_t at = 0; at < zip.size(); ++at) {
        std::string damaged = zip;
        damaged[at] = static_cast<char>(random());
        const auto entries = parse_zip(damaged, {}).value_or(std::vector<ZipEntry>());
        for (const ZipEntry& entry : entries) CHECK(entry.bytes == text);
    }
}

TEST_CASE("unpacking a zip file replaces nothing and leaves nothing half done") {
    const Scratch folder;
    const auto archive = folder.write("game.zip", zip_of({{"a.json", "sent"}}));
    CHECK(unpack_zip(archive, folder.path()).value().folder == folder / "game");
    CHECK(unpack_zip(archive, folder.path()).value().folder == folder / "game");
    folder.write("game/a.json", "edited");
    CHECK(unpack_zip(archive, folder.path()).value().folder == folder / "game 2");
    CHECK(folder.read("game/a.json") == "edited");
    CHECK(folder.read("game 2/a.json") == "sent");

    const auto clash = folder.write("clash.zip", zip_of({{"art/a.png", ""}, {"art", ""}}));
    CHECK(mentions(unpack_zip(clash, folder.path()).error().message(), "\"art\" would replace"));
    CHECK_FALSE(std::filesystem::exists(folder / "clash"));
}

}  // namespace
}  // namespace moonbeam::test
