-- Fetches one commit of a stranger's git repository, as a zip. Nothing is checked out, so no hook, filter or submodule
-- comes into play, and its files pass the same checks as those of any zip.
local child = require("runtime.cli.bindings.child")
local files = require("runtime.cli.bindings.files")
local limits = require("runtime.cli.installing.limits")

local TRANSPORTS = { https = true, http = true, ssh = true, git = true, file = true }
local LOG_LIMIT = 1 << 20

-- The operator's own configuration still applies, for proxies and stored credentials.
local ENVIRONMENT = {
  GIT_ALLOW_PROTOCOL = "https:http:ssh:git:file",
  GIT_TERMINAL_PROMPT = "0",
  GIT_ASKPASS = "",
  SSH_ASKPASS_REQUIRE = "never",
  GCM_INTERACTIVE = "never",
  LC_ALL = "C",
  -- Git sets these for a hook, and they would point at the hook's repository.
  GIT_WORK_TREE = false,
  GIT_COMMON_DIR = false,
  GIT_INDEX_FILE = false,
  GIT_OBJECT_DIRECTORY = false,
  GIT_QUARANTINE_PATH = false,
}
-- With unpackLimit, all that arrives is one file, so the limit on a file's size bounds the download.
local SETTINGS =
  { "core.hooksPath=/dev/null", "fetch.unpackLimit=1", "pack.threads=1", "gc.auto=0", "maintenance.auto=false" }

local git = {}

---@param source string
---@return boolean whether it has the form scheme://..., user@host:path or transport::address
function git.is_url(source)
  return (source:find("^%a[%w+.-]*://") or source:find("^[^/:]+@[^/:]+:") or source:find("^%w+::")) ~= nil
end

---@param text string
---@return string text without the password or token of any URL in it
function git.without_secrets(text)
  return (text:gsub("(https?://)[^/%s]*@", "%1"))
end

---@param source string
---@return string url
---@return string ref
local function parse(source)
  local url, ref = source:match("^([^#]*)#?(.*)")
  local scheme = url:match("^(%a[%w+.-]*)://")
  if (scheme and not TRANSPORTS[scheme]) or url:find("^[%w+.-]+::") or url:find("^%-") then
    error("a git URL begins with https://, http://, ssh://, git://, file:// or USER@HOST:", 0)
  end
  if url:lower():find("%.zip$") then error("download the zip first, and then add the file", 0) end
  if ref:find("^[-+]") or ref:find("[%s:*^~]") then error(("'%s' is not a branch, tag or commit"):format(ref), 0) end
  return url, ref == "" and "HEAD" or ref
end

---@param log string
---@return string
local function reason_in(log)
  local text = files.read(log, LOG_LIMIT) or ""
  if text:find("File too large", 1, true) then return ("it is larger than %d MB"):format(limits.BYTES >> 20) end
  if text:find("find remote ref HEAD", 1, true) then return "it has no default branch; name one, as in URL#main" end
  local reason = text:gsub("Please make sure you have.*", ""):gsub("%f[%w]fatal: ", ""):gsub("%s+", " "):match("%S.*%S")
  if text:find("terminal prompts disabled", 1, true) then
    return "it does not exist, or needs a password that git has not stored"
  end
  return reason and "git says: " .. reason:sub(-300) or "git failed"
end

---@param scratch string
---@param seconds integer
---@param ... string
local function run(scratch, seconds, ...)
  local arguments, log = { "git", "--git-dir=" .. scratch .. "/git" }, scratch .. "/git.log"
  for _, setting in ipairs(SETTINGS) do
    table.move({ "-c", setting }, 1, 2, #arguments + 1, arguments)
  end
  table.move({ ... }, 1, select("#", ...), #arguments + 1, arguments)
  local outcome = child.run(arguments, ENVIRONMENT, log, seconds, limits.BYTES)
  if outcome == "missing" then error("git cannot be started; install it, or add a zip of the pack", 0) end
  if outcome == "late" then error(("git took more than %d s; --timeout allows more"):format(seconds), 0) end
  if outcome == "interrupted" then error("it was interrupted", 0) end
  if outcome == "failed" then error(reason_in(log), 0) end
end

---@param source string a URL or an absolute path, and perhaps "#" and a branch, tag or commit
---@param scratch string the absolute path of a folder to work in
---@param seconds integer for each step
---@return string zip
function git.fetch(source, scratch, seconds)
  local url, ref = parse(source)
  local archive = scratch .. "/git.zip"
  run(scratch, seconds, "init", "--quiet", "--bare", "--template=")
  files.make_private_folder(scratch .. "/git/info")
  -- This overrides the repository's own attributes, which could name a filter such as Git LFS.
  files.create(scratch .. "/git/info/attributes", "* -filter -export-subst -export-ignore\n")
  run(scratch, seconds, "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", url, ref)
  run(scratch, seconds, "archive", "--format=zip", "-0", "--output=" .. archive, "FETCH_HEAD")
  return archive
end

return git
