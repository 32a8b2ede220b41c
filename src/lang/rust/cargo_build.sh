#!/bin/sh
# cargo_build.sh MANIFEST NAME OUTPUT [FLAG...]: builds one program of a Cargo project, offline.
set -eu
manifest=$1 name=$2 output=$3
shift 3
export CARGO_TARGET_DIR="$TMPDIR/target" CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=1
cargo rustc --quiet --offline --jobs 2 --color never --manifest-path "$manifest" --bin "$name" -- "$@"
cp "$CARGO_TARGET_DIR/debug/$name" "$output"
