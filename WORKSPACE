# For Debian's Bazel 4, with no network. Bazel 7 and later read MODULE.bazel.
workspace(name = "benchsieve")

load("//bazel:builtin_rules.bzl", "builtin_rules")
load("//bazel:system.bzl", "system_libraries")

system_libraries(name = "system")

builtin_rules(name = "rules_cc")

builtin_rules(name = "rules_java")

builtin_rules(name = "remote_coverage_tools")
