include_guard()

# Writes NAME.inc for `target` to include: {path, text} for each text file that matches the further arguments. Paths
# are relative to `base`. The list is written anew whenever one of the files changes.
function(brainscan_embed target name base)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${base} ${ARGN})
  set(entries "")
  foreach(path IN LISTS paths)
    file(READ ${base}/${path} text)
    string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${base}/${path})
  endforeach()
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
