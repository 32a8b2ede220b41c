#!/bin/sh
# Stands first on the PATH under the name of each compiler, and adds $MARKWELL_FLAGS to whatever a
# build asks of the real one. A program also gets the tracker, with $MARKWELL_TRACKER as its flags.
set -u
name=${0##*/}
kit=$MARKWELL_KIT
PATH=${PATH#*"$kit/bin:"}

case $name in
strip) exit 0 ;;
valgrind)
    # It cannot run a program that has a sanitizer.
    while case ${1-} in -*) true ;; *) false ;; esac do shift; done
    exec "$@"
    ;;
esac

makes=program
for word; do
    shift
    case $word in
    -s | -static | -static-pie | -Wl,-s | -Wl,-S | -Wl,--strip-* | -flto*) continue ;;
    -E | -M | -MM | -fsyntax-only | --version | -dump* | -print-*) makes=nothing ;;
    -c | -S | -r | -shared) [ $makes = nothing ] || makes=part ;;
    esac
    set -- "$@" "$word"
done
if [ $makes = nothing ] || [ "$*" = -v ]; then
    exec "$name" "$@"
fi

# shellcheck disable=SC2086 # Both variables are lists of words.
{
    if [ $makes = program ] && [ -n "$MARKWELL_TRACKER" ]; then
        tracker=$TMPDIR/tracker-$$.o
        "$name" -x c -c -g -O1 -fPIC "-fdebug-prefix-map=$kit=/tracker" "$kit/tracker.c" -o "$tracker" || exit
        set -- "$@" -x none "$tracker" $MARKWELL_TRACKER -pthread -ldl
    fi
    exec "$name" "$@" -w -g -fno-omit-frame-pointer -fno-optimize-sibling-calls \
        "-fdebug-prefix-map=$MARKWELL_WORK=/submission" "-fdebug-prefix-map=${kit%/*}=/submission" \
        -U_FORTIFY_SOURCE -fno-sanitize=all $MARKWELL_FLAGS
}
