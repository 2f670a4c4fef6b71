#include "core/io/text.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>

#include "core/io/json.hpp"

namespace moonbeam::test {
namespace {

template <class Unit>
std::string bytes_of_units(const std::basic_string<Unit>& units, std::endian order) {
    std::string bytes;
    for (const Unit unit : units) {
        std::string one;
        for (std::size_t i = 0; i < sizeof(Unit); ++i) one += static_cast<char>(unit >> (8 * i));
        if (order == std::endian::big) std::ranges::reverse(one);
        bytes += one;
    }
    return bytes;
}

std::string decoded_or_why_not(std::string bytes) {
    const auto text = decode_text(std::move(bytes));
    return text ? *text : text.error().message();
}

std::string json_complaint(std::string_view text) {
    const auto parsed = parse_json(std::string(text));
    return parsed ? "none" : parsed.error().message();
}

}  // namespace

TEST_CASE("every Unicode encoding gives the same text with or without a byte order mark") {
    const std::string text = "{é关🌙\uFFFF\U0010FFFF";
    CHECK(decoded_or_why_not("\uFEFF\uFEFF" + text) == text);
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        for (const std::size_t skipped : {0U, 1U}) {
            CHECK(decoded_or_why_not(bytes_of_units(
                      std::u16string(u"\uFEFF{é关🌙\uFFFF\U0010FFFF").substr(skipped), order)) == text);
            CHECK(decoded_or_why_not(bytes_of_units(
                      std::u32string(U"\uFEFF{é关🌙\uFFFF\U0010FFFF").substr(skipped), order)) == text);
        }
    }
}

TEST_CASE("damaged text is refused with its line") {
    constexpr std::endian order = std::endian::little;
    for (const std::u16string& damage : {std::u16string{0xD83C}, std::u16string{0xDF19, 'a'},
                                         std::u16string{0xD83C, 'a'}, std::u16string{0xD83C, 0xD83C, 0xDF19}})
        CHECK(decoded_or_why_not(bytes_of_units(u"{\n" + damage, order)) ==
              "line 2: this is not valid UTF-16 text");
    CHECK(decoded_or_why_not(bytes_of_units<char16_t>(u"{\n", order) + "a") ==
          "line 2: this is not valid UTF-16 text");
    for (const char32_t damage : std::u32string{0xD800, 0x110000, 0x4010000, 0xFFFFFFFF})
        CHECK(decoded_or_why_not(bytes_of_units(std::u32string(U"{\n") + damage, order)) ==
              "line 2: this is not valid UTF-32 text");
    for (const char* damage : {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\x80", "\xE5\x85"})
        CHECK(decoded_or_why_not(std::string("{\n") + damage) ==
              "line 2: this is not UTF-8 text; save the file as UTF-8");
    CHECK(valid_utf8("é\xE5\x85z关\xFF") == "é\uFFFD\uFFFDz关\uFFFD");
}

TEST_CASE("control characters are escaped for people and in JSON") {
    const std::string text = "a\x1B\x7F\u009B\u00A0\uFFFE";
    CHECK(printable(text) == "a\\x1b\\x7f\\x9b\u00A0\\u{fffe}");
    CHECK(json_text({text}) == "\"a\\u001b\\u007f\\u009b\u00A0\uFFFE\"");
    CHECK(parse_json(json_text({text})).value().root == Data{text});
}

TEST_CASE("a slip in JSON is named at the place to mend") {
    struct Slip {
        std::string_view text;
        int line;
        int column;
        std::string_view cause;
    };
    const std::vector<Slip> slips{
        {"{\"a\": 1, // last\r\n}", 1, 8, "a trailing comma before }"},
        {"{\r\"é,]\": [1,\r]}", 2, 10, "a trailing comma before ]"},
        {R"({"a": True})", 1, 7, "True must be in lower case: true"},
        {R"({"a": fALSE})", 1, 7, "fALSE must be in lower case: false"},
        {R"({"a": None})", 1, 7, "JSON has no None; write null"},
        {R"({“a”: 1})", 1, 2, "a curly quote"},
        {"{\"a\": \"b”,\n}", 1, 11, "a curly quote"},
        {R"({"a”: "b"})", 1, 2, "a curly quote"},
        {R"({'a': 1})", 1, 2, "a single quote"},
        {R"({a: 1})", 1, 2, R"(a key needs double quotes: "a")"},
        {R"({"a": red})", 1, 7, R"(a text needs double quotes: "red")"},
        {"{\"a\": 1\n \"b\": 2}", 1, 8, "a comma is missing"},
        {"[{}\n{}]", 1, 4, "a comma is missing"},
        {R"({"a" = 1})", 1, 5, "a colon is missing"},
        {R"({"a": })", 1, 7, "the value is missing"},
        {R"([1,, 2])", 1, 4, "two commas in a row"},
        {R"({"a": 1,5})", 1, 8, "a key in quotes must follow this comma; the decimal mark is a point"},
        {R"([.5])", 1, 2, ".5 is not a number"},
        {R"([5.])", 1, 2, "5. is not a number"},
        {R"([- "a"])", 1, 2, "- is not a number"},
        {R"([tru])", 1, 2, "a text needs double quotes"},
        {R"([007])", 1, 2, "007 is not a number"},
        {R"([45°])", 1, 2, "45° is not a number"},
        {R"([−5])", 1, 2, "− is not the minus sign"},
        {R"([1，2])", 1, 3, "， is a full-width character; type ,"},
        {"[1,\u00A02]", 1, 4, "an invisible character or a special space, U+00A0"},
        {R"({"a": (1, 2)})", 1, 7, "a list is written in [ ]"},
        {R"(["hard\one.json"])", 1, 8, "this is not an escape that JSON has"},
        {R"(["C:\users"])", 1, 7, "this is not an escape that JSON has"},
        {"[\"a\tb\"]", 1, 4, "a tab in a text"},
        {"[\"a\nb\"]", 1, 4, "the text has no closing quote"},
        {R"(["say "hi" now"])", 1, 8, "a quote is missing before here, or one within a text"},
        {"{\n# note\n}", 2, 1, "a comment starts with //"},
        {"{ /* note", 1, 3, "this comment is never closed"},
        {"{\n<<<<<<< HEAD\n}", 2, 1, "the marker of a merge conflict"},
        {"```json\n{}", 1, 1, "the ``` of a Markdown code block"},
        {R"({"a": [1})", 1, 9, "] is needed before this }"},
        {"{\"a\": [1]\n", 1, 10, "the file ends before its closing }"},
        {"{}\n}", 2, 1, "more follows the } that ends the file"},
        {"x,y\n1,2", 1, 1, "a file of this kind starts with {"}};
    for (const Slip& slip : slips) {
        const std::string expected = "line " + std::to_string(slip.line) + ": not valid JSON at column " +
                                     std::to_string(slip.column) + ": " + std::string(slip.cause);
        CHECK(json_complaint(slip.text).substr(0, expected.size()) == expected);
    }
}

TEST_CASE("JSON that is cut short anywhere is refused with a line") {
    const std::string_view whole = R"({"a\"\u00e9": [1.5e3, true, /* b */ {"c": null}], "d": -1})";
    for (std::size_t size = 1; size < whole.size(); ++size)
        CHECK(json_complaint(whole.substr(0, size)).starts_with("line 1: not valid JSON at column"));
}

}  // namespace moonbeam::test
