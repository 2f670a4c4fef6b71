#pragma once

#include <set>

#include "core/io/exchange/import_log.hpp"

namespace moonbeam {

/// Gathers the settings of a Ray Optics scene and its objects that change only how they are shown or edited
/// there, so that one note can list them.
class SkippedLooks {
public:
    /// False if `key` is no such setting. `type` is that of its object, or empty for the scene's own.
    bool take(std::string_view type, std::string_view key, const Data& value);
    /// Lists those that were not at their defaults.
    void report(std::uint32_t line, ImportLog& log) const;

private:
    std::set<std::string> changed_;
};

}  // namespace moonbeam
