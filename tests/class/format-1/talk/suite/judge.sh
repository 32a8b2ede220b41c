#!/bin/sh
echo ping
read -r reply
[ "$reply" != ping ] || exit 42
echo "Say it back." >"$3/teammessage.txt"
exit 43
