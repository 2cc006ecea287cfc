"""The system's libraries as Bazel targets, such as @system//:gmock. `./dev install` installs them."""

# The pkg-config packages behind each target. Libraries that are only headers in the compiler's own
# path need none: Boost.Math, CLI11, fast_float, protozero and RapidJSON.
_TARGETS = {
    "benchmark": ["benchmark"],
    "gmock": ["gmock_main"],
    "libraries": [
        "absl_flat_hash_map",
        "absl_flat_hash_set",
        "absl_statusor",
        "absl_str_format",
        "absl_time",
        "eigen3",
        "libffi",
        "libutf8proc",
        "libzstd",
        "pugixml",
        "re2",
        "yaml-cpp",
        "zlib",
    ],
}

_PREAMBLE = """
load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])
"""

_TARGET = """
cc_library(
    name = "{name}",
    hdrs = glob([folder + "/**" for folder in {folders}], allow_empty = True),
    includes = {folders},
    linkopts = {linkopts},
)
"""

def _pkg_config(repository, question, packages):
    answer = repository.execute(["pkg-config", question] + packages)
    if answer.return_code != 0:
        fail(answer.stderr + "`./dev install` installs what is missing.")
    return [word for word in answer.stdout.strip().split(" ") if word]

def _system_libraries(repository):
    build = _PREAMBLE
    for name, packages in _TARGETS.items():
        # Bazel takes headers only from within a repository, so their folders are linked in.
        folders = []
        for flag in _pkg_config(repository, "--cflags-only-I", packages):
            folders.append("{}_headers_{}".format(name, len(folders)))
            repository.symlink(flag[len("-I"):], folders[-1])
        linkopts = _pkg_config(repository, "--libs", packages)
        build += _TARGET.format(name = name, folders = folders, linkopts = linkopts)
    repository.file("BUILD", build)

system_libraries = repository_rule(
    implementation = _system_libraries,
    environ = ["PKG_CONFIG_PATH"],
    local = True,
)
