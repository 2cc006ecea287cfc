#!/bin/sh
# Makes a new git repository that holds the example project `wordfreq`, on the branch main.
# With --history it has 16 more commits between the tags v1.0 and v1.1, and one of them is slower.
#
#   sh examples/make-demo.sh FOLDER [--history]
set -eu

case $#:${2:-} in
  1: | 2:--history) ;;
  *)
    echo "usage: sh $0 FOLDER [--history]" >&2
    exit 2
    ;;
esac

commit() {
  git add --all
  git commit --quiet -m "$1"
}

add_stop_words() {
  for word; do
    sed -i "\$i\\\\t\"$word\": true," stop_words.go
    commit "Leave out the word '$word'"
  done
}

mkdir -- "$1"
cp -R "$(dirname "$0")/wordfreq/." "$1"
cd -- "$1"
git init --quiet --initial-branch main
# The tutorial commits here, also on a machine where git has no identity.
git config user.name demo
git config user.email demo@example.org
git config commit.gpgSign false
commit "Count and rank words"

if [ $# = 2 ]; then
  git tag v1.0
  add_stop_words as at be by go he if me my no
  git apply slower.patch
  commit "Allow apostrophes in words"
  add_stop_words on or so up we
  git tag v1.1
fi
