#!/bin/sh
# Installs those of the assignment's tools that this system lacks. If it has them all, no network is needed.
set -euf

tools="@TOOLS@"
python_packages="@PACKAGES@"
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
# shellcheck disable=SC2086 # one word for each package
lacks_python_packages() {
    [ -n "$python_packages" ] && ! python3 -I "$(dirname "$0")/find-packages.py" $python_packages >/dev/null 2>&1
}
# @LANGUAGES@
if lacks make make; then wanted make make; fi
if lacks_python_packages && ! python3 -m pip --version >/dev/null 2>&1; then wanted python3-pip python3-pip; fi

as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
# shellcheck disable=SC2086 # one word for each package
if [ -z "$debian" ]; then
    :
elif command -v apt-get >/dev/null; then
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

if lacks_python_packages; then
    # Only what is missing is asked for, since pip knows no package by the name of its module.
    # shellcheck disable=SC2086 # one word for each package
    missing=$(python3 -I "$(dirname "$0")/find-packages.py" $python_packages | sed -n 's/^missing //p')
    # shellcheck disable=SC2086 # one word for each package
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --disable-pip-version-check $missing
fi
