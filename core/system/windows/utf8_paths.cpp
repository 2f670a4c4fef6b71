// All text in Moonbeam is UTF-8, and `path::string()` gives UTF-8. But before GCC 13, a path that is made
// from such a text reads it by the C locale, which on Windows cannot be UTF-8. Paths are made from texts
// everywhere, so core/CMakeLists.txt has the linker send that one conversion here.

#include <codecvt>

#if _GLIBCXX_RELEASE < 13

// It stands in for std::codecvt<wchar_t, char, std::mbstate_t>::do_in.
std::codecvt_base::result path_from_utf8(
    const std::codecvt<wchar_t, char, std::mbstate_t>* self, std::mbstate_t& state, const char* from,
    const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
    wchar_t*& to_next) asm("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

std::codecvt_base::result path_from_utf8(const std::codecvt<wchar_t, char, std::mbstate_t>* /*self*/,
                                         std::mbstate_t& state, const char* from, const char* from_end,
                                         const char*& from_next, wchar_t* to, wchar_t* to_end,
                                         wchar_t*& to_next) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

#endif
