# memlint refuses a commit that damages the project's memory. A branch that has none is left alone.
if {{isThere}}{{wasThere}}; then
  # Yarn Plug'n'Play has no node_modules.
  {{yarn}}
  for memlint in {{binaries}} memlint; do
    command -v "$memlint" >/dev/null && break
  done
  if ! command -v "$memlint" >/dev/null; then
    echo "memlint is not in node_modules/.bin or on the PATH, so this commit cannot be checked." >&2
    echo "Install the project's dependencies or memlint itself, or skip the check with: git commit --no-verify" >&2
    exit 1
  fi
  "$memlint" {{arguments}} || exit
fi
