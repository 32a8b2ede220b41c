#!/bin/sh
# Installs those of the assignment's tools that this system lacks. If it has them all, no network is needed.
set -eu

tools="@TOOLS@"
debian=""
fedora=""
lacks() {
    case " $tools " in
    *" $1 "*) ! command -v "$2" >/dev/null ;;
    *) false ;;
    esac
}
wanted() {
    debian="$debian $1"
    fedora="$fedora $2"
}
# @LANGUAGES@
if lacks make make; then wanted make make; fi
[ -n "$debian" ] || exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
# shellcheck disable=SC2086 # one word for each package
if command -v apt-get >/dev/null; then
    $as_root apt-get update
    # Up to Ubuntu 22.04 the default is Java 11, which refuses records and switch expressions.
    if apt-cache show openjdk-17-jdk-headless >/dev/null 2>&1 &&
        apt-cache depends default-jdk-headless | grep -q openjdk-11; then
        debian=$(echo "$debian" | sed s/default-jdk/openjdk-17-jdk/)
    fi
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $debian
elif command -v dnf >/dev/null; then
    $as_root dnf install --assumeyes $fedora
else
    echo "error: please install this system's equivalent of these Debian packages:$debian" >&2
    exit 1
fi
