#include "world/matter.h"
#include "world/joints.h"

// Roblox's figures, by the value of Enum.Material. The first serves for any that is missing.
// clang-format off
static const struct {
  uint16_t material;
  Matter matter;
} materials[] = {
  {256, {0.7F, 0.3F, 0.5F, 1, 1}},            // Plastic
  {272, {0.7F, 0.2F, 0.5F, 1, 1}},            // SmoothPlastic
  {288, {0.7F, 0.3F, 0.2F, 1, 1}},            // Neon
  {512, {0.35F, 0.48F, 0.2F, 1, 1}},          // Wood
  {528, {0.35F, 0.48F, 0.2F, 1, 1}},          // WoodPlanks
  {784, {2.563F, 0.2F, 0.17F, 1, 1}},         // Marble
  {788, {2.691F, 0.7F, 0.15F, 0.3F, 1}},      // Basalt
  {800, {2.691F, 0.4F, 0.2F, 1, 1}},          // Slate
  {804, {2.691F, 0.65F, 0.15F, 1, 1}},        // CrackedLava
  {816, {2.403F, 0.7F, 0.2F, 0.3F, 1}},       // Concrete
  {820, {2.691F, 0.5F, 0.15F, 1, 1}},         // Limestone
  {832, {2.691F, 0.4F, 0.2F, 1, 1}},          // Granite
  {836, {2.691F, 0.5F, 0.17F, 0.3F, 1}},      // Pavement
  {848, {1.922F, 0.8F, 0.15F, 0.3F, 1}},      // Brick
  {864, {2.403F, 0.4F, 0.17F, 1, 1.5F}},      // Pebble
  {880, {2.691F, 0.5F, 0.17F, 1, 1}},         // Cobblestone
  {896, {2.691F, 0.5F, 0.17F, 1, 1}},         // Rock
  {912, {2.691F, 0.5F, 0.15F, 5, 1}},         // Sandstone
  {1040, {7.85F, 0.7F, 0.2F, 1, 1}},          // CorrodedMetal
  {1056, {7.85F, 0.35F, 0.25F, 1, 1}},        // DiamondPlate
  {1072, {2.7F, 0.4F, 0.25F, 1, 1}},          // Foil
  {1088, {7.85F, 0.4F, 0.25F, 1, 1}},         // Metal
  {1280, {0.9F, 0.4F, 0.1F, 1, 1.5F}},        // Grass
  {1284, {0.9F, 0.4F, 0.1F, 2, 2}},           // LeafyGrass
  {1296, {1.602F, 0.5F, 0.05F, 5, 2.5F}},     // Sand
  {1312, {0.7F, 0.35F, 0.05F, 1, 1}},         // Fabric
  {1328, {0.9F, 0.3F, 0.03F, 3, 4}},          // Snow
  {1344, {0.9F, 0.3F, 0.07F, 3, 4}},          // Mud
  {1360, {0.9F, 0.45F, 0.1F, 1, 1}},          // Ground
  {1376, {2.36F, 0.8F, 0.2F, 0.3F, 1}},       // Asphalt
  {1392, {2.165F, 0.5F, 0.05F, 1, 1}},        // Salt
  {1536, {0.919F, 0.02F, 0.15F, 3, 1}},       // Ice
  {1552, {0.919F, 0.05F, 0.15F, 2, 1}},       // Glacier
  {1568, {2.403F, 0.25F, 0.2F, 1, 1}},        // Glass
  {1584, {2.403F, 0.25F, 0.2F, 1, 1}},        // ForceField
  {2304, {0.7F, 0.5F, 0.05F, 1, 2}},          // Cardboard
  {2305, {1.1F, 0.4F, 0.25F, 1, 2}},          // Carpet
  {2306, {2.4F, 0.51F, 0.2F, 1, 1}},          // CeramicTiles
  {2307, {2, 0.51F, 0.2F, 1, 1}},             // ClayRoofTiles
  {2308, {2.36F, 0.8F, 0.2F, 0.3F, 1}},       // RoofShingles
  {2309, {0.86F, 0.35F, 0.25F, 1, 1}},        // Leather
  {2310, {0.75F, 0.6F, 0.2F, 0.3F, 1}},       // Plaster
  {2311, {1.3F, 1.5F, 0.95F, 3, 2}},          // Rubber
};
// clang-format on

Matter matter_of_material(int material) {
  for (size_t i = 0; i < COUNT_OF(materials); i++)
    if (materials[i].material == material) return materials[i].matter;
  return materials[0].matter;
}

static const Matter least = {0.0001F, 0, 0, 0, 0}, most = {100, 2, 1, 100, 100};

Matter matter_of_value(const Value *value) {
  const float *given = value->floats;
  return (Matter){glm_clamp(given[0], least.density, most.density), glm_clamp(given[1], least.friction, most.friction),
                  glm_clamp(given[2], least.elasticity, most.elasticity),
                  glm_clamp(given[3], least.friction_weight, most.friction_weight),
                  glm_clamp(given[4], least.elasticity_weight, most.elasticity_weight)};
}

Value value_matter(Matter m) {
  return (Value){VALUE_MATTER, .floats = {m.density, m.friction, m.elasticity, m.friction_weight, m.elasticity_weight}};
}

Matter matter_of(const Instance *part, const Lens *lens) {
  Value custom = lens_get(lens, part, field_of(PROP_CUSTOM_MATTER));
  if (custom.type == VALUE_MATTER) return matter_of_value(&custom);
  return matter_of_material(lens_get(lens, part, field_of(PROP_MATERIAL)).item.value);
}

float solid_volume(const Solid *solid) {
  static const float share_of_box[] = {[SHAPE_BALL] = GLM_PIf / 6,
                                       [SHAPE_BLOCK] = 1,
                                       [SHAPE_CYLINDER] = GLM_PIf / 4,
                                       [SHAPE_WEDGE] = 1 / 2.0F,
                                       [SHAPE_CORNER_WEDGE] = 1 / 3.0F};
  Vec3 half = solid_half_size(solid);
  return 8 * half.x * half.y * half.z * share_of_box[solid->shape];
}

Vec3 solid_centroid(const Solid *solid) {
  Vec3 size = solid->size;
  if (solid->shape == SHAPE_WEDGE) return vec3_of(0, -size.y / 6, size.z / 6);
  if (solid->shape == SHAPE_CORNER_WEDGE) return vec3_of(size.x / 8, -size.y / 4, -size.z / 8);
  return vec3_of(0, 0, 0);
}

float matter_mass(const Instance *part, const Lens *lens) {
  Solid solid = *instance_solid(part);
  solid.size = lens_get(lens, part, field_of(PROP_SIZE)).vector;
  if (instance_is_a(part, CLASS_PART)) solid.shape = (uint8_t)lens_get(lens, part, field_of(PROP_SHAPE)).item.value;
  return solid_volume(&solid) * matter_of(part, lens).density;
}

AssemblyMass assembly_mass(Instance *part) {
  InstanceArray parts = {0};
  assembly_collect(part, &parts);
  const Instance *root = assembly_root_among(parts.items, parts.count);
  AssemblyMass whole = {.is_grounded = instance_is_on(root, PROP_ANCHORED)};
  array_each (member, &parts) {
    if (*member != root && instance_is_on(*member, PROP_MASSLESS)) continue;
    const Solid *solid = instance_solid(*member);
    float mass = matter_mass(*member, NULL);
    whole.mass += mass;
    whole.centre =
        vec3_lerp(whole.centre, cframe_point_to_world(&solid->frame, solid_centroid(solid)), mass / whole.mass);
  }
  array_free(&parts);
  return whole;
}
