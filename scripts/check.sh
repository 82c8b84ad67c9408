#!/bin/sh
# Judges a solution on pairs of .in and .out files. See --help.
OJKIT_SCRIPT=$0 exec "$(dirname -- "$(readlink -f -- "$0")")/ojkit.sh" check "$@"
