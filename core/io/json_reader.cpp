#include <fmt/core.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "core/level/limits.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Just past the comment that starts at `start`.
std::size_t end_of_comment(std::string_view text, std::size_t start) {
    if (text.substr(start, 2) != "/*") return std::min(text.find_first_of("\r\n", start), text.size());
    return std::min(text.find("*/", start + 2), text.size() - 2) + 2;
}

// `source` has its marks. Those of a block often stand on lines of their own, which then say nothing.
Comment lines_of_comment(std::string_view source) {
    const bool is_block = source.starts_with("/*");
    std::string_view rest = source.substr(2, source.size() - (is_block ? 4 : 2));
    rest = rest.substr(0, rest.find_last_not_of(" \t\r\n") + 1);
    Comment lines;
    for (bool is_first = true; is_first || !rest.empty(); is_first = false) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(line.size());
        if (!rest.empty()) rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
        const std::string_view words = line.substr(0, line.find_last_not_of(" \t") + 1);
        if (!is_first || !words.empty() || rest.empty()) lines.append(words).push_back('\n');
    }
    return lines;
}

// Finds the comments in a text that is valid JSON and has been read as `root`. One that is within a top-level
// key's value or an element of its list, or that ends their line, belongs to that. Any other belongs to what
// follows it.
class CommentFinder {
public:
    explicit CommentFinder(const Data& root) : keys_(root.as<Data::Map>()) {}

    PageComments find(std::string_view text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '/') {
                stop_if_asked();
                const std::size_t end = end_of_comment(text, i);
                waiting_ += lines_of_comment(text.substr(i, end - i));
                i = end - 1;
            } else if (text[i] == '\n' || text[i] == '\r') {
                if (std::exchange(line_has_json_, false)) settle();
            } else if (text[i] != ' ' && text[i] != '\t') {
                meet(text[i]);
                line_has_json_ = true;
                if (text[i] != '"') continue;
                while (text[++i] != '"') i += text[i] == '\\' ? 1U : 0U;
            }
        }
        settle();
        return std::move(found_);
    }

private:
    enum class Place : std::uint8_t { opening, key, item, after_items, closing };

    void meet(char mark) {
        const bool is_among_keys = depth_ == 1 && keys_ != nullptr;
        const bool is_among_items = depth_ == 2 && is_in_list_;
        const bool closes = mark == ']' || mark == '}';
        if (!is_among_keys && !is_among_items) {
            settle();
        } else if (mark == ',' || closes) {
            if (line_has_json_) settle();
            awaits_entry_ = !closes;
            if (closes) close(is_among_items);
        } else {
            if (std::exchange(awaits_entry_, false)) begin_entry(is_among_items);
            settle();
        }
        if (mark == '[' || mark == '{') {
            if (is_among_keys) is_in_list_ = mark == '[';
            awaits_entry_ = depth_ == 0 || (is_among_keys && is_in_list_);
            ++depth_;
        } else if (closes) {
            --depth_;
        }
    }

    void begin_entry(bool is_item) {
        stop_if_asked();
        place_ = is_item ? Place::item : Place::key;
        items_ = is_item ? items_ + 1 : 0;
        if (!is_item) key_ = &(*keys_)[keys_begun_++].key;
    }

    void close(bool is_list) {
        place_ = is_list ? Place::after_items : Place::closing;
        settle();
        if (is_list) place_ = Place::key;
    }

    void settle() {
        if (!waiting_.empty()) owner() += std::exchange(waiting_, {});
    }

    Comment& owner() {
        if (place_ == Place::opening) return found_.opening;
        if (place_ == Place::closing) return found_.closing;
        if (found_.keys.empty() || found_.keys.back().key != *key_) found_.keys.push_back({*key_});
        KeyComments& key = found_.keys.back();
        if (place_ != Place::item) return place_ == Place::key ? key.above : key.after_items;
        key.items.resize(items_);
        return key.items.back();
    }

    const Data::Map* keys_;
    const std::string* key_ = nullptr;
    PageComments found_;
    Comment waiting_;  ///< Read, but it is not yet known whose it is.
    Place place_ = Place::opening;
    std::size_t depth_ = 0;
    std::size_t keys_begun_ = 0;
    std::size_t items_ = 0;
    bool is_in_list_ = false;
    bool awaits_entry_ = false;
    bool line_has_json_ = false;
};

