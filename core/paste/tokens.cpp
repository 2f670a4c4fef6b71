#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "core/io/text.hpp"
#include "core/paste/tree.hpp"
#include "core/paste/words.hpp"

namespace moonbeam::pasted {
namespace {

/// Looking no further ahead than this for the end of a subscript or of a type keeps the time linear.
constexpr std::size_t longest_type_suffix = 120;
constexpr std::size_t longest_citation = 24;

bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$';
}

Unit unit_named(std::string_view word) {
    if (word == "deg" || word == "degrees" || word == "°") return Unit::degrees;
    return word == "rad" || word == "radians" ? Unit::radians : Unit::unstated;
}

class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : text_(text) {}

    std::vector<Token> run() {
        for (skip_gap(); at_ < text_.size(); skip_gap()) {
            next_.column = at_ - line_start_;
            const std::size_t start = at_;
            next_.kind = scan();
            if (next_.kind != Kind::string) next_.text = text_.substr(start, at_ - start);
            if (!folds_into_earlier()) tokens_.push_back(next_);
            next_ = {};
        }
        tokens_.push_back({.gap = Gap::line, .text = text_.substr(text_.size())});
        return std::move(tokens_);
    }

private:
    using Kind = Token::Kind;

    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    bool sees(std::string_view what) const { return text_.substr(at_).starts_with(what); }
    /// The kind of the token that is `count` back.
    Kind behind(std::size_t count) const {
        return count <= tokens_.size() ? tokens_[tokens_.size() - count].kind : Kind::end;
    }

    void skip_past(std::string_view closer) {
        const std::size_t end = text_.find(closer, at_ + 2);
        if (end == std::string_view::npos) complain(text_.substr(at_), "this is never closed");
        at_ = end + closer.size();
    }

