-- What the program says about itself, written from the command table: --help, the man page and completion.
local command_table = require("runtime.cli.command_table")
local own = require("runtime.lua.own_lua")

local TAGLINE = "a building sandbox whose tools are Lua scripts"

local help = {}

---@param format string
---@param ... any
local function line(format, ...)
  own.write(format:format(...) .. "\n")
end

---@param option CommandOption
---@return string
local function spelled(option)
  return "--" .. option.name .. (option.placeholder and " " .. option.placeholder or "")
end

---@param command CommandDescription
---@return string
local function usage(command)
  local words = { "blockyard", command.name }
  for _, option in ipairs(command.options) do
    if option.required then table.insert(words, spelled(option)) end
  end
  if #command.options > 0 then table.insert(words, "[OPTIONS]") end
  if command.operands ~= "" then table.insert(words, command.operands) end
  return table.concat(words, " ")
end

function help.overview()
  line("Blockyard: %s.\n\nUsage: blockyard COMMAND [OPTIONS]\n", TAGLINE)
  for _, command in ipairs(command_table.list()) do
    line("  %-11s%s", command.name, command.summary)
  end
  line("\nStart with 'blockyard serve'. Each command has --help; there is also --version.")
end

---@param name string
function help.command(name)
  for _, command in ipairs(command_table.list()) do
    if command.name == name then
      line("Usage: %s\n\n%s.", usage(command), command.summary)
      if command.details then line("\n%s", command.details) end
      if #command.options > 0 then line("\nOptions:") end
      for _, option in ipairs(command.options) do
        line("  %-20s %s", spelled(option), option.doc)
      end
    end
  end
end

---Each line begins with \&, so that roff takes none of them for a request.
---@param text string
---@return string
local function roff(text)
  return (text:gsub("[-\\]", { ["-"] = "\\-", ["\\"] = "\\e" }):gsub("[^\n]+", "\\&%0"))
end

---Prints the man page, in roff.
function help.manual()
  line(".TH BLOCKYARD 1\n.SH NAME\nblockyard \\- %s", TAGLINE)
  line(".SH SYNOPSIS\n.B blockyard\n.I command\n[\\fIoptions\\fR]\n.SH COMMANDS")
  for _, command in ipairs(command_table.list()) do
    line(".SS %s\n%s", usage(command), roff(command.summary))
    if command.details then line(".PP\n%s", roff(command.details)) end
    for _, option in ipairs(command.options) do
      line(".TP\n.B %s\n%s", roff(spelled(option)), roff(option.doc))
    end
  end
  line(".SH EXIT STATUS\n0 success; 1 a script or spec failed, or input was refused; 2 wrong usage.")
end

local COMPLETION = [[
_blockyard() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  case $COMP_CWORD:${COMP_WORDS[1]}:$word in
  1:*) words='--help --version %s' ;;
%s
  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _blockyard blockyard]]

---Prints the completion script for bash, which zsh can use through bashcompinit.
function help.completion()
  local names, cases = {}, {}
  for _, command in ipairs(command_table.list()) do
    local words = { "--help" }
    for _, option in ipairs(command.options) do
      table.insert(words, "--" .. option.name)
    end
    table.insert(names, command.name)
    table.insert(cases, ("  *:%s:-*) words='%s' ;;"):format(command.name, table.concat(words, " ")))
  end
  line(COMPLETION, table.concat(names, " "), table.concat(cases, "\n"))
end

return help
