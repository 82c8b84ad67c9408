#!/bin/sh
# Judges a solution on a problem's cases. See --help.
OJKIT_SCRIPT=$0 exec "$(dirname -- "$(readlink -f -- "$0")")/ojkit.sh" check "$@"