    void skip_gap() {
        Gap& gap = next_.gap;
        next_.starts_line = at_ == 0;
        while (at_ < text_.size()) {
            if (sees("//") || sees("-- ") || sees("# ") || (peek() == '#' && next_.starts_line)) {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (sees("/*")) {
                skip_past("*/");
            } else if (sees("<!--")) {
                skip_past("-->");
            } else if (sees("</") || sees("<?") || sees("<!")) {
                skip_past(">");
            } else if (peek() == '\n') {
                gap = Gap::line;
                if (text_.find_first_not_of(" \t", line_start_) == at_) next_.after_blank_line = true;
                next_.starts_line = true;
                line_start_ = ++at_;
            } else if (is_among(peek(), " \t,;")) {
                const bool spaced = gap >= Gap::comma && peek() != ',';
                const Gap found = peek() == ',' ? Gap::comma : Gap::space;
                gap = std::max(gap, peek() == ';' ? Gap::line : spaced ? Gap::comma_and_space : found);
                ++at_;
            } else {
                return;
            }
        }
    }

    Kind scan() {
        const char first = peek();
        const std::size_t sign = is_among(first, "+-") ? 1 : 0;
        if (is_digit(peek(sign)) || (peek(sign) == '.' && is_digit(peek(sign + 1)))) return scan_number();
        if (is_name_character(peek(is_among(first, "+-.#") ? 1 : 0))) return scan_word();
        if (is_among(first, "\"'")) return scan_string();
        if (sees("/>") || sees("=>")) ++at_;
        std::string_view rest = text_.substr(at_);
        take_character(rest);
        const char last = peek();
        at_ = text_.size() - rest.size();
        if (is_among(first, ":=")) return Kind::assign;
        if (is_among(last, "([{<")) return Kind::open;
        if (is_among(last, ")]}>")) return Kind::close;
        const bool leads = next_.starts_line || behind(1) == Kind::bullet;
        return first == '-' && leads && is_among(peek(), " \n") ? Kind::bullet : Kind::word;
    }

    Kind scan_number() {
        const std::size_t start = at_++;
        while (is_digit(peek()) || peek() == '.') ++at_;
        if (is_among(peek(), "eE") && is_digit(peek(is_among(peek(1), "+-") ? 2 : 1))) {
            at_ += 2;
            while (is_digit(peek())) ++at_;
        }
        const std::optional<double> value = parse_number(text_.substr(start, at_ - start));
        const std::size_t digits_end = at_;
        // Signs belong to the suffix, so that the sum "4-1" is refused and not read as two numbers.
        while (is_name_character(peek()) || is_among(peek(), ".+-#")) ++at_;
        const std::string suffix = lower_case(text_.substr(digits_end, at_ - digits_end));
        next_.unit = unit_named(suffix);
        // A float's suffix means that the game holds the nearest float, and that may be the very bug.
        const bool single = suffix == "f" || suffix == "f32" || suffix == "_f32";
        const bool plain = suffix.empty() || suffix == "d" || suffix == "f64" || suffix == "_f64" ||
                           suffix == "px" || next_.unit != Unit::unstated;
        const bool fits_a_float = value && single && std::abs(*value) <= std::numeric_limits<float>::max();
        if (!value || (!plain && !fits_a_float)) return Kind::word;
        next_.value = single ? static_cast<float>(*value) : *value;
        return Kind::number;
    }

    /// The length of the "[i]" or "<float>" that comes next, or 0.
    std::size_t type_suffix() const {
        if (!is_among(peek(), "[<")) return 0;
        const bool subscript = peek() == '[';
        int depth = 0;
        for (std::size_t i = 0; i < longest_type_suffix; ++i) {
            const char c = peek(i);
            if (c == peek()) {
                ++depth;
            } else if (c == (subscript ? ']' : '>')) {
                if (--depth == 0) return i + 1;
            } else if (!is_name_character(c) && (subscript || !is_among(c, " ,:"))) {
                break;
            }
        }
        return 0;
    }

    Kind scan_word() {
        for (++at_;;) {
            if (sees("::") || sees("->")) {
                at_ += 2;
            } else if (is_name_character(peek()) || peek() == '!' ||
                       (is_among(peek(), ".-") && is_name_character(peek(1)))) {
                ++at_;
            } else if (const std::size_t length = type_suffix()) {
                at_ += length;
            } else {
                return Kind::word;
            }
        }
    }

    Kind scan_string() {
        const std::size_t start = at_++;
        while (at_ < text_.size() && peek() != text_[start]) at_ += peek() == '\\' ? 2U : 1U;
        if (at_ >= text_.size()) complain(text_.substr(start), "this quotation mark is never closed");
        next_.text = text_.substr(start + 1, at_++ - start - 1);
        return Kind::string;
    }

    void drop(std::size_t count) { tokens_.resize(tokens_.size() - count); }

    /// Takes out what only decorates the tokens before `next_`. True if `next_` is used up by that.
    bool folds_into_earlier() {
        if (next_.kind == Kind::word && behind(1) == Kind::number && next_.gap <= Gap::space &&
            unit_named(next_.text) != Unit::unstated && !is_among(peek(peek() == ' ' ? 1 : 0), ":=")) {
            tokens_.back().unit = unit_named(next_.text);
            return true;
        }
        // The length in "v = size=3 {".
        if (next_.text == "{" && behind(1) == Kind::number && behind(2) == Kind::assign &&
            behind(3) == Kind::word && behind(4) == Kind::assign)
            drop(3);
        if (next_.text == "{" || next_.kind == Kind::word) unwrap_cast();
        return next_.kind == Kind::assign && drop_label();
    }

    /// "(Circle){" becomes "Circle {".
    void unwrap_cast() {
        if (behind(1) != Kind::close || behind(2) != Kind::word || behind(3) != Kind::open ||
            next_.gap > Gap::space)
            return;
        Token& open = tokens_[tokens_.size() - 3];
        if (open.text != "(" || (behind(4) == Kind::word && open.gap == Gap::none)) return;
        open.kind = Kind::word;
        open.text = tokens_[tokens_.size() - 2].text;
        drop(2);
    }

    /// Labels that end in a number say nothing of the shape.
    bool drop_label() {
        std::size_t count = 0;
        if (behind(1) == Kind::close && behind(2) == Kind::number && behind(3) == Kind::open) {
            count = 3;  // "[0] ="
        } else if (behind(1) == Kind::number && behind(2) == Kind::word && next_.text == "=") {
            // "= vector of length 3, capacity 4 ="
            while (behind(count + 1) == Kind::word ||
                   (behind(count + 1) == Kind::number && behind(count + 2) == Kind::word))
                ++count;
        } else if (behind(1) == Kind::number && peek() == ' ' && !is_digit(peek(1))) {
            count = 1;  // "0: {"
        }
        drop(count);
        return count > 0;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    Token next_;
    std::vector<Token> tokens_;
};

}  // namespace

void complain(std::string_view place, std::string cause) {
    throw Complaint{place.data(), std::move(cause)};
}

std::string cited(std::string_view text) {
    return fmt::format("\"{}\"", printable(shortened(text, longest_citation)));
}

std::string plain_text(std::string_view text) {
    constexpr char32_t byte_order_mark = 0xFEFF;
    std::string plain;
    while (!text.empty()) {
        char32_t character = take_character(text).value_or(replacement_character);
        if (character == byte_order_mark || (character == '\r' && text.starts_with('\n'))) continue;
        const auto replace = [&character](std::u32string_view forms, char32_t by) {
            if (forms.find(character) != std::u32string_view::npos) character = by;
        };
        replace(U"\r", '\n');
        replace(U"\u2212\u2010\u2011\u2012\u2013\uFE63\uFF0D", '-');
        replace(U"\u00A0\u2009\u200B\u202F\u3000", ' ');
        // Single quotes, so that curly ones within a JSON string do not end it.
        replace(U"\u2018\u2019\u201C\u201D", U'\'');
        append_character(plain, character);
    }
    return plain;
}

std::vector<Token> tokens_of(std::string_view text) {
    return Tokenizer(text).run();
}

}  // namespace moonbeam::pasted
