#include <doctest/doctest.h>

#include "core/io/compression/zip_file.hpp"
#include "core/io/level_file.hpp"
#include "tests/rigs/games.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"
#include "tests/support/zips.hpp"

namespace moonbeam::test {
namespace {

struct ZipShop : Scratch {
    Finished run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", "-C", path(), MOONBEAM_PROGRAM});
        Finished finished = run_program(arguments, {{"TMPDIR", temporary.path()}});
        CHECK(std::filesystem::is_empty(temporary.path()));
        CHECK_FALSE(mentions(finished.out + finished.err, temporary.path().string()));
        return finished;
    }
    void write_zip(const std::string& name, const std::vector<ZipEntry>& entries) const {
        write(name, zip_bytes(entries).value());
    }

    Scratch temporary;
    std::string level = level_text(easy_level("a", "Dawn"));
};

TEST_CASE_FIXTURE(ZipShop, "check finds every file of a zip from another system") {
    for (const std::string name : foreign_zip_names) {
        CAPTURE(name);
        const Finished checked = run({"check", foreign_zip(name)});
        CHECK(mentions(checked.out, "3 files checked"));
        CHECK_FALSE(mentions(checked.out, "cannot"));
        CHECK(mentions(run({"check", "--json", foreign_zip(name)}).out, name + "/game/pack.json"));
    }
}

TEST_CASE_FIXTURE(ZipShop, "a command reads the level in a zip as it reads the level") {
    write("dawn.json", level);
    write_zip("dawn.zip", {{"levels/dawn.json", level}, {"notes.txt", ""}});
    const Finished traced = run({"trace", "--solved", "dawn.zip"});
    CHECK(traced.status == 0);
    CHECK(traced.out == run({"trace", "--solved", "dawn.json"}).out);
}

TEST_CASE_FIXTURE(ZipShop, "a command names what a zip lacks or has too much of") {
    write_zip("two.zip", {{"a.json", level}, {"b.json", level}});
    CHECK(
        run({"solve", "two.zip"}).err ==
        "moonbeam: two.zip: it holds 2 levels, such as \"a.json\" and \"b.json\"; unpack it, and name one\n");
    write_zip("game.zip", {{"pack.json", pack_text({.levels = {"gone.json"}})}});
    const Finished checked = run({"check", "game.zip"});
    CHECK(checked.status == 1);
    CHECK(mentions(checked.out, "game.zip/gone.json: error"));
    constexpr std::size_t rest_of_last_record = 18;
    write("empty.zip", "PK\5\6" + std::string(rest_of_last_record, '\0'));
    CHECK(run({"check", "empty.zip"}).err == "moonbeam: empty.zip: it holds no files\n");
    write("cut.zip", read("game.zip").substr(0, 40));
    CHECK(run({"check", "cut.zip"}).status == 2);
}

TEST_CASE_FIXTURE(ZipShop, "no command writes over a zip or makes a level that leans on one") {
    write_zip("dawn.zip", {{"dawn.json", level}});
    const std::string before = read("dawn.zip");
    CHECK(run({"fmt", "dawn.zip", "-o", "dawn.zip"}).status == 2);
    CHECK(run({"simulate", "dawn.zip", "--ticks", "1", "--capture", "dawn.zip"}).status == 2);
    CHECK(mentions(run({"export", "dawn.zip", "-o", "map.tmx"}).err, "ZIP archive"));
    CHECK(read("dawn.zip") == before);
}

}  // namespace
}  // namespace moonbeam::test
