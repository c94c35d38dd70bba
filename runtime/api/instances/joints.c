// What parts, welds and constraints tell of their joints.
#include "world/joints.h"
#include "api/api.h"
#include "api/instances/humanoid.h"
#include "world/attachment.h"
#include "world/joint_measures.h"

// The lists are static, so that an error which jumps out of a binding leaks nothing.
static InstanceArray *scratch_list(int which) {
  static InstanceArray lists[2];
  lists[which].count = 0;
  return &lists[which];
}

// Gives each instance once, and only if the script can see it.
static int give_list(lua_State *L, const InstanceArray *list) {
  lua_newtable(L);
  lua_newtable(L);
  lua_Integer count = 0;
  array_each (item, list) {
    bool is_new = lua_rawgetp(L, -2, *item) == LUA_TNIL;
    lua_pop(L, 1);
    if (!is_new || !process_sees(process_current(), *item)) continue;
    lua_pushboolean(L, true);
    lua_rawsetp(L, -3, *item);
    api_push_instance(L, *item);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static InstanceArray *joints_of_self(lua_State *L, ClassId class) {
  InstanceArray *joints = scratch_list(0);
  joints_collect(api_self(L, class), joints);
  return joints;
}

static int l_get_joints(lua_State *L) {
  InstanceArray *joints = joints_of_self(L, CLASS_BASE_PART);
  array_keep(joint, joints, (*joint)->class != CLASS_NO_COLLISION && !instance_is_a(*joint, CLASS_BODY_MOVER));
  return give_list(L, joints);
}

static int l_get_no_collision_constraints(lua_State *L) {
  InstanceArray *joints = joints_of_self(L, CLASS_BASE_PART);
  array_keep(joint, joints, (*joint)->class == CLASS_NO_COLLISION);
  return give_list(L, joints);
}

static int l_get_constraints(lua_State *L) { return give_list(L, joints_of_self(L, CLASS_ATTACHMENT)); }

static InstanceArray *assembly_of_self(lua_State *L) {
  InstanceArray *parts = scratch_list(1);
  assembly_collect(api_self(L, CLASS_BASE_PART), parts);
  return parts;
}

static int l_get_connected_parts(lua_State *L) {
  if (lua_toboolean(L, 2)) return give_list(L, assembly_of_self(L));
  InstanceArray *joints = joints_of_self(L, CLASS_BASE_PART), *parts = scratch_list(1);
  Instance *self = api_to_instance(L, 1), *pair[2];
  array_push(parts, self);
  array_each (joint, joints)
    if (class_is_weld((*joint)->class) && joint_is_active(*joint) && joint_parts(*joint, NULL, pair))
      array_push(parts, pair[pair[0] == self]);
  return give_list(L, parts);
}

static Instance *root_of_self(lua_State *L) {
  InstanceArray *parts = assembly_of_self(L);
  return assembly_root_among(parts->items, parts->count);
}

static int get_root_part(lua_State *L) {
  api_push_instance(L, api_self(L, CLASS_BASE_PART)->zone == ZONE_WORKSPACE ? root_of_self(L) : NULL);
  return 1;
}

static int l_is_grounded(lua_State *L) { return give_boolean(L, instance_is_on(root_of_self(L), PROP_ANCHORED)); }

static int l_break_joints(lua_State *L) {
  Instance *root = api_self(L, CLASS_PV_INSTANCE);
  if (process_is_tool(process_current())) return 0;
  InstanceArray *joints = scratch_list(0);
  if (root->is_part) joints_collect(root, joints);
  for (Instance *item = root; item && !root->is_part; item = instance_next(item, root))
    if (item->is_part) joints_collect(item, joints);
  array_each (joint, joints)
    if ((class_is_weld((*joint)->class) || class_is_rotate((*joint)->class)) && !weld_is_of_body(*joint))
      world_destroy(*joint);
  humanoid_break_joints(L, root);
  return 0;
}

static int l_make_joints(lua_State *L) {
  api_self(L, CLASS_PV_INSTANCE);
  return 0;
}

static int l_set_desired_angle(lua_State *L) {
  api_write(L, api_self(L, CLASS_MOTOR), field_of(PROP_DESIRED_ANGLE), value_number(luaL_checknumber(L, 2)));
  return 0;
}

static int get_active(lua_State *L) { return give_boolean(L, joint_is_active(api_self(L, CLASS_INSTANCE))); }

// Returns false if the Constraint lacks an Attachment.
static bool locate_ends(lua_State *L, CFrame ends[2]) {
  const Instance *joint = api_self(L, CLASS_CONSTRAINT);
  for (int i = 0; i < 2; i++) {
    Value named = api_read(joint, field_of(joint_end_property(joint->class, i)));
    if (named.type != VALUE_INSTANCE || !attachment_locate(world_find(named.id), api_lens(), &ends[i])) return false;
  }
  return true;
}

static int get_angle(lua_State *L) {
  CFrame ends[2];
  if (!locate_ends(L, ends)) return give_number(L, 0);
  const Instance *joint = api_to_instance(L, 1);
  if (joint->class == CLASS_CYLINDRICAL)
    ends[0] = joint_incline(&ends[0], api_read(joint, field_of(PROP_AXLE_INCLINATION)).number);
  return give_number(L, joint_twist(ends) * (180 / GLM_PI));
}

static int get_distance(lua_State *L) {
  CFrame ends[2];
  return give_number(L, locate_ends(L, ends) ? glms_vec3_distance(ends[0].position, ends[1].position) : 0);
}

static int get_position(lua_State *L) {
  CFrame ends[2];
  return give_number(L, locate_ends(L, ends) ? joint_slide(ends) : 0);
}

// clang-format off
#define MAKE_JOINTS {"MakeJoints", l_make_joints, "()", "Does nothing, as surfaces make no joints."}

static const ApiType part_type = {
    "BasePart",
    .getters = (const ApiMember[]){
        {"AssemblyRootPart", get_root_part, "BasePart?", "An anchored part of its assembly, or else the largest. Nil outside the workspace."},
        {0}},
    .methods = (const ApiMember[]){
        {"GetJoints", l_get_joints, "(): Instance[]", "The welds and Constraints in the game that name it or its Attachments."},
        {"GetNoCollisionConstraints", l_get_no_collision_constraints, "(): NoCollisionConstraint[]", "Those in the game that name it."},
        {"GetConnectedParts", l_get_connected_parts, "(recursive: boolean?): BasePart[]", "Itself and the parts welded to it; with `recursive`, its whole assembly."},
        {"GetRootPart", get_root_part, "(): BasePart?", "An older way to read AssemblyRootPart."},
        {"IsGrounded", l_is_grounded, "(): boolean", "Whether a part of its assembly is anchored."},
        {"BreakJoints", l_break_joints, "()", "Destroys its welds. If it is a character's head, torso or root, kills that character. Only on the server."},
        MAKE_JOINTS,
        {0}},
};

static const ApiType model_type = {
    "Model",
    .methods = (const ApiMember[]){
        {"BreakJoints", l_break_joints, "()", "Destroys the welds of its parts, and kills each Humanoid in it, even through a ForceField. Only on the server."},
        MAKE_JOINTS,
        {0}},
};

static const ApiType motor_type = {
    "Motor",
    .methods = (const ApiMember[]){{"SetDesiredAngle", l_set_desired_angle, "(angle: number)", "Sets DesiredAngle."}, {0}},
};

static const ApiType attachment_type = {
    "Attachment",
    .methods = (const ApiMember[]){{"GetConstraints", l_get_constraints, "(): Constraint[]", "Those in the game that name it."}, {0}},
};

#define READING(class, name, function, type, doc) {class, .getters = (const ApiMember[]){{name, function, type, doc}, {0}}}
#define ACTIVE(class) READING(class, "Active", get_active, "boolean", "Whether it is enabled, and in the workspace with its parts.")
#define ANGLE(class) READING(class, "CurrentAngle", get_angle, "number", "How far Attachment1 is turned from Attachment0, in degrees from -180 to 180.")
#define DISTANCE(class, name) READING(class, name, get_distance, "number", "The distance between its Attachments.")

static const ApiType readings[] = {
    ACTIVE("JointInstance"),
    ACTIVE("WeldConstraint"),
    ACTIVE("Constraint"),
    ANGLE("HingeConstraint"),
    ANGLE("CylindricalConstraint"),
    DISTANCE("RopeConstraint", "CurrentDistance"),
    DISTANCE("RodConstraint", "CurrentDistance"),
    DISTANCE("SpringConstraint", "CurrentLength"),
    READING("SlidingBallConstraint", "CurrentPosition", get_position, "number", "How far Attachment1 is along the X axis of Attachment0."),
};

const ApiType *const api_joint_group[] = {
    &part_type, &model_type, &motor_type, &attachment_type, &readings[0], &readings[1], &readings[2],
    &readings[3], &readings[4], &readings[5], &readings[6], &readings[7], &readings[8], NULL};
// clang-format on
