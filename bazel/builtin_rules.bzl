"""Bazel 4 downloads repositories of rules that it also has built in. This spares it that."""

_RULES = {
    "cc": ["cc_binary", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"],
    "java": ["java_import", "java_runtime", "java_toolchain"],
}

_FORWARD = """
def {rule}(**attributes):
    native.{rule}(**attributes)
"""

# Every test depends on these, though only `bazel coverage` runs them.
_COVERAGE_TOOLS = """
package(default_visibility = ["//visibility:public"])

filegroup(name = "coverage_report_generator")

filegroup(name = "lcov_merger")
"""

def _builtin_rules(repository):
    repository.file("BUILD", _COVERAGE_TOOLS)
    for language, rules in _RULES.items():
        forwards = [_FORWARD.format(rule = rule) for rule in rules]
        repository.file(language + "/defs.bzl", "".join(forwards))
        repository.file(language + "/BUILD")

builtin_rules = repository_rule(
    implementation = _builtin_rules,
    doc = "Stands for rules_cc, rules_java or remote_coverage_tools.",
)
