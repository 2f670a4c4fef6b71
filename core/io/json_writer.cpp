#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "core/level/overloaded.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Each line as a "//" comment, which nothing in its text can end early.
void write_comment(std::string& out, std::string_view comment, std::string_view indent) {
    // Some readers of JSON with comments end a line at these too.
    constexpr char32_t line_separator = 0x2028;
    constexpr char32_t paragraph_separator = 0x2029;
    while (!comment.empty()) {
        stop_if_asked();
        std::string line;
        while (!comment.empty()) {
            const char32_t character = take_character(comment).value_or(replacement_character);
            if (character == '\n' || character == line_separator || character == paragraph_separator) break;
            std::string spelled;
            append_character(spelled, character);
            line += character == '\t' ? spelled : printable(spelled);
        }
        line.erase(line.find_last_not_of(" \t") + 1);
        out.append(indent).append("//").append(line).push_back('\n');
    }
}

void write_string(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(replacement_character);
        if (character == '\n') {
            out += "\\n";
        } else if (is_control(character)) {
            out += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
        } else {
            if (character == '"' || character == '\\') out += '\\';
            append_character(out, character);
        }
    }
    out += '"';
}

template <class Items, class WriteItem>
void write_joined(std::string& out, const Items& items, std::string_view separator,
                  const WriteItem& write_item) {
    for (const auto& item : items) {
        if (&item != items.data()) out += separator;
        write_item(item);
    }
}

void write_data(std::string& out, const Data& data, const StreamedList& streamed) {
    stop_if_asked();
    if (&data == streamed.nested_place) {
        out += '[';
        for (std::size_t i = 0; i < streamed.size; ++i) {
            if (i > 0) out += ", ";
            write_data(out, streamed.element(i), streamed);
        }
        out += ']';
        return;
    }
    std::visit(Overloaded{[&](std::monostate) { out += "null"; },
                          [&](bool value) { out += value ? "true" : "false"; },
                          [&](const Data::Number& number) { out += number.text; },
                          [&](const std::string& text) { write_string(out, text); },
                          [&](const Data::List& list) {
                              out += '[';
                              write_joined(out, list, ", ",
                                           [&](const Data& item) { write_data(out, item, streamed); });
                              out += ']';
                          },
                          [&](const Data::Map& map) {
                              out += '{';
                              write_joined(out, map, ", ", [&](const DataEntry& entry) {
                                  write_string(out, entry.key);
                                  out += ": ";
                                  write_data(out, entry.data, streamed);
                              });
                              out += '}';
                          }},
               data.value);
}

constexpr std::string_view key_indent = "  ";
constexpr std::string_view item_indent = "    ";

// For a key whose value has no lines within it.
void write_comments_together(std::string& out, const KeyComments& comments) {
    write_comment(out, comments.above, key_indent);
    for (const Comment& item : comments.items) write_comment(out, item, key_indent);
    write_comment(out, comments.after_items, key_indent);
}

template <class Element>
void write_tall_list(std::string& out, std::size_t size, const Element& element, const StreamedList& streamed,
                     const KeyComments& comments) {
    if (size == 0 && comments.after_items.empty()) {
        out += "[]";
        return;
    }
    out += "[\n";
    for (std::size_t i = 0; i < size; ++i) {
        if (i < comments.items.size()) write_comment(out, comments.items[i], item_indent);
        out += item_indent;
        write_data(out, element(i), streamed);
        out += i + 1 < size ? ",\n" : "\n";
    }
    write_comment(out, comments.after_items, item_indent);
    out.append(key_indent).push_back(']');
}

void write_page_entry(std::string& out, const DataEntry& entry, bool is_tall, const StreamedList& streamed,
                      const KeyComments& comments) {
    const bool is_streamed = !streamed.key.empty() && entry.key == streamed.key;
    const auto* list = is_tall ? entry.data.as<Data::List>() : nullptr;
    if (is_streamed || list != nullptr) {
        write_comment(out, comments.above, key_indent);
    } else {
        write_comments_together(out, comments);
    }
    out += key_indent;
    write_string(out, entry.key);
    out += ": ";
    if (is_streamed) return write_tall_list(out, streamed.size, streamed.element, streamed, comments);
    if (list == nullptr) return write_data(out, entry.data, streamed);
    write_tall_list(
        out, list->size(), [&](std::size_t i) -> const Data& { return (*list)[i]; }, streamed, comments);
}

}  // namespace

std::string json_text(const Data& data) {
    std::string out;
    write_data(out, data, {});
    return out;
}

std::string json_page(const Data::Map& map, std::initializer_list<std::string_view> tall_lists,
                      const StreamedList& streamed, const PageComments& comments) {
    std::map<std::string_view, const KeyComments*> unwritten;
    for (const KeyComments& each : comments.keys) unwritten.emplace(each.key, &each);
    const KeyComments none;
    std::string out;
    write_comment(out, comments.opening, {});
    out += "{\n";
    write_joined(out, map, ",\n", [&](const DataEntry& entry) {
        const auto own = unwritten.extract(entry.key);
        write_page_entry(out, entry, std::ranges::count(tall_lists, entry.key) > 0, streamed,
                         own ? *own.mapped() : none);
    });
    out += '\n';
    for (const KeyComments& each : comments.keys) {
        if (unwritten.contains(each.key)) write_comments_together(out, each);
    }
    write_comment(out, comments.closing, key_indent);
    out += "}\n";
    return out;
}

}  // namespace moonbeam
