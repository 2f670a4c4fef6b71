#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/paste/words.hpp"

// Text becomes tokens, and those a tree of terms.
namespace moonbeam::pasted {

/// Why a paste cannot be read. It is thrown, and never gets past `read_paste`.
struct Complaint {
    const char* place = nullptr;  ///< Within the text.
    std::string cause;
    std::string_view unknown_key;  ///< If that is the cause.
};

[[noreturn]] void complain(std::string_view place, std::string cause);
/// `text` in quotes, short and safe enough for a message.
std::string cited(std::string_view text);

/// What stands between a token and the one before. It tells "0,0 4,0" from "0, 0, 4, 0".
enum class Gap : std::uint8_t { none, space, comma, comma_and_space, line };

enum class Unit : std::uint8_t { unstated, degrees, radians };

struct Token {
    /// A `word` is also whatever else cannot be read, which does no harm under a key that is ignored.
    enum class Kind : std::uint8_t { number, word, string, open, close, assign, bullet, end };

    Kind kind = Kind::end;
    Gap gap = Gap::none;
    Unit unit = Unit::unstated;
    bool starts_line = false;
    bool after_blank_line = false;
    std::size_t column = 0;
    std::string_view text;  ///< A string's is without its quotes.
    double value = 0;
};

/// `text` with typographic signs, quotes and spaces in their ASCII forms. Lines and columns stay as they are.
std::string plain_text(std::string_view text);

/// Leaves out comments, and what a debugger says of a container's length. The last token is an `end`.
std::vector<Token> tokens_of(std::string_view text);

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
