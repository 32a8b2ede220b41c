#!/bin/sh
# Gradescope runs this for each submission. What it prints is shown to staff only.
set -u
export HOME="${HOME:-/root}"
cd /autograder || exit

# This stands unless markwell gets as far as replacing it.
mkdir -p results
cp source/unfinished.json results/results.json

# Programs run under another user id, which these modes keep from the answers and the results.
chmod 700 . source results || exit

# Gradescope's own timeout would give a zero and no explanation, so this one comes just before it.
timeout -s KILL "@SECONDS@" sh source/markwell __gradescope /autograder@FLAGS@
echo "markwell ended with status $?"
