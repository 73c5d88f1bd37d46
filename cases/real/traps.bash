#!/bin/bash
# Recursion, expansions, regular expressions, a signal handler, and the longjmp of `return`.
factorial() {
  if (($1 < 2)); then
    result=1
    return
  fi
  factorial $(($1 - 1))
  ((result *= $1))
}

declare -A seen
trap 'seen[signal]=yes' USR1
kill -USR1 $$
factorial 4
printf -v text '%s-%04d' "${seen[signal]^^}" "$result"
[[ ${text//0/} =~ ^([A-Z]+)-([0-9]+)$ && ${BASH_REMATCH[2]} == 24 ]]
