#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/play/records/playlist.hpp"
#include "core/system/files.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("the showcase pack is in canonical form and has no problem") {
    const std::string pack = MOONBEAM_LEVELS "/showcase/pack.json";
    CHECK(mentions(run_program({MOONBEAM_PROGRAM, "check", pack}).out,
                   "7 files checked: 0 errors, 0 warnings"));
    const Playlist list = load_playlist(pack).value();
    for (const Listing& listing : list.listings)
        CHECK(level_text(load_level(listing.file)->level) == read_file(listing.file).value());
}

}  // namespace
}  // namespace moonbeam::test
