#include "play/look.h"
#include "edit/fingerprint.h"
#include "math/color.h"
#include "play/overlay.h"
#include "world/mesh.h"

// The first two are the page's own, and the others are values of Enum.Material.
enum { GRID, SPAWN, PLASTIC = 256, GLASS = 1568, FORCE_FIELD = 1584 };

#define CLEAR_OPACITY 0.4F

static Value read_through(const Lens *lens, const Instance *part, PropertyId property) {
  return lens_get(lens, part, field_of(property));
}

Solid look_solid(const Instance *part, const Lens *lens) {
  return (Solid){read_through(lens, part, PROP_CFRAME).frame, read_through(lens, part, PROP_SIZE).vector,
                 (uint8_t)read_through(lens, part, PROP_SHAPE).item.value};
}

float look_opacity(const Instance *part, const Lens *lens) {
  int material = read_through(lens, part, PROP_MATERIAL).item.value;
  float most = material == GLASS || material == FORCE_FIELD ? CLEAR_OPACITY : 1;
  double kept = 1 - read_through(lens, part, PROP_LOCAL_FADE).number;
  return fminf((float)((1 - read_through(lens, part, PROP_TRANSPARENCY).number) * kept), most);
}

static int material_of(const Instance *part, const Lens *lens) {
  int material = read_through(lens, part, PROP_MATERIAL).item.value;
  if (material != PLASTIC) return material;
  if (part->class == CLASS_SPAWN_LOCATION) return SPAWN;
  bool is_baseplate = read_through(lens, part, PROP_LOCKED).boolean && strcmp(part->name->bytes, "Baseplate") == 0;
  return is_baseplate ? GRID : PLASTIC;
}

static Form form_of(const Instance *part, const Instance *mesh, const Lens *lens) {
  Solid solid = look_solid(part, lens);
  Form form = mesh_form(mesh, &solid, lens);
  if (part->class == CLASS_TRUSS_PART && (!mesh || mesh_is_file(mesh, lens)))
    form.shape = (uint8_t)(SHAPE_TRUSS + read_through(lens, part, PROP_TRUSS_STYLE).item.value);
  return form;
}

Look look_of(const Instance *part, const Instance *mesh, const Lens *lens) {
  Form form = form_of(part, mesh, lens);
  versors turn = cframe_quaternion(&form.frame);
  int material = material_of(part, lens);
  return (Look){.position = form.frame.position,
                .rotation = {turn.x, turn.y, turn.z, turn.w},
                .size = form.size,
                .shape = form.shape,
                .color = (float)color_to_integer(read_through(lens, part, PROP_COLOR).color),
                .material = (float)material,
                .opacity = look_opacity(part, lens),
                .casts_shadow = (float)(material != GRID && read_through(lens, part, PROP_CAST_SHADOW).boolean)};
}

// A preview is drawn at the origin, so a part that only moves sends no news.
bool look_of_preview(const Window *window, const Widget *widget, Look *look) {
  const Instance *part = widget->value.type == VALUE_INSTANCE ? world_find(widget->value.id) : NULL;
  if (!part || !part->is_part || part->zone > ZONE_SHARED) return false;
  Lens lens = overlay_lens(window->player);
  *look = look_of(part, mesh_of(part), &lens);
  look->position = vec3_of(0, 0, 0);
  return true;
}

uint64_t look_digest_previews(const Window *window) {
  uint64_t digest = 0;
  Look look;
  for (size_t i = 0; i < window->count; i++)
    if (look_of_preview(window, &window->widgets[i], &look))
      digest = fingerprint(digest, reader_of(&look, sizeof look));
  return digest;
}
