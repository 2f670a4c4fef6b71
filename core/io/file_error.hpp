#pragma once

// The public place of `FileError`.
#include "core/system/file_error.hpp"
