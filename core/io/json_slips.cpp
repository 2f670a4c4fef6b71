#include <fmt/core.h>

#include <algorithm>

#include "core/io/json.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

constexpr std::string_view json_marks = "{}[],:";
constexpr std::string_view curly_quote_cause = R"(a curly quote; JSON needs straight ones, as in "name")";

// A mark, a text in quotes, or a run of anything else. Empty at the end of the file.
struct JsonToken {
    std::size_t start = 0;
    std::string_view text;

    std::size_t end() const { return start + text.size(); }
    bool is_mark(std::string_view marks = json_marks) const {
        return text.size() == 1 && marks.find(text.front()) != std::string_view::npos;
    }
    bool is_quoted() const { return text.starts_with('"'); }
    bool is_bare() const { return !is_mark() && !is_quoted(); }
    bool is_unfinished() const {
        const bool ends_in_digit = text.back() >= '0' && text.back() <= '9';
        return is_bare() && !ends_in_digit && text != "true" && text != "false" && text != "null";
    }
    bool ends_value() const { return !text.empty() && !is_mark("{[,:"); }
};

JsonToken json_token_from(std::string_view text, std::size_t at) {
    const auto found_or_end = [&](std::size_t found) { return std::min(found, text.size()); };
    for (;;) {
        at = found_or_end(text.find_first_not_of(" \t\r\n", at));
        if (text.substr(at, 2) == "//") {
            at = found_or_end(text.find_first_of("\r\n", at));
        } else if (text.substr(at, 2) == "/*" && text.find("*/", at + 2) != std::string_view::npos) {
            at = text.find("*/", at + 2) + 2;
        } else {
            break;
        }
    }
    if (at == text.size() || json_marks.find(text[at]) != std::string_view::npos)
        return {at, text.substr(at, 1)};
    std::size_t end = at + 1;
    if (text[at] == '"') {
        while (end < text.size() && text[end] != '"' && text[end] != '\n') end += text[end] == '\\' ? 2U : 1U;
        ++end;
    } else {
        end = text.find_first_of(" \t\r\n\"{}[],:/", end);
    }
    return {at, text.substr(at, found_or_end(end) - at)};
}

struct JsonPlace {
    JsonToken previous;
    JsonToken token;
    std::string closers;  ///< What would close each list or object that is open, the innermost last.
    bool after_key = false;

    bool wants_key() const { return closers.ends_with('}') && previous.is_mark("{,"); }
};

JsonPlace json_place_of(std::string_view text, std::size_t stop) {
    JsonPlace place{.token = json_token_from(text, 0)};
    while (!place.token.text.empty() && place.token.end() <= stop) {
        // The parser sees that "5." is unfinished only at the next byte, and an open comment only at the end.
        const bool ends_at_stop = place.token.end() == stop && stop < text.size();
        if ((ends_at_stop && place.token.is_unfinished()) || place.token.text.starts_with("/*")) break;
        place.after_key = place.wants_key() && place.token.is_quoted();
        if (place.token.is_mark("{")) place.closers += '}';
        if (place.token.is_mark("[")) place.closers += ']';
        if (place.token.is_mark("}]") && !place.closers.empty()) place.closers.pop_back();
        place.previous = place.token;
        place.token = json_token_from(text, place.token.end());
    }
    return place;
}

bool has_any_of(std::string_view text, std::u32string_view characters) {
    while (!text.empty()) {
        if (characters.find(take_character(text).value_or(0)) != std::u32string_view::npos) return true;
    }
    return false;
}

bool has_curly_quote(std::string_view text) {
    return has_any_of(text, U"“”„‘’«»");
}

// What word processors, web pages and input methods put in place of the plain characters.
std::optional<std::string> look_alike_cause(std::string_view rest) {
    const std::string_view first = rest;
    if (rest.empty()) return std::nullopt;
    const char32_t character = take_character(rest).value_or(0);
    const std::string_view shown = first.substr(0, first.size() - rest.size());
    const auto code = static_cast<unsigned>(character);
    if (has_curly_quote(shown)) return std::string(curly_quote_cause);
    if (has_any_of(shown, U"\u00A0\u2003\u2009\u200B\u202F\u3000\uFEFF"))
        return fmt::format("an invisible character or a special space, U+{:04X}; delete it", code);
    if (has_any_of(shown, U"−–—")) return fmt::format("{} is not the minus sign of JSON; type -", shown);
    constexpr char32_t full_width_shift = U'，' - U',';
    if (has_any_of(shown, U"，：｛｝［］＂"))
        return fmt::format("{} is a full-width character; type {}", shown,
                           static_cast<char>(character - full_width_shift));
    return std::nullopt;
}

