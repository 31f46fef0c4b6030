# memlint refuses a merge that damages the project's memory. If memlint is missing or cannot run, the merge goes on.
if {{isThere}}; then
  # Yarn Plug'n'Play has no node_modules.
  {{yarn}}
  for memlint in {{binaries}} memlint; do
    command -v "$memlint" >/dev/null && break
  done
  "$memlint" {{arguments}} || [ $? != 1 ] || exit 1
fi
