#include <doctest/doctest.h>

#include "editor/level/view/verdicts.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

// The light goes down to the house when the mirror is at 225°.
Level bounce_with(const std::string& mirror, const std::string& more = "") {
    return level_in(level_file_with(R"("objects": [{"type": "light", "position": [120, 80]},
        {"type": "house", "position": [600, 440], "size": [80, 80]},
        {"id": "vane", "type": "mirror", "position": [600, 80], "length": 80, )" +
                                    mirror + "}]" + more));
}

Health health_in(EditorRig& rig) {
    const auto advice = [&] { return rig.editor.advisor().advice_for(rig.tab().edited()); };
    REQUIRE(eventually([&] {
        rig.wait(0.1);
        return advice() != nullptr && advice()->health && !rig.editor.advisor().busy();
    }));
    rig.problems();
    return *advice()->health;
}

}  // namespace

TEST_CASE("a level without a win has that among its problems") {
    EditorRig rig(bounce_with(R"("angle": 0, "player": {"step": 90})"));
    rig.catch_up();
    CHECK_FALSE(mentions(editor::LevelProblems(rig.editor).text_for_none(), "No problems"));
    CHECK(health_in(rig).headline() == "impossible");
    const editor::LevelProblems problems(rig.editor);
    CHECK(problems.errors() == 1);
    CHECK(mentions(problems[0].message, "it cannot be won"));
}

TEST_CASE("a level that is won without a move is not called proved") {
    for (const char* solution : {"", R"(, "solution": [{"object": "vane", "angle": 226}])"}) {
        EditorRig rig(bounce_with(R"("angle": 225, "player": {"rotate": true})", solution));
        const Health health = health_in(rig);
        CHECK(health.headline() == "needs no move");
        CHECK(health.verdict != ShortcutVerdict::proved);
        CHECK_FALSE(health.is_sound());
        CHECK(editor::LevelProblems(rig.editor).size() > 0);
    }
}

TEST_CASE("a proved level has no problems") {
    EditorRig rig(bounce_with(R"("angle": 200, "player": {"rotate": true})"));
    CHECK(health_in(rig).headline() == "proved");
    CHECK(editor::LevelProblems(rig.editor).size() == 0);
    CHECK(editor::LevelProblems(rig.editor).text_for_none() == "No problems found.");
}

}  // namespace moonbeam::test
