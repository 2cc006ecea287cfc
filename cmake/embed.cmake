# embed_files(TARGET OUTPUT GLOB) lets the sources of TARGET include OUTPUT, which has a row
#
#   {"NAME", R"embedded(TEXT)embedded"},
#
# for each text file that GLOB matches. NAME is the file's name without its extension.
# It is written while configuring, so that clang-tidy finds it before anything is built.
function(embed_files target output glob)
  file(GLOB paths CONFIGURE_DEPENDS ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(rows "")
  foreach(path ${paths})
    cmake_path(GET path STEM LAST_ONLY name)
    file(READ ${path} text)
    string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  # This leaves the file alone if nothing has changed.
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${output} CONTENT "@rows@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
