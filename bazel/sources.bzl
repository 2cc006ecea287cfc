"""Generated sources, the same as those of cmake/unity.cmake and cmake/embed.cmake."""

def by_folder(files):
    """Returns a dict from each folder to those of `files` that are directly in it."""
    folders = {}
    for file in files:
        folders.setdefault(file.rpartition("/")[0], []).append(file)
    return folders

def joined(files, alone = []):
    """Returns sources that compile `files` as one unit for each folder.

    The target must also list `files` among the headers of a dependency, or its own.

    Args:
      files: .cc files.
      alone: those of them that stay units of their own.
    """
    units = list(alone)
    for folder, members in by_folder([file for file in files if file not in alone]).items():
        units.append("joined/{}.cc".format(folder))
        native.genrule(
            name = "join_" + folder.replace("/", "_"),
            outs = [units[-1]],
            cmd = """printf '#include "%s"\\n' {} > $@""".format(" ".join(members)),
        )
    return units

_WRITE_ROWS = """
for file in $(SRCS); do
  name=$${{file##*/}}
  printf '{{"%s", R"embedded(' "$${{name%.*}}"
  cat "$$file"
  printf ')embedded"'
  if {sha256}; then printf ', "%s"' "$$(sha256sum < "$$file" | cut -d ' ' -f 1)"; fi
  printf '}},\\n'
done > $@
"""

def embed_files(name, srcs, sha256 = False):
    """Makes embedded/NAME.inc, with a row {"STEM", "TEXT"} for each file; or {..., "DIGEST"}."""
    native.genrule(
        name = name,
        srcs = srcs,
        outs = ["embedded/{}.inc".format(name)],
        cmd = _WRITE_ROWS.format(sha256 = "true" if sha256 else "false"),
    )
