#include <fmt/core.h>

#include <algorithm>

#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "core/level/overloaded.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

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

}  // namespace

std::string json_text(const Data& data) {
    std::string out;
    write_data(out, data, {});
    return out;
}

std::string json_page(const Data::Map& map, std::initializer_list<std::string_view> tall_lists,
                      const StreamedList& streamed) {
    std::string out = "{\n  ";
    const auto write_tall = [&](std::size_t size, const auto& element) {
        for (std::size_t i = 0; i < size; ++i) {
            out += i == 0 ? "[\n    " : ",\n    ";
            write_data(out, element(i), streamed);
        }
        out += size == 0 ? "[]" : "\n  ]";
    };
    write_joined(out, map, ",\n  ", [&](const DataEntry& entry) {
        write_string(out, entry.key);
        out += ": ";
        if (!streamed.key.empty() && entry.key == streamed.key)
            return write_tall(streamed.size, streamed.element);
        const auto* list = entry.data.as<Data::List>();
        if (list == nullptr || std::ranges::count(tall_lists, entry.key) == 0)
            return write_data(out, entry.data, streamed);
        write_tall(list->size(), [&](std::size_t i) -> const Data& { return (*list)[i]; });
    });
    out += "\n}\n";
    return out;
}

}  // namespace moonbeam
