// The mass and the velocity of parts, and pushing them.
#include "api/api.h"
#include "api/instances/humanoid.h"
#include "play/shortfall.h"
#include "world/joints.h"
#include "world/matter.h"
#include "world/simulation.h"

static Instance *self(lua_State *L) { return api_self(L, CLASS_BASE_PART); }

static int get_mass(lua_State *L) { return give_number(L, matter_mass(self(L), api_lens())); }

static int get_matter(lua_State *L) {
  Value matter = value_matter(matter_of(self(L), api_lens()));
  values_push(L, &matter);
  return 1;
}

static int get_assembly_mass(lua_State *L) {
  AssemblyMass whole = assembly_mass(self(L));
  return give_number(L, whole.is_grounded ? HUGE_VAL : whole.mass);
}

static int get_assembly_centre(lua_State *L) { return give_vector(L, assembly_mass(self(L)).centre); }
static int get_centre(lua_State *L) { return give_vector(L, solid_centroid(instance_solid(self(L)))); }

// A velocity that is stored is a conveyor's, or one that a body or a character has yet to take up.
static Twist velocity_of(const Instance *part) {
  Twist (*measure)(const Instance *) = simulation ? simulation->velocity : simulation_estimate;
  Twist live = measure && simulation_takes(part) ? measure(part) : (Twist){.linear = humanoid_velocity(part)};
  Twist stored = {api_read(part, field_of(PROP_VELOCITY)).vector,
                  api_read(part, field_of(PROP_ANGULAR_VELOCITY)).vector};
  return (Twist){glms_vec3_eq(stored.linear, 0) ? live.linear : stored.linear,
                 glms_vec3_eq(stored.angular, 0) ? live.angular : stored.angular};
}

static int get_velocity(lua_State *L) { return give_vector(L, velocity_of(self(L)).linear); }
static int get_spin(lua_State *L) { return give_vector(L, velocity_of(self(L)).angular); }

static int give_velocity_at(lua_State *L, const Instance *part, Vec3 point) {
  Twist twist = velocity_of(part);
  Vec3 arm = glms_vec3_sub(point, instance_solid(part)->frame.position);
  return give_vector(L, glms_vec3_add(twist.linear, glms_vec3_cross(twist.angular, arm)));
}

static int get_assembly_velocity(lua_State *L) {
  Instance *part = self(L);
  bool spins = simulation && simulation_takes(part) && !glms_vec3_eq(simulation->velocity(part).angular, 0);
  return spins ? give_velocity_at(L, part, assembly_mass(part).centre) : get_velocity(L);
}

static int get_velocity_at(lua_State *L) { return give_velocity_at(L, self(L), api_check_vector(L, 2)); }

static Vec3 check_finite(lua_State *L, int index, const char *what) {
  Vec3 vector = api_check_vector(L, index);
  if (!(vec3_length(vector) <= 1e12)) luaL_error(L, "%s must be finite, and at most 1e+12 long", what);
  return vector;
}

static bool is_simulated_here(const Instance *part) {
  return simulation && simulation_takes(part) && !process_is_tool(process_current());
}

static int set_twist(lua_State *L, PropertyId property) {
  Instance *part = self(L);
  if (!is_simulated_here(part)) {
    api_write(L, part, field_of(property), api_check_value(L, 3));
    return 0;
  }
  Vec3 given = check_finite(L, 3, lua_tostring(L, 2));
  api_write(L, part, field_of(property), value_vector(vec3_of(0, 0, 0)));
  simulation->set_velocity(part, property == PROP_VELOCITY ? &given : NULL, property == PROP_VELOCITY ? NULL : &given);
  return 0;
}

static int set_velocity(lua_State *L) { return set_twist(L, PROP_VELOCITY); }
static int set_spin(lua_State *L) { return set_twist(L, PROP_ANGULAR_VELOCITY); }

// A character has no body in the engine, and takes an impulse as a change of its root's Velocity.
static int push(lua_State *L, Vec3 impulse, const Vec3 *at, Vec3 angular) {
  Instance *part = self(L), *root = humanoid_root_of(part);
  if (root) {
    Vec3 velocity = glms_vec3_muladds(impulse, 1 / CHARACTER_MASS, velocity_of(root).linear);
    api_write(L, root, field_of(PROP_VELOCITY), value_vector(velocity));
  } else if (is_simulated_here(part)) {
    simulation->push(part, impulse, at, angular);
  } else if (process_is_tool(process_current())) {
    shortfall_tell("ApplyImpulse", "only the server moves loose parts, so call it from a Script or a service");
  }
  return 0;
}

static Vec3 check_impulse(lua_State *L) { return check_finite(L, 2, "an impulse"); }
static int apply_impulse(lua_State *L) { return push(L, check_impulse(L), NULL, vec3_of(0, 0, 0)); }
static int apply_angular_impulse(lua_State *L) { return push(L, vec3_of(0, 0, 0), NULL, check_impulse(L)); }

static int apply_impulse_at(lua_State *L) {
  Vec3 at = check_finite(L, 3, "a position");
  return push(L, check_impulse(L), &at, vec3_of(0, 0, 0));
}

static int server_owns(lua_State *L) {
  self(L);
  return give_nil(L);
}

static int always(lua_State *L) {
  self(L);
  return give_boolean(L, true);
}

// clang-format off
#define VELOCITY_ROWS(verb, of_assembly) \
  {"Velocity", verb##_velocity, "Vector3", ""}, \
  {"AssemblyAngularVelocity", verb##_spin, "Vector3", ""}, \
  {"AssemblyLinearVelocity", of_assembly, "Vector3", "As Velocity, but that of its assembly's centre of mass."}

const ApiType api_part_physics = {
  "BasePart",
  .getters = (const ApiMember[]){
    VELOCITY_ROWS(get, get_assembly_velocity),
    {"Mass", get_mass, "number", "Its volume times its density."},
    {"CenterOfMass", get_centre, "Vector3", "Relative to its CFrame."},
    {"CurrentPhysicalProperties", get_matter, "PhysicalProperties", "Its CustomPhysicalProperties, or else its Material's."},
    {"AssemblyMass", get_assembly_mass, "number", "Of it and all that is welded to it. Infinite if any of that is Anchored."},
    {"AssemblyCenterOfMass", get_assembly_centre, "Vector3", "In the world."},
    {0}},
  .setters = (const ApiMember[]){VELOCITY_ROWS(set, set_velocity), {0}},
  .methods = (const ApiMember[]){
    {"GetMass", get_mass, "(): number", "The same as Mass."},
    {"GetVelocityAtPosition", get_velocity_at, "(position: Vector3): Vector3", "Of the point of it that is there."},
    {"ApplyImpulse", apply_impulse, "(impulse: Vector3)", "Changes its assembly's velocity by the impulse over its mass. Only on the server."},
    {"ApplyImpulseAtPosition", apply_impulse_at, "(impulse: Vector3, position: Vector3)", "The same at a point of the world, which also spins it."},
    {"ApplyAngularImpulse", apply_angular_impulse, "(impulse: Vector3)", "Spins it about the impulse's direction."},
    {"SetNetworkOwner", server_owns, "(player: Player?)", "Does nothing: the server moves every body."},
    {"SetNetworkOwnershipAuto", server_owns, "()", "Does nothing."},
    {"GetNetworkOwner", server_owns, "(): Player?", "Always nil, for the server."},
    {"CanSetNetworkOwnership", always, "(): boolean", "Always true."},
    {0}},
};
// clang-format on
