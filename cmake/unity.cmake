# compile_by_folder(TARGET) compiles each folder of TARGET's sources as one unit. Most of a file's
# time goes on the headers that its neighbours include too, so this is three times quicker for the
# compiler and six times for clang-tidy. It asks that no two files of a folder use the same
# private name. -DCMAKE_UNITY_BUILD=OFF compiles file by file.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ${PROJECT_IS_TOP_LEVEL})

function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    # The whole path names the group, since render/gate and gate end alike.
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    # A file that wraps a heavy library is compiled alone, and so seldom again.
    file(STRINGS ${source} heavy REGEX "^#include [<\"](CLI|Eigen|boost)/")
    if(NOT heavy)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
