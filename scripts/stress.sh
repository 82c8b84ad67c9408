#!/bin/sh
# Finds a small input on which a solution fails. See --help.
OJKIT_SCRIPT=$0 exec "$(dirname -- "$(readlink -f -- "$0")")/ojkit.sh" stress "$@"
