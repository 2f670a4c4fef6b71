#include "core/io/level_file.hpp"
#include "tests/core/io/import_support.hpp"
#include "tests/support/holes.hpp"

namespace moonbeam::test {
namespace {

std::string with_each_replaced(std::string text, std::string_view old, std::string_view by) {
    REQUIRE(mentions(text, old));
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + by.size()))
        text.replace(at, old.size(), by);
    return text;
}

Imported import_with_hole(std::string_view owner, std::string_view hole_form = "") {
    return must_import(
        tmx_with(fmt::format(R"(<objectgroup><object id="2" x="20" y="30" width="40" height="10"><properties>
<property name="moonbeam.hole_of" type="object" value="7"/></properties>{}</object>{}</objectgroup>)",
                             hole_form, owner)));
}

TEST_CASE("holes come back exactly from both Tiled formats") {
    Object turned =
        with_holes(chain("slab", Glass{}, rectangle({-100, -50}, {100, 50}), true),
                   {{{1.0 / 3, 0}, {0, 20}, {20, 20}}, rectangle({-80.1234567891, -30}, {-40, 30})});
    turned.position = {600.123456789, 300};
    turned.angle = 33.3333333333;
    turned.layer = "front";
    Object opened = square_frame("opened", Wall{});
    std::get<PathShape>(opened.shape).closed = false;
    Level level = level_of({square_frame("frame", Wall{}), opened, turned});
    level.layers = {{"front"}};
    for (const std::string& text : {tmj_text(level), tmx_text(level)}) {
        const Imported imported = must_import(text);
        CHECK(level_text(imported.level) == level_text(level));
        CHECK(notes_of(imported).empty());
    }
    // Tiled saves six digits.
    const std::string saved = with_each_replaced(tmx_text(level), R"(x="600.123456789")", R"(x="600.123")");
    CHECK(level_text(must_import(saved).level) == level_text(level));
}

TEST_CASE("a hole that is changed in Tiled comes back as it shows there") {
    const std::string tmx = tmx_text(level_of({square_frame("frame", Wall{})}));
    const Object reshaped =
        must_import(with_each_replaced(tmx, "200,200 400,200", "250,200 400,200")).level.objects[0];
    CHECK(area_of(outline_of(reshaped)) == 400 * 400 - 175 * 200);
    const Object moved = must_import(with_each_replaced(tmx, R"(type="hole" x="0")", R"(type="hole" x="50")"))
                             .level.objects[0];
    CHECK(std::get<PathShape>(moved.shape).holes == Holes{rectangle({250, 200}, {450, 400})});
}

TEST_CASE("any closed shape in Tiled can be a hole in another") {
    const Imported imported = import_with_hole(R"(<object id="7" type="glass" width="100" height="80"/>)");
    REQUIRE(imported.level.objects.size() == 1);
    const Outline outline = outline_of(imported.level.objects[0]);
    CHECK(area_of(outline) == 8000 - 400);
    CHECK(bounds_of(outline.ring(1)) == Bounds{{20, 30}, {60, 40}});
    CHECK(mentions(notes_of(import_with_hole("")), "skipped a hole that points to no closed shape"));
    CHECK(mentions(notes_of(import_with_hole(R"(<object id="7" type="light"><point/></object>)")),
                   "no closed shape"));
    CHECK(mentions(notes_of(import_with_hole("", "<point/>")), "a hole that is not a closed shape"));
}

}  // namespace
}  // namespace moonbeam::test
