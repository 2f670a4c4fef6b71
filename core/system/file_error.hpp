#pragma once

#include <cstdint>
#include <string>

namespace moonbeam {

/// Something wrong with a file, or worth a warning: where, and why.
struct FileError {
    std::string cause;
    std::uint32_t line = 0;  ///< 0 when no one line is to blame.
    std::string object;
    std::string file;

    /// Without the file's name.
    std::string detail() const;
    std::string message() const { return file.empty() ? detail() : file + ": " + detail(); }
};

inline std::string FileError::detail() const {
    std::string text;
    if (line != 0) text += "line " + std::to_string(line) + ": ";
    if (!object.empty()) text += "object \"" + object + "\": ";
    return text + cause;
}

}  // namespace moonbeam
