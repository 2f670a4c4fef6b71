#include "core/paste/tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/paste/paste.hpp"
#include "core/paste/shapes.hpp"

namespace moonbeam::pasted {
namespace {

Term read_tree(std::string_view text, std::size_t depth);

class TreeBuilder {
public:
    TreeBuilder(std::string_view text, std::size_t depth) : tokens_(tokens_of(text)), depth_(depth) {}

    Term run() {
        Term root = gather(peek().text, [] { return true; });
        if (peek().kind == Kind::close) complain(peek().text, "this bracket closes nothing");
        return root;
    }

private:
    using Kind = Token::Kind;

    const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    const Token& take() { return tokens_[at_++]; }
    bool at_end() const { return peek().kind == Kind::end || peek().kind == Kind::close; }
    bool is_name(std::size_t ahead) const {
        const Token& token = peek(ahead);
        return token.kind == Kind::word && !is_not_finite(token.text) &&
               (is_letter(token.text.front()) || is_among(token.text.front(), "_$"));
    }
    bool follows(std::size_t ahead, Kind kind) const {
        return peek(ahead).kind == kind && peek(ahead).gap <= Gap::space;
    }
    bool at_key() const {
        return (peek().kind == Kind::word || peek().kind == Kind::string) && peek(1).kind == Kind::assign;
    }
    bool at_shape_name() const { return is_name(0) && !at_key() && names_a_shape(form_of(peek().text)); }

    /// The group of the terms that come while `goes_on()`.
    template <class Condition>
    Term gather(std::string_view place, const Condition& goes_on) {
        if (depth_++ > max_paste_depth)
            complain(place, fmt::format("nested deeper than the limit of {}", max_paste_depth));
        Term group;
        group.text = place.substr(0, 0);
        while (!at_end() && goes_on()) group.items.push_back(item());
        --depth_;
        return group;
    }

    /// What is indented under `head`, as in YAML.
    Term block(const Token& head) {
        return gather(head.text, [&] {
            const bool own_bullet = peek().kind == Kind::bullet && head.kind != Kind::bullet;
            return !peek().starts_line || peek().column + (own_bullet ? 1 : 0) > head.column;
        });
    }

    Term item() {
        const Token& first = peek();
        const std::string_view type = skip_declaration();
        Term term = at_key() ? keyed() : value(Role::unkeyed);
        term.gap = first.gap;
        term.after_blank_line = first.after_blank_line;
        // "Vec2 points[8];" only makes room.
        if (term.kind == Term::Kind::word && term.role == Role::unkeyed && term.text.ends_with(']') &&
            term.text.data() != first.text.data() && first.kind == Kind::word)
            term.role = Role::ignored;
        if (!type.empty() && term.is_group()) {
            if (!names_a_shape(term.form)) name(term, type);
            term.role = Role::unkeyed;
        }
        return term;
    }

    /// Skips words such as "const" and "new". Gives the type, if a shape is being declared.
    std::string_view skip_declaration() {
        std::string_view type;
        while (is_name(0) && follows(1, Kind::word) && (is_name(1) || peek(2).kind == Kind::assign) &&
               !at_wkt_tag()) {
            if (at_shape_name()) {
                // "Circle c = {" declares one, but "circle center = (" describes one.
                const bool assigned = peek(2).kind == Kind::assign && (peek(3).text == "{" || is_name(3));
                const bool built = peek(2).kind == Kind::open && role_of(peek(1).text) != Role::centre;
                if (!assigned && !built) break;
                type = peek().text;
            }
            ++at_;
        }
        return type;
    }

    Term keyed() {
        const Token& key = take();
        ++at_;
        Role role = role_of(key.text);
        Term term;
        if (at_end() || at_key() || peek().kind == Kind::bullet) {
            term = block(key);
        } else if (takes_a_pair(role) && peek().kind == Kind::number && peek(1).kind == Kind::number) {
            term = gather(peek().text, [&] { return peek().kind == Kind::number; });
        } else {
            skip_declaration();
            term = value(role);
        }
        // A key such as "circle" names its value.
        const Form form = form_of(key.text);
        if (term.is_group() && (role == Role::unknown || role == Role::chain) && names_a_shape(form) &&
            form != Form::unsupported) {
            if (!names_a_shape(term.form)) name(term, key.text);
            role = Role::shapes;
        }
        term.key = key.text;
        term.role = role;
        return term;
    }

