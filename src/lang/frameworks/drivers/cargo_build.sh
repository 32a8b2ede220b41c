#!/bin/sh
# cargo_build.sh OUTPUT TARGET...: builds one program of tests, offline.
set -eu
output=$1
shift
export CARGO_TARGET_DIR="$TMPDIR/target" CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=1
# A manifest of the student's could give the target another file.
case $1 in
    --test) source="/tests/$2\(/main\)\{0,1\}.rs" ;;
    *) source=".rs" ;;
esac
cargo test --no-run --quiet --offline --jobs 2 --color never \
    --message-format json-render-diagnostics "$@" >"$TMPDIR/built"
here=$(pwd -P)
[ "$1" = --test ] || here="$here/[^\"]*"
program=$(grep "\"src_path\":\"$here$source\"" "$TMPDIR/built" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
[ -n "$program" ] || { echo "error: Cargo.toml does not build the course's tests" >&2 && exit 1; }
cp "$program" "$output"
