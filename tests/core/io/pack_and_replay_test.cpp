#include <doctest/doctest.h>

#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a pack keeps its order and what it does not know") {
    const std::string text =
        R"({"format": "moonbeam-pack", "version": 1, "levels": ["b.json", "a.json"], "autor": "x"})";
    const LoadedPack loaded = parse_pack(text, "p.json").value();
    CHECK(loaded.pack.levels == std::vector<std::string>{"b.json", "a.json"});
    CHECK(loaded.warnings.size() == 1);
    CHECK(parse_pack(pack_text(loaded.pack), "").value().pack == loaded.pack);
    CHECK(path_in_pack("x/p.json", "sub\\a.json") == "x/sub/a.json");
}

TEST_CASE("a bad pack is refused with the line and the cause") {
    CHECK(parse_pack("{\"format\": \"moonbeam-pack\", \"version\": 1,\n\"levels\": [7]}", "p.json")
              .error()
              .message() == R"(p.json: line 2: "levels" needs text in quotes, not 7)");
    CHECK(mentions(parse_pack(pack_text({.levels = std::vector<std::string>(1001, "a")}), "").error().cause,
                   "limit of 1000"));
}

TEST_CASE("a replay read from its file ends with the same bits and another move does not") {
    Replay played{corner_puzzle(), {{"m", {}, 225.125, {}, 30}}, 200};
    played.hash = run_replay(played)->state_hash();
    Replay read = parse_replay(replay_text(played), "").value();
    CHECK(run_replay(read)->won_at() == 149);
    CHECK(run_replay(read)->state_hash() == read.hash);
    read.moves[0].angle = std::nextafter(225.125, 360);
    CHECK(run_replay(read)->state_hash() != read.hash);
    CHECK(mentions(parse_replay(replay_text({.ticks = max_replay_ticks + 1}), "").error().cause, "ticks"));
}

}  // namespace
}  // namespace moonbeam::test
