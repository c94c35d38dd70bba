# Prints a Lua file without its indentation and its lines of comment, to make the page's download smaller.
# Every line keeps its number, for errors, and a long string keeps its text.
!is_long {
  sub(/^ +/, "")
  if (/^--([^[]|$)/) $0 = ""
}
/\[=*\[/ { is_long = 1 }
/\]=*\]/ { is_long = 0 }
{ print }
