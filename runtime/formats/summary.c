// What an import tells its user.
#include "formats/anchoring.h"
#include <stdio.h>

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

static void describe_losses(FILE *out, const Losses *losses, const char *title) {
  size_t unlisted = losses->total;
  if (!unlisted) return;
  fprintf(out, "%s (%zu)", title, unlisted);
  const char *separator = ": ";
  for (const Loss *loss = losses->listed; loss < losses->listed + losses->listed_count; loss++) {
    fprintf(out, loss->count > 1 ? "%s%s x%zu" : "%s%s", separator, loss->name, loss->count);
    unlisted -= loss->count;
    separator = ", ";
  }
  if (unlisted) fprintf(out, "%s%zu more", separator, unlisted);
  fputs(".\n", out);
}

static void describe_assets(FILE *out, const Import *import) {
  static const char *const nouns[ASSET_KIND_COUNT][2] = {[ASSET_MESH] = {"mesh", "meshes"},
                                                         [ASSET_UNION] = {"union", "unions"},
                                                         [ASSET_PICTURE] = {"picture", "pictures"},
                                                         [ASSET_SOUND] = {"sound", "sounds"}};
  const size_t *counts = import->assets;
  int listed = 0;
  for (int kind = 0; kind < ASSET_KIND_COUNT; kind++)
    if (counts[kind])
      fprintf(out, "%s%zu %s", listed++ ? ", " : "What needs Roblox's servers cannot come: ", counts[kind],
              nouns[kind][counts[kind] > 1]);
  if (listed)
    fputs(counts[ASSET_MESH] || counts[ASSET_UNION] ? ". Plain shapes stand in for the parts.\n" : ".\n", out);
}

static void describe_ground(FILE *out, const Import *import) {
  static const char *const results[] = {[FOOTING_FOUND] = "so what stood on it may hang in the air",
                                        [FOOTING_NONE_AT_SPAWN] = "which leaves no ground where players appear",
                                        [FOOTING_NONE] = "which leaves the place with no ground at all"};
  if (import->has_terrain)
    fprintf(out, "Terrain cannot come, %s.%s\n", results[import->footing],
            import->keeps_baseplate ? " The world's baseplate stands in for it." : "");
  if (import->buried_parts)
    fprintf(out, "Lower than the world's baseplate: %zu part%s.\n", import->buried_parts, plural(import->buried_parts));
  if (import->firmed_spawns)
    fprintf(out, "Made %zu spawn%s solid, since players would have fallen through.\n", import->firmed_spawns,
            plural(import->firmed_spawns));
}

char *import_describe(const Import *import) {
  char *text = NULL;
  FILE *out = open_memstream(&text, &(size_t){0});
  if (!out) abort();
  fprintf(out, "Imported %zu instance%s: %zu part%s and %zu script%s%s.\n", import->instances,
          plural(import->instances), import->parts, plural(import->parts), import->scripts, plural(import->scripts),
          import->scripts ? " (disabled)" : "");
  describe_assets(out, import);
  describe_ground(out, import);
  char *anchored = anchoring_describe(&import->anchoring);
  fputs(anchored, out);
  free(anchored);
  describe_losses(out, &import->losses[LOSS_BOX], "Came in as plain boxes");
  describe_losses(out, &import->losses[LOSS_FOLDER], "Came in as folders, for what they hold");
  describe_losses(out, &import->losses[LOSS_CLASS], "Instances left out");
  describe_losses(out, &import->losses[LOSS_VALUE], "Values left out");
  describe_losses(out, &import->losses[LOSS_PROPERTY], "Properties that Blockyard lacks");
  fclose(out);
  return text;
}
