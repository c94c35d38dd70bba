// The projects that a TestEZ file may belong to. A library's default.project.json often leaves its specs out.
#pragma once
#include "cli/source.h"
#include "cli/walk.h"
#include "pack/pack.h"

typedef struct {
  char *file; // within the root
  Pack *pack;
  int rank;
} Candidate;
typedef Array(Candidate) Candidates;

// Whether the folder has a *.project.json of any name.
bool testez_has_project(const char *folder);
// Makes the file's `root` the folder to read as its project.
void testez_set_root(Source *file);
// Reads the root's project files, and lists those that can be read, with the likeliest to be meant for tests first.
Candidates testez_read_candidates(const char *root);
void testez_free_candidates(Candidates *candidates);
