#pragma once

#include "core/paste/paste_tokens.hpp"
#include "core/paste/paste_words.hpp"

namespace moonbeam::pasted {

/// A value in a paste, whichever language wrote it. Its views are into the pasted text.
struct Term {
    enum class Kind : std::uint8_t { number, word, group, svg_path };

    Kind kind = Kind::group;
    Gap gap = Gap::none;
    bool after_blank_line = false;
    Unit unit = Unit::unstated;
    Role role = Role::unkeyed;  ///< Of `key`.
    Form form = Form::unnamed;  ///< Of a group's name.
    char bracket = '\0';        ///< None for a group that is made by lines or by quotes.
    std::string_view key;
    std::string_view text;  ///< For a group its name, which is empty but has a place if there is none.
    double value = 0;
    std::vector<Term> items;

    bool is_number() const { return kind == Kind::number; }
    bool is_group() const { return kind == Kind::group; }
};

/// The group of all that `text` holds.
Term tree_of(std::string_view text);

/// Complains of a term that stands where it makes no sense, and says what is wrong with it.
[[noreturn]] void reject(const Term& term);

}  // namespace moonbeam::pasted
