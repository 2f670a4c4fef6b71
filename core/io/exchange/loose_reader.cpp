#include "core/io/exchange/loose_reader.hpp"

#include <algorithm>
#include <charconv>

#include "core/io/json.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

// The characters of a string, a number or a truth value.
std::optional<std::string> spelling_of(const Data& data) {
    if (const auto* text = data.as<std::string>()) return *text;
    if (data.as<Data::Number>() != nullptr || data.as<bool>() != nullptr) return json_text(data);
    return std::nullopt;
}

// "1,500" may be one and a half or fifteen hundred.
bool has_doubtful_comma(std::string_view text) {
    constexpr std::size_t digits_in_group = 3;
    const std::size_t comma = text.find(',');
    return comma != std::string_view::npos && text.size() - comma - 1 == digits_in_group;
}

// From "#RRGGBB" or "#AARRGGBB", if each channel is clearly on or clearly off.
std::optional<Color> color_of_hex(std::string_view text) {
    constexpr unsigned full = 0xFF;
    constexpr unsigned leeway = 0x40;
    constexpr int hexadecimal = 16;
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    if (text.size() != sizeof "RRGGBB" - 1 && text.size() != sizeof "AARRGGBB" - 1) return std::nullopt;
    std::uint32_t channels = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, channels, hexadecimal).ptr != end) return std::nullopt;
    Color color = Color::none;
    for (const Color primary : {Color::blue, Color::green, Color::red}) {
        const unsigned channel = channels & full;
        if (channel > leeway && channel < full - leeway) return std::nullopt;
        if (channel > leeway) color = color | primary;
        channels >>= 8U;
    }
    return color != Color::none ? std::optional(color) : std::nullopt;
}

}  // namespace

Data respelled(const Data& data, bool /*any*/) {
    const std::string word = lower_case(spelling_of(data).value_or(""));
    if (word == "true" || word == "yes" || word == "1") return {true};
    if (word == "false" || word == "no" || word == "0") return {false};
    return data;
}

Data respelled(const Data& data, double /*any*/) {
    const auto* text = data.as<std::string>();
    if (text == nullptr || has_doubtful_comma(*text)) return data;
    const std::optional<double> number = parse_number(*text);
    return number ? to_data(*number) : data;
}

Data respelled(const Data& data, std::int64_t /*any*/) {
    return respelled(data, 0.0);
}

Data respelled(const Data& data, const std::string& /*any*/) {
    const std::optional<std::string> text = spelling_of(data);
    return text ? Data{*text} : data;
}

Data respelled(const Data& data, Vec2 /*any*/) {
    if (const auto* map = data.as<Data::Map>()) {
        const Data* x = find_entry(*map, "x");
        const Data* y = find_entry(*map, "y");
        if (x == nullptr && y == nullptr) return data;
        // Tiled leaves out the members of a class that are at their default.
        const auto coordinate = [](const Data* given) {
            return given != nullptr ? respelled(*given, 0.0) : to_data(0);
        };
        return {Data::List{coordinate(x), coordinate(y)}};
    }
    if (const auto* text = data.as<std::string>(); text != nullptr && !text->starts_with('[')) {
        const auto pair = parse_json('[' + *text + ']');
        return pair && pair->root.as<Data::List>()->size() == 2 ? pair->root : data;
    }
    return respelled(data, std::vector<double>());
}

Data respelled(const Data& data, Color /*any*/) {
    const std::optional<Color> color = color_of_hex(spelling_of(data).value_or(""));
    return color ? to_data(*color) : data;
}

// Tiled puts the opacity first, as in "#ffcc8800".
Data respelled(const Data& data, Tint /*any*/) {
    const auto* text = data.as<std::string>();
    return text != nullptr && text->size() == 9 && text->front() == '#' ? Data{text->substr(3)} : data;
}

Data with_list_parsed(const Data& data) {
    const auto* text = data.as<std::string>();
    if (text == nullptr || !text->starts_with('[')) return data;
    const auto parsed = parse_json(*text);
    return parsed ? parsed->root : data;
}

LooseReader::LooseReader(const Data& data) : line_(data.line) {
    if (const auto* map = data.as<Data::Map>()) {
        entries_ = *map;
    } else {
        fail("it is not a JSON object in { }");
    }
}

const Data* LooseReader::take(std::string_view key) {
    const auto found = std::ranges::find(entries_, key, &DataEntry::key);
    if (found == entries_.end()) return nullptr;
    taken_.emplace_back(found->key);
    return found->data.is_null() ? nullptr : &found->data;
}

const Data::List& LooseReader::take_list(std::string_view key) {
    static const Data::List empty;
    const Data* data = take(key);
    if (data == nullptr) return empty;
    if (const auto* list = data->as<Data::List>()) return *list;
    fail('"' + std::string(key) + "\" needs a list");
    return empty;
}

void LooseReader::fail(std::string cause) {
    if (!fault_) fault_ = std::move(cause);
}

std::vector<const DataEntry*> LooseReader::unread_entries() const {
    std::vector<const DataEntry*> unread;
    for (const DataEntry& entry : entries_) {
        if (std::ranges::find(taken_, entry.key) == taken_.end()) unread.push_back(&entry);
    }
    return unread;
}

}  // namespace moonbeam
