# A part of tests/windows/run: the unit tests. Those that draw, or that run a tool of Linux, skip themselves.

# They know the checkout by its Linux path, which is right only on the drive that Wine makes of Linux's root.
# Their temporary files go there too, since no relative path leads to another drive.
cd "$root/build-windows"
mkdir "$work/temporary"
temporary="Z:$work/temporary"
left_out=$(sed '/^#/d; /^$/d' "$root/tests/windows/left_out.txt" | paste -sd :)
for program in "$root"/build-windows/bin/test-*.exe; do
  name=$(basename "$program" .exe)
  check "$name" env SHADETRIM_DEVICE=none GTEST_BRIEF=1 GTEST_FILTER="-$left_out" \
    wine cmd /c set "TMP=$temporary&&" "$(winepath -w "$program")"
  echo "$name:" $(tr -d '\r' <"$work/log" | grep -E '^\[ +(PASSED|SKIPPED) +\] [0-9]')
done
