#!/bin/sh
read -r number <"$1"
read -r given
[ "$given" != 0 ] || exit 1
[ $((number % given)) != 0 ] || exit 42
echo "$given does not divide $number." >"$3/teammessage.txt"
exit 43
