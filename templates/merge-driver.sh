{{yarn}}
for memlint in {{binaries}} memlint; do command -v "$memlint" >/dev/null && break; done
case $("$memlint" merge-file %O %A %B --path %P --marker-size %L) in
  merged) ;;
  conflict*) exit 1 ;;
  *) git merge-file {{fallback}} --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1 ;;
esac
