#!/bin/sh
# Runs a solution once, and shows what it prints. See --help.
OJKIT_SCRIPT=$0 exec "$(dirname -- "$(readlink -f -- "$0")")/ojkit.sh" run "$@"
