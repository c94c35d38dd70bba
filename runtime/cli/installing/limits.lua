-- The limits on a pack that is installed, wherever it comes from.
return {
  BYTES = 256 << 20,
  ENTRIES = 20000, -- files and folders, as in pack/files.c
  DEPTH = 32,
  PATH_LENGTH = 1000,
  GIT_SECONDS = 300,
}
