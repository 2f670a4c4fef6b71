# Collects the notices of the libraries that are compiled into Moonbeam, from their installed Debian packages.
# Each macro and function here appends to the caller's variable `notices`.
# A shared library needs no entry: its own package carries its notice.

macro(add_notice_text title text_variable)
  string(APPEND notices "======== ${title} ========\n\n${${text_variable}}\n\n")
endmacro()

function(read_notice file result)
  set(text "")
  if(EXISTS "${file}")
    file(READ "${file}" text)
  else()
    message(WARNING "${file} is missing. Add that notice by hand before passing this build on.")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(add_notice_file title file)
  read_notice("${file}" text)
  add_notice_text("${title}" text)
  return(PROPAGATE notices)
endfunction()

# A package's copyright file also covers its tests, manuals and packaging. This takes the paragraphs whose first
# pattern under "Files:" matches the regular expression `files`, and the texts of the licences that they name.
function(add_notice title package files)
  read_notice("/usr/share/doc/${package}/copyright" rest)
  set(text "")
  set(licences "")
  string(APPEND rest "\n\n")
  # The text has semicolons and brackets, so it cannot be made a list.
  while(NOT rest STREQUAL "")
    string(FIND "${rest}" "\n\n" end)
    string(SUBSTRING "${rest}" 0 ${end} paragraph)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(REGEX REPLACE "^\n+" "" rest "${rest}")
    if(paragraph MATCHES "^Files:[ \n]+(${files})[ \n]")
      string(APPEND text "${paragraph}\n\n")
      string(REGEX MATCH "\nLicense: *([^\n]+)" line "${paragraph}")
      string(REGEX REPLACE " (and|or) " ";" names "${CMAKE_MATCH_1}")
      string(REGEX REPLACE " with [^;]+" "" names_without_exceptions "${names}")
      list(APPEND licences ${names} ${names_without_exceptions})
    elseif(paragraph MATCHES "^License: *([^\n]+)" AND CMAKE_MATCH_1 IN_LIST licences)
      string(APPEND text "${paragraph}\n\n")
    endif()
  endwhile()
  if(text STREQUAL "")
    message(WARNING "No notice of ${title} was found in ${package}. Add it by hand before passing this build on.")
  endif()
  # In that format, a lone full stop stands for an empty line.
  string(REPLACE "\n .\n" "\n\n" text "${text}")
  string(STRIP "${text}" text)
  add_notice_text("${title}" text)
  return(PROPAGATE notices)
endfunction()

set(whole_library "\\*")

# In both the program and the web player.
function(add_shared_notices)
  add_notice("fmt" libfmt-dev "${whole_library}")
  add_notice("tl::expected" libexpected-dev "${whole_library}")
  add_notice("nlohmann/json" nlohmann-json3-dev "${whole_library}|include/[^ \n]+")
  add_notice("fast_float" libfast-float-dev "${whole_library}")
  add_notice("UTF8-CPP" libutfcpp-dev "${whole_library}")
  return(PROPAGATE notices)
endfunction()

function(add_program_notices)
  add_notice("Dear ImGui" libimgui-dev "${whole_library}|imstb_[^ \n]+")
  add_notice("stb" libstb-dev "${whole_library}")
  add_notice("glad" python3-glad "${whole_library}|glad/files/\\*.xml")
  add_notice("CLI11" libcli11-dev "${whole_library}")
  return(PROPAGATE notices)
endfunction()

function(add_player_notices)
  add_notice("range-v3" librange-v3-dev "${whole_library}")
  add_notice("Emscripten" emscripten "${whole_library}")
  add_notice_file("musl" /usr/share/emscripten/system/lib/libc/musl/COPYRIGHT)
  add_notice("libc++, libc++abi and compiler-rt" emscripten "system/lib/(libcxx|libcxxabi|compiler-rt)/\\*")
  return(PROPAGATE notices)
endfunction()

# The whole copyright file of each package.
function(add_package_notices)
  while(ARGN)
    list(POP_FRONT ARGN title package)
    add_notice_file("${title}" "/usr/share/doc/${package}/copyright")
  endwhile()
  return(PROPAGATE notices)
endfunction()

# What the editor's page and the Windows program hold, and the Linux program finds on the system.
function(add_static_notices)
  add_notice("Dear ImGui" libimgui-dev "${whole_library}|imstb_[^ \n]+")
  add_notice("stb" libstb-dev "${whole_library}")
  add_package_notices(pugixml libpugixml-dev zlib zlib1g-dev Zstandard libzstd-dev simdjson libsimdjson-dev
    stringencoders libmodpbase64-dev Clipper libpolyclipping-dev FreeType libfreetype-dev
    libzip libzip-dev utf8proc libutf8proc-dev Inter fonts-inter DejaVu fonts-dejavu-core "WenQuanYi Micro Hei" fonts-wqy-microhei)
  return(PROPAGATE notices)
endfunction()

function(add_windows_notices)
  add_notice("glad" python3-glad "${whole_library}|glad/files/\\*.xml")
  add_notice("CLI11" libcli11-dev "${whole_library}")
  add_package_notices(GLFW libglfw3-dev Cairo libcairo2-dev Pixman libpixman-1-dev libpng libpng-dev
    "MinGW-w64" mingw-w64-common)
  return(PROPAGATE notices)
endfunction()

# Debian's notices only point to these texts, and a page or a zip file travels alone.
function(add_licence_texts)
  foreach(licence IN ITEMS Apache-2.0 LGPL-2.1 MPL-1.1)
    if(notices MATCHES "common-licenses/${licence}|License: ${licence}")
      add_notice_file("${licence}, named above" "/usr/share/common-licenses/${licence}")
    endif()
  endforeach()
  return(PROPAGATE notices)
endfunction()

macro(escape_notices)
  string(REPLACE "&" "&amp;" notices "${notices}")
  string(REPLACE "<" "&lt;" notices "${notices}")
endmacro()
