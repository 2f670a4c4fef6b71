#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/capture/bodies_recorder.hpp"
#include "core/capture/queries.hpp"
#include "core/io/capture/capture_file.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "core/io/file_type.hpp"
#include "tests/support/captures.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

std::string shipped_capture(std::string_view name) {
    return read_file(fmt::format("{}/captures/{}.jsonl", MOONBEAM_LEVELS, name)).value();
}

std::string three_frames() {
    return capture_of(
        {R"("shapes": [{"id": "é", "points": [[0, 0]], "radius": 1, "position": [0.1, 2], "angle": 30}], "note": "a } \" {")",
         R"("shapes": [{"id": "é", "angle": 45}], "contacts": [])",
         R"("shapes": [{"id": "é", "position": [7, 8]}])"});
}

TEST_CASE("a later frame keeps every key that it does not give") {
    const Capture capture = parse_capture(three_frames()).capture;
    REQUIRE(capture.size() == 3);
    CHECK(capture.scene_at(1).find(0)->transform == Transform{{0.1, 2}, 45});
    CHECK(capture.scene_at(2).find(0)->transform == Transform{{7, 8}, 45});
    CHECK(capture.scene_at(2).find(0)->traits->geometry->radius == 1);
    const Capture radians = parse_capture(R"({"format": "moonbeam-capture", "version": 1, "radians": true}
{"frame": 9, "shapes": [{"id": 4, "points": [[1, 0]], "angle": 3.141592653589793}]})")
                                .capture;
    CHECK(radians.scene_at(0).find(0)->transform.angle == 180);
}

TEST_CASE("a capture that is cut off anywhere keeps all of its whole lines") {
    const std::string text = three_frames();
    for (std::size_t size = capture_header.size(); size <= text.size(); ++size) {
        const std::string cut = text.substr(0, size);
        const bool ends_a_line = size < text.size() && text[size] == '\n';
        const auto whole_lines =
            static_cast<std::size_t>(std::ranges::count(cut, '\n')) + (ends_a_line ? 1 : 0);
        for (const std::string& ending : {std::string(), std::string("\n"), std::string(9, '\0')}) {
            if (ends_a_line && ending.size() > 1) continue;
            const ParsedCapture parsed = parse_capture(cut + ending);
            CAPTURE(size);
            CHECK_FALSE(parsed.notes.error);
            CHECK(parsed.capture.size() == whole_lines - 1);
            CHECK((parsed.notes.cut_line != 0) == (!ends_a_line && cut.back() != '\n'));
        }
    }
}

TEST_CASE("a capture that arrives a byte at a time reads like the whole one") {
    const std::string text = three_frames();
    CaptureReader reader("game.jsonl");
    Capture capture;
    for (const char& byte : text)
        capture.append(std::make_shared<CaptureBatch>(reader.take({&byte, 1}, true)));
    capture.header = reader.header().value();
    CHECK(capture_text(capture) == capture_text(parse_capture(text).capture));
    reader.take("\n{\"frame\": 2}\n", true);
    CHECK(reader.notes().error.value().message() ==
          "game.jsonl: line 6: frame 2 follows frame 2, but the numbers must rise");
}

