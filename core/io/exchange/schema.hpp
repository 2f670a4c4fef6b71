#pragma once

#include <string>

namespace moonbeam {

/// A JSON Schema (draft 7) for level and pack files, made from the same field lists as the reader.
std::string schema_text();

}  // namespace moonbeam
