#include "core/io/json_comments.hpp"

#include <cstdint>
#include <utility>

#include "core/io/text.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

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

}  // namespace

std::size_t end_of_comment(std::string_view text, std::size_t start) {
    if (text.substr(start, 2) != "/*") return std::min(text.find_first_of("\r\n", start), text.size());
    return std::min(text.find("*/", start + 2), text.size() - 2) + 2;
}

PageComments find_comments(std::string_view text, const Data& root) {
    return CommentFinder(root).find(text);
}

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

}  // namespace moonbeam