// Tells the builder how far the parser has read, which its event interface does not.
struct TrackedIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at = nullptr;
    const char** last_read = nullptr;

    reference operator*() const { return *at; }
    TrackedIterator& operator++() {
        *last_read = at++;
        return *this;
    }
    bool operator==(const TrackedIterator& other) const { return at == other.at; }
};

struct Survey {
    bool has_comments = false;
    std::size_t values = 0;
};

// One quick pass, so that a file with too many values is refused before any memory is spent on them.
Survey survey(std::string_view text) {
    constexpr std::size_t values_between_stops = 4096;
    Survey found;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ',' || text[i] == '[' || text[i] == '{') {
            if (++found.values % values_between_stops == 0) stop_if_asked();
        } else if (text[i] == '"') {
            while (++i < text.size() && text[i] != '"') i += text[i] == '\\' ? 1U : 0U;
        } else if (text[i] == '/') {
            found.has_comments = true;
            i = end_of_comment(text, i) - 1;
        }
    }
    return found;
}

const DataEntry* find_repeated_key(const Data::Map& map) {
    std::vector<const DataEntry*> sorted(map.size());
    std::ranges::transform(map, sorted.begin(), [](const DataEntry& entry) { return &entry; });
    std::ranges::sort(sorted, [](const DataEntry* a, const DataEntry* b) {
        return std::tie(a->key, a) < std::tie(b->key, b);
    });
    const auto pair = std::ranges::adjacent_find(sorted, {}, &DataEntry::key);
    return pair == sorted.end() ? nullptr : pair[1];
}

// The parser's own words, without its account of the place.
std::string parser_cause(std::string_view what) {
    if (const std::size_t dash = what.find(" - "); dash != std::string_view::npos)
        what.remove_prefix(dash + 3);
    return valid_utf8(what.substr(0, what.find("; last read")));
}

class DataBuilder {
public:
    DataBuilder(std::string_view text, const std::function<void(const Data&)>& take_object)
        : text_(text), take_object_(take_object), last_read_(text.data()), counted_(text.data()) {}

    tl::expected<Data, FileError> build() {
        const TrackedIterator first{text_.data(), &last_read_};
        const TrackedIterator last{text_.data() + text_.size(), &last_read_};
        if (nlohmann::json::sax_parse(first, last, this, nlohmann::json::input_format_t::json, true, true)) {
            return std::move(root_);
        }
        return tl::make_unexpected(error_);
    }

    // The parser's events.
    bool null() { return add({}) != nullptr; }
    bool boolean(bool value) { return add({value}) != nullptr; }
    bool number_integer(std::int64_t value) { return add({Data::Number{std::to_string(value)}}) != nullptr; }
    bool number_unsigned(std::uint64_t value) {
        return add({Data::Number{std::to_string(value)}}) != nullptr;
    }
    bool number_float(double /*value*/, std::string text) {
        std::ranges::replace(text, ',', '.');  // The parser has put in the locale's decimal mark.
        return add({Data::Number{std::move(text)}}) != nullptr;
    }
    bool string(std::string& text) { return add({std::move(text)}) != nullptr; }
    bool binary(nlohmann::json::binary_t& /*bytes*/) { return fail("binary data is not JSON"); }
    bool start_array(std::size_t /*size*/) { return open({Data::List{}}); }
    bool start_object(std::size_t /*size*/) { return open({Data::Map{}}); }
    bool key(std::string& key) {
        key_ = std::move(key);
        return true;
    }
    bool end_array() {
        if (in_object_list()) hand_over_object();
        open_.pop_back();
        return true;
    }
    bool end_object() {
        if (const DataEntry* repeated = find_repeated_key(std::get<Data::Map>(open_.back()->value))) {
            error_ = {fmt::format("the key \"{}\" is given twice", shortened(repeated->key, 40)),
                      repeated->data.line};
            return false;
        }
        open_.pop_back();
        return true;
    }
    bool parse_error(std::size_t bytes_read, const std::string& token,
                     const nlohmann::json::exception& error) {
        constexpr int number_overflow = 406;
        const std::string_view rest = text_.substr(static_cast<std::size_t>(last_read_ - text_.data()));
        if (error.id == number_overflow)
            return fail(fmt::format("{} is not a finite number", shortened(token, 40)));
        if (rest.starts_with("NaN") || rest.starts_with("Inf"))
            return fail("a number must be finite, not NaN or Infinity");
        const std::size_t stop = std::min(bytes_read - 1, text_.size());
        return fail_at(find_json_slip(text_, stop).value_or(JsonSlip{stop, parser_cause(error.what())}));
    }

private:
    bool fail_at(const JsonSlip& slip) {
        std::string_view before = text_.substr(0, slip.offset);
        before.remove_prefix(before.find_last_of("\r\n") + 1);
        std::size_t column = 1;
        for (; !before.empty(); ++column) take_character(before);
        // The slip may be on a line that has been counted already.
        line_ = 1;
        counted_ = text_.data();
        last_read_ = text_.data() + slip.offset;
        return fail(fmt::format("not valid JSON at column {}: {}", column, slip.cause));
    }

