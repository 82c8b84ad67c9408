#!/bin/sh
# Starts a problem of your own. See --help.
OJKIT_SCRIPT=$0 exec "$(dirname -- "$(readlink -f -- "$0")")/ojkit.sh" new "$@"
