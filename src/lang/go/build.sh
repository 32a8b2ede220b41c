#!/bin/sh
# build.sh GO FOLDER OUTPUT ARGUMENT...: builds the package in FOLDER, offline.
set -eu
go=$1 output=$PWD/$3
cd "$2"
shift 3

# The compiled standard library may only be read, and Go must be able to add to its cache.
export GOCACHE="$TMPDIR/cache"
mkdir "$GOCACHE"
if [ -n "${GO_COMPILED-}" ]; then
    cp -Rs "$GO_COMPILED"/?? "$GOCACHE" 2>/dev/null || true
fi

# `go mod init` demands the student's own version, which few programs need.
module=$("$go" env GOMOD)
if [ -f "$module" ] && ! "$go" list -m >/dev/null 2>&1; then
    version=$("$go" version | sed 's/.* go\([0-9]*\.[0-9]*\).*/\1/')
    edited=$(sed -e '/^toolchain /d' -e "s/^go [0-9].*/go $version/" "$module")
    printf '%s\n' "$edited" >"$module"
fi
"$go" build -o "$output" "$@"

# Of any other package, Go makes an archive without a word.
if [ "$(head -c 7 "$output" | tr -d '\0')" = '!<arch>' ]; then
    echo 'error: the file that has func main must begin with "package main"' >&2
    exit 1
fi
