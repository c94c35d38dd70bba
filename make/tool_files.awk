# Prints the files of a pack that a tool can reach: the manifest, which is the input, the scripts of its tools, its
# modules, and whatever those require by a relative path. The manifest must be laid out as stylua does it.
function plain(path) {
  while (sub(/\/\.\//, "/", path) || sub(/[^\/.]+\/\.\.\//, "", path)) continue
  return path
}

function list(path,    line, folder, status) {
  if (path in listed || path ~ /^scripts\/doors\//) return # Only a service can start @stock/doors.
  listed[path] = 1
  print path
  folder = path
  sub(/[^\/]*$/, "", folder)
  while ((status = getline line < path) > 0)
    if (match(line, /require\("\.[^"]*"\)/)) list(plain(folder substr(line, RSTART + 9, RLENGTH - 11)) ".lua")
  if (status < 0) print "make/tool_files.awk: cannot read " path > "/dev/stderr"
}

FNR == 1 { print FILENAME }
/^  [a-z]+ = / { is_service = $1 == "services" }
!is_service {
  for (rest = $0; match(rest, /"[^"]*\.lua"/); rest = after) {
    after = substr(rest, RSTART + RLENGTH)
    list(substr(rest, RSTART + 1, RLENGTH - 2))
  }
}
