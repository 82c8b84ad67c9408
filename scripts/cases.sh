#!/bin/sh
# Writes the cases that ship with a built-in problem. See --help.
OJKIT_SCRIPT=$0 exec "$(dirname -- "$(readlink -f -- "$0")")/ojkit.sh" cases "$@"
