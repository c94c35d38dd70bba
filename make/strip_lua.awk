# Prints a Lua file without its indentation, its comments and its spare spaces, to make the page's download
# smaller. Every line keeps its number, for errors, and every string keeps its text.
function squeeze(code) {
  gsub(/, /, ",", code)
  while (match(code, / [=+*<>~]=? |\{ | \}/)) {
    sign = substr(code, RSTART, RLENGTH)
    gsub(/ /, "", sign)
    if (substr(code, RSTART - 1, 1) == ">") return code # `<const> =` must not become `>=`.
    code = substr(code, 1, RSTART - 1) sign substr(code, RSTART + RLENGTH)
  }
  return code
}

# A line with an escape or a single quote is left as it is. In any other, code lies between pairs of double quotes.
function squeeze_line(line,    pieces, count, i) {
  if (line ~ /[\\']|\[=*\[/) return line
  count = split(line, pieces, "\"")
  line = ""
  for (i = 1; i <= count; i++) {
    if (i % 2 && sub(/ *--.*/, "", pieces[i])) count = i
    line = line (i > 1 ? "\"" : "") (i % 2 ? squeeze(pieces[i]) : pieces[i])
  }
  return line
}

!is_long {
  sub(/^ +/, "")
  if (/^--([^[]|$)/) $0 = ""
  $0 = squeeze_line($0)
}
/\[=*\[/ { is_long = 1 }
/\]=*\]/ { is_long = 0 }
{ print }
