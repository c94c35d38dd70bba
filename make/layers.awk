# A folder of runtime/ uses only itself and lower layers, and those below `lua` never use Lua. The input is the sources,
# whose includes are checked, and then the output of `nm -A -g` for their objects, whose symbols are.
BEGIN {
  count = split("base math index world edit lua process pack play api wire host server,store,formats,physics cli,page", layers, " ")
  for (level = 1; level <= count; level++)
    for (n = split(layers[level], folders, ","); n > 0; n--) rank[folders[n]] = level
}

function complain(place, message) {
  print place ": " message
  failed = 1
}

function folder_of(path) {
  sub(/^(.*\/)?runtime\//, "", path)
  sub(/\/.*/, "", path)
  return path
}

function may_use(user, used) { return used == user || rank[used] < rank[user] }

# A line of nm's is "OBJECT:ADDRESS KIND NAME", with no address if the object only uses the symbol.
FILENAME !~ /\.[ch]$/ {
  object = $1
  sub(/:.*/, "", object)
  if ($(NF - 1) == "U") uses[object, $NF] = 1
  else home[$NF] = folder_of(object)
  # The linker takes a name from the first object of the archive that has it, and says nothing of a second.
  if ($(NF - 1) ~ /^[TBDR]$/ && definitions[$NF]++) complain(object, $NF " is defined in another file too")
  next
}

FNR == 1 {
  own = folder_of(FILENAME)
  if (!(own in rank)) complain(FILENAME, own " has no place in make/layers.awk")
}

/^# *include *"/ {
  split($0, included, /["\/]/)
  if (!(included[2] in rank)) complain(FILENAME ":" FNR, "name a header by its folder, as in \"base/log.h\"")
  else if (!may_use(own, included[2])) complain(FILENAME ":" FNR, own " may not include " included[2])
}

/^# *include *<(lua|lauxlib)/ && rank[own] < rank["lua"] { complain(FILENAME ":" FNR, own " may not include Lua") }

/^# *include *<(event2\/|wslay\/|sys\/socket|sqlite3)/ && rank[own] <= rank["host"] {
  complain(FILENAME ":" FNR, own " may not include sockets or SQLite")
}

END {
  for (use in uses) {
    split(use, pair, SUBSEP)
    own = folder_of(pair[1])
    if (pair[2] in home && !may_use(own, home[pair[2]])) complain(pair[1], own " may not use " pair[2] " of " home[pair[2]])
  }
  exit failed
}
