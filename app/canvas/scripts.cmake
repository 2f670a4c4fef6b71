# Sets `result` to the text of the named scripts in `folder`, one after the other.
function(join_scripts result folder)
  set(joined "")
  foreach(script IN LISTS ARGN)
    file(READ "${folder}/${script}.js" text)
    string(APPEND joined "${text}\n")
  endforeach()
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()
