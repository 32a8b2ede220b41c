#!/bin/sh
# syntax_check.sh SCRIPT SHELL...: has the shell read the script without running it.
script=$1
shift
"$@" -n "$script" && exit
# A shell never reads what follows the script's `exit`.
sed -E '/^exit( [0-9]+)?$/q' "$script" | "$@" -n 2>/dev/null
