#include "core/system/process.hpp"

namespace moonbeam {

// app/browser/start.js puts the fonts and the web player there.
std::filesystem::path program_folder() {
    return "/program";
}

}  // namespace moonbeam