std::optional<std::string> cause_within_quotes(std::string_view quoted, std::size_t stop) {
    if (stop >= quoted.size() || quoted[stop] == '\n' || quoted[stop] == '\r') {
        if (has_curly_quote(quoted)) return std::string(curly_quote_cause);
        return R"(the text has no closing quote on this line; a line break in a text is written \n)";
    }
    if (quoted[stop] == '\t') return R"(a tab in a text is written \t)";
    if (quoted[stop] != '"' && quoted.substr(0, stop).find('\\') != std::string_view::npos)
        return R"(this is not an escape that JSON has; a backslash itself is written \\)";
    return std::nullopt;
}

// Signs of another language, which are wrong wherever they stand.
std::optional<std::string> foreign_syntax_cause(std::string_view word) {
    if (word.starts_with("<<<<<<<") || word.starts_with("=======") || word.starts_with(">>>>>>>"))
        return "the marker of a merge conflict that has not been resolved";
    if (word.starts_with("```")) return "the ``` of a Markdown code block; delete that line";
    if (word.starts_with('\'')) return R"(a single quote; JSON needs double ones, as in "name")";
    if (word.starts_with('#')) return "a comment starts with //, not with #";
    if (word.starts_with("/*")) return "this comment is never closed with */";
    return std::nullopt;
}

std::string bare_value_cause(std::string_view word) {
    const std::string lower = lower_case(word);
    const std::string shown = shortened(word, 40);
    if (lower == "true" || lower == "false" || lower == "null")
        return fmt::format("{} must be in lower case: {}", shown, lower);
    if (lower == "none" || lower == "nil" || lower == "undefined")
        return fmt::format("JSON has no {}; write null, or leave the key out", shown);
    if (word.starts_with('(')) return "a list is written in [ ], not in ( )";
    if (word.find_first_of("0123456789+-.") == 0)
        return fmt::format("{} is not a number as JSON writes them, such as 5, -0.5 or 1e3", shown);
    return fmt::format(R"(a text needs double quotes: "{}")", shown);
}

std::optional<JsonSlip> misplaced_token_slip(const JsonPlace& place) {
    const JsonToken& token = place.token;
    const JsonToken& previous = place.previous;
    if (place.closers.empty() && previous.is_mark("}]"))
        return JsonSlip{token.start, fmt::format("more follows the {} that ends the file", previous.text)};
    if (previous.is_mark(",") && token.is_mark("}]"))
        return JsonSlip{previous.start, fmt::format("a trailing comma before {}; delete it", token.text)};
    if (previous.is_mark(",") && token.is_mark(",")) return JsonSlip{token.start, "two commas in a row"};
    if (previous.is_mark(":") && token.is_mark(",}]")) return JsonSlip{token.start, "the value is missing"};
    if (token.is_mark("}]") && !place.closers.empty() && !token.text.starts_with(place.closers.back()))
        return JsonSlip{token.start,
                        fmt::format("{} is needed before this {}", place.closers.back(), token.text)};
    if (previous.is_quoted() && token.is_bare() && previous.end() == token.start &&
        token.text.find_first_of("=;") != 0) {
        if (has_curly_quote(previous.text)) return JsonSlip{previous.start, std::string(curly_quote_cause)};
        return JsonSlip{token.start,
                        R"(a quote is missing before here, or one within a text is not written \")"};
    }
    if (place.after_key) return JsonSlip{previous.end(), "a colon is missing after the key"};
    if (previous.ends_value() && !token.is_mark(":"))
        return JsonSlip{previous.end(), "a comma is missing after the value"};
    if (!token.is_bare()) return std::nullopt;
    if (!place.wants_key()) return JsonSlip{token.start, bare_value_cause(token.text)};
    if (token.text.find_first_not_of("0123456789") == std::string_view::npos && previous.is_mark(","))
        return JsonSlip{previous.start,
                        "a key in quotes must follow this comma; the decimal mark is a point"};
    return JsonSlip{token.start,
                    fmt::format(R"(a key needs double quotes: "{}")", shortened(token.text, 40))};
}

}  // namespace

std::optional<JsonSlip> find_json_slip(std::string_view text, std::size_t stop) {
    const JsonPlace place = json_place_of(text, stop);
    const JsonToken& token = place.token;
    if (token.text.empty()) {
        if (place.closers.empty()) return std::nullopt;
        return JsonSlip{place.previous.end(),
                        fmt::format("the file ends before its closing {}; it may have been cut short",
                                    place.closers.back())};
    }
    if (token.is_quoted()) {
        if (auto cause = cause_within_quotes(token.text, stop - token.start)) return JsonSlip{stop, *cause};
        const bool fault_is_within = stop + 1 < token.end();
        if (fault_is_within) return std::nullopt;
    } else {
        if (auto cause = look_alike_cause(text.substr(stop))) return JsonSlip{stop, *cause};
        if (auto cause = foreign_syntax_cause(token.text)) return JsonSlip{token.start, *cause};
    }
    if (place.previous.text.empty()) return JsonSlip{token.start, "a file of this kind starts with {"};
    return misplaced_token_slip(place);
}

}  // namespace moonbeam
