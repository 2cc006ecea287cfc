# embed_files(TARGET OUTPUT GLOB [SHA256]) lets the sources of TARGET include OUTPUT, which has a row
#
#   {"NAME", R"embedded(TEXT)embedded"},
#
# for each text file that GLOB matches. NAME is the file's name without its extension.
# With SHA256 each row also has the digest of its text, in hexadecimal.
# It is written while configuring, so that clang-tidy finds it before anything is built.
function(embed_files target output glob)
  file(GLOB paths CONFIGURE_DEPENDS ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(rows "")
  foreach(path ${paths})
    cmake_path(GET path STEM LAST_ONLY name)
    file(READ ${path} text)
    set(digest "")
    if("SHA256" IN_LIST ARGN)
      string(SHA256 digest "${text}")
      set(digest ", \"${digest}\"")
    endif()
    string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"${digest}},\n")
  endforeach()
  # This leaves the file alone if nothing has changed.
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${output} CONTENT "@rows@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