    std::uint32_t line() {
        for (; counted_ < last_read_; ++counted_) {
            if (*counted_ == '\n' || (*counted_ == '\r' && counted_[1] != '\n')) ++line_;
        }
        return line_;
    }

    bool fail(std::string cause) {
        error_ = {std::move(cause), line(), {}, {}};
        return false;
    }

    Data* add(Data data) {
        stop_if_asked();
        data.line = line();
        if (open_.empty()) return &(root_ = std::move(data));
        if (auto* map = std::get_if<Data::Map>(&open_.back()->value)) {
            map->push_back({std::move(key_), std::move(data)});
            return &map->back().data;
        }
        if (in_object_list()) {
            hand_over_object();
            if (++objects_ > max_objects) {
                fail(fmt::format("more than the limit of {} objects", max_objects));
                return nullptr;
            }
        }
        return &std::get<Data::List>(open_.back()->value).emplace_back(std::move(data));
    }

    bool in_object_list() const {
        const auto* top = root_.as<Data::Map>();
        return open_.size() == 2 && top != nullptr && top->back().key == "objects";
    }

    void hand_over_object() {
        auto& list = std::get<Data::List>(open_.back()->value);
        if (!take_object_ || list.empty()) return;
        take_object_(list.back());
        list.pop_back();
    }

    bool open(Data container) {
        if (open_.size() == max_nesting)
            return fail(fmt::format("nested deeper than the limit of {}", max_nesting));
        open_.push_back(add(std::move(container)));
        return open_.back() != nullptr;
    }

    std::string_view text_;
    const std::function<void(const Data&)>& take_object_;
    std::size_t objects_ = 0;
    const char* last_read_;
    const char* counted_;
    std::uint32_t line_ = 1;
    Data root_;
    std::vector<Data*> open_;
    std::string key_;
    FileError error_;
};

}  // namespace

tl::expected<ParsedJson, FileError> parse_json(std::string bytes) {
    return parse_json_streaming(std::move(bytes), {});
}

tl::expected<ParsedJson, FileError> parse_json_streaming(std::string bytes,
                                                         const std::function<void(const Data&)>& take) {
    const tl::expected<std::string, FileError> text = decode_text(std::move(bytes));
    if (!text) return tl::make_unexpected(text.error());
    if (text->find_first_not_of(" \t\r\n") == std::string::npos)
        return tl::make_unexpected(FileError{"the file is empty"});
    const Survey found = survey(*text);
    if (found.values > max_file_values) {
        return tl::make_unexpected(
            FileError{fmt::format("more than the limit of {} values", max_file_values)});
    }
    return DataBuilder(*text, take).build().map([&](Data&& root) {
        PageComments comments = found.has_comments ? CommentFinder(root).find(*text) : PageComments{};
        return ParsedJson{std::move(root), std::move(comments)};
    });
}

}  // namespace moonbeam
