#!/bin/sh
# cargo_tests.sh FILE PROGRAM: runs the tests that Cargo built from FILE, each in its own process,
# and keeps their journal. Stdin lists the tests to run. If it is empty, all of them run.
set -uf
journal=$MARKWELL_JOURNAL
unset MARKWELL_JOURNAL
log=$TMPDIR/.log
said=$TMPDIR/.said

names=$(tr '\036' '\n' | cut -c "$((${#1} + 3))-")
printf 'open\037id=%s::\036end\036' "$1" >>"$journal"
built=$("$2" --list --format terse | sed -n 's/: test$//p')
# The library also holds the tests of its other modules.
case $1 in
    tests/* | */lib.rs | */main.rs | */mod.rs) ;;
    *) built=$(echo "$built" | grep -E "(^|::)$(basename "$1" .rs)::") ;;
esac
for name in ${names:-$built}; do
    echo "$built" | grep -qxF "$name" || continue
    printf '\036'
    printf 'test\037id=%s::%s\037name=%s\035' "$1" "$name" "$name" >>"$journal"
    : >"$log"
    # The harness's own log is apart from what the test prints.
    {
        "$2" --exact "$name" --nocapture --quiet --logfile "$log" 2>"$said" </dev/null
        echo "$?" >"$TMPDIR/.status"
    } | sed -e 1,2d -e '/ --- FAILED$/,$d' -e '/^test result: /,$d'
    read -r result _ <"$log"
    cut=$(sed -n 's/.*markwell: cut //p' "$said" | head -n 1)
    case ${cut:+cut}$result in
        cut) printf 'fail\037status=cut\037message=%s\036' "$cut" >>"$journal" ;;
        ok | cutok) ;;
        ignored*) printf 'fail\037status=skipped\036' >>"$journal" ;;
        failed*)
            trace=$(tail -c 20000 "$said" | tr '\035-\037' '?')
            printf 'fail\037status=failed\037trace=%s\036' "$trace" >>"$journal"
            ;;
        *)
            sed '1s/^warning: .*--logfile.* deprecated//' "$said" >&2
            exit "$(cat "$TMPDIR/.status")"
            ;;
    esac
    printf 'end\036' >>"$journal"
done
