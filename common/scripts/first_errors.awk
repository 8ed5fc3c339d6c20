# Cuts a compiler's output down to its first errors in the learner's files. WORDS is the command
# line, a word to a line, and WHOLE is where the uncut output is kept.
function show(line) {
  # nvcc puts the caller's place at the end.
  if (length(line) > 240) line = substr(line, 1, 160) " ... " substr(line, length(line) - 74)
  print line
}

function names_a_source(line, i) {
  for (i in words) {
    if (words[i] ~ /\.(cu|cpp|cc|cxx|c)$/ && index(line, words[i])) return 1
  }
  return 0
}

BEGIN { split(ENVIRON["WORDS"], words, "\n") }
{ lines[NR] = $0 }

/errors? detected in the compilation/ { next }
/ error/ && names_a_source($0) && ++errors <= 3 { chosen[NR] = 1; quoted_lines = 2; next }
quoted_lines-- > 0 && /^[ \t]/ { chosen[NR] = 1 }
/required from|requested here|at line/ && names_a_source($0) && !caller { caller = NR }
/error[: ]|fatal|undefined reference|multiple definition/ && !first { first = NR }
/^course: / { chosen[NR] = 1 }

END {
  if (!errors) {
    chosen[caller] = 1
    chosen[first] = 1
  }
  short = NR <= 8
  for (i = 1; i <= NR; ++i) {
    if (short || i in chosen) show(lines[i])
  }
  if (!short) print "All of the compiler's output is in " ENVIRON["WHOLE"]
}