    Term value(Role role) {
        if (peek().kind == Kind::open) return bracketed();
        if (peek().kind == Kind::bullet) return only_item(block(take()));
        if (is_name(0) && role != Role::type) {
            if (at_wkt_tag() || follows(1, Kind::open) || (peek(1).kind == Kind::open && at_shape_name()))
                return call();
            if (role == Role::unkeyed && at_shape_name()) return phrase(take().text, {});
        }
        const Token& token = take();
        const bool read_within = role != Role::ignored && role != Role::type && role != Role::unknown;
        if (token.kind == Kind::string && (read_within || (role == Role::unknown && is_svg_path(token.text))))
            return only_item(read_tree(token.text, depth_));
        Term term;
        term.kind = token.kind == Kind::number ? Term::Kind::number : Term::Kind::word;
        term.text = token.text;
        term.value = token.value;
        term.unit = token.unit;
        return term;
    }

    static Term only_item(Term group) {
        if (group.items.size() != 1 || group.items.front().role != Role::unkeyed) return group;
        return std::move(group.items.front());
    }

    static void name(Term& group, std::string_view text) {
        group.text = text;
        group.form = form_of(text);
    }

    Term bracketed() {
        constexpr std::string_view openers = "([{<";
        constexpr std::string_view closers = ")]}>";
        const Token& open = take();
        const bool element = open.text == "<" && is_name(0) && !at_key() && peek(1).kind != Kind::open;
        const std::string_view tag = element ? take().text : std::string_view{};
        Term group = gather(open.text, [] { return true; });
        if (peek().kind != Kind::close) complain(open.text, "this bracket is never closed");
        const Token& close = take();
        if (close.text.back() != closers[openers.find(open.text)])
            complain(close.text, fmt::format("{} does not close {}", cited(close.text), cited(open.text)));
        group.bracket = open.text.front();
        if (element) name(group, tag);
        return group;
    }

    /// Whether "POINT Z" or "POINT EMPTY" comes next.
    bool at_wkt_tag() const {
        if (peek(1).kind != Kind::word || !is_wkt_keyword(peek().text)) return false;
        const std::string tag = letters_of(peek(1).text);
        return tag == "empty" || ((tag == "z" || tag == "m" || tag == "zm") && peek(2).kind != Kind::assign);
    }

    Term call() {
        const bool tagged = at_wkt_tag();
        std::string_view text = take().text;
        if (tagged && letters_of(peek().text) != "empty") {
            const std::string_view tag = take().text;
            text = {text.data(), static_cast<std::size_t>(tag.data() - text.data()) + tag.size()};
        }
        Term group;
        if (peek().kind == Kind::open) {
            group = bracketed();
        } else if (peek().kind == Kind::word && letters_of(peek().text) == "empty") {
            ++at_;
            group.bracket = '(';
        }
        // In "circle (1, 2) 3", the brackets hold only the first argument.
        if (names_a_shape(form_of(text)) && group.bracket == '(' && group.items.size() == 2 &&
            peek().gap != Gap::line && (peek().kind == Kind::number || peek().text == "("))
            return phrase(text, {std::move(group)});
        name(group, text);
        return group;
    }

    /// A shape without brackets, such as "CIRCLE 1 2 3", reaches to the next shape's name.
    Term phrase(std::string_view text, std::vector<Term> first) {
        Term group = gather(text, [&] { return !at_shape_name(); });
        if (!first.empty()) group.items.insert(group.items.begin(), std::move(first.front()));
        name(group, text);
        return group;
    }

    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
};

Term read_tree(std::string_view text, std::size_t depth) {
    if (!is_svg_path(text)) return TreeBuilder(text, depth).run();
    Term path;
    path.kind = Term::Kind::svg_path;
    path.text = text;
    return path;
}

}  // namespace

Term tree_of(std::string_view text) {
    return read_tree(text, 0);
}

void reject(const Term& term) {
    const std::string what = cited(term.text);
    if (is_not_finite(term.text)) complain(term.text, fmt::format("{} is not a finite number", what));
    if (term.is_number()) complain(term.text, fmt::format("it is not clear what the number {} is for", what));
    if (term.text.empty()) complain(term.text, "expected a number here");
    const std::size_t first = term.text.find_first_not_of("+-.");
    if (first != std::string_view::npos && is_digit(term.text[first]))
        complain(term.text, fmt::format("{} is not a number, or is out of range", what));
    complain(term.text,
             fmt::format("{} is not understood; expected a number, POLYGON, POINT or CIRCLE", what));
}

}  // namespace moonbeam::pasted