TEST_CASE("a bad line of a capture is named with its cause") {
    const auto third_line = [](const std::string& line) {
        return findings_in(capture_of({R"("shapes": [{"id": "a", "points": [[0, 0]]}])"}) + line +
                           "\n{\"frame\": 9}\n");
    };
    CHECK(third_line(R"({"frame": 1, "shapes": [{"id": "a")") ==
          "line 3: the line breaks off before its object ends");
    CHECK(third_line("Segmentation fault") == "line 3: each line must be one whole JSON object");
    CHECK(third_line(R"({"shapes": []})") == R"(line 3: "frame" is missing)");
    CHECK(third_line(R"({"frame": 1.5})") == R"(line 3: "frame" must be a whole number, not 1.5)");
    CHECK(third_line(R"({"frame": 1, "shapes": [{"id": "b"}]})") ==
          R"(line 3: shape "b" is new, so it needs "points")");
    CHECK(
        third_line(R"({"frame": 1, "shapes": [{"id": "a", "position": [0,5, 1,5]}]})") ==
        R"(line 3: shape "a": "position" must be [x, y], but has 4 numbers; does the game print a decimal comma?)");
    CHECK(third_line(R"({"frame": 1, "contacts": [{"a": "a", "b": "z"}]})") ==
          R"(line 3: a contact names "z", but no shape has had that id)");
    CHECK(mentions(third_line(R"({"frame": 1}{"frame": 2})"), "line 3: there is more after"));
    CHECK(mentions(third_line(std::string(capture_header)), "line 3: a second capture starts here"));
    CHECK(mentions(findings_in(R"({"format": "moonbeam-capture", "version": 2})"),
                   "line 1: version 2 needs a newer Moonbeam"));
    CHECK(findings_in(R"({"format": "moonbeam-level", "version": 1})") ==
          "this is a Moonbeam level, not a capture");
    CHECK(findings_in(std::string(capture_header) + R"({"frame": "x"})") ==
          R"(line 2: "frame" must be a whole number, not "x")");
    const ParsedCapture typo = parse_capture(capture_of({R"("contcts": [])", R"("contcts": [])"}));
    REQUIRE(typo.notes.warnings.size() == 1);
    CHECK(typo.notes.warnings[0].message() ==
          R"(line 2: the key "contcts" is unknown, and is skipped; the nearest known one is "contacts")");
}

TEST_CASE("a NaN or an infinity in any language's spelling is a finding") {
    for (const char* word : {"nan", "-nan", "-nan(ind)", "NaN", "\"NaN\"", "null", "inf", "-Infinity",
                             "1.#INF", "-1.#IND00", "1e999", "1e101"}) {
        CAPTURE(word);
        CHECK(findings_in(capture_of({fmt::format(
                  R"("shapes": [{{"id": "a", "points": [[0, 0]], "position": [{}, 0]}}])", word)})) ==
              "0 not-a-number a");
    }
}

TEST_CASE("a capture's file is read in any encoding and a new run of the game is noticed") {
    const Scratch scratch;
    const auto frames_in = [](CaptureFile& file) {
        std::size_t frames = file.read_on().frames.size();
        while (!file.at_end()) frames += file.read_on().frames.size();
        return frames;
    };
    std::string wide = "\xFF\xFE";
    std::string windows = "\xEF\xBB\xBF";
    for (const char byte : capture_of({"", ""})) {
        wide += {byte, '\0'};
        windows += byte == '\n' ? "\r\n\r\n" : std::string(1, byte);
    }
    for (const std::string& bytes : {wide, windows}) {
        CaptureFile file(scratch.write("saved.jsonl", bytes));
        CHECK(type_of_file(scratch / "saved.jsonl") == FileType::capture);
        CHECK(frames_in(file) == 2);
    }
    CaptureFile live(scratch.write("live.jsonl", capture_of({""}) + "{\"fra"));
    CHECK(frames_in(live) == 1);
    scratch.write("live.jsonl", capture_of({"", "", ""}));
    CHECK_FALSE(live.was_rewritten());
    CHECK(frames_in(live) == 2);
    scratch.write("live.jsonl", capture_of({R"("note": "again")", "", "", ""}));
    CHECK(live.was_rewritten());
}

TEST_CASE("a long capture read on several threads can be entered at any frame") {
    const Scratch scratch;
    write_long_capture(scratch / "long.jsonl", under_sanitizer ? 250 : 700, 200);
    CaptureFile file(scratch / "long.jsonl");
    Capture capture;
    while (!file.at_end()) capture.append(std::make_shared<CaptureBatch>(file.read_on()));
    REQUIRE(capture.size() == (under_sanitizer ? 250 : 700));
    CaptureScene scene;
    std::optional<std::size_t> from;
    for (const std::size_t index : {249U, 3U, 4U, 101U, 100U, 0U, 230U}) {
        capture.seek(scene, std::exchange(from, index), index);
        CHECK(capture.ids()[1].text == "ball-0");
        CHECK(scene.find(1)->transform.position.x ==
              1.5 + 0.6 * direction_of(1.7 * static_cast<double>(index)).x);
    }
    CHECK(audit_of(capture).findings.empty());
}

TEST_CASE("each shipped capture has its bug and a two-frame excerpt shows it too") {
    for (const char* engine : {"box2d", "love", "matter"}) {
        for (const char* bug : {"seam", "tunnel"}) {
            const Capture capture = parse_capture(shipped_capture(fmt::format("{}-{}", engine, bug))).capture;
            const AuditFinding finding = audit_of(capture).findings.at(0);
            CHECK(name_of(finding.kind) == bug);
            const std::size_t index = capture.index_of(finding.frame);
            ExcerptChoice choice{index - 1, index, finding.shapes};
            if (finding.cover) choice.shapes.push_back(*finding.cover);
            CHECK(findings_in(capture_text(excerpt(capture, choice))) ==
                  fmt::format("{} {} {} {}", finding.frame, bug, capture.ids()[finding.shapes[0]].text,
                              capture.ids()[finding.shapes[1]].text));
        }
    }
    CHECK(findings_in(shipped_capture("box2d-seam-fixed")).empty());
}

TEST_CASE("two captures part where a shape or an answer first differs") {
    const auto run = [](std::string_view second, std::string_view third, std::string_view fourth) {
        return parse_capture(
                   capture_of(
                       {R"("shapes": [)" + ball_json("a", {0, 0}, 1) + ", " + ball_json("b", {1, 0}, 1) + "]",
                        fmt::format(R"("shapes": [{{"id": "b", "position": [{}, 0]}}])", second),
                        fmt::format(R"("contacts": [{}])", third),
                        fmt::format(R"("shapes": [{{"id": "b", "position": [{}, 0]}}])", fourth)}))
            .capture;
    };
    const Capture first = run("1.5", R"({"a": "a", "b": "b", "normal": [1, 0]})", "2");
    CHECK_FALSE(compare(first, run("1.5", R"({"a": "b", "b": "a", "normal": [-1, 0]})", "2")).first_bit);
    const CaptureComparison drifting =
        compare(first, run("1.5000000000000002", R"({"a": "a", "b": "b", "normal": [1, 0]})", "2.25"));
    CHECK(drifting.first_bit.value().frame == 1);
    CHECK(drifting.first_visible.value().frame == 3);
    CHECK(drifting.first_visible->what == "b is 0.25 away from its twin.");
    CHECK(compare(first, run("1.5", "", "2")).first_visible.value().what ==
          "The answer for a and b differs: normal (1, 0) here, and no contact there.");
}

TEST_CASE("a level's bodies are saved as a capture that follows them and passes the audit") {
    Level level =
        level_of({ball("b", {300, 100}, 20, {90, 0}, 0.3), box("c", Crate{}, {520, 200}, {60, 40}, 10),
                  arc("bowl", Wall{}, {400, 300}, 250, 90, 170), wall("w", {100, 700}, {900, 760})});
    level.gravity = {0, 600};
    Game game(level);
    BodiesRecorder recorder;
    for (; game.tick() < 240; game.run()) recorder.record(game);
    recorder.record(game);
    const Capture capture = parse_capture(capture_text(std::move(recorder).finish())).capture;
    const auto number = static_cast<ShapeNumber>(std::ranges::find(capture.ids(), "b", &ShapeId::text) -
                                                 capture.ids().begin());
    CHECK(capture.scene_at(240).find(number)->transform.position == game.level().objects[0].position);
    CHECK(findings_in(capture_text(capture)).empty());
    CHECK(audit_of(capture).frames_with_contacts == 241);
}

}  // namespace
}  // namespace moonbeam::test
